#include "sw/learn/whole_net/descent.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "sw/learn/learner.h"
#include "sw/learn/whole_net/row_order.h"

namespace cascore {
namespace {

/// Over a table the step may reach twice what would cancel a row's error, since few rows are that
/// long, and later epochs mend what they do.
constexpr int kGuard = -1;
/// A round ends with an epoch at this much less of a step, so that validation sees a settled net.
constexpr int kSettling = 3;
/// The threshold on progress while there are no neurons, when rounds cost little.
constexpr double kLinearProgress = 0x1p-5;

class WholeNetDescent {
 public:
  WholeNetDescent(const Job& job, const std::optional<Formats>& formats,
                  const ProgressCallback& on_progress, const RoundObserver& on_round)
      : job_(job), formats_(formats), on_progress_(on_progress), on_round_(on_round) {
    if (job.start != nullptr) {
      state_ = job.start->descent.value();
    } else {
      state_.layers = {{Function::kLinear, pseudo_inverse(job, formats)}};
      state_.random_state = parameters_.random_state;
    }
    array_ = Array::make(formats, shape_, parameters_.hinge);
    for (int row = 0; row < shape_.rows(); ++row)
      array_->hold(row, job.inputs(row), job.targets(row));
    array_->load(state_.layers);
  }

  Outcome run() {
    Stop stop = job_.start != nullptr ? Stop::kNone : begin();
    while (stop == Stop::kNone) stop = is_grown() ? run_last_stage() : run_round();

    Outcome outcome;
    if (stop == Stop::kPaused) outcome.snapshot.emplace().descent = state_;
    if (state_.halvings > 0) outcome.validated = to_network(state_.kept_layers, formats_);
    outcome.network = to_network(state_.layers, formats_);
    outcome.network.streamed = {.ranges = target_ranges()};
    outcome.recruits = recruits();
    outcome.stop = stop;
    outcome.epochs = state_.epochs;
    outcome.work = state_.work;
    outcome.saturations = array_->saturations();
    return outcome;
  }

 private:
  [[nodiscard]] int hidden() const { return hidden_neurons(state_.layers); }
  [[nodiscard]] bool validates() const { return shape_.validation_rows > 0; }

  [[nodiscard]] bool is_out_of_patience() const {
    return state_.idle_rounds >= parameters_.patience;
  }
  [[nodiscard]] bool is_grown() const {
    return state_.halvings > 0 || is_out_of_patience() || state_.rounds >= recipe_.max_rounds;
  }
  [[nodiscard]] Stop pause_if_wanted() const {
    return job_.wants_pause && job_.wants_pause() ? Stop::kPaused : Stop::kNone;
  }

  /// The host gives the chip the reciprocal of the rows.
  [[nodiscard]] static double average(double sum, int rows) {
    return Formats::mean().floor(sum * static_cast<float>(1.0 / rows));
  }

  RowErrors score(int first_row, int rows) {
    RowErrors errors;
    for (int row = first_row; row < first_row + rows; ++row) errors += array_->score(row);
    state_.work += rows * weight_count(state_.layers);
    return errors;
  }

  /// Scores the net on the rows that judge it.
  RowErrors judge() {
    return validates() ? score(shape_.train_rows, shape_.validation_rows)
                       : score(0, shape_.train_rows);
  }
  [[nodiscard]] Merit merit_of(const RowErrors& errors) const {
    return {average(errors.loss, validates() ? shape_.validation_rows : shape_.train_rows),
            static_cast<double>(errors.misses)};
  }

  /// Whether the net, as it stands, meets a criterion on the training rows.
  Stop criterion_met() {
    if (parameters_.score_threshold == 0 && parameters_.target_error == 0) return Stop::kNone;
    const RowErrors errors = score(0, shape_.train_rows);
    if (errors.worst < parameters_.score_threshold) return Stop::kScoreThreshold;
    return std::ldexp(errors.squares, -mean_shift(shape_.train_rows)) < parameters_.target_error
               ? Stop::kTargetError
               : Stop::kNone;
  }

