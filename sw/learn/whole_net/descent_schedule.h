#pragma once

#include <cstdint>

#include "sw/learn/growth.h"
#include "sw/learn/whole_net/descent_state.h"
#include "sw/learn/whole_net/net_pass.h"

namespace cascore {

/// Cascade Back-Propagation in which every weight learns, after each row:
///
///     pseudo-inverse -> round -> round ... -> last descent on all rows
///                         ^-- add neurons --'
///
/// or a stream. Like Schedule, it touches no weight and no row. It pauses between rounds, and
/// between the stages of the last descent.
/// RTL twin: cascore_descent_sequencer.
class DescentSchedule {
 public:
  /// Of the parameters, it reads only those that have a register.
  DescentSchedule(const Parameters& parameters, const DescentRecipe& recipe, Standing standing);

  [[nodiscard]] bool done() const { return done_; }
  [[nodiscard]] const NetPass& pass() const { return pass_; }
  /// Takes the result of pass() and moves on to the next pass, or stops.
  void advance(const NetResult& result);
  void request_pause() { pause_requested_ = true; }

  [[nodiscard]] Stop stop() const { return stop_; }
  [[nodiscard]] const Standing& standing() const { return now_; }
  [[nodiscard]] const DescentRecipe& recipe() const { return recipe_; }
  /// Its error is a plain average.
  [[nodiscard]] Progress progress() const;
  /// Whether pass() is the last epoch of a round, or of a stage of the last descent.
  [[nodiscard]] bool closes_round() const { return phase_ == Phase::kEpoch && epochs_left_ == 1; }

 private:
  /// Why the pass is run.
  enum class Phase : std::uint8_t {
    kOpen,
    kSolve,
    kAdopt,  ///< Loads the solution.
    kJudge,  ///< Scores it on the validation rows.
    kDecay,
    kEpoch,
    kScore,   ///< Scores the net on the training rows.
    kKeep,    ///< Saves it as the kept net.
    kRevert,  ///< Loads that.
    kSpill,   ///< Saves it as the current net.
    kReload,  ///< Loads that, perhaps grown or rescaled.
    kSample,
    kFinish,
  };

  [[nodiscard]] bool streams() const { return parameters_.stages == Stages::kStream; }
  [[nodiscard]] bool validates() const { return parameters_.shape.validation_rows > 0; }
  [[nodiscard]] bool is_out_of_patience() const { return now_.idle_rounds >= recipe_.patience; }
  [[nodiscard]] bool is_grown() const;
  [[nodiscard]] bool beats_kept_net() const;

  void take_measures(const NetResult& result);
  void take_note();
  // Each gives the phase that follows.
  Phase after(const NetResult& result);
  Phase after_sample(const NetResult& result);
  Phase after_spill();
  Phase score_or_review();
  Phase after_score(bool missed);
  Phase review();
  Phase keep();
  Phase pause_or_go_on(bool reaches_pause);
  Phase begin_stage();
  Phase halve();
  Phase finish(Stop stop);
  void describe_pass();

  Parameters parameters_;
  DescentRecipe recipe_;
  Standing now_;
  Phase phase_ = Phase::kOpen;
  NetPass pass_;
  int stored_hidden_ = now_.hidden;
  Rescaling rescaling_;
  int epochs_left_ = 0;
  bool is_slow_ = false;
  Merit judged_;
  int train_error_ = 0;
  Stop stop_ = Stop::kNone;
  bool done_ = false;
  bool pause_requested_ = false;
};

}  // namespace cascore
