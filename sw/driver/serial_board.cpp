#include "sw/driver/serial_board.h"

#include <fmt/core.h>

#include <chrono>
#include <thread>
#include <vector>

#include "sw/base/input_error.h"
#include "sw/driver/serial_port.h"

namespace cascore {
namespace {

/// docs/board.md has the fields. The frame 0 reads the ID register.
using Frame = std::uint64_t;
constexpr int kIndexShift = 32;
constexpr Frame kMemory = Frame{1} << 38;
constexpr Frame kWrite = Frame{1} << 39;
constexpr Frame kRefused = Frame{1} << 40;
constexpr Frame kFinished = Frame{1} << 41;
constexpr Frame kRepeatedFields = Frame{0xff} << kIndexShift;

constexpr int kFrameBytes = 6;
constexpr int kPayloadBits = 7;
constexpr unsigned kLastByte = 1U << kPayloadBits;

constexpr int kMemoryWords = 1 << 16;
constexpr std::chrono::milliseconds kSleep{20};

Frame on_register(std::uint32_t offset) { return Frame{offset / 4} << kIndexShift; }
Frame on_word(std::size_t address) { return kMemory | address << Chip::word_bits(); }

class SerialBoard final : public Bus {
 public:
  explicit SerialBoard(const std::string& device) : port_(device) {}

  bool read(std::uint32_t offset, std::uint32_t& value) override {
    const Frame reply = ask({on_register(offset)}).front();
    value = static_cast<std::uint32_t>(reply);
    return (reply & kRefused) == 0;
  }

  bool write(std::uint32_t offset, std::uint32_t value) override {
    return (ask({kWrite | on_register(offset) | value}).front() & kRefused) == 0;
  }

  bool wait_for_interrupt() override {
    std::this_thread::sleep_for(kSleep);
    return (ask({0}).front() & kFinished) != 0;
  }

  void upload(std::span<const Word> words) {
    std::vector<Frame> requests(words.size());
    for (std::size_t i = 0; i < words.size(); ++i) {
      requests[i] = kWrite | on_word(i) | static_cast<std::uint16_t>(words[i]);
    }
    ask(requests);
  }

  void download(std::span<Word> words) {
    std::vector<Frame> requests(words.size());
    for (std::size_t i = 0; i < words.size(); ++i) requests[i] = on_word(i);
    std::ranges::transform(ask(requests), words.begin(),
                           [](Frame reply) { return static_cast<Word>(reply); });
  }

 private:
  /// A reply leaves the board while the next frame arrives, so one more frame fetches the last.
  std::vector<Frame> ask(const std::vector<Frame>& requests) {
    std::vector<std::uint8_t> bytes;
    for (const Frame request : requests) append(request, bytes);
    append(0, bytes);
    if (!port_.exchange(bytes)) fail("does not answer; check the cable and the bitstream");

    std::vector<Frame> replies;
    for (const Frame request : requests) {
      const Frame reply = decode(&bytes[kFrameBytes * (replies.size() + 1)]);
      if (((reply ^ request) & kRepeatedFields) != 0) fail("gives garbled answers");
      if ((reply & kMemory) != 0 && (reply & kRefused) != 0) fail("is busy with another run");
      replies.push_back(reply);
    }
    return replies;
  }

  static void append(Frame frame, std::vector<std::uint8_t>& bytes) {
    for (int i = 0; i < kFrameBytes; ++i) {
      bytes.push_back(frame >> (kPayloadBits * i) & (kLastByte - 1));
    }
    bytes.back() |= kLastByte;
  }

  Frame decode(const std::uint8_t* bytes) const {
    Frame frame = 0;
    for (int i = 0; i < kFrameBytes; ++i) {
      if ((bytes[i] >= kLastByte) != (i == kFrameBytes - 1)) fail("gives garbled answers");
      frame |= Frame{bytes[i] & (kLastByte - 1)} << (kPayloadBits * i);
    }
    return frame;
  }

  [[noreturn]] void fail(const char* what) const {
    throw ChipFault(fmt::format("the board at {} {}", port_.device(), what));
  }

  SerialPort port_;
};

}  // namespace

ChipOutcome learn_on_board(const std::string& device, const Chip& chip, const Job& job,
                           const ProgressCallback& on_progress) {
  if (addressable_words(chip) != kMemoryWords) {
    throw InputError("a board holds a chip with bus_bits = 17, such as `tiny`");
  }
  if (job.stream != nullptr) throw InputError("a board has no stream port; leave out --stream");

  SerialBoard board(device);
  Driver driver(board, chip);
  driver.command(Command::kReset);
  while (driver.busy()) std::this_thread::sleep_for(kSleep);

  std::vector<Word> copy(kMemoryWords);
  const Region region{.words = copy,
                      .upload = [&](std::span<const Word> words) { board.upload(words); },
                      .download = [&](std::span<Word> words) { board.download(words); }};
  return learn_on_chip(board, region, chip, job, on_progress);
}

}  // namespace cascore
