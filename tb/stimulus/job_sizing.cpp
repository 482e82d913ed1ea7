#include "tb/stimulus/job_sizing.h"

#include <algorithm>

#include "sw/chip/source_image.h"

namespace cascore {

int register_max(const Chip& chip, Reg reg) {
  return static_cast<int>(register_info(chip, reg).max);
}

bool fits(const TestJob& test, const Chip& chip) {
  const Pool pool = test.job(chip).pool();
  const Program program = Program::at_page(0, test.parameters, packed_layout(pool));
  return lane_entries(pool) <= chip.lane_depth && pool.max_units() <= chip.max_units() &&
         TableMap(test.parameters).pool_size <= chip.max_pool &&
         test.parameters.shape.rows() <= chip.max_rows &&
         program.region_pages * kPageWords <= addressable_words(chip) &&
         !first_out_of_range(encode(program, chip), chip);
}

int lane_entries(const Pool& pool) {
  const int outputs = pool.parameters().shape.outputs;
  const int fan_in = pool.max_units() - pool.widest();
  int weights = fan_in + outputs;
  for (const SourceProgram& source : pool.sources()) {
    weights = std::max(weights, fan_in * source.inputs + source.outputs * outputs);
  }
  return weights + 1;
}

void clamp_to_chip(Parameters& parameters, const Chip& chip) {
  raise_steps(parameters, chip);
  parameters.pool = std::min(parameters.pool, chip.max_pool);
  parameters.patience = std::min(parameters.patience, chip.max_neurons);
}

void leave_gaps(TestJob& job, const Chip& chip, Dice& dice) {
  constexpr std::int64_t kMostWords = 1 << 18;
  const Pool pool = job.job(chip).pool();
  const Layout packed = packed_layout(pool);
  const int table_rows = Chip::log_rows() + pool.max_weights();
  const auto words = static_cast<int>(std::min(addressable_words(chip), kMostWords));
  const auto widened = [&](int least, int most) {
    const int room = std::max(most - least, 0);
    return least + (dice.one_in(2) ? dice.whole(0, room) : dice.size(room + 1) - 1);
  };
  for (int attempt = 0; attempt < 8 && !job.layout; ++attempt) {
    Layout layout;
    layout.table_stride = widened(packed.table_stride, register_max(chip, Reg::kTableStride));
    layout.row_stride = widened(packed.row_stride, register_max(chip, Reg::kRowStride));
    const int sources_base = widened(table_rows * layout.table_stride, words);
    layout.sources_base = pool.sources().empty() ? 0 : sources_base;
    layout.rows_base = widened(sources_base + source_words(pool), words);
    if (layout.pages(job.parameters.shape) * kPageWords <= words) job.layout = layout;
  }
}

}  // namespace cascore
