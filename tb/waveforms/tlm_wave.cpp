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
  kRow,
  kValidationRow,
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
    {kUnsigned, "row"},
    {kUnsigned, "validation_row"},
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
    : file_(path), window_(window), writer_(nullptr, &fstWriterClose) {
  for (const Trace& trace : kLayout) {
    if (trace.style == kHeading) continue;
    values_.push_back(trace.style == kText   ? Value(std::string_view())
                      : trace.style == kPlot ? Value(0.0)
                                             : Value(std::int64_t{0}));
  }
}

Listeners TlmWave::listeners() {
  return {[this](const PassRecord& pass) { record(pass); },
          [this](const NetPassRecord& pass, const Array& /*array*/) { record(pass); },
          std::bind_front(&TlmWave::record_sweep, this),
          [this](const Transfer& transfer, bool writes) {
            (writes ? writes_ : reads_).push_back(transfer);
          }};
}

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
  add(record.cycle, Signal::kPass, name(kind));
  add(record.cycle, Signal::kEpoch, record.epochs + (is_epoch ? 1 : 0));
  add(record.cycle, Signal::kHidden, std::int64_t{record.pass.hidden});
  std::int64_t cycle = record.cycle + Timing::kLaunchCycles;
  std::int64_t shown_from = record.cycle;
  record.timing.for_each_step(record.pass, record.result, [&](const Step& step) {
    add(shown_from, Signal::kStep, name(step.kind));
    shown_from = cycle += step.cycles;
  });

  const std::int64_t end = cycle + Timing::kDecideCycles;
  if (kind == PassKind::kOutputs) add(end, Signal::kTrainError, record.result.error);
  if (kind == PassKind::kValidate) add(end, Signal::kValidationError, record.result.error);
  if (record.pass.scored) add(end, Signal::kCandidateError, record.result.error);
  close_pass(end);
}

void TlmWave::record(const NetPassRecord& record) {
  const NetPass& pass = record.pass;
  const std::int64_t end = record.cycle + record.cycles;
  add(record.cycle, Signal::kPass, name(pass.kind));
  add(record.cycle, Signal::kEpoch, record.epochs + (pass.kind == PassKind::kEpoch ? 1 : 0));
  add(record.cycle, Signal::kHidden, std::int64_t{pass.hidden});
  add(end, Signal::kStep, std::string_view());
  if (pass.rows > 0) add(end, Signal::kTrainError, record.result.errors.squares / pass.rows);
  if (pass.validation_rows > 0) {
    add(end, Signal::kValidationError,
        record.result.validation_errors.squares / pass.validation_rows);
  }
  close_pass(end);
}

void TlmWave::record_sweep(std::int64_t cycle, const RowPair& pair) {
  add_transfers(reads_, Signal::kReadAddress, Signal::kReadWords, reads_from_, cycle);
  reads_from_ = cycle;
  add(cycle, Signal::kStep, std::string_view("sweep"));
  if (pair.row) add(cycle, Signal::kRow, std::int64_t{*pair.row});
  if (pair.validation_row) add(cycle, Signal::kValidationRow, std::int64_t{*pair.validation_row});
}

void TlmWave::add(std::int64_t cycle, Signal signal, Value value) {
  if (cycle < window_.end) changes_.push_back({cycle, signal, value});
}

void TlmWave::add_transfers(std::vector<Transfer>& transfers, Signal address, Signal words,
                            std::int64_t cycle, std::int64_t end) {
  for (const Transfer& transfer : transfers) {
    add(cycle, address, transfer.address * std::int64_t{sizeof(Word)});
    add(cycle, words, transfer.words());
    cycle = std::min(cycle + transfer.words(), end);
  }
  add(cycle, words, std::int64_t{0});
  transfers.clear();
}

void TlmWave::close_pass(std::int64_t end) {
  std::int64_t writes_from = end;
  for (const Transfer& transfer : writes_) writes_from -= transfer.words();
  add_transfers(reads_, Signal::kReadAddress, Signal::kReadWords, reads_from_, end);
  add_transfers(writes_, Signal::kWriteAddress, Signal::kWriteWords,
                std::max(writes_from, last_cycle_), end);
  reads_from_ = end;

  std::ranges::stable_sort(changes_, {}, &Change::cycle);
  for (const Change& change : changes_) {
    hold_until(change.cycle);
    values_.at(static_cast<std::size_t>(change.signal)) = change.value;
  }
  changes_.clear();
  hold_until(end);
}

void TlmWave::hold_until(std::int64_t cycle) {
  if (cycle <= last_cycle_) return;
  if (cycle > window_.first && last_cycle_ < window_.end) {
    move_to(last_cycle_);
    for (std::size_t signal = 0; signal < values_.size(); ++signal) {
      if (written_.empty() || written_[signal] != values_[signal]) {
        emit(handles_[signal], values_[signal]);
      }
    }
    written_ = values_;
  }
  last_cycle_ = cycle;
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

void TlmWave::emit(std::uint32_t handle, const Value& value) {
  if (const auto* number = std::get_if<std::int64_t>(&value)) {
    fstWriterEmitValueChange32(writer_.get(), handle, kNumberBits,
                               static_cast<std::uint32_t>(*number));
  } else if (const auto* real = std::get_if<double>(&value)) {
    fstWriterEmitValueChange(writer_.get(), handle, real);
  } else {
    const auto text = std::get<std::string_view>(value);
    std::string bits;
    for (int place = 0; place < kTextCharacters; ++place) {
      const unsigned char character = place < std::ssize(text) ? text[place] : ' ';
      for (int bit = 7; bit >= 0; --bit) bits += (character >> bit & 1) != 0 ? '1' : '0';
    }
    fstWriterEmitValueChange(writer_.get(), handle, bits.data());
  }
}

}  // namespace cascore
