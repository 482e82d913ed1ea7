#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "sw/model/model.h"

namespace cascore {

/// Writes a model's answers as CSV: a heading, and then exactly one line for each row. A
/// classification also shows its outputs: near 1 or more speaks for a class, and near -1 or less
/// against it. Given a calibration, it shows probabilities in their place.
class AnswerWriter {
 public:
  AnswerWriter(const Encoding& encoding, std::function<void(std::string_view)> write,
               std::optional<Calibration> calibration = {});

  /// Writes the heading, unless that has been done.
  void begin();
  void add(const RowMatrix& outputs);
  /// A line of empty fields, and a note.
  void add_bad_row(const std::string& fault);

 private:
  [[nodiscard]] std::vector<std::string> heading() const;

  const Encoding& encoding_;
  std::function<void(std::string_view)> write_;
  std::optional<Calibration> calibration_;
  bool has_begun_ = false;
};

}  // namespace cascore
