#include "sw/run/table_samples.h"

#include <algorithm>
#include <cmath>

#include "sw/base/input_error.h"

namespace cascore {
namespace {

constexpr std::size_t kMaxStretches = 16;

void add(EncodeCounts& total, const EncodeCounts& more) {
  for (const auto count :
       {&EncodeCounts::imputed, &EncodeCounts::outside_range, &EncodeCounts::clamped,
        &EncodeCounts::unseen_categories, &EncodeCounts::unseen_classes}) {
    total.*count += more.*count;
  }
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

bool TableSamples::next(Sample& sample) {
  while (parts_.empty() || parts_.back().sent == parts_.back().outputs.rows()) {
    const std::optional<Table> table = source_.next_rows();
    if (!table) return false;
    if (table->rows() == 0) continue;
    Part& part = parts_.emplace_back(Part{encoding_.encode(*table), {}});
    part.outputs.resize(part.rows.samples.rows(),
                        static_cast<Eigen::Index>(encoding_.output_count()));
  }
  Part& part = parts_.back();
  const Eigen::Index row = part.sent++;
  const auto& [samples, answers, counts] = part.rows;
  sample.inputs.assign(samples.inputs.row(row).begin(), samples.inputs.row(row).end());
  sample.targets.assign(samples.targets.row(row).begin(), samples.targets.row(row).end());
  // The net has no output for a class that it has never seen.
  sample.learns =
      source_.learns && answers.known[row] &&
      (encoding_.task == Task::kRegress || answers.classes[row] != Answers::kUnseenClass);
  return true;
}

void TableSamples::answer(std::span<const float> outputs) {
  Part& part = parts_.front();
  std::ranges::copy(outputs, part.outputs.row(part.answered++).data());
  if (part.answered < part.outputs.rows()) return;
  close(part);
  parts_.pop_front();
}

void TableSamples::close(const Part& part) {
  // Only floating point can get here; the chip saturates. The bound leaves every weight finite.
  constexpr float kDiverged = 1e12;
  if (source_.learns && !(part.outputs.array().abs() < kDiverged).all()) {
    throw InputError("the stream has diverged; lower stream_step, or check the inputs' units");
  }
  const ErrorTally errors = tally(part.outputs, part.rows.answers);
  score_.samples += part.outputs.rows();
  score_.stream += errors;
  if (frozen_ != nullptr) {
    score_.frozen += tally(evaluate(*frozen_, part.rows.samples.inputs), part.rows.answers);
  }
  add(score_.counts, part.rows.counts);

  std::vector<ErrorTally>& trend = score_.trend;
  if (parts_closed_ == parts_in_stretch_ * std::int64_t{kMaxStretches}) {
    for (std::size_t pair = 0; pair < kMaxStretches / 2; ++pair) {
      trend[pair] = ErrorTally(trend[2 * pair]) += trend[2 * pair + 1];
    }
    trend.resize(kMaxStretches / 2);
    parts_in_stretch_ *= 2;
  }
  if (parts_closed_++ % parts_in_stretch_ == 0) trend.emplace_back();
  trend.back() += errors;

  if (source_.on_answers) source_.on_answers(part.outputs, score_);
}

ErrorTally TableSamples::tally(const RowMatrix& outputs, const Answers& answers) const {
  const auto rows = std::count(answers.known.begin(), answers.known.end(), true);
  const double error = encoding_.error(outputs, answers).value_or(0);
  const double total = static_cast<double>(rows) * error;
  return {rows, encoding_.task == Task::kClassify ? std::round(total) : total * error};
}

}  // namespace cascore
