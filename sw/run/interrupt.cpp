#include "sw/run/interrupt.h"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdlib>

namespace cascore {
namespace {

using Clock = std::chrono::steady_clock;

/// Tools that signal a process and then its group deliver one Ctrl-C twice.
constexpr std::chrono::milliseconds kEcho{100};

constexpr int kInterruptedStatus = 128 + SIGINT;

std::atomic<bool> may_wind_down = false;
std::atomic<bool> winding_down = false;
std::atomic<bool> interrupted = false;
std::atomic<Clock::time_point> asked_at;

void on_signal(int signal) {
  if (signal == SIGINT && may_wind_down && !winding_down.exchange(true)) {
    asked_at = Clock::now();
    // A read that waits on a silent pipe is tried again, and then finds the end.
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
  } else if (signal != SIGINT || time_winding_down() > kEcho) {
    // A run that is stuck cannot look at the flag.
    if (interrupted.exchange(true) && signal == SIGINT && winding_down)
      std::_Exit(kInterruptedStatus);
  }
}

}  // namespace

void defer_interrupts(bool winds_down) {
  may_wind_down = winds_down;
  struct sigaction action {};
  action.sa_handler = on_signal;
  sigaction(SIGTERM, &action, nullptr);
  sigaction(SIGINT, &action, nullptr);
}

bool asked_to_wind_down() { return winding_down; }

Clock::duration time_winding_down() { return Clock::now() - asked_at.load(); }

void throw_if_interrupted() {
  if (interrupted) throw Interrupted();
}

}  // namespace cascore
