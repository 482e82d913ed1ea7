/// Runs Cascade Back-Propagation from START to the interrupt, one pass at a time:
///
///     solve -> outputs ... -> validate -> residuals -> seed -> candidates ... -> install
///                 ^---------------------------------------------------------------'
///
/// It takes one cycle to launch a pass and three to decide what follows. A memory fault ends the
/// run when the pass does.
/// Model twin: cascore::Schedule.
module cascore_sequencer (
  input  logic                    clk_i,
  input  logic                    rst_ni,
  /* verilator lint_off UNUSEDSIGNAL */
  input  cascore_pkg::settings_t settings_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic                    start_i,
  output logic                    busy_o,
  /// Pulses in the last busy cycle.
  output logic                    finished_o,
  output cascore_pkg::stop_e      stop_o,

  output cascore_pkg::pass_t      pass_o,
  output logic                    pass_start_o,
  input  logic                    pass_done_i,
  /// The pass's mean squared error; with `score_valid_i`, that of each candidate in turn.
  input  cascore_pkg::error_t     error_i,
  input  logic                    score_valid_i,
  input  logic                    missed_i,
  input  logic                    bus_error_i,
  input  logic                    out_of_region_i,

  output logic [30:0]             epochs_o,
  output cascore_pkg::error_t     train_error_o,
  /// What progress was last judged by. While a neuron is installed, it is that neuron's gain.
  output cascore_pkg::error_t     measure_o,
  output logic [cascore_pkg::HiddenBits-1:0] best_hidden_o,
  output logic [1:0]              best_buffer_o
);
  localparam int ErrorBits = cascore_pkg::MeanBits - 1;

  typedef enum logic [2:0] {Idle, Launch, Run, Measure, Compare, Decide} state_e;

  state_e             state_q;
  cascore_pkg::pass_e kind_q, kind_d;
  cascore_pkg::stop_e stop_d;
  logic [1:0]         output_buffer_q, following, next_output_buffer;
  logic               pool_buffer_q, target_met_q;

  logic outputs, candidates, deciding, keep, fresh, at_window, descent_over, overlearning;
  logic [cascore_pkg::HiddenBits-1:0] hidden;
  logic [cascore_pkg::PoolBits-1:0]   winner;
  cascore_pkg::index_t                 units, fan_in;
  cascore_pkg::error_t                 winner_error;
  logic [ErrorBits:0]                  gain;

  assign outputs = kind_q == cascore_pkg::PassOutputs;
  assign candidates = kind_q == cascore_pkg::PassCandidates;
  assign deciding = state_q == Decide;
  assign busy_o = state_q != Idle;
  assign pass_start_o = state_q == Launch;
  assign finished_o = deciding && stop_d != cascore_pkg::StopNone;
  assign gain = {1'b0, train_error_o} - {1'b0, winner_error};

  // The next output weights go to the buffer that is neither current nor best.
  assign following = output_buffer_q == 2 ? 2'd0 : output_buffer_q + 1'b1;
  assign next_output_buffer =
      following == best_buffer_o ? 2'd3 - output_buffer_q - following : following;

  assign pass_o.kind = kind_q;
  assign pass_o.hidden = hidden;
  assign pass_o.units = units;
  assign pass_o.fan_in = fan_in;
  assign pass_o.output_buffer = output_buffer_q;
  assign pass_o.next_output_buffer = next_output_buffer;
  assign pass_o.pool_buffer = pool_buffer_q;
  assign pass_o.winner = winner;
  assign pass_o.fresh = fresh;
  assign pass_o.scored = candidates && at_window && !fresh;

  always_comb begin
    kind_d = kind_q;
    stop_d = cascore_pkg::StopNone;
    keep = 1'b0;
    unique case (kind_q)
      cascore_pkg::PassOutputs: begin
        if (!missed_i || target_met_q) begin
          keep = 1'b1;
          stop_d = missed_i ? cascore_pkg::StopTargetError : cascore_pkg::StopScoreThreshold;
        end else if (descent_over) begin
          keep = settings_i.validation_rows == 0;
          kind_d = keep ? cascore_pkg::PassResiduals : cascore_pkg::PassValidate;
        end
      end
      cascore_pkg::PassValidate: begin
        if (overlearning) stop_d = cascore_pkg::StopValidation;
        else kind_d = cascore_pkg::PassResiduals;
      end
      cascore_pkg::PassResiduals: kind_d = cascore_pkg::PassSeed;
      cascore_pkg::PassSeed: kind_d = cascore_pkg::PassCandidates;
      cascore_pkg::PassCandidates: if (descent_over) kind_d = cascore_pkg::PassInstall;
      default: kind_d = cascore_pkg::PassOutputs;
    endcase
    if (kind_d == cascore_pkg::PassResiduals && hidden >= settings_i.max_hidden) begin
      stop_d = cascore_pkg::StopMaxHidden;
    end
    if (bus_error_i) stop_d = cascore_pkg::StopBusError;
    if (out_of_region_i) stop_d = cascore_pkg::StopOutOfRegion;
  end

  always_ff @(posedge clk_i) begin
    unique case (state_q)
      Idle: if (start_i) state_q <= Launch;
      Launch: state_q <= Run;
      Run: if (pass_done_i) state_q <= Measure;
      Measure: begin
        state_q <= Compare;
        measure_o <= outputs ? error_i : pass_o.scored && !gain[ErrorBits] ? ErrorBits'(gain) : '0;
        target_met_q <= error_i < settings_i.target_error;
        if (outputs) train_error_o <= error_i;
        if (outputs || candidates) epochs_o <= epochs_o + 1'b1;
      end
      Compare: state_q <= Decide;
      Decide: begin
        state_q <= finished_o ? Idle : Launch;
        stop_o <= stop_d;
        if (!finished_o) begin
          kind_q <= kind_d;
          if (outputs && !descent_over) output_buffer_q <= next_output_buffer;
          if (candidates && !descent_over) pool_buffer_q <= !pool_buffer_q;
          if (kind_d == cascore_pkg::PassSeed) pool_buffer_q <= 1'b0;
        end
      end
      default: ;
    endcase

    if (start_i || !rst_ni) begin
      kind_q <= cascore_pkg::PassSolve;
      stop_o <= cascore_pkg::StopNone;
      output_buffer_q <= '0;
      pool_buffer_q <= 1'b0;
      epochs_o <= '0;
      train_error_o <= '0;
    end
    if (!rst_ni) state_q <= Idle;
  end

  cascore_progress_monitor u_progress_monitor (
    .clk_i,
    .window_i(settings_i.window),
    .shift_i(outputs ? settings_i.output_progress : settings_i.candidate_progress),
    .max_windows_i(outputs ? settings_i.output_windows : settings_i.candidate_windows),
    .measure_i(measure_o),
    .restart_i(start_i || (deciding && kind_d != kind_q)),
    .next_epoch_i(deciding),
    .fresh_o(fresh),
    .at_window_o(at_window),
    .over_o(descent_over)
  );

  cascore_validation_monitor u_validation_monitor (
    .clk_i,
    .restart_i(start_i || !rst_ni),
    .patience_i(settings_i.patience),
    .hidden_i(hidden),
    .buffer_i(output_buffer_q),
    .scored_i(state_q == Measure && kind_q == cascore_pkg::PassValidate),
    .error_i,
    .keep_i(deciding && keep),
    .best_hidden_o,
    .best_buffer_o,
    .overlearning_o(overlearning)
  );

  cascore_neuron_addition u_neuron_addition (
    .clk_i,
    .restart_i(start_i || !rst_ni),
    .inputs_i(settings_i.inputs),
    .layer_width_i(settings_i.layer_width),
    .new_contest_i(pass_start_o),
    .score_valid_i,
    .score_i(error_i),
    .winner_o(winner),
    .winner_error_o(winner_error),
    .add_i(deciding && kind_q == cascore_pkg::PassInstall),
    .hidden_o(hidden),
    .units_o(units),
    .fan_in_o(fan_in)
  );
endmodule
