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
  cascore_pkg::job_e    job_q, job_d, first_job;
  cascore_pkg::index_t  first_q;
  cascore_pkg::source_t source_q;
  logic [PoolBits-1:0]  cohort_q;  // The place in the pool at which this source's copies start.
  logic                 more, recall, answer, has_source, group_over, next_source, last_step_q;

  assign recall = Streams && pass_i.kind == cascore_pkg::PassRecall;
  assign answer = Streams && pass_i.kind == cascore_pkg::PassAnswer;
  assign source_o = !Kbcc ? '0 : recall ? logged_source_i
                  : pass_i.kind == cascore_pkg::PassInstall ? pass_i.winner_source : source_q;
  assign has_source = source_o != 0;

  assign group_over = job_q == cascore_pkg::JobMeans || job_q == cascore_pkg::JobSolution
      || job_q == cascore_pkg::JobValidate || job_q == cascore_pkg::JobResiduals
      || job_q == cascore_pkg::JobScores || (job_q == cascore_pkg::JobUpdate && !pass_i.scored)
      || job_q == cascore_pkg::JobRandom || job_q == cascore_pkg::JobAdapt
      || (job_q == cascore_pkg::JobSend && !pass_i.learns);
  assign next_source = Kbcc && group_over && !more && step_o.pool && source_q != settings_i.sources;

  always_comb begin
    first_job = has_source ? cascore_pkg::JobDescribe : cascore_pkg::JobLoad;
    if (pass_i.kind == cascore_pkg::PassSolve) first_job = cascore_pkg::JobGram;
    if (pass_i.kind == cascore_pkg::PassSeed) first_job = cascore_pkg::JobRandom;
    if (recall) first_job = cascore_pkg::JobReadLog;
    if (Streams && pass_i.kind == cascore_pkg::PassReceive) first_job = cascore_pkg::JobReceive;
  end

  // A job that is its own successor ends the pass.
  always_comb begin
    job_d = job_q;
    if (next_source) begin
      job_d = cascore_pkg::JobDescribe;
    end else if (job_q == cascore_pkg::JobMeans) begin
      job_d = more ? cascore_pkg::JobGram : cascore_pkg::JobSolve;
    end else if (group_over && more) begin
      job_d = job_q == cascore_pkg::JobSolution ? cascore_pkg::JobSolve : cascore_pkg::JobLoad;
    end else if (group_over) begin
      if (pass_i.kind == cascore_pkg::PassOutputs || pass_i.kind == cascore_pkg::PassValidate) begin
        job_d = cascore_pkg::JobError;
      end
    end else begin
      unique case (job_q)
        cascore_pkg::JobReadLog: job_d = has_source ? cascore_pkg::JobDescribe : cascore_pkg::JobLoad;
        cascore_pkg::JobDescribe: job_d = cascore_pkg::JobLoad;
        cascore_pkg::JobLoad: begin
          unique case (pass_i.kind)
            cascore_pkg::PassOutputs, cascore_pkg::PassAnswer: job_d = cascore_pkg::JobOutputs;
            cascore_pkg::PassValidate: job_d = cascore_pkg::JobValidate;
            cascore_pkg::PassResiduals: job_d = cascore_pkg::JobResiduals;
            cascore_pkg::PassSeed: job_d = cascore_pkg::JobRandom;
            cascore_pkg::PassCandidates: begin
              job_d = has_source ? cascore_pkg::JobSource : cascore_pkg::JobCandidates;
            end
            default: job_d = has_source ? cascore_pkg::JobRunSource : cascore_pkg::JobActivate;
          endcase
        end
        cascore_pkg::JobGram: job_d = cascore_pkg::JobMeans;
        cascore_pkg::JobSolve: job_d = cascore_pkg::JobSolution;
        cascore_pkg::JobOutputs: job_d = answer ? cascore_pkg::JobSend : cascore_pkg::JobUpdate;
        cascore_pkg::JobSend: job_d = cascore_pkg::JobAdapt;
        cascore_pkg::JobCandidates, cascore_pkg::JobSource: job_d = cascore_pkg::JobUpdate;
        cascore_pkg::JobUpdate: job_d = cascore_pkg::JobScores;
        cascore_pkg::JobActivate, cascore_pkg::JobRunSource: begin
          if (!recall) job_d = cascore_pkg::JobFreeze;
        end
        cascore_pkg::JobFreeze: job_d = cascore_pkg::JobConnect;
        cascore_pkg::JobConnect: job_d = cascore_pkg::JobLog;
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
        job_q <= first_job;
        {first_q, source_q, cohort_q} <= '0;
      end
      Describe: state_q <= Locate;
      Locate: state_q <= Launch;
      Launch: begin
        state_q <= Run;
        last_step_q <= job_d == job_q;
      end
      Run: if (step_done_i) begin
        state_q <= last_step_q ? Idle : Describe;
        job_q <= job_d;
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
    .job_i(job_q),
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
