#pragma once

#include <cstdint>

namespace cascore {

/// One manufactured analog chip. Each figure is a standard deviation, and the seed decides what
/// each device really got. With all of them zero it computes exactly as the digital chip does.
struct Die {
  /// The multiplying DACs of JPL's chips: a sign and six bits.
  static constexpr int kSynapseBits = 7;

  std::int64_t seed = 1;
  double mismatch = 0.05;         ///< Of a synapse's gain, relative.
  double offset = 0.05;           ///< What a synapse adds to the sum whatever its input.
  double neuron_mismatch = 0.05;  ///< Of a neuron's gain, relative.
  double neuron_offset = 0.05;
  double noise = 0.001;  ///< On a neuron's sum, anew each time.
  /// Of the converter behind each neuron, for -1 to 1 (hidden) or -4 to 4 (output); 0 is perfect.
  int converter_bits = 8;
};

}  // namespace cascore
