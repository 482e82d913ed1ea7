#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace cascore {

/// A serial line at 1,000,000 baud, 8N1, to a device that answers every byte with one byte.
class SerialPort {
 public:
  /// Waits until no other process has the port. Throws InputError.
  explicit SerialPort(std::string device);
  SerialPort(const SerialPort&) = delete;
  SerialPort& operator=(const SerialPort&) = delete;
  ~SerialPort();

  /// Sends the bytes, and replaces them by their answers. False if those do not come.
  bool exchange(std::span<std::uint8_t> bytes);

  [[nodiscard]] const std::string& device() const { return device_; }

 private:
  bool receive(std::span<std::uint8_t> bytes);

  std::string device_;
  int descriptor_;
};

}  // namespace cascore
