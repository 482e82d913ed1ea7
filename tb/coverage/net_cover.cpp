#include "tb/coverage/net_cover.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

namespace cascore {
namespace {

using enum PassKind;

/// Every way in which one pass can follow another.
constexpr auto kNetSuccessions = std::to_array<std::pair<PassKind, PassKind>>(
    {{kOpen, kSolve},    {kOpen, kLoad},         {kSolve, kLoad},     {kLoad, kValidate},
     {kLoad, kDecay},    {kLoad, kSave},         {kLoad, kLoad},      {kLoad, kSample},
     {kValidate, kSave}, {kValidate, kValidate}, {kValidate, kDecay}, {kValidate, kLoad},
     {kSave, kDecay},    {kSave, kSave},         {kSave, kLoad},      {kSave, kSample},
     {kDecay, kEpoch},   {kDecay, kSample},      {kEpoch, kDecay},    {kEpoch, kValidate},
     {kEpoch, kSave},    {kEpoch, kLoad},        {kSample, kSample},  {kSample, kDecay},
     {kSample, kSave}});

}  // namespace

void NetCover::report(const ChipJob& job, const Outcome& outcome, Cover& cover) const {
  for (const auto& [from, to] : kNetSuccessions) {
    const auto follows = [from = from, to = to](const NetPass& one, const NetPass& next) {
      return one.kind == from && next.kind == to;
    };
    cover.note(fmt::format("whole net: {} then {}", name(from), name(to)),
               std::ranges::adjacent_find(passes_, follows) != passes_.end());
  }
  for (const Stop stop : {Stop::kScoreThreshold, Stop::kTargetError, Stop::kValidation,
                          Stop::kMaxHidden, Stop::kPaused, Stop::kStreamEnd}) {
    cover.note(fmt::format("whole net: stops by {}", name(stop)),
               !passes_.empty() && outcome.stop == stop);
  }

  const Parameters& parameters = job.job.parameters;
  const Chip& chip = job.chip;
  const auto note = [&](const char* point, PassKind kind, auto holds) {
    cover.note(fmt::format("whole net: {}", point),
               std::ranges::any_of(
                   passes_, [&](const NetPass& pass) { return pass.kind == kind && holds(pass); }));
  };
  using Net = const NetPass&;
  const bool tanh = parameters.unit == Function::kTanh;
  note("a net with neurons grows", kLoad,
       [](Net pass) { return pass.stored_hidden > 1 && pass.hidden > pass.stored_hidden; });
  note("a single neuron", kEpoch, [](Net pass) { return pass.hidden == 1; });
  note("a group of lanes holds two layers", kEpoch,
       [&](Net pass) { return pass.hidden > 1 && (pass.hidden + 1) / 2 % chip.lanes != 0; });
  note("the most neurons", kEpoch, [&](Net pass) { return pass.hidden == chip.max_neurons; });
  note("the most inputs", kEpoch,
       [&](Net /*pass*/) { return parameters.shape.inputs == chip.max_inputs; });
  note("the most outputs", kEpoch,
       [&](Net /*pass*/) { return parameters.shape.outputs == chip.max_outputs; });
  note("a kept net with neurons is taken back", kLoad,
       [](Net pass) { return pass.buffer == NetBuffer::kKept && pass.hidden > 0; });
  note("more validation rows than others", kEpoch,
       [](Net pass) { return pass.validation_rows > pass.rows; });
  note("tanh neurons are validated", kEpoch,
       [&](Net pass) { return tanh && pass.hidden > 1 && pass.validation_rows > 0; });
  note("noise on the inputs", kEpoch, [](Net pass) { return pass.noise.reach > 0; });
  for (int dropout = 1; dropout <= Noise::kMostDropout; ++dropout) {
    note(fmt::format("dropout of {}", dropout).c_str(), kEpoch,
         [&](Net pass) { return pass.hidden > 0 && pass.noise.dropout == dropout; });
  }
  note("the largest decay", kDecay,
       [](Net pass) { return pass.decay.part == Decay::kFormat.highest(); });
  for (int guard = Pace::kLeastGuard; guard <= Pace::kMostGuard; ++guard) {
    note(fmt::format("the guard changes to {}", guard).c_str(), kSample, [&](Net pass) {
      return pass.step.guard == guard && job.job.start->descent->standing.pace.guard != guard;
    });
  }
  note("a stream through over eight layers", kSample,
       [&](Net /*pass*/) { return job.job.start->descent->layers.size() > 9; });
  note("an input's weights double", kLoad,
       [](Net pass) { return pass.rescaling.change > 0 && !pass.rescaling.of_output; });
  note("an output's weights halve", kLoad,
       [](Net pass) { return pass.rescaling.change < 0 && pass.rescaling.of_output; });
}

}  // namespace cascore
