#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "tests/benchmarks/fann_cascade.h"
#include "tests/benchmarks/sections.h"

namespace cascore {
namespace {

/// Both sides learn from every training row, until they fit them or have so many neurons.
struct Contest {
  std::string name;
  std::string train;
  std::string test;
  int seeds = 3;
  int most_neurons = 10;
  std::string options = "--set score_threshold=0";
};

/// The points halfway between the neighbours on each spiral.
std::string between_spiral_points() {
  std::string text = "x,y,class\n";
  for (int i = 0; i < 96; ++i) {
    const double angle = (i + 0.5) * std::numbers::pi / 16;
    const double radius = 6.5 * (103.5 - i) / 104;
    const double x = radius * std::sin(angle);
    const double y = radius * std::cos(angle);
    text += fmt::format("{},{},1\n{},{},0\n", x, y, -x, -y);
  }
  return text;
}

std::vector<Contest> contests(const BuiltProgram& program) {
  std::vector<Contest> all{
      {"spirals", "spirals", program.write("between.csv", between_spiral_points()), 21, 50, ""}};
  if (!have_data_sets()) return all;
  all.push_back({"satimage", data_set("satimage/train.csv"), data_set("satimage/test.csv")});
  for (const std::string name : {"thyroid", "diabetes", "gene", "building"}) {
    all.push_back({name, data_set("fann/" + name + ".train"), data_set("fann/" + name + ".test")});
  }
  return all;
}

/// A few of FANN's runs never fit the spirals, and would flatter us in a mean.
double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

void hold(const Contest& contest, const BuiltProgram& program, Lines& lines) {
  DataOptions files;
  files.data = contest.train;
  files.test = contest.test;
  const Prepared rows =
      prepare(load_problem(files), {.holdout_fraction = 0, .scaling = Scaling::kStandard}, 1);
  std::vector<double> seconds;
  FannRun fann;
  for (int seed = 1; seed <= contest.seeds; ++seed) {
    const FannRun run = grow_in_fann(rows, contest.most_neurons, seed);
    seconds.push_back(run.seconds);
    fann.neurons += run.neurons / contest.seeds;
    fann.test_error += run.test_error / contest.seeds;
  }
  fann.seconds = median(seconds);

  const auto add = [&](std::string_view learner, double seconds, double neurons, double error) {
    lines.push_back({fmt::format("{}, {}", contest.name, learner), fmt::format("{:.1f}", neurons),
                     rows.encoding.task == Task::kClassify ? fmt::format("{:.2f}%", 100 * error)
                                                           : fmt::format("{:.4f}", error),
                     fmt::format("{:.4f}", seconds),
                     fmt::format("{:.0f}", fann.seconds / seconds)});
  };
  add("FANN", fann.seconds, fann.neurons, fann.test_error);
  for (const auto& [algo, engine] :
       {std::pair{"cc", "float"}, {"cbp", "float"}, {"cbp", "fixed"}, {"cbp", "tlm"}}) {
    const Measured ours = program.measure(fmt::format(
        "train '{}' --test '{}' --algo {} --engine {} --goal fit --max-hidden {} {} --runs {} "
        "--jobs 1 --json",
        contest.train, contest.test, algo, engine, contest.most_neurons, contest.options,
        contest.seeds));
    add(fmt::format("{} on {}", algo, engine), median(ours.each("seconds")),
        mean(ours.each("hidden")), mean(ours.each("test_error")));
  }
}

}  // namespace

Lines against_fann(const BuiltProgram& program) {
  Lines lines{
      {"learner", "mean neurons", "mean test error", "median seconds", "times FANN's speed"}};
  for (const Contest& contest : contests(program)) hold(contest, program, lines);
  return lines;
}

}  // namespace cascore
