// The scoreboard expects what a pass's steps say. These tests hold the steps to the reference, so
// that the RTL and the list cannot leave out the same work unnoticed.
#include <gtest/gtest.h>

#include "sw/learn/fixed_arithmetic.h"
#include "sw/learn/learner.h"
#include "tb/stimulus/random_job.h"
#include "tb/timeline.h"

namespace cascore {
namespace {

using Reference = Learner<FixedArithmetic>;

Eigen::MatrixXd row_words(Reference& reference, const Pass& pass) {
  const Shape& shape = reference.pool().parameters().shape;
  Eigen::MatrixXd words(pass.streaming ? 1 : shape.rows(),
                        RowMap{shape.outputs}.units() + reference.pool().max_units());
  for (int row = 0; row < words.rows(); ++row) {
    for (int word = 0; word < words.cols(); ++word) {
      words(row, word) = reference.rows().at(pass, row, word);
    }
  }
  return words;
}

void clear(Eigen::MatrixXd& changes, const Window& window) {
  changes.block(window.row, window.column, window.rows, window.columns).setZero();
}

void check_next_pass(Reference& reference, const Timing& timing, const Window& table) {
  const Pass pass = reference.schedule().pass();
  Eigen::MatrixXd weight_changes = reference.table().values(table);
  Eigen::MatrixXd word_changes = row_words(reference, pass);
  reference.step();
  weight_changes -= reference.table().values(table);
  word_changes -= row_words(reference, pass);

  timing.for_each_step(pass, reference.result(), [&](const Step& step) {
    if (step.kind != StepKind::kLog) clear(weight_changes, step.entries);
    clear(word_changes, step.row_words);
  });
  EXPECT_TRUE(weight_changes.isZero(0)) << name(pass.kind);
  EXPECT_TRUE(word_changes.isZero(0)) << name(pass.kind);
}

TEST(Steps, WriteAllThatTheReferenceChanges) {
  for (std::uint32_t seed = 1; seed <= 100; ++seed) {
    const TestJob test = random_job(kBaseChip, seed);
    SCOPED_TRACE(test.describe());
    ChipJob job = test.on(kBaseChip);
    job.chip.lanes = 2;  // Most passes then have several groups.
    Reference reference(FixedArithmetic(formats_of(job.chip)), job.job);
    const Timing timing = timing_of(job, reference.pool());

    // The reference's table and rows grow as they are used; here they are read whole.
    const Window table{0, 0, reference.pool().max_weights(),
                       TableMap(job.job.parameters).columns()};
    reference.table().store({table.rows, table.columns, 1, 1},
                            Weights::from(Eigen::MatrixXd::Zero(1, 1)));
    reference.rows().reserve_units(reference.pool().max_units());
    while (!reference.schedule().done() && !HasFailure()) check_next_pass(reference, timing, table);
  }
}

}  // namespace
}  // namespace cascore
