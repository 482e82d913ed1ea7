// Generated from rtl/description.toml by `make generate`. Do not edit.
// clang-format off
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

namespace cascore {

constexpr int clog2(int n) { return std::bit_width(static_cast<unsigned>(n - 1)); }
constexpr std::int64_t all_ones(int bits) { return (std::int64_t{1} << bits) - 1; }

/// The parameters of one chip, and the widths that follow from them.
struct Chip {
  std::string_view name;
  /// Neurons, candidates or outputs that the array works on at once.
  int lanes = 0;
  /// Weights that each lane takes in a cycle of whole-net descent.
  int words = 0;
  /// Most inputs.
  int max_inputs = 0;
  /// Most outputs.
  int max_outputs = 0;
  /// Most hidden neurons.
  int max_neurons = 0;
  /// Most candidates for one neuron.
  int max_pool = 0;
  /// Most rows, training and validation together.
  int max_rows = 0;
  /// Width of a byte address on the memory port.
  int bus_bits = 0;
  /// Width of the memory port's data: 16, 32, 64 or 128.
  int port_bits = 0;
  /// Width of an input, target, activation or error.
  int value_bits = 0;
  /// Fraction bits of a value.
  int value_fraction = 0;
  /// Width of a master weight: one that is stored and updated.
  int weight_bits = 0;
  /// Fraction bits of a master weight.
  int weight_fraction = 0;
  /// The high bits of a weight or a slope that reach the multipliers.
  int forward_weight_bits = 0;
  /// The activation table has 2^table_bits entries.
  int table_bits = 0;
  /// 1 if the validation network has multipliers of its own, 0 if it shares them.
  int own_validation = 0;
  /// 1 if the chip can recruit source networks.
  int kbcc = 0;
  /// 1 if it can take over a net from memory: to stream, to predict, or to resume.
  int streams = 0;
  /// 1 if it holds a whole net, in which every weight learns.
  int whole_net = 0;
  /// Entries in each lane's RAM: the weights of one output or candidate, and its score.
  int lane_depth = 0;
  /// Width of the counters of cycles, MACs and saturations.
  int counter_bits = 0;

