#include "sw/learn/whole_net/descent_schedule.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace cascore {
namespace {

/// A round ends with an epoch at this much less of a step, so that validation sees a settled net.
constexpr int kSettling = 3;
/// The threshold on progress while there are no neurons, when rounds cost little.
constexpr int kLinearProgressShift = 5;
/// After a sudden change in a stream errors are large, and should go quickly.
constexpr int kStreamHeadroom = 2;

/// A sum over so many rows, as a code of the mean format. What is no number counts as the worst.
/// RTL twin: cascore_average.
int average(double sum, int rows) {
  constexpr Format kMean = Formats::mean();
  if (!(sum < -kMean.lowest() * rows)) return Merit::kUnknown;
  return static_cast<int>(kMean.code(sum) / rows);
}

int lowered(int loss, int shift) { return loss - (loss >> shift); }

int bit_length(int number) { return std::bit_width(static_cast<unsigned>(number)); }

std::int64_t weight_count(const Shape& shape, int hidden) {
  const std::int64_t first = (hidden + 1) / 2;
  return std::int64_t{shape.first_units()} * (hidden + shape.outputs) + first * (hidden - first) +
         std::int64_t{hidden} * shape.outputs;
}

}  // namespace

DescentSchedule::DescentSchedule(const Parameters& parameters, const DescentRecipe& recipe,
                                 Standing standing)
    : parameters_(parameters), recipe_(recipe), now_(std::move(standing)) {}

Progress DescentSchedule::progress() const {
  return {now_.hidden, now_.epochs, train_error_ * Formats::mean().lsb()};
}

void DescentSchedule::advance(const NetResult& result) {
  done_ = phase_ == Phase::kFinish;
  if (done_) return;
  take_measures(result);
  phase_ = after(result);
  describe_pass();
}

void DescentSchedule::take_measures(const NetResult& result) {
  now_.work += (pass_.rows + pass_.validation_rows) * weight_count(parameters_.shape, now_.hidden);
  if (pass_.validation_rows > 0) {
    judged_ = {average(result.validation_errors.loss, pass_.validation_rows),
               static_cast<int>(result.validation_errors.misses)};
  }
  if (pass_.rows == 0) return;
  train_error_ = average(result.errors.squares, pass_.rows);
  const int loss = average(result.errors.loss, pass_.rows);
  if (!validates()) judged_ = {loss, 0};
  if (closes_round() && now_.halvings == 0) {
    const int shift = now_.hidden > 0 ? recipe_.progress_shift : kLinearProgressShift;
    is_slow_ = loss >= lowered(std::exchange(now_.training_loss, loss), shift);
  }
}

DescentSchedule::Phase DescentSchedule::after(const NetResult& result) {
  switch (phase_) {
    case Phase::kOpen:
      return streams() || now_.epochs > 0 ? Phase::kReload : Phase::kSolve;
    case Phase::kSolve:
      return Phase::kAdopt;
    case Phase::kAdopt:
      return validates() ? Phase::kJudge : Phase::kScore;
    case Phase::kJudge:
      return score_or_review();
    case Phase::kDecay:
      return streams() ? Phase::kSample : Phase::kEpoch;
    case Phase::kEpoch:
      ++now_.epochs;
      return --epochs_left_ > 0 ? Phase::kDecay : score_or_review();
    case Phase::kScore:
      return after_score(!(result.errors.worst < parameters_.score_threshold));
    case Phase::kKeep:
      return now_.epochs == 0 ? begin_stage() : is_grown() ? Phase::kRevert : Phase::kSpill;
    case Phase::kRevert:
      now_.restraint = now_.kept_restraint;
      return halve();
    case Phase::kSpill:
      return after_spill();
    case Phase::kReload:
      if (streams()) return Phase::kSample;
      if (stored_hidden_ == now_.hidden) return begin_stage();
      return pause_or_go_on(parameters_.pause_at > 0 && now_.hidden >= parameters_.pause_at);
    default:
      return after_sample(result);
  }
}

