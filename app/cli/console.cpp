#include "app/cli/console.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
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

void tell(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

void tell_note(std::string_view note) {
  tell(fmt::format("{}note: {}\n", isatty(STDERR_FILENO) != 0 ? kEraseLine : "", note));
}

void NoteBoard::post(const std::string& note) {
  if (std::ranges::count(posted_, note) > 0) return;
  posted_.push_back(note);
  tell_note(note);
}

ProgressLine::ProgressLine(bool wanted) : enabled_(wanted && isatty(STDERR_FILENO) != 0) {}

ProgressLine::~ProgressLine() {
  if (enabled_) tell(kEraseLine);
}

bool ProgressLine::is_due() const {
  return enabled_ && std::chrono::steady_clock::now() - shown_at_ >= kRefreshPeriod;
}

void ProgressLine::show(std::string_view text) {
  shown_at_ = std::chrono::steady_clock::now();
  tell(fmt::format("{}{}", kEraseLine, text));
}

}  // namespace cascore
