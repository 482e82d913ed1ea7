#pragma once

#include <cstdint>
#include <deque>

#include "systemc/rtl/core.h"
#include "systemc/rtl/stalls.h"

namespace cascore {

/// The AXI4-Lite master on the core's register pins. It offers each posted access as soon as the
/// last one of its kind is taken, without waiting for the response. With stalls, a write's address
/// and data come in either order, and responses are left waiting.
class AxiHost {
 public:
  static constexpr std::uint8_t kAllStrobes = 0xf;

  struct Response {
    bool okay = false;
    std::uint32_t data = 0;
  };

  /// In the order of the accesses. The caller removes them.
  std::deque<Response> read_responses;
  std::deque<Response> write_responses;

  explicit AxiHost(std::uint32_t stall_seed);

  void post_read(std::uint32_t offset);
  void post_write(std::uint32_t offset, std::uint32_t value, std::uint8_t strobes = kAllStrobes);
  /// Forgets every access, as a reset does.
  void reset();

  /// Sets the core's inputs for a cycle.
  void drive(const Pins& pins);
  /// Completes the cycle's handshakes, once the core's outputs have settled.
  void sample(const Pins& pins);

 private:
  /// A channel towards the core.
  struct Sender {
    Stalls stalls;
    std::deque<std::uint64_t> payloads{};
    bool offered = false;

    /// Sets VALID, and returns the payload or noise.
    std::uint64_t drive(std::uint8_t& valid);
    void sample(std::uint8_t ready);
  };

  Sender read_address_;
  Sender write_address_;
  Sender write_data_;
  Stalls read_data_;
  Stalls write_response_;
  int unanswered_ = 0;
};

}  // namespace cascore
