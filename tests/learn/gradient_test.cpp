// The gradients of CC and KBCC against finite differences of a score that is computed here, from
// the networks themselves and not from their flattened programs.

#include <gtest/gtest.h>

#include "sw/learn/float_arithmetic.h"
#include "sw/learn/learner.h"
#include "tests/support/jobs.h"

namespace cascore {
namespace {

using Eigen::MatrixXd;

MatrixXd activated(Function function, const MatrixXd& sums) {
  if (function == Function::kTanh) return sums.array().tanh();
  if (function == Function::kSigmoid) return 1 / (1 + (-sums.array()).exp()) - 0.5;
  if (function == Function::kGaussian) return (-sums.array().square() / 2).exp();
  return sums;
}

MatrixXd beside(const MatrixXd& left, const MatrixXd& right) {
  MatrixXd both(left.rows(), left.cols() + right.cols());
  both << left, right;
  return both;
}

/// What a neuron or a source makes of each row of units.
MatrixXd values_of(const Hidden& hidden, const MatrixXd& units) {
  const MatrixXd sums = units.leftCols(hidden.weights.rows()).lazyProduct(hidden.weights);
  if (!hidden.source) return activated(hidden.function, sums);
  const Network& network = hidden.source->network;
  MatrixXd inner = beside(MatrixXd::Ones(sums.rows(), 1), sums);
  for (const Hidden& each : network.hidden) inner = beside(inner, values_of(each, inner));
  return values_of({network.outputs, network.output_function}, inner);
}

/// Holds a learner at the first scored epoch of the pool for its second neuron.
class PoolEpoch {
 public:
  explicit PoolEpoch(const Job& job) : job_(job), learner_({}, job) {
    while (!learner_.schedule().pass().scored || learner_.schedule().pass().hidden == 0) {
      learner_.step();
    }
    pass_ = learner_.schedule().pass();
    learner_.step();
  }

  void expect_true_gradients() {
    int index = 0;
    learner_.pool().for_each_cohort(pass_, [&](const Cohort& cohort) {
      const MatrixXd weights =
          learner_.table().values(TableMap(job_.parameters).pool(pass_.pool_buffer, cohort));
      const MatrixXd& sums = learner_.sums().products.at(index++);
      for (int copy = 0; copy < cohort.size; ++copy) {
        SCOPED_TRACE(testing::Message() << "source " << cohort.source << ", copy " << copy);
        expect_candidate(cohort, weights.col(copy), sums.col(copy).head(weights.rows()),
                         static_cast<double>(learner_.sums().errors.at(cohort.first + copy)));
      }
    });
  }

 private:
  /// The covariances of each value with each output's error, weighted by the outgoing weights.
  double score(const Cohort& cohort, const Eigen::VectorXd& weights) {
    const Shape& shape = job_.parameters.shape;
    const MatrixXd rows =
        learner_.rows().training().front().words.topRows(shape.train_rows).cast<double>();
    const Hidden candidate{
        Eigen::Map<const MatrixXd>(weights.data(), cohort.inputs, cohort.fan_in).transpose(),
        job_.parameters.unit,
        cohort.source != 0 ? job_.sources[cohort.source - 1].source : nullptr};
    const MatrixXd values =
        values_of(candidate, rows.middleCols(RowMap{shape.outputs}.units(), cohort.fan_in));
    double total = 0;
    for (int link = 0; link < cohort.outputs * shape.outputs; ++link) {
      total += weights[cohort.incoming() + link] *
               values.col(link / shape.outputs).dot(rows.col(link % shape.outputs));
    }
    return total;
  }

  void expect_candidate(const Cohort& cohort, const Eigen::VectorXd& weights,
                        const Eigen::VectorXd& gradient, double learned_score) {
    constexpr double kStep = 1e-6;
    EXPECT_NEAR(learned_score, score(cohort, weights), 1e-9);
    EXPECT_GT(gradient.head(cohort.incoming()).norm(), 1e-4);
    for (int index = 0; index < weights.size(); ++index) {
      const Eigen::VectorXd step = kStep * Eigen::VectorXd::Unit(weights.size(), index);
      const double rise = score(cohort, weights + step) - score(cohort, weights - step);
      EXPECT_NEAR(gradient[index], rise / (2 * kStep), 1e-7) << "weight " << index;
    }
  }

  Job job_;
  Learner<FloatArithmetic<double>> learner_;
  Pass pass_;
};

TEST(Gradient, OfCcMatchesFiniteDifferencesForEachKindOfNeuron) {
  for (const Function unit : {Function::kTanh, Function::kSigmoid, Function::kGaussian}) {
    const TestJob test = short_job({3, 2, 40, 0}, Targets::kSmooth);
    Job job = test.job();
    job.parameters.correlate = true;
    job.parameters.unit = unit;
    PoolEpoch(job).expect_true_gradients();
  }
}

TEST(Gradient, OfKbccMatchesFiniteDifferencesThroughNestedSourcesWithSeveralOutputs) {
  for (std::uint32_t seed = 1; seed <= 3; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    TestJob test = short_job({2, 2, 12, 0}, Targets::kSmooth, seed);
    test.add_source({.inputs = 3, .outputs = 1, .neurons = 2}, dice);
    test.add_source({.inputs = 2, .outputs = 3, .neurons = 1, .nesting = 2}, dice);
    test.parameters.sources.copies = 2;
    PoolEpoch(test.job()).expect_true_gradients();
  }
}

}  // namespace
}  // namespace cascore
