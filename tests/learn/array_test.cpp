// The arithmetic of whole-net descent, against a net that is evaluated here in doubles.

#include "sw/learn/whole_net/array.h"

#include <gtest/gtest.h>

#include <numeric>

#include "sw/learn/learner.h"
#include "sw/learn/whole_net/net_learner.h"
#include "tests/support/jobs.h"

namespace cascore {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

/// A random net of two layers, and one row for it. All numbers lie on the chip's grids.
struct Trial {
  Shape shape;
  Layers layers;
  std::vector<float> inputs;
  std::vector<float> targets;

  Trial(std::uint32_t seed, Function function, double largest_weight, double largest_input) {
    Dice dice(seed);
    shape = {dice.size(70), dice.size(9), 1, 0};
    const auto draw = [&](double reach) {
      return std::floor(dice.real(-reach, reach) * 256) / 256;
    };
    int units = shape.first_units();
    for (const int size : {dice.size(40), dice.size(40), shape.outputs}) {
      layers.push_back({function, MatrixXd(units, size)});
      for (double& weight : layers.back().weights.reshaped()) weight = draw(largest_weight);
      units += size;
    }
    layers.back().function = Function::kLinear;
    std::generate_n(std::back_inserter(inputs), shape.inputs, [&] { return draw(largest_input); });
    std::generate_n(std::back_inserter(targets), shape.outputs, [&] { return dice.sign(); });
  }

  [[nodiscard]] std::unique_ptr<Array> array(const std::optional<Formats>& formats,
                                             bool hinge = false) const {
    auto array = Array::make(formats, shape, hinge);
    array->load(layers);
    array->hold(0, inputs, targets);
    return array;
  }

  [[nodiscard]] std::vector<float> outputs_of(const Array& array) const {
    std::vector<float> outputs(shape.outputs);
    std::vector<float> errors(shape.outputs);
    array.read_answer(outputs, errors);
    return outputs;
  }

  /// Half of the squared error, which goes on straight beyond 1.
  [[nodiscard]] double loss(bool hinge) const {
    VectorXd units = VectorXd::Ones(layers.back().fan_in() + shape.outputs);
    std::ranges::copy(inputs, units.begin() + 1);
    for (const auto& [function, weights] : layers) {
      VectorXd sums = weights.transpose().lazyProduct(units.head(weights.rows()));
      if (function == Function::kRelu) sums = sums.cwiseMax(0);
      if (function == Function::kTanh) sums = sums.array().tanh();
      units.segment(weights.rows(), weights.cols()) = sums;
    }
    double loss = 0;
    for (int output = 0; output < shape.outputs; ++output) {
      const double error = units[layers.back().fan_in() + output] - targets[output];
      if (hinge && error * targets[output] > 0) continue;
      loss += std::abs(error) < 1 ? error * error / 2 : std::abs(error) - 0.5;
    }
    return loss;
  }

  /// By finite differences, for each layer.
  [[nodiscard]] Layers gradients(bool hinge) {
    constexpr double kNudge = 1e-7;
    Layers gradients = layers;
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
      for (Eigen::Index index = 0; index < layers[layer].weights.size(); ++index) {
        double& weight = layers[layer].weights(index);
        const double before = std::exchange(weight, weight + kNudge);
        const double above = loss(hinge);
        weight = before - kNudge;
        gradients[layer].weights(index) = (above - loss(hinge)) / (2 * kNudge);
        weight = before;
      }
    }
    return gradients;
  }
};

TEST(Array, EveryWeightMovesByTheStepAgainstItsGradient) {
  constexpr int kShift = 7;
  for (std::uint32_t seed = 1; seed <= 8; ++seed) {
    const bool hinge = seed % 4 < 2;
    Trial trial(seed, seed % 2 == 0 ? Function::kRelu : Function::kTanh, 0.15, 1);
    const Layers gradients = trial.gradients(hinge);
    for (const auto& formats : {std::optional<Formats>(), std::optional(formats_of(kBaseChip))}) {
      const auto array = trial.array(formats, hinge);
      array->learn(0, {.shift = kShift, .guard = -16});
      const Layers moved = array->layers();
      for (std::size_t layer = 0; layer < moved.size(); ++layer) {
        const MatrixXd found = (trial.layers[layer].weights - moved[layer].weights) * (1 << kShift);
        const MatrixXd& expected = gradients[layer].weights;
        EXPECT_LT((found - expected).cwiseAbs().maxCoeff(), formats ? 6e-3 : 1e-5)
            << "seed " << seed << ", layer " << layer << ", largest " << expected.maxCoeff();
      }
      EXPECT_GT(gradients.front().weights.cwiseAbs().maxCoeff(), 0.03) << seed;
    }
  }
}

