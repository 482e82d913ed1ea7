#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace cascore {

/// Zero-based row numbers of a table.
using Rows = std::vector<std::size_t>;

/// One column of a table. Each cell is a number in double precision, a text, or missing. It knows
/// how it was spelled, since `01` or `NA` may turn out to be a label.
/// A cell takes eight bytes, or four in a column of texts and small whole numbers.
class Column {
 public:
  explicit Column(std::string name) : name_(std::move(name)) {}

  /// A NaN makes a missing cell.
  static Column of_numbers(std::string name, const std::vector<double>& numbers);

  /// Cells are read as in a file: "2" is a number and "" is missing.
  static Column of_texts(std::string name, const std::vector<std::string>& texts);

  /// `number` must be finite in single precision. `spelling` is how a file wrote it, if one did.
  void add_number(double number, std::string_view spelling = {});
  /// The same, with a spelling that is kept even if it is a plain one.
  void add_spelled_number(double number, std::string_view spelling);

  /// A text that stands for a missing value, such as `NA`, adds a missing cell.
  void add_text(std::string_view text);
  /// Adds a text, whatever it says.
  void add_label(std::string_view text);
  void add_missing() { add_text(""); }

  /// Turns these cells, which must be missing, into the texts that marked them so.
  void read_as_texts(std::span<const std::size_t> rows);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::size_t size() const { return high_.size(); }

  [[nodiscard]] bool is_missing(std::size_t row) const { return high_[row] >= kFirstMark; }
  [[nodiscard]] bool is_number(std::size_t row) const { return high_[row] < kFirstText; }
  [[nodiscard]] bool is_text(std::size_t row) const { return !is_number(row) && !is_missing(row); }

  /// The value of a cell that is a number.
  [[nodiscard]] double number(std::size_t row) const {
    return high_[row] < kFirstSpelled ? std::bit_cast<double>(identity(row))
                                      : spelled_numbers_[high_[row] - kFirstSpelled];
  }

  /// Any cell as it was written, but with a decimal point.
  [[nodiscard]] std::string spelling(std::size_t row) const;
  /// The same, but empty when missing.
  [[nodiscard]] std::string label(std::size_t row) const {
    return is_missing(row) ? "" : spelling(row);
  }

  /// Equal for the cells of this column that have one spelling().
  [[nodiscard]] std::uint64_t identity(std::size_t row) const {
    return std::uint64_t{high_[row]} << 32 | (row < low_.size() ? low_[row] : 0);
  }

  /// The different texts, in order of first appearance, and a text cell's place among them.
  [[nodiscard]] const std::vector<std::string>& texts() const { return texts_.words; }
  [[nodiscard]] std::size_t text_index(std::size_t row) const { return high_[row] - kFirstText; }

  [[nodiscard]] Column select_rows(std::span<const std::size_t> rows) const;

 private:
  /// Texts, numbered in order of first appearance.
  struct Dictionary {
    std::uint32_t place_of(std::string_view word);

    std::vector<std::string> words;
    std::unordered_map<std::string, std::uint32_t> places;
  };

  // A cell holds the bits of a double. High halves that no number has index the dictionaries.
  static constexpr std::uint32_t kFirstSpelled = 0xFD00'0000;
  static constexpr std::uint32_t kFirstText = 0xFE00'0000;
  static constexpr std::uint32_t kFirstMark = 0xFF00'0000;

  std::string name_;
  std::vector<std::uint32_t> high_;
  std::vector<std::uint32_t> low_;  // ends with the last one that is not 0
  Dictionary spellings_;
  std::vector<double> spelled_numbers_;
  Dictionary texts_;
  Dictionary marks_;
};

}  // namespace cascore
