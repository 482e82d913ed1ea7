#pragma once

#include <memory>

#include "systemc/platform/chip_module.h"
#include "systemc/tlm/pass_record.h"

namespace cascore {

struct Circuits;

/// The chip as a TLM-2.0 model: bit for bit in its results, and cycle for cycle from START to the
/// interrupt. It can stand in any platform.
/// RTL twin: cascore_top.
class TlmChip final : public ChipModule {
 public:
  TlmChip(const sc_core::sc_module_name& name, const Chip& chip, const Listeners& listeners = {});
  /// The same control, memory and timing around other circuits.
  TlmChip(const sc_core::sc_module_name& name, const Chip& chip, const Circuits& circuits,
          const Listeners& listeners);
  ~TlmChip() override;

 private:
  struct Blocks;
  std::unique_ptr<Blocks> blocks_;
};

}  // namespace cascore
