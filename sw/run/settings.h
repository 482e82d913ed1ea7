#pragma once

#include <map>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

#include "sw/chip/die.h"
#include "sw/chip/timing.h"
#include "sw/data/problem.h"
#include "sw/run/chip_design.h"

namespace cascore {

enum class Algorithm { kCbp, kCc, kKbcc };
/// Whose methods CC and KBCC follow.
enum class Recipe { kChip, kPublished };
/// Which weights learn: those of a pool of candidates and the outputs, or all.
enum class DescentKind { kPool, kWholeNet };
enum class Engine { kFloat, kFixed, kTlm, kRtl, kAnalog };
enum class Goal { kGeneralize, kFit };

/// Every choice behind a run, in the user's terms. docs/settings.md explains each.
struct Settings {
  Algorithm algo = Algorithm::kCbp;
  DescentKind descent = DescentKind::kPool;
  Engine engine = Engine::kTlm;
  Recipe recipe = Recipe::kChip;
  ChipDesign design{};
  Chip chip = kBaseChip;  ///< What the design comes to.
  int latency = kDefaultLatency;
  int open_bursts = kMostOpenBursts;
  Goal goal = Goal::kGeneralize;

  Scaling scaling = Scaling::kStandard;
  double holdout = 0;
  Holdout holdout_rows = Holdout::kRandom;
  bool balance = false;

  int pool = 0;
  int copies = 0;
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
  double source_step = 0;
  double stream_step = 0;
  /// With no error beyond the target, only a leak keeps the weights from growing without end.
  double stream_decay = 0x1p-12;

  Function unit = Function::kTanh;
  bool siblings = false;
  double output_epsilon = 0;
  double output_change = 0;
  int output_patience = 0;
  int output_epochs = 0;
  double candidate_epsilon = 0;
  double candidate_change = 0;
  int candidate_patience = 0;
  int candidate_epochs = 0;
  double source_epsilon = 0;

  WholeNet whole_net{};

  Die die{};
  bool downloads = false;  ///< The die does not learn; it gets the weights of a perfect chip.

  bool streams = false;  ///< Not a key: it follows from the command.

  [[nodiscard]] std::optional<Formats> formats() const {
    return engine == Engine::kFloat ? std::nullopt : std::optional(formats_of(chip));
  }
  [[nodiscard]] bool descends_whole_net() const { return descent == DescentKind::kWholeNet; }
  [[nodiscard]] PrepareOptions preparation() const {
    return {.holdout_fraction = holdout,
            .holdout = holdout_rows,
            .scaling = scaling,
            .for_whole_net = descends_whole_net() && goal == Goal::kGeneralize};
  }
  [[nodiscard]] bool has_cycles() const { return engine >= Engine::kTlm; }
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
  /// The files that these choices read.
  [[nodiscard]] std::vector<std::string> files() const;
  [[nodiscard]] Settings applied_to(Settings settings) const;
  /// Throws InputError if a choice has no effect under these settings.
  void check_used(const Settings& settings) const;
  /// These choices, on top of earlier ones.
  [[nodiscard]] Choices over(const std::map<std::string, std::string>& earlier) const;

 private:
  std::vector<std::pair<std::string, std::string>> assignments_;
  std::size_t inherited_ = 0;
};

/// Every key that has an effect, with its value.
nlohmann::ordered_json to_json(const Settings& settings);
std::map<std::string, std::string> to_assignments(const Settings& settings);

/// Whether a key describes the chip or its die, and not how to learn.
bool is_hardware_key(const std::string& key);

/// The keys that there are.
std::vector<std::string> setting_keys();

}  // namespace cascore
