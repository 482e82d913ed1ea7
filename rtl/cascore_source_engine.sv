/// Runs a frozen source network in the lanes, one row at a time. Each lane holds a copy's incoming
/// weights; the source's own weights stream from memory and are broadcast. For each row:
///
///     Row        read the row into the row delay
///     Inputs     sum each input of the source from the row's units
///     forward    for each unit: Head, Range, Dot
///     Links      for each output: its covariances, what flows back into it, and its score
///     backward   for each unit, last first: Head, Range, Dot, Slope
///     Gradient   for each input: its delta times the row's units
///
/// To install or recall a source, it stops after the forward list and writes the outputs into the
/// row. It lets the pipeline settle wherever a result is needed next.
/// Model twin: cascore::SourceLanes.
module cascore_source_engine (
  input  logic                   clk_i,
  input  logic                   rst_ni,
  input  logic                   start_i,
  output logic                   done_o,
  /* verilator lint_off UNUSEDSIGNAL */
  input  cascore_pkg::settings_t settings_i,
  input  cascore_pkg::pass_t     pass_i,
  input  cascore_pkg::step_t     step_i,
  input  cascore_pkg::transfer_t rows_i,
  input  cascore_pkg::source_description_t source_i,
  /* verilator lint_on UNUSEDSIGNAL */

  output logic                   start_read_o,
  output logic                   start_write_o,
  output cascore_pkg::transfer_t transfer_o,
  input  logic                   transfer_idle_i,
  input  logic                   read_valid_i,
  output logic                   read_ready_o,
  input  cascore_pkg::word_t     read_word_i,
  /// The word to write is the delta of lane 0.
  output logic                   write_valid_o,

  output cascore_pkg::issue_t    issue_o,
  output cascore_pkg::slots_t    slots_o
);
  localparam int IndexBits = cascore_pkg::IndexBits;
  localparam int PositionBits = cascore_pkg::PositionBits;
  localparam int SlotBits = cascore_pkg::SlotBits;
  localparam int AddressBits = cascore_pkg::AddressBits;
  localparam int LengthBits = cascore_pkg::LengthBits;
  localparam int Stages = 5;

  typedef enum logic [4:0] {
    Idle, FetchRow, Row, Inputs, FetchProgram, Head, Range, Dot, Slope, TakeOutput, Links, Score,
    TakeDelta, Gradient, StartWrite, Write, Settle
  } state_e;

  state_e                            state_q, after_q;  // `after_q` follows Settle.
  logic [AddressBits-1:0]            row_q;
  logic [cascore_pkg::CountBits-1:0] rows_left_q;
  cascore_pkg::position_t            count_q;           // Cycles in this state.
  cascore_pkg::slot_t                port_q;            // The source's input or output at hand.
  cascore_pkg::index_t               index_q;           // The lane's weight at hand.
  cascore_pkg::slot_t                slot_q, from_q, length_q;
  logic                              tanh_q, relu_q, last_dot_q, backward_q, first_row_q;

  cascore_pkg::position_t outputs, first_unit, span;
  logic trains, go, span_over, last_input, last_output, row_over;

  assign trains = step_i.kind == cascore_pkg::StepSource;
  assign outputs = PositionBits'(settings_i.outputs);
  assign first_unit = outputs << 1;
  assign read_ready_o = state_q == Row || state_q == Head || state_q == Range || state_q == Dot;
  assign go = !read_ready_o || read_valid_i;
  assign last_input = port_q + 1'b1 == source_i.inputs;
  assign last_output = port_q + 1'b1 == source_i.outputs;

  always_comb begin
    unique case (state_q)
      Row: span = PositionBits'(rows_i.length);
      Inputs, Gradient: span = PositionBits'(step_i.units);
      Dot: span = PositionBits'(length_q);
      Links: span = outputs;
      Settle: span = PositionBits'(Stages);
      default: span = 1;
    endcase
  end

  assign span_over = go && count_q + 1'b1 == span;
  assign row_over = (state_q == Gradient && span_over && last_input)
                    || (state_q == Write && transfer_idle_i && last_output);

  always_ff @(posedge clk_i) begin
    done_o <= 1'b0;
    if (state_q != Idle && go) count_q <= span_over ? '0 : count_q + 1'b1;

    unique case (state_q)
      Idle: if (start_i) begin
        state_q <= FetchRow;
        row_q <= rows_i.address;
        rows_left_q <= rows_i.count;
        first_row_q <= 1'b1;
        count_q <= '0;
      end
      FetchRow: begin
        state_q <= Row;
        {port_q, index_q, backward_q} <= '0;
      end
      Row: if (span_over) state_q <= Inputs;
      // The weights of a unit lie side by side, one for each input.
      Inputs, Gradient: begin
        index_q <= index_q + IndexBits'(source_i.inputs);
        if (span_over) begin
          port_q <= last_input ? '0 : port_q + 1'b1;
          index_q <= last_input ? step_i.incoming : IndexBits'(port_q) + 1'b1;
          if (state_q == Gradient) state_q <= TakeDelta;
          else if (last_input) state_q <= FetchProgram;
        end
      end
      FetchProgram: state_q <= Head;
      Head: if (go) begin
        state_q <= Range;
        {relu_q, last_dot_q, tanh_q, slot_q} <= read_word_i[SlotBits+2:0];
      end
      Range: if (go) begin
        state_q <= Dot;
        {length_q, from_q} <= read_word_i;
      end
      Dot: if (go) begin
        from_q <= from_q + 1'b1;
        if (span_over) state_q <= Settle;
        after_q <= backward_q ? Slope : last_dot_q ? TakeOutput : Head;
      end
      Slope: begin
        state_q <= Settle;
        after_q <= last_dot_q ? TakeDelta : Head;
        index_q <= '0;
      end
      TakeOutput: begin
        state_q <= trains ? Links : Settle;
        after_q <= StartWrite;
      end
      Links: begin
        index_q <= index_q + 1'b1;
        if (span_over) state_q <= Score;
      end
      Score: begin
        state_q <= last_output ? Settle : TakeOutput;
        after_q <= Head;
        port_q <= last_output ? '0 : port_q + 1'b1;
        backward_q <= 1'b1;
      end
      TakeDelta: state_q <= Gradient;
      StartWrite: state_q <= Write;
      Write: if (transfer_idle_i) begin
        state_q <= TakeOutput;
        port_q <= port_q + 1'b1;
      end
      Settle: if (span_over) begin
        state_q <= after_q;
        done_o <= after_q == Idle;
      end
      default: ;
    endcase

    if (row_over) begin
      state_q <= rows_left_q == 1 ? Settle : FetchRow;
      after_q <= Idle;
      rows_left_q <= rows_left_q - 1'b1;
      row_q <= row_q + AddressBits'(rows_i.stride);
      first_row_q <= 1'b0;
    end

    if (!rst_ni) begin
      state_q <= Idle;
      done_o <= 1'b0;
    end
  end

  // Memory.

  assign start_read_o = state_q == FetchRow || state_q == FetchProgram;
  assign start_write_o = state_q == StartWrite;
  assign write_valid_o = state_q == Write;

  always_comb begin
    transfer_o = {row_q, rows_i.stride, rows_i.length, cascore_pkg::CountBits'(1)};
    if (state_q == FetchProgram) begin
      transfer_o.address = settings_i.sources_base + AddressBits'(source_i.program_offset);
      transfer_o.length = LengthBits'(source_i.forward_words);
      if (trains) transfer_o.length = LengthBits'(source_i.program_words);
    end else if (start_write_o) begin
      transfer_o.address =
          row_q + AddressBits'(first_unit) + AddressBits'(pass_i.units) + AddressBits'(port_q);
      transfer_o.length = 1;
    end
  end

  // The operation that enters the pipeline.

  cascore_pkg::op_t         op;
  cascore_pkg::row_access_t row;
  cascore_pkg::slot_t       slot;
  logic                     dot, takes;

  assign dot = state_q == Dot && go;
  // A slot reaches the delta by being multiplied by one.
  assign takes = state_q == TakeOutput || state_q == TakeDelta;
  assign slot = state_q == Inputs || state_q == TakeDelta ? port_q + 1'b1
              : state_q == TakeOutput || state_q == Links ? source_i.first_output + port_q
              : slot_q;

  always_comb begin
    op = '0;
    row = '0;
    row.first_row = start_i;
    if (state_q != Idle) begin
      op.forward_unit = state_q == Inputs || dot || state_q == Slope || takes || state_q == Links;
      op.first = count_q == 0;
      op.last = op.forward_unit && span_over && !takes;
      op.tanh = state_q == Dot && tanh_q;
      op.relu = state_q == Dot && relu_q;
      op.gradient_unit = state_q == Links || state_q == Gradient;
      op.gradient_score = state_q == Score && pass_i.scored;
      op.clear = first_row_q && (state_q != Score || port_q == 0);
      op.index = state_q == Score ? step_i.score : index_q;

      row.next_row = state_q == Row && span_over;
      row.write = state_q == Row && go;
      row.write_position = count_q;
      // A source's bias is the row's, its first unit.
      row.read_position = (state_q == Links ? '0 : first_unit) + (state_q == Dot ? '0 : count_q);
      row.replay = 1'b1;
    end
  end

  assign issue_o = {
    op,
    row,
    takes,
    op.forward_unit && !takes && (trains || pass_i.streaming),
    op.gradient_unit || op.gradient_score,
    1'b0
  };

  // The slots' side of the pipeline.

  logic [4:1]            store_q, store_slope_q;
  logic [3:1]            to_delta_q;
  logic                  streamed_q, from_slot_q, slot_slope_q;
  logic [4*SlotBits-1:0] write_slots_q;

  always_ff @(posedge clk_i) begin
    streamed_q <= dot || takes;
    from_slot_q <= (dot && from_q != 0) || takes;
    slot_slope_q <= state_q == Slope;
    to_delta_q <= {to_delta_q[2:1], takes};
    store_q <= {store_q[3:1], op.last && !(state_q == Dot && backward_q)};
    store_slope_q <= {store_slope_q[3:1], op.last && !backward_q && state_q != Links};
    write_slots_q <= {write_slots_q[3*SlotBits-1:0], slot};
    if (!rst_ni) {to_delta_q, store_q, store_slope_q} <= '0;
  end

  assign slots_o = {
    state_q == Dot ? from_q : slot,
    streamed_q,
    from_slot_q,
    slot_slope_q,
    to_delta_q[3],
    store_q[4],
    store_slope_q[4],
    write_slots_q[3*SlotBits+:SlotBits]
  };
endmodule
