// The chip's arithmetic against its definition, which is stated here in integers.

#include <gtest/gtest.h>

#include "sw/chip/chip.h"
#include "sw/learn/fixed_arithmetic.h"
#include "sw/learn/rprop.h"

namespace cascore {
namespace {

class Arithmetic : public testing::Test {
 protected:
  static constexpr double kValueLsb = 0x1p-12;
  static constexpr double kWeightLsb = 0x1p-10;
  static constexpr double kProductLsb = kValueLsb * kWeightLsb;

  /// What a linear neuron makes of each sum.
  std::vector<double> settled(const std::vector<double>& sums) {
    Columns<double> values = Columns<double>::Zero(kBlockRows, 1);
    std::ranges::copy(sums, values.data());
    fixed_.kernels().settle(static_cast<int>(sums.size()), values.data(), saturations_);
    return {values.data(), values.data() + sums.size()};
  }

  const FixedArithmetic fixed_{formats_of(kBaseChip)};
  std::uint64_t saturations_ = 0;
};

TEST_F(Arithmetic, RoundsSumsToTheNearestValueWithTiesUp) {
  for (std::int64_t code = -3000; code <= 3000; ++code) {
    ASSERT_EQ(settled({code * kProductLsb})[0], ((code + 512) >> 10) * kValueLsb) << code;
  }
}

TEST_F(Arithmetic, RoundsAndLimitsInputWords) {
  EXPECT_EQ(fixed_.to_word(1), 4096);
  EXPECT_EQ(fixed_.to_word(0.5 * kValueLsb), 1);
  EXPECT_EQ(fixed_.to_word(-0.5 * kValueLsb), 0);
  EXPECT_EQ(fixed_.to_word(-0.51 * kValueLsb), -1);
  EXPECT_EQ(fixed_.to_word(8), 32767);
  EXPECT_EQ(fixed_.to_word(-1e30), -32768);
  EXPECT_EQ(fixed_.from_word(-32768), -8);
}

TEST_F(Arithmetic, CountsEachSaturatedValueOnce) {
  constexpr double kHighest = 8 - kValueLsb;
  const std::vector<double> values{0, kHighest, -8, 8, -8 - kValueLsb, 1e5, -1e5, 1};
  const std::vector<double> limits{0, kHighest, -8, kHighest, -8, kHighest, -8, 1};
  EXPECT_EQ(settled(values), limits);
  EXPECT_EQ(saturations_, 4);
}

TEST_F(Arithmetic, MeansRoundDownAndSaturate) {
  constexpr double kMeanLsb = 0x1p-24;
  EXPECT_EQ(fixed_.mean(15 * kMeanLsb, 3, saturations_), kMeanLsb);
  EXPECT_EQ(fixed_.mean(-kMeanLsb, 3, saturations_), -kMeanLsb);
  EXPECT_EQ(fixed_.mean(-1024.0, 3, saturations_), -128);
  EXPECT_EQ(saturations_, 0);
  EXPECT_EQ(fixed_.mean(1024.0, 3, saturations_), 128 - kMeanLsb);
  EXPECT_EQ(fixed_.mean(-1024 - kMeanLsb, 3, saturations_), -128);
  EXPECT_EQ(saturations_, 2);
}

TEST_F(Arithmetic, TableHoldsTanhAndItsSlopeAtTheMiddleOfEachInterval) {
  constexpr int kCodesPerEntry = 16;
  for (int code = -5 * 4096; code <= 5 * 4096; code += 5) {
    const int entry = std::clamp(code >> 4, -1024, 1023);
    const double exact = std::tanh((entry + 0.5) * kCodesPerEntry * kValueLsb);
    const auto activation = fixed_.tanh(code * kValueLsb);
    ASSERT_NEAR(activation.value, exact, kValueLsb / 2) << code;
    ASSERT_NEAR(activation.slope, 1 - exact * exact, kWeightLsb / 2) << code;
  }
}

TEST_F(Arithmetic, TableSeesTheRoundedSum) {
  const auto value_at = [&](double sum) { return fixed_.tanh(sum).value; };
  EXPECT_EQ(value_at(-kValueLsb / 2), value_at(0));
  EXPECT_EQ(value_at(-kValueLsb / 2 - kProductLsb), -value_at(0));
}

TEST_F(Arithmetic, RpropGrowsRestsAndStaysWithinItsLimits) {
  struct State {
    double weight;
    double step;
    double sign;
    bool operator==(const State&) const = default;
  };
  const auto after = [&](double gradient, State state) {
    rprop(fixed_, gradient, state.weight, state.step, state.sign, saturations_);
    return state;
  };
  EXPECT_EQ(after(3, {1, 0.25, 0}), (State{0.75, 0.25, 1}));
  EXPECT_EQ(after(3, {1, 0.25, 1}), (State{0.6875, 0.3125, 1}));
  EXPECT_EQ(after(-3, {1, 0.25, 1}), (State{1, 0.125, 0}));
  EXPECT_EQ(after(0, {1, 0.25, 1}), (State{1, 0.25, 0}));
  EXPECT_EQ(after(-3, {1, kWeightLsb, 1}).step, kWeightLsb);
  EXPECT_EQ(after(3, {1, kWeightLsb, 1}).step, 2 * kWeightLsb);
  EXPECT_EQ(after(3, {1, 0.875, 1}).step, 1);
  EXPECT_EQ(saturations_, 0);
  EXPECT_EQ(after(3, {-31.5, 1, 1}).weight, -32);
  EXPECT_EQ(saturations_, 1);
}

}  // namespace
}  // namespace cascore
