#pragma once

#include <verilated.h>
#include <verilated_fst_c.h>
#include <verilated_syms.h>

#include <stdexcept>

#include "systemc/rtl/core.h"

namespace cascore {

inline std::unique_ptr<VerilatedContext> make_context(int power_up_seed) {
  constexpr int kRandomPowerUp = 2;
  auto context = std::make_unique<VerilatedContext>();
  context->threads(1);
  context->traceEverOn(true);
  context->randReset(kRandomPowerUp);
  context->randSeed(power_up_seed);
  return context;
}

/// A Core on the class that Verilator made of one chip.
template <typename Top>
class VerilatedCore final : public Core {
 public:
  VerilatedCore(std::unique_ptr<VerilatedContext> context, std::unique_ptr<Top> top)
#define CASCORE_BIND_PIN(bits, name) top->name,
      : Core({CASCORE_PINS(CASCORE_BIND_PIN)}),
#undef CASCORE_BIND_PIN
        context_(std::move(context)),
        top_(std::move(top)) {
  }

  static std::unique_ptr<Core> make(int power_up_seed) {
    auto context = make_context(power_up_seed);
    auto top = std::make_unique<Top>(context.get());
    return std::make_unique<VerilatedCore>(std::move(context), std::move(top));
  }

  void evaluate() override { top_->eval(); }

  void open_trace(const std::string& path) override {
    constexpr int kAllLevels = 99;
    trace_ = std::make_unique<VerilatedFstC>();
    top_->trace(trace_.get(), kAllLevels);
    trace_->open(path.c_str());
  }
  void trace(std::uint64_t time) override { trace_->dump(time); }
  void close_trace() override { trace_.reset(); }

  void flip_bit(const std::string& scope, const char* ram, int index, int bit) override {
    const VerilatedScope* found = context_->scopeFind(("TOP.cascore_top." + scope).c_str());
    const VerilatedVar* variable = found != nullptr ? found->varFind(ram) : nullptr;
    if (variable == nullptr) throw std::logic_error("the RTL has no RAM " + scope + "." + ram);
    auto* bytes = static_cast<std::uint8_t*>(variable->datap());
    bytes[index * variable->entSize() + bit / 8] ^= 1U << (bit % 8);
  }

 private:
  std::unique_ptr<VerilatedContext> context_;
  std::unique_ptr<Top> top_;
  std::unique_ptr<VerilatedFstC> trace_;
};

}  // namespace cascore
