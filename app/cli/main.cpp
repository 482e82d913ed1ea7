#include <cstdio>
#include <new>

#include "app/cli/commands.h"
#include "app/cli/options.h"
#include "sw/base/input_error.h"
#include "sw/run/interrupt.h"

namespace cascore {
namespace {

int fail(const char* message, ExitStatus status) {
  // This must not throw, even if standard error is closed.
  std::fprintf(stderr, "cascore: %s\n", message);  // NOLINT(modernize-use-std-print)
  return status;
}

}  // namespace
}  // namespace cascore

int main(int argc, char** argv) {
  using namespace cascore;
  exit_on_interrupt();
  try {
    return parse_and_execute(argc, argv);
  } catch (const Interrupted& interrupted) {
    return fail(interrupted.what(), kInterrupted);
  } catch (const InputError& error) {
    return fail(error.what(), kBadInput);
  } catch (const std::bad_alloc&) {
    return fail("out of memory; give it fewer rows or columns, or lower --max-hidden", kBadInput);
  } catch (const std::exception& error) {
    return fail(error.what(), kMismatchOrFault);
  }
}
