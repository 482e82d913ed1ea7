#include "sw/run/pipes.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstring>
#include <filesystem>
#include <thread>
#include <utility>

#include "sw/base/input_error.h"
#include "sw/run/interrupt.h"

namespace cascore {
namespace {

/// A signal ends a wait by itself. This bounds the delay for one that comes just before the wait.
constexpr int kNapMilliseconds = 100;

/// After a signal it waits `grace_milliseconds` at most.
void await(int descriptor, short events, int grace_milliseconds) {
  for (pollfd wanted{descriptor, events, 0};;) {
    const bool stopping = asked_to_stop();
    if (poll(&wanted, 1, stopping ? grace_milliseconds : kNapMilliseconds) > 0) return;
    if (stopping) throw Interrupted();
  }
}

bool may_try_again() { return errno == EINTR || errno == EAGAIN; }

int open_output(const std::string& path) {
  constexpr mode_t kAnyone = 0666;
  for (;; std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
    const int descriptor =
        open(path.c_str(), O_WRONLY | O_CREAT | O_NONBLOCK | O_NOCTTY | O_CLOEXEC, kAnyone);
    if (descriptor >= 0 || errno != ENXIO || !std::filesystem::is_fifo(path)) return descriptor;
    if (asked_to_stop()) throw Interrupted();
  }
}

}  // namespace

InputPipe::InputPipe(const std::string& path)
    : path_(path),
      descriptor_(path == "-" ? STDIN_FILENO
                              : open(path.c_str(), O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC)) {
  if (descriptor_ < 0) {
    throw InputError(fmt::format("{}: cannot open: {}", path, std::strerror(errno)));
  }
}

InputPipe::~InputPipe() {
  if (path_ != "-") close(descriptor_);
}

InputPipe::int_type InputPipe::underflow() {
  ssize_t bytes = 0;
  do {
    await(descriptor_, POLLIN, 0);
    bytes = read(descriptor_, buffer_.data(), buffer_.size());
  } while (bytes < 0 && may_try_again());
  if (bytes < 0) throw InputError(fmt::format("{}: cannot read: {}", path_, std::strerror(errno)));
  if (bytes == 0) return asked_to_stop() ? throw Interrupted() : traits_type::eof();
  setg(buffer_.data(), buffer_.data(), buffer_.data() + bytes);
  return traits_type::to_int_type(buffer_[0]);
}

std::streamsize InputPipe::showmanyc() {
  int bytes = 0;
  return ioctl(descriptor_, FIONREAD, &bytes) == 0 ? std::max(bytes, 0) : 0;
}

OutputPipe::OutputPipe(const std::string& path)
    : path_(path), descriptor_(path == "-" ? STDOUT_FILENO : open_output(path)) {
  struct stat status{};
  if (descriptor_ < 0 || fstat(descriptor_, &status) != 0) fail();
  is_file_ = S_ISREG(status.st_mode);
  has_old_contents_ = is_file_ && path != "-";
}

OutputPipe::~OutputPipe() {
  if (path_ != "-") close(descriptor_);
}

void OutputPipe::write(std::string_view text) {
  constexpr int kGraceMilliseconds = 250;
  if (std::exchange(has_old_contents_, false) && ftruncate(descriptor_, 0) != 0) fail();
  while (!text.empty()) {
    // A pipe that is ready takes this much without waiting. Whole lines leave none half written.
    std::string_view piece = is_file_ ? text : text.substr(0, PIPE_BUF);
    if (const std::size_t end = piece.rfind('\n'); end != std::string_view::npos) {
      piece = piece.substr(0, end + 1);
    }
    await(descriptor_, POLLOUT, kGraceMilliseconds);
    const ssize_t bytes = ::write(descriptor_, piece.data(), piece.size());
    if (bytes < 0 && !may_try_again()) fail();
    text.remove_prefix(std::max<ssize_t>(bytes, 0));
  }
}

void OutputPipe::fail() const {
  throw InputError(fmt::format("{}: cannot write: {}", path_ == "-" ? "standard output" : path_,
                               std::strerror(errno)));
}

}  // namespace cascore
