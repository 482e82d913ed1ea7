#include "systemc/engines.h"

#include <algorithm>

#include "systemc/analog/analog_arithmetic.h"
#include "systemc/rtl/rtl_chip.h"
#include "systemc/tlm/tlm_chip.h"

namespace cascore {
namespace {

/// The host wakes to report progress after some tens of milliseconds of real time.
constexpr std::int64_t kTlmSleepCycles = 20'000'000;
constexpr std::int64_t kRtlSleepCycles = 20'000;

ChipOutcome learn_in_platform(const ChipFactory& make_chip, std::int64_t sleep_cycles,
                              const ChipJob& job, const ProgressCallback& on_progress) {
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
             result = learn_on_chip(bus, region, job.chip, job.job, on_progress);
           });
  return result;
}

}  // namespace

Layout ChipJob::layout() const { return own_layout ? *own_layout : packed_layout(job.pool()); }

ChipFactory tlm_chip(const Chip& chip, const PassListener& listener) {
  return [=] { return std::make_unique<TlmChip>("chip", chip, listener); };
}

ChipFactory rtl_chip(const Chip& chip, const Bench& bench) {
  return [=] { return std::make_unique<RtlChip>("chip", chip, bench); };
}

ChipOutcome learn_on_tlm(const ChipJob& job, const ProgressCallback& on_progress,
                         const PassListener& listener) {
  return learn_in_platform(tlm_chip(job.chip, listener), kTlmSleepCycles, job, on_progress);
}

ChipOutcome learn_on_die(const ChipJob& job, const Die& die, const ProgressCallback& on_progress,
                         const PassListener& listener) {
  const Circuits circuits = circuits_of(AnalogArithmetic(formats_of(job.chip), die));
  const auto make_chip = [&] {
    return std::make_unique<TlmChip>("chip", job.chip, circuits, listener);
  };
  return learn_in_platform(make_chip, kTlmSleepCycles, job, on_progress);
}

ChipOutcome learn_on_rtl(const ChipJob& job, const ProgressCallback& on_progress,
                         const Bench& bench) {
  return learn_in_platform(rtl_chip(job.chip, bench), kRtlSleepCycles, job, on_progress);
}

}  // namespace cascore
