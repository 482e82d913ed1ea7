#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

#include "tb/waveforms/short_mapping_guard.h"

namespace cascore {

/// Waveforms count nanoseconds from START, at 100 MHz.
inline constexpr std::int64_t kCycleNanoseconds = 10;

/// One line of a GTKWave layout.
struct Trace {
  enum class Style { kHeading, kBit, kHex, kUnsigned, kSigned, kText, kPlot, kEnum, kMean };

  Style style = Style::kHeading;
  std::string_view name;  ///< The end of a signal's full name, without its range; or the heading.
};

/// The destination of a waveform. Writers always produce FST; a .vcd file is converted from that.
class WaveFile {
 public:
  /// Throws InputError unless the path ends in .fst or .vcd and can be written.
  explicit WaveFile(std::filesystem::path path);
  WaveFile(const WaveFile&) = delete;
  WaveFile& operator=(const WaveFile&) = delete;
  ~WaveFile();

  /// Where the writer must put its FST.
  [[nodiscard]] const std::filesystem::path& fst() const { return fst_; }

  /// Once the writer has closed its FST: puts the waveform in place, and a layout beside it.
  /// Throws InputError if the writer ran out of space, which it does not report itself.
  void finish(std::span<const Trace> layout) const;

  static std::filesystem::path layout_path(std::filesystem::path wave) {
    return wave.replace_extension(".gtkw");
  }

 private:
  ShortMappingGuard guard_;
  std::filesystem::path path_;
  std::filesystem::path fst_;
};

}  // namespace cascore
