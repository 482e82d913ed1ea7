#pragma once

#include <cstdint>
#include <optional>

#include "sw/learn/job.h"
#include "sw/learn/passes.h"
#include "sw/learn/schedule.h"

namespace cascore {

/// Sees each pass once it has been carried out, with the weights as it left them.
using PassObserver = std::function<void(const Pass&, const PassResult&, SharedWeights&)>;

/// The reference learner: a schedule, its passes, and the rows and weights that they work on.
template <typename Arithmetic>
class Learner {
 public:
  Learner(const Arithmetic& arithmetic, const Job& job);

  /// Runs the schedule's next pass.
  void step();
  /// Runs to the end.
  Outcome finish(const ProgressCallback& on_progress = {}, const PassObserver& on_pass = {});

  [[nodiscard]] Schedule& schedule() { return schedule_; }
  [[nodiscard]] const Pool& pool() const { return pool_; }
  [[nodiscard]] const PassSums& sums() const { return passes_.sums(); }
  [[nodiscard]] const PassResult& result() const { return result_; }
  [[nodiscard]] SharedWeights& table() { return table_; }
  [[nodiscard]] RowBlocks& rows() { return rows_; }

 private:
  Job job_;
  Pool pool_;
  std::optional<Formats> formats_;
  RowBlocks rows_;
  WeightTable table_;
  Passes<Arithmetic> passes_;
  Schedule schedule_;
  PassResult result_;
  std::uint64_t saturations_ = 0;
};

/// The least-squares output weights of a net without neurons.
Eigen::MatrixXd pseudo_inverse(const Job& job, const std::optional<Formats>& formats,
                               std::uint64_t& saturations);

/// Learns in floating point or, given formats, in the chip's arithmetic.
Outcome learn(const Job& job, const std::optional<Formats>& formats,
              const ProgressCallback& on_progress = {}, const PassObserver& on_pass = {});

}  // namespace cascore
