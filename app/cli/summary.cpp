#include "app/cli/summary.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "sw/data/cell_text.h"

namespace cascore {
namespace {

using Json = nlohmann::ordered_json;

std::string text(const Json& value) { return value.get<std::string>(); }

std::string grouped(const Json& count) {
  return fmt::format("{}", fmt::group_digits(count.get<std::uint64_t>()));
}

std::string counted(const Json& count, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

std::string row(std::string_view label, std::string_view contents) {
  return fmt::format("  {:<11}{}\n", label, contents);
}

bool classifies(const Json& run) { return run["settings"]["task"] == "classify"; }

bool descends_whole_net(const Json& run) {
  return run["settings"].value("descent", "") == "whole_net";
}

std::string error_text(const Json& run, const Json& error) {
  const auto value = error.get<double>();
  return classifies(run) ? fmt::format("{:.2f}%", 100 * value) : fmt::format("{:.4g}", value);
}

std::string errors_of(const Json& run) {
  std::vector<std::string> parts;
  for (const std::string part : {"train", "validation", "test"}) {
    const Json& error = run[part + "_error"];
    if (!error.is_null()) parts.push_back(part + " " + error_text(run, error));
  }
  return fmt::format("{} ({})", fmt::join(parts, ", "), classifies(run) ? "misclassified" : "RMSE");
}

/// Of many classes, those that are found least often.
std::string recall_of(const Json& recall) {
  constexpr std::size_t kMostShown = 30;
  constexpr std::size_t kLineLength = 86;
  std::vector<std::pair<std::string, double>> classes;
  for (const auto& [label, found] : recall.items()) classes.emplace_back(label, found);
  if (classes.size() > kMostShown) {
    std::ranges::stable_sort(classes, {}, &decltype(classes)::value_type::second);
    classes.resize(kMostShown);
  }
  std::string lines;
  std::string line;
  for (const auto& [label, found] : classes) {
    const std::string entry = fmt::format("{} {:.1f}%", excerpt(label), 100 * found);
    if (line.size() + entry.size() > kLineLength) {
      lines += row(lines.empty() ? "recall" : "", std::exchange(line, "") + ",");
    }
    line += (line.empty() ? "" : ", ") + entry;
  }
  lines += row(lines.empty() ? "recall" : "", line);
  if (recall.size() == classes.size()) return lines;
  return lines + row("", fmt::format("and {} classes with no less", recall.size() - kMostShown));
}

std::string assessment_of(const Json& run) {
  if (run["baseline_error"].is_null()) return "";
  std::string lines =
      row("baseline", fmt::format("{} {} for always giving the {}",
                                  run["test_error"].is_null() ? "validation" : "test",
                                  error_text(run, run["baseline_error"]),
                                  classifies(run) ? "commonest class" : "mean"));
  if (run["beats_guessing"] == false) {
    lines += row("", "the net is no better than guessing");
  } else if (run["settings"]["balance"] == "yes") {
    lines += row("", "with --balance, judge the net by its recall");
  }
  return lines + (classifies(run) && !run["recall"].empty() ? recall_of(run["recall"]) : "");
}

std::string reason(const Json& stop) {
  static const std::map<std::string, std::string> reasons{
      {"score_threshold", "solved: every output is within the score threshold"},
      {"target_error", "solved: the target error is met"},
      {"validation", "the validation error stopped falling; kept the best net"},
      {"max_hidden", "reached the limit on neurons"},
      {"paused", "paused; go on with --resume and the checkpoint"}};
  const auto found = reasons.find(text(stop));
  return found != reasons.end() ? found->second : text(stop);
}

std::string costs_of(const Json& run) {
  const auto cycles = run["cycles"].get<double>();
  return row("chip",
             fmt::format("{}, {:.1f} useful MACs a cycle, {}", counted(run["cycles"], "cycle"),
                         run["macs"].get<double>() / cycles,
                         counted(run["saturations"], "saturation"))) +
         row("time",
             fmt::format("{:.3f} s, {:.1f} million cycles a second", run["seconds"].get<double>(),
                         cycles / run["seconds"].get<double>() / 1e6));
}

std::string sources_of(const Json& run) {
  std::vector<std::string> recruits;
  for (const Json& recruit : run["recruits"])
    recruits.push_back(recruit.value("source", "a neuron"));
  const bool any = std::ranges::any_of(run["recruits"],
                                       [](const Json& each) { return each.contains("source"); });
  constexpr std::size_t kMostShown = 12;
  if (recruits.size() > kMostShown) {
    recruits.resize(kMostShown);
    recruits.back() = "...";
  }
  return any ? row("recruits", fmt::format("{}", fmt::join(recruits, ", "))) : "";
}

std::string stream_of(const Json& run) {
  std::string lines = row(
      "stream", counted(run["samples"], "sample") +
                    (run["bad_rows"] == 0 ? "" : ", and " + counted(run["bad_rows"], "bad row")));
  if (run["stream_error"].is_null()) return lines;
  lines += row(
      "", error_text(run, run["stream_error"]) + " error, each predicted before it was learned");
  if (!run["frozen_error"].is_null()) {
    lines += row("", error_text(run, run["frozen_error"]) + " error without learning");
  }
  std::vector<std::string> trend;
  for (const Json& error : run["stream_trend"])
    trend.push_back(error.is_null() ? "-" : error_text(run, error));
  return lines +
         (trend.size() > 1 ? row("over time", fmt::format("{}", fmt::join(trend, " "))) : "");
}

std::string files_of(const Json& run) {
  std::string lines;
  for (const auto& [kind, path] : run["files"].items()) lines += row(kind, text(path));
  return lines;
}

/// What a run cost, whether it was verified, and what it wrote.
std::string closing_of(const Json& run) {
  std::string lines = run.contains("cycles")
                          ? costs_of(run)
                          : row("time", fmt::format("{:.3f} s", run["seconds"].get<double>()));
  if (run.contains("matched")) {
    lines += row("verify", fmt::format("PASS: the RTL matched the reference in all {}",
                                       counted(run["matched"], "event")));
  }
  return lines + files_of(run);
}

std::string engine_of(const Json& settings) {
  const std::string changed =
      settings.contains("lanes") && !text(settings["chip"]).ends_with(".toml") ? " with changes"
                                                                               : "";
  return text(settings["engine"]) +
         (settings["engine"] == "float" ? "" : ", chip " + text(settings["chip"]) + changed);
}

std::string cell(const Json& run, const std::string& key) {
  const Json& value = run[key];
  if (value.is_null()) return "-";
  if (key.ends_with("_error")) return error_text(run, value);
  if (key == "seconds") return fmt::format("{:.3f}", value.get<double>());
  if (key == "cycles" || key == "matched" || !value.is_number_float()) return grouped(value);
  return fmt::format("{:.1f}", value.get<double>());
}

int width_of(const std::string& key) {
  constexpr int kCountWidth = 15;
  return key == "cycles" || key == "matched" ? kCountWidth : static_cast<int>(key.size()) + 2;
}

}  // namespace

std::string json_line(const Json& run) {
  return run.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string describe_setup(const std::string& data, const Json& run) {
  const Json& settings = run["settings"];
  const Json& problem = run["problem"];
  const auto targets = problem["targets"].get<std::vector<std::string>>();
  std::string shape = fmt::format("{}, {}", counted(problem["inputs"], "input"),
                                  counted(problem["train_rows"], "training row"));
  if (problem["validation_rows"] != 0) {
    shape += ", " + counted(problem["validation_rows"], "validation row");
  }
  const std::string classes =
      classifies(run) ? fmt::format(" ({} classes)", grouped(problem["classes"])) : "";
  return data + "\n" +
         row("task", fmt::format("{} {}{}; {}", text(settings["task"]), fmt::join(targets, ", "),
                                 classes, shape)) +
         row("learner", fmt::format("{} on {}, goal {}, {}", text(settings["algo"]),
                                    engine_of(settings), text(settings["goal"]),
                                    descends_whole_net(run) ? "whole-net descent"
                                                            : "pool " + settings["pool"].dump()));
}

std::string describe_run(const Json& run) {
  std::string lines = row("stop", descends_whole_net(run) && run["stop"] == "max_hidden"
                                      ? "reached the limit on neurons or rounds"
                                      : reason(run["stop"]));
  lines += row(
      "net",
      fmt::format(
          "{} after {}; seed {}, weights hash {}",
          counted(run["hidden"], run["settings"]["algo"] == "kbcc" ? "recruit" : "hidden neuron"),
          counted(run["epochs"], "epoch"), run["seed"].dump(), text(run["weights_hash"])));
  lines += sources_of(run) + row("error", errors_of(run)) + assessment_of(run);
  return lines + (run.contains("samples") ? stream_of(run) : "") + closing_of(run);
}

std::string describe_stream(const std::string& data, const Json& run) {
  const Json& settings = run["settings"];
  std::string lines = data + "\n";
  lines += row("learner", fmt::format("{} on {}, step {}",
                                      descends_whole_net(run) ? "whole-net descent" : "delta rule",
                                      engine_of(settings), settings["stream_step"].dump()));
  if (run["label_delay"] != 0) lines += row("labels", counted(run["label_delay"], "row") + " late");
  lines += stream_of(run) + row("net", "weights hash " + text(run["weights_hash"]));
  if (run.contains("cycles_per_sample")) {
    lines += row("sample", counted(run["cycles_per_sample"], "cycle") + " on average");
  }
  return lines + closing_of(run);
}

std::string describe_mismatch(const Json& run) {
  const Json& mismatch = run["mismatch"];
  const std::string seed = run.contains("seed") ? "seed " + run["seed"].dump() + ", " : "";
  return fmt::format("MISMATCH after {} ({}cycle {})\n", counted(run["matched"], "matching event"),
                     seed, grouped(mismatch["cycle"])) +
         row("where", text(mismatch["where"])) + row("model", text(mismatch["reference"])) +
         row("rtl", text(mismatch["rtl"])) + row("replay", text(mismatch["replay"])) +
         files_of(run);
}

std::string RunTable::add(const Json& run) {
  std::string heading;
  if (runs_++ == 0) {
    heading = fmt::format("\n{:>6}", "seed");
    for (const std::string key : {"hidden", "epochs", "train_error", "validation_error",
                                  "test_error", "baseline_error", "cycles", "matched", "seconds"}) {
      if (run.value(key, Json()).is_null()) continue;
      columns_.push_back(key);
      heading += fmt::format("{:>{}}", key, width_of(key));
    }
    heading += "  stop\n";
    means_ = {{"settings", run["settings"]}};
  }
  guessing_ += run["beats_guessing"] == false ? 1 : 0;
  const Json recall = run.value("recall", Json::object());
  for (const auto& [label, found] : recall.items()) {
    const double mean = recall_.value(label, 0.0);
    recall_[label] = mean + (found.get<double>() - mean) / ++recall_runs_[label];
  }
  solved_ += run["solved"] == true ? 1 : 0;
  for (const std::string& key : columns_) {
    const double mean = means_.value(key, 0.0);
    means_[key] = mean + (run[key].get<double>() - mean) / runs_;
  }
  return heading + line(run["seed"].dump(), run) + "  " + text(run["stop"]) + "\n";
}

std::string RunTable::close() const {
  if (runs_ == 0) return "";
  const Json& settings = means_["settings"];
  const bool has_criterion = settings["score_threshold"] > 0 || settings["target_error"] > 0;
  return line("mean", means_) +
         (has_criterion ? fmt::format("  {} of {} solved\n", solved_, runs_) : "\n") +
         (recall_.empty() ? "" : recall_of(recall_)) +
         (guessing_ == 0 ? ""
                         : row("baseline", fmt::format("{} of {} nets are no better than guessing",
                                                       guessing_, runs_)));
}

std::string RunTable::line(const std::string& label, const Json& run) const {
  std::string cells = fmt::format("{:>6}", label);
  for (const std::string& key : columns_)
    cells += fmt::format("{:>{}}", cell(run, key), width_of(key));
  return cells;
}

}  // namespace cascore
