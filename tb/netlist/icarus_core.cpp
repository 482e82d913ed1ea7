#include "tb/netlist/icarus_core.h"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <charconv>
#include <cstdio>
#include <string_view>

#include "sw/driver/chip_learner.h"
#include "tb/netlist/opaque_core.h"

namespace cascore {
namespace {

/// A child process that answers each line with a line.
class Simulator {
 public:
  explicit Simulator(std::string program) {
    std::array<int, 2> down{};
    std::array<int, 2> up{};
    if (pipe(down.data()) != 0 || pipe(up.data()) != 0) throw std::runtime_error("no pipes");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, down[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, up[1], STDOUT_FILENO);
    posix_spawn_file_actions_addclose(&actions, down[1]);
    std::string vvp = "vvp";
    const std::array<char*, 3> words{vvp.data(), program.data(), nullptr};
    const int error = posix_spawnp(&child_, words[0], &actions, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(down[0]);
    close(up[1]);
    if (error != 0) throw std::runtime_error("cannot start vvp, which comes with Icarus Verilog");
    to_ = fdopen(down[1], "w");
    from_ = fdopen(up[0], "r");
  }
  Simulator(const Simulator&) = delete;
  Simulator& operator=(const Simulator&) = delete;
  ~Simulator() {
    std::fclose(to_);
    waitpid(child_, nullptr, 0);
    std::fclose(from_);
  }

  std::string_view exchange(const std::string& line) {
    fmt::print(to_, "{}\n", line);
    if (std::fflush(to_) != 0 || std::fgets(answer_.data(), answer_.size(), from_) == nullptr) {
      throw std::runtime_error("vvp has stopped");
    }
    return answer_.data();
  }

 private:
  pid_t child_ = 0;
  std::FILE* to_ = nullptr;
  std::FILE* from_ = nullptr;
  std::array<char, 8192> answer_{};
};

/// Reads hexadecimal digits. False at an X or a Z.
template <typename Number>
bool parse_level(std::string_view digits, Number& level) {
  level = 0;
  for (const char& digit : digits) {
    unsigned value = 0;
    if (std::from_chars(&digit, &digit + 1, value, 16).ec != std::errc{}) return false;
    level = static_cast<Number>(level << 4U | value);
  }
  return true;
}

/// A master that is X or Z, as those of idle lanes may be, becomes one that no weight has.
bool parse_level(std::string_view digits, ArrayLevel& level) {
  constexpr std::size_t kDigits = 8;
  for (std::uint32_t& word : level) {
    const std::size_t count = std::min(kDigits, digits.size());
    if (!parse_level(digits.substr(digits.size() - count), word)) word = 0x800000;
    digits.remove_suffix(count);
  }
  return true;
}

class IcarusCore final : private PinLevels, public OpaqueCore {
 public:
  IcarusCore(const std::string& program, int port_bits)
      : OpaqueCore(bind(port_bits)), simulator_(program) {}

  void evaluate() override {
    std::string inputs;
    for_each_pin("_i", [&](std::string_view name, auto level) {
      if constexpr (!std::is_same_v<decltype(level), ArrayLevel>) {
        inputs += matters(name) ? fmt::format("{:x} ", level) : "x ";
      }
    });
    std::string_view outputs = simulator_.exchange(inputs);
    was_reset_ = was_reset_ || rst_ni != 0;

    // A channel's VALID comes before its payload.
    for_each_pin("_o", [&](std::string_view name, auto& level) {
      const std::string_view digits = outputs.substr(0, outputs.find_first_of(" \n"));
      outputs.remove_prefix(digits.size() + 1);
      if (parse_level(digits, level)) return;
      if (was_reset_ && matters(name)) throw ChipFault(fmt::format("{} is {}", name, digits));
      level = {};
    });
  }

 private:
  template <typename Each>
  void for_each_pin(std::string_view direction, Each each) {
#define CASCORE_VISIT_PIN(bits, name) \
  if (std::string_view(#name).ends_with("_o") == (direction == "_o")) each(#name, name);
    CASCORE_PINS(CASCORE_VISIT_PIN)
#undef CASCORE_VISIT_PIN
  }

  /// False for the payload of a channel that is not valid.
  [[nodiscard]] bool matters(std::string_view pin) const {
    if (pin == "observe_validation_output_o") return (observe_compared_o & 2U) != 0;
    for (const std::string_view control : {"valid", "ready", "busy", "turn", "lanes", "compared"}) {
      if (pin.contains(control)) return true;
    }
    const std::initializer_list<std::pair<std::string_view, std::uint8_t>> channels{
        {"reg_aw", reg_awvalid_i},
        {"reg_w", reg_wvalid_i},
        {"reg_b", reg_bvalid_o},
        {"reg_ar", reg_arvalid_i},
        {"reg_r", reg_rvalid_o},
        {"mem_aw", mem_awvalid_o},
        {"mem_w", mem_wvalid_o},
        {"mem_b", mem_bvalid_i},
        {"mem_ar", mem_arvalid_o},
        {"mem_r", mem_rvalid_i},
        {"sample_", sample_tvalid_i},
        {"answer_", answer_tvalid_o},
        {"observe_sum", observe_sum_valid_o},
        {"observe_write", observe_write_valid_o},
        {"observe_output_o", observe_compared_o & 1U},
        {"observe_words", observe_lanes_o != 0},
        {"observe_neuron", observe_lanes_o != 0},
        {"observe_unit", observe_lanes_o != 0},
        {"observe_", observe_pass_valid_o}};
    for (const auto& [prefix, valid] : channels) {
      if (pin.starts_with(prefix)) return valid != 0;
    }
    return true;
  }

  Simulator simulator_;
  bool was_reset_ = false;
};

}  // namespace

std::unique_ptr<Core> make_icarus_core(const std::string& program, int port_bits) {
  return std::make_unique<IcarusCore>(program, port_bits);
}

}  // namespace cascore
