#include "sw/learn/whole_net/net_learner.h"

#include <algorithm>

#include "sw/learn/learner.h"

namespace cascore {
namespace {

/// Where a stream of a regression starts from.
std::vector<ColumnRange> target_ranges(const Job& job) {
  std::vector<ColumnRange> ranges;
  for (int target = 0; target < job.train.targets.cols() && !job.parameters.hinge; ++target) {
    const auto values = job.train.targets.col(target);
    ranges.push_back({.is_target = true,
                      .column = target,
                      .least = std::min(values.minCoeff(), 0.0F),
                      .greatest = std::max(values.maxCoeff(), 0.0F)});
  }
  return ranges;
}

/// Neurons join the two layers in turn.
std::vector<Recruit> recruits_of(const DescentState& state) {
  std::vector<Recruit> recruits;
  for (std::size_t layer = 0; layer + 1 < state.layers.size(); ++layer) {
    for (int neuron = 0; neuron < state.layers[layer].size(); ++neuron) {
      recruits.push_back({.candidate = {.fan_in = state.layers[layer].fan_in()},
                          .epoch = state.added_at_epoch.at(2 * neuron + layer)});
    }
  }
  return recruits;
}

}  // namespace

DescentState first_state(const Job& job) {
  return job.start != nullptr ? job.start->descent.value()
                              : DescentState{.random_state = job.parameters.random_state};
}

Outcome outcome_of(const Job& job, const DescentState& state, Stop stop,
                   const std::optional<Formats>& formats) {
  Outcome outcome{.stop = stop};
  if (job.parameters.stages == Stages::kStream) {
    outcome.network = to_network(state.layers, formats, {.pace = state.standing.pace});
    return outcome;
  }
  if (stop == Stop::kPaused) outcome.snapshot.emplace().descent = state;
  if (state.standing.halvings > 0) outcome.validated = to_network(state.kept_layers, formats);
  outcome.network = to_network(state.layers, formats);
  outcome.network.streamed = {.ranges = target_ranges(job)};
  outcome.recruits = recruits_of(state);
  outcome.epochs = state.standing.epochs;
  outcome.work = state.standing.work;
  return outcome;
}

NetLearner::NetLearner(const Job& job, const std::optional<Formats>& formats)
    : job_(job),
      formats_(formats),
      saved_(first_state(job)),
      random_state_(saved_.random_state),
      schedule_(job.parameters, DescentRecipe::of(job.parameters), saved_.standing),
      array_(Array::make(formats, job.parameters.shape, job.parameters.hinge)),
      outputs_(job.parameters.shape.outputs),
      errors_(job.parameters.shape.outputs) {
  for (int row = 0; row < job.train.rows() + job.validation.rows(); ++row) {
    array_->hold(row, job.inputs(row), job.targets(row));
  }
  if (job.stream != nullptr) {
    job.stream->attach([this] { return outcome_of(job_, saved_, Stop::kNone, formats_).network; });
  }
}

void NetLearner::begin_pass() {
  const NetPass& pass = schedule_.pass();
  result_ = {};
  plan_.reset();
  switch (pass.kind) {
    case PassKind::kSolve:
      solution_ = pseudo_inverse(job_, formats_, solver_saturations_);
      break;
    case PassKind::kLoad:
      return load(pass);
    case PassKind::kSave:
      return save(pass);
    case PassKind::kDecay:
      return array_->decay(pass.decay);
    case PassKind::kEpoch:
    case PassKind::kValidate:
      upcoming_ = plan_.emplace(pass, job_.parameters.shape, random_state_).next();
      break;
    case PassKind::kSample:
      return take_packet();
    default:
      break;
  }
}

bool NetLearner::learns() const {
  const PassKind kind = schedule_.pass().kind;
  return kind == PassKind::kSample ? sample_.learns : kind == PassKind::kEpoch;
}

void NetLearner::present(const std::function<void()>& on_validation) {
  const NetPass& pass = schedule_.pass();
  const RowPair& pair = upcoming_.value();
  if (pair.validation_row) result_.validation_errors += array_->score(*pair.validation_row);
  if (pair.validation_row && on_validation) on_validation();
  if (pair.row) {
    result_.errors += learns() ? array_->learn(*pair.row, pass.step, pass.noise, pair.key)
                               : array_->score(*pair.row);
  }
  upcoming_ = plan_ ? plan_->next() : std::nullopt;
  if (pass.kind != PassKind::kSample) return;
  array_->read_answer(outputs_, errors_);
  if (sample_.learns) result_.learned_errors = errors_;
  job_.stream->answer(outputs_);
}

Outcome NetLearner::finish(const ProgressCallback& on_progress, const NetObserver& on_pass) {
  while (!schedule_.done()) {
    const PassKind kind = schedule_.pass().kind;
    begin_pass();
    while (upcoming_) present();
    if (on_pass) on_pass(schedule_, result_, *array_);
    if (job_.wants_pause && job_.wants_pause()) schedule_.request_pause();
    end_pass();
    if (on_progress && kind == PassKind::kEpoch) on_progress(schedule_.progress());
  }
  Outcome outcome = outcome_of(job_, saved_, schedule_.stop(), formats_);
  outcome.saturations = solver_saturations_ + array_->saturations();
  return outcome;
}

void NetLearner::load(const NetPass& pass) {
  Layers layers = pass.buffer == NetBuffer::kSolution ? Layers{{Function::kLinear, solution_}}
                  : pass.buffer == NetBuffer::kKept   ? saved_.kept_layers
                                                      : saved_.layers;
  if (pass.hidden > pass.stored_hidden) {
    add_neurons(layers, pass.hidden, schedule_.recipe().start_weights(), random_state_);
  }
  rescale(layers, pass.rescaling);
  array_->load(layers);
  saved_.added_at_epoch.resize(pass.hidden, schedule_.standing().epochs);
}

void NetLearner::save(const NetPass& pass) {
  (pass.buffer == NetBuffer::kKept ? saved_.kept_layers : saved_.layers) = array_->layers();
  saved_.standing = schedule_.standing();
  saved_.random_state = random_state_;
}

void NetLearner::take_packet() {
  result_.ended = job_.stream == nullptr || !job_.stream->next(sample_);
  if (result_.ended) return;
  result_.save = sample_.save;
  if (sample_.save) return;
  array_->hold(0, sample_.inputs, sample_.targets);
  upcoming_ = {.row = 0};
}

}  // namespace cascore
