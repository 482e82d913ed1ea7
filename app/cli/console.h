#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

namespace cascore {

/// Writes to standard output. Throws InputError if that fails, as on a full disk.
void print(std::string_view text);

/// Writes to standard error. If nobody can read that, the run still goes on.
void tell(std::string_view text);
void tell_note(std::string_view note);

/// Tells the user things on standard error, each once.
class NoteBoard {
 public:
  void post(const std::string& note);

  /// All that was posted, in order.
  [[nodiscard]] const std::vector<std::string>& all() const { return posted_; }

  template <typename Range>
  void post_all(const Range& notes) {
    for (const auto& note : notes) post(note);
  }

 private:
  std::vector<std::string> posted_;
};

/// A line of progress that rewrites itself, if standard error is a terminal, and then vanishes.
class ProgressLine {
 public:
  explicit ProgressLine(bool wanted);
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  [[nodiscard]] bool is_due() const;
  void show(std::string_view text);

 private:
  bool enabled_;
  std::chrono::steady_clock::time_point shown_at_ = std::chrono::steady_clock::now();
};

}  // namespace cascore
