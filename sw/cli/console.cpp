#include "sw/cli/console.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "sw/base/input_error.h"

namespace cascore {
namespace {

constexpr std::string_view kEraseLine = "\r\x1b[K";
constexpr std::chrono::milliseconds kRefreshPeriod{100};

}  // namespace

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw InputError(fmt::format("cannot write to standard output: {}", std::strerror(errno)));
  }
}

void NoteBoard::post(const std::string& note) {
  if (posted_.insert(note).second) {
    fmt::print(stderr, "{}note: {}\n", isatty(STDERR_FILENO) != 0 ? kEraseLine : "", note);
  }
}

ProgressLine::ProgressLine(bool wanted) : enabled_(wanted && isatty(STDERR_FILENO) != 0) {}

ProgressLine::~ProgressLine() {
  if (enabled_) std::fwrite(kEraseLine.data(), 1, kEraseLine.size(), stderr);
}

bool ProgressLine::is_due() const {
  return enabled_ && std::chrono::steady_clock::now() - shown_at_ >= kRefreshPeriod;
}

void ProgressLine::show(std::string_view text) {
  shown_at_ = std::chrono::steady_clock::now();
  fmt::print(stderr, "{}{}", kEraseLine, text);
}

}  // namespace cascore
