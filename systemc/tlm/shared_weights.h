#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "sw/chip/memory_weights.h"
#include "sw/chip/net_image.h"
#include "systemc/tlm/chip_block.h"

namespace cascore::blocks {

/// The hidden layers of a whole net.
struct Outline {
  Function function = Function::kRelu;
  int layers = 0;
  std::array<int, Chip::list_words() / Layout::kEntryWords> ends{};  ///< See layer_ends().

  static Outline of(Function function, std::span<const int> ends);
  /// With weights of zero.
  [[nodiscard]] Layers net(const Shape& shape) const;
};

/// What the sequencer writes to have a whole net loaded, saved or decayed.
struct NetMove {
  NetPass pass;
  Transfer transfer;  ///< The net in memory.
};

/// The weights of both networks. Those of the pool lie in memory, and pass through here. A whole
/// net lies in a RAM of this block, to which it grants DMI until it takes another net.
///
///     kWindow   write  a Window of the weight table
///     kData     both   its entries
///     kSources  read   the first words of the sources
///     kOutline  both   the Outline of the whole net; a write is for the next that it takes
///     kNet      both   its weights, in the order of memory
///     kNetPass  write  a NetMove
///
/// RTL twins: cascore_shared_weights and cascore_net_mover.
class SharedWeights final : public ChipBlock {
 public:
  Link memory_port{"memory_port"};

  SharedWeights(const sc_core::sc_module_name& name, const Chip& chip) : ChipBlock(name, chip) {}

  /// For listeners, during a run of whole-net descent.
  [[nodiscard]] const Array& array() const { return *array_; }

 private:
  void begin_run() override;
  void serve(const Request& request) override;
  std::span<std::byte> ram() override { return array_->ram(); }
  void carry_out(const NetMove& move);
  void take_net(const Word* words, const Rescaling& rescaling = {});
  void invalidate_ram();

  Window window_;
  Outline outline_;
  std::unique_ptr<Array> array_;
};

/// The pool's weights and sources, as a block sees them through its link to the shared weights.
class WeightLink final : public Link, public cascore::SharedWeights {
 public:
  WeightLink(const char* name, const Formats& formats) : Link(name), formats_(formats) {}

  void load(const Window& window, Weights& weights) override;
  void store(const Window& window, const Weights& weights) override;
  Recruit load_log(int column);
  void store_log(int column, const Recruit& recruit);
  /// Nothing if the sources are malformed.
  std::optional<Pool> load_pool(const Parameters& parameters);

 private:
  /// Selects a window, and gives a table of that size over `words_`.
  MemoryWeights open(const Window& window);

  Formats formats_;
  std::vector<Word> words_;
};

}  // namespace cascore::blocks