  /// Width of a memory word.
  static constexpr int word_bits() { return 16; }
  /// A page has 2^page_bits words. The region is made of whole pages.
  static constexpr int page_bits() { return 8; }
  /// Rows of the weight table that hold the log of recruits.
  static constexpr int log_rows() { return 3; }
  /// Width of a mean.
  static constexpr int mean_bits() { return 32; }
  /// Fraction bits of a mean.
  static constexpr int mean_fraction() { return 24; }
  /// Fraction bits of a weight decay.
  static constexpr int decay_fraction() { return 18; }
  /// Width of a weight in whole-net descent. Its high bits are a weight.
  static constexpr int master_bits() { return 24; }
  /// Fraction bits of the error that flows back through a whole net.
  static constexpr int delta_fraction() { return 14; }
  /// Width of a gain: a delta times the step, or a decay.
  static constexpr int gain_bits() { return 20; }
  /// Fraction bits of a decay, as a gain.
  static constexpr int gain_fraction() { return 23; }
  /// Fraction bits of the ranges of start weights, noise and dropout.
  static constexpr int range_fraction() { return 12; }
  /// Words that are set aside for the record of whole-net descent.
  static constexpr int record_words() { return 128; }
  /// Words of the list that follows it.
  static constexpr int list_words() { return 512; }
  /// Most units: the bias, the inputs and the neurons.
  constexpr int max_units() const { return 1 + max_inputs + max_neurons; }
  /// Most columns of the weight table.
  constexpr int max_columns() const { return 3 * max_outputs + std::max(2 * max_pool + max_neurons, max_outputs + 1 + max_inputs); }
  /// Width of a lane's number.
  constexpr int lane_bits() const { return std::max(clog2(lanes), 1); }
  /// Width of a count of outputs.
  constexpr int output_bits() const { return clog2(max_outputs + 1); }
  /// Width of a count of neurons.
  constexpr int hidden_bits() const { return clog2(max_neurons + 1); }
  /// Width of a count of candidates.
  constexpr int pool_bits() const { return clog2(max_pool + 1); }
  /// Width of a count of columns in one step.
  constexpr int group_bits() const { return std::max(lane_bits() + 1, pool_bits()); }
  /// Most sources in one pool, on a chip with KBCC.
  static constexpr int max_sources() { return 15; }
  /// Width of a source's number.
  static constexpr int source_bits() { return clog2(max_sources() + 1); }
  /// A source has fewer than 2^slot_bits units, nested ones included.
  static constexpr int slot_bits() { return 8; }
  /// Width of a position in a row.
  constexpr int position_bits() const { return std::max(clog2(max_units() + 2 * max_outputs + 1), kbcc * slot_bits()); }
  /// Width of a position in a lane's RAM.
  constexpr int index_bits() const { return std::max(clog2(lane_depth), std::max(position_bits(), group_bits())); }
  /// Width of a column of the weight table.
  constexpr int column_bits() const { return std::max(clog2(max_columns() + 1), index_bits()); }
  /// Width of a stride, in words.
  constexpr int stride_bits() const { return column_bits() + 1; }
  /// Width of the length of a span of words.
  constexpr int length_bits() const { return std::max(stride_bits(), kbcc * word_bits()); }
  /// Width of a count of rows.
  constexpr int row_bits() const { return std::max(clog2(max_rows + 1), 2 * whole_net); }
  /// Width of a count of rows, of table rows, or of entries of the record.
  constexpr int count_bits() const { return std::max(std::max(row_bits(), index_bits() + 1), 9 * whole_net); }
  /// Width of a word address in the region.
  constexpr int address_bits() const { return bus_bits - 1; }
  /// Width of the shift that turns a sum into a mean.
  constexpr int shift_bits() const { return std::max(clog2(row_bits() + 1), 4); }
  /// Width of a weighted sum.
  constexpr int forward_bits() const { return value_bits + weight_bits + clog2(max_units()); }
  /// Width of the error that flows back into a candidate.
  constexpr int back_bits() const { return value_bits + weight_bits + clog2(max_outputs); }
  /// Width of a sum over rows: a gradient, a squared error or a product of two columns.
  constexpr int sum_bits() const { return 2 * value_bits - 1 + row_bits() + std::max(output_bits(), kbcc * (slot_bits() - 2)); }
  /// Width of such a sum with the fraction bits of a mean.
  constexpr int scaled_sum_bits() const { return std::max(sum_bits() + mean_fraction() - 2 * value_fraction, mean_bits() + 1); }
  /// Width of one row of the normal equations times the weights.
  constexpr int solver_bits() const { return mean_bits() + weight_bits + clog2(max_inputs + 2); }

