#pragma once

#include <array>
#include <deque>
#include <optional>
#include <vector>

#include "sw/chip/net_timing.h"
#include "sw/chip/timing.h"
#include "sw/learn/whole_net/net_learner.h"
#include "tb/checkers/scoreboard.h"

namespace cascore {

/// The scoreboard of whole-net descent. The reference runs one row ahead.
///
/// The events are: each pass and each sweep with the cycle in which it starts, every bit of every
/// weight that a row meets, every output of both networks, the sums of each pass's losses, every
/// word written to memory, and every word of an answer.
class NetScoreboard final : public Scoreboard {
 public:
  NetScoreboard(const ChipJob& job, bool stalls);

  void before_edge(Core& core, std::int64_t cycle) override;
  void check_status(Bus& bus) override;
  void close(const ChipOutcome& rtl) override;

 private:
  /// The pseudo-inverse is the pool's pass.
  struct Solving {
    Solving(const ChipJob& job, const Job& reference_job);

    Expectation::Reference reference;
    Timing timing;
    Expectation expected;
  };
  struct Write {
    std::int64_t address = 0;
    Word word = 0;
  };

  [[nodiscard]] std::string describe_pass() const override;
  [[nodiscard]] std::string describe_weight(int unit, int neuron) const;
  [[nodiscard]] const NetPass& pass() const { return reference_.schedule().pass(); }

  void check_pass(const Pins& pins);
  void begin_pass();
  void close_pass(std::int64_t next_cycle);
  void expect_save();
  void set_deadline(std::int64_t cycles_left);

  void check_turn();
  void close_sweep();
  void expect_outputs(int network);
  void check_weights(const Pins& pins);
  void check_output(int network, Word rtl);
  void check_loss(const Pins& pins);
  void check_saved_word(const Pins& pins);

  Formats formats_;
  NetLearner reference_;
  NetImage image_;
  NetTiming timing_;
  std::optional<Solving> solving_;

  bool has_begun_ = false;
  bool awaits_sample_ = false;  ///< The RTL is in a pass that the reference cannot begin yet.
  std::int64_t pass_cycle_ = 0;
  std::int64_t deadline_ = 0;
  std::int64_t samples_ = 0;
  int sums_left_ = 0;
  std::deque<Write> writes_;
  std::deque<Expected> answers_;

  // Of the rows in the array.
  std::optional<RowPair> rows_;
  bool stands_in_ = false;  ///< The training network has the validation row, and then its own.
  std::int64_t sweep_cycle_ = 0;
  Eigen::MatrixXi masters_;
  std::int64_t weights_left_ = 0;
  std::array<std::deque<std::int64_t>, 2> outputs_;  ///< Of the training and validation networks.
  std::vector<float> values_;
  std::vector<float> errors_;
};

}  // namespace cascore
