#include "sw/chip/area.h"

#include <algorithm>
#include <bit>

namespace cascore {

std::array<AreaPart, 13> area_parts(const Chip& chip) {
  const auto part = [](double amount, double price) { return AreaPart{amount, price}; };
  // Each network has a forward multiplier for every word of a lane, and one squarer of half the
  // size. A whole net widens the gradient multipliers to a gain times a word.
  const int networks = 1 + chip.own_validation;
  const int words = chip.whole_net != 0 ? chip.words : 1;
  const int gradient_bits = chip.whole_net != 0
                                ? Chip::gain_bits() * Chip::word_bits()
                                : chip.value_bits * std::max(chip.weight_bits, chip.value_bits);
  const double product_bits =
      chip.value_bits * networks *
          (chip.lanes * words * chip.forward_weight_bits + chip.value_bits / 2.0) +
      chip.lanes * words * gradient_bits;
  const int accumulator_bits = networks * (chip.lanes * chip.forward_bits() + chip.sum_bits()) +
                               chip.lanes * (chip.sum_bits() + chip.back_bits());
  return {
      part(product_bits, 3.49),
      part(accumulator_bits, 3.527),
      // The solver and the weight update, of which there is one whatever the lanes.
      part(chip.weight_bits, 158),
      // The control path: its counters, addresses and registers.
      part(chip.index_bits(), 244.8),
      part(chip.address_bits(), 27.54),
      part(chip.row_bits(), 24.63),
      part(chip.kbcc, 1131),
      part(chip.streams, 363.7),
      part(chip.port_bits, 8.148),
      // The control of whole-net descent, and a column of neuron logic for each word.
      part(chip.whole_net, 12820),
      part(chip.whole_net * words, 149.1),
      // Its dividers, which find a neuron's group and lane.
      part(std::has_single_bit<unsigned>(chip.lanes) ? 0 : chip.whole_net, 5063),
      part(1, 1546),
  };
}

double area_estimate(const Chip& chip) {
  double cells = 0;
  for (const auto& [amount, price] : area_parts(chip)) cells += amount * price;
  return cells;
}

}  // namespace cascore