  RowErrors run_epoch(int rows, int cooling, const Noise& noise) {
    const StepSize step{-std::ilogb(recipe_.step), kGuard, cooling};
    // Decay acts once an epoch, with the step of a row whose inputs are all 1.
    const int inputs_shift = std::bit_width(static_cast<unsigned>(shape_.inputs)) + kGuard;
    const double scale =
        std::ldexp(state_.restraint.strength(), -std::max(step.shift, inputs_shift) - cooling);
    const double part = std::min(recipe_.l2_decay * scale, 0.5);
    array_->decay({part, std::min(recipe_.l1_decay * scale, 0.5)}, {part, 0});
    array_->set_noise(noise, state_.random_state);

    RowOrder order(rows, state_.random_state);
    RowErrors errors;
    for (int count = 0; count < rows; ++count) errors += array_->learn(order.next(), step);
    state_.work += rows * weight_count(state_.layers);
    ++state_.epochs;
    if (on_progress_) {
      on_progress_(
          {hidden(), state_.epochs, errors.squares / rows * mean_of_one(shape_.train_rows)});
    }
    return errors;
  }

  void report(double training_error, const std::optional<RowErrors>& judged) const {
    if (!on_round_) return;
    Round round{state_.epochs, training_error, std::nullopt, state_.layers};
    if (judged && validates()) round.validation_error = judged->squares / shape_.validation_rows;
    on_round_(round);
  }

  Stop begin() {
    state_.merit = merit_of(judge());
    state_.record = state_.merit.loss;
    keep();
    return criterion_met();
  }

  Stop run_round() {
    for (int epoch = 0; epoch < recipe_.round_epochs; ++epoch) {
      run_epoch(shape_.train_rows, 0, state_.restraint.noise(recipe_));
    }
    const RowErrors trained = run_epoch(shape_.train_rows, kSettling, {});
    state_.layers = array_->layers();
    const RowErrors judged = judge();
    report(trained.squares / shape_.train_rows, judged);
    if (const Stop met = criterion_met(); met != Stop::kNone) return met;

    const double training_loss = average(trained.loss, shape_.train_rows);
    const double threshold = hidden() > 0 ? recipe_.progress : kLinearProgress;
    const bool is_slow = training_loss >= state_.training_loss * (1 - threshold);
    state_.training_loss = training_loss;
    take_note(merit_of(judged));

    const int before = hidden();
    if (is_slow && before < parameters_.max_hidden && !is_grown()) grow();
    const bool reaches_pause =
        hidden() > before && parameters_.pause_at > 0 && hidden() >= parameters_.pause_at;
    return reaches_pause ? Stop::kPaused : pause_if_wanted();
  }

  void take_note(const Merit& merit) {
    ++state_.rounds;
    if (hidden() > 0) ++state_.hidden_rounds;
    if (validates()) state_.restraint.follow(state_.training_loss, merit.loss);
    // A net without neurons is kept or not as it stands. Larger ones waver from round to round,
    // until the last descent settles them.
    state_.merit = hidden() == 0 ? merit
                                 : Merit{std::min(state_.merit.loss, merit.loss),
                                         std::min(state_.merit.misses, merit.misses)};
    if (merit.loss < state_.record * (1 - recipe_.least_gain)) {
      state_.record = merit.loss;
      state_.idle_rounds = 0;
    } else if (hidden() >= parameters_.max_hidden) {
      ++state_.idle_rounds;
    }
  }

  /// More neurons must earn their place.
  [[nodiscard]] bool beats_kept_net() const {
    constexpr double kLeastGain = 0x1p-5;
    constexpr double kFewMisses = 8;
    constexpr double kRoundingLossOfAWeight = 0x1p-22;
    const auto& [loss, misses] = state_.merit;
    const Merit& kept = state_.kept_merit;
    if (hidden() == 0) return loss < kept.loss;
    // So few rows cannot tell nets apart, and a net that is too small loses more than a large one.
    if (validates() && parameters_.hinge && shape_.validation_rows < shape_.inputs) return true;
    if (hidden_neurons(state_.kept_layers) > 0) return loss < kept.loss * (1 - kLeastGain);

    const double rounding = kRoundingLossOfAWeight * shape_.first_units() * shape_.outputs;
    if (!validates()) return loss < kept.loss - rounding;
    // Neurons lower the loss of a plane that already parts the classes, just by making it steeper.
    if (parameters_.hinge && kept.misses <= kFewMisses && misses + 2 > kept.misses) return false;
    // The best of many rounds gains something by chance: the more on fewer rows, and with the
    // longer steps of a regression.
    const int rows_shift = std::bit_width(static_cast<unsigned>(shape_.validation_rows));
    const double by_chance = std::ldexp(parameters_.hinge ? 4 : 16, -rows_shift);
    return loss < kept.loss * (1 - std::clamp(by_chance, 2 * kLeastGain, 0.5)) - rounding;
  }

