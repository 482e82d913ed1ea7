#include "app/sweep/sweep.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "app/run/run_json.h"
#include "sw/base/input_error.h"
#include "sw/run/defaults.h"
#include "sw/run/interrupt.h"
#include "sw/run/row_feed.h"
#include "sw/run/workers.h"

namespace cascore {
namespace {

using Json = nlohmann::ordered_json;

Json refusal(std::uint64_t seed, const std::string& reason) {
  return {{"seed", seed}, {"refused", reason}};
}

Json attempt(const Problem& problem, RunRequest request, const std::optional<Sweep::Stream>& stream,
             std::uint64_t seed) {
  throw_if_interrupted();
  try {
    std::optional<RowFeed> feed;
    if (stream) {
      const auto pass_over = [](const auto& /*news*/) {};
      feed.emplace(stream->data, stream->read, false,
                   RowFeed::Listener{pass_over, pass_over, pass_over});
      request.stream = {.next_rows = std::bind_front(&RowFeed::next, &*feed)};
    }
    const RunResult result =
        run(problem, request, seed, [](auto... /*progress*/) { throw_if_interrupted(); });
    // A signal ends a stream as its last row would, and half a run must not enter the journal.
    if (stream) throw_if_interrupted();
    if (stream && result.stream.value().stream.rows == 0) {
      throw InputError(stream->data + ": no row has a target, so nothing judges the stream");
    }
    return to_json(result);
  } catch (const InputError& error) {
    return refusal(seed, error.what());
  }
}

}  // namespace

Sweep::Sweep(const Problem& problem, const RunRequest& common, const Grid& grid,
             std::uint64_t first_seed, int seeds, const Digest& inputs,
             std::optional<Stream> stream)
    : problem_(problem), stream_(std::move(stream)), first_seed_(first_seed), seeds_(seeds) {
  if (grid.points.size() * seeds > kMostRuns) {
    throw InputError(fmt::format("{} points with {} seeds each are more than a sweep's {} runs",
                                 grid.points.size(), seeds, kMostRuns));
  }
  for (const std::string& key : grid.keys) {
    if (common.choices.has(key)) throw InputError(key + " is both set and varied; choose one");
  }
  for (const Grid::Point& point : grid.points) {
    Design& design = designs_.emplace_back(Design{common, std::nullopt, "", inputs});
    Choices& choices = design.request.choices;
    for (const std::string& assignment : grid.assignments(point)) choices.set(assignment);
    try {
      design.settings = resolve_settings(
          choices, problem, {common.default_goal, !common.sources.empty(), stream_.has_value()});
    } catch (const InputError& error) {
      design.refusal = error.what();
      continue;
    }
    design.digest.add(
        to_json(*design.settings).dump(-1, ' ', false, Json::error_handler_t::replace));
    // A default yields to the chip's memory, and the same number from the user does not.
    if (choices.has("max_hidden")) design.digest.add("max_hidden");
  }
  if (runs().empty()) throw InputError(designs_.front().refusal);
}

std::string Sweep::key_of(int run) const {
  return fmt::format("{}-{}", design_of(run).digest.text(), seed_of(run));
}

std::string Sweep::fingerprint() const {
  Digest all;
  for (const int run : runs()) all.add(key_of(run));
  return all.text();
}

std::vector<int> Sweep::runs() const {
  std::vector<int> runs;
  for (int run = 0; run < std::ssize(designs_) * seeds_; ++run) {
    if (design_of(run).settings) runs.push_back(run);
  }
  return runs;
}

std::vector<int> Sweep::pending(const Journal& journal) const {
  std::vector<int> pending = runs();
  std::erase_if(pending, [&](int run) { return journal.has_run(key_of(run)); });
  return pending;
}

void Sweep::perform(const std::vector<int>& runs, int jobs, Journal& journal,
                    const std::function<void()>& after_each) const {
  const auto work = [&](int index) {
    const int run = runs[index];
    journal.append(key_of(run), attempt(problem_, design_of(run).request, stream_, seed_of(run)));
    return Json();
  };
  for_each_in_parallel(static_cast<int>(runs.size()), jobs, work,
                       [&](const Json& /*nothing*/) { after_each(); });
}

Json Sweep::result(int run, const Journal& journal) const {
  const Design& design = design_of(run);
  return design.settings ? journal.find(key_of(run)) : refusal(seed_of(run), design.refusal);
}

}  // namespace cascore