DescentSchedule::Phase DescentSchedule::after_sample(const NetResult& result) {
  if (result.ended) return finish(Stop::kStreamEnd);
  if (result.save) {
    rescaling_ = *result.save;
    return Phase::kSpill;
  }
  if (!result.learned_errors.empty()) now_.pace.hear(result.learned_errors);
  if (now_.pace.samples < DescentRecipe::kStreamPeriod) return Phase::kSample;
  now_.pace.review();
  return Phase::kDecay;
}

DescentSchedule::Phase DescentSchedule::after_spill() {
  if (streams()) return rescaling_.change != 0 ? Phase::kReload : Phase::kSample;
  stored_hidden_ = now_.hidden;
  now_.hidden =
      std::min(std::max({2 * now_.hidden, recipe_.first_neurons, 1}), parameters_.max_hidden);
  now_.merit = {};
  return Phase::kReload;
}

/// Without validation rows, the training rows judge a round.
DescentSchedule::Phase DescentSchedule::score_or_review() {
  const bool has_criterion = parameters_.score_threshold > 0 || parameters_.target_error > 0;
  return has_criterion || (!validates() && now_.halvings == 0) ? Phase::kScore : review();
}

DescentSchedule::Phase DescentSchedule::after_score(bool missed) {
  if (!missed) return finish(Stop::kScoreThreshold);
  return progress().train_error < parameters_.target_error ? finish(Stop::kTargetError) : review();
}

DescentSchedule::Phase DescentSchedule::review() {
  if (now_.epochs == 0) {
    now_.merit = judged_;
    now_.lowest_loss = judged_.loss;
    return keep();
  }
  if (now_.halvings == Standing::kHalvings) {
    const bool overlearns = is_out_of_patience() && validates() && parameters_.max_hidden > 0;
    return finish(overlearns ? Stop::kValidation : Stop::kMaxHidden);
  }
  if (now_.halvings == 0) take_note();
  if (!is_slow_ || now_.hidden >= parameters_.max_hidden || is_grown())
    return pause_or_go_on(false);
  return beats_kept_net() ? keep() : Phase::kSpill;
}

void DescentSchedule::take_note() {
  ++now_.rounds;
  if (now_.hidden > 0) ++now_.hidden_rounds;
  if (validates()) now_.restraint.follow(now_.training_loss, judged_.loss);
  // A net without neurons is kept or not as it stands. Larger ones waver from round to round,
  // until the last descent settles them.
  now_.merit = now_.hidden == 0 ? judged_
                                : Merit{std::min(now_.merit.loss, judged_.loss),
                                        std::min(now_.merit.misses, judged_.misses)};
  if (judged_.loss < lowered(now_.lowest_loss, recipe_.gain_shift)) {
    now_.lowest_loss = judged_.loss;
    now_.idle_rounds = 0;
  } else if (now_.hidden >= parameters_.max_hidden) {
    ++now_.idle_rounds;
  }
}

bool DescentSchedule::is_grown() const {
  return now_.halvings > 0 || is_out_of_patience() || now_.rounds >= recipe_.max_rounds;
}

/// More neurons must earn their place.
bool DescentSchedule::beats_kept_net() const {
  constexpr int kLeastGainShift = 5;
  constexpr int kFewMisses = 8;
  constexpr int kFewClasses = 4;
  const Shape& shape = parameters_.shape;
  const bool hinge = parameters_.hinge;
  const auto& [loss, misses] = now_.merit;
  const Merit& kept = now_.kept_merit;
  if (now_.hidden == 0) return loss < kept.loss;
  // So few rows cannot tell nets apart, and a net that is too small loses more than a large one.
  if (validates() && hinge && shape.validation_rows < shape.inputs) return true;
  if (now_.kept_hidden > 0) return loss < lowered(kept.loss, kLeastGainShift);
  if (!validates()) return loss < kept.loss - recipe_.least_fall;

  // Neurons lower the loss of a plane that already parts the classes, just by making it steeper.
  // Planes seldom part many classes, each from all others, whatever a few rows say.
  const bool is_parted = hinge && shape.outputs <= kFewClasses && kept.misses <= kFewMisses;
  if (is_parted && misses > kept.misses - 2) return false;
  // The best of many rounds gains something by chance: the more on fewer rows, and with the
  // longer steps of a regression.
  const int by_chance = bit_length(shape.validation_rows) - (hinge ? 2 : 4);
  return loss <
         lowered(kept.loss, std::clamp(by_chance, 1, kLeastGainShift - 1)) - recipe_.least_fall;
}

