#include "sw/run/interrupt.h"

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <initializer_list>

namespace cascore {
namespace {

using Clock = std::chrono::steady_clock;

/// Tools that signal a process and then its group deliver one signal twice.
constexpr std::chrono::milliseconds kEcho{100};

constexpr int kInterruptedStatus = 128 + SIGINT;

std::atomic<bool> may_wind_down = false;
std::atomic<bool> winding_down = false;
std::atomic<bool> interrupted = false;
std::atomic<Clock::time_point> asked_at;

void on_signal(int /*signal*/) {
  if (may_wind_down && !winding_down.exchange(true)) {
    asked_at = Clock::now();
  } else if (time_winding_down() > kEcho) {
    // A run that is stuck cannot look at the flag.
    if (interrupted.exchange(true) && winding_down) std::_Exit(kInterruptedStatus);
  }
}

/// A call that is waiting returns with EINTR.
void handle(std::initializer_list<int> signals, void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  sigfillset(&action.sa_mask);
  for (const int signal : signals) sigaction(signal, &action, nullptr);
}

/// Under nohup, the loss of the terminal stays ignored.
void handle_stops(void (*handler)(int)) {
  handle({SIGINT, SIGTERM}, handler);
  struct sigaction hang_up{};
  sigaction(SIGHUP, nullptr, &hang_up);
  if (hang_up.sa_handler != SIG_IGN) handle({SIGHUP}, handler);
}

}  // namespace

void exit_on_interrupt() {
  handle_stops([](int /*signal*/) { std::_Exit(kInterruptedStatus); });
}

void defer_interrupts(bool winds_down) {
  may_wind_down = winds_down;
  handle_stops(on_signal);
  // Unlike SIG_IGN, a handler is not passed on to other programs.
  if (winds_down) handle({SIGPIPE}, [](int /*signal*/) {});
}

bool asked_to_stop() { return winding_down || interrupted; }

bool asked_to_wind_down() { return winding_down; }

Clock::duration time_winding_down() { return Clock::now() - asked_at.load(); }

void throw_if_interrupted() {
  if (interrupted) throw Interrupted();
}

}  // namespace cascore
