#include "tb/checkers/net_scoreboard.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "tb/timeline.h"

namespace cascore {
namespace {

constexpr int kTraining = 0;
constexpr int kValidation = 1;
constexpr std::array kSumNames{"the sum of the losses", "the sum of the squared errors",
                               "the sum of the validation losses"};

std::vector<int> listed_ends(const Job& job) {
  return job.parameters.stages == Stages::kStream ? layer_ends(first_state(job).layers)
                                                  : std::vector<int>();
}

template <typename Item>
std::optional<Item> take_front(std::deque<Item>& queue) {
  if (queue.empty()) return std::nullopt;
  const Item front = queue.front();
  queue.pop_front();
  return front;
}

}  // namespace

NetScoreboard::Solving::Solving(const ChipJob& job, const Job& reference_job)
    : reference(FixedArithmetic(formats_of(job.chip)), reference_job),
      timing(timing_of(job, reference.pool())),
      expected(reference, timing, job.chip, job.layout()) {
  expected.advance();
}

NetScoreboard::NetScoreboard(const ChipJob& job, bool stalls)
    : Scoreboard(job, stalls),
      formats_(formats_of(job.chip)),
      reference_(reference_job(), formats_),
      image_(rtl_job().job.parameters, job.layout(), formats_),
      timing_(job.chip, rtl_job().job.parameters, job.layout(), job.memory(), listed_ends(job.job)),
      masters_(job.job.parameters.shape.first_units() + job.job.parameters.max_hidden,
               job.job.parameters.max_hidden + job.job.parameters.shape.outputs),
      values_(job.job.parameters.shape.outputs),
      errors_(values_.size()) {}

void NetScoreboard::before_edge(Core& core, std::int64_t cycle) {
  const Pins& pins = core.pins();
  if (pins.observe_pass_valid_o != 0) {
    cycle_ = cycle;
    check_pass(pins);
  }
  enter_cycle(pins, cycle);
  if (awaits_sample_ && tee_.second_may_go_on()) begin_pass();
  if (pins.observe_turn_o != 0) check_turn();
  if (pins.observe_lanes_o != 0) check_weights(pins);
  if ((pins.observe_compared_o & 1U) != 0)
    check_output(kTraining, static_cast<Word>(pins.observe_output_o));
  if ((pins.observe_compared_o & 2U) != 0) {
    check_output(kValidation, static_cast<Word>(pins.observe_validation_output_o));
  }
  if (pins.observe_sum_valid_o != 0)
    solving_ ? check_sum(solving_->expected, pins) : check_loss(pins);
  if (pins.observe_write_valid_o != 0) {
    solving_ ? check_write(solving_->expected, pins) : check_saved_word(pins);
  }
  if (pins.answer_tvalid_o != 0 && pins.answer_tready_i != 0)
    check_answer(take_front(answers_), pins);
  if (cycle >= deadline_) fail("the end of the pass", "over", "still running");
}

void NetScoreboard::check_pass(const Pins& pins) {
  if (std::exchange(has_begun_, true)) close_pass(cycle_);
  const DescentSchedule& schedule = reference_.schedule();
  if (schedule.done())
    fail("what follows", fmt::format("stops: {}", name(schedule.stop())), "goes on");
  if (const auto kind = static_cast<PassKind>(pins.observe_kind_o); kind != pass().kind) {
    fail("the kind of the pass", std::string(name(pass().kind)), std::string(name(kind)));
  }
  check("the number of neurons", pass().hidden, pins.observe_hidden_o);

  pass_cycle_ = cycle_;
  awaits_sample_ = pass().kind == PassKind::kSample && !tee_.second_may_go_on();
  awaits_sample_ ? set_deadline(0) : begin_pass();
}

void NetScoreboard::begin_pass() {
  awaits_sample_ = false;
  reference_.begin_pass();
  timing_.begin(pass());
  const PassKind kind = pass().kind;
  if (kind == PassKind::kSolve) solving_.emplace(rtl_job(), reference_job());
  if (kind == PassKind::kSave) expect_save();
  if (kind == PassKind::kEpoch || kind == PassKind::kValidate) sums_left_ = kSumNames.size();
  if (kind == PassKind::kSample && reference_.upcoming()) ++samples_;
  set_deadline(timing_.end(false));
}

/// There is room for the rows of the next sweep to arrive.
void NetScoreboard::set_deadline(std::int64_t cycles_left) {
  const std::int64_t fetch = 2 * rtl_job().memory().read_cycles(timing_.row_transfer(0));
  deadline_ = cycle_ + (cycles_left + fetch + kStallMargin) * kStallAllowance;
}

void NetScoreboard::close_pass(std::int64_t next_cycle) {
  close_sweep();
  check("rows missing from the pass", 0, reference_.upcoming() || stands_in_ ? 1 : 0);
  check("events missing from the pass", 0,
        sums_left_ + std::ssize(writes_) + (solving_ ? solving_->expected.events_left() : 0));
  solving_.reset();

  // The sequencer looks for a PAUSE as it begins to decide.
  if (pause_cycle_ < next_cycle - NetTiming::kDecideCycles) reference_.schedule().request_pause();
  const std::int64_t soon = timing_.end(true);
  const std::int64_t late = timing_.end(false);
  // The cycles are checked first, while a mismatch still names this pass.
  const std::int64_t taken = next_cycle - pass_cycle_;
  if (!stalls_ && taken != soon) check("the cycles of the pass", late, taken);
  reference_.end_pass();
  if (!stalls_)
    check("the cycles of the pass before", pass().kind == PassKind::kSample ? soon : late, taken);
}

void NetScoreboard::expect_save() {
  const DescentState& saved = reference_.saved();
  const auto expect = [&](std::int64_t address, std::span<const Word> words) {
    for (const Word word : words) writes_.push_back({address++, word});
  };
  expect(
      image_.net(pass().buffer),
      net_to_words(pass().buffer == NetBuffer::kKept ? saved.kept_layers : saved.layers, formats_));
  const std::vector<Word> record = NetRecord({}, saved.standing, formats_.value).words();
  expect(image_.field(NetRecord::kFirstSaved),
         std::span(record).subspan(Layout::kEntryWords * NetRecord::kFirstSaved));
  expect(image_.list(pass().hidden),
         std::span(record).subspan(Layout::kEntryWords * static_cast<int>(Field::kEpochs),
                                   Layout::kEntryWords));
}

void NetScoreboard::check_turn() {
  if (stands_in_) {
    check("weights missing from the sweep", 0, weights_left_);
    stands_in_ = false;
  } else {
    close_sweep();
    rows_ = reference_.upcoming();
    if (!rows_) fail("a sweep", "no more rows", "starts");
    const bool shares = rtl_job().chip.own_validation == 0;
    stands_in_ = shares && rows_->row && rows_->validation_row;
    const bool learns = reference_.learns() && rows_->row;
    reference_.array().read_masters(masters_);
    reference_.present([&] { expect_outputs(shares ? kTraining : kValidation); });
    if (rows_->row) expect_outputs(kTraining);
    sweep_cycle_ =
        timing_.present(*rows_, learns ? reference_.array().blamed() : std::span<const int>());
    set_deadline(timing_.end(false) - sweep_cycle_ + timing_.sweep().forward_cycles());
  }
  weights_left_ = timing_.sweep().weights();
  if (!stalls_ && !stands_in_) check("the cycle of the sweep", pass_cycle_ + sweep_cycle_, cycle_);
}

void NetScoreboard::close_sweep() {
  check("weights missing from the sweep", 0, weights_left_);
  check("outputs missing from the sweep", 0,
        std::ssize(outputs_[kTraining]) + std::ssize(outputs_[kValidation]));
  rows_.reset();
}

void NetScoreboard::expect_outputs(int network) {
  reference_.array().read_answer(values_, errors_);
  for (const float value : values_) {
    const std::int64_t code = formats_.value.code(value);
    outputs_.at(network).push_back(code);
    if (pass().kind == PassKind::kSample) answers_.push_back({code, formats_.value.fraction});
  }
}

void NetScoreboard::check_weights(const Pins& pins) {
  constexpr int kSpare = 32 - Formats::kMasterBits;
  const int stride = rtl_job().chip.words;
  const int words = std::bit_width<unsigned>(pins.observe_words_o);
  const int first_lane = std::countr_zero(pins.observe_lanes_o);
  const auto lanes = std::bit_width(pins.observe_lanes_o);
  const int first_unit = pins.observe_unit_o;
  const int count = (lanes - first_lane) * words;
  if (count > weights_left_ || pins.observe_neuron_o + lanes > masters_.cols() ||
      first_unit + words > masters_.rows()) {
    fail("a block of weights", "none there", "is taken");
  }
  for (int lane = first_lane; lane < lanes; ++lane) {
    const int neuron = pins.observe_neuron_o + lane;
    const int* expected = &masters_(first_unit, neuron);
    for (int word = 0; word < words; ++word) {
      const int rtl =
          static_cast<int>(pins.observe_masters_o.word(lane * stride + word) << kSpare) >> kSpare;
      if (rtl == expected[word]) continue;
      fail(describe_weight(first_unit + word, neuron), {expected[word], formats_.master().fraction},
           rtl);
    }
  }
  weights_left_ -= count;
  matched_ += count;
}

void NetScoreboard::check_output(int network, Word rtl) {
  std::deque<std::int64_t>& due = outputs_.at(network);
  const auto outputs = std::ssize(values_);
  const auto what = [&] {
    return fmt::format("output {} of the {} network",
                       (outputs - 1) - (std::ssize(due) + outputs - 1) % outputs + 1,
                       network == kTraining ? "training" : "validation");
  };
  if (due.empty()) fail(what(), "none", std::to_string(rtl));
  if (due.front() != rtl) fail(what(), {due.front(), formats_.value.fraction}, rtl);
  due.pop_front();
  ++matched_;
}

void NetScoreboard::check_loss(const Pins& pins) {
  const auto rtl = static_cast<std::int64_t>(pins.observe_sum_o);
  if (sums_left_ == 0) fail("a sum out of turn", "no more sums", std::to_string(rtl));
  const NetResult& result = reference_.result();
  const std::array sums{result.errors.loss, result.errors.squares, result.validation_errors.loss};
  const std::size_t index = sums.size() - sums_left_--;
  constexpr Format kMean = Formats::mean();
  close_sweep();
  if (kMean.code(sums.at(index)) != rtl)
    fail(kSumNames.at(index), {kMean.code(sums.at(index)), kMean.fraction}, rtl);
  ++matched_;
}

void NetScoreboard::check_saved_word(const Pins& pins) {
  const std::int64_t address = pins.observe_write_address_o;
  const auto rtl = static_cast<Word>(pins.observe_write_word_o);
  const std::optional<Write> due = take_front(writes_);
  if (!due) fail(fmt::format("word {} of the region", address), "no write", std::to_string(rtl));
  check("the address of a write", due->address, address);
  if (due->word == rtl) return;
  const std::int64_t field = (address - image_.field(0)) / Layout::kEntryWords;
  fail(field < NetRecord::kFields
           ? fmt::format("`{}` in the record", name(static_cast<Field>(field)))
           : fmt::format("word {} of the region", address),
       {due->word, 0}, rtl);
}

void NetScoreboard::check_status(Bus& bus) {
  const DescentSchedule& schedule = reference_.schedule();
  check_register(bus, Reg::kPass, static_cast<int>(pass().kind));
  check_register(bus, Reg::kHidden, schedule.progress().hidden);
  check_register(bus, Reg::kEpochs, static_cast<double>(schedule.progress().epochs));
  check_register(bus, Reg::kTrainError, schedule.progress().train_error);
  check_register(bus, Reg::kBestHidden, schedule.standing().kept_hidden);
  check_register(bus, Reg::kRandomState, reference_.random_state());
}

void NetScoreboard::close(const ChipOutcome& rtl) {
  close_pass(cycle_ + 1);
  check("words missing from the answers", 0, std::ssize(answers_));
  if (!reference_.schedule().done()) {
    fail("what follows", "goes on", fmt::format("stops: {}", name(rtl.outcome.stop)));
  }
  const Outcome reference = reference_.finish();
  check_outcome(reference, cycle_ + 1, timing_.macs(), rtl);
  for (std::size_t neuron = 0; neuron < reference.recruits.size(); ++neuron) {
    check("the epoch in which a neuron was added", reference.recruits[neuron].epoch,
          rtl.outcome.recruits[neuron].epoch);
  }
}

std::string NetScoreboard::describe_pass() const {
  if (solving_) return solving_->expected.describe_pass();
  if (pass().kind == PassKind::kSample) return fmt::format("sample {}", samples_);
  const int epochs = reference_.schedule().standing().epochs;
  std::string text = pass().kind == PassKind::kEpoch
                         ? fmt::format("epoch {}", epochs + 1)
                         : fmt::format("pass {} after epoch {}", name(pass().kind), epochs);
  text += fmt::format(", {} neurons", pass().hidden);
  if (rows_ && rows_->row) text += fmt::format(", row {}", *rows_->row + 1);
  if (rows_ && rows_->validation_row) {
    text += fmt::format(", validation row {}",
                        *rows_->validation_row + 1 - rtl_job().job.parameters.shape.train_rows);
  }
  return text;
}

std::string NetScoreboard::describe_weight(int unit, int neuron) const {
  const int inputs = rtl_job().job.parameters.shape.inputs;
  const int hidden = pass().hidden;
  return fmt::format("the weight from {} to {}",
                     unit == 0        ? "the bias"
                     : unit <= inputs ? fmt::format("input {}", unit)
                                      : fmt::format("neuron {}", unit - inputs),
                     neuron < hidden ? fmt::format("neuron {}", neuron + 1)
                                     : fmt::format("output {}", neuron - hidden + 1));
}

}  // namespace cascore
