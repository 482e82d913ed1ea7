#pragma once

#include <cstdint>
#include <vector>

#include "sw/data/problem.h"
#include "sw/model/knowledge.h"
#include "sw/model/model.h"
#include "sw/run/balance.h"
#include "sw/run/settings.h"

namespace cascore {

/// A job for any engine, from a problem and settings in the user's terms. The defaults are those of
/// the command line for a file. Nothing here needs SystemC. Throws InputError.
class Training {
 public:
  Training(const Problem& problem, const Choices& choices, std::uint64_t seed,
           const std::vector<SourceModel>& sources = {});
  Training(const Training&) = delete;
  Training& operator=(const Training&) = delete;

  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] const Prepared& data() const { return data_; }
  [[nodiscard]] const Job& job() const { return job_; }
  [[nodiscard]] const Notes& notes() const { return data_.notes; }

  /// Learns on the reference: in floating point for engine=float, and otherwise as the chip would.
  [[nodiscard]] Model learn() const;

 private:
  Settings settings_;
  Prepared data_;
  JobRows rows_;
  Job job_;
};

}  // namespace cascore
