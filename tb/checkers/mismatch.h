#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace cascore {

/// The first difference between the RTL and the reference.
struct Mismatch {
  std::int64_t cycle = 0;
  std::int64_t matched = 0;  ///< Events that agreed before it.
  std::string where;         ///< The phase, epoch, neuron and weight.
  std::string reference;
  std::string rtl;
};

/// Stops the simulation at a mismatch.
class MismatchFound : public std::runtime_error {
 public:
  explicit MismatchFound(const Mismatch& found) : runtime_error(found.where), mismatch(found) {}

  Mismatch mismatch;
};

}  // namespace cascore
