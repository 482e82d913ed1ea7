#pragma once

#include <string>
#include <vector>

#include "tests/benchmarks/program.h"

namespace cascore {

/// The headings of a table, and then its rows.
using Lines = std::vector<std::vector<std::string>>;

/// Time and test error, beside those of FANN's cascade training on the same scaled rows.
Lines against_fann(const BuiltProgram& program);
/// What the large public tables cost on the chip, and how its shape and its memory change that.
Lines cycles(const BuiltProgram& program);
/// How fast each engine learns with the default settings.
Lines engines(const BuiltProgram& program);
/// Each command on each of its engines, from start to exit, on a small and a large input.
Lines commands(const BuiltProgram& program);
/// The error of each rule on the public streams, after training on their first rows.
Lines streams(const BuiltProgram& program);
/// What a second core gives, and what ten times the rows cost.
Lines scaling(const BuiltProgram& program);

}  // namespace cascore
