#include "app/run/stream_run.h"

#include <algorithm>

#include "sw/base/input_error.h"
#include "sw/chip/program.h"
#include "sw/chip/source_image.h"
#include "sw/data/data_limits.h"
#include "sw/driver/chip_learner.h"
#include "sw/learn/quantise.h"
#include "sw/learn/whole_net/layers.h"
#include "sw/learn/whole_net/stream.h"
#include "sw/model/knowledge.h"
#include "sw/model/open_model.h"
#include "sw/run/capacity.h"
#include "sw/run/defaults.h"
#include "sw/run/late_labels.h"
#include "sw/run/plan.h"
#include "systemc/analog/die.h"

namespace cascore {
namespace {

const Samples kNoRows;

/// The place of a recruit's source among those of the job, from 1. Equal sources share a place.
int place_of(const Hidden& hidden, int first_units, std::vector<Knowledge>& sources) {
  if (!hidden.source) return 0;
  const std::uint64_t hash = weights_hash(hidden.source->network);
  auto found = std::ranges::find_if(sources, [&](const Knowledge& known) {
    return known.source->name == hidden.source->name && weights_hash(known.source->network) == hash;
  });
  if (found == sources.end()) {
    found = sources.insert(
        found, {hidden.source, Eigen::MatrixXd::Zero(first_units, hidden.weights.cols())});
  }
  return 1 + static_cast<int>(found - sources.begin());
}

Function function_of_neurons(const Network& network) {
  std::optional<Function> function;
  for (const Hidden& hidden : network.hidden) {
    if (hidden.source) continue;
    if (function.value_or(hidden.function) != hidden.function ||
        (network.formats && hidden.function != Function::kTanh)) {
      throw InputError("a net can stream only if all of its neurons are of one kind");
    }
    function = hidden.function;
  }
  return function.value_or(Function::kTanh);
}

/// The registers of growth keep their reset values.
Parameters idle_parameters(const Chip& chip) {
  RegisterValues values;
  for (const RegisterInfo& info : registers_of(chip)) values[info.reg] = info.reset;
  return decode(values, chip).parameters;
}

void choose_stream_step(Settings& settings, const Network& network) {
  if (settings.stream_step != 0) return;
  settings.stream_step = default_stream_step(
      network.inputs, static_cast<int>(network.outputs.rows()) - 1 - network.inputs);
}

void check_whole_net(const Network& network, const Settings& settings) {
  check_engine_for_descent(settings);
  if (!can_descend(network)) {
    throw InputError(
        "whole-net descent needs linear outputs, relu or tanh neurons, and no sources");
  }
  if (!network.formats) return;
  check_net_capacity({network.inputs, static_cast<int>(network.outputs.cols())},
                     static_cast<int>(network.hidden.size()), settings.chip);
}

/// A job that does nothing but stream, with the whole net in `start`.
Job whole_net_job(const Model& model, const Settings& settings, Snapshot& start) {
  const Network& network = model.network;
  check_whole_net(network, settings);
  DescentState& state = start.descent.emplace();
  state.layers = to_layers(network);
  state.standing.hidden = hidden_neurons(state.layers);
  if (network.streamed) state.standing.pace = network.streamed->pace;

  Job job{.parameters = idle_parameters(settings.chip),
          .train = kNoRows,
          .validation = kNoRows,
          .start = &start};
  Parameters& parameters = job.parameters;
  parameters.shape = {network.inputs, static_cast<int>(network.outputs.cols()), 1, 0};
  parameters.hinge = model.encoding.task == Task::kClassify;
  parameters.max_hidden = state.standing.hidden;
  parameters.unit = state.layers.front().function;
  parameters.whole_net.emplace();
  parameters.stages = Stages::kStream;
  parameters.streaming = streaming_for(settings.stream_step, settings.stream_decay);
  const auto differs = [&](const Hidden& hidden) { return hidden.function != parameters.unit; };
  if (settings.has_cycles() && std::ranges::any_of(network.hidden, differs)) {
    throw InputError("a net can stream on a chip only if all of its neurons are of one kind");
  }
  return job;
}

/// A job that takes the net over, through `start`, and does nothing but stream.
Job streaming_job(const Model& model, Settings& settings, Snapshot& start, Notes& notes) {
  const Network& network = model.network;
  if (network.output_function != Function::kLinear) {
    throw InputError("a net can stream only if its outputs are linear");
  }
  if (network.formats && has_rectifiers(network)) {
    const bool can = settings.chip.whole_net != 0 || !settings.has_cycles();
    throw InputError(std::string("the model has relu neurons, which the pool lacks; use ") +
                     (can ? "descent=whole_net" : "--chip base"));
  }
  choose_stream_step(settings, network);

  Job job{.parameters = idle_parameters(settings.chip),
          .train = kNoRows,
          .validation = kNoRows,
          .start = &start};
  for (const Hidden& hidden : network.hidden) {
    start.recruits.push_back({{hidden.candidate % settings.chip.max_pool,
                               place_of(hidden, 1 + network.inputs, job.sources),
                               static_cast<int>(hidden.weights.rows())}});
    start.frozen.push_back(hidden.weights);
  }
  start.best.hidden = static_cast<int>(network.hidden.size());
  start.best_outputs = network.outputs;
  start.outputs = Weights::from(network.outputs);

  Parameters& parameters = job.parameters;
  start.apply_to(parameters);
  // The one row is where each sample goes.
  parameters.shape = {network.inputs, static_cast<int>(network.outputs.cols()), 1, 0};
  parameters.hinge = model.encoding.task == Task::kClassify;
  parameters.max_hidden = start.best.hidden;
  parameters.unit = function_of_neurons(network);
  parameters.sources.count = static_cast<int>(job.sources.size());
  parameters.stages = Stages::kStream;
  parameters.streaming = streaming_for(settings.stream_step, settings.stream_decay);

  if (network.formats) {
    check_capacity(job, settings.chip, notes);
    round_to_registers(job, settings.chip);
  }
  return job;
}

Evaluator evaluator_for(const Network& network, const Settings& settings) {
  if (settings.engine != Engine::kAnalog) return evaluator_of(network);
  const auto on_die = settings.descends_whole_net() ? whole_net_evaluator_on_die : evaluator_on_die;
  return on_die(network, settings.die);
}

Job job_for(const Model& model, Settings& settings, Snapshot& start, Notes& notes) {
  return settings.descends_whole_net() ? whole_net_job(model, settings, start)
                                       : streaming_job(model, settings, start, notes);
}

}  // namespace

Model model_on(const Settings& settings, const Model& model, const std::string& name,
               Notes& notes) {
  const std::optional<Formats> formats = settings.formats();
  Model moved = model;
  moved.network =
      formats ? network_for_chip(model, name, *formats, notes) : in_floating_point(model.network);
  // A classifier whose output weights are too large for the chip has had them scaled down.
  const double largest = model.network.outputs.cwiseAbs().maxCoeff();
  if (moved.calibration && formats && largest > formats->weight.highest()) {
    moved.calibration->scale *= largest / moved.network.outputs.cwiseAbs().maxCoeff();
    moved.calibration->bend = 0;
  }
  return moved;
}

Settings stream_settings(const Choices& choices) {
  for (const std::string& key : setting_keys()) {
    if (choices.has(key) && std::ranges::count(kStreamKeys, key) == 0 && !is_hardware_key(key)) {
      throw InputError(key + " has no effect on a net that is already grown");
    }
  }
  return choices.applied_to({.streams = true});
}

Settings stream_settings(const Choices& choices, const Network& network) {
  Settings settings = stream_settings(choices);
  const bool has_circuits = !settings.has_cycles() || settings.chip.whole_net != 0;
  // On a die, a net needs the devices that it has learned on.
  const bool has_devices = settings.engine != Engine::kAnalog || network.streamed;
  if (!choices.has("descent") && can_descend(network) && has_circuits && has_devices) {
    settings.descent = DescentKind::kWholeNet;
  }
  if (!settings.descends_whole_net()) {
    choose_stream_step(settings, network);
    return settings;
  }
  if (network.streamed && !network.formats && !choices.has("chip"))
    settings.engine = Engine::kFloat;
  settings.stream_step = kWholeNetStreamStep;
  if (network.streamed && network.streamed->step > 0) {
    settings.stream_step = network.streamed->step;
    settings.stream_decay = network.streamed->decay;
  }
  settings = choices.applied_to(settings);
  check_engine_for_descent(settings);
  return settings;
}

Settings answer_settings(const Choices& choices, const Network& network, bool prefers_whole_net) {
  Settings settings = stream_settings(choices);
  const bool is_whole = network.streamed || has_rectifiers(network);
  // On a die, a net needs the devices that it has learned on.
  const bool prefers = prefers_whole_net && settings.engine != Engine::kAnalog;
  if (!choices.has("descent") && settings.chip.whole_net != 0 && can_descend(network) &&
      (is_whole || prefers)) {
    settings.descent = DescentKind::kWholeNet;
  }
  if (settings.descends_whole_net() && settings.stream_step == 0) {
    settings.stream_step = kWholeNetStreamStep;
  }
  return settings;
}

Model model_to_stream(const Model& model, const Settings& settings) {
  if (!settings.descends_whole_net()) return model;
  check_whole_net(model.network, settings);
  return opened_for_stream(model, model.network.formats ? settings.chip.max_inputs : kMaxInputs);
}

StreamResult run_stream(const Model& model, Settings settings, const Watch& watch,
                        const StreamSource& source, const ProgressCallback& on_progress) {
  watch.check(settings);
  StreamResult result;
  Snapshot start;
  Job job = job_for(model, settings, start, result.notes);
  TableSamples samples(source, model.encoding,
                       source.learns ? evaluator_for(model.network, settings) : nullptr);
  LateLabels late(samples, source.label_delay);
  job.stream = &samples;
  if (source.label_delay > 0) job.stream = &late;
  std::optional<RangedStream> ranged;
  if (settings.descends_whole_net() && source.learns) {
    StreamState state = model.network.streamed.value_or(StreamState());
    state.step = settings.stream_step;
    state.decay = settings.stream_decay;
    job.stream = &ranged.emplace(*job.stream, std::move(state));
  }
  run_engine(job, settings, watch, on_progress, result);
  if (ranged && result.outcome)
    result.outcome->network = ranged->completed(result.outcome->network);
  result.settings = settings;
  result.score = samples.score();
  return result;
}

MemoryImage memory_image(const Model& model, Settings settings, Notes& notes) {
  Snapshot start;
  const Job job = job_for(model, settings, start, notes);
  std::vector<Word> words(packed_layout(job.pool()).pages(job.parameters.shape) * kPageWords);
  const Program program = place_job({words, 0}, settings.chip, job);
  return {settings.chip, encode(program, settings.chip), std::move(words)};
}

}  // namespace cascore
