// The sequencer's part in whole-net descent.

#include "systemc/tlm/memory_port.h"
#include "systemc/tlm/networks.h"
#include "systemc/tlm/sequencer.h"
#include "systemc/tlm/stream_port.h"

namespace cascore::blocks {

void Sequencer::open_descent(const MemoryTiming& memory) {
  const Layout& layout = program().layout;
  std::vector<Word> words;
  read_memory(memory_port,
              NetTiming(chip(), parameters(), layout, memory).transfers(NetPass{}).front(), words);
  const auto ends = NetImage(parameters(), layout, formats()).ends_in(words.data());
  const NetRecord record(words);
  const Standing standing = record.standing(formats().value, shape().outputs);
  // The pseudo-inverse has no weights for neurons.
  const bool solves = parameters().stages != Stages::kStream && standing.epochs <= 0;
  if (!ends || (solves && standing.hidden > 0)) halt(Stop::kOutOfRegion);

  begin_blocks({&training_network, &validation_network, &neuron_addition});
  neuron_addition.put(At::kRecipe, record.recipe());
  descent_.emplace(DescentRun{
      record, *ends, DescentSchedule(parameters(), record.recipe(), standing),
      NetTiming(chip(), parameters(), layout, memory, *ends), parameters().random_state});
}

void Sequencer::run_net_pass() {
  DescentSchedule& schedule = descent_->schedule;
  NetTiming& timing = descent_->timing;
  const bool is_sample = schedule.pass().kind == PassKind::kSample;
  timing.begin(schedule.pass());
  NetPassRecord record(schedule, carry_out(schedule.pass()));

  // A PAUSE during the pass counts for the decision at its end. A stream heeds none.
  if (!is_sample) reach(launched_ + timing.end(false), false);
  if (pausing_) schedule.request_pause();
  schedule.advance(record.result);
  record.cycle = launched_;
  record.cycles = timing.end(schedule.pass().kind == PassKind::kSample);
  on_net_pass_(record);
  launched_ += record.cycles;
  reach(launched_, true);
}

NetResult Sequencer::carry_out(const NetPass& pass) {
  switch (pass.kind) {
    case PassKind::kSolve:
      saturations_ +=
          run_on(training_network, {.units = shape().first_units(), .neuron = {}}).saturations;
      break;
    case PassKind::kLoad:
      load(pass);
      break;
    case PassKind::kSave:
      save(pass);
      break;
    case PassKind::kDecay:
      shared_weights.put(At::kNetPass, NetMove{pass, {}});
      break;
    case PassKind::kEpoch:
    case PassKind::kValidate:
      return present_rows(pass);
    case PassKind::kSample:
      return take_packet(pass);
    default:
      break;
  }
  return {};
}

void Sequencer::load(const NetPass& pass) {
  const Outline outline = stored_outline(pass);
  shared_weights.put(At::kOutline, outline);
  shared_weights.put(At::kNetPass, NetMove{pass, net_in_memory(pass, outline)});
  if (pass.hidden == pass.stored_hidden) return;
  neuron_addition.put(At::kNetPass, NetOrder{pass, descent_->random_state});
  descent_->random_state = neuron_addition.get<std::uint32_t>(At::kRandomState);
}

void Sequencer::save(const NetPass& pass) {
  shared_weights.put(At::kNetPass, NetMove{pass, net_in_memory(pass, stored_outline(pass))});

  const DescentSchedule& schedule = descent_->schedule;
  const NetImage image(parameters(), program().layout, formats());
  const std::vector<Word> words =
      NetRecord(schedule.recipe(), schedule.standing(), formats().value).words();
  const auto from = [&](int field) {
    return std::span(words).subspan(Layout::kEntryWords * field);
  };
  write_memory(memory_port, image.field(NetRecord::kFirstSaved), from(NetRecord::kFirstSaved));
  write_memory(memory_port, image.list(pass.hidden),
               from(static_cast<int>(Field::kEpochs)).first(Layout::kEntryWords));
}

Outline Sequencer::stored_outline(const NetPass& pass) const {
  return Outline::of(descent_->schedule.recipe().start_weights().function,
                     parameters().stages == Stages::kStream ? descent_->listed_ends
                                                            : layer_ends(pass.stored_hidden));
}

Transfer Sequencer::net_in_memory(const NetPass& pass, const Outline& outline) const {
  if (pass.buffer == NetBuffer::kSolution) return descent_->timing.transfers(pass).front();
  const NetImage image(parameters(), program().layout, formats());
  return {.address = image.net(NetBuffer::kCurrent) +
                     (pass.buffer == NetBuffer::kKept ? descent_->record[Field::kKeptOffset] : 0),
          .length = Layout::kEntryWords * weight_count(outline.net(shape()))};
}

NetResult Sequencer::present_rows(const NetPass& pass) {
  for (Link* block : {&row_buffer, &training_network, &validation_network}) {
    block->put(At::kNetPass, NetOrder{pass, descent_->random_state});
  }
  while (const auto pair = row_buffer.get<std::optional<RowPair>>(At::kNextRows)) {
    sweep(*pair, pass.kind == PassKind::kEpoch);
  }
  descent_->random_state = row_buffer.get<std::uint32_t>(At::kRandomState);
  NetResult result;
  result.errors = training_network.get<RowErrors>(At::kErrors);
  result.validation_errors = validation_network.get<RowErrors>(At::kErrors);
  return result;
}

NetResult Sequencer::take_packet(const NetPass& pass) {
  const auto header = stream_port.get<Header>(At::kPacket);
  if (header.is_bad) {
    reach(launched_ + descent_->timing.end(false), false);
    halt(Stop::kBadPacket);
  }
  NetResult result;
  result.ended = header.ended;
  result.save = header.save;
  if (header.ended || header.save) return result;

  training_network.put(At::kNetPass, NetOrder{pass});
  sweep({.row = 0, .validation_row = std::nullopt}, header.learns);
  result.errors = training_network.get<RowErrors>(At::kErrors);
  if (header.learns) {
    descent_->output_errors.resize(shape().outputs);
    training_network.read<float>(At::kOutputErrors, descent_->output_errors);
    result.learned_errors = descent_->output_errors;
  }
  return result;
}

/// Both networks meet the same weights, so the one that learns goes second.
void Sequencer::sweep(const RowPair& pair, bool learns) {
  if (pair.validation_row) validation_network.put(At::kSweep, Sweep{});
  if (pair.row) training_network.put(At::kSweep, Sweep{learns, pair.key});
  std::span<const int> blamed;
  if (learns && pair.row) {
    std::vector<int>& list = descent_->blamed;
    list.resize(1 + parameters().max_hidden + shape().outputs);
    training_network.read<int>(At::kBlamed, list);
    blamed = std::span(list).subspan(1, list.front());
  }

  const std::int64_t start = launched_ + descent_->timing.present(pair, blamed);
  if (listeners_.on_sweep) listeners_.on_sweep(start, pair);
  reach(start, true);
}

void Sequencer::report_descent(RegisterValues& values) {
  const DescentSchedule& schedule = descent_->schedule;
  report_progress(schedule.stop(), schedule.pass().kind, schedule.progress(), values);
  values[Reg::kBestHidden] = schedule.standing().kept_hidden;
  values[Reg::kMacs] = descent_->timing.macs();
  values[Reg::kRandomState] = descent_->random_state;
  for (Link* network : {&training_network, &validation_network}) {
    values[Reg::kSaturations] +=
        static_cast<std::int64_t>(network->get<std::uint64_t>(At::kSaturations));
  }
}

}  // namespace cascore::blocks
