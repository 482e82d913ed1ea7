// How fast each engine learns, with default settings on `base`. Rates are for CPU time on one core.
// The RTL learns only the first neurons of satimage.

#include <benchmark/benchmark.h>

#include <string>

#include "sw/run/run.h"
#include "tests/support/files.h"

namespace cascore {
namespace {

void measure(benchmark::State& state, const std::string& data, RunRequest request,
             const std::string& engine) {
  request.watch.verify = engine == "verify";
  request.choices.set("engine", request.watch.verify ? "rtl" : engine);
  DataOptions options;
  options.data = data;
  const Problem problem = load_problem(options);

  RunResult result;
  for ([[maybe_unused]] auto iteration : state) result = run(problem, request, 1);
  if (!result.outcome) return state.SkipWithError("the RTL differs from the reference");

  const auto rate = [](std::int64_t count) {
    return benchmark::Counter(static_cast<double>(count),
                              benchmark::Counter::kIsIterationInvariantRate);
  };
  state.counters["epochs"] = rate(result.outcome->epochs);
  if (const auto& counters = result.counters) {
    state.counters["cycles"] = rate(counters->cycles);
    state.counters["macs_a_cycle"] =
        static_cast<double>(counters->macs) / static_cast<double>(counters->cycles);
  }
}

void spirals(benchmark::State& state, const std::string& engine) {
  RunRequest request;
  request.default_goal = Goal::kFit;
  measure(state, "spirals", request, engine);
}

void satimage(benchmark::State& state, const std::string& engine) {
  if (!have_data_sets())
    return state.SkipWithError("set CASCORE_DATA to the folder of public data sets");
  RunRequest request;
  if (engine == "rtl" || engine == "verify") request.choices.set("max_hidden", "2");
  measure(state, data_set("satimage/train.csv"), request, engine);
}

}  // namespace
}  // namespace cascore

int main(int argc, char** argv) {
  for (const auto& [name, problem] :
       {std::pair{"spirals/", &cascore::spirals}, {"satimage/", &cascore::satimage}}) {
    for (const std::string engine : {"float", "fixed", "tlm", "rtl", "verify"}) {
      benchmark::RegisterBenchmark((name + engine).c_str(), problem, engine)
          ->Unit(benchmark::kMillisecond);
    }
  }
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  benchmark::RunSpecifiedBenchmarks();
}
