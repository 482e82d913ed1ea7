// Usage: simulated_board COMMAND...
// Puts the Verilated board behind a pseudo-terminal, and runs the command with `--board DEVICE`.

#include <Vboard.h>
#include <poll.h>
#include <pty.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdint>
#include <cstdio>
#include <iostream>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace {

constexpr int kDivisor = CASCORE_BOARD_DIVISOR;
constexpr int kStopBit = 9;

/// The board, and the host's end of its two wires.
class Line {
 public:
  Line() {
    board_.rx_i = 1;
    board_.rst_ni = 0;
    for (int cycle = 0; cycle < 2; ++cycle) clock();
    board_.rst_ni = 1;
  }

  void send(std::uint8_t byte) {
    const unsigned bits = 1U << kStopBit | byte << 1U;
    for (int bit = 0; bit <= kStopBit; ++bit) hold(bits >> bit & 1U, kDivisor);
  }

  void hold(unsigned level, int cycles) {
    board_.rx_i = level;
    for (int cycle = 0; cycle < cycles; ++cycle) {
      clock();
      listen();
    }
  }

  [[nodiscard]] bool busy() const { return board_.busy_o != 0; }

  std::vector<std::uint8_t> received;

 private:
  void clock() {
    for (const int level : {0, 1}) {
      board_.clk_i = level;
      board_.eval();
    }
  }

  /// Samples the middle of each bit, and drops a byte that has no stop bit.
  void listen() {
    if (!since_start_) {
      if (board_.tx_o == 0) since_start_ = 0;
      return;
    }
    const int cycle = ++*since_start_;
    if (cycle % kDivisor != kDivisor / 2) return;
    if (cycle / kDivisor < kStopBit) {
      byte_ = byte_ >> 1U | board_.tx_o << 7U;
      return;
    }
    if (board_.tx_o != 0) received.push_back(byte_);
    since_start_.reset();
  }

  Vboard board_;
  std::optional<int> since_start_;
  std::uint8_t byte_ = 0;
};

/// Passes on the bytes that wait, or lets some time go by.
bool serve(Line& line, int terminal) {
  pollfd host{.fd = terminal, .events = POLLIN, .revents = 0};
  std::array<std::uint8_t, 4096> bytes{};
  const bool waiting = poll(&host, 1, line.busy() ? 0 : 10) > 0;
  const ssize_t count = waiting ? read(terminal, bytes.data(), bytes.size()) : 0;
  for (ssize_t i = 0; i < count; ++i) line.send(bytes.at(i));
  line.hold(1, 1000);
  const auto answers = std::exchange(line.received, {});
  return write(terminal, answers.data(), answers.size()) == std::ssize(answers);
}

}  // namespace

int main(int argc, char** argv) {
  Verilated::defaultContextp()->threads(1);
  Verilated::randReset(2);
  int terminal = 0;
  int host_end = 0;
  pid_t host = 0;
  if (argc < 2 || openpty(&terminal, &host_end, nullptr, nullptr, nullptr) != 0) return 2;

  std::string option = "--board";
  std::vector<char*> command(argv + 1, argv + argc);
  command.insert(command.end(), {option.data(), ttyname(host_end), nullptr});
  if (posix_spawnp(&host, argv[1], nullptr, nullptr, command.data(), environ) != 0) {
    std::cerr << "simulated_board: cannot run " << argv[1] << '\n';
    return 2;
  }

  Line line;
  int status = 0;
  while (waitpid(host, &status, WNOHANG) == 0) {
    if (!serve(line, terminal)) return 1;
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : 1;
}
