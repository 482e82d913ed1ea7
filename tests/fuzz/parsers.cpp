#include "tests/fuzz/parsers.h"

#include <sstream>
#include <stdexcept>

#include "app/experiment/experiment.h"
#include "app/run/run.h"
#include "app/sweep/grid.h"
#include "sw/base/input_error.h"
#include "sw/data/builtin_problems.h"
#include "sw/data/read_table.h"
#include "sw/data/shapes.h"
#include "sw/exchange/c_export.h"
#include "sw/exchange/fann_export.h"
#include "sw/rules/compile_rules.h"
#include "tb/timeline.h"
#include "tests/support/files.h"

namespace cascore {
namespace {

void require(bool condition) {
  if (!condition) throw std::logic_error("a parser accepted what the next stage cannot use");
}

/// For the parsers that take a path.
std::string as_file(const std::string& text) {
  static const ScratchFolder folder;
  return folder.write("input.toml", text);
}

Encoding sample_encoding() {
  Encoding encoding;
  encoding.inputs = {{"x", 0, {}, {0, 1}, 0, -1, 1},
                     {"size", 1, {}, {5, 2}, 5, 0, 9},
                     {"kind", 2, {"a", "b", "c"}, {}}};
  return encoding;
}

/// Adds one neuron on the reference, in few epochs whatever the request says.
void learn_briefly(RunRequest request, bool in_floating_point, std::size_t hidden) {
  static const Problem problem = make_problem(builtin_problem("parity5"));
  constexpr std::int64_t kEpochs = 20;
  struct Enough : std::exception {};
  request.choices.set("engine", in_floating_point ? "float" : "fixed");
  request.choices.set("max_hidden", std::to_string(hidden + 1));
  request.default_goal = Goal::kFit;
  std::int64_t reports = 0;
  try {
    run(problem, request, 1, [&](int /*hidden*/, std::int64_t /*epochs*/, double /*rmse*/) {
      if (++reports > kEpochs) throw Enough();
    });
  } catch (const Enough&) {
    return;
  }
}

void use_as_table(const std::string& text) {
  std::istringstream input(text);
  const Table table = read_table(input, "table");
  const Prepared prepared = prepare(make_problem(table), {}, 1);
  const Samples& rows = prepared.training.samples;
  require(rows.inputs.allFinite() && rows.targets.allFinite());
  require(prepared.encoding.encode(table).samples.inputs.allFinite());
}

void use_as_model(const std::string& text) {
  const Model model = parse_model(text);
  const RowMatrix outputs = evaluate(model.network, RowMatrix::Ones(1, model.network.inputs));
  require(model.encoding.decode(outputs, 0).size() == model.encoding.decoded_names().size());
  parse_model(to_fann(model));

  Notes notes;
  const SourceModel source{"source", [&](const Encoding& /*target*/) { return Model(model); }};
  offer(source, sample_encoding(), Function::kTanh, std::nullopt, notes);
  try {
    const Formats formats = formats_of(kBaseChip);
    to_c({model.encoding, network_for_chip(model, "model", formats, notes)}, "model");
    offer(source, sample_encoding(), Function::kTanh, formats, notes);
  } catch (const InputError&) {
    return;  // A sound model need not fit the chip.
  }
}

void use_as_checkpoint(const std::string& text) {
  const Checkpoint checkpoint = load_checkpoint(as_file(text));
  const Snapshot& snapshot = checkpoint.snapshot;
  learn_briefly(
      {.choices = {}, .resume = &checkpoint}, !checkpoint.formats,
      snapshot.descent ? snapshot.descent->added_at_epoch.size() : snapshot.recruits.size());
}

void use_as_rules(const std::string& text) {
  std::istringstream input(text);
  require(
      compile_rules(parse_rules(input, "rules"), sample_encoding()).network.outputs.allFinite());
}

void use_as_chip(const std::string& text) {
  RunRequest request;
  request.choices.set("chip", as_file(text));
  learn_briefly(request, false, 0);
}

void use_as_experiment(const std::string& text) {
  const Experiment experiment = load_experiment(as_file(text));
  for (const Condition& condition : experiment.conditions) {
    for (const std::string& name : condition.sources) require(experiment.sources.contains(name));
  }
}

/// Each line is a word and a value: of --set, of --vary, of --wave-from, or a shape.
void use_as_options(const std::string& text) {
  RunRequest request;
  Grid grid;
  std::istringstream lines(text);
  for (std::string word, value; std::getline(lines >> word >> std::ws, value);) {
    if (word == "set") request.choices.set(value);
    if (word == "vary") grid.vary(value);
    if (word == "moment") require(Moment::parse(value).number >= 0);
    if (word == "shape") require(Figure(value).grid(2).rows() == 4);
  }
  learn_briefly(request, request.choices.applied_to({}).engine == Engine::kFloat, 0);
}

}  // namespace

const std::map<std::string, ParserUnderTest>& parsers_under_test() {
  static const std::map<std::string, ParserUnderTest> parsers{
      {"table", use_as_table},    {"model", use_as_model}, {"checkpoint", use_as_checkpoint},
      {"rules", use_as_rules},    {"chip", use_as_chip},   {"experiment", use_as_experiment},
      {"options", use_as_options}};
  return parsers;
}

}  // namespace cascore
