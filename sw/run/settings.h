#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

#include "sw/chip/chip.h"
#include "sw/chip/timing.h"
#include "sw/data/problem.h"

namespace cascore {

enum class Algorithm { kCbp };
enum class Engine { kFloat, kFixed, kTlm, kRtl };
enum class Goal { kGeneralize, kFit };

/// Every choice behind a run, in the user's terms. docs/settings.md explains each.
struct Settings {
  Algorithm algo = Algorithm::kCbp;
  Engine engine = Engine::kTlm;
  Chip chip = kBaseChip;
  int latency = kDefaultLatency;
  Goal goal = Goal::kGeneralize;

  Scaling scaling = Scaling::kStandard;
  double holdout = 0;
  Holdout holdout_rows = Holdout::kRandom;

  int pool = 0;
  int max_hidden = 0;
  int layer_width = 0;
  int patience = 0;
  double score_threshold = 0;
  double target_error = 0;

  double ridge = 0;
  int sweeps = 0;
  int window = 0;
  double output_step = 0;
  double output_progress = 0;
  int output_windows = 0;
  double output_decay = 0;
  double candidate_step = 0;
  double candidate_progress = 0;
  int candidate_windows = 0;
  double input_decay = 0;
  double start_range = 0;

  [[nodiscard]] bool has_cycles() const { return engine == Engine::kTlm || engine == Engine::kRtl; }
};

/// The settings that a user gave, as keys and values. All others follow from these and the data.
class Choices {
 public:
  /// Throws InputError, naming what is allowed, for an unknown key or a value out of its range.
  /// The last value of a key wins.
  void set(const std::string& key, const std::string& value);
  /// The same for `KEY=VALUE`.
  void set(const std::string& assignment);

  [[nodiscard]] bool has(const std::string& key) const;
  [[nodiscard]] Settings applied_to(Settings settings) const;

 private:
  std::vector<std::pair<std::string, std::string>> assignments_;
};

/// Every key with its value.
nlohmann::ordered_json to_json(const Settings& settings);

/// The keys that there are.
std::vector<std::string> setting_keys();

}  // namespace cascore
