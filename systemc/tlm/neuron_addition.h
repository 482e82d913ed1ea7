#pragma once

#include <optional>

#include "systemc/tlm/circuits.h"
#include "systemc/tlm/shared_weights.h"

namespace cascore::blocks {

/// What the sequencer writes to have the pool seeded, or its winner installed.
struct Recruitment {
  Pass pass;
  Recruit winner{};
};

/// Seeds the pool, and freezes, connects and logs its winner. To the whole net in the shared
/// weights it adds neurons. It sees no rows.
///
///     kPass         write  a Recruitment
///     kResult       read   its PassResult
///     kNetPass      write  the NetOrder of a load that adds neurons
///     kRandomState  read   as that has left it
///     kRecipe       write  the DescentRecipe
///
/// RTL twins: cascore_neuron_addition, and the part of cascore_net_mover that draws weights.
class NeuronAddition final : public ChipBlock {
 public:
  WeightLink shared_weights{"shared_weights", formats()};

  NeuronAddition(const sc_core::sc_module_name& name, const Chip& chip, const Circuits& circuits)
      : ChipBlock(name, chip), circuits_(circuits) {}

 private:
  void begin_run() override;
  void serve(const Request& request) override;
  void recruit(const Recruitment& order);
  void grow(const NetOrder& order);

  const Circuits& circuits_;
  std::optional<Pool> pool_;
  RowBlocks no_rows_{Shape{}};
  PassFunction run_pass_;
  PassResult result_;
  DescentRecipe recipe_;
  std::uint32_t random_state_ = 0;
};

}  // namespace cascore::blocks
