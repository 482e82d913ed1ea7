#include "sw/run/table_samples.h"

#include <algorithm>

#include "sw/base/input_error.h"

namespace cascore {
namespace {

using Clock = std::chrono::steady_clock;

// Answers leave, and signals are heeded, between parts. So a part is as long as the engine can
// finish in a moment.
constexpr std::chrono::milliseconds kPartTime{20};
constexpr std::size_t kMostPartRows = 256;

}  // namespace

bool TableSamples::waits_for_answers() const { return source_.live || source_.net_every > 0; }

bool TableSamples::is_about_to_read() const {
  return source_.net_every > 0 && parts_.empty() && score_.samples > 0 &&
         score_.samples % source_.net_every == 0;
}

bool TableSamples::open_part() {
  if (is_about_to_read()) source_.on_net(read_net_(), score_);
  std::size_t most = part_rows_;
  if (const std::int64_t every = source_.net_every; every > 0) {
    most = std::min<std::size_t>(most, every - score_.samples % every);
  }
  std::optional<EncodedRows> rows = source_.next_rows(encoding_, most);
  if (!rows) return false;
  RowMatrix outputs(rows->samples.rows(), rows->samples.targets.cols());
  parts_.push_back({std::move(*rows), std::move(outputs)});
  opened_at_ = Clock::now();
  return true;
}

bool TableSamples::next(Sample& sample) {
  const bool all_sent = parts_.empty() || parts_.back().sent == parts_.back().outputs.rows();
  if (all_sent && !open_part()) return false;
  Part& part = parts_.back();
  const Eigen::Index row = part.sent++;
  const auto& [samples, answers, counts] = part.rows;
  sample.inputs.assign(samples.inputs.row(row).begin(), samples.inputs.row(row).end());
  sample.targets.assign(samples.targets.row(row).begin(), samples.targets.row(row).end());
  // The net has no output for a class that it has never seen.
  sample.learns =
      source_.learns && answers.known[row] &&
      (encoding_.task == Task::kRegress || answers.classes[row] != Answers::kUnseenClass);
  return true;
}

void TableSamples::answer(std::span<const float> outputs) {
  Part& part = parts_.front();
  std::ranges::copy(outputs, part.outputs.row(part.answered++).data());
  if (part.answered < part.outputs.rows()) return;
  close(part);
  parts_.pop_front();
}

void TableSamples::close(const Part& part) {
  // Only floating point can get here; the chip saturates. The bound leaves every weight finite.
  constexpr float kDiverged = 1e12;
  if (source_.learns && !(part.outputs.array().abs() < kDiverged).all()) {
    throw InputError("the stream has diverged; lower stream_step, or check the inputs' units");
  }
  const auto rows = static_cast<std::size_t>(part.outputs.rows());
  part_rows_ = std::clamp<std::size_t>(Clock::now() - opened_at_ < kPartTime ? 2 * rows : rows / 2,
                                       1, kMostPartRows);
  score_.add(encoding_, part.rows, part.outputs);
  if (frozen_) score_.add_frozen(encoding_, part.rows, frozen_(part.rows.samples.inputs));
  if (source_.on_answers) source_.on_answers(part.rows, part.outputs, score_);
}

}  // namespace cascore
