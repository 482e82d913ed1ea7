#include "app/sweep/slurm.h"

#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <thread>

#include "app/sweep/digest.h"
#include "sw/base/input_error.h"
#include "sw/base/output_file.h"
#include "sw/base/shell.h"
#include "sw/run/interrupt.h"

namespace cascore {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

/// The first line that a command prints. Its complaints go straight to the user.
std::string ask(const std::vector<std::string>& words) {
  constexpr int kNotFound = 127;
  std::FILE* pipe = popen(shell_command(words).c_str(), "r");
  if (pipe == nullptr) throw InputError("cannot start " + words.front());
  std::string answer;
  for (int letter = 0; (letter = std::fgetc(pipe)) != EOF;) answer += static_cast<char>(letter);
  const int status = pclose(pipe);
  if (status == 0) return answer.substr(0, answer.find('\n'));
  throw InputError(WEXITSTATUS(status) == kNotFound
                       ? fmt::format("--slurm needs Slurm's {} on the PATH", words.front())
                       : fmt::format("Slurm's {} failed", words.front()));
}

std::string own_jobs() { return fmt::format("--user={}", getuid()); }

void sleep_unless_interrupted(std::chrono::milliseconds time) {
  constexpr auto kNap = 50ms;
  for (; time > 0ms; time -= kNap) {
    std::this_thread::sleep_for(kNap);
    throw_if_interrupted();
  }
}

}  // namespace

JobArray::JobArray(const fs::path& journal) : journal_(fs::canonical(journal)) {
  Digest digest;
  digest.add(journal_.string());
  name_ = "cascore-" + digest.text();
}

bool JobArray::is_queued() const {
  return !ask({"squeue", "--all", "--noheader", "--format=%i", own_jobs(), "--name=" + name_})
              .empty();
}

std::string JobArray::submit(const std::vector<std::string>& command, const std::set<int>& tasks,
                             const std::vector<std::string>& options) const {
  const fs::path script = journal_ / "slurm-task.sh";
  write_file(script,
             fmt::format(R"(#!/bin/sh
{} || exit
exec {} --shard "$SLURM_ARRAY_TASK_ID" --jobs "${{SLURM_CPUS_PER_TASK:-1}}"
)",
                         shell_command({"cd", fs::current_path()}), shell_command(command)));
  std::vector<std::string> words{"sbatch", "--output=slurm-%A_%a.log"};
  words.insert(words.end(), options.begin(), options.end());
  words.insert(words.end(), {"--parsable", "--job-name=" + name_, "--chdir=" + journal_.string(),
                             fmt::format("--array={}", fmt::join(tasks, ",")), script});
  return ask(words);
}

void JobArray::await() const try {
  // A controller serves many users, and may restart: ask ever less often, and forgive a few faults.
  constexpr std::chrono::milliseconds kLongestPause = 30s;
  constexpr int kMostFaults = 5;
  int faults = 0;
  for (auto pause = 250ms;; pause = std::min(pause * 5 / 4, kLongestPause)) {
    sleep_unless_interrupted(pause);
    try {
      if (!is_queued()) return;
      faults = 0;
    } catch (const InputError& error) {
      if (++faults < kMostFaults) continue;
      throw InputError(
          fmt::format("{}; the tasks go on, and the same command collects them", error.what()));
    }
  }
} catch (const Interrupted&) {
  ask({"scancel", own_jobs(), "--name=" + name_});
  throw;
}

}  // namespace cascore
