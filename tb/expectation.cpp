#include "tb/expectation.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sw/chip/memory_weights.h"

namespace cascore {

Expectation::Expectation(Reference& reference, const Parameters& parameters, const Chip& chip)
    : reference_(reference),
      parameters_(parameters),
      arithmetic_(formats_of(chip)),
      table_(parameters),
      layout_(Layout::packed(parameters)),
      lanes_(chip.lanes),
      table_words_(layout_.rows_base) {}

void Expectation::advance() {
  pass_ = reference_.schedule().pass();
  reference_.step();
  epoch_ = reference_.schedule().epochs();
  sums_.clear();
  next_sum_ = 0;
  row_words_ = {};

  const Shape& shape = parameters_.shape;
  switch (pass_.kind) {
    case PassKind::kSolve:
      expect_gram();
      expect_weights(table_.outputs(pass_.output_buffer, pass_.units));
      break;
    case PassKind::kOutputs:
      expect_weights(table_.outputs(pass_.next_output_buffer, pass_.units));
      expect_sums(written_, false);
      expect_error(0);
      break;
    case PassKind::kValidate:
      expect_error(0);
      break;
    case PassKind::kResiduals:
      expect_row_words(shape.train_rows, RowMap::residuals(), shape.outputs);
      break;
    case PassKind::kSeed:
      expect_weights(table_.pool(pass_.pool_buffer, pass_.fan_in));
      break;
    case PassKind::kCandidates:
      expect_weights(table_.pool(pass_.pool_buffer ^ 1, pass_.fan_in));
      expect_sums(written_, pass_.scored);
      break;
    case PassKind::kInstall:
      expect_install();
      break;
  }
}

void Expectation::expect_sums(const Window& window, bool error_per_column) {
  const Format format = arithmetic_.formats().mean();
  for (int first = 0; first < window.columns; first += lanes_) {
    const int end = std::min(first + lanes_, window.columns);
    for (int row = 0; row < window.rows; ++row) {
      for (int column = first; column < end; ++column) {
        const std::int64_t code = format.code(reference_.sums().products(row, column));
        sums_.push_back({{code, format.fraction}, false, row, column});
      }
    }
    for (int column = first; error_per_column && column < end; ++column) expect_error(column);
  }
}

void Expectation::expect_error(int column) {
  const Format format = arithmetic_.formats().mean();
  const auto code = static_cast<std::int64_t>(reference_.sums().errors.at(column) * format.scale());
  sums_.push_back({{code, format.fraction}, true, 0, column});
}

void Expectation::expect_entry(int row, int column, std::uint32_t entry) {
  std::array<Word, Layout::kEntryWords> words{};
  write_entry(words.data(), entry);
  std::copy(words.begin(), words.end(), table_words_.begin() + layout_.entry(row, column));
  words_left_ += Layout::kEntryWords;
}

void Expectation::expect_weights(const Window& window) {
  written_ = window;
  Weights weights;
  reference_.table().load(window, weights);
  for (int row = 0; row < window.rows; ++row) {
    for (int column = 0; column < window.columns; ++column) {
      expect_entry(window.row + row, window.column + column,
                   to_entry(weights, row, column, arithmetic_.formats().weight));
    }
  }
}

void Expectation::expect_gram() {
  const Window gram = table_.gram();
  expect_sums(gram, false);
  const int shift = mean_shift(parameters_.shape.train_rows);
  for (const Sum& sum : sums_) {
    expect_entry(sum.row, gram.column + sum.column,
                 static_cast<std::uint32_t>(sum.value.code >> shift));
  }
}

void Expectation::expect_install() {
  const Window frozen = table_.frozen(pass_.hidden, pass_.fan_in);
  expect_row_words(parameters_.shape.rows(),
                   RowMap{parameters_.shape.outputs}.units() + pass_.units, 1);
  expect_weights(frozen);
  expect_weights(table_.outgoing(pass_.output_buffer, pass_.units));
  int row = -Chip::log_rows();
  for (const auto entry : to_log(reference_.schedule().recruits().back(), arithmetic_.formats())) {
    expect_entry(row++, frozen.column, entry);
  }
}

void Expectation::expect_row_words(int rows, int first_word, int words) {
  row_words_ = {0, first_word, rows, words};
  row_words_seen_.assign(static_cast<std::size_t>(rows) * words, false);
  words_left_ += std::ssize(row_words_seen_);
}

std::optional<Expectation::Sum> Expectation::take_sum() {
  if (next_sum_ == sums_.size()) return std::nullopt;
  return sums_[next_sum_++];
}

std::optional<Expected> Expectation::take_word(std::int64_t address) {
  const Formats& formats = arithmetic_.formats();
  if (address < layout_.rows_base) {
    const std::optional<Word> word = std::exchange(table_words_[address], std::nullopt);
    if (!word) return std::nullopt;
    --words_left_;
    const bool is_weight = address % Layout::kEntryWords == 0 && address >= layout_.entry(0, 0);
    return Expected{*word, is_weight ? formats.weight.fraction : 0};
  }
  const auto [row, word] = std::div(address - layout_.rows_base, std::int64_t{layout_.row_stride});
  const std::int64_t column = word - row_words_.column;
  if (row >= row_words_.rows || column < 0 || column >= row_words_.columns) return std::nullopt;
  auto seen = row_words_seen_[row * row_words_.columns + column];
  if (seen) return std::nullopt;
  seen = true;
  --words_left_;
  return Expected{reference_.rows()[row][word], formats.value.fraction};
}

std::int64_t Expectation::events_left() const {
  return words_left_ + static_cast<std::int64_t>(sums_.size() - next_sum_);
}

std::string Expectation::describe_pass() const {
  const bool adding = pass_.kind >= PassKind::kResiduals;
  return fmt::format("phase {}, epoch {}, {} neuron {}", name(pass_.kind), epoch_,
                     adding ? "adding" : "after", pass_.hidden + (adding ? 1 : 0));
}

std::string Expectation::describe(const Sum& sum) const {
  if (!sum.is_error) {
    const int first = pass_.kind == PassKind::kSolve ? table_.gram().column : written_.column;
    return describe_entry(sum.row, first + sum.column) +
           (pass_.kind == PassKind::kSolve ? ": sum of products" : ": gradient sum");
  }
  if (pass_.kind != PassKind::kCandidates) return "squared error";
  return fmt::format("candidate {}: squared error", sum.column + 1);
}

std::string Expectation::describe_word(std::int64_t address) const {
  if (address >= layout_.rows_base) {
    const auto [row, word] =
        std::div(address - layout_.rows_base, std::int64_t{layout_.row_stride});
    if (word < parameters_.shape.outputs) {
      return fmt::format("row {}: residual of output {}", row + 1, word + 1);
    }
    return fmt::format("row {}: activation in word {}", row + 1, word);
  }
  const auto [row, word] = std::div(static_cast<int>(address), layout_.table_stride);
  return describe_entry(row - Chip::log_rows(), word / Layout::kEntryWords) +
         (word % Layout::kEntryWords == 0 ? ": value"
                                          : ": high word (the Rprop state of a weight)");
}

std::string Expectation::describe_entry(int row, int column) const {
  const int pool = table_.pool(0, 0).column;
  const int frozen = table_.frozen(0, 0).column;
  const std::string weight = row == 0 ? "weight 0 (bias)" : fmt::format("weight {}", row);
  if (column < pool) {
    return fmt::format("output {}, {}", column % parameters_.shape.outputs + 1, weight);
  }
  if (pass_.kind == PassKind::kSolve) {
    return fmt::format("normal equations, row {}, column {}", row, column - pool);
  }
  if (column >= frozen) {
    return fmt::format("neuron {}, {}", column - frozen + 1, row < 0 ? "log" : weight);
  }
  return fmt::format(
      "candidate {}, {}", (column - pool) % parameters_.pool + 1,
      row < pass_.fan_in ? weight : fmt::format("weight to output {}", row - pass_.fan_in + 1));
}

}  // namespace cascore
