/// Runs the chip from START to the interrupt, one pass at a time:
///
///     solve or recall ... -> outputs ... -> validate -> residuals -> seed -> candidates ...
///                               ^---------------------- install <----------------'
///     and when growth has ended:   receive -> recall ... -> answer -> receive ...
///
/// It takes one cycle to launch a pass and three to decide what follows. A fault ends the run when
/// the pass does, unless it has been aborted by then.
/// Model twin: cascore::Schedule.
module cascore_sequencer (
  input  logic                   clk_i,
  input  logic                   rst_ni,
  /* verilator lint_off UNUSEDSIGNAL */
  input  cascore_pkg::settings_t settings_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic                   start_i,
  input  logic                   pause_i,
  input  logic                   abort_i,
  output logic                   running_o,
  /// Pulses in the last cycle of a run.
  output logic                   finished_o,
  output cascore_pkg::stop_e     stop_o,

  output cascore_pkg::pass_t     pass_o,
  output logic                   pass_start_o,
  input  logic                   pass_done_i,
  /* verilator lint_off UNUSEDSIGNAL */
  input  cascore_pkg::result_t   result_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic                   bus_error_i,
  input  logic                   out_of_region_i,

  output logic [30:0]            epochs_o,
  output cascore_pkg::error_t    train_error_o,
  /// What progress was last judged by. While a neuron is installed, it is that neuron's gain.
  output cascore_pkg::measure_t  measure_o,
  output logic [cascore_pkg::HiddenBits-1:0] best_hidden_o,
  output logic [1:0]             best_buffer_o,
  output cascore_pkg::error_t    best_error_o
);
  localparam int MeanBits = cascore_pkg::MeanBits;
  localparam logic Streams = cascore_pkg::Streams != 0;

  typedef enum logic [2:0] {Idle, Launch, Run, Measure, Compare, Decide} state_e;

  state_e             state_q;
  cascore_pkg::pass_e kind_q, kind_d;
  cascore_pkg::stop_e stop_d;
  logic [1:0]         output_buffer_q, following, next_output_buffer;
  logic               pool_buffer_q, target_met_q, streaming_q, learns_q, adapted_q;

  logic outputs, candidates, receives, deciding, keep, fitted, kept, growth_over, last;
  logic fresh, at_window, descent_over, overlearning, full_q;
  logic [cascore_pkg::HiddenBits-1:0] hidden;
  logic [cascore_pkg::PoolBits-1:0]   winner;
  cascore_pkg::source_t               winner_source;
  cascore_pkg::index_t                units, fan_in;
  cascore_pkg::error_t                error, baseline;
  cascore_pkg::mean_t                 winner_merit;
  logic [MeanBits:0]                  gain;

  assign outputs = kind_q == cascore_pkg::PassOutputs;
  assign candidates = kind_q == cascore_pkg::PassCandidates;
  assign receives = Streams && kind_q == cascore_pkg::PassReceive;
  assign deciding = state_q == Decide;
  assign running_o = state_q != Idle;
  assign pass_start_o = state_q == Launch;
  assign finished_o = (deciding && last) || abort_i;
  assign error = result_i.mean[MeanBits-2:0];
  // The baseline less the winner's error. A pass without scores has no winner, and leaves it as is.
  assign baseline = outputs ? error : pass_o.scored && !settings_i.correlate ? train_error_o : '0;
  assign gain = {2'b0, baseline} + {winner_merit[MeanBits-1], winner_merit} + 1'b1;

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
  assign pass_o.winner_source = winner_source;
  assign pass_o.fresh = streaming_q ? !adapted_q : fresh;
  assign pass_o.scored = candidates && at_window && !fresh;
  assign pass_o.streaming = streaming_q;
  assign pass_o.learns = learns_q;

  always_comb begin
    kind_d = kind_q;
    stop_d = cascore_pkg::StopNone;
    {keep, fitted} = '0;
    unique case (kind_q)
      cascore_pkg::PassOutputs: begin
        if (!result_i.missed || target_met_q) begin
          keep = 1'b1;
          stop_d = result_i.missed ? cascore_pkg::StopTargetError : cascore_pkg::StopScoreThreshold;
        end else if (descent_over) begin
          fitted = settings_i.validation_rows == 0;
          kind_d = fitted ? cascore_pkg::PassResiduals : cascore_pkg::PassValidate;
        end
      end
      cascore_pkg::PassValidate: begin
        if (overlearning) stop_d = cascore_pkg::StopValidation;
        else kind_d = cascore_pkg::PassResiduals;
      end
      cascore_pkg::PassResiduals: kind_d = cascore_pkg::PassSeed;
      cascore_pkg::PassSeed: kind_d = cascore_pkg::PassCandidates;
      cascore_pkg::PassCandidates: if (descent_over) kind_d = cascore_pkg::PassInstall;
      cascore_pkg::PassRecall, cascore_pkg::PassReceive: if (Streams) begin
        if (hidden < (streaming_q ? best_hidden_o : settings_i.resume_hidden)) begin
          kind_d = cascore_pkg::PassRecall;
        end else begin
          kind_d = streaming_q ? cascore_pkg::PassAnswer : cascore_pkg::PassOutputs;
        end
      end
      cascore_pkg::PassAnswer: if (Streams) kind_d = cascore_pkg::PassReceive;
      default: kind_d = cascore_pkg::PassOutputs;
    endcase
    if (kind_d == cascore_pkg::PassResiduals && full_q) stop_d = cascore_pkg::StopMaxHidden;

    growth_over = stop_d != cascore_pkg::StopNone;
    last = growth_over ? settings_i.stages == cascore_pkg::StagesGrow : receives && result_i.ended;
    if (growth_over && Streams) kind_d = cascore_pkg::PassReceive;

    if (Streams && kind_q == cascore_pkg::PassInstall
        && (pause_i || hidden == settings_i.pause_at)) begin
      stop_d = cascore_pkg::StopPaused;
    end
    if (receives && result_i.bad_packet) stop_d = cascore_pkg::StopBadPacket;
    if (bus_error_i) stop_d = cascore_pkg::StopBusError;
    if (out_of_region_i) stop_d = cascore_pkg::StopOutOfRegion;
    if (stop_d >= cascore_pkg::StopBusError) last = 1'b1;
  end

  always_ff @(posedge clk_i) begin
    unique case (state_q)
      Idle: if (start_i) state_q <= Launch;
      Launch: state_q <= Run;
      Run: begin
        if (pass_done_i) state_q <= Measure;
        // The error and the winner are final by the last cycle of the pass.
        if (outputs || candidates) measure_o <= gain[MeanBits] ? '0 : gain[MeanBits-1:0];
      end
      Measure: begin
        state_q <= Compare;
        target_met_q <= error < settings_i.target_error;
        learns_q <= result_i.learns;
        if (outputs) train_error_o <= error;
        if (outputs || candidates) epochs_o <= epochs_o + 1'b1;
      end
      Compare: begin
        state_q <= Decide;
        full_q <= hidden >= settings_i.max_hidden || (settings_i.unit_limit != 0
                  && units >= cascore_pkg::IndexBits'(settings_i.unit_limit));
      end
      Decide: begin
        state_q <= last ? Idle : Launch;
        if (stop_d != cascore_pkg::StopNone) stop_o <= stop_d;
        if (!last) begin
          kind_q <= kind_d;
          if (growth_over && Streams) begin
            streaming_q <= 1'b1;
            if (!kept) output_buffer_q <= best_buffer_o;
          end else if (outputs && !descent_over) begin
            output_buffer_q <= next_output_buffer;
          end
          if (candidates && !descent_over) pool_buffer_q <= !pool_buffer_q;
          if (kind_d == cascore_pkg::PassSeed) pool_buffer_q <= 1'b0;
          if (kind_q == cascore_pkg::PassAnswer && learns_q) adapted_q <= 1'b1;
        end
      end
      default: ;
    endcase

    if (abort_i) begin
      state_q <= Idle;
      stop_o <= out_of_region_i ? cascore_pkg::StopOutOfRegion
              : bus_error_i ? cascore_pkg::StopBusError : cascore_pkg::StopAborted;
    end

    if (start_i || !rst_ni) begin
      kind_q <= cascore_pkg::PassSolve;
      stop_o <= cascore_pkg::StopNone;
      {output_buffer_q, pool_buffer_q, streaming_q, adapted_q} <= '0;
      epochs_o <= rst_ni ? settings_i.resume_epochs : '0;
      train_error_o <= '0;
    end
    if (start_i && settings_i.stages == cascore_pkg::StagesStream) begin
      kind_q <= cascore_pkg::PassReceive;
      stop_o <= cascore_pkg::StopStreamEnd;
      streaming_q <= 1'b1;
    end else if (start_i && settings_i.resume_hidden != 0) begin
      kind_q <= cascore_pkg::PassRecall;
      output_buffer_q <= 2'd1;
    end
    if (!rst_ni) state_q <= Idle;
  end

  cascore_progress_monitor u_progress_monitor (
    .clk_i,
    .window_i(settings_i.window),
    .shift_i(outputs ? settings_i.output_progress : settings_i.candidate_progress),
    .max_windows_i(outputs ? settings_i.output_windows : settings_i.candidate_windows),
    .measure_i(measure_o),
    .judge_i(state_q == Measure || state_q == Compare),
    .restart_i(start_i || (deciding && kind_d != kind_q)),
    .next_epoch_i(deciding),
    .fresh_o(fresh),
    .at_window_o(at_window),
    .over_o(descent_over)
  );

  cascore_validation_monitor u_validation_monitor (
    .clk_i,
    .restart_i(start_i || !rst_ni),
    .first_hidden_i(rst_ni ? settings_i.resume_best_hidden : '0),
    .first_error_i(rst_ni ? settings_i.resume_best_error : '0),
    .patience_i(settings_i.patience),
    .hidden_i(hidden),
    .buffer_i(output_buffer_q),
    .scored_i((state_q == Measure && kind_q == cascore_pkg::PassValidate) || (deciding && fitted)),
    .error_i(error),
    .keep_i(deciding && keep),
    .kept_o(kept),
    .best_hidden_o,
    .best_buffer_o,
    .best_error_o,
    .overlearning_o(overlearning)
  );

  cascore_neuron_addition u_neuron_addition (
    .clk_i,
    .restart_i(start_i || !rst_ni || (state_q == Measure && receives && !result_i.ended)),
    .inputs_i(settings_i.inputs),
    .layer_width_i(settings_i.layer_width),
    .new_contest_i(pass_start_o),
    .score_valid_i(result_i.score_valid),
    .score_i(result_i.mean),
    .source_i(result_i.source),
    .winner_o(winner),
    .winner_source_o(winner_source),
    .winner_merit_o(winner_merit),
    .add_i(state_q == Measure
           && (kind_q == cascore_pkg::PassInstall || kind_q == cascore_pkg::PassRecall)),
    .width_i(result_i.width),
    .hidden_o(hidden),
    .units_o(units),
    .fan_in_o(fan_in)
  );
endmodule
