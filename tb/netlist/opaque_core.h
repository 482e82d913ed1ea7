#pragma once

#include <stdexcept>

#include "systemc/rtl/core.h"

namespace cascore {

/// A core of which only the pins can be reached.
class OpaqueCore : public Core {
 public:
  void open_trace(const std::string& /*path*/) final { refuse(); }
  void trace(std::uint64_t /*time*/) final { refuse(); }
  void close_trace() final { refuse(); }
  void flip_bit(const std::string& /*scope*/, const char* /*ram*/, int /*index*/,
                int /*bit*/) final {
    refuse();
  }

 protected:
  using Core::Core;

 private:
  static void refuse() { throw std::logic_error("a netlist shows only its pins"); }
};

}  // namespace cascore
