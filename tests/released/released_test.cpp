// What users stored with a released version opens, and gives what it gave. See README.md.

#include <filesystem>
#include <nlohmann/json.hpp>
#include <sstream>

#include "tests/cli/command_line.h"

namespace cascore {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

struct Case {
  fs::path release;
  json expected;
};

std::vector<Case> all_cases() {
  std::vector<Case> cases;
  for (const fs::directory_entry& release : fs::directory_iterator(CASCORE_RELEASED)) {
    if (!release.is_directory()) continue;
    for (const std::string& line : lines_of(contents_of(release.path() / "cases.jsonl"))) {
      cases.push_back({release.path(), json::parse(line)});
    }
  }
  return cases;
}

std::vector<std::string> cells_of(const std::string& text) {
  std::vector<std::string> cells;
  for (const std::string& line : lines_of(text)) {
    std::istringstream row(line);
    for (std::string cell; std::getline(row, cell, ',');) cells.push_back(cell);
  }
  return cells;
}

class Released : public CommandLine, public testing::WithParamInterface<Case> {
 protected:
  void expect_answers(const json& expected) {
    const Finished finished = cascore(expected["command"]);
    ASSERT_EQ(finished.status, 0) << finished.err;
    const std::vector<std::string> cells = cells_of(finished.out);
    const std::vector<std::string> before = cells_of(read(expected["answers"]));
    ASSERT_EQ(cells.size(), before.size());
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      if (cells[cell] == before[cell]) continue;
      ASSERT_NEAR(std::stod(cells[cell]), std::stod(before[cell]), expected["tolerance"]) << cell;
    }
  }

  void expect_runs(const json& expected) {
    const std::vector<json> found = runs(expected["command"]);
    ASSERT_EQ(found.size(), expected["gives"].size());
    for (std::size_t run = 0; run < found.size(); ++run) {
      for (const auto& [key, value] : expected["gives"][run].items()) {
        EXPECT_EQ(found[run].at(key), value) << key;
      }
    }
  }
};

TEST_P(Released, FileGivesWhatItGave) {
  const auto& [release, expected] = GetParam();
  fs::copy(release, path(""));
  expected.contains("answers") ? expect_answers(expected) : expect_runs(expected);
}

INSTANTIATE_TEST_SUITE_P(Stored, Released, testing::ValuesIn(all_cases()), [](const auto& info) {
  return info.param.release.filename().string() + "_" + std::string(info.param.expected["name"]);
});

}  // namespace
}  // namespace cascore
