#include "tb/waveforms/tlm_wave.h"

#include <gtkwave/fstapi.h>

#include <algorithm>
#include <array>
#include <string>

#include "sw/base/input_error.h"

namespace cascore {

enum class TlmWave::Signal {
  kPass,
  kStep,
  kEpoch,
  kHidden,
  kTrainError,
  kValidationError,
  kCandidateError,
  kReadAddress,
  kReadWords,
  kWriteAddress,
  kWriteWords,
};

namespace {

using enum Trace::Style;

/// The signals, in the order of TlmWave::Signal, with headings between them.
constexpr auto kLayout = std::to_array<Trace>({
    {kHeading, "Sequencer"},
    {kText, "pass"},
    {kText, "step"},
    {kUnsigned, "epoch"},
    {kUnsigned, "hidden"},
    {kHeading, "Mean squared errors"},
    {kPlot, "train_error"},
    {kPlot, "validation_error"},
    {kPlot, "candidate_error"},
    {kHeading, "Memory bus"},
    {kHex, "read_address"},
    {kUnsigned, "read_words"},
    {kHex, "write_address"},
    {kUnsigned, "write_words"},
});

constexpr int kNumberBits = 32;
constexpr int kTextCharacters = 10;

}  // namespace

TlmWave::TlmWave(const std::filesystem::path& path, const WaveWindow& window)
    : file_(path), window_(window), writer_(nullptr, &fstWriterClose) {}

void TlmWave::open() {
  writer_.reset(fstWriterCreate(file_.fst().c_str(), 1));
  if (!writer_) throw InputError(file_.fst().string() + ": cannot write the waveform");
  fstWriterSetTimescaleFromString(writer_.get(), "1ns");
  fstWriterSetScope(writer_.get(), FST_ST_VCD_MODULE, "chip", nullptr);
  for (const Trace& trace : kLayout) {
    if (trace.style == kHeading) continue;
    // Text is a vector of characters, because standard VCD has no strings.
    const int bits = trace.style == kText ? 8 * kTextCharacters : kNumberBits;
    const bool real = trace.style == kPlot;
    const std::string range = real ? "" : " [" + std::to_string(bits - 1) + ":0]";
    handles_.push_back(fstWriterCreateVar(writer_.get(), real ? FST_VT_VCD_REAL : FST_VT_VCD_WIRE,
                                          FST_VD_IMPLICIT, bits,
                                          (std::string(trace.name) + range).c_str(), 0));
  }
  fstWriterSetUpscope(writer_.get());
}

void TlmWave::record(const PassRecord& record) {
  const PassKind kind = record.pass.kind;
  const bool is_epoch = kind == PassKind::kOutputs || kind == PassKind::kCandidates;
  std::int64_t cycle = record.cycle + Timing::kLaunchCycles;
  std::int64_t shown_from = record.cycle;
  record.timing.for_each_step(record.pass, record.result, [&](const Step& step) {
    cycle += step.cycles;
    if (cycle + Timing::kDecideCycles > window_.first && shown_from < window_.end) {
      move_to(shown_from);
      set_text(Signal::kPass, name(kind));
      set_text(Signal::kStep, name(step.kind));
      set_number(Signal::kEpoch, record.epochs + (is_epoch ? 1 : 0));
      set_number(Signal::kHidden, record.pass.hidden);
      set_real(Signal::kTrainError, train_error_);
      set_real(Signal::kValidationError, validation_error_);
      set_real(Signal::kCandidateError, candidate_error_);
      set_number(Signal::kReadAddress, step.read.address * std::int64_t{sizeof(Word)});
      set_number(Signal::kReadWords, step.read.words);
      set_number(Signal::kWriteAddress, step.written.address * std::int64_t{sizeof(Word)});
      set_number(Signal::kWriteWords, step.written.words);
    }
    shown_from = cycle;
  });

  last_cycle_ = cycle + Timing::kDecideCycles;
  if (kind == PassKind::kOutputs) train_error_ = record.result.error;
  if (kind == PassKind::kValidate) validation_error_ = record.result.error;
  if (record.pass.scored) candidate_error_ = record.result.error;
}

bool TlmWave::finish() {
  if (!writer_) return false;
  move_to(last_cycle_);
  writer_.reset();
  file_.finish(kLayout);
  return true;
}

void TlmWave::move_to(std::int64_t cycle) {
  if (!writer_) open();
  fstWriterEmitTimeChange(writer_.get(),
                          std::clamp(cycle, window_.first, window_.end) * kCycleNanoseconds);
}

void TlmWave::set_text(Signal signal, std::string_view text) {
  std::string bits;
  for (int place = 0; place < kTextCharacters; ++place) {
    const unsigned char character = place < std::ssize(text) ? text[place] : ' ';
    for (int bit = 7; bit >= 0; --bit) bits += (character >> bit & 1) != 0 ? '1' : '0';
  }
  fstWriterEmitValueChange(writer_.get(), handles_.at(static_cast<int>(signal)), bits.data());
}

void TlmWave::set_number(Signal signal, std::int64_t number) {
  fstWriterEmitValueChange32(writer_.get(), handles_.at(static_cast<int>(signal)), kNumberBits,
                             static_cast<std::uint32_t>(number));
}

void TlmWave::set_real(Signal signal, double real) {
  fstWriterEmitValueChange(writer_.get(), handles_.at(static_cast<int>(signal)), &real);
}

}  // namespace cascore
