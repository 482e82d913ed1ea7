#include "sw/exchange/memory_image.h"

#include <fmt/format.h>

namespace cascore {

std::string to_text(const MemoryImage& image) {
  std::string text = fmt::format("// cascore-memory 1\n// bytes {}\n", image.bytes());
  const auto add_access = [&](std::string_view verb, Reg reg, std::int64_t value) {
    text += fmt::format("// {} {:02x} {:08x} {}\n", verb, static_cast<unsigned>(reg),
                        static_cast<std::uint32_t>(value), register_info(image.chip, reg).name);
  };
  for (const Reg identity : {Reg::kId, Reg::kBuild}) {
    add_access("expect", identity, register_info(image.chip, identity).reset);
  }
  for (const RegisterInfo& info : registers_of(image.chip)) {
    if (info.access == Access::kSetting) add_access("write", info.reg, image.registers[info.reg]);
  }
  add_access("write", Reg::kCommand, static_cast<std::int64_t>(Command::kStart));
  for (const Word word : image.words) {
    text += fmt::format("{:04x}\n", static_cast<std::uint16_t>(word));
  }
  return text;
}

}  // namespace cascore
