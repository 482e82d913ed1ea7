#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

namespace cascore {

/// Where the words of a row are: the residuals, the targets, then the units. The first unit is
/// the bias, a constant 1; the inputs follow, then the activation of each frozen neuron.
struct RowMap {
  int outputs = 0;

  [[nodiscard]] static constexpr int residuals() { return 0; }
  [[nodiscard]] constexpr int targets() const { return outputs; }
  [[nodiscard]] constexpr int units() const { return 2 * outputs; }
};

/// A view of the rows, whether a learner owns them or they lie in the chip's memory.
template <typename Word>
struct RowView {
  Word* words = nullptr;
  std::ptrdiff_t stride = 0;

  Word* operator[](std::ptrdiff_t row) const { return words + row * stride; }
};

/// Fills the words of a row that the user's data decides.
template <typename Arithmetic>
void write_row(const Arithmetic& arithmetic, std::span<const float> inputs,
               std::span<const float> targets, typename Arithmetic::Word* words) {
  const RowMap map{static_cast<int>(targets.size())};
  const auto to_word = [&](float value) { return arithmetic.to_word(value); };
  std::ranges::transform(targets, words + map.targets(), to_word);
  words[map.units()] = to_word(1);
  std::ranges::transform(inputs, words + map.units() + 1, to_word);
}

}  // namespace cascore
