// The RTL's arithmetic modules against their definitions, which are stated here in integers.

#include <Vunits.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "sw/chip/generated/description.h"
#include "tb/stimulus/dice.h"

namespace cascore {
namespace {

constexpr int kLowest = -32768;
constexpr int kHighest = 32767;
constexpr std::array kEdges{kLowest, kLowest + 1, -1024, -1, 0, 1, 1024, kHighest - 1, kHighest};

int as_signed(std::uint32_t word) { return static_cast<std::int16_t>(word); }
std::int64_t limited(std::int64_t value) {
  return std::clamp<std::int64_t>(value, kLowest, kHighest);
}
/// value / 2^bits, to the nearest integer; a tie goes up.
std::int64_t rounded(std::int64_t value, int bits) { return (value + (1 << (bits - 1))) >> bits; }

class Units : public testing::Test {
 protected:
  void tick() {
    rtl_.clk_i = 0;
    rtl_.eval();
    rtl_.clk_i = 1;
    rtl_.eval();
  }

  /// Of any size, and often at an edge.
  int any_word() {
    return dice_.one_in(4) ? kEdges.at(dice_.word() % kEdges.size())
                           : as_signed(dice_.word()) >> dice_.whole(0, 15);
  }

  void expect_rprop(int weight, int step, int last_sign, int sign) {
    const auto sign_bits = [](int of) { return (of < 0 ? 2U : of) << 30; };
    rtl_.entry_i = sign_bits(last_sign) | step << 16 | (weight & 0xffff);
    rtl_.positive_i = static_cast<CData>(sign > 0);
    rtl_.negative_i = static_cast<CData>(sign < 0);
    rtl_.eval();
    if (sign * last_sign > 0) step = std::min((5 * step + 3) / 4, 1024);
    if (sign * last_sign < 0) {
      step = (step + 1) / 2;
      sign = 0;
    }
    const int moved = weight - sign * step;
    ASSERT_EQ(rtl_.stepped_o, sign_bits(sign) | step << 16 | (limited(moved) & 0xffff));
    ASSERT_EQ(rtl_.stepped_saturated_o, limited(moved) != moved);
  }

  void expect_weighted_sum(int offset, const std::vector<std::pair<int, int>>& terms) {
    std::int64_t sum = offset * 1024;
    rtl_.offset_i = offset;
    for (std::size_t index = 0; index <= terms.size(); ++index) {
      if (index < terms.size()) {
        std::tie(rtl_.weight_i, rtl_.value_i) = terms[index];
        sum += terms[index].first * terms[index].second;
      }
      rtl_.add_i = static_cast<CData>(index > 0);
      rtl_.first_i = static_cast<CData>(index == 1);
      tick();
    }
    ASSERT_EQ(as_signed(rtl_.result_o), limited(rounded(sum, 10))) << sum;
    ASSERT_EQ(rtl_.result_saturated_o, limited(rounded(sum, 10)) != rounded(sum, 10)) << sum;
  }

  /// Adds the square of the error to `squares`.
  void expect_error(int output, int target, std::int64_t& squares) {
    rtl_.output_i = output;
    rtl_.target_i = target;
    tick();
    const bool beyond = target >= 0 ? output > target : output < target;
    const std::int64_t error = rtl_.hinge_i != 0 && beyond ? 0 : limited(output - target);
    squares += error * error;
    ASSERT_EQ(as_signed(rtl_.error_o), error) << output << " for " << target;
    ASSERT_EQ(rtl_.error_saturated_o, limited(output - target) != output - target);
  }

  /// Lets the error unit's pipeline run empty, reads its sum, and starts a new one.
  std::int64_t take_squares() {
    rtl_.compare_i = 0;
    for (int cycle = 0; cycle < 3; ++cycle) tick();
    const auto squares = static_cast<std::int64_t>(rtl_.squares_o);
    rtl_.clear_i = 1;
    tick();
    rtl_.clear_i = 0;
    rtl_.compare_i = 1;
    return squares;
  }

