// Runs cases on a form of the core that went through Yosys, up to the first one that fails.
//
//     netlist_bench macros                     prints the macros of the reduced chip
//     netlist_bench MODEL FIRST END [MUTANT]   MODEL is a Verilated library or an Icarus program

#include <dlfcn.h>
#include <fmt/core.h>

#include <iostream>
#include <string>
#include <vector>

#include "systemc/rtl/rtl_sources.h"
#include "tb/netlist/cases.h"
#include "tb/netlist/icarus_core.h"

namespace cascore {
namespace {

enum Status { kPassed, kMismatch, kUsage };

CoreFactory factory_for(const std::string& model, const std::string& mutant) {
  if (model.ends_with(".vvp")) {
    return [=](const Chip& chip, int /*seed*/) { return make_icarus_core(model, chip.port_bits); };
  }
  void* library = dlopen(model.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* entry = library != nullptr ? dlsym(library, "cascore_make_netlist") : nullptr;
  if (entry == nullptr) throw std::runtime_error(dlerror());
  const auto make = reinterpret_cast<Core* (*)(int, const char*)>(entry);
  return [make, plusarg = "+mutant=" + mutant](const Chip& /*chip*/, int seed) {
    return std::unique_ptr<Core>(make(seed, plusarg.c_str()));
  };
}

Status run_cases(const CoreFactory& factory, int first, int end) {
  std::int64_t cycles = 0;
  std::int64_t matched = 0;
  for (int number = first; number < end; ++number) {
    const RandomCase random = netlist_case(number);
    Cover cover;
    const Verification result = run_case(random, cover, {.core = factory});
    if (const auto& mismatch = result.mismatch) {
      fmt::print("case {}, cycle {}: {}: reference {}, netlist {} ({})\n", number, mismatch->cycle,
                 mismatch->where, mismatch->reference, mismatch->rtl, random.describe());
      return kMismatch;
    }
    cycles += result.cycles();
    matched += result.matched;
  }
  fmt::print("{} cases, {} cycles, {} events, no mismatch\n", end - first, cycles, matched);
  return kPassed;
}

Status run(const std::vector<std::string>& words) {
  if (words.size() == 1 && words[0] == "macros") {
    fmt::print("{}", chip_macros(reduced_chip()));
    return kPassed;
  }
  if (words.size() != 3 && words.size() != 4) {
    throw std::invalid_argument("give `macros`, or MODEL FIRST END [MUTANT]");
  }
  return run_cases(factory_for(words[0], words.size() == 4 ? words[3] : "0"), std::stoi(words[1]),
                   std::stoi(words[2]));
}

}  // namespace
}  // namespace cascore

int main(int argc, char** argv) {
  try {
    return cascore::run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << "netlist_bench: " << error.what() << '\n';
    return cascore::kUsage;
  }
}
