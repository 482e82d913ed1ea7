// A libFuzzer target. Each parser gets every input, and must refuse it with an InputError or give
// something that the next stage can use.

#include <cstdlib>
#include <sstream>

#include "sw/base/input_error.h"
#include "sw/data/problem.h"
#include "sw/data/read_table.h"
#include "sw/model/model.h"
#include "sw/rules/compile_rules.h"

namespace cascore {
namespace {

void use_as_table(const std::string& text) {
  std::istringstream input(text);
  const Samples rows = prepare(make_problem(read_table(input, "table")), {}, 1).training.samples;
  if (!rows.inputs.allFinite() || !rows.targets.allFinite()) std::abort();
}

void use_as_model(const std::string& text) {
  const Model model = parse_model(text);
  const RowMatrix outputs = evaluate(model.network, RowMatrix::Ones(1, model.network.inputs));
  if (model.encoding.decode(outputs, 0).size() != model.encoding.decoded_names().size())
    std::abort();
}

void use_as_rules(const std::string& text) {
  std::istringstream input(text);
  Encoding target;
  target.inputs = {{"x", 0, {}, {0, 1}, 0, -1, 1},
                   {"size", 1, {}, {5, 2}, 5, 0, 9},
                   {"kind", 2, {"a", "b", "c"}, {}}};
  if (!compile_rules(parse_rules(input, "rules"), target).network.outputs.allFinite()) std::abort();
}

}  // namespace
}  // namespace cascore

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  for (const auto use : {cascore::use_as_table, cascore::use_as_model, cascore::use_as_rules}) {
    try {
      use(std::string(data, data + size));
    } catch (const cascore::InputError&) {
      continue;
    }
  }
  return 0;
}
