#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "sw/learn/job.h"
#include "sw/learn/whole_net/descent_schedule.h"
#include "sw/learn/whole_net/row_plan.h"

namespace cascore {

/// Sees each pass once it has been carried out, before the schedule has its result.
using NetObserver = std::function<void(const DescentSchedule&, const NetResult&, const Array&)>;

/// The reference of whole-net descent: its schedule, and an array that holds the rows. A checker
/// can take it through a pass row by row:
///
///     begin_pass();  while (upcoming()) present();  end_pass();
class NetLearner {
 public:
  /// The job needs Parameters::whole_net. One that streams starts from a DescentState.
  NetLearner(const Job& job, const std::optional<Formats>& formats);
  NetLearner(const NetLearner&) = delete;
  NetLearner& operator=(const NetLearner&) = delete;

  /// Does all of the schedule's pass but its rows.
  void begin_pass();
  /// The rows that come next. A sample is row 0.
  [[nodiscard]] const std::optional<RowPair>& upcoming() const { return upcoming_; }
  /// `on_validation` is called while the array has the answer to a validation row.
  void present(const std::function<void()>& on_validation = {});
  void end_pass() { schedule_.advance(result_); }

  /// Runs to the end.
  Outcome finish(const ProgressCallback& on_progress = {}, const NetObserver& on_pass = {});

  [[nodiscard]] DescentSchedule& schedule() { return schedule_; }
  [[nodiscard]] const DescentSchedule& schedule() const { return schedule_; }
  [[nodiscard]] const Array& array() const { return *array_; }
  [[nodiscard]] const NetResult& result() const { return result_; }
  /// What has been saved.
  [[nodiscard]] const DescentState& saved() const { return saved_; }
  [[nodiscard]] std::uint32_t random_state() const { return random_state_; }
  /// Whether the upcoming row is learned, and not only scored.
  [[nodiscard]] bool learns() const;

 private:
  void load(const NetPass& pass);
  void save(const NetPass& pass);
  void take_packet();

  Job job_;
  std::optional<Formats> formats_;
  DescentState saved_;
  std::uint32_t random_state_;
  DescentSchedule schedule_;
  std::unique_ptr<Array> array_;
  Eigen::MatrixXd solution_;
  std::uint64_t solver_saturations_ = 0;
  std::optional<RowPlan> plan_;
  std::optional<RowPair> upcoming_;
  NetResult result_;
  Sample sample_;
  std::vector<float> outputs_;
  std::vector<float> errors_;
};

/// Where a job's run starts from: nothing, unless it has a `start`.
DescentState first_state(const Job& job);

/// What a run has come to that stopped with this state saved.
Outcome outcome_of(const Job& job, const DescentState& state, Stop stop,
                   const std::optional<Formats>& formats);

}  // namespace cascore