  void keep() {
    state_.kept_layers = state_.layers;
    state_.kept_restraint = state_.restraint;
    state_.kept_merit = state_.merit;
  }

  void grow() {
    if (beats_kept_net()) keep();
    const int size =
        std::min(std::max(2 * hidden(), recipe_.first_neurons), parameters_.max_hidden);
    add_neurons(state_.layers, size, parameters_, state_.random_state);
    array_->load(state_.layers);
    state_.layers = array_->layers();
    state_.added_at_epoch.resize(size, state_.epochs);
    state_.merit = {};
  }

  /// Validation has had its say, so its rows are learned too, with a step that shrinks. A run that
  /// needed many rounds gets longer for that.
  Stop run_last_stage() {
    if (state_.halvings == 0) {
      if (beats_kept_net()) keep();
      state_.layers = state_.kept_layers;
      state_.restraint = state_.kept_restraint;
      array_->load(state_.layers);
    }
    const int rounds_exponent = std::bit_width(static_cast<unsigned>(state_.hidden_rounds)) - 4;
    const int epochs =
        std::max(static_cast<int>(recipe_.round_epochs * root_of_power(rounds_exponent)), 1);
    ++state_.halvings;
    RowErrors errors;
    for (int epoch = 0; epoch < epochs; ++epoch) {
      errors = run_epoch(shape_.rows(), state_.halvings, state_.restraint.noise(recipe_));
    }
    state_.layers = array_->layers();
    report(errors.squares / shape_.rows(), std::nullopt);
    if (const Stop met = criterion_met(); met != Stop::kNone) return met;
    if (state_.halvings < DescentState::kHalvings) return pause_if_wanted();
    return is_out_of_patience() && validates() && parameters_.max_hidden > 0 ? Stop::kValidation
                                                                             : Stop::kMaxHidden;
  }

  /// Where a stream of a regression starts from.
  [[nodiscard]] std::vector<ColumnRange> target_ranges() const {
    std::vector<ColumnRange> ranges;
    for (int target = 0; target < shape_.outputs && !parameters_.hinge; ++target) {
      const auto values = job_.train.targets.col(target);
      ranges.push_back({.is_target = true,
                        .column = target,
                        .least = std::min(values.minCoeff(), 0.0F),
                        .greatest = std::max(values.maxCoeff(), 0.0F)});
    }
    return ranges;
  }

  /// Neurons join the two layers in turn.
  [[nodiscard]] std::vector<Recruit> recruits() const {
    std::vector<Recruit> recruits;
    for (std::size_t layer = 0; layer + 1 < state_.layers.size(); ++layer) {
      for (int neuron = 0; neuron < state_.layers[layer].size(); ++neuron) {
        recruits.push_back({.candidate = {.fan_in = state_.layers[layer].fan_in()},
                            .epoch = state_.added_at_epoch.at(2 * neuron + layer)});
      }
    }
    return recruits;
  }

  const Job& job_;
  const Parameters& parameters_ = job_.parameters;
  const WholeNet& recipe_ = parameters_.whole_net.value();
  const Shape& shape_ = parameters_.shape;
  const std::optional<Formats>& formats_;
  const ProgressCallback& on_progress_;
  const RoundObserver& on_round_;
  std::unique_ptr<Array> array_;
  DescentState state_;
};

}  // namespace

Outcome learn_whole_net(const Job& job, const std::optional<Formats>& formats,
                        const ProgressCallback& on_progress, const RoundObserver& on_round) {
  return WholeNetDescent(job, formats, on_progress, on_round).run();
}

}  // namespace cascore
