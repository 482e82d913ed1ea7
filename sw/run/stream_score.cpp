#include "sw/run/stream_score.h"

#include <cmath>

namespace cascore {
namespace {

void add_counts(EncodeCounts& total, const EncodeCounts& more) {
  for (const auto count :
       {&EncodeCounts::imputed, &EncodeCounts::outside_range, &EncodeCounts::clamped,
        &EncodeCounts::unseen_categories, &EncodeCounts::unseen_classes}) {
    total.*count += more.*count;
  }
}

void join_pairs(std::vector<ErrorTally>& stretches) {
  const std::size_t pairs = stretches.size() / 2;
  for (std::size_t pair = 0; pair < pairs; ++pair) {
    stretches[pair] = ErrorTally(stretches[2 * pair]) += stretches[2 * pair + 1];
  }
  stretches.resize(pairs);
}

}  // namespace

ErrorTally& ErrorTally::operator+=(const ErrorTally& other) {
  rows += other.rows;
  total += other.total;
  return *this;
}

std::optional<double> ErrorTally::error(Task task) const {
  if (rows == 0) return std::nullopt;
  const double mean = total / static_cast<double>(rows);
  return task == Task::kClassify ? mean : std::sqrt(mean);
}

std::vector<ErrorTally> row_errors(const Encoding& encoding, const RowMatrix& outputs,
                                   const Answers& answers) {
  std::vector<ErrorTally> errors(outputs.rows());
  for (Eigen::Index row = 0; row < outputs.rows(); ++row) {
    if (!answers.known[row]) continue;
    errors[row].rows = 1;
    if (encoding.task == Task::kClassify) {
      const auto answer = static_cast<int>(encoding.decode_class(outputs, row));
      errors[row].total = answer == answers.classes[row] ? 0 : 1;
      continue;
    }
    for (Eigen::Index output = 0; output < outputs.cols(); ++output) {
      const double miss = encoding.targets[output].map.invert(outputs(row, output)) -
                          answers.values[row * outputs.cols() + output];
      errors[row].total += miss * miss / static_cast<double>(outputs.cols());
    }
  }
  return errors;
}

void Trend::add(const ErrorTally& sample) {
  if (samples_ == stretch_samples_ * most_stretches_) {
    join_pairs(stretches_);
    stretch_samples_ *= 2;
  }
  if (samples_++ % stretch_samples_ == 0) stretches_.emplace_back();
  stretches_.back() += sample;
}

void StreamScore::add(const Encoding& encoding, const EncodedRows& rows, const RowMatrix& outputs) {
  add_counts(counts, rows.counts);
  scatter.add(encoding, outputs, rows.answers);
  for (const ErrorTally& error : row_errors(encoding, outputs, rows.answers)) {
    ++samples;
    trend.add(error);
    curve.add(error);
    stream += error;
  }
}

void StreamScore::add_frozen(const Encoding& encoding, const EncodedRows& rows,
                             const RowMatrix& outputs) {
  for (const ErrorTally& error : row_errors(encoding, outputs, rows.answers)) {
    frozen_curve.add(error);
    frozen += error;
  }
}

}  // namespace cascore
