#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace cascore {

/// Zero-based row numbers of a table.
using Rows = std::vector<std::size_t>;

/// One column of a table. Each cell is a number, a text or missing, and takes four bytes.
/// Numbers have single precision, except that whole numbers (ids, times) are exact up to 2^48.
class Column {
 public:
  explicit Column(std::string name) : name_(std::move(name)) {}

  /// A NaN makes a missing cell.
  static Column of_numbers(std::string name, const std::vector<double>& numbers);

  /// Cells are read as in a file: "2" is a number and "" is missing.
  static Column of_texts(std::string name, const std::vector<std::string>& texts);

  /// `number` must be finite in single precision. `spelling` is how a file wrote it, if one did.
  void add_number(double number, std::string_view spelling = {});

  /// A text that stands for a missing value, such as `NA`, adds a missing cell.
  void add_text(std::string_view text);
  void add_missing() { cells_.push_back(kMissing); }

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::size_t size() const { return cells_.size(); }

  [[nodiscard]] bool is_missing(std::size_t row) const { return cells_[row] == kMissing; }
  [[nodiscard]] bool is_number(std::size_t row) const { return cells_[row] < kFirstText; }
  [[nodiscard]] bool is_text(std::size_t row) const { return !is_number(row) && !is_missing(row); }

  /// The value of a cell that is a number.
  [[nodiscard]] double number(std::size_t row) const {
    const double rounded = std::bit_cast<float>(cells_[row]);
    return row < remainders_.size() ? rounded + remainders_[row] : rounded;
  }

  /// Any cell as the user would write it; empty when missing.
  [[nodiscard]] std::string label(std::size_t row) const;

  /// The different texts, in order of first appearance, and a text cell's place among them.
  [[nodiscard]] const std::vector<std::string>& texts() const { return texts_; }
  [[nodiscard]] std::size_t text_index(std::size_t row) const { return cells_[row] - kFirstText; }

  [[nodiscard]] Column select_rows(std::span<const std::size_t> rows) const;

 private:
  // A cell holds the bits of a float. The negative quiet NaNs stand for texts and for "missing".
  static constexpr std::uint32_t kFirstText = 0xFFC0'0000;
  static constexpr std::uint32_t kMissing = 0xFFFF'FFFF;
  static constexpr std::size_t kMostSpellings = 100;

  std::string name_;
  std::vector<std::uint32_t> cells_;
  std::vector<float> remainders_;  // what rounding took from large whole numbers; usually empty
  std::vector<std::string> texts_;
  std::unordered_map<std::string, std::uint32_t> text_cells_;
  std::map<double, std::string> spellings_;  // so that a class "01" or "1.0" is printed as such
};

}  // namespace cascore
