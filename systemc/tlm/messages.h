#pragma once

#include <cstdint>
#include <tlm>

#include "sw/chip/program.h"
#include "sw/chip/timing.h"
#include "sw/learn/growth.h"
#include "sw/learn/pass.h"
#include "sw/learn/shared_weights.h"
#include "systemc/tlm/row_buffer.h"

/// The blocks of the TLM chip. Their sockets carry the messages below, as payload extensions.
namespace cascore::blocks {

// The registers send the sequencer their RegisterValues to start a run, and then any Command that
// ends it. It sends the values back, with its status, before each pass and at the end.

/// Sequencer to every other block, before the first pass.
struct Run {
  const Program& program;
  const Pool& pool;
  const Timing& timing;
  RowBuffer& rows;
  Word* region = nullptr;
};

/// Sequencer to a network or to neuron addition. The block adds the pass's cycles to the delay.
struct PassCall {
  const Pass& pass;
  const Recruit* recruit = nullptr;  ///< What an install pass logs.
  PassResult result;
};

/// To the shared weights.
struct LoadWeights {
  Window window;
  Weights& weights;
};
struct StoreWeights {
  Window window;
  const Weights& weights;
};
struct StoreLog {
  int column = 0;
  const Recruit& recruit;
};

template <typename Message>
class Envelope final : public tlm::tlm_extension<Envelope<Message>> {
 public:
  explicit Envelope(Message& message) : message_(&message) {}

  [[nodiscard]] Message* message() const { return message_; }
  [[nodiscard]] tlm::tlm_extension_base* clone() const override { return new Envelope(*this); }
  void copy_from(const tlm::tlm_extension_base& other) override {
    message_ = static_cast<const Envelope&>(other).message_;
  }
  /// It lives on the sender's stack.
  void free() override {}

 private:
  Message* message_;
};

/// Sends a message by blocking transport, and returns the time that it took.
template <typename Socket, typename Message>
sc_core::sc_time send(Socket& socket, Message&& message) {
  Envelope<std::remove_reference_t<Message>> envelope(message);
  tlm::tlm_generic_payload payload;
  payload.set_extension(&envelope);
  sc_core::sc_time delay;
  socket->b_transport(payload, delay);
  return delay;
}

/// The payload's message, if it is of this type.
template <typename Message>
Message* received(tlm::tlm_generic_payload& payload) {
  const auto* envelope = payload.get_extension<Envelope<Message>>();
  return envelope != nullptr ? envelope->message() : nullptr;
}

}  // namespace cascore::blocks
