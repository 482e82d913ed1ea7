// Learns a few made-up rows on `base`, so that the compiler can see which paths of the Verilated
// core run often. Part of the build: see systemc/verilate.cmake.

#include <Vbase.h>

#include <vector>

#include "sw/chip/source_image.h"
#include "sw/driver/chip_learner.h"
#include "systemc/rtl/harness.h"
#include "systemc/rtl/verilated_core.h"

namespace cascore {
namespace {

class HarnessBus final : public Bus {
 public:
  explicit HarnessBus(Harness& harness) : harness_(harness) {}

  bool read(std::uint32_t offset, std::uint32_t& value) override {
    return harness_.read(offset, value);
  }
  bool write(std::uint32_t offset, std::uint32_t value) override {
    return harness_.write(offset, value);
  }
  bool wait_for_interrupt() override {
    while (harness_.busy()) harness_.tick();
    return true;
  }

 private:
  Harness& harness_;
};

void learn_on_core(const Job& job) {
  std::vector<Word> words(packed_layout(job.pool()).pages(job.parameters.shape) * kPageWords);
  Harness harness(kBaseChip, {});
  harness.memory().attach(words, 0, 1);
  harness.reset();
  HarnessBus bus(harness);
  learn_on_chip(bus, {words}, kBaseChip, job);
}

void learn_made_up_rows() {
  constexpr Shape kShape{.inputs = 16, .outputs = 3, .train_rows = 64, .validation_rows = 64};
  const Samples rows{RowMatrix::Random(kShape.train_rows, kShape.inputs),
                     RowMatrix::Random(kShape.train_rows, kShape.outputs)};
  constexpr Descent kDescent{.first_step = 0x1p-5, .progress_shift = 6, .max_windows = 2};
  Job job{{.shape = kShape,
           .hinge = true,
           .ridge = 0x1p-14,
           .sweeps = 1,
           .window = 8,
           .output = kDescent,
           .candidate = kDescent,
           .pool = kBaseChip.lanes,
           .max_hidden = 2,
           .layer_width = 1,
           .random_state = 1,
           .patience = 2},
          rows,
          rows};

  learn_on_core(job);

  job.parameters.max_hidden = 96;
  job.parameters.unit = Function::kRelu;
  job.parameters.whole_net = {.step = 0x1p-6,
                              .round_epochs = 2,
                              .max_rounds = 3,
                              .first_neurons = 96,
                              .progress = 1,
                              .least_gain = 1,
                              .input_range = 0.5,
                              .neuron_range = 0.25,
                              .input_noise = 0.2,
                              .dropout = 0.25};
  job.parameters = quantise(job.parameters, kBaseChip);
  learn_on_core(job);
}

}  // namespace

std::unique_ptr<Core> make_core(const Chip& /*chip*/, int power_up_seed) {
  return VerilatedCore<Vbase>::make(power_up_seed);
}

}  // namespace cascore

int main() { cascore::learn_made_up_rows(); }
