#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "sw/data/problem.h"
#include "sw/learn/fnv1a.h"

namespace cascore {

/// A fingerprint of what a result depends on. It holds only within one build of the program.
class Digest {
 public:
  void add(std::string_view text);
  void add(const Problem& problem);
  /// Throws InputError unless it is a regular file, which gives the same bytes again.
  void add_file(const std::filesystem::path& path);

  [[nodiscard]] std::string text() const;

 private:
  void add(const Table& table);

  Fnv1a hash_;
};

}  // namespace cascore
