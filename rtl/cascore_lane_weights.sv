/// A lane's shared weights, and its gradient multipliers. For a whole net they move each weight on
/// its way to the networks. The pool has the first multiplier, for its gradient sums.
module cascore_lane_weights #(
  parameter int Lane = 0
) (
  input  logic                      clk_i,
  input  logic                      rst_ni,
  /* verilator lint_off UNUSEDSIGNAL */
  input  logic                      resident_i,
  output cascore_net_pkg::weights_t weights_o,

  // The pool. Each answer comes a cycle later.
  input  cascore_pkg::ram_write_t   write_i,
  input  cascore_pkg::ram_read_t    entry_read_i,
  output cascore_pkg::entry_t       entry_o,
  input  logic                      multiply_i,
  input  cascore_pkg::value_t       blame_value_i,
  input  logic signed [cascore_pkg::FactorBits-1:0] factor_i,
  output logic signed [cascore_pkg::ValueBits+cascore_pkg::FactorBits-1:0] product_o,

  // The whole net: see cascore_array.
  input  cascore_net_pkg::op_t      op0_i,
  input  cascore_net_pkg::op_t      op1_i,
  input  cascore_net_pkg::op_t      op2_i,
  input  cascore_net_pkg::op_t      op3_i,
  input  cascore_net_pkg::op_t      op4_i,
  input  cascore_net_pkg::line_t    block_line_i,
  input  cascore_net_pkg::line_t    write_line_i,
  input  logic                      gather_i,
  output logic                      more_o,
  input  logic                      turn_i,
  input  logic                      applies_i,
  input  cascore_net_pkg::blame_t   blame_i,
  input  cascore_net_pkg::delta_t   delta_i,
  input  cascore_net_pkg::gain_t    gain_i,
  input  cascore_net_pkg::gain_t    decay_i,
  input  cascore_net_pkg::values_t  old_units_i,
  input  cascore_net_pkg::master_t  master_i,
  input  logic [cascore_pkg::larger($clog2(cascore_pkg::Words), 1)-1:0] got_word_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output cascore_net_pkg::master_t  master_o,
  output logic [cascore_pkg::Words*cascore_net_pkg::FlowBits-1:0] backs_o,
  output logic [cascore_pkg::Words*32-1:0] observe_masters_o
);
  localparam int Words = cascore_pkg::Words;
  localparam int WordBits = cascore_pkg::WordBits;
  localparam int ValueBits = cascore_pkg::ValueBits;
  localparam int WeightBits = cascore_pkg::WeightBits;
  localparam int MasterBits = cascore_pkg::MasterBits;
  localparam int GainBits = cascore_pkg::GainBits;
  localparam int BackBits = cascore_net_pkg::FlowBits;
  localparam int LineBits = cascore_net_pkg::LineBits;
  localparam int CellBits = Words > 1 ? MasterBits : 2 * WordBits;

  logic [Words*CellBits-1:0] written, cells;
  cascore_net_pkg::words_t   write;
  cascore_net_pkg::line_t    line;
  logic                      read, takes_entry;

  assign takes_entry = write_i.valid && write_i.lane == cascore_pkg::LaneBits'(Lane);
  assign entry_o = cells[2*WordBits-1:0];

  cascore_shared_weights #(.CellBits(CellBits)) u_shared_weights (
    .clk_i,
    .rst_ni,
    .write_i(takes_entry ? '1 : write),
    .write_line_i(resident_i ? write_line_i : LineBits'(write_i.index)),
    .cells_i(written),
    .read_i(resident_i ? read : entry_read_i.valid && !write_i.valid),
    .read_line_i(resident_i ? line : LineBits'(entry_read_i.index)),
    .cells_o(cells)
  );

  function automatic logic writes_back(input logic [2:0] kind);
    writes_back = kind != cascore_net_pkg::OpNone && kind != cascore_net_pkg::OpBack
                  && kind != cascore_net_pkg::OpGet;
  endfunction

  if (cascore_pkg::WholeNet != 0) begin : g_whole_net
    cascore_net_pkg::gain_t    gain;
    logic [Words*CellBits-1:0] moved_cells;
    logic                      takes, back, multiplies;

    assign back = op2_i.kind == cascore_net_pkg::OpBack;
    assign write = op4_i.lanes[Lane] && writes_back(op4_i.kind) ? op4_i.words : '0;
    assign multiplies = back || (op2_i.kind != cascore_net_pkg::OpNone && op2_i.lanes[Lane]);
    assign master_o = cascore_net_pkg::master_in(cells[32'(got_word_i)*CellBits+:MasterBits]);

    always_comb begin
      written = moved_cells;
      if (!resident_i) written[2*WordBits-1:0] = write_i.entry;
    end

    cascore_lane_deltas u_deltas (
      .clk_i,
      .turn_i,
      .write_i(blame_i.lanes[Lane]),
      .write_group_i(blame_i.group),
      .delta_i,
      .gain_i,
      .gather_i,
      .back_i(op0_i.kind == cascore_net_pkg::OpBack),
      .last_i(op0_i.last),
      .group_i(op0_i.group),
      .has_weights_i(op0_i.lanes[Lane] && op0_i.kind != cascore_net_pkg::OpNone
                     && op0_i.kind != cascore_net_pkg::OpBack),
      .block_line_i,
      .more_o,
      .read_o(read),
      .line_o(line),
      .applies_i,
      .decays_i(op1_i.kind == cascore_net_pkg::OpShrink || op1_i.kind == cascore_net_pkg::OpPull),
      .decay_i,
      .takes_o(takes),
      .factor_o(gain)
    );

    for (genvar word = 0; word < Words; word++) begin : g_word
      cascore_net_pkg::master_t            moved;
      /* verilator lint_off UNUSEDSIGNAL */
      logic signed [MasterBits+WordBits-1:0] product;
      /* verilator lint_on UNUSEDSIGNAL */
      logic                                decays, pool;

      assign pool = word == 0 && !resident_i;
      assign decays = word != 0 || op2_i.hidden || op2_i.block != 0;  // A bias does not.

      cascore_weight_update u_update (
        .clk_i,
        .multiply_i(resident_i ? multiplies : multiply_i || word != 0),
        .factor_i(pool ? GainBits'(blame_value_i) : gain),
        .by_weight_i(takes || (op2_i.kind == cascore_net_pkg::OpShrink && decays)),
        .by_sign_i(op2_i.kind == cascore_net_pkg::OpPull && decays && !op2_i.hidden),
        .back_i(back),
        .unit_i(old_units_i[word*ValueBits+:ValueBits]),
        .master_i(cascore_net_pkg::master_in(cells[word*CellBits+:MasterBits])),
        .moves_i(resident_i && !back && op2_i.words[word]),
        .pool_i(pool),
        .pool_factor_i(WordBits'(factor_i)),
        .product_o(product),
        .advance_i(!resident_i || writes_back(op3_i.kind)),
        .put_i(op3_i.kind == cascore_net_pkg::OpPut),
        .put_master_i(master_i),
        .master_o(moved)
      );

      assign moved_cells[word*CellBits+:CellBits] =
          CellBits'({moved[MasterBits-WeightBits-1:0], moved[MasterBits-1-:WeightBits]});
      assign weights_o[word*WeightBits+:WeightBits] =
          pool ? cells[WeightBits-1:0] : moved[MasterBits-1-:WeightBits];
      assign backs_o[word*BackBits+:BackBits] = product[cascore_net_pkg::BackShift+:BackBits];
      assign observe_masters_o[word*32+:32] = 32'(moved);
    end

    assign product_o = g_word[0].product[ValueBits+cascore_pkg::FactorBits-1:0];
  end else begin : g_pool_only
    always_ff @(posedge clk_i) if (multiply_i) product_o <= blame_value_i * factor_i;

    assign written = write_i.entry;
    assign weights_o = cells[WeightBits-1:0];
    assign {write, read, line, more_o, master_o, backs_o, observe_masters_o} = '0;
  end
endmodule
