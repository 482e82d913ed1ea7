#pragma once

#include <cstdint>

namespace cascore {

/// How a driver reaches a chip: a simulated platform, or a real board.
class Bus {
 public:
  /// Accesses the register at a byte offset. False means an error response.
  virtual bool read(std::uint32_t offset, std::uint32_t& value) = 0;
  virtual bool write(std::uint32_t offset, std::uint32_t value) = 0;

  /// Sleeps until the interrupt is high, or for a while. True means that it is high.
  virtual bool wait_for_interrupt() = 0;

 protected:
  ~Bus() = default;
};

}  // namespace cascore
