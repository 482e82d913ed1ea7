#pragma once

#include <tlm_utils/multi_passthrough_target_socket.h>
#include <tlm_utils/simple_initiator_socket.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <span>
#include <systemc>
#include <type_traits>

#include "sw/chip/memory_timing.h"
#include "sw/chip/program.h"
#include "sw/learn/whole_net/net_pass.h"

/// The blocks of the TLM chip. They exchange generic payloads, which take no time of their own: the
/// sequencer accounts for every cycle.
namespace cascore::blocks {

/// The addresses within a block. Each block's header says which it serves, and with what.
enum class At : std::uint8_t {
  kSettings,  ///< Writing the RegisterValues begins a run, in every block.
  kCommand,
  kStatus,
  kTiming,
  kFault,
  kTransfer,
  kWindow,
  kData,
  kSources,
  kRecipe,
  kOutline,
  kNet,
  kPass,
  kResult,
  kNetPass,
  kRandomState,
  kNextRows,
  kRow,
  kValidationRow,
  kSweep,
  kBlamed,
  kErrors,
  kOutputErrors,
  kSaturations,
  kPacket,
  kAnswer,
};

/// What the sequencer writes to At::kNetPass.
struct NetOrder {
  NetPass pass;
  std::uint32_t random_state = 0;
};

/// Ends a run. Between blocks it travels as an error response.
struct Halt : std::exception {};

template <typename Value>
concept Plain = std::is_trivially_copyable_v<Value>;

/// The way from one block to another. An error response throws Halt.
class Link : public tlm_utils::simple_initiator_socket<Link> {
 public:
  explicit Link(const char* name) : simple_initiator_socket(name) {
    register_invalidate_direct_mem_ptr(this, &Link::invalidate);
  }

  template <Plain Value>
  void write(At address, std::span<const Value> values) {
    // A write leaves its data alone, but a payload has no pointer to const.
    transport(tlm::TLM_WRITE_COMMAND, address, const_cast<Value*>(values.data()),
              values.size_bytes());
  }
  template <Plain Value>
  void read(At address, std::span<Value> values) {
    transport(tlm::TLM_READ_COMMAND, address, values.data(), values.size_bytes());
  }
  template <Plain Value>
  void put(At address, const Value& value) {
    write<Value>(address, {&value, 1});
  }
  template <Plain Value>
  Value get(At address) {
    Value value{};
    read<Value>(address, {&value, 1});
    return value;
  }

  /// Whether the latest direct() still holds.
  [[nodiscard]] bool is_direct() const { return is_direct_; }
  /// Asks for DMI.
  std::byte* direct(At address) {
    tlm::tlm_dmi grant;
    payload_.set_address(static_cast<std::uint64_t>(address));
    is_direct_ = (*this)->get_direct_mem_ptr(payload_, grant);
    return reinterpret_cast<std::byte*>(grant.get_dmi_ptr());
  }

 private:
  void transport(tlm::tlm_command command, At address, void* data, std::size_t bytes) {
    payload_.set_command(command);
    payload_.set_address(static_cast<std::uint64_t>(address));
    payload_.set_data_ptr(static_cast<unsigned char*>(data));
    payload_.set_data_length(static_cast<unsigned>(bytes));
    payload_.set_streaming_width(static_cast<unsigned>(bytes));
    payload_.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);
    sc_core::sc_time delay;
    (*this)->b_transport(payload_, delay);
    if (!payload_.is_response_ok()) throw Halt();
  }
  void invalidate(sc_dt::uint64 /*first*/, sc_dt::uint64 /*last*/) { is_direct_ = false; }

  tlm::tlm_generic_payload payload_;
  bool is_direct_ = false;
};

/// A transaction, as its target sees it.
class Request {
 public:
  explicit Request(tlm::tlm_generic_payload& payload) : payload_(&payload) {}

  [[nodiscard]] At address() const { return static_cast<At>(payload_->get_address()); }
  [[nodiscard]] bool writes() const { return payload_->is_write(); }

  template <Plain Value>
  [[nodiscard]] std::span<Value> data() const {
    return {reinterpret_cast<Value*>(payload_->get_data_ptr()),
            payload_->get_data_length() / sizeof(Value)};
  }
  template <Plain Value>
  [[nodiscard]] Value take() const {
    sc_assert(writes() && payload_->get_data_length() == sizeof(Value));
    return data<Value>().front();
  }
  template <Plain Value>
  void give(const Value& value) const {
    give_all<Value>({&value, 1});
  }
  template <Plain Value>
  void give_all(std::span<const Value> values) const {
    sc_assert(!writes() && payload_->get_data_length() == values.size_bytes());
    std::ranges::copy(values, data<Value>().begin());
  }

  /// Hands the same data on.
  void forward(Link& link, At address) const {
    writes() ? link.write<std::byte>(address, data<std::byte>())
             : link.read(address, data<std::byte>());
  }

 private:
  tlm::tlm_generic_payload* payload_;
};

/// A part of the chip that others reach through `target`, with its own copy of the settings.
class ChipBlock : public sc_core::sc_module {
 public:
  tlm_utils::multi_passthrough_target_socket<ChipBlock> target{"target"};

 protected:
  ChipBlock(const sc_core::sc_module_name& name, const Chip& chip)
      : sc_module(name), chip_(chip), formats_(formats_of(chip)) {
    target.register_b_transport(this, &ChipBlock::transport);
    target.register_get_direct_mem_ptr(this, &ChipBlock::grant);
  }

  virtual void begin_run() {}
  virtual void serve(const Request& /*request*/) { SC_REPORT_ERROR(name(), "no such address"); }
  /// What it grants DMI to.
  virtual std::span<std::byte> ram() { return {}; }

  [[nodiscard]] const Chip& chip() const { return chip_; }
  [[nodiscard]] const Formats& formats() const { return formats_; }
  [[nodiscard]] const RegisterValues& settings() const { return settings_; }
  [[nodiscard]] const Program& program() const { return program_; }
  [[nodiscard]] const Parameters& parameters() const { return program_.parameters; }
  [[nodiscard]] const Shape& shape() const { return program_.parameters.shape; }
  /// The words of a row that the host or the stream gives: targets, bias and inputs.
  [[nodiscard]] int given_words() const { return shape().outputs + shape().first_units(); }

 private:
  void transport(int /*initiator*/, tlm::tlm_generic_payload& payload,
                 sc_core::sc_time& /*delay*/) try {
    if (const Request request(payload); request.address() == At::kSettings) {
      settings_ = request.take<RegisterValues>();
      program_ = decode(settings_, chip_);
      begin_run();
    } else {
      serve(request);
    }
    payload.set_response_status(tlm::TLM_OK_RESPONSE);
  } catch (const Halt&) {
    payload.set_response_status(tlm::TLM_GENERIC_ERROR_RESPONSE);
  }

  bool grant(int /*initiator*/, tlm::tlm_generic_payload& payload, tlm::tlm_dmi& dmi) {
    const std::span<std::byte> bytes = ram();
    if (bytes.empty()) return false;
    dmi.set_dmi_ptr(reinterpret_cast<unsigned char*>(bytes.data()));
    dmi.set_start_address(payload.get_address());
    dmi.set_end_address(payload.get_address() + bytes.size() - 1);
    dmi.allow_read_write();
    return true;
  }

  Chip chip_;
  Formats formats_;
  RegisterValues settings_;
  Program program_;
};

}  // namespace cascore::blocks
