#include "app/cli/run_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sw/base/input_error.h"
#include "sw/base/output_file.h"
#include "sw/base/shell.h"
#include "sw/data/builtin_problems.h"
#include "tb/waveforms/wave_file.h"

namespace cascore {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t kReplayCycles = 400;
constexpr std::int64_t kReplayLeadCycles = 350;

}  // namespace

void FileClaims::reads_data(const std::string& data) {
  if (!is_builtin_problem(data)) reads(data == "-" ? "/dev/stdin" : data);
}

void FileClaims::check(const fs::path& path) const {
  check_writable(path);
  for (const fs::path& other : taken_) {
    std::error_code absent;
    if (fs::equivalent(path, other, absent) ||
        path.lexically_normal() == other.lexically_normal()) {
      throw InputError(
          fmt::format("{}: this run already uses that file; choose another name", path.string()));
    }
  }
}

void FileClaims::writes(const fs::path& path) {
  check(path);
  taken_.push_back(path);
}

void FileClaims::writes_standard_output() {
  const fs::path output = "/dev/stdout";
  std::error_code absent;
  if (!fs::is_regular_file(output, absent)) return;
  for (const fs::path& other : taken_) {
    if (fs::equivalent(output, other, absent)) {
      throw InputError(fmt::format(
          "standard output goes to {}, which this run already uses; choose another file",
          fs::canonical(other).string()));
    }
  }
  taken_.push_back(output);
}

void add_watch_results(nlohmann::ordered_json& json, const EngineResult& result, const Watch& watch,
                       const std::vector<std::string>& words) {
  if (result.wrote_wave) {
    json["files"]["wave"] = watch.wave->path.string();
    json["files"]["layout"] = WaveFile::layout_path(watch.wave->path).string();
  }
  if (!result.mismatch) return;
  json["mismatch"]["replay"] = fmt::format(
      "{} --wave mismatch.fst --wave-from {} --wave-cycles {}", shell_command(words),
      std::max<std::int64_t>(result.mismatch->cycle - kReplayLeadCycles, 0), kReplayCycles);
}

}  // namespace cascore
