#pragma once

#include <exception>

namespace cascore {

/// Unwinds a run that the user has stopped, so that its files are closed.
class Interrupted : public std::exception {
 public:
  [[nodiscard]] const char* what() const noexcept override { return "interrupted"; }
};

/// From now on Ctrl-C and SIGTERM only set a flag, and cut a blocking read short. A second Ctrl-C
/// ends the process at once.
void defer_interrupts();

void throw_if_interrupted();

}  // namespace cascore
