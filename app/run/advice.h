#pragma once

#include "app/run/run.h"

namespace cascore {

/// Says if a finished net is no better than guessing, and names the one option that is most likely
/// to help a poor one. `judged` are the rows of the run's assessment, or else the training rows.
Notes advise(const RunResult& result, const AnsweredRows& training, const AnsweredRows& judged);

}  // namespace cascore
