#pragma once

#include <optional>

#include "sw/data/problem.h"
#include "sw/run/settings.h"

namespace cascore {

/// The same number of samples of each class that has any, in the order of the rows: each row is
/// repeated until its class is as common as the commonest. The result has at most 8 times as many
/// rows, and at most `most_rows` if that is no fewer than there are. To stay within that, a common
/// class is thinned evenly, and `notes` says so.
Samples balanced(const EncodedRows& rows, Eigen::Index most_rows, Notes& notes);

/// The samples that a job learns and validates on: those of `prepared`, which must outlive this,
/// or balanced ones that the engine has room for.
class JobRows {
 public:
  JobRows(const Prepared& prepared, const Settings& settings, Notes& notes);

  [[nodiscard]] const Samples& train() const;
  [[nodiscard]] const Samples& validation() const;

 private:
  const Prepared& prepared_;
  std::optional<Samples> train_;
  std::optional<Samples> validation_;
};

}  // namespace cascore
