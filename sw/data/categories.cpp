#include "sw/data/categories.h"

#include <map>
#include <unordered_set>

#include "sw/data/cell_text.h"

namespace cascore {

std::vector<std::string> distinct_labels(const Column& column, std::span<const std::size_t> rows,
                                         std::size_t most) {
  std::map<double, std::size_t> numbers;  // each with a row that holds it
  std::map<std::string, std::size_t> texts;
  std::vector<bool> text_seen(column.texts().size());
  for (const std::size_t row : rows) {
    if (column.is_number(row)) {
      numbers.try_emplace(column.number(row), row);
    } else if (column.is_text(row) && !text_seen[column.text_index(row)]) {
      text_seen[column.text_index(row)] = true;
      texts.try_emplace(label_key(column.label(row)), row);
    }
    if (numbers.size() + texts.size() > most) break;
  }
  std::vector<std::string> labels;
  std::unordered_set<std::string> keys;
  const auto add = [&](std::size_t row) {
    if (keys.insert(label_key(column.label(row))).second) labels.push_back(column.label(row));
  };
  for (const auto& [number, row] : numbers) add(row);
  for (const auto& [key, row] : texts) add(row);
  return labels;
}

LabelMatcher::LabelMatcher(const Column& column, const std::vector<std::string>& labels)
    : column_(column) {
  std::unordered_map<std::string, int> by_lower_case;
  for (int index = 0; const std::string& label : labels) {
    by_key_.emplace(label_key(label), index);
    const auto [entry, is_new] = by_lower_case.emplace(lower_case(label), index);
    if (!is_new) entry->second = kNoMatch;
    ++index;
  }
  for (const std::string& text : column.texts()) {
    if (const auto exact = by_key_.find(label_key(text)); exact != by_key_.end()) {
      text_matches_.push_back(exact->second);
    } else {
      const auto loose = by_lower_case.find(lower_case(text));
      text_matches_.push_back(loose == by_lower_case.end() ? kNoMatch : loose->second);
    }
  }
}

int LabelMatcher::match(std::size_t row) const {
  if (column_.is_missing(row)) return kNoMatch;
  if (column_.is_text(row)) return text_matches_[column_.text_index(row)];
  const auto found = by_key_.find(format_number(column_.number(row)));
  return found == by_key_.end() ? kNoMatch : found->second;
}

}  // namespace cascore
