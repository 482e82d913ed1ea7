#include "systemc/rtl/axi_host.h"

namespace cascore {

// Negating the seed keeps these channels out of step with the memory's.
AxiHost::AxiHost(std::uint32_t stall_seed)
    : read_address_{{-stall_seed, Stalls::Channel::kReadAddress}},
      write_address_{{-stall_seed, Stalls::Channel::kWriteAddress}},
      write_data_{{-stall_seed, Stalls::Channel::kWriteData}},
      read_data_(-stall_seed, Stalls::Channel::kReadData),
      write_response_(-stall_seed, Stalls::Channel::kWriteResponse) {}

void AxiHost::post_read(std::uint32_t offset) {
  read_address_.payloads.push_back(offset);
  ++unanswered_;
}

void AxiHost::post_write(std::uint32_t offset, std::uint32_t value, std::uint8_t strobes) {
  write_address_.payloads.push_back(offset);
  write_data_.payloads.push_back(std::uint64_t{strobes} << 32 | value);
  ++unanswered_;
}

void AxiHost::reset() {
  for (Sender* sender : {&read_address_, &write_address_, &write_data_}) {
    *sender = {sender->stalls};
  }
  read_responses.clear();
  write_responses.clear();
  unanswered_ = 0;
}

void AxiHost::drive(const Pins& pins) {
  if (unanswered_ == 0) {
    pins.reg_arvalid_i = pins.reg_awvalid_i = pins.reg_wvalid_i = 0;
    return;
  }
  pins.reg_araddr_i = read_address_.drive(pins.reg_arvalid_i);
  pins.reg_awaddr_i = write_address_.drive(pins.reg_awvalid_i);
  const std::uint64_t data = write_data_.drive(pins.reg_wvalid_i);
  pins.reg_wdata_i = data;
  pins.reg_wstrb_i = data >> 32 & kAllStrobes;
  pins.reg_rready_i = read_data_.ready(pins.reg_rvalid_o != 0);
  pins.reg_bready_i = write_response_.ready(pins.reg_bvalid_o != 0);
}

void AxiHost::sample(const Pins& pins) {
  if (unanswered_ == 0) return;
  read_address_.sample(pins.reg_arready_o);
  write_address_.sample(pins.reg_awready_o);
  write_data_.sample(pins.reg_wready_o);
  if (handshake(pins.reg_rvalid_o, pins.reg_rready_i)) {
    read_responses.push_back({pins.reg_rresp_o == 0, pins.reg_rdata_o});
    --unanswered_;
  }
  if (handshake(pins.reg_bvalid_o, pins.reg_bready_i)) {
    write_responses.push_back({pins.reg_bresp_o == 0});
    --unanswered_;
  }
}

std::uint64_t AxiHost::Sender::drive(std::uint8_t& valid) {
  offered = offered || (!payloads.empty() && !stalls.now());
  valid = static_cast<std::uint8_t>(offered);
  return offered ? payloads.front() : std::uint64_t{stalls.noise()} * 0x100000001U;
}

void AxiHost::Sender::sample(std::uint8_t ready) {
  if (!offered || ready == 0) return;
  offered = false;
  payloads.pop_front();
}

}  // namespace cascore
