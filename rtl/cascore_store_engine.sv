/// Takes what a step leaves in the lanes, one entry at a time, through a single pipeline:
///
///     0 read the lanes   1 pick a sum   2 shift it to a mean   3 add the decay   4 Rprop
///
/// Most jobs end by writing the entry to the weight table, at two cycles an entry; a stalled write
/// holds the whole pipeline. JobError and JobScores only show their means.
module cascore_store_engine (
  input  logic                    clk_i,
  input  logic                    rst_ni,
  input  logic                    start_i,
  output logic                    done_o,
  /* verilator lint_off UNUSEDSIGNAL */
  input  cascore_pkg::settings_t settings_i,
  input  cascore_pkg::pass_t      pass_i,
  input  cascore_pkg::step_t      step_i,
  input  logic [31:0]             random_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output logic                    next_random_o,
  input  cascore_pkg::index_t     rows_i,

  /// The lanes answer a cycle after a read; `lane_o` then picks one.
  output cascore_pkg::ram_read_t  read_o,
  output cascore_pkg::lane_t      lane_o,
  input  cascore_pkg::entry_t     entry_i,
  input  cascore_pkg::sum_t       sum_i,
  input  cascore_pkg::sum_t       error_sum_i,
  /// What the log of recruits records.
  input  cascore_pkg::error_t     gain_i,
  input  logic [30:0]             epochs_i,

  /// The latest mean; it stays until the next step of this engine.
  output cascore_pkg::error_t     error_o,
  output logic                    score_valid_o,
  output logic [1:0]              saturated_o,

  output logic                    start_write_o,
  input  logic                    transfer_idle_i,
  output logic                    write_valid_o,
  input  logic                    write_ready_i,
  output cascore_pkg::word_t      write_word_o,

  /// Each sum, whole, as it enters stage 2.
  output logic                    observe_sum_valid_o,
  output cascore_pkg::sum_t       observe_sum_o
);
  localparam int WordBits = cascore_pkg::WordBits;
  localparam int SumBits = cascore_pkg::SumBits;
  localparam int MeanBits = cascore_pkg::MeanBits;
  localparam int WeightBits = cascore_pkg::WeightBits;
  localparam int IndexBits = cascore_pkg::IndexBits;
  // The largest start weight is 4: three bits above the point, with the sign.
  localparam int RandomBits = cascore_pkg::WeightFraction + 3;
  // A mean and a decay term are added without rounding either.
  localparam int PullFraction = cascore_pkg::WeightFraction + cascore_pkg::DecayFraction;
  localparam int Fraction = cascore_pkg::larger(PullFraction, cascore_pkg::MeanFraction);
  localparam int MeanShift = Fraction - cascore_pkg::MeanFraction;
  localparam int PullShift = Fraction - PullFraction;
  localparam int GradientBits = MeanBits + MeanShift + PullShift + 1;

  logic update, random, log, reports, writes_mean, advance;
  logic busy_q, high_q;
  logic [4:1] valid_q;

  assign update = step_i.job == cascore_pkg::JobUpdate;
  assign random = step_i.job == cascore_pkg::JobRandom;
  assign log = step_i.job == cascore_pkg::JobLog;
  assign reports = step_i.job == cascore_pkg::JobError || step_i.job == cascore_pkg::JobScores;
  assign writes_mean = step_i.job == cascore_pkg::JobMeans || log || random;
  assign advance = !write_valid_o || (high_q && write_ready_i);
  assign start_write_o = start_i && !reports;

  // Stage 0.

  logic                walking, unused_last;
  cascore_pkg::lane_t  lane;
  cascore_pkg::index_t row;

  cascore_window_walk u_walk (
    .clk_i,
    .rst_ni,
    .start_i,
    .lanes_i(step_i.lanes),
    .rows_i,
    .next_i(advance),
    .valid_o(walking),
    .lane_o(lane),
    .row_o(row),
    .last_o(unused_last)
  );

  // A candidate's outgoing weights follow its incoming ones, and its score follows those.
  assign read_o.valid = walking && advance;
  assign read_o.index =
      (step_i.job == cascore_pkg::JobConnect || reports ? step_i.units : '0)
      + (reports ? IndexBits'(settings_i.outputs) : row);

  // Stages 1 to 4.

  logic [1:0]                 log_row1_q;
  logic                       bias1_q, bias2_q, outgoing1_q, outgoing2_q;
  cascore_pkg::entry_t        entry2_q, entry3_q, entry4_q, updated, entry5_q;
  cascore_pkg::sum_t          sum2_q, shifted;
  logic signed [MeanBits-1:0] mean, mean3_q;
  logic signed [WeightBits+WordBits-1:0] pull3_q;
  logic signed [WordBits-1:0]            decay;
  logic signed [GradientBits-1:0]        gradient;
  logic                       positive4_q, negative4_q, mean_saturated, weight_saturated;

  assign next_random_o = advance && valid_q[1] && random && !outgoing1_q;
  assign decay =
      {1'b0, bias2_q ? '0 : outgoing2_q ? settings_i.output_decay : settings_i.input_decay};
  assign shifted = sum2_q >>> step_i.shift;
  assign gradient = (GradientBits'(mean3_q) <<< MeanShift) + (GradientBits'(pull3_q) <<< PullShift);

  cascore_saturate #(.InBits(SumBits), .OutBits(MeanBits)) u_mean (
    .value_i(shifted),
    .value_o(mean),
    .saturated_o(mean_saturated)
  );

  cascore_rprop u_rprop (
    .entry_i(entry4_q),
    .positive_i(positive4_q),
    .negative_i(negative4_q),
    .entry_o(updated),
    .saturated_o(weight_saturated)
  );

  always_ff @(posedge clk_i) begin
    if (busy_q && advance) begin
      lane_o <= lane;
      log_row1_q <= row[1:0];
      bias1_q <= row == 0;
      outgoing1_q <= !step_i.pool || row >= step_i.units;

      bias2_q <= bias1_q;
      outgoing2_q <= outgoing1_q;
      entry2_q <= entry_i;
      if (step_i.job == cascore_pkg::JobError) sum2_q <= error_sum_i;
      else if (random) sum2_q <= outgoing1_q ? '0 : SumBits'($signed(random_i[31-:RandomBits]));
      else if (!log) sum2_q <= sum_i;
      else if (log_row1_q == 0) sum2_q <= SumBits'(gain_i);
      else if (log_row1_q == 1) sum2_q <= SumBits'(epochs_i);
      else sum2_q <= SumBits'({pass_i.winner, WordBits'(pass_i.fan_in)});

      entry3_q <= entry2_q;
      pull3_q <= $signed(entry2_q[WeightBits-1:0]) * decay;
      if (valid_q[2]) mean3_q <= mean;

      negative4_q <= gradient[GradientBits-1];
      positive4_q <= !gradient[GradientBits-1] && gradient != 0;
      entry4_q <= writes_mean ? mean3_q : entry3_q;
      if (update && pass_i.fresh) begin
        entry4_q[WordBits+:WordBits] <=
            step_i.pool ? WordBits'(settings_i.candidate_step) : WordBits'(settings_i.output_step);
      end else if (!update && (random || !writes_mean)) begin
        entry4_q[WordBits+:WordBits] <= '0;
      end

      entry5_q <= update ? updated : entry4_q;
    end
  end

  always_ff @(posedge clk_i) begin
    done_o <= 1'b0;
    if (advance) begin
      valid_q <= {valid_q[3] && !reports, valid_q[2:1], walking};
      write_valid_o <= valid_q[4];
      high_q <= 1'b0;
    end else if (write_ready_i) begin
      high_q <= 1'b1;
    end

    if (start_i) begin
      busy_q <= 1'b1;
    end else if (busy_q && !walking && valid_q == 0 && transfer_idle_i) begin
      busy_q <= 1'b0;
      done_o <= 1'b1;
    end

    if (!rst_ni) begin
      busy_q <= 1'b0;
      done_o <= 1'b0;
      valid_q <= '0;
      write_valid_o <= 1'b0;
    end
  end

  assign write_word_o = entry5_q[(high_q ? WordBits : 0)+:WordBits];
  assign error_o = mean3_q[MeanBits-2:0];
  assign score_valid_o = valid_q[3] && step_i.job == cascore_pkg::JobScores;
  assign saturated_o = {valid_q[2] && reports && mean_saturated,
                        valid_q[4] && advance && update && weight_saturated};

  assign observe_sum_valid_o =
      valid_q[2] && advance && (update || reports || step_i.job == cascore_pkg::JobMeans);
  assign observe_sum_o = sum2_q;
endmodule
