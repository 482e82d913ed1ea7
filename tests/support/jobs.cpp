#include "tests/support/jobs.h"

namespace cascore {

TestJob patient_job(const Shape& shape, Targets targets, std::uint32_t seed) {
  TestJob job = short_job(shape, targets, seed);
  Parameters& parameters = job.parameters;
  parameters.sweeps = 64;
  parameters.window = 8;
  parameters.output.max_windows = 12;
  parameters.candidate.max_windows = 24;
  parameters.pool = 8;
  parameters.max_hidden = 40;
  return job;
}

TestJob whole_net_job(std::uint32_t seed) {
  Dice dice(seed);
  const Shape shape{dice.whole(1, 40), dice.whole(1, 11), dice.whole(20, 90), dice.whole(0, 30)};
  TestJob job = short_job(shape, static_cast<Targets>(seed % 4), seed);
  job.parameters.unit = seed % 3 == 0 ? Function::kTanh : Function::kRelu;
  job.parameters.max_hidden = dice.whole(1, 75);
  job.parameters.patience = 2;
  job.parameters.whole_net = {.step = 0x1p-4,
                              .round_epochs = 2,
                              .max_rounds = 6,
                              .first_neurons = dice.whole(1, 40),
                              .progress = 1,
                              .least_gain = 0x1p-5,
                              .input_range = 0.5,
                              .neuron_range = 0.25,
                              .input_noise = 0.2,
                              .dropout = 1,
                              .l1_decay = 0.5,
                              .l2_decay = 0.5};
  return job;
}

}  // namespace cascore
