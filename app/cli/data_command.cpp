#include <sstream>

#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "sw/data/builtin_problems.h"
#include "sw/data/csv_writer.h"
#include "sw/data/shapes.h"

namespace cascore {
namespace {

Table table_of(const DataCommand& command) {
  if (command.random) return Figure(command.problem).random_points(*command.random, command.seed);
  if (command.grid) return Figure(command.problem).grid(*command.grid);
  return builtin_problem(command.problem);
}

}  // namespace

ExitStatus DataCommand::execute() const {
  std::ostringstream text;
  write_csv(text, table_of(*this));
  print(text.view());
  return kDone;
}

}  // namespace cascore
