#include "sw/run/assessment.h"

#include <algorithm>
#include <cmath>

#include "sw/run/stream_score.h"

namespace cascore {
namespace {

/// The outputs of a net that only guesses.
Eigen::RowVectorXf guess(const Encoding& encoding, const EncodedRows& training) {
  const Answers& answers = training.answers;
  if (encoding.task == Task::kClassify) {
    const std::vector<std::size_t> sizes = class_sizes(encoding, answers);
    const auto commonest = std::ranges::max_element(sizes) - sizes.begin();
    return training.samples.targets.row(std::ranges::find(answers.classes, commonest) -
                                        answers.classes.begin());
  }
  // The samples' targets may be clamped, and the user's are not.
  const Eigen::Map<const Eigen::MatrixXd> values(
      answers.values.data(), training.samples.targets.cols(), training.samples.rows());
  Eigen::RowVectorXf outputs(values.rows());
  for (Eigen::Index output = 0; output < outputs.size(); ++output) {
    outputs[output] =
        static_cast<float>(encoding.targets[output].map.apply(values.row(output).mean()));
  }
  return outputs;
}

}  // namespace

std::vector<std::size_t> class_sizes(const Encoding& encoding, const Answers& answers) {
  std::vector<std::size_t> sizes(encoding.classes.size());
  for (const int label : answers.classes) {
    if (label != Answers::kUnseenClass) ++sizes[label];
  }
  return sizes;
}

Assessment assess(const Encoding& encoding, const EncodedRows& training, const AnsweredRows& judged,
                  bool balanced) {
  const Answers& answers = judged.rows.answers;
  const RowMatrix guesses = guess(encoding, training).replicate(judged.outputs.rows(), 1);
  const std::vector<ErrorTally> of_net = row_errors(encoding, judged.outputs, answers);
  const std::vector<ErrorTally> of_guess = row_errors(encoding, guesses, answers);
  const std::vector<std::size_t> sizes = class_sizes(encoding, answers);

  std::vector<double> found(sizes.size());
  double guess_loss = 0;
  double gain = 0;
  double variance = 0;  // Of the gain, if the net were as good as the guess.
  for (std::size_t row = 0; row < of_net.size(); ++row) {
    double weight = 1;
    if (encoding.task == Task::kClassify) {
      const int label = answers.classes[row];
      if (label == Answers::kUnseenClass) continue;
      found[label] += 1 - of_net[row].total;
      if (balanced) weight /= static_cast<double>(sizes[label]);
    }
    const double row_gain = weight * (of_guess[row].total - of_net[row].total);
    guess_loss += weight * of_guess[row].total;
    gain += row_gain;
    variance += row_gain * row_gain;
  }

  Assessment assessment;
  assessment.baseline_error = encoding.error(guesses, answers).value();
  assessment.beats_guessing = gain > std::min(guess_loss / 2, 2 * std::sqrt(variance));
  for (std::size_t label = 0; label < sizes.size(); ++label) {
    assessment.recall.push_back(
        sizes[label] > 0 ? std::optional(found[label] / static_cast<double>(sizes[label]))
                         : std::nullopt);
  }
  return assessment;
}

}  // namespace cascore