  bool operator==(const Chip&) const = default;
};

inline constexpr Chip kBaseChip{
    .name = "base",
    .lanes = 8,
    .words = 4,
    .max_inputs = 256,
    .max_outputs = 32,
    .max_neurons = 128,
    .max_pool = 64,
    .max_rows = 1048575,
    .bus_bits = 32,
    .port_bits = 64,
    .value_bits = 16,
    .value_fraction = 12,
    .weight_bits = 16,
    .weight_fraction = 10,
    .forward_weight_bits = 16,
    .table_bits = 10,
    .own_validation = 1,
    .kbcc = 1,
    .streams = 1,
    .whole_net = 1,
    .lane_depth = 1024,
    .counter_bits = 56,
};
inline constexpr Chip kTinyChip{
    .name = "tiny",
    .lanes = 1,
    .words = 1,
    .max_inputs = 31,
    .max_outputs = 7,
    .max_neurons = 63,
    .max_pool = 15,
    .max_rows = 4095,
    .bus_bits = 17,
    .port_bits = 16,
    .value_bits = 16,
    .value_fraction = 12,
    .weight_bits = 16,
    .weight_fraction = 10,
    .forward_weight_bits = 16,
    .table_bits = 10,
    .own_validation = 0,
    .kbcc = 0,
    .streams = 0,
    .whole_net = 0,
    .lane_depth = 128,
    .counter_bits = 40,
};
inline constexpr Chip kWideChip{
    .name = "wide",
    .lanes = 16,
    .words = 8,
    .max_inputs = 256,
    .max_outputs = 32,
    .max_neurons = 128,
    .max_pool = 64,
    .max_rows = 1048575,
    .bus_bits = 32,
    .port_bits = 128,
    .value_bits = 16,
    .value_fraction = 12,
    .weight_bits = 16,
    .weight_fraction = 10,
    .forward_weight_bits = 16,
    .table_bits = 10,
    .own_validation = 1,
    .kbcc = 1,
    .streams = 1,
    .whole_net = 1,
    .lane_depth = 1024,
    .counter_bits = 56,
};
inline constexpr std::array kNamedChips{kBaseChip, kTinyChip, kWideChip};

struct ChipParameter {
  std::string_view name;
  int Chip::*field;
  int least;
  int greatest;
};
inline constexpr auto kChipParameters = std::to_array<ChipParameter>({
    {"lanes", &Chip::lanes, 1, 64},
    {"words", &Chip::words, 1, 8},
    {"max_inputs", &Chip::max_inputs, 1, 1023},
    {"max_outputs", &Chip::max_outputs, 1, 63},
    {"max_neurons", &Chip::max_neurons, 1, 255},
    {"max_pool", &Chip::max_pool, 1, 255},
    {"max_rows", &Chip::max_rows, 1, 1048575},
    {"bus_bits", &Chip::bus_bits, 17, 32},
    {"port_bits", &Chip::port_bits, 16, 128},
    {"value_bits", &Chip::value_bits, 5, 16},
    {"value_fraction", &Chip::value_fraction, 2, 12},
    {"weight_bits", &Chip::weight_bits, 5, 16},
    {"weight_fraction", &Chip::weight_fraction, 2, 13},
    {"forward_weight_bits", &Chip::forward_weight_bits, 4, 16},
    {"table_bits", &Chip::table_bits, 3, 12},
    {"own_validation", &Chip::own_validation, 0, 1},
    {"kbcc", &Chip::kbcc, 0, 1},
    {"streams", &Chip::streams, 0, 1},
    {"whole_net", &Chip::whole_net, 0, 1},
    {"lane_depth", &Chip::lane_depth, 16, 4096},
    {"counter_bits", &Chip::counter_bits, 33, 62},
});

struct ChipRule {
  bool holds;
  std::string_view rule;
  std::string_view reason;
};
constexpr auto rules_of(const Chip& chip) {
  return std::to_array<ChipRule>({
      {chip.port_bits == 1 << clog2(chip.port_bits), "port_bits == 1 << clog2(port_bits)", "the memory port has 16, 32, 64 or 128 bits"},
      {chip.value_bits >= chip.value_fraction + 3, "value_bits >= value_fraction + 3", "values must reach 4, where the activation table ends"},
      {chip.weight_bits >= chip.weight_fraction + 3, "weight_bits >= weight_fraction + 3", "weights must reach 4, the largest start weight"},
      {chip.forward_weight_bits <= chip.weight_bits, "forward_weight_bits <= weight_bits", "a forward weight is a part of a master weight"},
      {chip.forward_weight_bits > chip.weight_bits - chip.weight_fraction, "forward_weight_bits > weight_bits - weight_fraction", "a forward weight needs a fraction bit"},
      {chip.table_bits <= chip.value_fraction + 2, "table_bits <= value_fraction + 2", "the activation table cannot be finer than a value"},
      {chip.lanes % chip.words == 0, "lanes % words == 0", "a group of lanes must fill whole blocks of words"},
      {chip.words <= 1 + 7 * chip.whole_net, "words <= 1 + 7 * whole_net", "only whole-net descent takes several words at once"},
      {chip.whole_net <= chip.streams, "whole_net <= streams", "a whole net is taken over from memory"},
      {chip.whole_net * 8 <= chip.weight_bits, "whole_net * 8 <= weight_bits", "a word of memory holds what a master has beyond its weight"},
      {chip.lane_depth > chip.max_units() + chip.max_outputs, "lane_depth > max_units + max_outputs", "a lane must hold a candidate's weights and its score"},
  });
}

/// What the host tells the core.
enum class Command : std::uint8_t {
  kStart = 1,  ///< Begins a run.
  kClear = 2,  ///< Lowers the interrupt.
  kAbort = 3,  ///< Ends a run as soon as its bursts are complete.
  kReset = 4,  ///< The same without an interrupt, and resets every register.
  kPause = 5,  ///< Ends a run after its next neuron.
};
constexpr std::string_view name(Command code) {
  constexpr std::array kNames{
      "start",
      "clear",
      "abort",
      "reset",
      "pause",
  };
  return kNames.at(static_cast<std::size_t>(code) - 1);
}

/// The parts of a pass. Each runs on one engine, and one runs at a time.
enum class StepKind : std::uint8_t {
  kLoad = 0,  ///< Reads weights into the lanes.
  kSolve = 1,  ///< Sweeps over the normal equations of one output.
  kReadLog = 2,  ///< Reads a frozen neuron's fan-in and source.
  kDescribe = 3,  ///< Reads the description of a source.
  kReceive = 4,  ///< Writes a sample into the first row.
  kSend = 5,  ///< Sends the lanes' outputs.
  kSource = 6,  ///< Sums the gradients of a source's copies over the training rows.
  kRunSource = 7,  ///< Appends a source's outputs to the rows.
  kGram = 8,  ///< Sums the products of the normal equations.
  kOutputs = 9,  ///< Sums the gradients of the output weights, and the squared error.
  kValidate = 10,  ///< Sums the squared error of the validation rows.
  kResiduals = 11,  ///< Writes each output's error into the training rows.
  kCandidates = 12,  ///< Sums the gradients of single neurons over the training rows.
  kActivate = 13,  ///< Appends a neuron's activation to the rows.
  kMeans = 14,  ///< Stores the normal equations.
  kSolution = 15,  ///< Stores one output's weights from the solver.
  kUpdate = 16,  ///< Stores the weights after a step of Rprop.
  kAdapt = 17,  ///< Stores the weights after a step of the delta rule.
  kError = 18,  ///< Gives the sequencer the mean squared error.
  kScores = 19,  ///< Gives the sequencer each candidate's score.
  kRandom = 20,  ///< Stores start weights.
  kFreeze = 21,  ///< Stores the winner's incoming weights.
  kConnect = 22,  ///< Stores the winner's outgoing weights.
  kLog = 23,  ///< Stores the winner's log.
};
constexpr std::string_view name(StepKind code) {
  constexpr std::array kNames{
      "load",
      "solve",
      "read log",
      "describe",
      "receive",
      "send",
      "source",
      "run source",
      "gram",
      "outputs",
      "validate",
      "residuals",
      "candidates",
      "activate",
      "means",
      "solution",
      "update",
      "adapt",
      "error",
      "scores",
      "random",
      "freeze",
      "connect",
      "log",
  };
  return kNames.at(static_cast<std::size_t>(code));
}

/// The byte offset of each register.
enum class Reg : std::uint8_t {
  /// Identifies the core, and in the low half the version of this register map.
  kId = 0x00,
  /// The chip's lanes (bits 7:0), table_bits (11:8), value_bits (16:12), value_fraction (21:17),
  /// weight_bits (26:22) and weight_fraction (31:27).
  kBuild = 0x04,
  /// Starts, ends or pauses a run.
  kCommand = 0x08,
  /// 1 from START until the interrupt. Meanwhile only ABORT, RESET and PAUSE can be written.
  kBusy = 0x0c,
  /// Why growth ended.
  kStop = 0x10,
  /// The current pass.
  kPass = 0x14,
  /// The byte address of the memory region, divided by 512.
  kRegionPage = 0x18,
  /// The size of the region in 512-byte pages. The core touches nothing outside it.
  kRegionPages = 0x1c,
  /// Words from one row of the weight table to the next. The table starts the region.
  kTableStride = 0x20,
  /// The word in the region at which the first training row starts.
  kRowsBase = 0x24,
  /// Words from one row to the next.
  kRowStride = 0x28,
  /// Training rows.
  kTrainRows = 0x2c,
  /// Validation rows, which follow the training rows. With none, the training error picks the best
  /// net.
  kValidationRows = 0x30,
  /// Inputs, without the bias.
  kInputs = 0x34,
  /// Outputs.
  kOutputs = 0x38,
  /// 1 if an output beyond its target has no error, as in classification.
  kHinge = 0x3c,
  /// Added to the diagonal of the normal equations.
  kRidge = 0x40,
  /// Gauss-Seidel sweeps of the pseudo-inverse.
  kSweeps = 0x44,
  /// Epochs between two looks at the progress.
  kWindow = 0x48,
  /// The first Rprop step of an output weight.
  kOutputStep = 0x4c,
  /// The threshold on the rate of learning: a neuron is added when a window changes the error by
  /// 2^-n of itself, or less.
  kOutputProgress = 0x50,
  /// Most windows in one descent of the output weights. With 0 they are only scored.
  kOutputWindows = 0x54,
  /// The first Rprop step of a candidate's weight.
  kCandidateStep = 0x58,
  /// The winner is installed when a window changes its gain by 2^-n of itself, or less.
  kCandidateProgress = 0x5c,
  /// Most windows in one descent of the pool.
  kCandidateWindows = 0x60,
  /// Weight decay on the weights into outputs.
  kOutputDecay = 0x64,
  /// Weight decay on the weights into candidates.
  kInputDecay = 0x68,
  /// Single candidates for each neuron. With the copies of sources there may be max_pool.
  kPool = 0x6c,
  /// Most neurons to add.
  kMaxHidden = 0x70,
  /// Neurons in a layer. A neuron sees the inputs and all earlier layers; 1 is the full cascade.
  kLayerWidth = 0x74,
  /// Start weights lie within 4 / 2^(n + floor(log2(fan-in) / 2)).
  kStartShift = 0x78,
  /// The state of the generator of start weights. A run advances it.
  kRandomState = 0x7c,
  /// The run ends when every training error is smaller than this. 0 is never met.
  kScoreThreshold = 0x80,
  /// The error criterion: the run ends when TRAIN_ERROR is smaller than this. 0 is never met.
  kTargetError = 0x84,
  /// The run ends after this many neurons without a better validation error.
  kPatience = 0x88,
  /// 0: candidates lower the error (CBP). 1: they maximise their covariance with it (CC, KBCC).
  kCorrelate = 0x8c,
  /// Source networks in the pool, or in a net that is taken over. A pool with sources needs
  /// CORRELATE.
  kSources = 0x90,
  /// The word in the region at which the descriptions of the sources start.
  kSourcesBase = 0x94,
  /// Candidates for each source. The first starts wired directly.
  kCopies = 0x98,
  /// The first Rprop step of a weight into a source.
  kSourceStep = 0x9c,
  /// Growth ends when the net has this many units or more. 0 is no limit.
  kUnitLimit = 0xa0,
  /// Whether the run grows a net, streams, or does both.
  kStages = 0xa4,
  /// The step size of the stream is 2^-(4 + n).
  kStreamShift = 0xa8,
  /// With each sample that is learned, a weight loses this part of itself, over 16.
  kStreamDecay = 0xac,
  /// The run pauses when it has installed this many neurons. 0 is never.
  kPauseAt = 0xb0,
  /// Neurons that are already in the weight table. Their output weights are in buffer 1.
  kResumeHidden = 0xb4,
  /// What BEST_HIDDEN starts as. That net has its output weights in buffer 0.
  kResumeBestHidden = 0xb8,
  /// What BEST_ERROR starts as.
  kResumeBestError = 0xbc,
  /// What EPOCHS starts as.
  kResumeEpochs = 0xc0,
  /// Neurons installed so far.
  kHidden = 0xc4,
  /// Epochs so far, of outputs and of candidates.
  kEpochs = 0xc8,
  /// The mean squared training error of the latest output epoch, summed over the outputs.
  kTrainError = 0xcc,
  /// Neurons in the best net.
  kBestHidden = 0xd0,
  /// The buffer that holds the output weights of the best net.
  kBestBuffer = 0xd4,
  /// The lowest mean squared error so far: on the validation rows or, without any, the training
  /// rows.
  kBestError = 0xd8,
  /// The buffer that holds the current output weights.
  kOutputBuffer = 0xdc,
  /// Clock cycles with BUSY set.
  kCycles = 0xe0,
  /// Useful multiply-accumulates.
  kMacs = 0xe8,
  /// Results that were limited to their format.
  kSaturations = 0xf0,
  /// 0 for the pool. For whole-net descent, the word in the region at which its record starts.
  kNetBase = 0xf8,
};
inline constexpr int kRegisterWords = 63;

enum class Access : std::uint8_t { kReadOnly, kSetting, kCommand };

struct RegisterInfo {
  Reg reg;
  std::string_view name;
  Access access;
  std::int64_t min;
  std::int64_t max;  ///< Beyond 32 bits, the high half is in the next word.
  int fraction;
  std::int64_t reset;
};

constexpr std::array<RegisterInfo, 60> registers_of(const Chip& chip) {
  return {{
      {Reg::kId, "ID", Access::kReadOnly, 0, all_ones(32), 0, 0xCA5C0001},
      {Reg::kBuild, "BUILD", Access::kReadOnly, 0, all_ones(32), 0, chip.lanes + (chip.table_bits << 8) + (chip.value_bits << 12) + (chip.value_fraction << 17) + (chip.weight_bits << 22) + (chip.weight_fraction << 27)},
      {Reg::kCommand, "COMMAND", Access::kCommand, 1, 4 + chip.streams, 0, 1},
      {Reg::kBusy, "BUSY", Access::kReadOnly, 0, all_ones(1), 0, 0},
      {Reg::kStop, "STOP", Access::kReadOnly, 0, all_ones(4), 0, 0},
      {Reg::kPass, "PASS", Access::kReadOnly, 0, all_ones(4), 0, 0},
      {Reg::kRegionPage, "REGION_PAGE", Access::kSetting, 0, all_ones(chip.address_bits() - Chip::page_bits()), 0, 0},
      {Reg::kRegionPages, "REGION_PAGES", Access::kSetting, 1, 1 << (chip.address_bits() - Chip::page_bits()), 0, 1},
      {Reg::kTableStride, "TABLE_STRIDE", Access::kSetting, 0, all_ones(chip.stride_bits()), 0, 0},
      {Reg::kRowsBase, "ROWS_BASE", Access::kSetting, 0, all_ones(chip.address_bits()), 0, 0},
      {Reg::kRowStride, "ROW_STRIDE", Access::kSetting, 0, all_ones(chip.position_bits()), 0, 0},
      {Reg::kTrainRows, "TRAIN_ROWS", Access::kSetting, 1, chip.max_rows, 0, 1},
      {Reg::kValidationRows, "VALIDATION_ROWS", Access::kSetting, 0, chip.max_rows, 0, 0},
      {Reg::kInputs, "INPUTS", Access::kSetting, 1, chip.max_inputs, 0, 1},
      {Reg::kOutputs, "OUTPUTS", Access::kSetting, 1, chip.max_outputs, 0, 1},
      {Reg::kHinge, "HINGE", Access::kSetting, 0, all_ones(1), 0, 0},
      {Reg::kRidge, "RIDGE", Access::kSetting, 1, 1 << (Chip::mean_fraction() - 1), Chip::mean_fraction(), 1},
      {Reg::kSweeps, "SWEEPS", Access::kSetting, 1, all_ones(10), 0, 1},
      {Reg::kWindow, "WINDOW", Access::kSetting, 1, all_ones(6), 0, 1},
      {Reg::kOutputStep, "OUTPUT_STEP", Access::kSetting, 1, 1 << chip.weight_fraction, chip.weight_fraction, 1},
      {Reg::kOutputProgress, "OUTPUT_PROGRESS", Access::kSetting, 0, all_ones(4), 0, 0},
      {Reg::kOutputWindows, "OUTPUT_WINDOWS", Access::kSetting, 0, all_ones(8), 0, 0},
      {Reg::kCandidateStep, "CANDIDATE_STEP", Access::kSetting, 1, 1 << chip.weight_fraction, chip.weight_fraction, 1},
      {Reg::kCandidateProgress, "CANDIDATE_PROGRESS", Access::kSetting, 0, all_ones(4), 0, 0},
      {Reg::kCandidateWindows, "CANDIDATE_WINDOWS", Access::kSetting, 1, all_ones(8), 0, 1},
      {Reg::kOutputDecay, "OUTPUT_DECAY", Access::kSetting, 0, all_ones(15), Chip::decay_fraction(), 0},
      {Reg::kInputDecay, "INPUT_DECAY", Access::kSetting, 0, all_ones(15), Chip::decay_fraction(), 0},
      {Reg::kPool, "POOL", Access::kSetting, 1, chip.max_pool, 0, 1},
      {Reg::kMaxHidden, "MAX_HIDDEN", Access::kSetting, 0, chip.max_neurons, 0, 0},
      {Reg::kLayerWidth, "LAYER_WIDTH", Access::kSetting, 1, chip.max_neurons, 0, 1},
      {Reg::kStartShift, "START_SHIFT", Access::kSetting, 0, all_ones(3), 0, 0},
      {Reg::kRandomState, "RANDOM_STATE", Access::kSetting, 1, all_ones(32), 0, 1},
      {Reg::kScoreThreshold, "SCORE_THRESHOLD", Access::kSetting, 0, all_ones(chip.value_bits - 1), chip.value_fraction, 0},
      {Reg::kTargetError, "TARGET_ERROR", Access::kSetting, 0, all_ones(Chip::mean_bits() - 1), Chip::mean_fraction(), 0},
      {Reg::kPatience, "PATIENCE", Access::kSetting, 1, chip.max_neurons, 0, 1},
      {Reg::kCorrelate, "CORRELATE", Access::kSetting, 0, all_ones(1), 0, 0},
      {Reg::kSources, "SOURCES", Access::kSetting, 0, chip.kbcc != 0 ? Chip::max_sources() : 0, 0, 0},
      {Reg::kSourcesBase, "SOURCES_BASE", Access::kSetting, 0, chip.kbcc != 0 ? all_ones(chip.address_bits()) : 0, 0, 0},
      {Reg::kCopies, "COPIES", Access::kSetting, 1, chip.kbcc != 0 ? chip.max_pool : 1, 0, 1},
      {Reg::kSourceStep, "SOURCE_STEP", Access::kSetting, 0, chip.kbcc != 0 ? 1 << chip.weight_fraction : 0, chip.weight_fraction, 0},
      {Reg::kUnitLimit, "UNIT_LIMIT", Access::kSetting, 0, chip.kbcc != 0 ? chip.max_units() : 0, 0, 0},
      {Reg::kStages, "STAGES", Access::kSetting, 0, chip.streams != 0 ? 2 : 0, 0, 0},
      {Reg::kStreamShift, "STREAM_SHIFT", Access::kSetting, 0, chip.streams != 0 ? all_ones(4) : 0, 0, 0},
      {Reg::kStreamDecay, "STREAM_DECAY", Access::kSetting, 0, chip.streams != 0 ? all_ones(15) : 0, Chip::decay_fraction(), 0},
      {Reg::kPauseAt, "PAUSE_AT", Access::kSetting, 0, chip.streams != 0 ? chip.max_neurons : 0, 0, 0},
      {Reg::kResumeHidden, "RESUME_HIDDEN", Access::kSetting, 0, chip.streams != 0 ? chip.max_neurons : 0, 0, 0},
      {Reg::kResumeBestHidden, "RESUME_BEST_HIDDEN", Access::kSetting, 0, chip.streams != 0 ? chip.max_neurons : 0, 0, 0},
      {Reg::kResumeBestError, "RESUME_BEST_ERROR", Access::kSetting, 0, chip.streams != 0 ? all_ones(Chip::mean_bits() - 1) : 0, Chip::mean_fraction(), 0},
      {Reg::kResumeEpochs, "RESUME_EPOCHS", Access::kSetting, 0, chip.streams != 0 ? all_ones(31) : 0, 0, 0},
      {Reg::kHidden, "HIDDEN", Access::kReadOnly, 0, all_ones(chip.hidden_bits()), 0, 0},
      {Reg::kEpochs, "EPOCHS", Access::kReadOnly, 0, all_ones(31), 0, 0},
      {Reg::kTrainError, "TRAIN_ERROR", Access::kReadOnly, 0, all_ones(Chip::mean_bits() - 1), Chip::mean_fraction(), 0},
      {Reg::kBestHidden, "BEST_HIDDEN", Access::kReadOnly, 0, all_ones(chip.hidden_bits()), 0, 0},
      {Reg::kBestBuffer, "BEST_BUFFER", Access::kReadOnly, 0, all_ones(2), 0, 0},
      {Reg::kBestError, "BEST_ERROR", Access::kReadOnly, 0, chip.streams != 0 ? all_ones(Chip::mean_bits() - 1) : 0, Chip::mean_fraction(), 0},
      {Reg::kOutputBuffer, "OUTPUT_BUFFER", Access::kReadOnly, 0, chip.streams != 0 ? all_ones(2) : 0, 0, 0},
      {Reg::kCycles, "CYCLES", Access::kReadOnly, 0, all_ones(chip.counter_bits), 0, 0},
      {Reg::kMacs, "MACS", Access::kReadOnly, 0, all_ones(chip.counter_bits), 0, 0},
      {Reg::kSaturations, "SATURATIONS", Access::kReadOnly, 0, all_ones(chip.counter_bits), 0, 0},
      {Reg::kNetBase, "NET_BASE", Access::kSetting, 0, chip.whole_net != 0 ? all_ones(chip.address_bits()) : 0, 0, 0},
  }};
}

}  // namespace cascore
