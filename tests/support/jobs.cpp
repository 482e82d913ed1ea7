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

}  // namespace cascore
