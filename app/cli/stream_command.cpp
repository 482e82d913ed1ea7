#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/model_inputs.h"
#include "app/cli/predictions.h"
#include "app/cli/run_files.h"
#include "app/cli/summary.h"
#include "app/report/page.h"
#include "app/report/stream_report.h"
#include "app/run/run_json.h"
#include "sw/base/input_error.h"
#include "sw/base/output_file.h"
#include "sw/model/open_model.h"
#include "sw/run/interrupt.h"
#include "sw/run/row_feed.h"
#include "tb/waveforms/wave_file.h"

namespace cascore {
namespace {

using Json = nlohmann::ordered_json;
using Write = std::function<void(std::string_view)>;

void check_files(const StreamCommand& command) {
  FileClaims claims;
  claims.reads_data(command.data);
  for (const std::string& file : command.choices.files()) claims.reads(file);
  // The adapted model may replace the one that it came from.
  if (command.adapted_model) claims.writes(*command.adapted_model);
  claims.reads(command.model);
  if (command.predictions == "-") {
    claims.writes_standard_output();
  } else if (command.predictions) {
    claims.writes(*command.predictions);
  }
  if (command.report) claims.writes(*command.report);
  if (command.watch.wave) {
    claims.writes(command.watch.wave->path);
    claims.writes(WaveFile::layout_path(command.watch.wave->path));
  }
}

std::string summary_of(const StreamCommand& command, const Json& run) {
  return run.contains("mismatch") ? describe_mismatch(run) : describe_stream(command.data, run);
}

/// One stream, from its first row to its saved model. A signal, or answers that cannot be written,
/// end it as the end of DATA would.
class StreamSession {
 public:
  StreamSession(const StreamCommand& command, const Model& model, const Settings& settings,
                NoteBoard& notes)
      : command_(command),
        model_(model),
        settings_(settings),
        notes_(notes),
        answers_(model.encoding, std::bind_front(&StreamSession::deliver, this)),
        feed_(command.data, command.read, false,
              {.on_columns = std::bind_front(&StreamSession::begin, this),
               .on_bad_row = std::bind_front(&AnswerWriter::add_bad_row, &answers_),
               .on_note = std::bind_front(&NoteBoard::post, &notes)}) {}

  /// Returns the run as --json prints it. `write`, if given, takes the answers.
  Json run(Write write) {
    write_ = std::move(write);
    StreamResult result = learn();
    const bool saves = command_.adapted_model && result.outcome;
    if (saves) save(result.outcome->network, result.score);
    if (write_failure_) {
      throw InputError(fmt::format("{}; the stream ended after {} rows{}", *write_failure_,
                                   result.score.samples,
                                   saves ? ", and " + *command_.adapted_model + " is saved" : ""));
    }
    notes_.post_all(result.notes);
    notes_.post_all(result.score.counts.describe("the stream"));
    result.notes = notes_.all();

    Json run = to_json(result, model_.encoding);
    run["bad_rows"] = feed_.bad_rows();
    run["label_delay"] = command_.label_delay;
    run["files"] = Json::object();
    if (command_.predictions && command_.predictions != "-") {
      run["files"]["answers"] = *command_.predictions;
    }
    if (saves) run["files"]["model"] = *command_.adapted_model;
    add_watch_results(run, result, command_.watch, command_.replay_words);
    score_ = std::move(result.score);
    return run;
  }

  [[nodiscard]] const StreamScore& score() const { return score_; }

