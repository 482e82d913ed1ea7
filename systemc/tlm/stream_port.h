#pragma once

#include <optional>

#include "systemc/platform/chip_module.h"
#include "systemc/tlm/chip_block.h"

namespace cascore::blocks {

/// What the stream port has found in a packet.
struct Header {
  bool ended = false;  ///< By its header, or because its length is wrong.
  bool is_bad = false;
  bool learns = false;
  std::optional<Rescaling> save{};
};

/// Puts samples into the row buffer, and sends the answers.
///
///     kPacket  read   waits for a packet, and gives its Header
///     kAnswer  write  the words of the outputs
///
/// RTL twin: cascore_stream_port.
class StreamPort final : public ChipBlock {
 public:
  ChipModule::SamplePort samples{"samples"};
  ChipModule::AnswerPort answers{"answers"};
  Link row_buffer{"row_buffer"};

  StreamPort(const sc_core::sc_module_name& name, const Chip& chip) : ChipBlock(name, chip) {}

 private:
  void serve(const Request& request) override;
  Header receive();

  Packet answer_;
};

}  // namespace cascore::blocks
