#pragma once

namespace cascore {

/// Runs the command that the arguments name, and returns its exit status.
int parse_and_execute(int argc, char** argv);

}  // namespace cascore
