#pragma once

#include <filesystem>

#include "systemc/rtl/probe.h"
#include "tb/waveforms/wave_file.h"
#include "tb/waveforms/wave_window.h"

namespace cascore {

/// Records every signal of the RTL during a window.
class RtlWave final : public Probe {
 public:
  RtlWave(const std::filesystem::path& path, const WaveWindow& window)
      : file_(path), window_(window) {}

  void before_edge(Core& core, std::int64_t cycle) override;
  void after_edge(Core& core, std::int64_t cycle) override;

  /// The layout then shows the signals of whole-net descent, in place of the pool's.
  void show_whole_net() { shows_whole_net_ = true; }
  /// Cuts the window short.
  void end_now() { ending_ = true; }

  /// Call it when the core is gone, however the run ended. False means that the run never reached
  /// the window, and there is no file.
  bool finish();

 private:
  WaveFile file_;
  WaveWindow window_;
  bool shows_whole_net_ = false;
  bool opened_ = false;
  bool ending_ = false;
};

}  // namespace cascore
