#include "sw/data/release_1.h"

#include <algorithm>
#include <map>
#include <regex>
#include <set>

#include "sw/data/cell_encoder.inc"
#include "sw/data/cell_text.h"
#include "sw/data/column_kind.h"
#include "sw/data/data_limits.h"

namespace cascore::release_1 {
namespace {

/// Numbers had single precision and one spelling each. `NaN` and a Unicode minus made a text.
Column as_read_then(const Column& column) {
  Column then(column.name());
  std::map<double, std::string> spellings;
  for (std::size_t row = 0; row < column.size(); ++row) {
    const std::string cell = column.spelling(row);
    const bool is_nan = column.is_missing(row) && lower_case(cell).ends_with("nan");
    if (column.is_text(row) || is_nan || cell.contains("\u2212")) {
      then.add_label(cell);
    } else if (column.is_missing(row)) {
      then.add_missing();
    } else {
      const double number = cascore_in_single_precision(column.number(row));
      if (spellings.size() <= kMaxCategories) spellings.try_emplace(number, cell);
      const auto spelled = spellings.find(number);
      spelled == spellings.end() ? then.add_number(number)
                                 : then.add_spelled_number(number, spelled->second);
    }
  }
  return then;
}

bool has_more_numbers_than(const Column& column, std::size_t count) {
  std::set<double> seen;
  for (std::size_t row = 0; row < column.size() && seen.size() <= count; ++row) {
    if (column.is_number(row)) seen.insert(column.number(row));
  }
  return seen.size() > count;
}

/// Whether the column was taken for an id or a date.
bool was_left_out(const Column& column, const ColumnKind& kind) {
  const std::string& name = column.name();
  // The rules looked at no more than the end of a long name.
  constexpr std::size_t kLongest = 48;
  const std::string end = name.substr(name.size() - std::min(name.size(), kLongest + 1));
  const auto is_named = [&](const char* any_case, const char* this_case) {
    return std::regex_search(lower_case(end), std::regex(any_case)) ||
           std::regex_search(end, std::regex(this_case));
  };
  const bool named_id =
      is_named("^(id|idx|index|#|rowid|unnamed: 0)$|[-_ ]id$", "Id$|[a-z{|}~]ID$");
  if (kind.texts > 0) {
    return kind.content == ColumnKind::Content::kTextDates || holds_free_text(column, kind) ||
           named_id;
  }
  const bool counts_time =
      (kind.is_sorted() && kind.least > 6.3e8) || holds_packed_dates(column, kind);
  if (is_named("^date(time)?$|timestamp$|[_ ]date$", "Date$") ||
      (counts_time && kind.different_numbers > kFewValues)) {
    return true;
  }
  const bool counts_rows = kind.numbers > kFewValues &&
                           kind.greatest - kind.least + 1 == static_cast<double>(kind.numbers) &&
                           never_repeats(column);
  const bool loosely_named = name.size() <= kLongest &&
                             is_named("^id[-_ ]|^(n[or]\\.?|row|record|key|serial)$", "[iI][dD]$");
  const std::size_t many = std::clamp<std::size_t>(kind.numbers - 1, kFewValues, 1000);
  return kind.whole &&
         (counts_rows || named_id || (loosely_named && has_more_numbers_than(column, many)));
}

Schema choose_schema(const Table& table, const SchemaOptions& options, Notes& notes) {
  Schema schema = choose_targets(table, options, notes);
  schema.keeps_wild_targets = true;
  const std::vector<InputCandidate> candidates = input_candidates(table, options, schema);
  for (const auto& [position, kept, categorical] : candidates) {
    const Column& column = table.columns[position];
    const ColumnKind kind = find_kind(column);
    const bool trusted = kind.texts == 0 && (table.declared_targets > 0 || candidates.size() == 1);
    const bool labels_rows =
        table.has_header && column.name() == default_column_name(0) && kind.whole;
    if (kind.content == ColumnKind::Content::kEmpty) continue;
    if (kept || categorical || trusted || !(labels_rows || was_left_out(column, kind))) {
      schema.inputs.push_back({position, categorical || kind.texts > 0});
    }
  }
  return schema;
}

}  // namespace

Problem load_problem(const DataOptions& options) {
  SchemaOptions schema_options = options.schema;
  schema_options.marks = Marks::kMissing;
  return load_problem_with(
      options,
      [](Table& table) {
        std::ranges::transform(table.columns, table.columns.begin(), as_read_then);
      },
      [&](const Table& table, Notes& notes) {
        return release_1::choose_schema(table, schema_options, notes);
      });
}

Prepared prepare(const Problem& problem, PrepareOptions options, std::uint64_t seed) {
  options.repeats_together = false;
  Prepared prepared = cascore::prepare(problem, options, seed);
  prepared.encoding.single_precision = true;
  return prepared;
}

}  // namespace cascore::release_1
