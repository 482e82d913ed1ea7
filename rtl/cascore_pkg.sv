/// The chip's parameters, and the types that the core's modules exchange.
package cascore_pkg;
  /* verilator lint_off UNUSEDPARAM */

  `include "cascore_chip.svh"

  typedef logic [WordBits-1:0] word_t;
  typedef logic signed [ValueBits-1:0] value_t;
  typedef logic signed [WeightBits-1:0] weight_t;
  typedef logic signed [SumBits-1:0] sum_t;
  typedef logic signed [ScaledSumBits-1:0] scaled_sum_t;
  /// A sum over rows, shifted. A squared error is never negative; a covariance score counts as a
  /// negative error.
  typedef logic signed [MeanBits-1:0] mean_t;
  typedef logic [MeanBits-2:0] error_t;
  /// What progress is judged by: an error, or a gain in it.
  typedef logic [MeanBits-1:0] measure_t;
  /// An entry of the weight table, two words: a weight, and above it the weight's Rprop state.
  typedef logic [2*WordBits-1:0] entry_t;
  typedef logic [IndexBits-1:0] index_t;
  typedef logic [PositionBits-1:0] position_t;
  typedef logic [SlotBits-1:0] slot_t;
  typedef logic [SourceBits-1:0] source_t;
  typedef logic [LaneBits-1:0] lane_t;
  /// One bit for each lane.
  typedef logic [Lanes-1:0] lanes_t;

  /// What a gradient multiplier takes besides a value.
  localparam int FactorBits = ValueBits > WeightBits ? ValueBits : WeightBits;

  /// The bits of a weight that reach the multipliers.
  localparam logic [WeightBits-1:0] ForwardMask =
      {WeightBits{1'b1}} << (WeightBits - ForwardWeightBits);

  /// The number 1, as a value and as a weight.
  localparam logic [ValueBits-1:0] ValueOne = 1 << ValueFraction;
  localparam logic [WeightBits-1:0] WeightOne = 1 << WeightFraction;

  /// As -x is ~(x - 1), this needs one adder and no multiplexer.
  function automatic logic [ValueBits-1:0] negated_if(input logic negate,
                                                      input logic [ValueBits-1:0] value);
    negated_if = (value + {ValueBits{negate}}) ^ {ValueBits{negate}};
  endfunction

  /// What the sequencer asks for. Model twin: cascore::Pass.
  typedef struct packed {
    pass_e kind;
    logic [HiddenBits-1:0] hidden;
    index_t units;
    index_t fan_in;
    logic [1:0] output_buffer;
    logic [1:0] next_output_buffer;
    logic pool_buffer;
    logic [PoolBits-1:0] winner;
    source_t winner_source;
    logic fresh;
    logic scored;
    logic streaming;
    logic learns;
  } pass_t;

  /// What a pass tells the sequencer. Model twin: cascore::PassResult.
  typedef struct packed {
    /// The pass's mean squared error; with `score_valid`, that of each candidate in turn.
    mean_t mean;
    logic score_valid;
    logic missed;
    /// The candidate's or neuron's source, and the units that it adds.
    source_t source;
    index_t width;
    /// Of the latest packet.
    logic learns;
    logic ended;
    logic bad_packet;
  } result_t;

  /// `count` spans of `length` words, `stride` apart, from word `address` of the region.
  typedef struct packed {
    logic [AddressBits-1:0] address;
    logic [StrideBits-1:0] stride;
    logic [LengthBits-1:0] length;
    logic [CountBits-1:0] count;
  } transfer_t;

  /// One step. It holds still until its engine is done.
  typedef struct packed {
    step_e kind;
    /// The step works on candidates, not on outputs.
    logic pool;
    /// The first output, candidate or column of the group, and the size of the group.
    index_t first;
    logic [GroupBits-1:0] lanes;
    /// The candidates are copies of a source.
    logic source;
    /// The leading units of a row that the lanes see, and how many weights each has in a lane.
    index_t units;
    slot_t inputs;
    /// A lane holds its incoming weights, then a candidate's outgoing ones, then its score.
    index_t incoming;
    index_t score;
    /// The entries of each lane that the step loads or stores.
    index_t entries;
    /// The right shift that turns the step's sums into means.
    logic [ShiftBits-1:0] shift;
  } step_t;

  /// A source, as its description in memory has it. Offsets are from SOURCES_BASE.
  typedef struct packed {
    slot_t inputs;
    slot_t outputs;
    slot_t first_output;
    weight_t share;
    word_t program_offset;
    word_t forward_words;
    word_t program_words;
    word_t wiring_offset;
  } source_description_t;

  /// What all lanes do with one cycle. It moves down a pipeline of five stages:
  ///   1 forward multiply   2 forward add   3 round   4 gradient multiply   5 gradient add
  typedef struct packed {
    /// The forward multiplier takes: weight x unit; outgoing weight x activation; slope x back.
    logic forward_unit;
    logic forward_outgoing;
    logic forward_slope;
    /// This product starts a forward sum; it ends a unit's weighted sum.
    logic first;
    logic last;
    /// The unit is not linear. Only a source has rectifiers.
    logic tanh;
    logic relu;
    /// The gradient multiplier takes: delta x unit; error x outgoing weight; error x activation;
    /// error x error.
    logic gradient_unit;
    logic gradient_back;
    logic gradient_outgoing;
    logic gradient_score;
    /// This product starts a gradient sum.
    logic clear;
    /// The error unit compares the output of lane `index` with its target.
    logic compare;
    index_t index;
  } op_t;

  /// The lanes' pipeline: the operation in each stage, and the words of the row that it needs.
  typedef struct packed {
    op_t op1;
    op_t op2;
    op_t op3;
    op_t op4;
    op_t op5;
  } ops_t;

  typedef struct packed {
    /// Stage 1: a unit, and the word that has just arrived, as a weight of a source.
    value_t unit;
    weight_t weight;
    /// Stage 2: the residual that an outgoing product is added to, else zero.
    value_t residual;
    /// Stage 3: a target, and the sign of the target that goes with a residual.
    value_t target;
    logic target_negative;
    /// Stage 4: the unit of the earlier row whose delta is ready.
    value_t late_unit;
  } words_t;

  /// What an engine does with the row delay in one cycle.
  typedef struct packed {
    logic first_row;
    logic next_row;
    logic write;
    position_t write_position;
    /// Also keeps the word's sign apart, so that a target's sign can be read with its residual.
    logic keep_sign;
    position_t read_position;
    position_t sign_position;
    /// Reads from the row before the previous one.
    logic two_back;
    /// The forward multiplier takes the word that is read, not the one that arrives.
    logic replay;
  } row_access_t;

  /// What an engine issues to the lanes in one cycle.
  typedef struct packed {
    op_t op;
    row_access_t row;
    /// The number 1 takes the place of the arriving word, as a weight.
    logic weight_one;
    /// Which of the operation's products count as useful.
    logic useful_forward;
    logic useful_gradient;
    logic useful_square;
  } issue_t;

  /// How the lanes use their slots, which hold a source's units, in one cycle.
  typedef struct packed {
    /// Stage 0.
    slot_t read_slot;
    /// Stage 1. The forward multiplier takes the arriving word as its weight; the slot as its
    /// value; or the slot's slope and the latest sum.
    logic streamed;
    logic from_slot;
    logic slot_slope;
    /// Stage 3: the result becomes the delta.
    logic to_delta;
    /// Stage 4: the latest unit goes to a slot, with or without its slope.
    logic store;
    logic store_slope;
    slot_t write_slot;
  } slots_t;

  /// An access to the lanes' RAMs.
  typedef struct packed {
    logic valid;
    index_t index;
  } ram_read_t;

  typedef struct packed {
    logic valid;
    lane_t lane;
    index_t index;
    entry_t entry;
  } ram_write_t;

  /* verilator lint_on UNUSEDPARAM */
endpackage
