#pragma once

#include <csignal>

namespace cascore {

/// Touching a mapping beyond the end of its file kills a process with SIGBUS. While a guard lives,
/// such a page reads as zeros instead, and tripped() says that the work done on it is worthless.
/// The FST library needs this: it ignores failed writes, and then maps what it believes it wrote.
/// One guard may live at a time.
class ShortMappingGuard {
 public:
  ShortMappingGuard();
  ShortMappingGuard(const ShortMappingGuard&) = delete;
  ShortMappingGuard& operator=(const ShortMappingGuard&) = delete;
  ~ShortMappingGuard();

  [[nodiscard]] static bool tripped();

 private:
  struct sigaction previous_{};
};

}  // namespace cascore
