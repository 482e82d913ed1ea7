#include "sw/chip/program.h"

#include <type_traits>

namespace cascore {
namespace {

/// Pairs each setting with the field that it holds.
template <typename AnyProgram, typename Visit>
void for_each_setting(AnyProgram& program, Visit visit) {
  auto& parameters = program.parameters;
  visit(Reg::kRegionPage, program.region_page);
  visit(Reg::kRegionPages, program.region_pages);
  visit(Reg::kTableStride, program.layout.table_stride);
  visit(Reg::kRowsBase, program.layout.rows_base);
  visit(Reg::kRowStride, program.layout.row_stride);
  visit(Reg::kTrainRows, parameters.shape.train_rows);
  visit(Reg::kValidationRows, parameters.shape.validation_rows);
  visit(Reg::kInputs, parameters.shape.inputs);
  visit(Reg::kOutputs, parameters.shape.outputs);
  visit(Reg::kHinge, parameters.hinge);
  visit(Reg::kRidge, parameters.ridge);
  visit(Reg::kSweeps, parameters.sweeps);
  visit(Reg::kWindow, parameters.window);
  visit(Reg::kOutputStep, parameters.output.first_step);
  visit(Reg::kOutputProgress, parameters.output.progress_shift);
  visit(Reg::kOutputWindows, parameters.output.max_windows);
  visit(Reg::kCandidateStep, parameters.candidate.first_step);
  visit(Reg::kCandidateProgress, parameters.candidate.progress_shift);
  visit(Reg::kCandidateWindows, parameters.candidate.max_windows);
  visit(Reg::kOutputDecay, parameters.output_decay);
  visit(Reg::kInputDecay, parameters.input_decay);
  visit(Reg::kPool, parameters.pool);
  visit(Reg::kMaxHidden, parameters.max_hidden);
  visit(Reg::kLayerWidth, parameters.layer_width);
  visit(Reg::kStartShift, parameters.start_shift);
  visit(Reg::kRandomState, parameters.random_state);
  visit(Reg::kScoreThreshold, parameters.score_threshold);
  visit(Reg::kTargetError, parameters.target_error);
  visit(Reg::kPatience, parameters.patience);
  visit(Reg::kCorrelate, parameters.correlate);
  visit(Reg::kSources, parameters.sources.count);
  visit(Reg::kSourcesBase, program.layout.sources_base);
  visit(Reg::kCopies, parameters.sources.copies);
  visit(Reg::kSourceStep, parameters.sources.first_step);
  visit(Reg::kUnitLimit, parameters.sources.unit_limit);
  visit(Reg::kStages, parameters.stages);
  visit(Reg::kStreamShift, parameters.streaming.shift);
  visit(Reg::kStreamDecay, parameters.streaming.decay);
  visit(Reg::kPauseAt, parameters.pause_at);
  visit(Reg::kResumeHidden, parameters.resume.hidden);
  visit(Reg::kResumeBestHidden, parameters.resume.best_hidden);
  visit(Reg::kResumeBestError, parameters.resume.best_error);
  visit(Reg::kResumeEpochs, parameters.resume.epochs);
  visit(Reg::kNetBase, program.layout.net_base);
}

/// Whole-net descent reads none of these.
constexpr std::array kPoolSettings{Reg::kWindow,           Reg::kOutputStep,
                                   Reg::kOutputProgress,   Reg::kOutputWindows,
                                   Reg::kCandidateStep,    Reg::kCandidateProgress,
                                   Reg::kCandidateWindows, Reg::kOutputDecay,
                                   Reg::kInputDecay,       Reg::kPool,
                                   Reg::kLayerWidth,       Reg::kStartShift,
                                   Reg::kPatience,         Reg::kStreamShift,
                                   Reg::kStreamDecay};

double scale_of(const Chip& chip, Reg reg) {
  return Format{.fraction = register_info(chip, reg).fraction}.scale();
}

}  // namespace

Program Program::at_page(std::int64_t page, const Parameters& parameters) {
  return at_page(page, parameters, Layout::packed(parameters));
}

Program Program::at_page(std::int64_t page, const Parameters& parameters, const Layout& layout) {
  return {parameters, layout, page, layout.pages(parameters.shape)};
}

RegisterValues encode(const Program& program, const Chip& chip) {
  RegisterValues values;
  for_each_setting(program, [&]<typename Field>(Reg reg, const Field& field) {
    if constexpr (std::is_floating_point_v<Field>) {
      values[reg] = std::llround(field * scale_of(chip, reg));
    } else {
      values[reg] = static_cast<std::int64_t>(field);
    }
  });
  if (program.parameters.whole_net) {
    for (const Reg reg : kPoolSettings) values[reg] = register_info(chip, reg).reset;
  }
  return values;
}

Program decode(const RegisterValues& values, const Chip& chip) {
  Program program;
  for_each_setting(program, [&]<typename Field>(Reg reg, Field& field) {
    field = static_cast<Field>(values[reg]);
    if constexpr (std::is_floating_point_v<Field>) field /= scale_of(chip, reg);
  });
  if (program.layout.net_base != 0) program.parameters.whole_net.emplace();
  return program;
}

std::optional<RegisterInfo> first_out_of_range(const RegisterValues& values, const Chip& chip) {
  for (const RegisterInfo& info : registers_of(chip)) {
    const std::int64_t value = values[info.reg];
    if (info.access == Access::kSetting && (value < info.min || value > info.max)) return info;
  }
  return std::nullopt;
}

void raise_steps(Parameters& parameters, const Chip& chip) {
  const double lsb = formats_of(chip).weight.lsb();
  for (double* step : {&parameters.output.first_step, &parameters.candidate.first_step,
                       &parameters.sources.first_step}) {
    if (*step > 0) *step = std::max(*step, lsb);
  }
}

Parameters quantise(const Parameters& parameters, const Chip& chip) {
  Parameters seen = decode(encode(Program::at_page(0, parameters), chip), chip).parameters;
  if (parameters.whole_net) {
    // These go through the record.
    seen.whole_net = parameters.whole_net;
    seen.unit = parameters.unit;
    seen.patience = parameters.patience;
    seen.streaming = parameters.streaming;
  }
  return seen;
}

}  // namespace cascore
