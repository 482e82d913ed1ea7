#include "sw/run/capacity.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sw/base/input_error.h"
#include "sw/chip/program.h"
#include "sw/chip/source_image.h"
#include "sw/data/data_limits.h"

namespace cascore {
namespace {

void check(const Chip& chip, std::int64_t wanted, std::int64_t limit, std::string_view what,
           std::string_view remedy) {
  if (wanted <= limit) return;
  throw InputError(fmt::format("this needs {} {}, and chip `{}` holds {}; {}, or {}", wanted, what,
                               chip.name, limit, remedy, larger_engine(chip)));
}

void check_features(const Parameters& parameters, const Chip& chip) {
  const auto lacks = [&](std::string_view feature) {
    throw InputError(
        fmt::format("chip `{}` leaves out {}; {}", chip.name, feature, larger_engine(chip)));
  };
  if (parameters.sources.count > 0 && chip.kbcc == 0) lacks("KBCC");
  const bool takes_over = parameters.stages != Stages::kGrow || parameters.resume.hidden > 0;
  if ((takes_over || parameters.pause_at > 0) && chip.streams == 0) {
    lacks("streaming, prediction and checkpoints");
  }
}

/// The most units with which every source still has room for its weights in a lane.
int units_for_sources(const Job& job, const Pool& pool, const Chip& chip) {
  const Shape& shape = job.parameters.shape;
  int units = chip.max_units();
  for (std::size_t index = 0; index < job.sources.size(); ++index) {
    const SourceProgram& source = pool.sources()[index];
    const std::string name = "source " + job.sources[index].source->name;
    check(chip, source.slots, (1 << Chip::slot_bits()) - 1, "units for " + name,
          "give a smaller source");
    const int outgoing = source.outputs * shape.outputs;
    check(chip, (shape.first_units() + pool.widest()) * source.inputs + outgoing,
          chip.lane_depth - 1, "weights in a lane for " + name, "give a source with fewer inputs");
    units = std::min(units, (chip.lane_depth - 1 - outgoing) / source.inputs);
  }
  check(chip, shape.first_units() + pool.widest(), units, "units",
        "give a source with fewer outputs");
  return units;
}

void check_sources(Job& job, const Chip& chip, Notes& notes) {
  check(chip, job.parameters.sources.count, Chip::max_sources(), "sources", "give fewer");
  const Pool unlimited = job.pool();
  const int units = units_for_sources(job, unlimited, chip);
  const Shape& shape = job.parameters.shape;
  if (unlimited.max_units() > units)
    job.parameters.sources.unit_limit = units - unlimited.widest() + 1;
  if (job.start != nullptr) {
    check(chip, job.start->outputs.values.rows(), units, "units", "give a smaller net");
  }
  if (job.parameters.stages != Stages::kStream &&
      units < shape.first_units() + job.parameters.max_hidden) {
    notes.push_back(fmt::format("with these sources, the lanes of chip `{}` hold {} hidden units",
                                chip.name, units - shape.first_units()));
  }
  check(chip, describe_sources(job.pool()).back().wiring, SourceDescription::kMaxOffset,
        "words for its sources", "give fewer or smaller ones");
}

std::int64_t region_bytes(const Job& job) {
  return packed_layout(job.pool()).pages(job.parameters.shape) * kPageBytes;
}

}  // namespace

std::string larger_engine(const Chip& chip) {
  return chip.name != kBaseChip.name && chip.name != kWideChip.name ? "use --chip base"
                                                                    : "use --engine float";
}

void check_net_capacity(const Shape& shape, int neurons, const Chip& chip) {
  check(chip, shape.inputs, chip.max_inputs, "inputs (each category of a column is one)",
        "leave columns out with --ignore");
  check(chip, shape.outputs, chip.max_outputs, "outputs (each class is one)",
        "check --target, use --task regress if the target is a quantity");
  check(chip, shape.rows(), chip.max_rows, "rows", "give it fewer");
  check(chip, neurons, chip.max_neurons, "neurons", "lower --max-hidden");
}

void check_capacity(Job& job, const Chip& chip, Notes& notes) {
  const Parameters& parameters = job.parameters;
  const Shape& shape = parameters.shape;
  check_features(parameters, chip);
  check_net_capacity(shape, parameters.max_hidden, chip);
  check(chip, TableMap(parameters).pool_size, chip.max_pool, "candidates", "lower --pool");
  check(chip, parameters.patience, chip.max_neurons, "neurons of patience", "lower patience");
  if (!job.sources.empty()) check_sources(job, chip, notes);
}

void check_float_capacity(const Parameters& parameters) {
  if (std::cmp_less_equal(parameters.shape.inputs, kMaxInputs)) return;
  throw InputError(fmt::format(
      "this needs {} inputs (each category of a column is one), and cascore takes {}; leave "
      "columns out with --ignore",
      parameters.shape.inputs, kMaxInputs));
}

int neurons_that_fit(Job job, const Chip& chip) {
  const std::int64_t limit = addressable_words(chip) * std::int64_t{sizeof(Word)};
  while (region_bytes(job) > limit) {
    if (job.parameters.max_hidden == job.parameters.resume.hidden) {
      throw InputError(fmt::format(
          "this needs {} bytes of memory before any neuron is added, and chip `{}` can address {}; "
          "give it fewer rows or columns, or {}",
          region_bytes(job), chip.name, limit, larger_engine(chip)));
    }
    --job.parameters.max_hidden;
  }
  return job.parameters.max_hidden;
}

void round_to_registers(Job& job, const Chip& chip) {
  raise_steps(job.parameters, chip);
  const RegisterValues values =
      encode(Program::at_page(0, job.parameters, packed_layout(job.pool())), chip);
  if (const auto refused = first_out_of_range(values, chip)) {
    throw InputError(fmt::format("these settings put {} into register {}, which holds {} to {}",
                                 values[refused->reg], refused->name, refused->min, refused->max));
  }
  job.parameters = quantise(job.parameters, chip);
}

}  // namespace cascore
