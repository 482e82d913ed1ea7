#include "tb/waveforms/wave_file.h"

#include <fmt/core.h>
#include <gtkwave/fstapi.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <memory>
#include <string>
#include <vector>

#include "sw/base/input_error.h"
#include "sw/base/output_file.h"
#include "sw/learn/formats.h"

namespace cascore {
namespace {

using Reader = std::unique_ptr<void, decltype(&fstReaderClose)>;

/// Full names as GTKWave spells them, such as `TOP.cascore_top.mem_arlen_o[7:0]`.
std::vector<std::string> signal_names(void* reader) {
  std::vector<std::string> names;
  std::string scope;
  while (const fstHier* item = fstReaderIterateHier(reader)) {
    if (item->htyp == FST_HT_SCOPE) {
      scope = fstReaderPushScope(reader, item->u.scope.name, nullptr);
    } else if (item->htyp == FST_HT_UPSCOPE) {
      scope = fstReaderPopScope(reader);
    } else if (item->htyp == FST_HT_VAR) {
      names.push_back(scope + "." + item->u.var.name);
      std::erase(names.back(), ' ');
    }
  }
  return names;
}

/// The lines that show a trace. The flags are GTKWave's.
std::string layout_lines(const Trace& trace, const std::vector<std::string>& names, int colour) {
  if (trace.style == Trace::Style::kHeading) return fmt::format("@200\n-{}\n", trace.name);
  const auto found = std::ranges::find_if(names, [&](std::string_view name) {
    if (name.ends_with(']')) name = name.substr(0, name.rfind('['));
    return name.ends_with(trace.name);
  });
  if (found == names.end()) {
    throw std::logic_error(fmt::format("the waveform has no signal {}", trace.name));
  }
  constexpr std::array kFlags{"", "28", "22", "24", "420", "820", "8420", "100000028", "40000024"};
  std::string lines =
      fmt::format("@{}\n[color] {}\n", kFlags.at(static_cast<std::size_t>(trace.style)), colour);
  if (trace.style == Trace::Style::kMean) {
    lines += fmt::format("[fpshift_count] {}\n", Formats::mean().fraction);
  }
  return lines + *found + (trace.style == Trace::Style::kPlot ? "\n@20000\n-\n-\n" : "\n");
}

/// GTKWave opens with the whole waveform in view, and its marker at the start.
std::string first_view(void* reader) {
  // At a zoom of -z, 200 pixels show 2^z units of time; the waves get about 1,150.
  const std::uint64_t start = fstReaderGetStartTime(reader);
  const auto span = static_cast<double>(fstReaderGetEndTime(reader) - start + 1);
  return fmt::format(
      "[size] 1600 880\n[sst_expanded] 0\n[signals_width] 360\n[timestart] {0}\n*{1:.3f} {0}\n",
      start, -std::log2(span * 200 / 1150));
}

void write_vcd(void* reader, const std::filesystem::path& path) {
  write_file(path, [&](std::FILE* file) {
    fstReaderProcessHier(reader, file);
    fstReaderSetFacProcessMaskAll(reader);
    fstReaderIterBlocks(reader, nullptr, nullptr, file);
    // The library writes past the stream and ignores errors. If it was cut short, so is this.
    std::fputc('\n', file);
  });
}

/// The writer keeps scratch files beside the waveform and in /tmp, and ignores failed writes. They
/// stay below the reserve, so a disk that they filled still lacks it once they are gone.
void check_room(const std::filesystem::path& path) {
  constexpr std::uintmax_t kReserveMiB = 4;
  for (const std::filesystem::path& folder :
       {std::filesystem::absolute(path).parent_path(), std::filesystem::path(P_tmpdir)}) {
    std::error_code unknown;  // which gives the greatest number
    if (std::filesystem::space(folder, unknown).available < kReserveMiB << 20) {
      throw InputError(
          fmt::format("{}: cannot write: No space left; a waveform needs {} MiB to "
                      "spare in {}",
                      path.string(), kReserveMiB, folder.string()));
    }
  }
}

}  // namespace

WaveFile::WaveFile(std::filesystem::path path)
    : path_(std::move(path)), fst_(partial_path(path_).concat(".fst")) {
  if (path_.extension() != ".fst" && path_.extension() != ".vcd") {
    throw InputError(fmt::format("{}: a waveform's name must end in .fst or .vcd", path_.string()));
  }
  check_writable(path_);
  check_room(path_);
}

WaveFile::~WaveFile() {
  std::error_code ignored;
  std::filesystem::remove(fst_, ignored);
}

void WaveFile::finish(std::span<const Trace> layout) const {
  check_room(path_);
  const Reader reader(ShortMappingGuard::tripped() ? nullptr : fstReaderOpen(fst_.c_str()),
                      &fstReaderClose);
  // The names come last, so they show whether the file is whole.
  const std::vector<std::string> names =
      reader ? signal_names(reader.get()) : std::vector<std::string>();
  if (names.empty() || names.size() != fstReaderGetVarCount(reader.get())) {
    throw InputError(
        fmt::format("{}: cannot write the waveform; check the disk and its quota", path_.string()));
  }

  // From the two full paths, GTKWave also finds the waveform after both files have moved.
  const std::filesystem::path place =
      std::filesystem::canonical(std::filesystem::absolute(path_).parent_path()) / path_.filename();
  std::string text = fmt::format("[dumpfile] \"{}\"\n[savefile] \"{}\"\n{}", place.string(),
                                 layout_path(place).string(), first_view(reader.get()));
  // The groups take turns in yellow, orange and green, by GTKWave's numbers.
  constexpr std::array kColours{3, 2, 4};
  std::size_t headings = 0;
  for (const Trace& trace : layout) {
    headings += trace.style == Trace::Style::kHeading ? 1 : 0;
    text += layout_lines(trace, names, kColours[(headings - 1) % kColours.size()]);
  }
  write_file(layout_path(path_), text);

  if (path_.extension() == ".vcd") {
    write_vcd(reader.get(), path_);
  } else {
    std::ifstream fst(fst_, std::ios::binary);
    write_file(path_, std::string(std::istreambuf_iterator(fst), {}));
  }
}

}  // namespace cascore
