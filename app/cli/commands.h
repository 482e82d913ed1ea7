#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "app/experiment/study.h"
#include "app/run/run.h"
#include "sw/data/problem.h"

namespace cascore {

enum ExitStatus {
  kDone = 0,
  kMismatchOrFault = 1,
  kBadInput = 2,
  kInterrupted = 130,
};

/// `cascore train` and `cascore verify`.
struct TrainCommand {
  DataOptions data;
  RunRequest request;
  std::vector<std::string> sources;
  std::optional<std::string> stream;
  std::optional<std::string> checkpoint;
  std::optional<std::string> resume;
  std::uint64_t seed = 1;
  int runs = 1;
  std::optional<int> jobs;
  std::optional<std::string> model;
  std::optional<std::string> report;
  bool json = false;
  /// The words of the command that decide what is learned, for a replay.
  std::vector<std::string> replay_words;

  [[nodiscard]] ExitStatus execute() const;
};

/// `cascore verify --random`. Of the command it takes the chip, the seed, the watch and the
/// outputs.
[[nodiscard]] ExitStatus verify_random_jobs(const TrainCommand& command, int count);

struct PredictCommand {
  std::string model;
  std::string data;
  ReadOptions read;
  Choices choices;
  bool probabilities = false;

  [[nodiscard]] ExitStatus execute() const;
};

struct ChipCommand {
  Choices choices;
  std::optional<std::string> rtl_folder;
  bool json = false;

  [[nodiscard]] ExitStatus execute() const;
};

struct ExportCommand {
  std::string model;
  std::string format;
  std::optional<std::string> output;
  std::optional<std::string> name;
  Choices choices;

  [[nodiscard]] ExitStatus execute() const;
};

struct StreamCommand {
  std::string model;
  std::string data;
  ReadOptions read;
  Choices choices;
  Watch watch;
  std::optional<std::string> adapted_model;
  std::int64_t save_every = 0;
  std::int64_t label_delay = 0;
  std::optional<std::string> predictions;
  std::optional<std::string> report;
  bool json = false;
  std::vector<std::string> replay_words;

  [[nodiscard]] ExitStatus execute() const;
};

struct SweepCommand {
  DataOptions data;
  RunRequest request;
  std::vector<std::string> sources;
  std::optional<std::string> stream;
  std::vector<std::string> axes;  ///< Each is `KEY=A,B,...`.
  std::optional<std::string> max_error;
  std::uint64_t seed = 1;
  int runs = 10;
  std::optional<int> jobs;
  std::optional<std::string> journal;
  std::optional<int> slurm;  ///< The tasks of a job array.
  std::vector<std::string> slurm_options;
  std::optional<int> shard;  ///< Only journals this one of `shards` parts of the runs.
  std::optional<int> shards;
  std::optional<std::string> csv;
  std::optional<std::string> report;
  bool json = false;
  /// The words of the command that all its runs share.
  std::vector<std::string> replay_words;

  [[nodiscard]] ExitStatus execute() const;
};

struct DataCommand {
  std::string problem;
  std::optional<int> grid;    ///< For a shape: the points along each side.
  std::optional<int> random;  ///< For a shape: so many random points.
  std::uint64_t seed = 1;

  [[nodiscard]] ExitStatus execute() const;
};

struct ExperimentCommand {
  std::optional<std::string> name;      ///< Without one, the built-in experiments are listed.
  std::vector<std::string> conditions;  ///< Those to run; by default, all.
  StudyOptions study;
  std::optional<int> jobs;
  std::optional<std::string> csv;
  std::optional<std::string> report;
  bool json = false;
  bool print_file = false;

  [[nodiscard]] ExitStatus execute() const;
};

}  // namespace cascore
