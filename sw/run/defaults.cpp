#include "sw/run/defaults.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "sw/base/input_error.h"

namespace cascore {
namespace {

constexpr int kDefaultMaxHidden = 128;

void set_common(Settings& settings) {
  settings.pool = 8;
  settings.copies = 4;
  settings.source_step = 0x1p-6;
  settings.ridge = 0x1p-14;
  settings.sweeps = 64;
  settings.output_windows = 12;
  settings.candidate_windows = 24;
  settings.max_hidden = settings.engine == Engine::kFloat
                            ? kDefaultMaxHidden
                            : std::min(kDefaultMaxHidden, settings.chip.max_neurons);
  settings.patience = std::min(8, settings.max_hidden);
  if (settings.engine != Engine::kFloat)
    settings.pool = std::min(settings.pool, settings.chip.max_pool);
}

/// Every row counts, so nothing holds the net back: a full cascade, and no decay.
void set_for_fit(Settings& settings, Task task) {
  settings.layer_width = 1;
  settings.score_threshold = task == Task::kClassify ? 0.4 : 0.05;
  // Longer windows save neurons. With sources they cost more than they save.
  const bool is_cbp = settings.algo == Algorithm::kCbp;
  settings.window = is_cbp ? 11 : 8;
  settings.output_step = is_cbp ? 0x1p-7 : 0x1p-6;
  settings.output_progress = is_cbp ? 0x1p-5 : 0x1p-6;
  settings.candidate_step = 0x1p-4;
  settings.candidate_progress = 0x1p-5;
  settings.start_range = 2;
}

/// Many modest neurons side by side generalise better than a few sharp ones in a chain.
void set_for_generalize(Settings& settings, const Problem& problem) {
  const bool classifies = problem.schema.task == Task::kClassify;
  const auto columns = static_cast<double>(problem.schema.inputs.size());
  // Fewer rows or more columns need more restraint. Fewer rows also make a noisier validation.
  const double scarcity =
      std::sqrt(4096 / std::max(static_cast<double>(problem.data.rows()), 128.0));
  settings.holdout = 0.15;
  settings.layer_width = kDefaultMaxHidden;
  settings.patience = std::min(static_cast<int>(8 * std::max(scarcity, 1.0)), settings.max_hidden);
  const double breadth = std::max(columns / 48, 1.0);
  settings.output_decay = classifies ? std::min(scarcity * breadth / 96, 0.1) : 0x1p-11 * scarcity;
  settings.input_decay = 0x1p-18 * (classifies ? columns : scarcity);
  settings.window = 8;
  settings.output_step = 0x1p-7;
  settings.output_progress = 0x1p-6;
  settings.candidate_step = 0x1p-5;
  settings.candidate_progress = 0x1p-3;
  settings.start_range = 1;
}

/// A class needs only the right side of a boundary, and a CBP neuron arrives with its outgoing
/// weights, so epochs are better spent on the candidates.
void set_for_growing_classes(Settings& settings, std::size_t columns) {
  settings.window = 5;
  settings.output_windows = 1;
  // Rprop's first step moves every weight. Over many like columns that adds up, and one window
  // cannot undo it.
  settings.output_step = std::clamp(0x1p-3 / static_cast<double>(columns), 0x1p-10, 0x1p-8);
  settings.candidate_progress = 0x1p-9;
  settings.candidate_windows = 11;
  settings.start_range = 2;
}

/// Fahlman's suggestions for the two spirals.
void set_for_published(Settings& settings, Task task) {
  settings.unit = Function::kSigmoid;
  settings.layer_width = 1;
  settings.start_range = 1;
  settings.output_decay = 0.0001;
  settings.input_decay = 0;
  // Linear outputs have no slope to soften the step.
  settings.output_epsilon = task == Task::kClassify ? 1 : 0.1;
  settings.output_change = 0.01;
  settings.output_patience = 12;
  settings.output_epochs = 100;
  settings.candidate_epsilon = 100;
  settings.candidate_change = 0.03;
  settings.candidate_patience = 8;
  settings.candidate_epochs = 100;
  // A large first step would wreck the directly wired copy of a source.
  settings.source_epsilon = 1;
}

/// A directly wired source starts near its best score. Patience only runs from the first large
/// change, so with Fahlman's threshold such a pool would train to the epoch limit, and give random
/// copies the time to overtake the exact one with a rough likeness.
void set_for_published_sources(Settings& settings) {
  settings.candidate_change = 0.003;
  settings.candidate_patience = 2;
}

/// Whether a choice has an effect only on the pool.
bool names_a_pool_setting(const Choices& choices, Settings settings) {
  settings.descent = DescentKind::kWholeNet;
  const auto of_whole_net = to_json(settings);
  settings.descent = DescentKind::kPool;
  const auto of_pool = to_json(settings);
  return std::ranges::any_of(setting_keys(), [&](const std::string& key) {
    return choices.has(key) && of_pool.contains(key) && !of_whole_net.contains(key);
  });
}

bool defaults_to_whole_net(const Choices& choices, const Settings& settings) {
  return !choices.has("descent") && settings.algo == Algorithm::kCbp &&
         settings.goal == Goal::kGeneralize &&
         (settings.engine == Engine::kFloat || settings.chip.whole_net != 0) &&
         !names_a_pool_setting(choices, settings);
}

}  // namespace

void check_engine_for_descent(const Settings& settings) {
  if (!settings.descends_whole_net() || !settings.has_cycles() || settings.chip.whole_net != 0)
    return;
  throw InputError(
      "chip `" + std::string(settings.chip.name) +
      "` leaves out whole-net descent; use --chip base, --engine fixed, or descent=pool");
}

double default_stream_step(int inputs, int hidden_units) {
  // The delta rule diverges once the step times a sample's squared length passes 2. A hidden unit
  // adds at most 1 to that length. An input adds 1 on average, and is given room to drift to 16.
  constexpr double kInputAllowance = 8;
  return std::exp2(-std::ceil(std::log2(kInputAllowance * (1 + inputs) + hidden_units)));
}

Settings resolve_settings(const Choices& choices, const Problem& problem,
                          const Occasion& occasion) {
  Settings settings = choices.applied_to(
      {.algo = occasion.has_sources ? Algorithm::kKbcc : Algorithm::kCbp, .goal = occasion.goal});
  if (occasion.has_sources && settings.algo != Algorithm::kKbcc) {
    throw InputError("only KBCC recruits sources; leave out --algo, or leave out --source");
  }
  if (defaults_to_whole_net(choices, settings)) settings.descent = DescentKind::kWholeNet;
  check_engine_for_descent(settings);
  const bool can_publish = settings.algo != Algorithm::kCbp && settings.engine == Engine::kFloat;
  if (!choices.has("recipe") && can_publish) settings.recipe = Recipe::kPublished;
  if (settings.recipe == Recipe::kPublished && !can_publish) {
    throw InputError("recipe=published needs --algo cc or kbcc on --engine float");
  }

  set_common(settings);
  const Task task = problem.schema.task;
  if (settings.goal == Goal::kFit) {
    set_for_fit(settings, task);
  } else {
    const bool grows = choices.applied_to(settings).max_hidden > 0;
    set_for_generalize(settings, problem);
    // A source may compare an input with a bound far out in its tail.
    if (!occasion.has_sources) settings.scaling = Scaling::kRobust;
    if (task == Task::kClassify && settings.algo == Algorithm::kCbp && grows) {
      set_for_growing_classes(settings, problem.schema.inputs.size());
    }
  }
  if (settings.recipe == Recipe::kPublished) {
    set_for_published(settings, task);
    if (occasion.has_sources) set_for_published_sources(settings);
  }
  if (settings.descends_whole_net()) {
    settings.unit = Function::kRelu;
    settings.start_range = 1;
    settings.stream_step = kWholeNetStreamStep;
  }
  // Whoever names an error criterion wants growth to go on until it is met.
  if (settings.target_error > 0) settings.score_threshold = 0;
  settings.streams = occasion.streams;
  settings = choices.applied_to(settings);
  choices.check_used(settings);
  if (settings.balance && task != Task::kClassify) {
    throw InputError(
        "--balance is for classes, and this is a regression; leave it out, or pass --task "
        "classify");
  }
  const bool is_rectifier = settings.unit == Function::kRelu;
  if (is_rectifier != settings.descends_whole_net() && settings.unit != Function::kTanh) {
    throw InputError(
        "unit=relu is for descent=whole_net, and sigmoid and gaussian are for the pool");
  }
  return settings;
}

}  // namespace cascore
