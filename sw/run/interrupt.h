#pragma once

#include <chrono>
#include <exception>

/// Ctrl-C and SIGTERM, which mean the same everywhere.
namespace cascore {

/// Unwinds a run that the user has stopped, so that its files are closed.
class Interrupted : public std::exception {
 public:
  [[nodiscard]] const char* what() const noexcept override { return "interrupted"; }
};

/// From now on a signal ends the process at once, with status 130.
void exit_on_interrupt();

/// From now on a signal only sets a flag. If `winds_down`, the first one asks the run to come to a
/// good end, and only a second one interrupts it; nor does a reader that has gone kill such a run.
void defer_interrupts(bool winds_down = false);

bool asked_to_wind_down();
std::chrono::steady_clock::duration time_winding_down();
void throw_if_interrupted();

/// Whether any signal has come.
bool asked_to_stop();

}  // namespace cascore
