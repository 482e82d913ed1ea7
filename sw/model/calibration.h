#pragma once

#include <Eigen/Core>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <vector>

#include "sw/learn/samples.h"

namespace cascore {

/// Turns a classifier's outputs into probabilities: the softmax of scale x bent score + offset. A
/// class's score is its output; the one output of two classes stands for minus and plus itself.
struct Calibration {
  /// The default is a guess, for a net that has had no validation rows.
  double scale = 2;
  /// One for each class. Without any, the class with the highest score is the most probable.
  std::vector<double> offsets{};
  /// Outputs crowd towards their targets of -1 and 1, so a step there means more. This share of a
  /// score gives way to its fifth power, limited to 1.
  double bend = 0;

  /// A row for each row of outputs, and a column for each class.
  [[nodiscard]] Eigen::ArrayXXd probabilities(const RowMatrix& outputs) const;
};

/// The calibration that makes the true classes of some held-out rows most likely. Rows with a class
/// below 0 are left out, and without any others there is none. `with_offsets` is for a net that has
/// learned the classes in other proportions than these rows have.
std::optional<Calibration> calibrate(const RowMatrix& outputs, std::span<const int> classes,
                                     bool with_offsets);

nlohmann::ordered_json calibration_to_json(const Calibration& calibration);
/// Throws InputError, naming the field.
Calibration calibration_from_json(const nlohmann::json& json, std::size_t classes);

}  // namespace cascore
