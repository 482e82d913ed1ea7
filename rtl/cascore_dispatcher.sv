/// Breaks a pass into steps and hands each to its engine. Steps in brackets repeat for each group
/// of lanes, and the solver's for each output. Steps in braces come only with a source; a pool
/// repeats its line for the single neurons and then for each source.
///
///     solve       [gram, means] [solve, solution]
///     outputs     [load, outputs, update] error
///     validate    [load, validate] error
///     residuals   [load, residuals]
///     seed        {describe, load} random
///     candidates  {describe} [load, candidates or source, update, scores if the epoch is scored]
///     install     {describe} load, activate or run source, freeze, connect, log
///     recall      read log, {describe} load, activate or run source
///     receive     receive
///     answer      [load, outputs, send, adapt if the sample is learned]
///
/// It takes two cycles to describe a step; the engine starts in the third.
/// Model twin: cascore::Timing.
module cascore_dispatcher (
  input  logic                   clk_i,
  input  logic                   rst_ni,
  input  cascore_pkg::settings_t settings_i,
  input  cascore_pkg::pass_t     pass_i,
  input  logic                   pass_start_i,
  output logic                   pass_done_o,

  /// What the reader of descriptions holds.
  input  cascore_pkg::index_t    logged_fan_in_i,
  input  cascore_pkg::source_t   logged_source_i,
  input  cascore_pkg::source_description_t description_i,
  /// The source at hand, counted from 1; 0 for single neurons.
  output cascore_pkg::source_t   source_o,

  output cascore_pkg::step_t     step_o,
  output cascore_pkg::transfer_t transfer_o,
  output cascore_pkg::lanes_t    active_o,
  output logic                   launch_o,
  input  logic                   step_done_i
);
  localparam int PoolBits = cascore_pkg::PoolBits;
  localparam logic Kbcc = cascore_pkg::Kbcc != 0;
  localparam logic Streams = cascore_pkg::Streams != 0;

  typedef enum logic [2:0] {Idle, Describe, Locate, Launch, Run} state_e;

  state_e               state_q;
  cascore_pkg::step_e   step_q, step_d, first_step;
  cascore_pkg::index_t  first_q;
  cascore_pkg::source_t source_q;
  logic [PoolBits-1:0]  cohort_q;  // The place in the pool at which this source's copies start.
  logic                 more, recall, answer, has_source, group_over, next_source, last_step_q;

  assign recall = Streams && pass_i.kind == cascore_pkg::PassRecall;
  assign answer = Streams && pass_i.kind == cascore_pkg::PassAnswer;
  assign source_o = !Kbcc ? '0 : recall ? logged_source_i
                  : pass_i.kind == cascore_pkg::PassInstall ? pass_i.winner_source : source_q;
  assign has_source = source_o != 0;

  assign group_over = step_q == cascore_pkg::StepMeans || step_q == cascore_pkg::StepSolution
      || step_q == cascore_pkg::StepValidate || step_q == cascore_pkg::StepResiduals
      || step_q == cascore_pkg::StepScores || (step_q == cascore_pkg::StepUpdate && !pass_i.scored)
      || step_q == cascore_pkg::StepRandom || step_q == cascore_pkg::StepAdapt
      || (step_q == cascore_pkg::StepSend && !pass_i.learns);
  assign next_source = Kbcc && group_over && !more && step_o.pool && source_q != settings_i.sources;

  always_comb begin
    first_step = has_source ? cascore_pkg::StepDescribe : cascore_pkg::StepLoad;
    if (pass_i.kind == cascore_pkg::PassSolve) first_step = cascore_pkg::StepGram;
    if (pass_i.kind == cascore_pkg::PassSeed) first_step = cascore_pkg::StepRandom;
    if (recall) first_step = cascore_pkg::StepReadLog;
    if (Streams && pass_i.kind == cascore_pkg::PassReceive) first_step = cascore_pkg::StepReceive;
  end

  // A step that is its own successor ends the pass.
  always_comb begin
    step_d = step_q;
    if (next_source) begin
      step_d = cascore_pkg::StepDescribe;
    end else if (step_q == cascore_pkg::StepMeans) begin
      step_d = more ? cascore_pkg::StepGram : cascore_pkg::StepSolve;
    end else if (group_over && more) begin
      step_d = step_q == cascore_pkg::StepSolution ? cascore_pkg::StepSolve : cascore_pkg::StepLoad;
    end else if (group_over) begin
      if (pass_i.kind == cascore_pkg::PassOutputs || pass_i.kind == cascore_pkg::PassValidate) begin
        step_d = cascore_pkg::StepError;
      end
    end else begin
      unique case (step_q)
        cascore_pkg::StepReadLog: begin
          step_d = has_source ? cascore_pkg::StepDescribe : cascore_pkg::StepLoad;
        end
        cascore_pkg::StepDescribe: step_d = cascore_pkg::StepLoad;
        cascore_pkg::StepLoad: begin
          unique case (pass_i.kind)
            cascore_pkg::PassOutputs, cascore_pkg::PassAnswer: step_d = cascore_pkg::StepOutputs;
            cascore_pkg::PassValidate: step_d = cascore_pkg::StepValidate;
            cascore_pkg::PassResiduals: step_d = cascore_pkg::StepResiduals;
            cascore_pkg::PassSeed: step_d = cascore_pkg::StepRandom;
            cascore_pkg::PassCandidates: begin
              step_d = has_source ? cascore_pkg::StepSource : cascore_pkg::StepCandidates;
            end
            default: step_d = has_source ? cascore_pkg::StepRunSource : cascore_pkg::StepActivate;
          endcase
        end
        cascore_pkg::StepGram: step_d = cascore_pkg::StepMeans;
        cascore_pkg::StepSolve: step_d = cascore_pkg::StepSolution;
        cascore_pkg::StepOutputs: step_d = answer ? cascore_pkg::StepSend : cascore_pkg::StepUpdate;
        cascore_pkg::StepSend: step_d = cascore_pkg::StepAdapt;
        cascore_pkg::StepCandidates, cascore_pkg::StepSource: step_d = cascore_pkg::StepUpdate;
        cascore_pkg::StepUpdate: step_d = cascore_pkg::StepScores;
        cascore_pkg::StepActivate, cascore_pkg::StepRunSource: begin
          if (!recall) step_d = cascore_pkg::StepFreeze;
        end
        cascore_pkg::StepFreeze: step_d = cascore_pkg::StepConnect;
        cascore_pkg::StepConnect: step_d = cascore_pkg::StepLog;
        default: ;
      endcase
    end
  end

  assign pass_done_o = step_done_i && last_step_q;
  assign launch_o = state_q == Launch;

  always_ff @(posedge clk_i) begin
    unique case (state_q)
      Idle: begin
        if (pass_start_i) state_q <= Describe;
        step_q <= first_step;
        {first_q, source_q, cohort_q} <= '0;
      end
      Describe: state_q <= Locate;
      Locate: state_q <= Launch;
      Launch: begin
        state_q <= Run;
        last_step_q <= step_d == step_q;
      end
      Run: if (step_done_i) begin
        state_q <= last_step_q ? Idle : Describe;
        step_q <= step_d;
        if (group_over) first_q <= more ? first_q + cascore_pkg::IndexBits'(step_o.lanes) : '0;
        if (next_source) begin
          source_q <= source_q + 1'b1;
          cohort_q <= cohort_q + (has_source ? settings_i.copies : settings_i.pool);
        end
      end
      default: ;
    endcase

    if (!rst_ni) begin
      state_q <= Idle;
      source_q <= '0;
    end
  end

  cascore_step_map u_step_map (
    .clk_i,
    .settings_i,
    .pass_i,
    .describe_i(state_q == Describe),
    .locate_i(state_q == Locate),
    .kind_i(step_q),
    .first_i(first_q),
    .cohort_i(cohort_q),
    .source_i(source_o),
    .fan_in_i(recall ? logged_fan_in_i : pass_i.fan_in),
    .description_i,
    .step_o,
    .transfer_o,
    .active_o,
    .more_o(more)
  );
endmodule
