#pragma once

#include <chrono>
#include <exception>

namespace cascore {

/// Unwinds a run that the user has stopped, so that its files are closed.
class Interrupted : public std::exception {
 public:
  [[nodiscard]] const char* what() const noexcept override { return "interrupted"; }
};

/// From now on Ctrl-C and SIGTERM only set a flag, and cut a blocking read short. If `winds_down`,
/// the first Ctrl-C asks the run to come to a good end, and only a second one interrupts it.
void defer_interrupts(bool winds_down = false);

bool asked_to_wind_down();
std::chrono::steady_clock::duration time_winding_down();
void throw_if_interrupted();

}  // namespace cascore
