#pragma once

#include <optional>

#include "sw/learn/job.h"
#include "sw/learn/schedule.h"

namespace cascore {

/// Lets the stream of a job that only streams read the net from its weight table, which must
/// outlive the run. Other jobs are left alone.
inline void attach_net(const Job& job, SharedWeights& table,
                       const std::optional<Formats>& formats) {
  if (job.stream == nullptr || job.start == nullptr || job.parameters.stages != Stages::kStream) {
    return;
  }
  job.stream->attach([&job, &table, formats] {
    Ending ending;
    ending.best = {job.start->best.hidden, Schedule::kResumedBestBuffer};
    ending.recruits = job.start->recruits;
    return read_outcome(job, ending, table, formats).network;
  });
}

}  // namespace cascore
