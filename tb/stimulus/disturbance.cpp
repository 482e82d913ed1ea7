#include "tb/stimulus/disturbance.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sw/chip/timing.h"
#include "tb/stimulus/job_to_disturb.h"
#include "tb/stimulus/register_traffic.h"

namespace cascore {
namespace {

constexpr int kPassKinds = static_cast<int>(PassKind::kSample) + 1;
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

class Disturber {
 public:
  Disturber(Rig& rig, Disturbance disturbance, std::uint32_t seed, Cover& cover)
      : rig_(rig),
        disturbance_(disturbance),
        cover_(cover),
        dice_(seed),
        job_(job_to_disturb(rig, disturbance, seed, dice_)) {
    const auto list = [&](const PassRecord& record) {
      passes_.push_back({record.pass.kind, record.timing.cycles(record.pass, record.result)});
    };
    const auto list_net = [&](const NetPassRecord& record, const Array& /*array*/) {
      passes_.push_back({record.pass.kind, record.cycles});
    };
    undisturbed_ = learn_on_tlm(job_.on(chip_, rig.latency()), {}, TlmBench{{list, list_net}});
    place();
  }

  void run() {
    switch (disturbance_) {
      case Disturbance::kAbort:
        abort();
        break;
      case Disturbance::kBacklog:
        dice_.one_in(2) ? abort() : reset();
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
      case Disturbance::kHeldAnswer:
        if (chip_.streams != 0) hold_answer();
        break;
      case Disturbance::kRegisterWalk:
        walk_registers();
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

  void place() {
    const ChipJob job = job_.on(chip_);
    region_ = rig_.provide(job, dice_.word());
    program_ = place_job(region_, chip_, job.job);
    harness_.stream().sink = [this](const Packet& answer) {
      answered_words_ += static_cast<int>(answer.size());
      if (std::ssize(answer) < job_.parameters.shape.outputs) cover_.note(kCutAnswer, true);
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
    if (disturbance_ == Disturbance::kBacklog) {
      harness_.memory().set_queue_depth(2 * kMostOpenBursts);
      return rig_.run(dice_.whole(kMostOpenBursts / 2, 4 * kMostOpenBursts));
    }
    // An answer is on its way in too few cycles for chance to find them.
    if (!job_.stream.samples.empty() && dice_.one_in(3)) {
      while (harness_.busy() && harness_.stream().answer_words() == 0) tick();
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
    const int queue = disturbance_ == Disturbance::kBacklog ? kMostOpenBursts : rig_.latency() + 4;
    await_idle(8 * queue * kPageWords);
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
    // Addresses wrap round, so the first row must end below the greatest.
    const std::int64_t highest_base =
        register_info(chip_, Reg::kRowsBase).max - program_.layout.row_stride;
    const auto last_base =
        std::min(addressable_words(chip_) - region_.page * kPageWords - 1, highest_base);
    int& rows_base = program_.layout.rows_base;
    const std::int64_t beyond_space = highest_base - last_base;
    if (beyond_space > 0 && dice_.one_in(3)) {
      // A region ends with the address space, whatever size the host gives it.
      rows_base = static_cast<int>(last_base) + dice_.size(static_cast<int>(beyond_space));
      program_.region_pages = register_info(chip_, Reg::kRegionPages).max;
      return run_out_of_region();
    }
    const bool far = dice_.one_in(2);
    if (far) {
      rows_base =
          static_cast<int>(last_base + 1 - dice_.size(static_cast<int>(last_base) - rows_base));
    }
    const int pages = rows_base / kPageWords;
    if (pages == 0) return;
    program_.region_pages = far || dice_.one_in(2) ? pages : dice_.whole(1, pages);
    const std::span<Word> beyond = region_.words.subspan(
        std::min<std::size_t>(program_.region_pages * kPageWords, region_.words.size()));
    const std::vector<Word> before(beyond.begin(), beyond.end());
    run_out_of_region();
    expect(std::ranges::equal(before, beyond), "writes nothing outside", "does");
  }

  /// A run that solves leaves the region with its first burst, and must not see that pass out.
  void run_out_of_region() {
    start();
    const TimedKind first = passes_.front();
    await_idle(first.kind == PassKind::kSolve && rig_.keeps_time() ? first.cycles / 2 : patience());
    expect_stop(Stop::kOutOfRegion);
  }

  void spoil_packet() {
    const int flaw = dice_.whole(0, 2);
    int good_packets = dice_.whole(0, static_cast<int>(job_.stream.samples.size()) - 1);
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

  /// The run must wait for the word to be taken. If it is halted instead, the word stays on offer,
  /// and one more closes its answer.
  void hold_answer() {
    const int outputs = job_.parameters.shape.outputs;
    const int all_words = outputs * static_cast<int>(job_.stream.samples.size());
    const int held = dice_.one_in(3) ? all_words : dice_.whole(1, all_words);
    const Pins& pins = harness_.pins();
    AxiStream& stream = harness_.stream();
    start();
    while (answered_words_ + stream.answer_words() + 1 < held) tick();
    stream.holds_answers = true;
    while (pins.answer_tvalid_o == 0) tick();
    rig_.run(dice_.size(static_cast<int>(undisturbed_.counters.cycles)));
    expect(harness_.busy(), "waits for its answer to be taken", "ends the run");

    const bool halts = !dice_.one_in(3);
    if (halts) halt(dice_.one_in(2) ? Command::kAbort : Command::kReset);
    stream.holds_answers = false;
    await_idle(patience());
    close_answer();
    const int closing_words = held % outputs == 0 ? 0 : 1;
    expect(answered_words_ == (halts ? held + closing_words : all_words),
           "answers with every word once",
           fmt::format("gives {} words, of which number {} was held", answered_words_, held));
    if (!halts) expect_stop(undisturbed_.outcome.stop);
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
    run_beside_the_host();
  }

  /// The run that follows relies on RESET to undo the walk.
  void walk_registers() {
    write_each_setting_alone(harness_, chip_, dice_);
    walk_ranges(harness_, chip_);
    driver_.command(Command::kReset);
    expect_reset_values(harness_, chip_);
    rig_.set_thrifty(true);
    run_beside_the_host();
  }

  void run_beside_the_host() {
    start();
    if (undisturbed_.counters.cycles > 32 * Stalls::kLongest) refuse_commands_while_busy(harness_);
    refuse_writes_while_busy(harness_, chip_, 20, dice_);
    rig_.check_settings();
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
    addresses.erase(std::ranges::unique(addresses).begin(), addresses.end());
    harness_.reset();
    std::ranges::copy(before, region_.words.begin());
    return addresses;
  }

  /// A packet that is on offer cannot be withdrawn, so a run must take it. The rest of one that
  /// was begun is left for the next job to drop.
  void settle_streams() {
    AxiStream& stream = harness_.stream();
    stream.source = [] { return Packet{kEndFlag}; };
    close_answer();
    cover_.note(kCutPacket, stream.words_left() > 0 && stream.words_taken() > 0);
    if (stream.has_packet_ahead()) {
      job_.parameters.pause_at = 0;
      if (!job_.parameters.whole_net) job_.parameters.stages = Stages::kGrowThenStream;
      job_.stream.samples.clear();
      place();
      start();
      await_idle(patience());
      finish();
      expect(!stream.has_packet_ahead(), "takes the packet on offer", "leaves it");
    }
    stream.sink = [](const Packet& /*answer*/) {};
  }

  void close_answer() {
    for (int cycle = 0; cycle < 8 * Stalls::kLongest; ++cycle) harness_.tick();
    expect(harness_.stream().answer_words() == 0, "closes every answer", "leaves one open");
  }

  /// Far more cycles than the job takes, even with stalls.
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
        {harness_.cycle(), 0, job_.describe(), std::string(due), std::string(found)});
  }

  Rig& rig_;
  const Chip& chip_ = rig_.chip();
  Harness& harness_ = rig_.harness();
  Driver driver_{rig_, chip_};
  Disturbance disturbance_;
  Cover& cover_;
  Dice dice_;
  TestJob job_;
  std::vector<TimedKind> passes_;
  ChipOutcome undisturbed_;
  Region region_;
  Program program_;
  int answered_words_ = 0;  ///< Of the answers that are closed.
};

}  // namespace

std::string_view name(Disturbance disturbance) {
  constexpr std::array kNames{"ABORT",
                              "RESET",
                              "the reset pin",
                              "an error response",
                              "a small region",
                              "a bad packet",
                              "nonsense",
                              "register traffic",
                              "a bare layout",
                              "a held answer",
                              "a walk over the registers",
                              "a backlog of reads"};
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
