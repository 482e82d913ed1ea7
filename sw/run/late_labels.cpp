#include "sw/run/late_labels.h"

#include <utility>

namespace cascore {

bool LateLabels::has_lesson_due() const {
  return !lessons_.empty() && (has_ended_ || lessons_.front().due <= asked_);
}

bool LateLabels::is_about_to_read() const {
  return !has_ended_ && !has_lesson_due() && source_.is_about_to_read();
}

bool LateLabels::next(Sample& sample) {
  if (!has_ended_ && !has_lesson_due()) {
    has_ended_ = !source_.next(sample);
    if (!has_ended_) {
      ++asked_;
      if (sample.learns) lessons_.push_back({asked_ + delay_, sample});
      sample.learns = false;
      answers_wanted_.push_back(true);
      return true;
    }
  }
  if (lessons_.empty()) return false;
  sample = std::move(lessons_.front().sample);
  lessons_.pop_front();
  answers_wanted_.push_back(false);
  return true;
}

void LateLabels::answer(std::span<const float> outputs) {
  const bool is_wanted = answers_wanted_.front();
  answers_wanted_.pop_front();
  if (is_wanted) source_.answer(outputs);
}

}  // namespace cascore
