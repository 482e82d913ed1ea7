#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string_view>
#include <variant>
#include <vector>

#include "systemc/tlm/pass_record.h"
#include "tb/waveforms/wave_file.h"
#include "tb/waveforms/wave_window.h"

namespace cascore {

/// Records what the TLM chip does during a window: its passes with their steps or rows, the errors,
/// and the transfers of its memory port.
///
/// The chip does the work of a pass at once, so the transfers are given their time here, at a word
/// a cycle: reads from the start of their pass or of the sweep before, and writes up to the pass's
/// end.
class TlmWave {
 public:
  TlmWave(const std::filesystem::path& path, const WaveWindow& window);

  /// They refer to this.
  Listeners listeners();

  /// Cuts the window short.
  void end_now() { window_.end = std::min(window_.end, std::max(last_cycle_, window_.first)); }

  /// Call it however the run ended. False means that the run never reached the window.
  bool finish();

 private:
  enum class Signal;

  using Value = std::variant<std::int64_t, double, std::string_view>;
  struct Change {
    std::int64_t cycle = 0;
    Signal signal{};
    Value value;
  };

  void record(const PassRecord& record);
  void record(const NetPassRecord& record);
  void record_sweep(std::int64_t cycle, const RowPair& pair);
  void add(std::int64_t cycle, Signal signal, Value value);
  void add_transfers(std::vector<Transfer>& transfers, Signal address, Signal words,
                     std::int64_t cycle, std::int64_t end);
  /// Ends a pass, and writes its changes.
  void close_pass(std::int64_t end);
  void hold_until(std::int64_t cycle);
  void open();
  void move_to(std::int64_t cycle);
  void emit(std::uint32_t handle, const Value& value);

  WaveFile file_;
  WaveWindow window_;
  std::unique_ptr<void, void (*)(void*)> writer_;
  std::vector<std::uint32_t> handles_;
  std::int64_t last_cycle_ = 0;  ///< Up to which the file is written.
  std::vector<Value> values_;    ///< From then on.
  std::vector<Value> written_;

  // Of the pass under way.
  std::vector<Change> changes_;
  std::vector<Transfer> reads_;
  std::vector<Transfer> writes_;
  std::int64_t reads_from_ = 0;
};

}  // namespace cascore
