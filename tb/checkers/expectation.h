#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "sw/chip/timing.h"
#include "sw/learn/fixed_arithmetic.h"
#include "sw/learn/learner.h"

namespace cascore {

/// An integer that the RTL must show, and the fraction bits with which to read it.
struct Expected {
  std::int64_t code = 0;
  int fraction = 0;
};

/// All that the RTL must show during one pass. The steps of the pass say what is due, and a
/// reference that has just run it gives the values.
class Expectation {
 public:
  using Reference = Learner<FixedArithmetic>;

  /// An exact sum over the rows.
  struct Sum {
    Expected value;
    bool is_error = false;
    int row = 0;
    int column = 0;  ///< Of the weight table; for an error, the place in the pool.
  };

  /// The reference and the timing must outlive this.
  Expectation(Reference& reference, const Timing& timing, const Chip& chip, const Layout& layout);

  /// Steps the reference through its next pass.
  void advance();

  [[nodiscard]] const Pass& pass() const { return pass_; }

  /// The next sum, in the order of the chip's lanes; none if the pass has no more.
  std::optional<Sum> take_sum();
  /// The word due at an address, once; none if the pass has no business there.
  std::optional<Expected> take_word(std::int64_t address);
  /// The next word of the answer to a streamed sample.
  std::optional<Expected> take_answer();
  [[nodiscard]] std::int64_t events_left() const;

  // In the user's terms, with neurons, outputs and epochs counted from 1.
  [[nodiscard]] std::string describe_pass() const;
  [[nodiscard]] std::string describe(const Sum& sum) const;
  [[nodiscard]] std::string describe_word(std::int64_t address) const;

 private:
  void expect(const Step& step);
  void expect_sums(const Step& step);
  void expect_means(const Step& step);
  void expect_errors(const LaneGroup& group);
  void expect_answers(const LaneGroup& group);
  void expect_entry(int row, int column, std::uint32_t entry);
  void expect_weights(const Window& window);
  void expect_log(const Window& window);
  void expect_row_words(const Window& words);
  [[nodiscard]] std::string describe_entry(int row, int column) const;

  Reference& reference_;
  const Timing& timing_;
  const Parameters& parameters_;
  FixedArithmetic arithmetic_;
  TableMap table_;
  Layout layout_;

  Pass pass_;
  std::int64_t epoch_ = 0;
  std::int64_t samples_ = 0;
  std::vector<Sum> sums_;
  std::size_t next_sum_ = 0;
  std::vector<std::optional<Word>> table_words_;
  std::deque<Expected> answers_;
  Window row_words_;  ///< The words of the rows that it writes.
  std::vector<bool> row_words_seen_;
  std::int64_t words_left_ = 0;
};

}  // namespace cascore
