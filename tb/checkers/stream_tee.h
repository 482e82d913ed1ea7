#pragma once

#include <array>
#include <deque>
#include <optional>

#include "sw/learn/sample_stream.h"

namespace cascore {

/// Shows one stream to two learners. Only the first one's answers and net are passed on.
class StreamTee {
 public:
  explicit StreamTee(SampleStream* source) : source_(source) {}
  StreamTee(const StreamTee&) = delete;
  StreamTee& operator=(const StreamTee&) = delete;

  SampleStream& first() { return first_; }
  SampleStream& second() { return second_; }

  /// Whether the second learner may take a sample. Of a stream that waits for its answers it gets
  /// only those that the first has had.
  [[nodiscard]] bool second_may_go_on() const {
    return !waiting_[1].empty() || !first_.waits_for_answers();
  }

 private:
  class Branch final : public SampleStream {
   public:
    Branch(StreamTee& tee, std::size_t index) : tee_(tee), index_(index) {}

    bool next(Sample& sample) override {
      auto& waiting = tee_.waiting_.at(index_);
      if (waiting.empty()) tee_.fetch();
      const std::optional<Sample> front = std::move(waiting.front());
      waiting.pop_front();
      if (front) sample = *front;
      return front.has_value();
    }

    void answer(std::span<const float> outputs) override {
      if (index_ == 0 && tee_.source_ != nullptr) tee_.source_->answer(outputs);
    }

    [[nodiscard]] bool waits_for_answers() const override {
      return tee_.source_ != nullptr && tee_.source_->waits_for_answers();
    }

    void attach(const NetReader& read_net) override {
      if (index_ == 0 && tee_.source_ != nullptr) tee_.source_->attach(read_net);
    }

   private:
    StreamTee& tee_;
    std::size_t index_;
  };

  void fetch() {
    Sample sample;
    const bool has_sample = source_ != nullptr && source_->next(sample);
    for (auto& waiting : waiting_) {
      waiting.push_back(has_sample ? std::optional(sample) : std::nullopt);
    }
  }

  SampleStream* source_;
  std::array<std::deque<std::optional<Sample>>, 2> waiting_;
  Branch first_{*this, 0};
  Branch second_{*this, 1};
};

}  // namespace cascore
