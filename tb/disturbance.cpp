#include "tb/disturbance.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "tb/random_job.h"
#include "tb/register_traffic.h"

namespace cascore {
namespace {

constexpr int kPassKinds = static_cast<int>(PassKind::kAnswer) + 1;
constexpr const char* kCutPacket = "fault: a run ends in mid-packet";
constexpr const char* kCutAnswer = "fault: an answer is cut short";
constexpr std::array kBadPackets{"fault: a packet is too short", "fault: a packet is too long",
                                 "fault: an end header is not alone"};

std::string halt_point(int kind) {
  return fmt::format("fault: ABORT or RESET during {}", name(static_cast<PassKind>(kind)));
}

std::string point_of(Disturbance disturbance) {
  return fmt::format("fault: {}", name(disturbance));
}

/// A short job. If it streams, it has a sample.
TestJob short_victim(const Rig& rig, bool must_stream, Dice& dice) {
  for (;;) {
    TestJob job = random_job(rig.chip(), dice.word(), 10'000 + 50 * rig.latency(), rig.latency());
    if (must_stream) job.parameters.pause_at = 0;
    const bool streams = job.parameters.stages != Stages::kGrow;
    if (streams ? !job.stream.samples.empty() : !must_stream) return job;
  }
}

/// Behind a slow memory, a halt can find hundreds of bursts open.
bool meets_backlog(const Rig& rig, Disturbance disturbance) {
  return rig.latency() > 256 &&
         (disturbance == Disturbance::kAbort || disturbance == Disturbance::kResetCommand);
}

/// Its first pass asks for as many bursts as the memory will take.
TestJob long_table(const Chip& chip, Dice& dice) {
  const Shape shape{std::min(chip.max_inputs, 24), 1, std::min(chip.max_rows, kMaxLatency), 0};
  TestJob job = short_job(shape, Targets::kSmooth, dice.word());
  suit(job.parameters, chip);
  job.parameters.max_hidden = job.parameters.output.max_windows = 0;
  return job;
}

/// It uses every stride and base that the chip has before it trains a pool.
TestJob job_with_every_address(const Chip& chip, Dice& dice) {
  TestJob job = short_job({1, 1, std::min(chip.max_rows, 2), 0}, Targets::kSmooth, dice.word());
  suit(job.parameters, chip);
  job.parameters.pool = job.parameters.max_hidden = 1;
  job.parameters.output.max_windows = 0;
  if (chip.kbcc != 0 && chip.max_pool > 1) job.add_source({}, dice, chip);
  return job;
}

TestJob draw_victim(const Rig& rig, Disturbance disturbance, std::uint32_t seed, Dice& dice) {
  if (meets_backlog(rig, disturbance)) return long_table(rig.chip(), dice);
  if (disturbance == Disturbance::kBareLayout) return job_with_every_address(rig.chip(), dice);
  const bool wants_stream = disturbance == Disturbance::kBadPacket || seed % 3 == 0;
  return short_victim(rig, wants_stream && rig.chip().streams != 0, dice);
}

class Disturber {
 public:
  Disturber(Rig& rig, Disturbance disturbance, std::uint32_t seed, Cover& cover)
      : rig_(rig),
        disturbance_(disturbance),
        cover_(cover),
        dice_(seed),
        victim_(draw_victim(rig, disturbance, seed, dice_)) {
    const auto list = [&](const PassRecord& record) {
      passes_.push_back({record.pass.kind, record.timing.cycles(record.pass, record.result)});
    };
    undisturbed_ = learn_on_tlm(victim_.on(chip_, rig.latency()), {}, list);
    place_victim();
  }

  void run() {
    switch (disturbance_) {
      case Disturbance::kAbort:
        abort();
        break;
      case Disturbance::kResetCommand:
      case Disturbance::kResetPin:
        reset();
        break;
      case Disturbance::kErrorResponse:
        answer_with_error();
        break;
      case Disturbance::kSmallRegion:
        shrink_region();
        break;
      case Disturbance::kBadPacket:
        if (chip_.streams != 0) spoil_packet();
        break;
      case Disturbance::kNonsense:
        run_on_nonsense();
        break;
      case Disturbance::kBareLayout:
        run_on_bare_layout();
        break;
      default:
        register_traffic();
    }
    cover_.note(point_of(disturbance_), true);
    settle_streams();
  }

 private:
  struct TimedKind {
    PassKind kind;
    std::int64_t cycles;
  };

  void place_victim() {
    const Job job = victim_.job(chip_);
    region_ = rig_.provide(job, dice_.word());
    program_ = place_job(region_, chip_, job);
    harness_.stream().sink = [this](const Packet& answer) {
      if (std::ssize(answer) < victim_.parameters.shape.outputs) cover_.note(kCutAnswer, true);
    };
  }

  void start() {
    driver_.start(program_);
    expect(!driver_.failure(), "takes the program", "refuses it");
  }

  void tick() {
    expect(harness_.cycle() < patience(), "goes on", "hangs");
    harness_.tick();
  }

  /// Each kind of pass is as likely as another, however short it is.
  void run_to_random_cycle() {
    if (meets_backlog(rig_, disturbance_)) return rig_.run(rig_.latency());
    // An answer is on its way in too few cycles for chance to find them.
    if (!victim_.stream.samples.empty() && dice_.one_in(3)) {
      while (harness_.busy() && !harness_.stream().answer_open()) tick();
      return;
    }
    std::size_t target = 0;
    for (const auto kind = static_cast<PassKind>(dice_.whole(0, kPassKinds - 1));
         [[maybe_unused]] const auto& attempt : passes_) {
      target = dice_.whole(0, static_cast<int>(passes_.size()) - 1);
      if (passes_[target].kind == kind) break;
    }
    for (std::size_t pass = 0; pass < target && harness_.busy();) {
      tick();
      pass += harness_.pins().observe_pass_valid_o;
    }
    rig_.run(dice_.whole(0, static_cast<int>(passes_[target].cycles)));
  }

  void halt(Command command) {
    driver_.command(command);
    expect(!driver_.failure(), "takes the command", "refuses it");
    if (harness_.busy()) cover_.note(halt_point(harness_.pins().observe_kind_o), true);
    const std::int64_t epochs = driver_.progress().epochs;
    // At worst the memory's whole queue holds bursts of a page, and stalls.
    await_idle(8 * (rig_.latency() + 4) * kPageWords);
    expect(driver_.progress().epochs <= epochs + 1, "halts", "goes on learning");
  }

  void abort() {
    start();
    run_to_random_cycle();
    refuse_writes_while_busy(harness_, chip_, dice_.whole(0, 1), dice_);
    halt(Command::kAbort);
    const RunReport report = finish();
    const bool ran_out = report.stop == undisturbed_.outcome.stop &&
                         report.counters.macs == undisturbed_.counters.macs;
    expect(report.stop == Stop::kAborted || ran_out, name(Stop::kAborted), name(report.stop));
  }

  void reset() {
    start();
    run_to_random_cycle();
    if (dice_.one_in(8)) await_idle(patience());
    if (disturbance_ == Disturbance::kResetPin) {
      harness_.reset();
    } else {
      halt(Command::kReset);
    }
    expect_reset_values(harness_, chip_);
    expect(!harness_.interrupt(), "no interrupt", "interrupts");
  }

  void answer_with_error() {
    start();
    run_to_random_cycle();
    harness_.memory().fail_next_answer(static_cast<Word>(dice_.one_in(2) ? 0 : dice_.word()));
    await_idle(patience());
    expect_stop(harness_.memory().cancel_failure() ? undisturbed_.outcome.stop : Stop::kBusError);
  }

  /// Every run touches its first row, and so leaves a region that ends before it.
  void shrink_region() {
    // Rows may lie far from the table, which makes for a large region.
    const auto last_base = std::min(addressable_words(chip_) - region_.page * kPageWords - 1,
                                    register_info(chip_, Reg::kRowsBase).max);
    int& rows_base = program_.layout.rows_base;
    const bool far = dice_.one_in(2);
    if (far) {
      rows_base =
          static_cast<int>(last_base) + 1 - dice_.size(static_cast<int>(last_base) - rows_base);
    }
    const int pages = rows_base / kPageWords;
    if (pages == 0) return;
    program_.region_pages = far || dice_.one_in(2) ? pages : dice_.whole(1, pages);
    const std::span<Word> beyond = region_.words.subspan(
        std::min<std::size_t>(program_.region_pages * kPageWords, region_.words.size()));
    const std::vector<Word> before(beyond.begin(), beyond.end());
    start();
    await_idle(patience());
    expect_stop(Stop::kOutOfRegion);
    expect(std::ranges::equal(before, beyond), "writes nothing outside", "does");
  }

  void spoil_packet() {
    const int flaw = dice_.whole(0, 2);
    int good_packets = dice_.whole(0, static_cast<int>(victim_.stream.samples.size()) - 1);
    harness_.stream().source = [=, this, good = harness_.stream().source]() mutable {
      Packet packet = good();
      if (good_packets-- != 0) return packet;
      const auto size = static_cast<int>(packet.size());
      if (flaw == 2) packet.front() |= kEndFlag;
      if (flaw != 2) packet.resize(flaw == 0 ? dice_.whole(1, size - 1) : size + dice_.size(9));
      return packet;
    };
    start();
    await_idle(patience());
    expect_stop(Stop::kBadPacket);
    cover_.note(kBadPackets.at(flaw), true);
  }

  /// The protocol checker sees to it that even this run stays in its region.
  void run_on_nonsense() {
    RegisterValues values = encode(program_, chip_);
    const int odds = dice_.size(16);
    for (const RegisterInfo& info : registers_of(chip_)) {
      const bool drawn = info.access == Access::kSetting && info.reg > Reg::kRegionPages;
      if (drawn && dice_.one_in(odds)) values[info.reg] = legal_value(info, dice_);
    }
    if (dice_.one_in(4)) values[Reg::kRegionPages] = register_info(chip_, Reg::kRegionPages).max;
    program_ = decode(values, chip_);
    for (Word& word : region_.words) {
      if (dice_.one_in(odds * odds)) word = static_cast<Word>(dice_.word());
    }
    start();
    rig_.run(dice_.size(20'000));
    halt(Command::kAbort);
    finish();
  }

  void register_traffic() {
    exercise_registers(harness_, chip_, dice_);
    start();
    refuse_writes_while_busy(harness_, chip_, 20, dice_);
    await_idle(patience());
    expect_stop(undisturbed_.outcome.stop);
  }

  /// Settings are read back from a copy, so only a run shows what they hold, and no job can learn
  /// with strides of zero. It must read the same addresses whether or not the zeros are written.
  void run_on_bare_layout() {
    program_.layout = {};
    const std::vector<std::uint32_t> unwritten = reads_before_a_pool(true);
    const std::vector<std::uint32_t> written = reads_before_a_pool(false);
    // A fault may end the two runs a few bursts apart.
    const auto [due, found] = std::ranges::mismatch(written, unwritten);
    expect(due != written.begin() && (due == written.end() || found == unwritten.end()),
           "acts on its reset values", "reads other addresses");
  }

  /// Leaves the core reset, and the memory as it was.
  std::vector<std::uint32_t> reads_before_a_pool(bool thrifty) {
    const std::vector<Word> before(region_.words.begin(), region_.words.end());
    const Pins& pins = harness_.pins();
    rig_.set_thrifty(thrifty);
    start();
    std::vector<std::uint32_t> addresses;
    for (; harness_.busy() && pins.observe_kind_o != static_cast<int>(PassKind::kCandidates);
         tick()) {
      // What the solver reads first may have been asked for before the host saw START answered.
      const bool settled = pins.observe_kind_o != static_cast<int>(PassKind::kSolve);
      if (settled && pins.mem_arvalid_o != 0) addresses.push_back(pins.mem_araddr_o);
    }
    addresses.erase(std::unique(addresses.begin(), addresses.end()), addresses.end());
    harness_.reset();
    std::ranges::copy(before, region_.words.begin());
    return addresses;
  }

  /// A packet that is on offer cannot be withdrawn, so a run must take it. The rest of one that
  /// was begun is left for the next job to drop.
  void settle_streams() {
    AxiStream& stream = harness_.stream();
    stream.source = [] { return Packet{kEndFlag}; };
    for (int cycle = 0; cycle < 8 * Stalls::kLongest; ++cycle) harness_.tick();
    expect(!stream.answer_open(), "closes every answer", "leaves one open");
    cover_.note(kCutPacket, stream.words_left() > 0 && stream.words_taken() > 0);
    while (stream.has_packet_ahead()) {
      victim_.parameters.pause_at = 0;
      victim_.parameters.stages = Stages::kGrowThenStream;
      victim_.stream.samples.clear();
      place_victim();
      start();
      await_idle(patience());
      finish();
    }
    stream.sink = [](const Packet& /*answer*/) {};
  }

  /// Far more cycles than the victim takes, even with stalls.
  [[nodiscard]] std::int64_t patience() const {
    return 40 * undisturbed_.counters.cycles + 1'000'000;
  }

  void await_idle(std::int64_t cycles) {
    rig_.run(cycles);
    expect(!harness_.busy(), "ends the run", "hangs");
  }

  RunReport finish() {
    expect(harness_.interrupt(), "interrupts", "does not");
    return driver_.finish();
  }

  void expect_stop(Stop stop) {
    const Stop found = finish().stop;
    expect(found == stop, name(stop), name(found));
  }

  void expect(bool holds, std::string_view due, std::string_view found) const {
    if (holds) return;
    throw MismatchFound(
        {harness_.cycle(), 0, victim_.describe(), std::string(due), std::string(found)});
  }

  Rig& rig_;
  const Chip& chip_ = rig_.chip();
  Harness& harness_ = rig_.harness();
  Driver driver_{rig_, chip_};
  Disturbance disturbance_;
  Cover& cover_;
  Dice dice_;
  TestJob victim_;
  std::vector<TimedKind> passes_;
  ChipOutcome undisturbed_;
  Region region_;
  Program program_;
};

}  // namespace

std::string_view name(Disturbance disturbance) {
  constexpr std::array kNames{
      "ABORT",        "RESET",    "the reset pin",    "an error response", "a small region",
      "a bad packet", "nonsense", "register traffic", "a bare layout"};
  return kNames.at(static_cast<std::size_t>(disturbance));
}

void disturb(Rig& rig, Disturbance disturbance, std::uint32_t seed, Cover& cover) {
  try {
    Disturber(rig, disturbance, seed, cover).run();
  } catch (MismatchFound& found) {
    Mismatch& mismatch = found.mismatch;
    mismatch.where = fmt::format("an earlier run meets {}: {}", name(disturbance), mismatch.where);
    throw;
  }
}

void list_disturbances(Cover& cover) {
  for (int index = 0; index < static_cast<int>(Disturbance::kCount); ++index) {
    cover.note(point_of(static_cast<Disturbance>(index)), false);
  }
  for (int kind = 0; kind < kPassKinds; ++kind) cover.note(halt_point(kind), false);
  for (const char* point : kBadPackets) cover.note(point, false);
  for (const char* point : {kCutPacket, kCutAnswer}) cover.note(point, false);
}

}  // namespace cascore
