// The learner against independent mathematics, and the net that it returns against its claims.

#include "sw/learn/learner.h"

#include <gtest/gtest.h>

#include <Eigen/QR>

#include "sw/learn/fixed_arithmetic.h"
#include "sw/learn/float_arithmetic.h"
#include "tests/support/jobs.h"

namespace cascore {
namespace {

constexpr Formats kFormats = formats_of(kBaseChip);
constexpr std::uint32_t kSeeds = 8;

/// The error of each output in each row, from the returned net alone.
std::vector<double> errors_of(const Network& network, const Samples& samples, bool hinge) {
  const RowMatrix outputs = evaluate(network, samples.inputs);
  std::vector<double> errors;
  for (Eigen::Index index = 0; index < outputs.size(); ++index) {
    const double given = samples.targets(index);
    const double target = network.formats ? network.formats->value.nearest(given) : given;
    const double error = outputs(index) - target;
    errors.push_back(hinge && error * target > 0 ? 0 : error);
  }
  return errors;
}

double mean_squared_error(const Network& network, const Samples& samples, bool hinge) {
  double sum = 0;
  for (const double error : errors_of(network, samples, hinge)) sum += error * error;
  return std::ldexp(sum, -mean_shift(static_cast<int>(samples.rows())));
}

/// The parameter says whether the arithmetic is the chip's.
class EitherArithmetic : public testing::TestWithParam<bool> {
 protected:
  static Outcome learned(const TestJob& job) {
    return learn(job.job(), GetParam() ? std::optional(kFormats) : std::nullopt);
  }
  /// Floats are summed in another order when a net is evaluated.
  static double slack() { return GetParam() ? 0 : 1e-5; }
};

TEST_P(EitherArithmetic, PseudoInverseFindsTheLeastSquaresWeights) {
  for (std::uint32_t seed = 1; seed <= kSeeds; ++seed) {
    const int inputs = 3 * static_cast<int>(seed) - 2;
    TestJob job = patient_job({inputs, 10, 150, 0}, Targets::kNoisy, seed);
    job.parameters.output.max_windows = 0;
    job.parameters.max_hidden = 0;

    Eigen::MatrixXd units = Eigen::MatrixXd::Ones(150, 1 + inputs);
    units.rightCols(inputs) = job.train.inputs.cast<double>();
    const Eigen::MatrixXd targets = job.train.targets.cast<double>();
    const Eigen::MatrixXd exact = units.householderQr().solve(targets);

    const double tolerance = GetParam() ? 3 * kFormats.weight.lsb() : 2e-4;
    EXPECT_LT((learned(job).network.outputs - exact).cwiseAbs().maxCoeff(), tolerance) << seed;
  }
}

TEST_P(EitherArithmetic, ReturnedNetMeetsTheScoreThreshold) {
  for (std::uint32_t seed = 1; seed <= kSeeds; ++seed) {
    TestJob job =
        patient_job({3, 2, 80, 0}, seed % 2 == 0 ? Targets::kClasses : Targets::kSmooth, seed);
    job.parameters.score_threshold = 0.125;
    const Outcome outcome = learned(job);
    ASSERT_EQ(outcome.stop, Stop::kScoreThreshold) << seed;
    for (const double error : errors_of(outcome.network, job.train, job.parameters.hinge)) {
      ASSERT_LT(std::abs(error), 0.125 + slack()) << seed;
    }
  }
}

TEST_P(EitherArithmetic, ReturnedNetIsTheOneThatMetTheTargetError) {
  for (std::uint32_t seed = 1; seed <= kSeeds; ++seed) {
    TestJob job = patient_job({3, 2, 80, 20}, Targets::kSmooth, seed);
    job.parameters.target_error = 0x1p-8;
    double scored = 0;
    const Outcome outcome = learn(job.job(), GetParam() ? std::optional(kFormats) : std::nullopt,
                                  [&](const Progress& now) { scored = now.train_error; });
    ASSERT_EQ(outcome.stop, Stop::kTargetError) << seed;
    const double error = mean_squared_error(outcome.network, job.train, false);
    EXPECT_LT(error, 0x1p-8) << seed;
    EXPECT_NEAR(error, scored, Formats::mean().lsb()) << seed;
  }
}

TEST_P(EitherArithmetic, LayerWidthDecidesWhatEachNeuronSees) {
  TestJob job = short_job({4, 1, 30, 0}, Targets::kSmooth);
  job.parameters.max_hidden = 5;
  job.parameters.layer_width = 2;
  std::vector<Eigen::Index> fan_ins;
  for (const auto& weights : learned(job).network.hidden) fan_ins.push_back(weights.weights.size());
  EXPECT_EQ(fan_ins, (std::vector<Eigen::Index>{5, 5, 7, 7, 9}));
}

TEST_P(EitherArithmetic, DecayShrinksTheWeightsThatItActsOn) {
  TestJob plain = patient_job({3, 2, 80, 0}, Targets::kSmooth, 1);
  plain.parameters.max_hidden = 1;
  TestJob on_outputs = plain;
  on_outputs.parameters.output_decay = 0.1;
  TestJob on_inputs = plain;
  on_inputs.parameters.input_decay = 0.1;
  EXPECT_LT(learned(on_outputs).network.outputs.norm(),
            0.7 * learned(plain).network.outputs.norm());
  // A pause shows the neuron, even if the net without it is the best.
  plain.parameters.pause_at = on_inputs.parameters.pause_at = 1;
  EXPECT_LT(learned(on_inputs).snapshot.value().frozen.at(0).bottomRows(3).norm(),
            0.7 * learned(plain).snapshot.value().frozen.at(0).bottomRows(3).norm());
}

INSTANTIATE_TEST_SUITE_P(Learner, EitherArithmetic, testing::Bool(),
                         [](const auto& info) { return info.param ? "fixed" : "float"; });

TEST(Learner, ReturnsTheNetWithTheLowestValidationError) {
  for (std::uint32_t seed = 1; seed <= kSeeds; ++seed) {
    TestJob job = patient_job({3, 2, 40, 30}, Targets::kNoisy, seed);
    job.parameters.patience = 3;
    Learner learner(FixedArithmetic(kFormats), job.job());
    std::vector<double> scores;
    while (!learner.schedule().done()) {
      const bool validates = learner.schedule().pass().kind == PassKind::kValidate;
      learner.step();
      if (validates) scores.push_back(std::ldexp(learner.sums().errors.at(0), -mean_shift(30)));
    }
    const Outcome outcome = learner.finish();
    const auto best = std::ranges::min_element(scores);
    ASSERT_EQ(outcome.stop, Stop::kValidation) << seed;
    EXPECT_EQ(std::ssize(outcome.network.hidden), best - scores.begin()) << seed;
    EXPECT_EQ(scores.end() - best, 1 + job.parameters.patience) << seed;
    EXPECT_EQ(mean_squared_error(outcome.network, job.validation, false), *best) << seed;
  }
}

TEST(Learner, WithoutValidationRowsReturnsTheNetWithTheLowestTrainingError) {
  int earlier_nets = 0;
  for (std::uint32_t seed = 1; seed <= kSeeds; ++seed) {
    // Steps this coarse leave some nets worse than the one before.
    TestJob job = patient_job({3, 2, 40, 0}, Targets::kSmooth, seed);
    job.parameters.output = {.first_step = 0.25, .max_windows = 1};
    job.parameters.max_hidden = 12;
    job.parameters.patience = 1;
    std::vector<double> scores;
    const Outcome outcome = learn(job.job(), kFormats, {},
                                  [&](const Pass& pass, const PassResult& result, SharedWeights&) {
                                    if (pass.kind != PassKind::kOutputs) return;
                                    scores.resize(pass.hidden + 1);
                                    scores.back() = result.error;
                                  });
    const auto best = std::ranges::min_element(scores);
    ASSERT_EQ(outcome.stop, Stop::kMaxHidden) << seed;
    EXPECT_EQ(std::ssize(outcome.network.hidden), best - scores.begin()) << seed;
    EXPECT_NEAR(mean_squared_error(outcome.network, job.train, false), *best, 0x1p-24) << seed;
    earlier_nets += best + 1 != scores.end() ? 1 : 0;
  }
  EXPECT_GT(earlier_nets, 0);
}

/// Repeats an epoch of a net with one neuron, with each weight moved a little either way. The
/// gradient sums must be half the slope of the squared error.
void expect_gradient_is_slope(Targets targets, PassKind kind) {
  using Exact = FloatArithmetic<double>;
  TestJob job = short_job({3, 10, 45, 0}, targets);
  job.parameters.pool = 10;
  const Parameters parameters = job.job().parameters;
  Learner learner(Exact(), job.job());
  const bool of_pool = kind == PassKind::kCandidates;
  const Pass& pass = learner.schedule().pass();
  while (pass.hidden != 1 || pass.kind != kind || pass.scored != of_pool) learner.step();

  const TableMap map(parameters);
  const Window window = of_pool ? map.pool(pass.pool_buffer, {0, parameters.pool, 0, pass.fan_in})
                                : map.outputs(pass.output_buffer, pass.units);
  Passes passes(Exact(), learner.pool(), learner.rows(), learner.table());
  Weights start;
  learner.table().load(window, start);
  const auto error_with = [&](int row, int column, double change) {
    Weights moved = start;
    moved.values(row, column) += change;
    learner.table().store(window, moved);
    passes.run(pass);
    return static_cast<double>(passes.sums().errors.at(of_pool ? column : 0));
  };

  constexpr double kChange = 1e-6;
  error_with(0, 0, 0);
  const Eigen::MatrixXd gradient = passes.sums().products.front();
  ASSERT_GT(std::abs(gradient(1, 0)), 1e-4);
  for (int row = 0; row < window.rows; ++row) {
    for (int column = 0; column < window.columns; ++column) {
      const double rise = error_with(row, column, kChange) - error_with(row, column, -kChange);
      EXPECT_NEAR(gradient(row, column), rise / (4 * kChange), 1e-6) << row << ", " << column;
    }
  }
}

TEST(Gradient, OfOutputsInRegression) {
  expect_gradient_is_slope(Targets::kSmooth, PassKind::kOutputs);
}
TEST(Gradient, OfOutputsWithTheHinge) {
  expect_gradient_is_slope(Targets::kClasses, PassKind::kOutputs);
}
TEST(Gradient, OfCandidatesInRegression) {
  expect_gradient_is_slope(Targets::kSmooth, PassKind::kCandidates);
}
TEST(Gradient, OfCandidatesWithTheHinge) {
  expect_gradient_is_slope(Targets::kClasses, PassKind::kCandidates);
}

}  // namespace
}  // namespace cascore
