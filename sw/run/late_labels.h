#pragma once

#include <cstdint>
#include <deque>

#include "sw/learn/sample_stream.h"

namespace cascore {

/// A stream whose labels come `delay` samples late. A learner gets each sample twice: to answer it,
/// and after so many more answers to learn it. What is still due at the end is learned then.
class LateLabels final : public SampleStream {
 public:
  /// `source` must outlive it.
  LateLabels(SampleStream& source, std::int64_t delay) : source_(source), delay_(delay) {}

  bool next(Sample& sample) override;
  void answer(std::span<const float> outputs) override;
  [[nodiscard]] bool waits_for_answers() const override { return source_.waits_for_answers(); }
  void attach(const NetReader& read_net) override { source_.attach(read_net); }
  [[nodiscard]] bool is_about_to_read() const override;

 private:
  struct Lesson {
    std::int64_t due;  ///< When so many samples have been asked.
    Sample sample;
  };

  [[nodiscard]] bool has_lesson_due() const;

  SampleStream& source_;
  std::int64_t delay_;
  std::int64_t asked_ = 0;
  bool has_ended_ = false;
  std::deque<Lesson> lessons_;
  std::deque<bool> answers_wanted_;  ///< For each sample that the learner has yet to answer.
};

}  // namespace cascore