/// Large weights and inputs give sums beyond 32 bits, and outputs beyond the value format.
TEST(Array, AnswersBitForBitLikeTheSavedNet) {
  const Formats base = formats_of(kBaseChip);
  const Formats narrow{{12, 8}, {14, 8}, 6, 9};
  for (std::uint32_t seed = 1; seed <= 200; ++seed) {
    const Formats& formats = seed % 3 == 0 ? narrow : base;
    const double size = std::ldexp(31.0 / 256, static_cast<int>(seed % 9));
    const Trial trial(seed, seed % 2 == 0 ? Function::kRelu : Function::kTanh, size, 7.9);
    const auto array = trial.array(formats);
    for (int visit = 0; visit < 4; ++visit) {
      const RowMatrix expected =
          evaluate(to_network(array->layers(), formats),
                   RowMatrix::Map(trial.inputs.data(), 1, trial.shape.inputs));
      array->learn(0, {.shift = 4, .guard = -4, .headroom = 2});
      ASSERT_EQ(trial.outputs_of(*array),
                std::vector(expected.data(), expected.data() + expected.size()))
          << seed;
    }
  }
}

TEST(Array, TheGuardKeepsTheLongestRowFromOvershooting) {
  for (std::uint32_t seed = 1; seed <= 40; ++seed) {
    const Trial trial(seed, Function::kRelu, 0.05, seed % 2 == 0 ? 7.9 : 0.5);
    const auto array = trial.array(std::nullopt);
    const double first = array->score(0).squares;
    for (int visit = 0; visit < 3; ++visit) {
      const double before = array->learn(0, {.shift = 4, .guard = 1, .headroom = 2}).squares;
      ASSERT_LT(array->score(0).squares, before) << seed;
    }
    EXPECT_LT(array->score(0).squares, 0.75 * first) << seed;
  }
}

TEST(Array, NewNeuronsChangeNoAnswer) {
  Trial trial(1, Function::kRelu, 0.3, 1);
  trial.layers = {
      {Function::kLinear, trial.layers.back().weights.topRows(trial.shape.first_units())}};
  std::uint32_t random_state = 1;
  for (const int hidden : {1, 2, 7, 32}) {
    const double before = trial.loss(false);
    add_neurons(trial.layers, hidden, {Function::kRelu, 1, 1}, random_state);
    EXPECT_EQ(hidden_neurons(trial.layers), hidden);
    EXPECT_NEAR(trial.loss(false), before, 1e-12);
    trial.layers.back().weights.array() += 0.01;
  }
}

TEST(WholeNetDescent, GoesOnFromEveryPauseToTheSameNet) {
  for (std::uint32_t seed = 1; seed <= 8; ++seed) {
    const TestJob rows = whole_net_job(seed);
    Job job{rows.parameters, rows.train, rows.validation};
    const Outcome whole = learn(job, formats_of(kBaseChip));
    job.wants_pause = [] { return true; };
    Outcome piece = learn(job, formats_of(kBaseChip));
    int halvings = 0;
    while (const std::optional<Snapshot> start = piece.snapshot) {
      halvings = start->descent.value().standing.halvings;
      job.start = &*start;
      piece = learn(job, formats_of(kBaseChip));
    }
    EXPECT_EQ(halvings, Standing::kHalvings - 1) << seed;
    EXPECT_EQ(piece.stop, whole.stop) << seed;
    EXPECT_EQ(weights_hash(piece.network), weights_hash(whole.network)) << seed;
    EXPECT_EQ(weights_hash(piece.validated_network()), weights_hash(whole.validated_network()));
  }
}

TEST(RowOrder, GivesEachRowOnceInANewOrderEachTime) {
  std::uint32_t random_state = 1;
  for (const int rows : {1, 2, 3, 5, 64, 65, 1000, 4097}) {
    const auto draw = [&] {
      RowOrder order(rows, random_state);
      std::vector<int> drawn(rows);
      std::ranges::generate(drawn, [&] { return order.next(); });
      return drawn;
    };
    std::vector<int> drawn = draw();
    EXPECT_TRUE(rows < 64 || drawn != draw()) << rows;
    std::vector<int> all(rows);
    std::ranges::iota(all, 0);
    std::ranges::sort(drawn);
    EXPECT_EQ(drawn, all);
  }
}

}  // namespace
}  // namespace cascore
