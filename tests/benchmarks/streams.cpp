#include <fmt/core.h>

#include <tuple>

#include "tests/benchmarks/sections.h"

namespace cascore {
namespace {

struct Stream {
  std::string name;
  std::string first;  ///< The rows to train on.
  std::string later;
};

Stream after_500_rows(const BuiltProgram& program, const std::string& name,
                      const std::string& file) {
  const std::string text = contents_of(data_set(file));
  const std::size_t header = text.find('\n') + 1;
  std::size_t cut = header;
  for (int row = 0; row < 500; ++row) cut = text.find('\n', cut) + 1;
  return {name, program.write(name + "-first.csv", text.substr(0, cut)),
          program.write(name + "-later.csv", text.substr(0, header) + text.substr(cut))};
}

}  // namespace

Lines streams(const BuiltProgram& program) {
  constexpr int kSeeds = 5;
  Lines lines{{"stream", "mean error", "without learning", "weights", "cycles a sample",
               "thousand samples a second"}};
  if (!have_data_sets()) return lines;
  const std::vector<Stream> all{after_500_rows(program, "elec", "streams/elec.csv"),
                                after_500_rows(program, "weather", "streams/weather.csv"),
                                after_500_rows(program, "keystroke", "streams/keystroke.csv"),
                                after_500_rows(program, "pendigits", "pendigits/train.csv"),
                                {"air quality", data_set("streams/air-quality-first.csv"),
                                 data_set("streams/air-quality-later.csv")}};
  for (const auto& [name, first, later] : all) {
    for (const std::string descent : {"whole_net", "pool"}) {
      std::ignore = program.measure(
          fmt::format("train '{}' --set descent={} --engine fixed --runs {} --model net.json",
                      first, descent, kSeeds));
      Measured runs;
      for (int seed = 1; seed <= kSeeds; ++seed) {
        runs.output +=
            program
                .measure(fmt::format("stream net-seed{}.json '{}' --set descent={} --json", seed,
                                     later, descent))
                .output;
      }
      lines.push_back(
          {fmt::format("{}, {}", name, descent),
           fmt::format("{:.4f}", mean(runs.each("stream_error"))),
           fmt::format("{:.4f}", mean(runs.each("frozen_error"))),
           fmt::format("{:.0f}", mean(runs.each("weights"))),
           fmt::format("{:.0f}", mean(runs.each("cycles_per_sample"))),
           fmt::format("{:.0f}", mean(runs.each("samples")) / mean(runs.each("seconds")) / 1000)});
    }
  }
  return lines;
}

}  // namespace cascore
