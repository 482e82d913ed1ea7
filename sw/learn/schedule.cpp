#include "sw/learn/schedule.h"

#include <algorithm>

#include "sw/learn/table_map.h"

namespace cascore {
namespace {

/// An output buffer that holds neither the current weights nor the best ones.
int free_buffer(int current, int best) {
  const int next = (current + 1) % TableMap::kOutputBuffers;
  return next == best ? (next + 1) % TableMap::kOutputBuffers : next;
}

}  // namespace

Schedule::Schedule(const Parameters& parameters) : parameters_(parameters) {
  pass_.units = parameters.shape.first_units();
  pass_.fan_in = pass_.units;
  pass_.random_state = parameters.random_state;
}

void Schedule::advance(const PassResult& result) {
  switch (pass_.kind) {
    case PassKind::kSolve:
      begin_descent(PassKind::kOutputs, parameters_.output);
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
      begin_descent(PassKind::kCandidates, parameters_.candidate);
      break;
    case PassKind::kCandidates:
      after_candidates(result);
      break;
    case PassKind::kInstall:
      after_install();
      break;
  }
  pass_.next_output_buffer = free_buffer(pass_.output_buffer, best_.buffer);
  pass_.fresh = progress_.fresh();
  pass_.scored = pass_.kind == PassKind::kCandidates && progress_.at_window() && !pass_.fresh;
}

void Schedule::begin_descent(PassKind kind, const Descent& descent) {
  pass_.kind = kind;
  progress_ = ProgressMonitor(parameters_.window, descent);
}

void Schedule::after_outputs(const PassResult& result) {
  ++epochs_;
  train_error_ = result.error;
  if (!result.missed || result.error < parameters_.target_error) {
    keep_as_best();
    stop_ = result.missed ? Stop::kTargetError : Stop::kScoreThreshold;
  } else if (!progress_.finish_epoch(result.error)) {
    pass_.output_buffer = pass_.next_output_buffer;
  } else if (parameters_.shape.validation_rows > 0) {
    pass_.kind = PassKind::kValidate;
  } else {
    keep_as_best();
    grow_or_stop();
  }
}

void Schedule::after_validation(double error) {
  if (pass_.hidden == 0 || error < best_.validation_error) {
    keep_as_best();
    best_.validation_error = error;
  }
  grow_or_stop();
}

void Schedule::after_candidates(const PassResult& result) {
  ++epochs_;
  const double gain = pass_.scored ? std::max(train_error_ - result.error, 0.0) : 0.0;
  if (!progress_.finish_epoch(gain)) {
    pass_.pool_buffer ^= 1;
    return;
  }
  pass_.kind = PassKind::kInstall;
  pass_.winner = result.winner;
  recruits_.push_back(
      {.fan_in = pass_.fan_in, .candidate = result.winner, .score = gain, .epoch = epochs_});
}

void Schedule::after_install() {
  ++pass_.hidden;
  ++pass_.units;
  if (pass_.units - pass_.fan_in >= parameters_.layer_width) pass_.fan_in = pass_.units;
  begin_descent(PassKind::kOutputs, parameters_.output);
}

void Schedule::keep_as_best() {
  best_.hidden = pass_.hidden;
  best_.buffer = pass_.output_buffer;
}

void Schedule::grow_or_stop() {
  if (pass_.hidden - best_.hidden >= parameters_.patience) {
    stop_ = Stop::kValidation;
  } else if (pass_.hidden >= parameters_.max_hidden) {
    stop_ = Stop::kMaxHidden;
  } else {
    pass_.kind = PassKind::kResiduals;
  }
}

}  // namespace cascore
