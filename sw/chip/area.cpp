#include "sw/chip/area.h"

#include <algorithm>

namespace cascore {

std::array<AreaPart, 9> area_parts(const Chip& chip) {
  const auto part = [](double amount, double price) { return AreaPart{amount, price}; };
  // Each network has a forward multiplier in every lane, and one squarer of half the size.
  const int networks = 1 + chip.own_validation;
  const double product_bits =
      chip.value_bits *
      (networks * (chip.lanes * chip.forward_weight_bits + chip.value_bits / 2.0) +
       chip.lanes * std::max(chip.weight_bits, chip.value_bits));
  const int accumulator_bits = networks * (chip.lanes * chip.forward_bits() + chip.sum_bits()) +
                               chip.lanes * (chip.sum_bits() + chip.back_bits());
  return {
      part(product_bits, 3.786),
      part(accumulator_bits, 2.538),
      // The solver and the weight update, of which there is one whatever the lanes.
      part(chip.weight_bits, 151.1),
      // The control path: its counters, addresses and registers.
      part(chip.index_bits(), 440.7),
      part(chip.address_bits(), 35.48),
      part(chip.row_bits(), 39.48),
      part(chip.kbcc, 1312),
      part(chip.streams, 796),
      part(1, -431.4),
  };
}

double area_estimate(const Chip& chip) {
  double cells = 0;
  for (const auto& [amount, price] : area_parts(chip)) cells += amount * price;
  return cells;
}

}  // namespace cascore
