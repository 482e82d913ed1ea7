/// Breaks a pass into steps and hands each to its engine. Steps in brackets repeat for each group
/// of lanes; those of the solver repeat for each output.
///
///     solve       [gram, means] [solve, solution]
///     outputs     [load, outputs, update] error
///     validate    [load, validate] error
///     residuals   [load, residuals]
///     seed        random
///     candidates  [load, candidates, update, scores if the epoch is scored]
///     install     load, activate, freeze, connect, log
///
/// It takes two cycles to describe a step; the engine starts in the third.
/// Model twins: cascore::pass_cycles for the steps, cascore::TableMap for the addresses.
module cascore_dispatcher (
  input  logic                    clk_i,
  input  logic                    rst_ni,
  /* verilator lint_off UNUSEDSIGNAL */
  input  cascore_pkg::settings_t settings_i,
  input  cascore_pkg::pass_t      pass_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic                    pass_start_i,
  output logic                    pass_done_o,

  output cascore_pkg::step_t      step_o,
  /// The step's window of the weight table, or its rows.
  output cascore_pkg::transfer_t  transfer_o,
  output cascore_pkg::lanes_t     active_o,
  output logic                    on_rows_o,
  output logic                    start_load_o,
  output logic                    start_solver_o,
  output logic                    start_rows_o,
  output logic                    start_store_o,
  input  logic                    step_done_i
);
  localparam int Lanes = cascore_pkg::Lanes;
  localparam int IndexBits = cascore_pkg::IndexBits;
  localparam int GroupBits = cascore_pkg::GroupBits;
  localparam int ColumnBits = cascore_pkg::ColumnBits;
  localparam int StrideBits = cascore_pkg::StrideBits;
  localparam int CountBits = cascore_pkg::CountBits;
  localparam int ShiftBits = cascore_pkg::ShiftBits;
  localparam int AddressBits = cascore_pkg::AddressBits;

  typedef enum logic [2:0] {Idle, Describe, Locate, Launch, Run} state_e;

  function automatic logic [ShiftBits-1:0] bit_length(input logic [CountBits-1:0] number);
    bit_length = '0;
    for (int i = 0; i < CountBits; i++) if (number[i]) bit_length = ShiftBits'(i + 1);
  endfunction

  state_e                state_q;
  cascore_pkg::job_e     job_q, job_d;
  cascore_pkg::index_t   first_q;
  logic                  more_q;  // Another group follows this one.
  logic [CountBits-1:0]  row_q;
  logic [ColumnBits-1:0] column_q;

  cascore_pkg::index_t  outputs, units;
  logic [CountBits-1:0] rows;
  logic                 pool, install, solving, group_over, next_group;

  assign outputs = IndexBits'(settings_i.outputs);
  assign install = pass_i.kind == cascore_pkg::PassInstall;
  assign pool = install || pass_i.kind == cascore_pkg::PassSeed
                || pass_i.kind == cascore_pkg::PassCandidates;
  assign units = pool ? pass_i.fan_in : pass_i.units;
  assign solving = job_q == cascore_pkg::JobSolve || job_q == cascore_pkg::JobSolution;
  assign rows =
      (pass_i.kind == cascore_pkg::PassValidate ? '0 : CountBits'(settings_i.train_rows))
      + (pass_i.kind == cascore_pkg::PassValidate || install
         ? CountBits'(settings_i.validation_rows) : '0);

  // The order of the steps. A job that is its own successor ends the pass.

  assign group_over = job_q == cascore_pkg::JobMeans || job_q == cascore_pkg::JobSolution
      || job_q == cascore_pkg::JobValidate || job_q == cascore_pkg::JobResiduals
      || job_q == cascore_pkg::JobScores || (job_q == cascore_pkg::JobUpdate && !pass_i.scored);
  assign next_group = group_over && more_q;

  always_comb begin
    job_d = job_q;
    unique case (job_q)
      cascore_pkg::JobLoad: begin
        unique case (pass_i.kind)
          cascore_pkg::PassOutputs: job_d = cascore_pkg::JobOutputs;
          cascore_pkg::PassValidate: job_d = cascore_pkg::JobValidate;
          cascore_pkg::PassResiduals: job_d = cascore_pkg::JobResiduals;
          cascore_pkg::PassCandidates: job_d = cascore_pkg::JobCandidates;
          default: job_d = cascore_pkg::JobActivate;
        endcase
      end
      cascore_pkg::JobGram: job_d = cascore_pkg::JobMeans;
      cascore_pkg::JobMeans: job_d = more_q ? cascore_pkg::JobGram : cascore_pkg::JobSolve;
      cascore_pkg::JobSolve: job_d = cascore_pkg::JobSolution;
      cascore_pkg::JobSolution: if (more_q) job_d = cascore_pkg::JobSolve;
      cascore_pkg::JobOutputs, cascore_pkg::JobCandidates: job_d = cascore_pkg::JobUpdate;
      cascore_pkg::JobUpdate, cascore_pkg::JobValidate: begin
        if (!group_over) job_d = cascore_pkg::JobScores;
        else if (more_q) job_d = cascore_pkg::JobLoad;
        else if (!pool) job_d = cascore_pkg::JobError;
      end
      cascore_pkg::JobResiduals, cascore_pkg::JobScores: if (more_q) job_d = cascore_pkg::JobLoad;
      cascore_pkg::JobActivate: job_d = cascore_pkg::JobFreeze;
      cascore_pkg::JobFreeze: job_d = cascore_pkg::JobConnect;
      cascore_pkg::JobConnect: job_d = cascore_pkg::JobLog;
      default: ;
    endcase
  end

  assign pass_done_o = step_done_i && job_d == job_q;
  assign start_load_o = state_q == Launch && job_q == cascore_pkg::JobLoad;
  assign start_solver_o = state_q == Launch && job_q == cascore_pkg::JobSolve;
  assign start_rows_o = state_q == Launch && on_rows_o;
  assign start_store_o = state_q == Launch && job_q >= cascore_pkg::JobMeans;

  // The group.

  function automatic logic [IndexBits-1:0] columns_left();
    if (job_q == cascore_pkg::JobGram || job_q == cascore_pkg::JobMeans) begin
      columns_left = outputs + units - first_q;
    end else begin
      columns_left = (pool ? IndexBits'(settings_i.pool) : outputs) - first_q;
    end
  endfunction

  function automatic logic [GroupBits-1:0] group_size();
    if (install || solving || job_q == cascore_pkg::JobError) group_size = 1;
    else if (job_q == cascore_pkg::JobRandom) group_size = GroupBits'(settings_i.pool);
    else if (columns_left() > IndexBits'(Lanes)) group_size = GroupBits'(Lanes);
    else group_size = GroupBits'(columns_left());
  endfunction

  // Its place in the weight table: so many output buffers, so many pool buffers, and the rest.

  function automatic logic [ColumnBits-1:0] table_column();
    logic [1:0]            output_buffers, pool_buffers;
    logic [ColumnBits-1:0] rest;
    output_buffers = 2'd3;
    pool_buffers = 2'd0;
    rest = ColumnBits'(first_q);
    if (job_q == cascore_pkg::JobFreeze || job_q == cascore_pkg::JobLog) begin
      pool_buffers = 2'd2;
      rest = ColumnBits'(pass_i.hidden);
    end else if (job_q == cascore_pkg::JobSolve) begin
      rest = '0;
    end else if (pool && job_q != cascore_pkg::JobConnect) begin
      pool_buffers = {1'b0, pass_i.pool_buffer ^ (job_q == cascore_pkg::JobUpdate)};
      if (install) rest = ColumnBits'(pass_i.winner);
    end else if (job_q != cascore_pkg::JobMeans) begin
      output_buffers =
          job_q == cascore_pkg::JobUpdate ? pass_i.next_output_buffer : pass_i.output_buffer;
    end
    table_column = rest
        + (output_buffers[0] ? ColumnBits'(outputs) : '0)
        + (output_buffers[1] ? ColumnBits'(outputs) << 1 : '0)
        + (pool_buffers[1] ? ColumnBits'(settings_i.pool) << 1
           : pool_buffers[0] ? ColumnBits'(settings_i.pool) : '0);
  endfunction

  function automatic logic [IndexBits-1:0] table_rows();
    unique case (job_q)
      cascore_pkg::JobError, cascore_pkg::JobScores: table_rows = 1;
      cascore_pkg::JobLog: table_rows = IndexBits'(cascore_pkg::LogRows);
      cascore_pkg::JobConnect: table_rows = outputs;
      default: table_rows = units + (pool && job_q != cascore_pkg::JobFreeze ? outputs : '0);
    endcase
  endfunction

  function automatic logic [ShiftBits-1:0] mean_shift();
    unique case (job_q)
      cascore_pkg::JobLog: mean_shift = '0;
      cascore_pkg::JobRandom: begin
        mean_shift = ShiftBits'(settings_i.start_shift) + (bit_length(CountBits'(units) >> 1) >> 1);
      end
      default: mean_shift = bit_length(rows);
    endcase
  endfunction

  logic on_rows;
  assign on_rows = job_q >= cascore_pkg::JobGram && job_q <= cascore_pkg::JobActivate;

  always_ff @(posedge clk_i) begin
    unique case (state_q)
      Idle: if (pass_start_i) begin
        state_q <= Describe;
        first_q <= '0;
        job_q <= pass_i.kind == cascore_pkg::PassSolve ? cascore_pkg::JobGram
               : pass_i.kind == cascore_pkg::PassSeed ? cascore_pkg::JobRandom
               : cascore_pkg::JobLoad;
      end
      Describe: begin
        state_q <= Locate;
        step_o <= {job_q, pool, first_q, group_size(), units, mean_shift()};
        more_q <= columns_left() > (solving ? IndexBits'(1) : IndexBits'(Lanes));
        on_rows_o <= on_rows;
        column_q <= table_column();
        if (on_rows) begin
          row_q <= job_q == cascore_pkg::JobValidate ? CountBits'(settings_i.train_rows) : '0;
          transfer_o.stride <= StrideBits'(settings_i.row_stride);
          transfer_o.count <= rows;
        end else begin
          row_q <= job_q == cascore_pkg::JobLog ? '0
              : CountBits'(cascore_pkg::LogRows)
                + (job_q == cascore_pkg::JobConnect ? CountBits'(pass_i.units) : '0);
          transfer_o.stride <= settings_i.table_stride;
          transfer_o.count <= CountBits'(table_rows());
        end
      end
      Locate: begin
        state_q <= Launch;
        transfer_o.address <= AddressBits'(row_q) * AddressBits'(transfer_o.stride)
            + (on_rows_o ? settings_i.rows_base : AddressBits'({column_q, 1'b0}));
        // The winner's outgoing weights lie down its lane, and go along a row of the table.
        if (job_q == cascore_pkg::JobConnect) transfer_o.stride <= 2;
        if (on_rows_o) begin
          transfer_o.length <= StrideBits'(step_o.units)
              + (StrideBits'(outputs) << (job_q == cascore_pkg::JobCandidates));
        end else if (job_q == cascore_pkg::JobSolve) begin
          transfer_o.length <= StrideBits'({outputs + step_o.units, 1'b0});
        end else begin
          transfer_o.length <= StrideBits'({step_o.lanes, 1'b0});
        end
        for (int lane = 0; lane < Lanes; lane++) active_o[lane] <= step_o.lanes > GroupBits'(lane);
      end
      Launch: state_q <= Run;
      Run: if (step_done_i) begin
        state_q <= pass_done_o ? Idle : Describe;
        job_q <= job_d;
        if (next_group) first_q <= first_q + IndexBits'(step_o.lanes);
        else if (group_over) first_q <= '0;
      end
      default: ;
    endcase

    if (!rst_ni) state_q <= Idle;
  end
endmodule
