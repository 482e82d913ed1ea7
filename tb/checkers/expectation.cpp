#include "tb/checkers/expectation.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sw/chip/memory_weights.h"

namespace cascore {

Expectation::Expectation(Reference& reference, const Chip& chip, const Layout& layout)
    : reference_(reference),
      pool_(reference.pool()),
      parameters_(pool_.parameters()),
      arithmetic_(formats_of(chip)),
      table_(parameters_),
      layout_(layout),
      lanes_(chip.lanes),
      table_words_(layout_.rows_base) {}

void Expectation::advance() {
  pass_ = reference_.schedule().pass();
  reference_.step();
  epoch_ = reference_.schedule().epochs();
  samples_ += pass_.kind == PassKind::kReceive ? 1 : 0;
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
      expect_sums(table_.outputs(pass_.next_output_buffer, pass_.units));
      expect_error(0);
      break;
    case PassKind::kValidate:
      expect_error(0);
      break;
    case PassKind::kResiduals:
      expect_row_words(shape.train_rows, RowMap::residuals(), shape.outputs);
      break;
    case PassKind::kSeed:
    case PassKind::kCandidates:
      expect_pool();
      break;
    case PassKind::kInstall:
    case PassKind::kRecall:
      expect_neuron();
      break;
    case PassKind::kReceive:
      if (reference_.result().ended) break;
      expect_row_words(1, RowMap{shape.outputs}.targets(), shape.outputs + shape.first_units());
      break;
    case PassKind::kAnswer:
      expect_answer();
      break;
  }
}

/// With a `first_candidate`, each group's scores follow its sums.
void Expectation::expect_sums(const Window& window, int cohort, int first_candidate) {
  const Format format = Formats::mean();
  const Eigen::MatrixXd& products = reference_.sums().products.at(cohort);
  for (int first = 0; first < window.columns; first += lanes_) {
    const int end = std::min(first + lanes_, window.columns);
    for (int row = 0; row < window.rows; ++row) {
      for (int column = first; column < end; ++column) {
        sums_.push_back({{format.code(products(row, column)), format.fraction},
                         false,
                         row,
                         window.column + column});
      }
    }
    for (int column = first; first_candidate >= 0 && column < end; ++column) {
      expect_error(first_candidate + column);
    }
  }
}

void Expectation::expect_error(int column) {
  const Format format = Formats::mean();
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
  expect_sums(gram);
  const int shift = mean_shift(parameters_.shape.train_rows);
  for (const Sum& sum : sums_) {
    expect_entry(sum.row, sum.column, static_cast<std::uint32_t>(sum.value.code >> shift));
  }
}

void Expectation::expect_pool() {
  const bool seeds = pass_.kind == PassKind::kSeed;
  int index = 0;
  pool_.for_each_cohort(pass_, [&](const Cohort& cohort) {
    const Window window = table_.pool(pass_.pool_buffer ^ (seeds ? 0 : 1), cohort);
    expect_weights(window);
    if (!seeds) expect_sums(window, index++, pass_.scored ? cohort.first : -1);
  });
}

void Expectation::expect_answer() {
  const Format format = arithmetic_.formats().value;
  for (const float output : reference_.sums().answer) {
    answers_.push_back({format.code(output), format.fraction});
  }
  if (!pass_.learns) return;
  expect_weights(table_.outputs(pass_.output_buffer, pass_.units));
  expect_sums(table_.outputs(pass_.output_buffer, pass_.units));
}

void Expectation::expect_neuron() {
  const Cohort neuron = pool_.cohort_of(pass_.neuron);
  const Window frozen = table_.frozen(pass_.hidden, neuron);
  expect_row_words(pass_.streaming ? 1 : parameters_.shape.rows(),
                   RowMap{parameters_.shape.outputs}.units() + pass_.units, neuron.outputs);
  if (pass_.kind == PassKind::kRecall) return;
  expect_weights(frozen);
  expect_weights(table_.outgoing(pass_.output_buffer, pass_.units, neuron.outputs));
  int row = -Chip::log_rows();
  for (const auto entry : to_log(reference_.schedule().recruits().back())) {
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
    const bool is_weight =
        address % layout_.table_stride % Layout::kEntryWords == 0 && address >= layout_.entry(0, 0);
    return Expected{*word, is_weight ? formats.weight.fraction : 0};
  }
  const auto [row, word] = std::div(address - layout_.rows_base, std::int64_t{layout_.row_stride});
  const std::int64_t column = word - row_words_.column;
  if (row >= row_words_.rows || column < 0 || column >= row_words_.columns) return std::nullopt;
  auto seen = row_words_seen_[row * row_words_.columns + column];
  if (seen) return std::nullopt;
  seen = true;
  --words_left_;
  return Expected{formats.value.code(reference_.rows().at(pass_, row, word)),
                  formats.value.fraction};
}

std::optional<Expected> Expectation::take_answer() {
  if (answers_.empty()) return std::nullopt;
  const Expected answer = answers_.front();
  answers_.pop_front();
  return answer;
}

std::int64_t Expectation::events_left() const {
  return words_left_ + static_cast<std::int64_t>(sums_.size() - next_sum_);
}

std::string Expectation::describe_pass() const {
  if (pass_.streaming) return fmt::format("phase {}, sample {}", name(pass_.kind), samples_);
  const bool adding = pass_.kind >= PassKind::kResiduals;
  return fmt::format("phase {}, epoch {}, {} neuron {}", name(pass_.kind), epoch_,
                     adding ? "adding" : "after", pass_.hidden + (adding ? 1 : 0));
}

std::string Expectation::describe(const Sum& sum) const {
  if (!sum.is_error) {
    return describe_entry(sum.row, sum.column) +
           (pass_.kind == PassKind::kSolve ? ": sum of products" : ": gradient sum");
  }
  if (pass_.kind != PassKind::kCandidates) return "squared error";
  return fmt::format("candidate {}: {}", sum.column + 1,
                     parameters_.correlate ? "covariance score" : "squared error");
}

std::string Expectation::describe_word(std::int64_t address) const {
  if (address >= layout_.rows_base) {
    const auto [row, word] =
        std::div(address - layout_.rows_base, std::int64_t{layout_.row_stride});
    if (word < parameters_.shape.outputs) {
      return fmt::format("row {}: residual of output {}", row + 1, word + 1);
    }
    return fmt::format("row {}: word {}", row + 1, word);
  }
  const auto [row, word] = std::div(static_cast<int>(address), layout_.table_stride);
  return describe_entry(row - Chip::log_rows(), word / Layout::kEntryWords) +
         (word % Layout::kEntryWords == 0 ? ": value"
                                          : ": high word (the Rprop state of a weight)");
}

std::string Expectation::describe_entry(int row, int column) const {
  const int pool = table_.pool_column(0);
  const int frozen = table_.frozen_column(0);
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
  const int candidate = (column - pool) % table_.pool_size;
  const bool outgoing = candidate < parameters_.pool && row >= pass_.fan_in;
  return fmt::format(
      "candidate {}, {}", candidate + 1,
      outgoing ? fmt::format("weight to output {}", row - pass_.fan_in + 1) : weight);
}

}  // namespace cascore
