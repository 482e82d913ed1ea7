#include "sw/data/categories.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <unordered_set>

#include "sw/data/cell_encoder.inc"
#include "sw/data/cell_text.h"

namespace cascore {
namespace {

/// Whether a spelling is one that programs give to a whole amount, as `1`, `+1` and `1.0` are.
bool spells_whole_amount(const std::string& spelling, double number) {
  constexpr double kLargestExact = 1e15;
  const std::size_t first = spelling.find_first_of("0123456789");
  const bool padded = spelling[first] == '0' && is_digit(spelling[first + 1]);
  return !padded && number == std::trunc(number) && std::abs(number) < kLargestExact;
}

}  // namespace

std::string label_key(const Column& column, std::size_t row) {
  if (column.is_number(row)) return format_number(column.number(row));
  const std::string lowered = lower_case(column.label(row));
  return lowered == "true" || lowered == "false" ? lowered : column.label(row);
}

std::vector<std::string> distinct_labels(const Column& column, std::span<const std::size_t> rows,
                                         std::size_t most, bool as_written) {
  std::map<double, std::set<std::string>> numbers;
  std::map<std::string, std::string> texts;
  std::unordered_set<std::uint64_t> seen;
  for (const std::size_t row : rows) {
    if (column.is_missing(row) || !seen.insert(column.identity(row)).second) continue;
    if (column.is_number(row)) {
      numbers[column.number(row)].insert(column.label(row));
    } else {
      texts.try_emplace(label_key(column, row), column.label(row));
    }
    if (numbers.size() + texts.size() > most) break;
  }
  for (const auto& [number, spellings] : numbers) {
    for (const std::string& spelling : spellings) {
      as_written = as_written || (spellings.size() > 1 && !spells_whole_amount(spelling, number));
    }
  }
  std::vector<std::string> labels;
  for (const auto& [number, spellings] : numbers) {
    labels.insert(labels.end(), spellings.begin(),
                  as_written ? spellings.end() : std::next(spellings.begin()));
  }
  // A file's decimal mark can make a text of what is spelled like one of its numbers.
  const auto spelled = static_cast<std::ptrdiff_t>(labels.size());
  for (const auto& [key, text] : texts) {
    if (std::count(labels.begin(), labels.begin() + spelled, text) == 0) labels.push_back(text);
  }
  return labels;
}

LabelMatcher::LabelMatcher(const Column& column, const std::vector<std::string>& labels,
                           bool single_precision)
    : column_(column), labels_(labels.size()), single_precision_(single_precision) {
  std::ranges::transform(labels, labels_.begin(), &std::string::c_str);
}

int LabelMatcher::match(std::size_t row) const {
  const auto [entry, is_new] = found_.try_emplace(column_.identity(row));
  int& label = entry->second;
  if (!is_new) return label;
  const std::string text = column_.spelling(row);
  label = cascore_find_label(text.data(), text.data() + text.size(), labels_.data(),
                             static_cast<int>(labels_.size()));
  if (label == kNoMatch && single_precision_ && column_.is_number(row)) {
    label = find_rounded(column_.number(row));
  }
  return label;
}

int LabelMatcher::find_rounded(double number) const {
  const auto found = std::ranges::find_if(labels_, [&](const char* label) {
    const auto value = parse_number(label);
    return value && cascore_in_single_precision(*value) == cascore_in_single_precision(number);
  });
  return found == labels_.end() ? kNoMatch : static_cast<int>(found - labels_.begin());
}

}  // namespace cascore
