/// The chip's parameters, and the types that the core's modules exchange.
package cascore_pkg;
  /* verilator lint_off UNUSEDPARAM */

  `include "cascore_chip.svh"

  typedef logic [WordBits-1:0] word_t;
  typedef logic signed [ValueBits-1:0] value_t;
  typedef logic signed [WeightBits-1:0] weight_t;
  typedef logic signed [SumBits-1:0] sum_t;
  /// A mean squared error, or a gain in it. It is never negative.
  typedef logic [MeanBits-2:0] error_t;
  /// An entry of the weight table, two words: a weight, and above it the weight's Rprop state.
  typedef logic [2*WordBits-1:0] entry_t;
  typedef logic [IndexBits-1:0] index_t;
  typedef logic [LaneBits-1:0] lane_t;
  /// One bit for each lane.
  typedef logic [Lanes-1:0] lanes_t;

  /// Values of the COMMAND register.
  localparam logic [1:0] CommandStart = 2'd1;

  /// Values of the STOP register.
  typedef enum logic [3:0] {
    StopNone,
    StopScoreThreshold,
    StopTargetError,
    StopValidation,
    StopMaxHidden,
    StopBusError,
    StopOutOfRegion
  } stop_e;

  /// Values of the PASS register. Model twin: cascore::PassKind.
  typedef enum logic [2:0] {
    PassSolve,
    PassOutputs,
    PassValidate,
    PassResiduals,
    PassSeed,
    PassCandidates,
    PassInstall
  } pass_e;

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
    logic fresh;
    logic scored;
  } pass_t;

  /// The steps that make up a pass. Each runs on one engine, and one runs at a time.
  typedef enum logic [4:0] {
    // The load engine.
    JobLoad,
    // The solver.
    JobSolve,
    // The rows engine.
    JobGram,
    JobOutputs,
    JobValidate,
    JobResiduals,
    JobCandidates,
    JobActivate,
    // The store engine.
    JobMeans,
    JobSolution,
    JobUpdate,
    JobError,
    JobScores,
    JobRandom,
    JobFreeze,
    JobConnect,
    JobLog
  } job_e;

  /// `count` spans of `length` words, `stride` apart, from word `address` of the region.
  typedef struct packed {
    logic [AddressBits-1:0] address;
    logic [StrideBits-1:0] stride;
    logic [StrideBits-1:0] length;
    logic [CountBits-1:0] count;
  } transfer_t;

  /// One step. It holds still until its engine is done.
  typedef struct packed {
    job_e job;
    /// The step works on candidates, not on outputs.
    logic pool;
    /// The first output, candidate or column of the group, and the size of the group.
    index_t first;
    logic [GroupBits-1:0] lanes;
    /// The incoming weights of each lane. A candidate's outgoing weights follow them.
    index_t units;
    /// The right shift that turns the step's sums into means.
    logic [ShiftBits-1:0] shift;
  } step_t;

  /// What all lanes do with one cycle. It moves down a pipeline of five stages:
  ///   1 forward multiply   2 forward add   3 round   4 gradient multiply   5 gradient add
  typedef struct packed {
    /// The forward multiplier takes: weight x unit; outgoing weight x activation; slope x back.
    logic forward_unit;
    logic forward_outgoing;
    logic forward_slope;
    /// This product starts a forward sum; it ends a row's weighted sum.
    logic first;
    logic last;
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
    /// Stage 1: the unit of the row that is arriving.
    value_t unit;
    /// Stage 2: the residual that an outgoing product is added to, else zero.
    value_t residual;
    /// Stage 3: a target, and the sign of the target that goes with a residual.
    value_t target;
    logic target_negative;
    /// Stage 4: the unit of the earlier row whose delta is ready.
    value_t late_unit;
  } words_t;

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