  Vunits rtl_;
  Dice dice_{1};
};

TEST_F(Units, SaturateNarrowsEveryNumber) {
  for (int value = -(1 << 19); value < 1 << 19; ++value) {
    rtl_.wide_i = value & 0xfffff;
    rtl_.eval();
    ASSERT_EQ(as_signed(rtl_.narrow_o), limited(value)) << value;
    ASSERT_EQ(rtl_.narrow_saturated_o, limited(value) != value) << value;
  }
}

TEST_F(Units, ActivationIsTanhAtTheMiddleOfTheIntervalOfEverySum) {
  for (int sum = kLowest; sum <= kHighest; ++sum) {
    rtl_.sum_i = sum;
    tick();
    const double interval = std::clamp(std::floor(sum / 4096.0 * 256), -1024.0, 1023.0);
    const double value = std::tanh((interval + 0.5) / 256);
    ASSERT_EQ(as_signed(rtl_.tanh_o), std::lround(value * 4096)) << sum;
    ASSERT_EQ(as_signed(rtl_.slope_o), std::lround((1 - value * value) * 1024)) << sum;
  }
}

TEST_F(Units, RpropTakesEveryStepAndEveryWeightUnderAllSigns) {
  for (int signs = 0; signs < 9; ++signs) {
    for (int step = 0; step <= 1024; ++step) {
      for (const int weight : kEdges) {
        ASSERT_NO_FATAL_FAILURE(expect_rprop(weight, step, signs / 3 - 1, signs % 3 - 1)) << step;
      }
    }
    for (int weight = kLowest; weight <= kHighest && !HasFailure(); ++weight) {
      expect_rprop(weight, dice_.whole(0, 1024), signs / 3 - 1, signs % 3 - 1);
    }
  }
}

TEST_F(Units, DeltaRuleTakesASixteenthOfTheGradientFromTheFineWeight) {
  constexpr std::int64_t kFineRange = std::int64_t{1} << 29;
  for (int trial = 0; trial < 200'000; ++trial) {
    const auto noise = static_cast<std::int64_t>(std::uint64_t{dice_.word()} << 32 | dice_.word());
    const std::int64_t gradient = noise >> dice_.whole(27, 63);
    const int weight = any_word();
    const int remainder = dice_.whole(0, 0x3fff);
    rtl_.gradient_i = gradient & all_ones(37);
    rtl_.entry_i = remainder << 16 | (weight & 0xffff);
    rtl_.fresh_i = static_cast<CData>(dice_.one_in(4));
    tick();
    // The gradient has 28 fraction bits, and the fine weight 24.
    const std::int64_t moved =
        weight * 0x4000 + (rtl_.fresh_i != 0 ? 0x2000 : remainder) - rounded(gradient, 28 + 4 - 24);
    const std::int64_t fine = std::clamp(moved, -kFineRange, kFineRange - 1);
    ASSERT_EQ(as_signed(rtl_.nudged_o) * 0x4000 + std::int64_t{rtl_.nudged_o >> 16}, fine) << trial;
    ASSERT_EQ(rtl_.nudged_saturated_o, fine != moved) << trial;
  }
}

TEST_F(Units, ForwardRoundsProductsOfEveryWeightAndEveryValue) {
  for (int word = kLowest; word <= kHighest && !HasFailure(); ++word) {
    expect_weighted_sum(0, {{1, word}});
    expect_weighted_sum(any_word(), {{word, any_word()}, {any_word(), word}});
  }
}

TEST_F(Units, ForwardSumsAreExactOverTheMostUnits) {
  const int units = kBaseChip.max_units();
  for (const int value : {kLowest, kHighest}) {
    expect_weighted_sum(value, std::vector(units, std::pair{kLowest, value}));
  }
  // The first half climbs far beyond a value, and the second comes all the way back.
  for (int trial = 0; trial < 100; ++trial) {
    std::vector terms(units / 2, std::pair{kHighest, trial % 2 == 0 ? kHighest : kLowest});
    terms.resize(units - 1, {-kHighest, terms.front().second});
    const auto last_weight = any_word();
    terms.emplace_back(last_weight, any_word());
    expect_weighted_sum(any_word(), terms);
  }
}

TEST_F(Units, ErrorUnitComparesEveryOutputWithAndWithoutTheHinge) {
  take_squares();
  for (const int hinge : {0, 1}) {
    rtl_.hinge_i = hinge;
    std::int64_t squares = 0;
    for (int output = kLowest; output <= kHighest && !HasFailure(); ++output) {
      for (const int target : {kLowest, -1, 0, kHighest, any_word()}) {
        expect_error(output, target, squares);
      }
    }
    EXPECT_EQ(take_squares(), squares);
  }
}

TEST_F(Units, ErrorUnitSumsTheLargestErrorOfEveryOutputInTheMostRows) {
  const std::int64_t errors = std::int64_t{kBaseChip.max_rows} * kBaseChip.max_outputs;
  rtl_.hinge_i = 0;
  rtl_.output_i = kLowest;
  rtl_.target_i = kHighest;
  take_squares();
  for (std::int64_t error = 0; error < errors; ++error) tick();
  EXPECT_EQ(take_squares(), errors * kLowest * kLowest);
}

}  // namespace
}  // namespace cascore
