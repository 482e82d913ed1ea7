// The area estimate, against the chips that scripts/measure_area.py has synthesized.

#include "sw/chip/area.h"

#include <gtest/gtest.h>

#include <Eigen/QR>
#include <algorithm>
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>

namespace cascore {
namespace {

struct Synthesized {
  std::string name;
  Chip chip;
  double logic_cells = 0;
};

std::vector<Synthesized> synthesized(bool fitted) {
  std::vector<Synthesized> chips;
  std::ifstream lines(CASCORE_SYNTHESIZED);
  for (std::string line; std::getline(lines, line);) {
    const auto record = nlohmann::json::parse(line);
    if (record.at("fitted") != fitted) continue;
    Chip chip;
    for (const ChipParameter& parameter : kChipParameters) {
      chip.*parameter.field = record.at("chip").at(std::string(parameter.name));
    }
    chips.push_back({record.at("name"), chip, record.at("logic_cells")});
  }
  return chips;
}

TEST(Area, ThePricesMinimiseTheRelativeErrorOnTheFittedChips) {
  const auto chips = synthesized(true);
  const auto kinds = std::ssize(area_parts(kBaseChip));
  ASSERT_GE(std::ssize(chips), 2 * kinds);
  Eigen::MatrixXd amounts(chips.size(), kinds);
  for (int row = 0; row < amounts.rows(); ++row) {
    std::ranges::transform(
        area_parts(chips[row].chip), amounts.row(row).begin(),
        [&](const AreaPart& part) { return part.amount / chips[row].logic_cells; });
  }
  const Eigen::VectorXd best = amounts.householderQr().solve(Eigen::VectorXd::Ones(amounts.rows()));
  for (int kind = 0; kind < kinds; ++kind) {
    EXPECT_NEAR(area_parts(kBaseChip).at(kind).price, best[kind], std::abs(best[kind]) / 200)
        << kind;
  }
}

TEST(Area, ComesCloseOnChipsThatItWasNotFittedTo) {
  const auto chips = synthesized(false);
  ASSERT_GE(chips.size(), 8);
  for (const auto& [name, chip, logic_cells] : chips) {
    const double ratio = area_estimate(chip) / logic_cells;
    std::cout << name << ": " << 100 * (ratio - 1) << "%\n";
    EXPECT_NEAR(ratio, 1, 0.07) << name;
  }
}

TEST(Area, NoParameterMakesAChipSmallerByGrowing) {
  for (const Chip& named : kNamedChips) {
    for (const ChipParameter& parameter : kChipParameters) {
      Chip least = named;
      least.*parameter.field = parameter.least;
      EXPECT_LE(area_estimate(least), area_estimate(named)) << parameter.name;
    }
  }
}

}  // namespace
}  // namespace cascore
