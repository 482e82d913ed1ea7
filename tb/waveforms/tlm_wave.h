#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string_view>
#include <vector>

#include "systemc/tlm/pass_record.h"
#include "tb/waveforms/wave_file.h"
#include "tb/waveforms/wave_window.h"

namespace cascore {

/// Records what the TLM chip does during a window: its passes and their steps, the errors, and the
/// transfers on the memory bus.
class TlmWave {
 public:
  TlmWave(const std::filesystem::path& path, const WaveWindow& window);

  void record(const PassRecord& record);

  /// Cuts the window short.
  void end_now() { window_.end = std::min(window_.end, std::max(last_cycle_, window_.first)); }

  /// Call it however the run ended. False means that the run never reached the window.
  bool finish();

 private:
  enum class Signal;

  void open();
  void move_to(std::int64_t cycle);
  void set_text(Signal signal, std::string_view text);
  void set_number(Signal signal, std::int64_t number);
  void set_real(Signal signal, double real);

  WaveFile file_;
  WaveWindow window_;
  std::unique_ptr<void, void (*)(void*)> writer_;
  std::vector<std::uint32_t> handles_;
  std::int64_t last_cycle_ = 0;
  double train_error_ = 0;
  double validation_error_ = 0;
  double candidate_error_ = 0;
};

}  // namespace cascore
