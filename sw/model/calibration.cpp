#include "sw/model/calibration.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <tuple>

#include "sw/base/input_error.h"

namespace cascore {
namespace {

/// The scale stays above 0, which keeps the order of the scores.
constexpr double kLeastScale = 1e-3;
constexpr double kGreatestScale = 1e3;
constexpr double kGreatestStored = 1e6;
constexpr double kLeastProbability = 1e-300;

Eigen::ArrayXXd scores_of(const RowMatrix& outputs) {
  if (outputs.cols() > 1) return outputs.cast<double>();
  Eigen::ArrayXXd scores(outputs.rows(), 2);
  scores << -outputs.cast<double>().array(), outputs.cast<double>().array();
  return scores;
}

Eigen::ArrayXXd bent(const Eigen::ArrayXXd& scores, double bend) {
  const Eigen::ArrayXXd limited = scores.max(-1).min(1);
  return (1 - bend) * scores + bend * limited.square().square() * limited;
}

Eigen::ArrayXXd softmax(const Eigen::ArrayXXd& scores, const Calibration& calibration) {
  Eigen::ArrayXXd odds = calibration.scale * scores;
  for (Eigen::Index label = 0; label < std::ssize(calibration.offsets); ++label) {
    odds.col(label) += calibration.offsets[label];
  }
  odds = (odds.colwise() - odds.rowwise().maxCoeff().eval()).exp();
  return odds.colwise() / odds.rowwise().sum().eval();
}

/// The cross-entropy is convex in the scale, so its slope says on which side the best one lies.
void fit_scale(const Eigen::ArrayXXd& scores, const Eigen::ArrayXXd& truth,
               Calibration& calibration) {
  constexpr int kHalvings = 14;
  double low = kLeastScale;
  double high = kGreatestScale;
  for (int halving = 0; halving < kHalvings; ++halving) {
    calibration.scale = std::sqrt(low * high);
    const double slope = ((softmax(scores, calibration) - truth) * scores).sum();
    (slope > 0 ? high : low) = calibration.scale;
  }
}

/// Moves the mean probability of each class towards its share of the rows.
void fit_offsets(const Eigen::ArrayXXd& scores, const Eigen::ArrayXXd& truth,
                 Calibration& calibration) {
  constexpr int kSteps = 4;
  for (int step = 0; step < kSteps; ++step) {
    const Eigen::ArrayXXd found = softmax(scores, calibration);
    for (Eigen::Index label = 0; label < scores.cols(); ++label) {
      calibration.offsets[label] +=
          std::log(truth.col(label).sum() / std::max(found.col(label).sum(), 1e-6));
    }
  }
}

Calibration fitted(const Eigen::ArrayXXd& scores, const Eigen::ArrayXXd& truth, bool with_offsets) {
  Calibration calibration;
  if (with_offsets) {
    constexpr int kRounds = 12;
    calibration.offsets.resize(scores.cols());
    for (int round = 0; round < kRounds; ++round) {
      fit_offsets(scores, truth, calibration);
      fit_scale(scores, truth, calibration);
    }
    fit_offsets(scores, truth, calibration);
  } else {
    fit_scale(scores, truth, calibration);
  }
  return calibration;
}

}  // namespace

Eigen::ArrayXXd Calibration::probabilities(const RowMatrix& outputs) const {
  return softmax(bent(scores_of(outputs), bend), *this);
}

std::optional<Calibration> calibrate(const RowMatrix& outputs, std::span<const int> classes,
                                     bool with_offsets) {
  std::vector<Eigen::Index> rows;
  for (Eigen::Index row = 0; row < outputs.rows(); ++row) {
    if (classes[row] >= 0 && outputs.row(row).allFinite()) rows.push_back(row);
  }
  if (rows.empty()) return std::nullopt;
  const Eigen::ArrayXXd scores = scores_of(outputs(rows, Eigen::all));

  // Laplace's rule: n rows that are all right show a chance of (n + 1) / (n + 2), not certainty.
  const double doubt = 1 / static_cast<double>(rows.size() + 2);
  Eigen::ArrayXXd truth = Eigen::ArrayXXd::Constant(scores.rows(), scores.cols(),
                                                    doubt / static_cast<double>(scores.cols() - 1));
  for (Eigen::Index row = 0; row < truth.rows(); ++row) truth(row, classes[rows[row]]) = 1 - doubt;

  // By Akaike's rule, a bend must make the rows e times as likely.
  Calibration best;
  double best_evidence = -std::numeric_limits<double>::infinity();
  for (const double bend : {0.0, 0.3, 0.6}) {
    const Eigen::ArrayXXd shaped = bent(scores, bend);
    Calibration calibration = fitted(shaped, truth, with_offsets);
    calibration.bend = bend;
    const double evidence =
        (truth * softmax(shaped, calibration).max(kLeastProbability).log()).sum() -
        (bend > 0 ? 1 : 0);
    if (evidence > best_evidence) std::tie(best, best_evidence) = std::pair(calibration, evidence);
  }
  return best;
}

nlohmann::ordered_json calibration_to_json(const Calibration& calibration) {
  return {
      {"scale", calibration.scale}, {"offsets", calibration.offsets}, {"bend", calibration.bend}};
}

Calibration calibration_from_json(const nlohmann::json& json, std::size_t classes) {
  Calibration calibration{json.at("scale").get<double>(),
                          json.at("offsets").get<std::vector<double>>(), json.value("bend", 0.0)};
  const auto is_modest = [](double value) { return std::abs(value) <= kGreatestStored; };
  if (classes == 0) throw InputError("calibration: only a classifier has one");
  if (calibration.scale <= 0 || !is_modest(calibration.scale)) {
    throw InputError("calibration.scale must be above 0, and at most a million");
  }
  if (calibration.bend < 0 || calibration.bend >= 1) {
    throw InputError("calibration.bend must be at least 0, and below 1");
  }
  if ((!calibration.offsets.empty() && calibration.offsets.size() != classes) ||
      !std::ranges::all_of(calibration.offsets, is_modest)) {
    throw InputError("calibration.offsets must be none, or one within a million for each class");
  }
  return calibration;
}

}  // namespace cascore
