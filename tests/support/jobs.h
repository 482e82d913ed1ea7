#pragma once

#include <cstdint>
#include <string>

#include "systemc/engines.h"

namespace cascore {

enum class Targets {
  kSmooth,   ///< A smooth function of the inputs.
  kNoisy,    ///< The same with much noise, so that a net can overlearn it.
  kClasses,  ///< The sign of that function, learned with the hinge.
  kRails,    ///< Inputs and targets at the ends of the value format, and some barely above zero.
};

/// A job that owns its rows. Tests may change `parameters`, apart from the shape.
struct TestJob {
  Parameters parameters;
  Samples train;
  Samples validation;

  /// With the parameters rounded as the chip's registers hold them.
  [[nodiscard]] Job job(const Chip& chip = kBaseChip) const;
  [[nodiscard]] ChipJob on(const Chip& chip, int latency = kDefaultLatency) const;
  [[nodiscard]] std::string describe() const;
};

/// Seeded rows, and settings for a few epochs of every kind of pass: it adds two neurons.
TestJob short_job(const Shape& shape, Targets targets, std::uint32_t seed = 1);

/// Seeded rows, and settings under which the net really learns them. It has no stop criterion.
TestJob patient_job(const Shape& shape, Targets targets, std::uint32_t seed);

/// A short job that fits `chip`, with its shape, rows and every setting drawn from the seed.
TestJob random_job(const Chip& chip, std::uint32_t seed);

/// A memory latency from 1 to several hundred cycles, as likely small as large.
int random_latency(std::uint32_t seed);

}  // namespace cascore
