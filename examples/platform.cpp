// Puts the TLM chip in a platform of your own, and has it learn a table. Usage: platform DATA MODEL
#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include <iostream>

#include "sw/chip/source_image.h"
#include "sw/data/read_table.h"
#include "sw/driver/chip_learner.h"
#include "sw/run/train.h"
#include "systemc/tlm/tlm_chip.h"

/// This memory grants DMI to all of itself, with its latency. One that does not needs b_transport.
struct Ram : sc_core::sc_module {
  tlm_utils::simple_target_socket<Ram> socket{"socket"};
  std::vector<cascore::Word> words;

  Ram(const sc_core::sc_module_name& name, std::size_t size) : sc_module(name), words(size) {
    socket.register_get_direct_mem_ptr(this, &Ram::grant);
  }

  bool grant(tlm::tlm_generic_payload& /*payload*/, tlm::tlm_dmi& dmi) {
    dmi.set_dmi_ptr(reinterpret_cast<unsigned char*>(words.data()));
    dmi.set_start_address(0);
    dmi.set_end_address(words.size() * sizeof(cascore::Word) - 1);
    dmi.set_read_latency(cascore::clock_cycles(20));
    dmi.allow_read_write();
    return true;
  }
};

/// The driver needs three things of a processor: to read and write a register, and to sleep.
struct Processor final : sc_core::sc_module, cascore::Bus {
  tlm_utils::simple_initiator_socket<Processor> socket{"socket"};
  sc_core::sc_in<bool> interrupt{"interrupt"};
  std::function<void()> program;

  SC_HAS_PROCESS(Processor);
  explicit Processor(const sc_core::sc_module_name& name) : sc_module(name) {
    SC_THREAD(run);
    set_stack_size(cascore::kThreadStackBytes);
  }

  void run() {  // NOLINT(readability-make-member-function-const): a process cannot be const.
    program();
  }

  bool read(std::uint32_t offset, std::uint32_t& value) override {
    return access(tlm::TLM_READ_COMMAND, offset, value);
  }
  bool write(std::uint32_t offset, std::uint32_t value) override {
    return access(tlm::TLM_WRITE_COMMAND, offset, value);
  }
  bool wait_for_interrupt() override {
    if (!interrupt) wait(interrupt.posedge_event());
    return true;
  }

  bool access(tlm::tlm_command command, std::uint32_t offset, std::uint32_t& value) {
    tlm::tlm_generic_payload payload;
    sc_core::sc_time delay;
    payload.set_command(command);
    payload.set_data_ptr(reinterpret_cast<unsigned char*>(&value));
    payload.set_data_length(sizeof value);
    payload.set_address(offset);
    socket->b_transport(payload, delay);
    wait(delay);
    return payload.is_response_ok();
  }
};

int sc_main(int argc, char** argv) {
  if (argc != 3) throw std::invalid_argument("usage: platform DATA MODEL");
  cascore::Choices choices;
  choices.set("goal=fit");
  const cascore::Training training(cascore::make_problem(cascore::load_table(argv[1])), choices, 1);
  const cascore::Job& job = training.job();
  const cascore::Chip& design = training.settings().chip;

  cascore::TlmChip chip("chip", design);
  Ram ram("ram", packed_layout(job.pool()).pages(job.parameters.shape) * cascore::kPageWords);
  Processor processor("processor");
  sc_core::sc_signal<bool> interrupt("interrupt");
  processor.socket.bind(chip.registers);
  chip.memory.bind(ram.socket);
  chip.interrupt.bind(interrupt);
  processor.interrupt.bind(interrupt);

  processor.program = [&] {
    const auto [outcome, counters] = cascore::learn_on_chip(processor, {ram.words}, design, job);
    cascore::save_model(argv[2], {training.data().encoding, outcome.network});
    std::cout << outcome.network.hidden.size() << " neurons in " << counters.cycles << " cycles\n";
  };
  sc_core::sc_start();
  return 0;
}
