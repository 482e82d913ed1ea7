#include "sw/chip/area.h"

#include <algorithm>

namespace cascore {

double area_estimate(const Chip& chip) {
  constexpr double kCellsPerProductBit = 2.9;
  const int forward_product = chip.forward_weight_bits * chip.value_bits;
  const int gradient_product =
      std::max(chip.forward_weight_bits, chip.value_bits) * chip.value_bits;

  const double forward = kCellsPerProductBit * forward_product + 3 * chip.forward_bits();
  const double error_unit =
      kCellsPerProductBit * chip.value_bits * chip.value_bits / 2 + 2 * chip.sum_bits();
  const double lane = forward + kCellsPerProductBit * gradient_product + 3 * chip.sum_bits() +
                      2 * chip.back_bits() + (10 + 3 * chip.kbcc) * chip.value_bits;
  const double control = 2400 + 160 * chip.weight_bits + 30 * chip.address_bits() +
                         60 * chip.index_bits() + 1200 * chip.kbcc + 700 * chip.streams;
  return control + error_unit + chip.lanes * lane +
         chip.own_validation * (error_unit + chip.lanes * forward);
}

}  // namespace cascore
