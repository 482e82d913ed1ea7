#pragma once

#include <cstdint>
#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

#include "app/run/run.h"
#include "app/sweep/digest.h"
#include "app/sweep/grid.h"
#include "app/sweep/journal.h"

namespace cascore {

/// The runs of a sweep: each seed at each point of a grid. They are numbered point by point.
class Sweep {
 public:
  static constexpr std::size_t kMostRuns = 250'000;

  /// A point of the grid. One whose settings cannot work has only the reason.
  struct Design {
    RunRequest request;
    std::optional<Settings> settings;
    std::string refusal;
    Digest digest;
  };

  /// A file that each run streams after its growth.
  struct Stream {
    std::string data;
    ReadOptions read;
  };

  /// `inputs` covers all that decides a run, apart from its settings and its seed. The problem must
  /// outlive the sweep. Throws InputError if no point can work.
  Sweep(const Problem& problem, const RunRequest& common, const Grid& grid,
        std::uint64_t first_seed, int seeds, const Digest& inputs,
        std::optional<Stream> stream = {});

  [[nodiscard]] const std::vector<Design>& designs() const { return designs_; }
  [[nodiscard]] int seeds() const { return seeds_; }
  /// Stands for all the runs.
  [[nodiscard]] std::string fingerprint() const;

  /// The runs that can work, in order, and those of them that the journal lacks.
  [[nodiscard]] std::vector<int> runs() const;
  [[nodiscard]] std::vector<int> pending(const Journal& journal) const;

  /// Carries out runs in `jobs` processes, each of which journals its own as they end.
  void perform(const std::vector<int>& runs, int jobs, Journal& journal,
               const std::function<void()>& after_each) const;

  /// A run as `train --json` prints it, or its `seed` and why it was `refused`; null if the journal
  /// has neither.
  [[nodiscard]] nlohmann::ordered_json result(int run, const Journal& journal) const;

 private:
  [[nodiscard]] std::uint64_t seed_of(int run) const { return first_seed_ + run % seeds_; }
  [[nodiscard]] const Design& design_of(int run) const { return designs_.at(run / seeds_); }
  [[nodiscard]] std::string key_of(int run) const;

  const Problem& problem_;
  std::optional<Stream> stream_;
  std::uint64_t first_seed_;
  int seeds_;
  std::vector<Design> designs_;
};

}  // namespace cascore
