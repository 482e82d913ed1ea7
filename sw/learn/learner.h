#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "sw/learn/network.h"
#include "sw/learn/parameters.h"
#include "sw/learn/passes.h"
#include "sw/learn/samples.h"
#include "sw/learn/schedule.h"

namespace cascore {

/// What any engine needs to learn.
struct Job {
  Parameters parameters;
  const Samples& train;
  const Samples& validation;
};

/// What any engine returns.
struct Outcome {
  Network network;
  std::vector<Recruit> recruits;  ///< One for each hidden neuron of the network.
  Stop stop = Stop::kNone;
  std::int64_t epochs = 0;
  std::uint64_t saturations = 0;
};

/// Called often during a run. It may throw to abandon the run.
using ProgressCallback = std::function<void(const Progress&)>;

/// Writes the training rows, then the validation rows, as the passes expect them.
template <typename Arithmetic>
void write_rows(const Arithmetic& arithmetic, const Job& job,
                RowView<typename Arithmetic::Word> rows) {
  const RowMap map{job.parameters.shape.outputs};
  const auto to_word = [&](float value) { return arithmetic.to_word(value); };
  std::ptrdiff_t next = 0;
  for (const Samples* samples : {&job.train, &job.validation}) {
    for (Eigen::Index row = 0; row < samples->rows(); ++row) {
      auto* words = rows[next++];
      const auto targets = samples->targets.row(row);
      const auto inputs = samples->inputs.row(row);
      std::transform(targets.begin(), targets.end(), words + map.targets(), to_word);
      words[map.units()] = to_word(1);
      std::transform(inputs.begin(), inputs.end(), words + map.units() + 1, to_word);
    }
  }
}

/// The reference learner: a schedule, its passes, and the rows and weights that they work on.
template <typename Arithmetic>
class Learner {
 public:
  using Word = typename Arithmetic::Word;

  Learner(const Arithmetic& arithmetic, const Job& job);

  /// Runs the schedule's next pass.
  void step();
  /// Runs to the end.
  Outcome finish(const ProgressCallback& on_progress = {});

  [[nodiscard]] const Schedule& schedule() const { return schedule_; }
  [[nodiscard]] const PassSums& sums() const { return passes_.sums(); }
  [[nodiscard]] SharedWeights& table() { return table_; }
  [[nodiscard]] RowView<Word> rows() { return {words_.data(), words_.cols()}; }
  [[nodiscard]] std::uint64_t saturations() const { return saturations_; }

 private:
  void reserve_units(int units);

  Parameters parameters_;
  std::optional<Formats> formats_;
  Eigen::Matrix<Word, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> words_;
  WeightTable table_;
  Passes<Arithmetic> passes_;
  Schedule schedule_;
  std::uint64_t saturations_ = 0;
};

/// Learns in floating point or, given formats, in the chip's arithmetic.
Outcome learn(const Job& job, const std::optional<Formats>& formats,
              const ProgressCallback& on_progress = {});

}  // namespace cascore
