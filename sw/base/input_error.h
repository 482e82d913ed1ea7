#pragma once

#include <stdexcept>

namespace cascore {

/// Bad usage or input. The message names the place, the cause and what to do about it; the command
/// line prints it and exits with status 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace cascore