 private:
  StreamResult learn() try {
    // Answers on the terminal would run into the line of progress.
    ProgressLine progress(command_.predictions != "-");
    const auto next_rows = [&](const Encoding& encoding, std::size_t most) {
      return write_failure_ ? std::nullopt : feed_.next(encoding, most);
    };
    const auto on_answers = [&](const EncodedRows& /*rows*/, const RowMatrix& outputs,
                                const StreamScore& score) {
      if (write_) answers_.add(outputs);
      if (!progress.is_due()) return;
      progress.show(fmt::format("{} samples, running error {:.4g}", score.samples,
                                score.stream.error(model_.encoding.task).value_or(0)));
    };
    return run_stream(model_, settings_, command_.watch,
                      {.next_rows = next_rows,
                       .on_answers = on_answers,
                       .live = is_live(command_.data),
                       .net_every = command_.save_every,
                       .on_net = std::bind_front(&StreamSession::save_on_the_way, this),
                       .label_delay = command_.label_delay});
  } catch (const InputError& error) {
    if (saved_samples_ == 0) throw;
    throw InputError(fmt::format("{}; {} has learned the first {} rows", error.what(),
                                 *command_.adapted_model, saved_samples_));
  }

  void begin(const Table& table) {
    check_for_targets(model_.encoding, table, command_.adapted_model.has_value(), notes_);
    answers_.begin();
  }

  void deliver(std::string_view text) {
    if (!write_ || write_failure_) return;
    try {
      write_(text);
    } catch (const InputError& error) {
      write_failure_ = error.what();
    } catch (const Interrupted&) {
      notes_.post("nobody reads the answers, so the last ones are dropped");
      write_ = {};
    }
  }

  void save(const Network& network, const StreamScore& score) const {
    save_model(*command_.adapted_model, after_stream(model_, network),
               {{"streamed_samples", score.samples},
                {"settings", stream_settings_json(settings_, model_.encoding)}});
  }

  void save_on_the_way(const Network& network, const StreamScore& score) {
    try {
      save(network, score);
      saved_samples_ = std::max<std::int64_t>(score.samples - command_.label_delay, 0);
    } catch (const InputError& error) {
      notes_.post(fmt::format("{}; the stream goes on, and will try again", error.what()));
    }
  }

  const StreamCommand& command_;
  const Model& model_;
  const Settings& settings_;
  NoteBoard& notes_;
  AnswerWriter answers_;
  RowFeed feed_;
  Write write_;
  StreamScore score_;
  std::int64_t saved_samples_ = 0;
  std::optional<std::string> write_failure_;
};

/// The answers to a file replace an old file only when they are complete. All others are written as
/// they come.
Json run_with_answers(const StreamCommand& command, StreamSession& session) {
  if (!command.predictions) return session.run({});
  const std::string& path = *command.predictions;
  if (is_live(command.data) || path == "-" || std::filesystem::is_other(path)) {
    OutputPipe pipe(path);
    return session.run(std::bind_front(&OutputPipe::write, &pipe));
  }
  Json run;
  write_file(path, [&](std::FILE* file) {
    run = session.run(
        [file](std::string_view text) { std::fwrite(text.data(), 1, text.size(), file); });
  });
  return run;
}

}  // namespace

ExitStatus StreamCommand::execute() const {
  check_files(*this);
  Choices chosen = on_its_own_die(choices, model);
  if (watch.verify && !chosen.has("engine")) chosen.set("engine", "rtl");
  Model loaded = load_model(model);
  const Settings settings = stream_settings(chosen, loaded.network);
  loaded.encoding.clamps |= settings.formats().has_value();
  Notes loading;
  loaded = model_on(settings, loaded, model, loading);
  loaded = model_to_stream(loaded, settings);
  NoteBoard notes;
  notes.post_all(loading);

  defer_interrupts(true);
  StreamSession session(*this, loaded, settings, notes);
  Json run = run_with_answers(*this, session);
  if (report) {
    write_report(*report, stream_report(data, session.score(), loaded.encoding, run,
                                        summary_of(*this, run)));
    run["files"]["report"] = *report;
  }
  const auto show = predictions == "-" ? tell : print;
  show(json ? json_line(run) : summary_of(*this, run));
  if (run.contains("mismatch")) return kMismatchOrFault;
  return asked_to_wind_down() ? kInterrupted : kDone;
}

}  // namespace cascore
