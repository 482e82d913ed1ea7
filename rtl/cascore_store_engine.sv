/// Takes what a step leaves in the lanes, one entry at a time, through a single pipeline:
///
///     0 read the sums   1 pick one, read the weights   2 shift the sum to a mean
///     3 add the decay   4 move the weight
///
/// Most steps end by writing the entry to the weight table, at two cycles an entry; a stalled write
/// holds the whole pipeline. StepError and StepScores only show their means.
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
  /// The size of a CC candidate's outgoing weights.
  input  cascore_pkg::weight_t    share_i,

  /// The lanes answer a cycle after a read; a lane's number then picks one.
  output cascore_pkg::ram_read_t  sum_read_o,
  output cascore_pkg::lane_t      sum_lane_o,
  input  cascore_pkg::sum_t       sum_i,
  output cascore_pkg::ram_read_t  entry_read_o,
  output cascore_pkg::lane_t      entry_lane_o,
  input  cascore_pkg::entry_t     entry_i,
  input  cascore_pkg::sum_t       error_sum_i,
  /// What the log of recruits records.
  input  cascore_pkg::measure_t   gain_i,
  input  logic [30:0]             epochs_i,

  /// The latest mean; it stays until the next step of this engine.
  output cascore_pkg::mean_t      mean_o,
  output logic                    score_valid_o,
  output logic [1:0]              saturated_o,

  output logic                    start_write_o,
  input  logic                    transfer_idle_i,
  output logic                    write_valid_o,
  input  logic                    write_ready_i,
  output cascore_pkg::word_t      write_word_o,

  /// Each sum, whole and with the fraction bits of a mean, as it enters stage 2.
  output logic                    observe_sum_valid_o,
  output cascore_pkg::scaled_sum_t observe_sum_o
);
  localparam int WordBits = cascore_pkg::WordBits;
  localparam int SumBits = cascore_pkg::ScaledSumBits;
  localparam int Scale = cascore_pkg::MeanFraction - 2 * cascore_pkg::ValueFraction;
  localparam int MeanBits = cascore_pkg::MeanBits;
  localparam int WeightBits = cascore_pkg::WeightBits;
  // The largest start weight is 4: three bits above the point, with the sign.
  localparam int RandomBits = cascore_pkg::WeightFraction + 3;
  // A mean and a decay term are added without rounding either.
  localparam int PullFraction = cascore_pkg::WeightFraction + cascore_pkg::DecayFraction;
  localparam int Fraction = cascore_pkg::larger(PullFraction, cascore_pkg::MeanFraction);
  localparam int MeanShift = Fraction - cascore_pkg::MeanFraction;
  localparam int PullShift = Fraction - PullFraction;
  localparam int GradientBits = MeanBits + MeanShift + PullShift + 1;

  logic update, adapt, random, log, reports, writes_mean, advance;
  logic busy_q, high_q;
  logic [4:1] valid_q;

  assign update = step_i.kind == cascore_pkg::StepUpdate;
  assign adapt = cascore_pkg::Streams != 0 && step_i.kind == cascore_pkg::StepAdapt;
  assign random = step_i.kind == cascore_pkg::StepRandom;
  assign log = step_i.kind == cascore_pkg::StepLog;
  assign reports = step_i.kind == cascore_pkg::StepError || step_i.kind == cascore_pkg::StepScores;
  assign writes_mean = step_i.kind == cascore_pkg::StepMeans || log || random;
  assign advance = !write_valid_o || (high_q && write_ready_i);
  assign start_write_o = start_i && !reports;

  // Stage 0.

  logic                walking, first_lane, unused_last;
  cascore_pkg::lane_t  lane;
  cascore_pkg::index_t row;

  cascore_window_walk u_walk (
    .clk_i,
    .rst_ni,
    .start_i,
    .lanes_i(step_i.lanes),
    .rows_i(step_i.entries),
    .next_i(advance),
    .valid_o(walking),
    .lane_o(lane),
    .first_lane_o(first_lane),
    .row_o(row),
    .last_o(unused_last)
  );

  assign sum_read_o.valid = walking && advance;
  assign sum_read_o.index = reports ? step_i.score
      : (step_i.kind == cascore_pkg::StepConnect ? step_i.incoming : '0) + row;

  // Stages 1 to 4.

  cascore_pkg::index_t                   index1_q;
  logic [2:1]                            bias_q;
  logic [3:1]                            outgoing_q, wired_q;
  cascore_pkg::entry_t                   entry3_q, entry4_q, entry5_q, stepped, nudged;
  cascore_pkg::scaled_sum_t              sum2_q, shifted;
  cascore_pkg::mean_t                    mean;
  logic signed [WordBits-1:0]            decay, share;
  logic signed [WeightBits+WordBits-1:0] pull3_q;
  logic signed [GradientBits-1:0]        gradient;
  logic [cascore_pkg::RegOutputStepBits-1:0] first_step;
  logic takes_sign, connects_at_zero, steps4_q, positive4_q, negative4_q;
  logic mean_saturated, step_saturated, nudge_saturated;

  assign entry_read_o = {valid_q[1] && advance, index1_q};
  assign next_random_o = advance && valid_q[1] && random && !outgoing_q[1];
  assign share = WordBits'(share_i);
  assign shifted = sum2_q >>> step_i.shift;
  assign decay = {1'b0, bias_q[2] ? '0 : adapt ? settings_i.stream_decay
                        : outgoing_q[2] ? settings_i.output_decay : settings_i.input_decay};
  assign gradient = (GradientBits'(mean_o) <<< MeanShift) + (GradientBits'(pull3_q) <<< PullShift);
  assign first_step = step_i.source ? settings_i.source_step
                    : step_i.pool ? settings_i.candidate_step : settings_i.output_step;
  // A CC candidate's outgoing weight is set against the sign of its covariance.
  assign takes_sign = update && step_i.pool && settings_i.correlate && outgoing_q[3];
  // That weight could dwarf what is left of a regression's error, so there it starts anew.
  assign connects_at_zero =
      step_i.kind == cascore_pkg::StepConnect && settings_i.correlate && !settings_i.hinge;

  cascore_saturate #(.InBits(SumBits), .OutBits(MeanBits)) u_mean (
    .valid_i(valid_q[2]),
    .value_i(shifted),
    .value_o(mean),
    .saturated_o(mean_saturated)
  );

  cascore_rprop u_rprop (
    .valid_i(valid_q[4] && steps4_q),
    .entry_i(entry4_q),
    .positive_i(positive4_q),
    .negative_i(negative4_q),
    .entry_o(stepped),
    .saturated_o(step_saturated)
  );

  cascore_delta_rule #(.GradientBits(GradientBits), .GradientFraction(Fraction)) u_delta_rule (
    .clk_i,
    .take_i(adapt && advance),
    .gradient_i(gradient),
    .valid_i(valid_q[4] && adapt),
    .fresh_i(pass_i.fresh),
    .entry_i(entry4_q),
    .entry_o(nudged),
    .saturated_o(nudge_saturated)
  );

  always_ff @(posedge clk_i) begin
    if (busy_q && advance) begin
      {entry_lane_o, sum_lane_o} <= {sum_lane_o, lane};
      index1_q <= sum_read_o.index;
      bias_q <= {bias_q[1], row < cascore_pkg::IndexBits'(step_i.inputs)};
      outgoing_q <= {outgoing_q[2:1], !step_i.pool || row >= step_i.incoming};
      // The first copy of a source keeps the direct wiring that has been loaded.
      wired_q <= {wired_q[2:1], random && step_i.source && first_lane};

      if (step_i.kind == cascore_pkg::StepError) sum2_q <= SumBits'(error_sum_i) <<< Scale;
      else if (random) sum2_q <= outgoing_q[1] ? '0 : SumBits'($signed(random_i[31-:RandomBits]));
      else if (!log) sum2_q <= SumBits'(sum_i) <<< Scale;
      else if (index1_q[1:0] == 0) sum2_q <= SumBits'($signed(gain_i));
      else if (index1_q[1:0] == 1) sum2_q <= SumBits'(epochs_i);
      else sum2_q <= SumBits'({pass_i.winner_source, 8'(pass_i.winner), WordBits'(pass_i.fan_in)});

      entry3_q <= entry_i;
      pull3_q <= $signed(entry_i[WeightBits-1:0]) * decay;
      if (valid_q[2]) mean_o <= mean;

      negative4_q <= gradient[GradientBits-1];
      positive4_q <= !gradient[GradientBits-1] && gradient != 0;
      steps4_q <= update && !takes_sign;
      entry4_q <= writes_mean && !wired_q[3] ? mean_o : entry3_q;
      if (takes_sign) entry4_q[WordBits-1:0] <= mean_o[MeanBits-1] ? share : -share;
      if (connects_at_zero) entry4_q[WordBits-1:0] <= '0;
      if (takes_sign || random || !(update || adapt || writes_mean)) begin
        entry4_q[WordBits+:WordBits] <= '0;
      end else if (update && pass_i.fresh) begin
        entry4_q[WordBits+:WordBits] <= WordBits'(first_step);
      end

      entry5_q <= adapt ? nudged : steps4_q ? stepped : entry4_q;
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
  assign score_valid_o = valid_q[3] && step_i.kind == cascore_pkg::StepScores;
  // Values within 8 keep the mean of their products in range; only a sum over outputs can leave it.
  // With a wider range every mean counts, but for a covariance, of which only the sign is used.
  assign saturated_o[0] = (cascore_pkg::ValueBits - cascore_pkg::ValueFraction <= 4 ? reports
      : observe_sum_valid_o && !(update && step_i.pool && settings_i.correlate && outgoing_q[2]))
      && mean_saturated;
  assign saturated_o[1] = advance && (nudge_saturated || step_saturated);

  assign observe_sum_valid_o =
      valid_q[2] && advance
      && (update || adapt || reports || step_i.kind == cascore_pkg::StepMeans);
  assign observe_sum_o = sum2_q;
endmodule
