/// Runs whole-net descent from START to the interrupt, one pass at a time:
///
///     open -> solve -> load -> validate -> save -> [decay -> epoch] ... -> save
///                                                ^-- save, load: grow --'
///     or, in a stream:   open -> load -> sample ... -> save
///
/// After a pass over rows it takes three averages. It then decides in 14 cycles, a phase in each,
/// or in one from a sample to the next.
/// Model twin: cascore::DescentSchedule.
module cascore_descent_sequencer (
  input  logic                       clk_i,
  input  logic                       rst_ni,
  input  cascore_pkg::settings_t     settings_i,
  input  logic                       start_i,
  input  logic                       pause_i,
  input  logic                       abort_i,
  input  cascore_pkg::stop_e         fault_i,
  output logic                       running_o,
  /// Pulses in the last cycle of a run.
  output logic                       finished_o,
  output cascore_pkg::stop_e         stop_o,

  output cascore_pkg::pass_e         kind_o,
  output cascore_net_pkg::net_pass_t pass_o,
  output cascore_net_pkg::recipe_t   recipe_o,
  output logic                       pass_start_o,
  input  logic                       pass_done_i,
  /* verilator lint_off UNUSEDSIGNAL */
  input  cascore_net_pkg::result_t   result_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  cascore_net_pkg::field_t    field_i,
  output cascore_pkg::entry_t        entry_o,

  output cascore_net_pkg::hidden_t   kept_hidden_o,
  output logic [30:0]                epochs_o,
  output cascore_pkg::error_t        train_error_o,
  /// Each sum, with the fraction bits of a mean, as it is about to be divided.
  output logic                       observe_sum_valid_o,
  output cascore_pkg::scaled_sum_t   observe_sum_o
);
  localparam int HiddenBits = cascore_pkg::HiddenBits;
  localparam int DecideCycles = 14;
  localparam logic [2:0] Halvings = 5;
  /// A round ends with an epoch at this much less of a step.
  localparam logic [2:0] Settling = 3;

  typedef enum logic [2:0] {Idle, Launch, Run, Divide, Await, Decide} state_e;
  typedef enum logic [1:0] {Loss, Squares, ValidationLoss} sum_e;
  /// Those before Review are passes. See cascore::DescentSchedule::Phase.
  typedef enum logic [4:0] {
    Open, Solve, Adopt, Judge, Decay, Epoch, Score, Keep, Revert, Spill, Reload, Sample, Finish,
    Review, Weigh, Choose, Boundary, Stage, Halve, Over
  } phase_e;

  state_e                   state_q;
  sum_e                     sum_q;
  phase_e                   phase_q, phase_d;
  cascore_pkg::stop_e       stop_d;
  logic [3:0]               cycle_q;
  cascore_net_pkg::hidden_t hidden_q, stored_hidden_q;
  logic [15:0]              rounds_q, hidden_rounds_q, idle_rounds_q;
  logic [2:0]               halvings_q;
  logic [18:0]              epochs_left_q;
  logic [63:0]              work_q;
  logic                     pause_q;

  logic streams, validates, settles, ponders, over_rows;
  logic steps, is_full, is_out_of_patience, is_grown;
  logic is_slow, gains, beats, review_due, averaged;
  cascore_pkg::error_t average, gap, validation_loss;

  assign streams = settings_i.stages == cascore_pkg::StagesStream;
  assign validates = settings_i.validation_rows != 0;
  assign settles = halvings_q == 0 && epochs_left_q == 1;
  assign over_rows = phase_q == Epoch || phase_q == Judge || phase_q == Score;
  assign ponders = running_o && !streams && state_q != Run;
  assign is_full = hidden_q >= settings_i.max_hidden;
  assign is_out_of_patience = idle_rounds_q >= recipe_o.patience;
  assign is_grown = halvings_q != 0 || is_out_of_patience || rounds_q >= recipe_o.max_rounds;
  assign steps = state_q == Decide && (cycle_q == 0 || phase_q >= Review);

  assign running_o = state_q != Idle;
  assign pass_start_o = state_q == Launch;
  assign finished_o =
      abort_i || (state_q == Decide && cycle_q == 4'(DecideCycles - 1) && phase_q == Over);

  always_comb begin
    phase_d = phase_q;
    stop_d = cascore_pkg::StopNone;
    if (steps) begin
      unique case (phase_q)
        Open: phase_d = streams || epochs_o != 0 ? Reload : Solve;
        Solve: phase_d = Adopt;
        Adopt: phase_d = validates ? Judge : Score;
        Decay: phase_d = streams ? Sample : Epoch;
        Epoch, Judge: begin
          // Without validation rows, the training rows judge a round.
          phase_d = settings_i.score_threshold != 0 || settings_i.target_error != 0
                    || (!validates && halvings_q == 0) ? Score : Review;
          if (phase_q == Epoch && epochs_left_q != 1) phase_d = Decay;
        end
        Score: begin
          phase_d = Review;
          if (train_error_o < settings_i.target_error) stop_d = cascore_pkg::StopTargetError;
          if (!result_i.missed) stop_d = cascore_pkg::StopScoreThreshold;
        end
        Review: phase_d = Weigh;
        Weigh: phase_d = Choose;
        Choose: begin
          if (epochs_o == 0) phase_d = Keep;
          else if (!is_slow || is_full || is_grown) phase_d = Boundary;
          else phase_d = beats ? Keep : Spill;
          if (halvings_q == Halvings) begin
            stop_d = is_out_of_patience && validates && settings_i.max_hidden != 0
                ? cascore_pkg::StopValidation : cascore_pkg::StopMaxHidden;
          end
        end
        Keep: phase_d = epochs_o == 0 ? Stage : is_grown ? Revert : Spill;
        Spill: phase_d = streams && !result_i.rescales ? Sample : Reload;
        Reload: begin
          phase_d = streams ? Sample : stored_hidden_q == hidden_q ? Stage : Boundary;
          if (phase_d == Boundary && settings_i.pause_at != 0
              && hidden_q >= settings_i.pause_at) begin
            stop_d = cascore_pkg::StopPaused;
          end
        end
        Boundary: begin
          phase_d = Stage;
          if (pause_q) stop_d = cascore_pkg::StopPaused;
        end
        Stage: phase_d = halvings_q != 0 ? Halve : !is_grown ? Decay : beats ? Keep : Revert;
        Revert: phase_d = Halve;
        Halve: phase_d = Decay;
        Sample: begin
          phase_d = result_i.saves ? Spill : review_due ? Decay : Sample;
          if (result_i.ends) stop_d = cascore_pkg::StopStreamEnd;
          if (result_i.bad_packet) stop_d = cascore_pkg::StopBadPacket;
        end
        default: phase_d = Over;
      endcase
      if (stop_d != cascore_pkg::StopNone) begin
        phase_d = stop_d == cascore_pkg::StopBadPacket ? Over : Finish;
      end
    end
  end

  function automatic logic [HiddenBits-1:0] grown();
    logic [HiddenBits:0] wanted;
    wanted = hidden_q == 0 ? 1 : {hidden_q, 1'b0};
    if (wanted < {1'b0, recipe_o.first_neurons}) wanted = {1'b0, recipe_o.first_neurons};
    grown = wanted < {1'b0, settings_i.max_hidden} ? wanted[HiddenBits-1:0] : settings_i.max_hidden;
  endfunction

  /// A run that needed many rounds gets longer stages in its last descent.
  function automatic logic [18:0] stage_epochs(input logic [15:0] rounds);
    stage_epochs = 19'(cascore_net_pkg::times_root(
        28'(recipe_o.round_epochs), 7'(cascore_net_pkg::bit_length(31'(rounds))) - 7'd4));
    if (stage_epochs == 0) stage_epochs = 1;
  endfunction

  logic notes, keeps, grows;

  assign notes = steps && phase_q == Review && epochs_o != 0 && halvings_q == 0;
  assign keeps = steps && phase_d == Keep;
  assign grows = steps && phase_q == Spill && !streams;

  always_ff @(posedge clk_i) begin
    unique case (state_q)
      Idle: if (start_i) state_q <= Launch;
      Launch: state_q <= Run;
      Run: if (pass_done_i) begin
        state_q <= over_rows ? Divide : Decide;
        sum_q <= Loss;
        cycle_q <= '0;
      end
      Divide: state_q <= Await;
      Await: if (averaged) begin
        state_q <= sum_q == ValidationLoss ? Decide : Divide;
        sum_q <= sum_q == Loss ? Squares : ValidationLoss;
        if (sum_q == Squares && phase_q != Judge) train_error_o <= average;
      end
      Decide: begin
        cycle_q <= cycle_q + 1'b1;
        if (cycle_q == 0) pause_q <= pause_i;
        if (cycle_q == 4'(DecideCycles - 1)) state_q <= phase_q == Over ? Idle : Launch;
        if (steps && phase_q == Sample && phase_d == Sample) state_q <= Launch;
      end
      default: ;
    endcase

    if (steps) begin
      phase_q <= phase_d;
      if (stop_d != cascore_pkg::StopNone) stop_o <= stop_d;
      if (phase_q == Open || grows) stored_hidden_q <= hidden_q;
      if (grows) hidden_q <= grown();
      if (keeps) kept_hidden_o <= hidden_q;
      if (phase_q == Stage && phase_d == Revert) hidden_q <= kept_hidden_o;
      if (phase_q == Epoch) {epochs_o, epochs_left_q} <= {epochs_o + 1'b1, epochs_left_q - 1'b1};
      if (phase_q == Stage) epochs_left_q <= 19'(recipe_o.round_epochs) + 1'b1;
      if (phase_q == Halve) begin
        {halvings_q, epochs_left_q} <= {halvings_q + 1'b1, stage_epochs(hidden_rounds_q)};
      end
    end
    if (notes) begin
      rounds_q <= rounds_q + 1'b1;
      if (hidden_q != 0) hidden_rounds_q <= hidden_rounds_q + 1'b1;
      if (gains) idle_rounds_q <= '0;
      else if (is_full) idle_rounds_q <= idle_rounds_q + 1'b1;
    end
    if (over_rows && running_o) work_q <= work_q + 64'(result_i.work);

    if (field_i.write) begin
      unique case (field_i.index)
        9'(cascore_pkg::FieldHidden): hidden_q <= field_i.entry[HiddenBits-1:0];
        9'(cascore_pkg::FieldKeptHidden): kept_hidden_o <= field_i.entry[HiddenBits-1:0];
        9'(cascore_pkg::FieldEpochs): epochs_o <= field_i.entry[30:0];
        9'(cascore_pkg::FieldWorkLow): work_q[31:0] <= field_i.entry;
        9'(cascore_pkg::FieldWorkHigh): work_q[63:32] <= field_i.entry;
        9'(cascore_pkg::FieldRounds): rounds_q <= field_i.entry[15:0];
        9'(cascore_pkg::FieldHiddenRounds): hidden_rounds_q <= field_i.entry[15:0];
        9'(cascore_pkg::FieldIdleRounds): idle_rounds_q <= field_i.entry[15:0];
        9'(cascore_pkg::FieldHalvings): halvings_q <= field_i.entry[2:0];
        default: ;
      endcase
    end

    if (abort_i) {state_q, stop_o} <= {Idle, fault_i};
    if (start_i || !rst_ni) begin
      phase_q <= Open;
      stop_o <= cascore_pkg::StopNone;
      {hidden_q, kept_hidden_o, epochs_o, train_error_o, epochs_left_q} <= '0;
    end
    if (!rst_ni) state_q <= Idle;
  end

  cascore_pkg::entry_t monitor_entry, pace_entry;

  always_comb begin
    unique case (field_i.index)
      9'(cascore_pkg::FieldHidden): entry_o = 32'(hidden_q);
      9'(cascore_pkg::FieldKeptHidden): entry_o = 32'(kept_hidden_o);
      9'(cascore_pkg::FieldEpochs): entry_o = 32'(epochs_o);
      9'(cascore_pkg::FieldWorkLow): entry_o = work_q[31:0];
      9'(cascore_pkg::FieldWorkHigh): entry_o = work_q[63:32];
      9'(cascore_pkg::FieldRounds): entry_o = 32'(rounds_q);
      9'(cascore_pkg::FieldHiddenRounds): entry_o = 32'(hidden_rounds_q);
      9'(cascore_pkg::FieldIdleRounds): entry_o = 32'(idle_rounds_q);
      9'(cascore_pkg::FieldHalvings): entry_o = 32'(halvings_q);
      default: entry_o = monitor_entry | pace_entry;
    endcase
  end

  // The pass.

  logic [cascore_pkg::ValueBits-2:0] reach;
  logic [cascore_pkg::GainBits-2:0]  shrink, pull;
  logic [2:0]                        dropout;
  logic [1:0]                        guard;
  logic [cascore_pkg::SumBits-1:0]   sum;
  cascore_net_pkg::row_t             validation_rows;
  logic                              noisy;

  always_comb begin
    unique case (phase_q)
      Open: kind_o = cascore_pkg::PassOpen;
      Solve: kind_o = cascore_pkg::PassSolve;
      Adopt, Revert, Reload: kind_o = cascore_pkg::PassLoad;
      Judge, Score: kind_o = cascore_pkg::PassValidate;
      Decay: kind_o = cascore_pkg::PassDecay;
      Epoch: kind_o = cascore_pkg::PassEpoch;
      Sample: kind_o = cascore_pkg::PassSample;
      default: begin
        kind_o =
            stop_o == cascore_pkg::StopBadPacket ? cascore_pkg::PassSample : cascore_pkg::PassSave;
      end
    endcase
  end

  assign validation_rows = cascore_pkg::RowBits'(settings_i.validation_rows);
  assign noisy = phase_q == Epoch && !settles;
  assign pass_o.streams = streams;
  assign pass_o.hidden = hidden_q;
  assign pass_o.kept = phase_q == Keep || phase_q == Revert;
  assign pass_o.solution = phase_q == Adopt;
  assign pass_o.stored_hidden = phase_q == Reload ? stored_hidden_q : hidden_q;
  assign pass_o.rescales = streams && result_i.saves && result_i.rescales;
  assign pass_o.rows = phase_q == Judge ? '0
      : settings_i.train_rows + (phase_q == Epoch && halvings_q != 0 ? validation_rows : '0);
  assign pass_o.validation_rows =
      phase_q == Judge || (phase_q == Epoch && settles) ? validation_rows : '0;
  assign pass_o.guard = streams ? {1'b0, guard} : -3'sd1;
  assign pass_o.cooling = streams ? '0 : settles ? Settling : halvings_q;
  assign pass_o.reach = noisy ? reach : '0;
  assign pass_o.dropout = noisy ? dropout : '0;
  assign pass_o.shrink = streams ? recipe_o.l2_decay[cascore_pkg::GainBits-2:0] : shrink;
  assign pass_o.pull = streams ? '0 : pull;

  assign observe_sum_valid_o = state_q == Divide;
  assign sum = sum_q == Loss ? result_i.loss
             : sum_q == Squares ? result_i.squares : result_i.validation_loss;
  assign observe_sum_o = cascore_pkg::ScaledSumBits'(sum)
      << (cascore_pkg::MeanFraction - 2 * cascore_pkg::ValueFraction);

  cascore_recipe u_recipe (.*);

  cascore_average u_average (
    .clk_i,
    .rst_ni(rst_ni && running_o),
    .start_i(state_q == Divide),
    .sum_i(observe_sum_o),
    .rows_i(sum_q == ValidationLoss ? pass_o.validation_rows : pass_o.rows),
    .done_o(averaged),
    .average_o(average)
  );

  cascore_descent_monitor u_monitor (
    .clk_i,
    .ponder_i(ponders),
    .settings_i,
    .recipe_i(recipe_o),
    .field_i,
    .entry_o(monitor_entry),
    .has_neurons_i(hidden_q != 0),
    .kept_has_neurons_i(kept_hidden_o != 0),
    .settled_i(averaged && sum_q == Loss && phase_q == Epoch && settles),
    .judged_i(averaged && (validates ? sum_q == ValidationLoss && pass_o.validation_rows != 0
                                     : sum_q == Loss)),
    .average_i(average),
    .misses_i(result_i.misses),
    .first_i(steps && phase_q == Review && epochs_o == 0),
    .note_i(notes),
    .keep_i(keeps),
    .revert_i(steps && phase_q == Revert),
    .grow_i(grows),
    .is_slow_o(is_slow),
    .gains_o(gains),
    .beats_o(beats),
    .gap_o(gap),
    .validation_loss_o(validation_loss)
  );

  cascore_restraint u_restraint (
    .clk_i,
    .ponder_i(state_q == Decide && !streams),
    .turn_i(cycle_q[1:0]),
    .recipe_i(recipe_o),
    .gap_i(gap),
    .validation_loss_i(validation_loss),
    .cooling_i(pass_o.cooling),
    .reach_o(reach),
    .dropout_o(dropout),
    .shrink_o(shrink),
    .pull_o(pull)
  );

  cascore_pace u_pace (
    .clk_i,
    .field_i,
    .entry_o(pace_entry),
    .error_valid_i(result_i.error_valid && streams),
    .output_i(result_i.output_index),
    .error_i(result_i.error),
    .due_o(review_due),
    .review_i(steps && phase_q == Sample && phase_d == Decay),
    .guard_o(guard)
  );
endmodule
