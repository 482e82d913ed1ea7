#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "systemc/engines.h"
#include "tb/checkers/axi_channels.h"

namespace cascore {

/// Functional cover points, by name, and how many jobs hit each. Every job names every point, so
/// there is no separate list of them.
struct Cover {
  std::map<std::string, std::int64_t> hits;

  void note(const std::string& point, bool hit) {
    std::int64_t& count = hits[point];
    if (hit) count = 1;
  }
  Cover& operator+=(const Cover& other);
  [[nodiscard]] std::vector<std::string> missed() const;
};

/// What happened on the pins.
class PortCover final : public Monitor {
 public:
  void watch(Core& core) override;
  void report(Cover& cover) const;

 private:
  void watch_burst(const AxiChannel& address);

  std::array<bool, kAxiChannels> waited_{};
  bool single_beat_ = false;
  bool longest_burst_ = false;
  bool ends_at_boundary_ = false;
  bool address_first_ = false;
  bool data_first_ = false;
  bool no_strobes_ = false;
  bool register_address_first_ = false;
  bool register_data_first_ = false;
  bool write_behind_response_ = false;
  bool read_beside_write_ = false;
  bool some_strobes_ = false;
  bool read_error_ = false;
  bool write_error_ = false;
  bool reset_in_burst_ = false;
  bool in_burst_ = false;
  int open_reads_ = 0;
  int most_open_reads_ = 0;
  int writes_ahead_ = 0;  ///< Addresses less complete bursts of data.
};

/// What the passes of a job did, from the TLM chip's record of them.
class PassCover {
 public:
  void record(const PassRecord& record);
  void report(const ChipJob& job, const Outcome& outcome, Cover& cover) const;

 private:
  static constexpr int kKinds = static_cast<int>(PassKind::kAnswer) + 1;

  void report_sequence(Cover& cover) const;
  void report_sources(const ChipJob& job, Cover& cover) const;

  std::array<std::array<bool, kKinds>, kKinds> followed_{};
  std::array<bool, kKinds> saturated_{};
  std::vector<Pass> passes_;  ///< Those that install, recall or answer.
  PassKind previous_ = PassKind::kSolve;
  bool begun_ = false;
};

}  // namespace cascore
