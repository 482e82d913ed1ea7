#pragma once

#include <map>

namespace cascore {

/// A weighted sum of some net's units, of which unit 0 is the constant 1. Converters carry gains,
/// offsets and linear neurons along in these, so that only the other neurons become units.
struct LinearForm {
  std::map<int, double> weights;

  static LinearForm of_unit(int unit) { return {{{unit, 1}}}; }

  void add(const LinearForm& other, double factor) {
    if (factor == 0) return;
    for (const auto& [unit, weight] : other.weights) weights[unit] += weight * factor;
  }

  [[nodiscard]] LinearForm affine(double gain, double offset) const {
    LinearForm result{{{0, offset}}};
    result.add(*this, gain);
    return result;
  }

  [[nodiscard]] int last_unit() const { return weights.empty() ? 0 : weights.rbegin()->first; }
};

}  // namespace cascore
