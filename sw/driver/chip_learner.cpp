#include "sw/driver/chip_learner.h"

#include <fmt/core.h>

#include "sw/chip/memory_weights.h"
#include "sw/chip/net_image.h"
#include "sw/chip/source_image.h"
#include "sw/learn/fixed_arithmetic.h"
#include "sw/learn/streamed_net.h"
#include "sw/learn/whole_net/net_learner.h"

namespace cascore {
namespace {

void throw_on_failure(const Driver& driver, const Chip& chip) {
  if (!driver.failure()) return;
  throw ChipFault(fmt::format("the chip did not answer as `{}` should at register {}", chip.name,
                              register_info(chip, driver.failure()->reg).name));
}

/// Places the rows, the sources and any net to take over.
void fill_region(Word* region, const Layout& layout, const Formats& formats, const Job& job) {
  write_rows(FixedArithmetic(formats), job, {region + layout.rows_base, layout.row_stride});
  if (job.parameters.whole_net) {
    return NetImage(job.parameters, layout, formats).place(first_state(job), region);
  }
  std::ranges::copy(source_image(job.pool(), formats), region + layout.sources_base);
  MemoryWeights table(region, layout, formats);
  write_start(job, table);
  for (int neuron = 0; neuron < job.parameters.resume.hidden; ++neuron) {
    table.store_log(TableMap(job.parameters).frozen_column(neuron), job.start->recruits.at(neuron));
  }
}

/// The report and the logs say where in the region the net is, so neither is taken on trust.
std::vector<Recruit> read_recruits(const RunReport& report, const MemoryWeights& table,
                                   const Job& job) {
  const int logged = report.stop == Stop::kPaused ? report.hidden : report.best.hidden;
  const auto within = [](int value, int most) { return value >= 0 && value <= most; };
  constexpr int kLastBuffer = TableMap::kOutputBuffers - 1;
  if (within(logged, job.parameters.max_hidden) && within(report.best.hidden, logged) &&
      within(report.best.buffer, kLastBuffer) && within(report.output_buffer, kLastBuffer)) {
    std::vector<Recruit> recruits = table.load_logs(TableMap(job.parameters), logged);
    if (is_consistent(recruits, job.pool())) return recruits;
  }
  throw ChipFault("the chip's registers or memory describe a net that this job cannot have grown");
}

/// The net and the record that whole-net descent has saved.
DescentState read_descent(const Region& region, const Program& program, const Formats& formats) {
  if (region.download) region.download(region.words.first(program.layout.rows_base));
  const auto state =
      NetImage(program.parameters, program.layout, formats).read(region.words.data());
  if (!state) throw ChipFault("the chip's record describes a net that this job cannot have grown");
  return *state;
}

}  // namespace

Program place_job(const Region& region, const Chip& chip, const Job& job) {
  const Pool pool = job.pool();
  const Layout layout = region.layout.value_or(packed_layout(pool));
  if (!has_room(layout, pool)) {
    throw ChipFault(
        "the layout must keep the table, the sources and the rows apart, in that order");
  }
  const Program program = Program::at_page(region.page, job.parameters, layout);
  if (const auto refused = first_out_of_range(encode(program, chip), chip)) {
    throw ChipFault(
        fmt::format("the job needs a {} that `{}` cannot hold", refused->name, chip.name));
  }
  if (program.region_pages * kPageWords > std::ssize(region.words)) {
    throw ChipFault(fmt::format("the job needs a region of {} bytes and has {}",
                                program.region_pages * kPageBytes, region.words.size_bytes()));
  }
  fill_region(region.words.data(), program.layout, formats_of(chip), job);
  if (region.upload) region.upload(region.words.first(program.region_pages * kPageWords));
  return program;
}

ChipOutcome learn_on_chip(Bus& bus, const Region& region, const Chip& chip, const Job& job,
                          const ProgressCallback& on_progress) {
  const Program program = place_job(region, chip, job);
  const Formats formats = formats_of(chip);
  MemoryWeights table(region.words.data(), program.layout, formats);
  if (!job.parameters.whole_net) {
    attach_net(job, table, formats);
  } else if (job.stream != nullptr) {
    job.stream->attach([&] {
      return outcome_of(job, read_descent(region, program, formats), Stop::kNone, formats).network;
    });
  }
  Driver driver(bus, chip);
  driver.start(program);
  throw_on_failure(driver, chip);
  while (!bus.wait_for_interrupt()) {
    if (job.wants_pause && job.wants_pause()) driver.command(Command::kPause);
    if (on_progress) on_progress(driver.progress());
  }
  const RunReport report = driver.finish();
  throw_on_failure(driver, chip);
  if (is_fault(report.stop)) {
    throw ChipFault(fmt::format("the chip stopped with the fault {}", name(report.stop)));
  }

  if (job.parameters.whole_net) {
    DescentState state = read_descent(region, program, formats);
    state.random_state = report.random_state;
    Outcome outcome = outcome_of(job, state, report.stop, formats);
    outcome.saturations = report.counters.saturations;
    return {outcome, report.counters};
  }
  if (region.download) region.download(region.words.first(program.layout.rows_base));
  const Ending ending{report.stop,
                      report.epochs,
                      static_cast<std::uint64_t>(report.counters.saturations),
                      report.best,
                      report.output_buffer,
                      report.random_state,
                      read_recruits(report, table, job)};
  return {read_outcome(job, ending, table, formats), report.counters};
}

}  // namespace cascore
