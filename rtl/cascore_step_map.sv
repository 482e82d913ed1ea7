/// Works out a step's group of lanes, and its place in memory: a window of the weight table, some
/// rows, or a part of a source. The work takes two cycles, `describe_i` and then `locate_i`.
/// Model twins: cascore::TableMap and cascore::Layout.
module cascore_step_map (
  input  logic                   clk_i,
  /* verilator lint_off UNUSEDSIGNAL */
  input  cascore_pkg::settings_t settings_i,
  input  cascore_pkg::pass_t     pass_i,
  input  cascore_pkg::source_description_t description_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic                   describe_i,
  input  logic                   locate_i,

  input  cascore_pkg::step_e     kind_i,
  /// The group's first column, within the outputs or within its cohort of candidates.
  input  cascore_pkg::index_t    first_i,
  input  logic [cascore_pkg::PoolBits-1:0] cohort_i,
  input  cascore_pkg::source_t   source_i,
  input  cascore_pkg::index_t    fan_in_i,

  output cascore_pkg::step_t     step_o,
  output cascore_pkg::transfer_t transfer_o,
  output cascore_pkg::lanes_t    active_o,
  /// Another group follows this one.
  output logic                   more_o
);
  localparam int Lanes = cascore_pkg::Lanes;
  localparam int IndexBits = cascore_pkg::IndexBits;
  localparam int GroupBits = cascore_pkg::GroupBits;
  localparam int ColumnBits = cascore_pkg::ColumnBits;
  localparam int StrideBits = cascore_pkg::StrideBits;
  localparam int LengthBits = cascore_pkg::LengthBits;
  localparam int CountBits = cascore_pkg::CountBits;
  localparam int ShiftBits = cascore_pkg::ShiftBits;
  localparam int AddressBits = cascore_pkg::AddressBits;
  localparam int DescriptionWords = 8;

  function automatic logic [ShiftBits-1:0] bit_length(input logic [CountBits-1:0] number);
    bit_length = '0;
    for (int i = 0; i < CountBits; i++) if (number[i]) bit_length = ShiftBits'(i + 1);
  endfunction

  cascore_pkg::index_t outputs, units;
  logic source, recall, one_neuron, pool, solving, on_rows, wiring;

  assign outputs = IndexBits'(settings_i.outputs);
  assign source = source_i != 0;
  assign recall = cascore_pkg::Streams != 0 && pass_i.kind == cascore_pkg::PassRecall;
  assign one_neuron = recall || pass_i.kind == cascore_pkg::PassInstall;
  assign pool = one_neuron || pass_i.kind == cascore_pkg::PassSeed
                || pass_i.kind == cascore_pkg::PassCandidates;
  assign units = pool ? fan_in_i : pass_i.units;
  assign solving = kind_i == cascore_pkg::StepSolve || kind_i == cascore_pkg::StepSolution;
  assign on_rows = kind_i >= cascore_pkg::StepReceive && kind_i <= cascore_pkg::StepActivate;
  assign wiring = source && kind_i == cascore_pkg::StepLoad && pass_i.kind == cascore_pkg::PassSeed;

  function automatic logic [CountBits-1:0] rows();
    if (pass_i.streaming) rows = 1;
    else if (pass_i.kind == cascore_pkg::PassValidate) rows = CountBits'(settings_i.validation_rows);
    else begin
      rows = CountBits'(settings_i.train_rows)
             + (one_neuron ? CountBits'(settings_i.validation_rows) : '0);
    end
  endfunction

  function automatic logic [IndexBits-1:0] columns_left();
    if (kind_i == cascore_pkg::StepGram || kind_i == cascore_pkg::StepMeans) begin
      columns_left = outputs + units;
    end else if (source) columns_left = IndexBits'(settings_i.copies);
    else columns_left = pool ? IndexBits'(settings_i.pool) : outputs;
    columns_left = columns_left - first_i;
  endfunction

  function automatic logic [GroupBits-1:0] group_size();
    if (one_neuron || solving || wiring || kind_i == cascore_pkg::StepError) group_size = 1;
    else if (kind_i == cascore_pkg::StepRandom) group_size = GroupBits'(columns_left());
    else if (columns_left() > IndexBits'(Lanes)) group_size = GroupBits'(Lanes);
    else group_size = GroupBits'(columns_left());
  endfunction

  /// A column of the table: so many output buffers, so many pool buffers, and the rest.
  function automatic logic [ColumnBits+3:0] table_column();
    logic [1:0]            output_buffers, pool_buffers;
    logic [ColumnBits-1:0] rest;
    output_buffers = 2'd3;
    pool_buffers = 2'd0;
    rest = ColumnBits'(first_i);
    if (recall || kind_i == cascore_pkg::StepFreeze || kind_i == cascore_pkg::StepLog) begin
      pool_buffers = 2'd2;
      rest = ColumnBits'(pass_i.hidden);
    end else if (kind_i == cascore_pkg::StepSolve) begin
      rest = '0;
    end else if (pool && kind_i != cascore_pkg::StepConnect) begin
      pool_buffers = {1'b0, pass_i.pool_buffer ^ (kind_i == cascore_pkg::StepUpdate)};
      rest = one_neuron ? ColumnBits'(pass_i.winner) : rest + ColumnBits'(cohort_i);
    end else if (kind_i != cascore_pkg::StepMeans) begin
      output_buffers =
          kind_i == cascore_pkg::StepUpdate ? pass_i.next_output_buffer : pass_i.output_buffer;
    end
    table_column = {output_buffers, pool_buffers, rest};
  endfunction

  function automatic logic [ColumnBits-1:0] buffer_columns(input logic [1:0] output_buffers,
                                                           input logic [1:0] pool_buffers);
    logic [ColumnBits-1:0] pool_size;
    pool_size = ColumnBits'(settings_i.pool)
                + ColumnBits'(settings_i.sources) * ColumnBits'(settings_i.copies);
    buffer_columns = (output_buffers[0] ? ColumnBits'(outputs) : '0)
        + (output_buffers[1] ? ColumnBits'(outputs) << 1 : '0)
        + (pool_buffers[1] ? pool_size << 1 : pool_buffers[0] ? pool_size : '0);
  endfunction

  function automatic logic [CountBits-1:0] table_row();
    unique case (kind_i)
      cascore_pkg::StepLog: table_row = '0;
      cascore_pkg::StepReadLog: table_row = CountBits'(cascore_pkg::LogRows - 1);
      cascore_pkg::StepConnect: begin
        table_row = CountBits'(cascore_pkg::LogRows) + CountBits'(pass_i.units);
      end
      default: table_row = CountBits'(cascore_pkg::LogRows);
    endcase
  endfunction

  function automatic logic [ShiftBits-1:0] mean_shift();
    unique case (kind_i)
      cascore_pkg::StepLog: mean_shift = '0;
      cascore_pkg::StepAdapt: mean_shift = ShiftBits'(settings_i.stream_shift);
      cascore_pkg::StepRandom: begin
        mean_shift = ShiftBits'(settings_i.start_shift) + (bit_length(CountBits'(units) >> 1) >> 1);
      end
      default: mean_shift = bit_length(rows());
    endcase
  endfunction

  logic [CountBits-1:0]   row_q;
  logic [AddressBits-1:0] offset_q;
  logic [1:0]             output_buffers_q, pool_buffers_q;
  cascore_pkg::index_t    outgoing_q, entries;

  always_comb begin
    unique case (kind_i)
      cascore_pkg::StepError, cascore_pkg::StepScores, cascore_pkg::StepReadLog,
          cascore_pkg::StepDescribe: entries = 1;
      cascore_pkg::StepLog: entries = IndexBits'(cascore_pkg::LogRows);
      cascore_pkg::StepConnect: entries = outgoing_q;
      cascore_pkg::StepFreeze: entries = step_o.incoming;
      default: entries = step_o.incoming + outgoing_q;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (describe_i) begin
      step_o.kind <= kind_i;
      step_o.pool <= pool;
      step_o.first <= first_i;
      step_o.lanes <= group_size();
      step_o.source <= source;
      step_o.units <= units;
      step_o.inputs <= source ? description_i.inputs : 1;
      step_o.incoming <= source ? units * IndexBits'(description_i.inputs) : units;
      step_o.shift <= mean_shift();
      outgoing_q <= !pool || recall ? '0
                  : source ? outputs * IndexBits'(description_i.outputs) : outputs;
      more_o <= kind_i != cascore_pkg::StepRandom
                && columns_left() > (solving ? IndexBits'(1) : IndexBits'(Lanes));

      {row_q, output_buffers_q, pool_buffers_q} <= '0;
      transfer_o.count <= rows();
      if (on_rows) begin
        if (kind_i == cascore_pkg::StepValidate) row_q <= CountBits'(settings_i.train_rows);
        transfer_o.stride <= StrideBits'(settings_i.row_stride);
        offset_q <= settings_i.rows_base
            + (kind_i == cascore_pkg::StepReceive ? AddressBits'(outputs) : '0);
      end else if (wiring || (source && kind_i == cascore_pkg::StepDescribe)) begin
        transfer_o.stride <= 2;
        offset_q <= settings_i.sources_base + (wiring ? AddressBits'(description_i.wiring_offset)
            : (AddressBits'(source_i) - 1'b1) << $clog2(DescriptionWords));
      end else begin
        row_q <= table_row();
        transfer_o.stride <= settings_i.table_stride;
        offset_q <= '0;
        {output_buffers_q, pool_buffers_q, offset_q[ColumnBits:1]} <= table_column();
      end
    end

    if (locate_i) begin
      step_o.score <= step_o.incoming + outgoing_q;
      step_o.entries <= entries;
      transfer_o.address <= AddressBits'(row_q) * AddressBits'(transfer_o.stride)
          + (offset_q + AddressBits'({buffer_columns(output_buffers_q, pool_buffers_q), 1'b0}));
      if (!on_rows) transfer_o.count <= CountBits'(entries);
      unique case (kind_i)
        cascore_pkg::StepDescribe: transfer_o.length <= LengthBits'(DescriptionWords);
        cascore_pkg::StepSolve: transfer_o.length <= LengthBits'({outputs + units, 1'b0});
        cascore_pkg::StepReceive: begin
          transfer_o.length <= LengthBits'(outputs) + LengthBits'(settings_i.inputs) + 1'b1;
        end
        // The winner's outgoing weights lie down its lane, and go along rows of the table.
        cascore_pkg::StepConnect: begin
          transfer_o.length <= LengthBits'({outputs, 1'b0});
          transfer_o.count <= source ? CountBits'(description_i.outputs) : 1;
        end
        // Only candidates and sources read a row from its residuals on.
        default: begin
          transfer_o.length <= !on_rows ? LengthBits'({step_o.lanes, 1'b0}) : LengthBits'(units)
              + (LengthBits'(outputs) << (source || kind_i == cascore_pkg::StepCandidates));
        end
      endcase
      for (int lane = 0; lane < Lanes; lane++) active_o[lane] <= step_o.lanes > GroupBits'(lane);
    end
  end
endmodule
