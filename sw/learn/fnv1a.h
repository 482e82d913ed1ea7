#pragma once

#include <bit>
#include <cstdint>

namespace cascore {

/// The 64-bit FNV-1a digest of some numbers. It is the same on every machine.
class Fnv1a {
 public:
  void add(std::uint64_t word) {
    for (int byte = 0; byte < 8; ++byte) {
      hash_ = (hash_ ^ ((word >> (8 * byte)) & 0xffU)) * 0x100000001b3U;
    }
  }

  template <typename Matrix>
  void add_matrix(const Matrix& matrix) {
    add(matrix.rows());
    add(matrix.cols());
    // Adding zero turns -0 into +0.
    for (decltype(matrix.size()) cell = 0; cell < matrix.size(); ++cell) {
      add(std::bit_cast<std::uint64_t>(matrix.data()[cell] + 0.0));
    }
  }

  [[nodiscard]] std::uint64_t value() const { return hash_; }

 private:
  std::uint64_t hash_ = 0xcbf29ce484222325U;
};

}  // namespace cascore
