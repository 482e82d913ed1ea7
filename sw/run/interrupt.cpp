#include "sw/run/interrupt.h"

#include <atomic>
#include <chrono>
#include <csignal>

namespace cascore {
namespace {

using Clock = std::chrono::steady_clock;

/// Tools that signal a process and then its group deliver one Ctrl-C twice.
constexpr std::chrono::milliseconds kEcho{100};

std::atomic<bool> may_wind_down = false;
std::atomic<bool> winding_down = false;
std::atomic<bool> interrupted = false;
std::atomic<Clock::time_point> asked_at;

void on_signal(int signal) {
  if (signal == SIGINT && may_wind_down && !winding_down.exchange(true)) {
    asked_at = Clock::now();
  } else if (signal != SIGINT || time_winding_down() > kEcho) {
    interrupted = true;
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
