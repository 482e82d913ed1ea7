#pragma once

#include <optional>

namespace cascore {

enum class DecimalMark : char { kPoint = '.', kComma = ',' };

/// Settles what a file may leave ambiguous. Messages ask for these options by the names below.
struct ReadOptions {
  std::optional<bool> header;          ///< --header yes|no
  std::optional<DecimalMark> decimal;  ///< --decimal point|comma
};

}  // namespace cascore
