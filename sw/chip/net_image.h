#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sw/chip/layout.h"
#include "sw/learn/whole_net/descent_state.h"
#include "sw/learn/whole_net/net_pass.h"

namespace cascore {

/// The record of whole-net descent as the chip reads it: an entry for each Field.
class NetRecord {
 public:
  static constexpr int kFields = static_cast<int>(Field::kNegativeHigh) + 1;
  /// The chip writes those from here on.
  static constexpr int kFirstSaved = static_cast<int>(Field::kHidden);

  NetRecord(const DescentRecipe& recipe, const Standing& standing, const Format& value);
  explicit NetRecord(std::span<const Word> words);

  std::uint32_t& operator[](Field field) { return entries_.at(static_cast<std::size_t>(field)); }
  std::uint32_t operator[](Field field) const {
    return entries_.at(static_cast<std::size_t>(field));
  }

  [[nodiscard]] DescentRecipe recipe() const;
  [[nodiscard]] Standing standing(const Format& value, int outputs) const;
  [[nodiscard]] std::vector<Word> words() const;

 private:
  std::array<std::uint32_t, kFields> entries_{};
};

/// A net's weights lie layer by layer, unit by unit, and neuron by neuron. An entry is the weight,
/// and then the rest of the master.
std::vector<Word> net_to_words(const Layers& layers, const Formats& formats);

/// A net of this shape, with weights of zero. See layer_ends().
Layers empty_net(const Shape& shape, std::span<const int> ends, Function function);
/// Gives such a net its weights, from two words for each.
void net_from_words(const Word* words, const Formats& formats, Layers& layers);

/// What whole-net descent keeps from NET_BASE on: its record, a list, and the current and the kept
/// net. Entry n of the list is EPOCHS as a net of n neurons was last saved. In a stream it is the
/// count of neurons up to the end of layer n.
/// RTL twin: cascore_net_mover.
class NetImage {
 public:
  NetImage(const Parameters& parameters, const Layout& layout, const Formats& formats)
      : parameters_(parameters), base_(layout.net_base), formats_(formats) {}

  // Words of the region.
  [[nodiscard]] std::int64_t field(int index) const { return base_ + Layout::kEntryWords * index; }
  [[nodiscard]] std::int64_t list(int index) const { return field(index) + Chip::record_words(); }
  [[nodiscard]] std::int64_t net(NetBuffer buffer) const {
    return list(0) + Chip::list_words() +
           (buffer == NetBuffer::kKept ? Layout::net_words(parameters_) : 0);
  }

  void place(const DescentState& state, Word* region) const;
  /// The layers of the current net, from the record and the list that follows it; nothing if they
  /// do not suit the parameters. See layer_ends().
  [[nodiscard]] std::optional<std::vector<int>> ends_in(const Word* record_and_list) const;
  /// All but the random state; nothing if the record does not suit the parameters.
  [[nodiscard]] std::optional<DescentState> read(const Word* region) const;

 private:
  [[nodiscard]] bool streams() const { return parameters_.stages == Stages::kStream; }
  [[nodiscard]] Layers read_net(const Word* region, NetBuffer buffer,
                                std::span<const int> ends) const;

  const Parameters& parameters_;
  std::int64_t base_;
  Formats formats_;
};

}  // namespace cascore
