#include "tb/checkers/expectation.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

#include "sw/chip/memory_weights.h"

namespace cascore {

Expectation::Expectation(Reference& reference, const Timing& timing, const Chip& chip,
                         const Layout& layout)
    : reference_(reference),
      timing_(timing),
      parameters_(reference.pool().parameters()),
      arithmetic_(formats_of(chip)),
      table_(parameters_),
      layout_(layout),
      table_words_(layout_.rows_base) {}

void Expectation::advance() {
  pass_ = reference_.schedule().pass();
  reference_.step();
  epoch_ = reference_.schedule().epochs();
  samples_ += pass_.kind == PassKind::kReceive ? 1 : 0;
  sums_.clear();
  next_sum_ = 0;
  row_words_ = {};
  timing_.for_each_step(pass_, reference_.result(), [this](const Step& step) { expect(step); });
}

void Expectation::expect(const Step& step) {
  if (step.row_words.rows > 0) expect_row_words(step.row_words);
  switch (step.kind) {
    case StepKind::kMeans:
      return expect_means(step);
    case StepKind::kUpdate:
    case StepKind::kAdapt:
      expect_sums(step);
      return expect_weights(step.entries);
    case StepKind::kError:
    case StepKind::kScores:
      return expect_errors(step.group);
    case StepKind::kSend:
      return expect_answers(step.group);
    case StepKind::kLog:
      return expect_log(step.entries);
    default:
      if (step.entries.rows > 0) expect_weights(step.entries);
  }
}

void Expectation::expect_sums(const Step& step) {
  const Format format = Formats::mean();
  // A chip has no siblings, so the single neurons are one cohort and each source's copies another.
  const Eigen::MatrixXd& products = reference_.sums().products.at(step.group.cohort.source);
  for (int row = 0; row < step.entries.rows; ++row) {
    for (int lane = 0; lane < step.group.size; ++lane) {
      const Expected sum{format.code(products(row, step.group.first + lane)), format.fraction};
      sums_.push_back({sum, false, row, step.entries.column + lane});
    }
  }
}

void Expectation::expect_means(const Step& step) {
  const std::size_t earlier = sums_.size();
  expect_sums(step);
  const int shift = mean_shift(parameters_.shape.train_rows);
  for (const Sum& sum : std::span(sums_).subspan(earlier)) {
    expect_entry(sum.row, sum.column, static_cast<std::uint32_t>(sum.value.code >> shift));
  }
}

void Expectation::expect_errors(const LaneGroup& group) {
  const Format format = Formats::mean();
  for (int lane = 0; lane < group.size; ++lane) {
    const int place = group.cohort.first + group.first + lane;
    const auto code =
        static_cast<std::int64_t>(reference_.sums().errors.at(place) * format.scale());
    sums_.push_back({{code, format.fraction}, true, 0, place});
  }
}

void Expectation::expect_answers(const LaneGroup& group) {
  const Format format = arithmetic_.formats().value;
  for (int lane = 0; lane < group.size; ++lane) {
    answers_.push_back(
        {format.code(reference_.sums().answer.at(group.first + lane)), format.fraction});
  }
}

void Expectation::expect_entry(int row, int column, std::uint32_t entry) {
  std::array<Word, Layout::kEntryWords> words{};
  write_entry(words.data(), entry);
  std::ranges::copy(words, table_words_.begin() + layout_.entry(row, column));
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

void Expectation::expect_log(const Window& window) {
  int row = window.row;
  for (const auto entry : to_log(reference_.schedule().recruits().back())) {
    expect_entry(row++, window.column, entry);
  }
}

/// The steps of one pass write the same rows, each to the right of the one before.
void Expectation::expect_row_words(const Window& words) {
  if (row_words_.rows == 0) row_words_ = {words.row, words.column, words.rows, 0};
  row_words_.columns += words.columns;
  row_words_seen_.assign(static_cast<std::size_t>(row_words_.rows) * row_words_.columns, false);
  words_left_ += std::int64_t{words.rows} * words.columns;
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
