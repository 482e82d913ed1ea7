#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace cascore {

/// The contents of a VCD file. Times are in nanoseconds.
class Waveform {
 public:
  /// Throws std::runtime_error if time runs backwards or a change names no signal.
  explicit Waveform(const std::string& vcd);

  [[nodiscard]] std::int64_t first_time() const { return first_time_; }
  [[nodiscard]] std::int64_t last_time() const { return last_time_; }

  /// Signals have GTKWave's full names, such as `chip.epoch[31:0]`.
  [[nodiscard]] bool has(const std::string& signal) const { return codes_.contains(signal); }
  [[nodiscard]] std::uint64_t number(const std::string& signal, std::int64_t time) const;
  /// A vector read as characters, without the spaces that pad it.
  [[nodiscard]] std::string text(const std::string& signal, std::int64_t time) const;

  bool operator==(const Waveform&) const = default;

 private:
  void read_definitions(std::istream& words);
  [[nodiscard]] const std::string& bits(const std::string& signal, std::int64_t time) const;

  std::map<std::string, std::string> codes_;
  std::map<std::string, std::map<std::int64_t, std::string>> changes_;
  std::int64_t first_time_ = -1;
  std::int64_t last_time_ = -1;
};

}  // namespace cascore
