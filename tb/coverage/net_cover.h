#pragma once

#include <vector>

#include "tb/coverage/cover.h"

namespace cascore {

/// What the passes of whole-net descent did, from the TLM chip's record of them.
class NetCover {
 public:
  void record(const NetPassRecord& record) { passes_.push_back(record.pass); }
  void report(const ChipJob& job, const Outcome& outcome, Cover& cover) const;

 private:
  std::vector<NetPass> passes_;
};

}  // namespace cascore
