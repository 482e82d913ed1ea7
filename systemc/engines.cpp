#include "systemc/engines.h"

#include <algorithm>

#include "systemc/analog/analog_array.h"
#include "systemc/rtl/rtl_chip.h"
#include "systemc/tlm/circuits.h"
#include "systemc/tlm/tlm_chip.h"

namespace cascore {
namespace {

/// The host wakes to report progress after some tens of milliseconds of real time.
constexpr std::int64_t kTlmSleepCycles = 20'000'000;
constexpr std::int64_t kRtlSleepCycles = 20'000;

ChipOutcome learn_in_platform(const ChipFactory& make_chip, std::int64_t sleep_cycles,
                              const ChipJob& job, const ProgressCallback& on_progress,
                              const std::function<void(const Region&)>& on_region = {}) {
  ChipOutcome result;
  simulate(make_chip,
           {.pages = std::max<std::int64_t>(job.layout().pages(job.job.parameters.shape), 1),
            .latency = job.latency,
            .open_bursts = job.open_bursts,
            .sleep_cycles = sleep_cycles,
            .stream = job.job.stream,
            .value_format = formats_of(job.chip).value},
           [&](Bus& bus, Region region) {
             region.layout = job.own_layout;
             if (on_region) on_region(region);
             result = learn_on_chip(bus, region, job.chip, job.job, on_progress);
           });
  return result;
}

}  // namespace

Layout ChipJob::layout() const { return own_layout ? *own_layout : packed_layout(job.pool()); }

ChipFactory tlm_chip(const Chip& chip, const Listeners& listeners) {
  return [=] { return std::make_unique<TlmChip>("chip", chip, listeners); };
}

ChipFactory rtl_chip(const Chip& chip, const Bench& bench) {
  return [=] { return std::make_unique<RtlChip>("chip", chip, bench); };
}

ChipOutcome learn_on_tlm(const ChipJob& job, const ProgressCallback& on_progress,
                         const TlmBench& bench) {
  return learn_in_platform(tlm_chip(job.chip, bench.listeners), kTlmSleepCycles, job, on_progress,
                           bench.on_region);
}

ChipOutcome learn_on_tlm(const ChipJob& job, const ProgressCallback& on_progress,
                         const PassListener& listener) {
  return learn_on_tlm(job, on_progress, TlmBench{{.on_pass = listener}});
}

ChipOutcome learn_on_die(const ChipJob& job, const Die& die, const ProgressCallback& on_progress,
                         const TlmBench& bench) {
  const AnalogArithmetic arithmetic(formats_of(job.chip), die);
  Circuits circuits = circuits_of(arithmetic);
  circuits.devices = std::make_shared<AnalogArray>(arithmetic);
  const auto make_chip = [&] {
    return std::make_unique<TlmChip>("chip", job.chip, circuits, bench.listeners);
  };
  return learn_in_platform(make_chip, kTlmSleepCycles, job, on_progress, bench.on_region);
}

ChipOutcome learn_on_rtl(const ChipJob& job, const ProgressCallback& on_progress,
                         const Bench& bench) {
  return learn_in_platform(rtl_chip(job.chip, bench), kRtlSleepCycles, job, on_progress);
}

}  // namespace cascore
