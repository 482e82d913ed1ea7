#include "sw/driver/serial_port.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/file.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "sw/base/input_error.h"

namespace cascore {
namespace {

constexpr int kPatienceMilliseconds = 3000;
/// The answers to this many bytes fit in the kernel's buffer.
constexpr std::size_t kBurstBytes = 2048;

bool configure(int descriptor) {
  termios mode{};
  if (tcgetattr(descriptor, &mode) != 0 || flock(descriptor, LOCK_EX) != 0) return false;
  cfmakeraw(&mode);
  mode.c_cflag = CS8 | CLOCAL | CREAD;
  mode.c_iflag = 0;
  return cfsetspeed(&mode, B1000000) == 0 && tcsetattr(descriptor, TCSAFLUSH, &mode) == 0 &&
         fcntl(descriptor, F_SETFL, 0) == 0;
}

}  // namespace

// Without O_NONBLOCK, opening would wait for a carrier.
SerialPort::SerialPort(std::string device)
    : device_(std::move(device)),
      descriptor_(open(device_.c_str(), O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK)) {
  if (descriptor_ >= 0 && configure(descriptor_)) return;
  const std::string cause = errno == ENOTTY ? "it is not a serial device" : std::strerror(errno);
  if (descriptor_ >= 0) close(descriptor_);
  throw InputError(fmt::format("cannot reach a board at {}: {}", device_, cause));
}

SerialPort::~SerialPort() { close(descriptor_); }

bool SerialPort::exchange(std::span<std::uint8_t> bytes) {
  while (!bytes.empty()) {
    const ssize_t sent =
        TEMP_FAILURE_RETRY(write(descriptor_, bytes.data(), std::min(bytes.size(), kBurstBytes)));
    if (sent <= 0 || !receive(bytes.first(sent))) return false;
    bytes = bytes.subspan(sent);
  }
  return true;
}

bool SerialPort::receive(std::span<std::uint8_t> bytes) {
  while (!bytes.empty()) {
    pollfd line{.fd = descriptor_, .events = POLLIN, .revents = 0};
    if (TEMP_FAILURE_RETRY(poll(&line, 1, kPatienceMilliseconds)) <= 0) return false;
    const ssize_t received = read(descriptor_, bytes.data(), bytes.size());
    if (received <= 0) return false;
    bytes = bytes.subspan(received);
  }
  return true;
}

}  // namespace cascore
