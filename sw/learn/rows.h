#pragma once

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

/// The rows in a chip's memory.
template <typename Word>
struct RowView {
  Word* words = nullptr;
  std::ptrdiff_t stride = 0;

  Word* operator[](std::ptrdiff_t row) const { return words + row * stride; }
};

/// Calls `each` with the place and the value of every word of a row that the user's data decides.
template <typename Each>
void for_each_given_word(std::span<const float> inputs, std::span<const float> targets, Each each) {
  int word = RowMap{static_cast<int>(targets.size())}.targets();
  for (const float target : targets) each(word++, target);
  each(word++, 1.0F);
  for (const float input : inputs) each(word++, input);
}

}  // namespace cascore
