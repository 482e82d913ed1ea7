#include "sw/learn/schedule.h"

#include <algorithm>
#include <utility>

namespace cascore {
namespace {

/// An output buffer that holds neither the current weights nor the best ones.
int free_buffer(int current, int best) {
  const int next = (current + 1) % TableMap::kOutputBuffers;
  return next == best ? (next + 1) % TableMap::kOutputBuffers : next;
}

}  // namespace

Schedule::Schedule(const Pool& pool, std::vector<Recruit> resumed)
    : pool_(pool), parameters_(pool.parameters()), recruits_(std::move(resumed)) {
  const Resumption& resume = parameters_.resume;
  best_ = {resume.best_hidden, kResumedBestBuffer, resume.best_error};
  epochs_ = resume.epochs;
  pass_.units = pass_.fan_in = parameters_.shape.first_units();
  pass_.random_state = parameters_.random_state;
  if (parameters_.stages == Stages::kStream) {
    end_growth(Stop::kStreamEnd);
  } else if (resume.hidden > 0) {
    pass_.output_buffer = kResumedBuffer;
    recall_or_go_on();
  }
  describe_pass();
}

void Schedule::advance(const PassResult& result) {
  switch (pass_.kind) {
    case PassKind::kSolve:
      pass_.random_state = result.random_state;
      begin_descent(PassKind::kOutputs);
      break;
    case PassKind::kOutputs:
      after_outputs(result);
      break;
    case PassKind::kValidate:
      after_validation(result.error);
      break;
    case PassKind::kResiduals:
      pass_.kind = PassKind::kSeed;
      pass_.pool_buffer = 0;
      break;
    case PassKind::kSeed:
      pass_.random_state = result.random_state;
      begin_descent(PassKind::kCandidates);
      break;
    case PassKind::kCandidates:
      after_candidates(result);
      break;
    case PassKind::kInstall:
      after_install();
      break;
    case PassKind::kRecall:
      add_neuron();
      recall_or_go_on();
      break;
    case PassKind::kReceive:
      after_receive(result);
      break;
    case PassKind::kAnswer:
      has_adapted_ = has_adapted_ || pass_.learns;
      pass_.kind = PassKind::kReceive;
      break;
    default:  // The rest belong to whole-net descent.
      std::unreachable();
  }
  describe_pass();
}

void Schedule::describe_pass() {
  pass_.next_output_buffer = free_buffer(pass_.output_buffer, best_.buffer);
  std::visit(
      [this](const auto& monitor) {
        pass_.fresh = pass_.streaming ? !has_adapted_ : monitor.fresh();
        pass_.scored = pass_.kind == PassKind::kCandidates && monitor.at_window() && !pass_.fresh;
      },
      progress_);
}

void Schedule::begin_descent(PassKind kind) {
  pass_.kind = kind;
  const bool is_pool = kind == PassKind::kCandidates;
  if (const auto& published = parameters_.published) {
    progress_ = PatienceMonitor(is_pool ? published->candidate : published->output, is_pool);
  } else {
    progress_ =
        ProgressMonitor(parameters_.window, is_pool ? parameters_.candidate : parameters_.output);
  }
}

bool Schedule::finish_epoch(double measure) {
  return std::visit([measure](auto& monitor) { return monitor.finish_epoch(measure); }, progress_);
}

void Schedule::after_outputs(const PassResult& result) {
  ++epochs_;
  train_error_ = result.error;
  if (!result.missed || result.error < parameters_.target_error) {
    keep_as_best();
    end_growth(result.missed ? Stop::kTargetError : Stop::kScoreThreshold);
  } else if (!finish_epoch(result.error)) {
    pass_.output_buffer = pass_.next_output_buffer;
  } else if (parameters_.shape.validation_rows > 0) {
    pass_.kind = PassKind::kValidate;
  } else {
    keep_if_better(result.error);
    grow_or_stop();
  }
}

void Schedule::after_validation(double error) {
  keep_if_better(error);
  if (pass_.hidden - best_.hidden >= parameters_.patience) return end_growth(Stop::kValidation);
  grow_or_stop();
}

void Schedule::after_candidates(const PassResult& result) {
  ++epochs_;
  const double without = parameters_.correlate ? 0 : train_error_;
  const double gain = pass_.scored ? std::max(without - result.error, 0.0) : 0.0;
  if (!finish_epoch(gain)) {
    pass_.pool_buffer ^= 1;
    return;
  }
  pass_.kind = PassKind::kInstall;
  pass_.neuron = result.winner;
  recruits_.push_back({result.winner, gain, epochs_});
}

void Schedule::after_install() {
  add_neuron();
  if (pause_requested_ || pass_.hidden == parameters_.pause_at) {
    pause_now();
  } else {
    begin_descent(PassKind::kOutputs);
  }
}

void Schedule::after_receive(const PassResult& result) {
  done_ = result.ended;
  if (done_) return;
  pass_.learns = result.learns;
  pass_.hidden = 0;
  pass_.units = pass_.fan_in = parameters_.shape.first_units();
  recall_or_go_on();
}

void Schedule::add_neuron() {
  ++pass_.hidden;
  pass_.units += pool_.cohort_of(pass_.neuron).outputs;
  if (parameters_.siblings) {
    pass_.fan_in = pass_.neuron.fan_in;
  } else if (pass_.units - pass_.fan_in >= parameters_.layer_width) {
    pass_.fan_in = pass_.units;
  }
}

void Schedule::recall_or_go_on() {
  if (pass_.hidden < (pass_.streaming ? best_.hidden : parameters_.resume.hidden)) {
    pass_.kind = PassKind::kRecall;
    pass_.neuron = recruits_.at(pass_.hidden).candidate;
  } else if (pass_.streaming) {
    pass_.kind = PassKind::kAnswer;
  } else {
    begin_descent(PassKind::kOutputs);
  }
}

void Schedule::keep_as_best() {
  best_.hidden = pass_.hidden;
  best_.buffer = pass_.output_buffer;
}

void Schedule::keep_if_better(double error) {
  if (pass_.hidden > 0 && !(error < best_.validation_error)) return;
  keep_as_best();
  best_.validation_error = error;
}

void Schedule::grow_or_stop() {
  const int unit_limit = parameters_.sources.unit_limit;
  if (pass_.hidden >= parameters_.max_hidden || (unit_limit > 0 && pass_.units >= unit_limit)) {
    end_growth(Stop::kMaxHidden);
  } else {
    pass_.kind = PassKind::kResiduals;
  }
}

void Schedule::end_growth(Stop stop) {
  stop_ = stop;
  done_ = parameters_.stages == Stages::kGrow;
  if (done_) return;
  pass_.kind = PassKind::kReceive;
  pass_.streaming = true;
  pass_.output_buffer = best_.buffer;
}

}  // namespace cascore
