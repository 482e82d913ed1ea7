#include "app/cli/options.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <charconv>

#include "app/cli/commands.h"
#include "sw/base/input_error.h"

namespace cascore {
namespace {

constexpr const char* kDataHelp = "A table, - for standard input, or spirals, parityN or a shape";
constexpr const char* kStallsHelp = "Makes every port of the RTL stall at random";
constexpr const char* kModelHelp = "A file that --model wrote, or a FANN net";
constexpr const char* kOutputGroup = "Runs and outputs";
/// JSON readers hold whole numbers up to this exactly.
constexpr std::int64_t kLargestCount = (std::int64_t{1} << 53) - 1;

std::int64_t parse_count(const std::string& option, const std::string& word, std::int64_t least,
                         std::int64_t greatest) {
  std::int64_t count = 0;
  const auto parsed = std::from_chars(word.data(), word.data() + word.size(), count);
  if (parsed.ec != std::errc{} || *parsed.ptr != 0 || count < least || count > greatest) {
    throw InputError(fmt::format("{} is '{}', and must be a whole number from {} to {}", option,
                                 word, least, greatest));
  }
  return count;
}

/// An option whose one word goes to `take`.
CLI::Option* add_word(CLI::App& app, const std::string& name, const std::string& type,
                      const std::string& help,
                      const std::function<void(const std::string&)>& take) {
  return app.add_option_function<std::string>(name, take, help)->type_name(type);
}

/// An option that chooses between two words, and tells `take` whether it was the first.
void add_either(CLI::App& app, const std::string& name, const std::string& first,
                const std::string& second, const std::string& help,
                const std::function<void(bool)>& take) {
  add_word(app, name, first + "|" + second, help, [=](const std::string& word) {
    take(word == first);
  })->check(CLI::IsMember({first, second}).description(""));
}

CLI::Option* add_repeated(CLI::App& app, const std::string& name, const std::string& type,
                          const std::string& help, std::vector<std::string>& words) {
  return app.add_option(name, words, help)->type_name(type)->allow_extra_args(false);
}

/// An option that takes a whole number, written in decimal.
template <typename Target>
CLI::Option* add_count(CLI::App& app, const std::string& name, const std::string& help,
                       Target& target, std::int64_t least, std::int64_t greatest) {
  return add_word(app, name, "N", help, [=, &target](const std::string& word) {
    target = parse_count(name, word, least, greatest);
  });
}

void add_assignments(CLI::App& app, const std::string& help,
                     const std::function<void(const std::string&)>& take) {
  app.add_option_function<std::vector<std::string>>(
         "--set",
         [take](const std::vector<std::string>& assignments) {
           for (const std::string& assignment : assignments) take(assignment);
         },
         help)
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
}

void add_batch_options(CLI::App& app, std::uint64_t& seed, std::optional<int>& jobs, bool& json) {
  add_count(app, "--seed", "The first seed (default: 1)", seed, 0, kLargestCount);
  add_count(app, "--jobs", "Runs at a time (default: one for each core)", jobs, 1, 256);
  app.add_flag("--json", json, "Prints one JSON object for each run, and nothing else");
}

void add_read_options(CLI::App& app, ReadOptions& read) {
  add_either(app, "--header", "yes", "no", "Whether the first row names the columns, if unclear",
             [&read](bool yes) { read.header = yes; });
  add_either(
      app, "--decimal", "point", "comma", "The decimal mark, if unclear",
      [&read](bool point) { read.decimal = point ? DecimalMark::kPoint : DecimalMark::kComma; });
}

void add_data_options(CLI::App& app, DataOptions& data) {
  app.option_defaults()->group("Data");
  SchemaOptions& schema = data.schema;
  app.add_option("--test", data.test, "Rows to measure the result on")->type_name("FILE");
  app.add_option("--validation", data.validation, "Rows to validate on, in place of held-out ones")
      ->type_name("FILE");
  add_repeated(app, "--target", "COL", "The column to learn (default: the last)", schema.targets);
  add_repeated(app, "--ignore", "COL", "A column to leave out", schema.ignored);
  add_repeated(app, "--keep", "COL", "An input, though it looks like an id", schema.kept);
  add_repeated(app, "--categorical", "COL", "A column whose numbers are names", schema.categorical);
  app.add_option("--group", schema.group, "Rows with the same value here are held out together")
      ->type_name("COL");
  add_either(app, "--task", "classify", "regress", "Inferred by default", [&schema](bool classify) {
    schema.task = classify ? Task::kClassify : Task::kRegress;
  });
  add_either(
      app, "--na", "missing", "label", "What NA or NULL is among texts, if unclear",
      [&schema](bool missing) { schema.marks = missing ? Marks::kMissing : Marks::kLabels; });
  add_read_options(app, data.read);
}

void add_setting(CLI::App& app, Choices& choices, const std::string& key, const std::string& type,
                 const std::string& help) {
  add_word(app, "--" + key, type, help,
           [&choices, key](const std::string& value) { choices.set(key, value); });
}

void add_set_option(CLI::App& app, Choices& choices) {
  add_assignments(app, "Any other setting; an unknown key lists them all",
                  [&choices](const std::string& assignment) { choices.set(assignment); });
}

void add_chip_options(CLI::App& app, Choices& choices) {
  add_setting(app, choices, "chip", "CHIP",
              "tiny, base (default), wide, or a chip file, FILE.toml");
  add_set_option(app, choices);
}

void add_engine_options(CLI::App& app, Choices& choices, const std::string& default_engine) {
  add_setting(app, choices, "engine", "NAME",
              "float, fixed, tlm, rtl or analog (default: " + default_engine + ")");
  add_chip_options(app, choices);
}

template <typename Command>
void add_learning_options(CLI::App& app, Command& command) {
  app.option_defaults()->group("Learning");
  Choices& choices = command.request.choices;
  add_setting(app, choices, "algo", "NAME", "cbp (default), cc or kbcc");
  add_repeated(app, "--source", "FILE", "A model or rules that KBCC may recruit", command.sources);
  add_setting(app, choices, "goal", "NAME",
              "generalize (default for files) or fit (for built-in problems)");
  app.add_flag_callback(
      "--balance", [&choices] { choices.set("balance", "yes"); },
      "Each class counts as much as any other, however few its rows");
  add_setting(app, choices, "target-error", "E", "Growth ends when the training RMSE reaches E");
  add_setting(app, choices, "pool", "N", "Single candidates for each new neuron (default: 8)");
  add_setting(app, choices, "max-hidden", "N",
              "The most neurons to add (default: 128, or what the chip holds)");
  add_word(app, "--board", "DEVICE", "Learns on the board at this serial device (chip: tiny)",
           [&command](const std::string& device) {
             command.request.watch.board = device;
             command.request.choices.set("engine", "rtl");
             command.request.choices.set("chip", "tiny");
           });
  add_engine_options(app, choices, command.request.watch.verify ? "rtl" : "tlm");
}

void add_stream_option(CLI::App& app, std::optional<std::string>& stream) {
  app.add_option("--stream", stream, "After growth, keeps learning from these rows")
      ->type_name("FILE");
}

void add_stage_options(CLI::App& app, TrainCommand& command) {
  add_stream_option(app, command.stream);
  app.add_option("--resume", command.resume, "Goes on from a checkpoint, on the same DATA")
      ->type_name("FILE")
      ->excludes("--source");
}

void add_wave_options(CLI::App& app, std::optional<WaveRequest>& wave) {
  CLI::Option* file =
      add_word(app, "--wave", "FILE", "Writes a waveform, .fst or .vcd, and a GTKWave layout",
               [&wave](const std::string& path) { wave.emplace().path = path; });
  add_word(app, "--wave-from", "MOMENT", "A cycle, or epoch:N, pool:N or neuron:N",
           [&wave](const std::string& moment) {
             if (wave) wave->from = Moment::parse(moment);
           })
      ->needs(file);
  add_word(app, "--wave-cycles", "N", "The length of the waveform (default: 12000)",
           [&wave](const std::string& word) {
             if (wave) wave->cycles = parse_count("--wave-cycles", word, 1, kLargestCount);
           })
      ->needs(file);
}

void add_report_option(CLI::App& app, std::optional<std::string>& report) {
  app.add_option("--report", report, "Writes a self-contained HTML page")->type_name("FILE");
}

void add_run_options(CLI::App& app, TrainCommand& command) {
  app.option_defaults()->group(kOutputGroup);
  add_batch_options(app, command.seed, command.jobs, command.json);
  app.get_option("--seed")->excludes("--resume");
  add_count(app, "--runs", "Runs, with consecutive seeds (default: 1)", command.runs, 1, kMaxRuns)
      ->excludes("--resume");
  app.add_option("--model", command.model, "Saves the model")->type_name("FILE");
  add_report_option(app, command.report);
  CLI::Option* checkpoint =
      app.add_option("--checkpoint", command.checkpoint, "Where a pause or Ctrl-C saves the run")
          ->type_name("FILE");
  add_count(app, "--checkpoint-at", "Pauses when this many neurons are installed",
            command.request.pause_at, 1, 4096)
      ->needs(checkpoint);
  add_wave_options(app, command.request.watch.wave);
}

template <typename Command>
CLI::App& add_model_command(CLI::App& program, const std::string& name, const std::string& help,
                            const std::string& default_engine, Command& command) {
  CLI::App& app = *program.add_subcommand(name, help);
  app.add_option("MODEL", command.model, kModelHelp)->required();
  app.add_option("DATA", command.data, kDataHelp)->required();
  add_read_options(app, command.read);
  add_engine_options(app, command.choices, default_engine);
  return app;
}

CLI::App& add_streaming(CLI::App& program, StreamCommand& command) {
  CLI::App& app =
      add_model_command(program, "stream", "Keeps a model learning, row by row", "tlm", command);
  app.add_flag("--verify", command.watch.verify, "Runs the RTL, checking it against the reference");
  app.add_flag("--stalls", command.watch.stalls, kStallsHelp)->needs("--verify");
  constexpr int kLongestDelay = 1'000'000;
  add_count(app, "--label-delay", "Learns each row only N rows after its answer",
            command.label_delay, 0, kLongestDelay);
  app.option_defaults()->group(kOutputGroup);
  app.add_option("--model", command.adapted_model, "Saves the adapted model")->type_name("FILE");
  add_count(app, "--save-every", "Also saves it after every N rows", command.save_every, 1,
            kLargestCount)
      ->needs("--model");
  app.add_option("--predictions", command.predictions,
                 "Writes each answer, as CSV; - is standard output")
      ->type_name("FILE");
  add_report_option(app, command.report);
  app.add_flag("--json", command.json, "Prints one JSON object, and nothing else");
  add_wave_options(app, command.watch.wave);
  return app;
}

void add_export(CLI::App& program, ExportCommand& command) {
  CLI::App& app = *program.add_subcommand("export", "Hands a model to other tools");
  app.add_option("MODEL", command.model, kModelHelp)->required();
  app.add_option("--format", command.format,
                 "A FANN net, a C file, or an image of the chip's memory")
      ->type_name("fann|c|memory")
      ->check(CLI::IsMember({"fann", "c", "memory"}).description(""))
      ->required();
  app.add_option("-o,--output", command.output, "Where it goes (default: standard output)")
      ->type_name("FILE");
  app.add_option("--name", command.name, "Starts each name in a C file (default: model)")
      ->type_name("NAME");
  add_chip_options(app, command.choices);
}

CLI::App& add_training(CLI::App& program, const std::string& name, const std::string& help,
                       TrainCommand& command) {
  CLI::App& app = *program.add_subcommand(name, help);
  app.add_option("DATA", command.data.data, kDataHelp)->required();
  add_data_options(app, command.data);
  add_learning_options(app, command);
  add_stage_options(app, command);
  add_run_options(app, command);
  return app;
}

CLI::App& add_data(CLI::App& program, DataCommand& command) {
  CLI::App& app = *program.add_subcommand("data", "Writes a built-in problem or a shape as CSV");
  app.add_option("PROBLEM", command.problem,
                 "spirals, parityN, or bar, cross or circle, as in bar:angle=45,x=-4/7\n"
                 "A shape takes x and y, and either radius or length, width and angle")
      ->required();
  CLI::Option* grid =
      add_count(app, "--grid", "A shape on N x N points (default: 15)", command.grid, 2, 3000);
  CLI::Option* random =
      add_count(app, "--random", "A shape on N random points", command.random, 1, 10'000'000);
  random->excludes(grid);
  add_count(app, "--seed", "The seed of those points (default: 1)", command.seed, 0, kLargestCount)
      ->needs(random);
  return app;
}

CLI::App& add_experiment(CLI::App& program, ExperimentCommand& command) {
  CLI::App& app =
      *program.add_subcommand("experiment", "Reproduces a published experiment, or runs your own");
  StudyOptions& study = command.study;
  app.add_option("NAME", command.name, "A built-in experiment or a TOML file; none lists them");
  add_repeated(app, "--condition", "NAME", "Runs only this one; repeatable", command.conditions);
  app.add_flag("--print", command.print_file, "Writes the experiment's file, and runs nothing");
  add_word(app, "--data", "FOLDER",
           "Where its tables are (default: beside a file, or CASCORE_DATA)",
           [&study](const std::string& folder) { study.data_folder = folder; });
  add_word(app, "--engine", "NAME", "float (default), fixed, tlm or rtl",
           [&study](const std::string& engine) { add_assignment(study.set, "engine=" + engine); });
  add_assignments(
      app, "A setting for every run and source",
      [&study](const std::string& assignment) { add_assignment(study.set, assignment); });
  add_count(app, "--runs", "Seeds for each condition (default: the experiment's)", study.runs, 1,
            kMaxRuns);
  add_batch_options(app, study.seed, command.jobs, command.json);
  app.add_option("--csv", command.csv, "Saves a row for each run")->type_name("FILE");
  add_report_option(app, command.report);
  return app;
}

CLI::App& add_sweep(CLI::App& program, SweepCommand& command) {
  CLI::App& app = *program.add_subcommand("sweep", "Explores chips and settings over many seeds");
  app.add_option("DATA", command.data.data, kDataHelp)->required();
  add_data_options(app, command.data);
  add_learning_options(app, command);
  add_stream_option(app, command.stream);
  app.option_defaults()->group(kOutputGroup);
  add_repeated(app, "--vary", "KEY=A,B,...", "A key of --set, and the values to try; repeatable",
               command.axes)
      ->required();
  app.add_option("--max-error", command.max_error, "Names the smallest chip within this error")
      ->type_name("E");
  add_count(app, "--runs", "Seeds for each point (default: 10)", command.runs, 1, kMaxRuns);
  add_batch_options(app, command.seed, command.jobs, command.json);
  app.add_option("--csv", command.csv, "Saves a row for each point")->type_name("FILE");
  add_report_option(app, command.report);
  app.add_option("--journal", command.journal, "Keeps finished runs here, for later sweeps too")
      ->type_name("FOLDER");
  constexpr int kMostTasks = 10'000;
  CLI::Option* slurm = add_count(app, "--slurm", "Runs as a Slurm job array of N tasks",
                                 command.slurm, 1, kMostTasks)
                           ->excludes("--jobs");
  add_repeated(app, "--slurm-option", "WORD", "A word for sbatch, such as --time=60; repeatable",
               command.slurm_options)
      ->needs(slurm);
  CLI::Option* shards =
      add_count(app, "--shards", "Deals the runs into N parts", command.shards, 1, kMostTasks);
  add_count(app, "--shard", "Only adds this part, counted from 0, to the journal", command.shard, 0,
            kMostTasks)
      ->needs(shards, "--journal")
      ->excludes(slurm, "--csv", "--report", "--json");
  shards->needs("--shard");
  return app;
}

void add_verification_options(CLI::App& app, Watch& watch, std::optional<int>& random_jobs) {
  constexpr std::array kKeptByRandom{"--help", "--chip",      "--set",         "--seed",
                                     "--jobs", "--json",      "--stalls",      "--random",
                                     "--wave", "--wave-from", "--wave-cycles", "--engine"};
  CLI::Option* random = add_count(app, "--random", "Runs so many random jobs, in place of DATA",
                                  random_jobs, 1, 100'000'000);
  app.option_defaults()->group("Verification");
  app.get_option("DATA")->required(false);
  app.add_flag("--stalls", watch.stalls, kStallsHelp);
  app.add_flag("--inject", watch.inject, "Flips a bit in the running RTL")->excludes("--stalls");
  app.callback([&app, random, kKeptByRandom] {
    for (const CLI::Option* option : app.get_options()) {
      if (*random && *option && std::ranges::count(kKeptByRandom, option->get_name()) == 0) {
        throw InputError("--random makes up its own jobs; leave out " + option->get_name());
      }
    }
  });
}

/// The command as it was given, less what only chooses seeds and outputs.
std::vector<std::string> replay_words(const std::string& program, const CLI::App& app) {
  std::vector<std::string> words{program, app.get_name()};
  for (const CLI::Option* option : app.get_options()) {
    if (option->get_group() == kOutputGroup) continue;
    for (const std::string& value : option->results()) {
      if (!option->get_positional()) words.push_back(option->get_name());
      if (option->get_expected_max() > 0) words.push_back(value);
    }
  }
  return words;
}

}  // namespace

int parse_and_execute(int argc, char** argv) {
  CLI::App program("A hardware core that trains and grows a neural network, and its simulator.",
                   "cascore");
  program.set_version_flag("--version", "cascore " CASCORE_VERSION);
  program.require_subcommand(0, 1);

  TrainCommand train;
  add_training(program, "train", "Learns a table, on any engine", train);

  TrainCommand verify;
  verify.request.watch.verify = true;
  verify.request.choices.set("engine", "rtl");
  CLI::App& verify_app = add_training(
      program, "verify", "Learns on the RTL, checking it against the reference", verify);
  std::optional<int> random_jobs;
  add_verification_options(verify_app, verify.request.watch, random_jobs);

  PredictCommand predict;
  CLI::App& predict_app = add_model_command(program, "predict", "Writes a model's answers as CSV",
                                            "the model's own arithmetic", predict);
  predict_app.add_flag("--probabilities", predict.probabilities,
                       "Gives each class's probability, in place of the scores");

  StreamCommand stream;
  CLI::App& stream_app = add_streaming(program, stream);

  ChipCommand chip;
  CLI::App& chip_app = *program.add_subcommand("chip", "Shows a chip, and writes out its RTL");
  add_word(chip_app, "CHIP", "", "tiny, base, wide or a chip file",
           [&chip](const std::string& name) { chip.choices.set("chip", name); })
      ->required();
  add_set_option(chip_app, chip.choices);
  chip_app.add_option("--rtl", chip.rtl_folder, "Writes the sources and a file list")
      ->type_name("FOLDER");
  chip_app.add_flag("--json", chip.json, "Prints the parameters as one JSON object");

  DataCommand data;
  const CLI::App& data_app = add_data(program, data);
  ExperimentCommand experiment;
  const CLI::App& experiment_app = add_experiment(program, experiment);
  SweepCommand sweep;
  const CLI::App& sweep_app = add_sweep(program, sweep);
  ExportCommand export_model;
  add_export(program, export_model);

  try {
    program.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return program.exit(error) == 0 ? kDone : kBadInput;
  }
  if (program.got_subcommand("train")) return train.execute();
  if (predict_app.parsed()) return predict.execute();
  if (chip_app.parsed()) return chip.execute();
  if (program.got_subcommand("export")) return export_model.execute();
  if (stream_app.parsed()) {
    stream.replay_words = replay_words(argv[0], stream_app);
    return stream.execute();
  }
  if (data_app.parsed()) return data.execute();
  if (experiment_app.parsed()) return experiment.execute();
  if (sweep_app.parsed()) {
    sweep.replay_words = replay_words(argv[0], sweep_app);
    return sweep.execute();
  }
  if (verify_app.parsed()) {
    verify.replay_words = replay_words(argv[0], verify_app);
    if (random_jobs) return verify_random_jobs(verify, *random_jobs);
    if (verify_app.count("DATA") == 0) throw InputError("DATA is required, or else --random N");
    return verify.execute();
  }
  fmt::print(stderr, "{}", program.help());
  return kBadInput;
}

}  // namespace cascore
