#include "sw/data/record_sample.h"

#include <algorithm>
#include <map>
#include <utility>

#include "sw/data/cell_text.h"
#include "sw/data/field_splitter.h"
#include "sw/data/table_layout.h"

namespace cascore {
namespace {

std::size_t commonest_width(const std::vector<SampledRecord>& records) {
  std::map<std::size_t, std::size_t> counts;
  for (const SampledRecord& record : records) ++counts[record.fields.size()];
  std::pair<std::size_t, std::size_t> best;  // count and width: a tie goes to the wider
  for (const auto& [width, count] : counts) best = std::max(best, {count, width});
  return best.second;
}

RecordSample cut(const std::vector<std::string_view>& lines, std::size_t first, char separator) {
  RecordSample sample;
  sample.separator = separator;
  FieldSplitter splitter(separator);
  for (std::size_t at = first; at < lines.size(); ++at) {
    const std::size_t line = at + 1;
    const bool comment = is_comment(lines[at]);
    auto status = splitter.feed(lines[at].substr(comment ? 1 : 0));
    while (status == FieldSplitter::Status::kInsideQuotes && at + 1 < lines.size()) {
      status = splitter.feed(lines[++at]);
    }
    const auto& fields = splitter.fields();
    if (status != FieldSplitter::Status::kComplete) {
      sample.records.push_back({line, {std::string(lines[line - 1])}});
    } else if (!std::ranges::all_of(fields, &std::string_view::empty)) {
      (comment ? sample.comments : sample.records)
          .push_back({line, {fields.begin(), fields.end()}});
    }
  }
  sample.width = commonest_width(sample.records);
  return sample;
}

/// How many records have the common width, and the share of numbers among their fields.
std::pair<std::size_t, double> fitness(const RecordSample& sample) {
  std::size_t regular = 0;
  std::size_t filled = 0;
  std::size_t numbers = 0;
  for (const auto& [line, fields] : sample.records) {
    // In "1, 2, 3" the blanks are padding.
    const auto ends_in_separator = [](const std::string& field) {
      return field.ends_with(',') || field.ends_with(';');
    };
    const bool padded =
        sample.separator == kBlanks && std::ranges::any_of(fields, ends_in_separator);
    if (fields.size() != sample.width || sample.width < 2 || padded) continue;
    ++regular;
    filled += fields.size() - std::ranges::count(fields, "");
    numbers += std::ranges::count_if(fields, is_any_number);
  }
  return {regular, filled == 0 ? 0 : static_cast<double>(numbers) / static_cast<double>(filled)};
}

}  // namespace

bool is_any_number(std::string_view field) {
  return parse_number(field) || parse_number(field, DecimalMark::kComma);
}

RecordSample sample_records(const std::vector<std::string_view>& lines) {
  constexpr std::string_view kHint = "sep=";
  if (!lines.empty() && lines[0].starts_with(kHint) && lines[0].size() == kHint.size() + 1) {
    return cut(lines, 1, lines[0].back());
  }
  RecordSample best = cut(lines, 0, '\t');
  for (const char separator : {';', ',', '|', kBlanks}) {
    RecordSample other = cut(lines, 0, separator);
    if (fitness(other) > fitness(best)) best = std::move(other);
  }
  return best.width > 1 ? best : cut(lines, 0, ',');
}

}  // namespace cascore