DescentSchedule::Phase DescentSchedule::keep() {
  now_.kept_hidden = now_.hidden;
  now_.kept_restraint = now_.restraint;
  now_.kept_merit = now_.merit;
  return Phase::kKeep;
}

DescentSchedule::Phase DescentSchedule::pause_or_go_on(bool reaches_pause) {
  return reaches_pause || pause_requested_ ? finish(Stop::kPaused) : begin_stage();
}

DescentSchedule::Phase DescentSchedule::begin_stage() {
  if (now_.halvings > 0) return halve();
  if (is_grown()) return beats_kept_net() ? keep() : Phase::kRevert;
  epochs_left_ = recipe_.round_epochs + 1;
  return Phase::kDecay;
}

/// Validation has had its say, so its rows are learned too, with a step that shrinks. A run that
/// needed many rounds gets longer for that.
DescentSchedule::Phase DescentSchedule::halve() {
  ++now_.halvings;
  const std::int64_t epochs = times_root(recipe_.round_epochs, bit_length(now_.hidden_rounds) - 4);
  epochs_left_ = std::max(static_cast<int>(epochs), 1);
  return Phase::kDecay;
}

DescentSchedule::Phase DescentSchedule::finish(Stop stop) {
  stop_ = stop;
  return Phase::kFinish;
}

void DescentSchedule::describe_pass() {
  const Shape& shape = parameters_.shape;
  const bool settles = now_.halvings == 0 && epochs_left_ == 1;
  const int cooling = settles ? kSettling : now_.halvings;
  if (phase_ == Phase::kRevert) now_.hidden = now_.kept_hidden;
  pass_ = {.kind = PassKind::kSave, .hidden = now_.hidden, .stored_hidden = now_.hidden};
  if (phase_ == Phase::kKeep || phase_ == Phase::kRevert) pass_.buffer = NetBuffer::kKept;
  switch (phase_) {
    case Phase::kSolve:
      pass_.kind = PassKind::kSolve;
      break;
    case Phase::kAdopt:
      pass_.kind = PassKind::kLoad;
      pass_.buffer = NetBuffer::kSolution;
      break;
    case Phase::kReload:
      pass_.stored_hidden = stored_hidden_;
      pass_.rescaling = rescaling_;
      [[fallthrough]];
    case Phase::kRevert:
      pass_.kind = PassKind::kLoad;
      break;
    case Phase::kJudge:
      pass_.kind = PassKind::kValidate;
      pass_.validation_rows = shape.validation_rows;
      break;
    case Phase::kScore:
      pass_.kind = PassKind::kValidate;
      pass_.rows = shape.train_rows;
      break;
    case Phase::kDecay:
      pass_.kind = PassKind::kDecay;
      pass_.decay = streams() ? Decay{.part = recipe_.l2_decay * Decay::kFormat.lsb()}
                              : now_.restraint.decay(recipe_, cooling);
      break;
    case Phase::kEpoch:
      pass_.kind = PassKind::kEpoch;
      pass_.rows = now_.halvings > 0 ? shape.rows() : shape.train_rows;
      pass_.validation_rows = settles ? shape.validation_rows : 0;
      pass_.step = {recipe_.step_shift, DescentRecipe::kTableGuard, cooling};
      if (!settles) pass_.noise = now_.restraint.noise(recipe_);
      break;
    case Phase::kSample:
      pass_.kind = PassKind::kSample;
      pass_.step = {recipe_.step_shift, now_.pace.guard, 0, kStreamHeadroom};
      break;
    default:
      break;
  }
}

}  // namespace cascore
