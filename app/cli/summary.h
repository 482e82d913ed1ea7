#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace cascore {

/// A run as --json prints it.
std::string json_line(const nlohmann::ordered_json& run);

// Each of the following turns runs, as --json prints them, into lines for a person.

/// The problem, the task and the engine.
std::string describe_setup(const std::string& data, const nlohmann::ordered_json& run);

/// The whole story of a single run.
std::string describe_run(const nlohmann::ordered_json& run);

std::string describe_stream(const std::string& data, const nlohmann::ordered_json& run);

std::string describe_mismatch(const nlohmann::ordered_json& run);

/// A table with a line for each of several runs, and their means below.
class RunTable {
 public:
  /// The run's line, under a heading if it is the first.
  std::string add(const nlohmann::ordered_json& run);
  [[nodiscard]] std::string close() const;

 private:
  [[nodiscard]] std::string line(const std::string& label, const nlohmann::ordered_json& run) const;

  std::vector<std::string> columns_;
  nlohmann::ordered_json means_ = nlohmann::ordered_json::object();
  int runs_ = 0;
  int solved_ = 0;
  int guessing_ = 0;
  nlohmann::ordered_json recall_ = nlohmann::ordered_json::object();
  std::map<std::string, int> recall_runs_;
};

}  // namespace cascore
