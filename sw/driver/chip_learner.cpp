#include "sw/driver/chip_learner.h"

#include <fmt/core.h>

#include "sw/chip/memory_weights.h"
#include "sw/learn/fixed_arithmetic.h"

namespace cascore {
namespace {

void throw_on_failure(const Driver& driver, const Chip& chip) {
  if (!driver.failure()) return;
  throw ChipFault(fmt::format("the chip did not answer as `{}` should at register {}", chip.name,
                              register_info(chip, driver.failure()->reg).name));
}

}  // namespace

ChipOutcome learn_on_chip(Bus& bus, const Region& region, const Chip& chip, const Job& job,
                          const ProgressCallback& on_progress) {
  const Program program = Program::at_page(region.page, job.parameters);
  if (program.region_pages * kPageWords > std::ssize(region.words)) {
    throw ChipFault(fmt::format("the job needs a region of {} bytes and has {}",
                                program.region_pages * kPageBytes, region.words.size_bytes()));
  }
  const Formats formats = formats_of(chip);
  const Layout& layout = program.layout;
  write_rows(FixedArithmetic(formats), job, {&region.words[layout.rows_base], layout.row_stride});

  Driver driver(bus, chip);
  driver.start(program);
  throw_on_failure(driver, chip);
  while (!bus.wait_for_interrupt()) {
    if (on_progress) on_progress(driver.progress());
  }
  const RunReport report = driver.finish();
  throw_on_failure(driver, chip);
  if (report.stop == Stop::kBusError || report.stop == Stop::kOutOfRegion) {
    throw ChipFault(fmt::format("the chip stopped with the fault {}", name(report.stop)));
  }

  MemoryWeights table(region.words.data(), layout, formats);
  const TableMap map(job.parameters);
  Outcome outcome{.network = {},
                  .recruits = {},
                  .stop = report.stop,
                  .epochs = report.epochs,
                  .saturations = static_cast<std::uint64_t>(report.counters.saturations)};
  for (int neuron = 0; neuron < report.best.hidden; ++neuron) {
    outcome.recruits.push_back(table.load_log(map.frozen(neuron, 0).column));
  }
  outcome.network = read_network(table, map, report.best, outcome.recruits, formats);
  return {outcome, report.counters};
}

}  // namespace cascore
