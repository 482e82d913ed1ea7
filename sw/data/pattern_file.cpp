#include "sw/data/pattern_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "sw/data/cell_text.h"
#include "sw/data/data_limits.h"
#include "sw/data/field_splitter.h"

namespace cascore {
namespace {

using Lines = std::vector<std::string_view>;

constexpr std::size_t kPreviewedLines = 20;

/// What a header promises.
struct Header {
  std::string_view format;
  std::size_t last_line = 0;
  std::size_t patterns = 0;
  std::size_t inputs = 0;
  std::size_t outputs = 0;
  std::optional<FileSplit> split;

  [[nodiscard]] std::size_t width() const { return inputs + outputs; }
};

/// Counts have 32 bits, so their sums cannot overflow.
std::optional<std::size_t> parse_count(std::string_view text) {
  std::uint32_t count = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, count);
  return error == std::errc() && stop == end ? std::optional<std::size_t>(count) : std::nullopt;
}

Lines words_of(std::string_view line) {
  Lines words;
  split_at_blanks(line, words);
  return words;
}

std::optional<Header> find_proben1_header(const LineReader& reader, const Lines& lines,
                                          std::size_t first) {
  constexpr std::array<std::string_view, 7> kKeys = {
      "bool_in=",      "real_in=",           "bool_out=",
      "real_out=",     "training_examples=", "validation_examples=",
      "test_examples="};
  if (!trim(lines[first]).starts_with(kKeys[0])) return std::nullopt;
  std::array<std::size_t, kKeys.size()> counts{};
  for (std::size_t k = 0; k < kKeys.size(); ++k) {
    const std::string_view line = first + k < lines.size() ? trim(lines[first + k]) : "";
    const auto count =
        line.starts_with(kKeys[k]) ? parse_count(trim(line.substr(kKeys[k].size()))) : std::nullopt;
    if (!count) {
      reader.fail(first + k + 1, fmt::format("a PROBEN1 header needs '{}' and a count here, not {}",
                                             kKeys[k], excerpt(line)));
    }
    counts[k] = *count;
  }
  const auto [bool_in, real_in, bool_out, real_out, training, validation, test] = counts;
  if (training == 0) reader.fail(first + 5, "there must be at least one training example");
  return Header{"PROBEN1",         first + kKeys.size(), training + validation + test,
                bool_in + real_in, bool_out + real_out,  FileSplit{training, validation}};
}

/// Three counts could also be the first row of a table, so the lines below them decide.
std::optional<Header> find_fann_header(const LineReader& reader, const Lines& lines,
                                       std::size_t first) {
  const bool has_commas = lines[first].contains(',');
  const auto values_of = [&](std::string_view line) {
    std::string spaced(line);
    if (has_commas) std::ranges::replace(spaced, ',', ' ');
    const Lines words = words_of(spaced);
    return std::vector<std::string>(words.begin(), words.end());
  };
  const auto words = values_of(lines[first]);
  if (words.size() != 3 || !std::ranges::all_of(words, [](const std::string& word) {
        return parse_count(word).has_value();
      })) {
    return std::nullopt;
  }
  const Header header{"FANN",
                      first + 1,
                      *parse_count(words[0]),
                      *parse_count(words[1]),
                      *parse_count(words[2]),
                      std::nullopt};

  std::vector<std::size_t> widths;
  for (std::size_t at = first + 1; at < lines.size(); ++at) {
    if (!trim(lines[at]).empty()) widths.push_back(values_of(lines[at]).size());
  }
  const bool is_rectangular =
      2 * static_cast<std::size_t>(std::ranges::count(widths, 3)) > widths.size();
  if (has_commas) {
    if (!is_rectangular && widths.size() > 1 && widths[0] == header.inputs &&
        widths[1] == header.outputs) {
      reader.fail(first + 1, "this looks like a FANN file with commas; replace them with spaces");
    }
    return std::nullopt;
  }
  const bool one_line_each = header.width() == 3 && header.inputs > 0 && header.outputs > 0;
  const bool two_lines_each = header.inputs == 3 && header.outputs == 3;
  const bool explains_rectangle = header.patterns > 0 && (one_line_each || two_lines_each);
  return !is_rectangular || explains_rectangle ? std::optional(header) : std::nullopt;
}

Table empty_table(const LineReader& reader, const Header& header) {
  if (header.patterns == 0 || header.inputs == 0 || header.outputs == 0) {
    reader.fail(header.last_line,
                fmt::format("the {} header gives {} patterns, {} inputs and {} outputs; there must "
                            "be at least one of each",
                            header.format, header.patterns, header.inputs, header.outputs));
  }
  if (header.width() > kMaxColumns || header.patterns > kMaxCells / header.width()) {
    reader.fail(
        header.last_line,
        fmt::format("the {} header gives {} patterns of {} values; the limits are {} values "
                    "a pattern and {} in all",
                    header.format, header.patterns, header.width(), kMaxColumns, kMaxCells));
  }
  Table table(reader.source(), {});
  for (std::size_t c = 1; c <= header.inputs; ++c)
    table.columns.emplace_back(fmt::format("x{}", c));
  for (std::size_t c = 1; c <= header.outputs; ++c)
    table.columns.emplace_back(fmt::format("y{}", c));
  table.has_header = false;
  table.declared_targets = header.outputs;
  table.split = header.split;
  return table;
}

/// What the body held, against what the header promised.
struct Tally {
  std::size_t values = 0;
  std::size_t first_surplus_line = 0;
  std::size_t first_odd_line = 0;  // neither a whole pattern, nor its inputs, nor its outputs
};

void check_tally(const LineReader& reader, const Header& header, const Tally& tally) {
  const std::size_t expected = header.patterns * header.width();
  if (tally.values == expected) return;
  const std::string fault =
      tally.values > expected
          ? "the surplus starts here"
          : fmt::format("it ends here with {} of the patterns missing or incomplete",
                        header.patterns - tally.values / header.width());
  const std::string advice =
      tally.first_odd_line != 0
          ? fmt::format("check the number of values on line {}", tally.first_odd_line)
          : "correct the header or the data";
  reader.fail(
      tally.values > expected ? tally.first_surplus_line : reader.line(),
      fmt::format("the {} header promises {} patterns of {} inputs and {} outputs, which is "
                  "{} values, but the file holds {} and {}; {}{}",
                  header.format, header.patterns, header.inputs, header.outputs, expected,
                  tally.values, fault, advice,
                  header.split ? "" : ", or pass --header no if this is a plain table"));
}

Table read_patterns(LineReader& reader, const Header& header) {
  Table table = empty_table(reader, header);
  const std::size_t expected = header.patterns * header.width();
  Tally tally;
  Lines words;
  std::size_t column = 0;
  while (const auto line = reader.next()) {
    if (reader.line() <= header.last_line) continue;
    split_at_blanks(*line, words);
    const std::array usual_lengths = {std::size_t{0}, header.inputs, header.outputs,
                                      header.width()};
    if (tally.first_odd_line == 0 && std::ranges::count(usual_lengths, words.size()) == 0) {
      tally.first_odd_line = reader.line();
    }
    for (const std::string_view word : words) {
      if (tally.values == expected) tally.first_surplus_line = reader.line();
      if (++tally.values > expected) continue;
      const auto number = parse_number(word);
      if (!number) {
        reader.fail(reader.line(),
                    fmt::format("{}, for {}, is not a finite number; a {} file holds only numbers "
                                "such as 0.75, up to 3.4e38",
                                excerpt(word), table.columns[column].name(), header.format));
      }
      if (column == 0) table.lines.push_back(static_cast<std::uint32_t>(reader.line()));
      table.columns[column].add_number(*number);
      if (++column == header.width()) column = 0;
    }
  }
  check_tally(reader, header, tally);
  return table;
}

}  // namespace

std::optional<Table> read_pattern_file(LineReader& reader) {
  const Lines lines = reader.preview(kPreviewedLines);
  std::size_t first = 0;
  while (first < lines.size() && trim(lines[first]).empty()) ++first;
  if (first == lines.size()) return std::nullopt;

  auto header = find_proben1_header(reader, lines, first);
  if (!header) header = find_fann_header(reader, lines, first);
  if (!header) return std::nullopt;
  return read_patterns(reader, *header);
}

}  // namespace cascore
