#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "sw/learn/network.h"

namespace cascore {

/// No weight of a compiled rule is larger, so that the chip can hold them all.
inline constexpr double kMaxRuleWeight = 31;

/// A weighted sum of units: the bias, the inputs, then the neurons. As a truth, it is near +1 or
/// -1.
struct Signal {
  std::map<std::size_t, double> weights;

  static Signal constant(double value) { return {{{0, value}}}; }
  static Signal input(std::size_t index) { return {{{1 + index, 1.0}}}; }

  Signal& operator+=(const Signal& other);
  friend Signal operator+(Signal left, const Signal& right) { return left += right; }
  friend Signal operator*(double factor, Signal signal);

  [[nodiscard]] double largest_weight() const;
};

/// A network of tanh neurons that is put together by hand.
class Circuit {
 public:
  explicit Circuit(std::size_t inputs) : inputs_(inputs) {}

  /// The sign of `sum`: at least tanh(strength) in size wherever `sum` is `margin` or more from 0.
  /// Where one neuron would need too large a weight for that, a chain of them shares the gain.
  Signal sign_of(Signal sum, double margin, double strength);

  /// Adds the output tanh(strength * truth).
  void add_output(const Signal& truth, double strength);

  [[nodiscard]] std::size_t neurons() const { return neurons_.size(); }

  struct Pruned {
    Network network;
    std::vector<std::size_t> inputs;  ///< For each input of the network, the circuit's.
  };

  /// Only the inputs and neurons that an output depends on.
  [[nodiscard]] Pruned pruned() const;

 private:
  [[nodiscard]] std::vector<bool> needed_units() const;

  std::size_t inputs_;
  std::vector<Signal> neurons_;
  std::vector<Signal> outputs_;
};

}  // namespace cascore
