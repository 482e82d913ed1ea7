/// Streams the rows past the lanes, one word a cycle, and tells the lanes what to do with each.
///
/// Time is cut into periods, one for each row and one or two more to empty the pipeline:
///
///     section   takes from memory        lanes work on
///     Errors    residuals and targets    the errors of the previous row
///     Units     the units                forward: this row; gradient: the row with a delta
///     Turn      (candidates only)        the delta of the previous row
///
/// A word that is late holds back its operation and all later ones, which only moves dependent
/// operations further apart. Steps that write a result into each row fetch one row at a time, so
/// a read never waits for a write.
module cascore_rows_engine (
  input  logic                    clk_i,
  input  logic                    rst_ni,
  input  logic                    start_i,
  output logic                    done_o,
  input  logic [cascore_pkg::OutputBits-1:0] outputs_i,
  input  logic                    correlate_i,
  /* verilator lint_off UNUSEDSIGNAL */
  input  cascore_pkg::pass_t      pass_i,
  input  cascore_pkg::step_t      step_i,
  /// The rows: the address of the first, their stride and their number.
  input  cascore_pkg::transfer_t  rows_i,
  /* verilator lint_on UNUSEDSIGNAL */

  output logic                    start_read_o,
  output logic                    start_write_o,
  output cascore_pkg::transfer_t  transfer_o,
  input  logic                    transfer_idle_i,
  input  logic                    read_valid_i,
  output logic                    read_ready_o,
  /// A result is the delta of this lane.
  output cascore_pkg::lane_t      write_lane_o,
  output logic                    write_valid_o,
  input  logic                    write_ready_i,

  output cascore_pkg::issue_t     issue_o
);
  localparam int IndexBits = cascore_pkg::IndexBits;
  localparam int StrideBits = cascore_pkg::StrideBits;
  localparam int AddressBits = cascore_pkg::AddressBits;
  localparam int PositionBits = cascore_pkg::PositionBits;
  localparam int Stages = 5;

  typedef enum logic [3:0] {
    Idle, Fetch, Errors, Units, TurnWait, TurnDelta, Drain, StartWrite, Write
  } state_e;

  state_e              state_q;
  cascore_pkg::index_t index_q;     // The output, unit or lane in the current section.
  logic [1:0]          phase_q;     // A candidate spends two cycles on an output, or three to score.
  logic                spare_q;     // The index is past the outputs, on a lane of the equations.
  logic [3:0]          live_q;      // Bit n: the period n before this one had a row.
  cascore_pkg::position_t            position_q;  // Words that have passed in this period.
  logic [cascore_pkg::CountBits-1:0] rows_left_q;
  logic [AddressBits-1:0]             row_q;

  cascore_pkg::index_t outputs, lanes, next_index;
  logic candidates_q, writes_q, has_forward, has_gradient;

  assign outputs = IndexBits'(outputs_i);
  assign lanes = IndexBits'(step_i.lanes);
  assign next_index = index_q + 1'b1;
  assign has_forward = step_i.kind != cascore_pkg::StepGram;
  assign has_gradient =
      !writes_q && step_i.kind != cascore_pkg::StepValidate && (!pass_i.streaming || pass_i.learns);

  // The period's schedule.

  logic passes_word, go, last_phase, outputs_over, last_error, last_unit, period_over, last_period;

  assign passes_word = state_q == Units || (state_q == Errors && !phase_q[1] && !spare_q);
  assign read_ready_o = passes_word && live_q[0];
  assign go = !read_ready_o || read_valid_i;
  assign last_phase = !candidates_q || phase_q == (pass_i.scored ? 2'd2 : 2'd1);
  assign outputs_over = spare_q || next_index == outputs;
  assign last_error = outputs_over && (candidates_q || next_index >= lanes);
  assign last_unit = next_index == step_i.units;
  assign last_period = !live_q[0] && !(candidates_q && live_q[1]);
  assign period_over = state_q == TurnDelta || (state_q == Write && transfer_idle_i)
      || (state_q == Units && go && last_unit && !candidates_q && !(writes_q && live_q[1]));

  always_ff @(posedge clk_i) begin
    done_o <= 1'b0;
    if (passes_word && go) position_q <= position_q + 1'b1;

    unique case (state_q)
      Idle: if (start_i) begin
        state_q <= Fetch;
        candidates_q <= step_i.kind == cascore_pkg::StepCandidates;
        writes_q <=
            step_i.kind == cascore_pkg::StepResiduals || step_i.kind == cascore_pkg::StepActivate;
        live_q <= 4'b0001;
        rows_left_q <= rows_i.count;
        row_q <= rows_i.address;
        index_q <= '0;
        phase_q <= '0;
        spare_q <= 1'b0;
        position_q <= '0;
      end
      Fetch: state_q <= Errors;
      Errors: if (go) begin
        phase_q <= last_phase ? '0 : phase_q + 1'b1;
        if (last_phase) index_q <= last_error ? '0 : next_index;
        spare_q <= outputs_over && !last_error;
        if (last_phase && last_error) state_q <= Units;
      end
      Units: if (go) begin
        index_q <= last_unit ? '0 : next_index;
        if (last_unit) state_q <= candidates_q ? TurnWait : Drain;
      end
      TurnWait: state_q <= TurnDelta;
      Drain: begin
        index_q <= next_index;
        if (index_q == IndexBits'(Stages - 1)) begin
          index_q <= '0;
          state_q <= writes_q ? StartWrite : Idle;
          done_o <= !writes_q;
        end
      end
      StartWrite: state_q <= Write;
      Write: if (write_ready_i) index_q <= next_index;
      default: ;
    endcase

    if (period_over) begin
      state_q <= last_period ? (writes_q ? Idle : Drain) : (writes_q ? Fetch : Errors);
      done_o <= last_period && writes_q;
      live_q <= {live_q[2:0], live_q[0] && rows_left_q != 1};
      rows_left_q <= rows_left_q - 1'b1;
      row_q <= row_q + AddressBits'(rows_i.stride);
      index_q <= '0;
      position_q <= '0;
    end

    if (!rst_ni) begin
      state_q <= Idle;
      done_o <= 1'b0;
    end
  end

  // Memory. A row holds its residuals, its targets and its units; only candidates read residuals.

  logic [StrideBits-1:0]      skipped, result_word;
  logic signed [StrideBits:0] offset;

  assign skipped = candidates_q ? '0 : StrideBits'(outputs);
  assign result_word =
      step_i.pool ? StrideBits'({outputs, 1'b0}) + StrideBits'(pass_i.units)
                  : StrideBits'(step_i.first);
  // A result belongs to the row before the one that has just been read.
  assign offset = start_write_o ? {1'b0, result_word} - {1'b0, rows_i.stride} : {1'b0, skipped};

  assign start_read_o = state_q == Fetch && live_q[0];
  assign start_write_o = state_q == StartWrite;
  assign transfer_o.address = row_q + AddressBits'(offset);
  assign transfer_o.stride = rows_i.stride;
  assign transfer_o.length = start_write_o ? cascore_pkg::LengthBits'(lanes) : rows_i.length;
  assign transfer_o.count = writes_q ? 1 : rows_i.count;
  assign write_valid_o = state_q == Write;
  assign write_lane_o = index_q[cascore_pkg::LaneBits-1:0];

  // What enters the pipeline. The normal equations, residuals and activations that were known
  // already are not useful work. Nor is a CC candidate's share, or its score, which repeats its
  // covariances.

  cascore_pkg::op_t         op;
  cascore_pkg::row_access_t row;
  logic [2:0]               counted;  // The forward product, the gradient product, the square.
  logic                     useful, gradient, first_error_row;

  assign useful = (has_forward && !writes_q) || pass_i.streaming;
  assign gradient = has_gradient && (candidates_q ? live_q[2] : live_q[1]);
  assign first_error_row = !live_q[2];

  always_comb begin
    op = '0;
    row = '0;
    counted = '0;
    op.tanh = step_i.pool;
    op.first = 1'b1;
    op.index = index_q;
    row.first_row = start_i;
    row.next_row = period_over;
    row.write = read_ready_o && read_valid_i;
    row.write_position = position_q;
    if (state_q == Units) begin
      op.forward_unit = go && live_q[0] && has_forward;
      op.first = index_q == 0;
      op.last = op.forward_unit && last_unit;
      op.gradient_unit = go && gradient;
      op.clear = candidates_q ? !live_q[3] : first_error_row;
      row.read_position = position_q;
      row.two_back = candidates_q;
      counted = {op.forward_unit, op.gradient_unit, 1'b0};
    end else if (state_q == Errors && candidates_q) begin
      op.forward_outgoing = go && live_q[1] && phase_q == 0;
      op.gradient_back = op.forward_outgoing;
      op.gradient_outgoing = go && live_q[1] && phase_q == 1;
      op.gradient_score = go && live_q[1] && phase_q == 2;
      op.clear = (phase_q == 0 || first_error_row) && (phase_q == 1 || index_q == 0);
      op.index = phase_q == 2 ? step_i.score : step_i.incoming + index_q;
      row.keep_sign = 1'b1;
      row.read_position = PositionBits'(index_q);
      row.sign_position = PositionBits'(outputs) + PositionBits'(index_q);
      counted = {
        op.forward_outgoing && !correlate_i,
        op.gradient_back || op.gradient_outgoing || (op.gradient_score && !correlate_i),
        1'b0
      };
    end else if (state_q == Errors) begin
      op.compare = go && live_q[1] && index_q < lanes;
      row.read_position = PositionBits'(step_i.first) + PositionBits'(index_q);
      counted = {2'b0, op.compare && !writes_q};
    end else if (state_q == TurnDelta) begin
      op.forward_slope = live_q[1];
      counted = {op.forward_slope, 2'b0};
    end
  end

  assign issue_o = {op, row, 1'b0, useful ? counted : 3'b0};
endmodule
