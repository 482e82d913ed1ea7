#pragma once

#include <chrono>
#include <nlohmann/json.hpp>
#include <thread>

#include "tests/cli/command_line.h"

namespace cascore {

class SweepCommandLine : public CommandLine {
 protected:
  /// What --json printed, less the one thing that may differ from time to time.
  static std::vector<nlohmann::json> rows_of(const Finished& finished) {
    EXPECT_EQ(finished.status, 0) << finished.err;
    std::vector<nlohmann::json> rows;
    for (const std::string& line : lines_of(finished.out)) {
      rows.emplace_back(nlohmann::json::parse(line)).erase("seconds");
    }
    return rows;
  }

  /// The whole lines in all journals of the folder.
  int journalled_runs() { return std::stoi(shell("cat ./*/*.jsonl | wc -l").out); }

  template <typename Condition>
  [[nodiscard]] static bool eventually(Condition holds) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(40);
    while (std::chrono::steady_clock::now() < deadline) {
      if (holds()) return true;
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    return false;
  }
};

}  // namespace cascore
