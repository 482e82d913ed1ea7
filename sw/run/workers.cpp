#include "sw/run/workers.h"

#include <sched.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <deque>
#include <nlohmann/json.hpp>
#include <optional>
#include <span>
#include <system_error>

#include "sw/base/input_error.h"
#include "sw/driver/chip_learner.h"
#include "sw/run/interrupt.h"

namespace cascore {
namespace {

using Json = nlohmann::ordered_json;
using Work = std::function<Json(int)>;

[[noreturn]] void throw_cannot_start() {
  throw std::system_error(errno, std::generic_category(), "cannot start a worker");
}

/// A result or an exception, as a pair of its kind and its contents.
Json attempt(const Work& work, int index) {
  try {
    return Json::array({"result", work(index)});
  } catch (const Interrupted&) {
    return Json::array({"interrupted", ""});
  } catch (const InputError& error) {
    return Json::array({"input", error.what()});
  } catch (const ChipFault& error) {
    return Json::array({"fault", error.what()});
  } catch (const std::exception& error) {
    return Json::array({"other", error.what()});
  }
}

Json unpack(Json reply) {
  if (reply[0] == "result") return std::move(reply[1]);
  const auto message = reply[1].get<std::string>();
  if (reply[0] == "interrupted") throw Interrupted();
  if (reply[0] == "input") throw InputError(message);
  if (reply[0] == "fault") throw ChipFault(message);
  throw std::runtime_error(message);
}

/// Says which worker has taken each index, in memory that all the processes share. Each worker
/// starts with the index of its own number.
class Claims {
 public:
  Claims(int count, int workers) {
    void* memory = mmap(nullptr, count * sizeof(Owner), PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw_cannot_start();
    owners_ = {static_cast<Owner*>(memory), static_cast<std::size_t>(count)};
    for (int index = 0; index < count; ++index) owners_[index] = index < workers ? index : kFree;
  }
  Claims(const Claims&) = delete;
  Claims& operator=(const Claims&) = delete;
  ~Claims() { munmap(owners_.data(), owners_.size_bytes()); }

  [[nodiscard]] int owner(int index) const { return owners_[index]; }

  /// Gives the owner of `index` the first index that is free, if there is one.
  std::optional<int> take_after(int index) {
    const int worker = owner(index);
    while (++index < std::ssize(owners_)) {
      if (int free = kFree; owners_[index].compare_exchange_strong(free, worker)) return index;
    }
    return std::nullopt;
  }

 private:
  using Owner = std::atomic<int>;
  static constexpr int kFree = -1;

  std::span<Owner> owners_;
};

/// A process that works on the indices that it takes, and sends the replies down a pipe.
class Worker {
 public:
  Worker(const Work& work, Claims& claims, int first) {
    std::array<int, 2> ends{};
    std::fflush(nullptr);
    if (pipe(ends.data()) != 0) throw_cannot_start();
    process_ = fork();
    if (process_ < 0) throw_cannot_start();
    const bool is_worker = process_ == 0;
    close(ends[is_worker ? 0 : 1]);
    pipe_ = fdopen(ends[is_worker ? 1 : 0], is_worker ? "w" : "r");
    if (is_worker) serve(work, claims, first);
  }
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  ~Worker() {
    kill(process_, SIGTERM);
    // Draining the pipe lets a worker that is blocked on it see the signal and close its files.
    while (std::fgetc(pipe_) != EOF) {
    }
    std::fclose(pipe_);
    waitpid(process_, nullptr, 0);
  }

  Json next_result() {
    Json reply = Json::from_cbor(pipe_, false, false);
    throw_if_interrupted();
    if (reply.is_discarded()) throw std::runtime_error("a worker process died");
    return unpack(std::move(reply));
  }

 private:
  [[noreturn]] void serve(const Work& work, Claims& claims, int first) {
    for (std::optional<int> index = first; index;) {
      const Json reply = attempt(work, *index);
      // Before the reply, so that whoever has read n replies finds an owner for the next.
      index = claims.take_after(*index);
      const std::vector<std::uint8_t> bytes = Json::to_cbor(reply);
      std::fwrite(bytes.data(), 1, bytes.size(), pipe_);
      if (std::fflush(pipe_) != 0 || reply[0] != "result") break;
    }
    _exit(0);
  }

  pid_t process_ = 0;
  std::FILE* pipe_ = nullptr;
};

}  // namespace

void for_each_in_parallel(int count, int jobs, const Work& work,
                          const std::function<void(const Json&)>& use) {
  jobs = std::min(jobs, count);
  if (jobs <= 1) {
    for (int index = 0; index < count; ++index) use(work(index));
    return;
  }
  Claims claims(count, jobs);
  std::deque<Worker> workers;
  for (int job = 0; job < jobs; ++job) workers.emplace_back(work, claims, job);
  for (int index = 0; index < count; ++index) use(workers[claims.owner(index)].next_result());
}

int available_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

}  // namespace cascore
