#pragma once

#include <array>
#include <streambuf>
#include <string>
#include <string_view>

/// Reading and writing that a signal can end, however long the other side stalls. A call that would
/// have to wait after a signal throws Interrupted. Failures throw InputError.
namespace cascore {

/// A file, a pipe or, as `-`, standard input. Opening it does not wait for a writer. After a signal
/// its end counts as a stall, since the same signal may have cut the writer short in mid-row.
class InputPipe final : public std::streambuf {
 public:
  explicit InputPipe(const std::string& path);
  InputPipe(const InputPipe&) = delete;
  InputPipe& operator=(const InputPipe&) = delete;
  ~InputPipe() override;

 private:
  int_type underflow() override;
  std::streamsize showmanyc() override;

  std::string path_;
  int descriptor_;
  std::array<char, 1 << 16> buffer_{};
};

/// The same for output, which is written in place and unbuffered. A file keeps its old contents
/// until the first write.
class OutputPipe {
 public:
  /// A path, or `-` for standard output. A named pipe waits for its reader.
  explicit OutputPipe(const std::string& path);
  OutputPipe(const OutputPipe&) = delete;
  OutputPipe& operator=(const OutputPipe&) = delete;
  ~OutputPipe();

  void write(std::string_view text);

 private:
  [[noreturn]] void fail() const;

  std::string path_;
  int descriptor_;
  bool is_file_ = false;
  bool has_old_contents_ = false;
};

}  // namespace cascore
