/// The hidden neurons of the row in the sweep: their values, those of the row before, and those of
/// the validation row. On the way back it turns errors into deltas and gains, with a step that the
/// row's squared length bounds.
module cascore_hidden_units (
  input  logic                       clk_i,
  input  logic                       rst_ni,
  /* verilator lint_off UNUSEDSIGNAL */
  input  cascore_net_pkg::recipe_t   recipe_i,
  input  cascore_net_pkg::net_pass_t pass_i,
  input  cascore_net_pkg::rows_t     rows_i,
  input  logic                       turn_i,
  input  cascore_net_pkg::length_t   inputs_length_i,

  input  cascore_net_pkg::drain_t    drain_i,
  input  cascore_net_pkg::values_t   sums_i,
  input  cascore_net_pkg::values_t   tanh_values_i,
  input  cascore_net_pkg::weights_t  tanh_slopes_i,
  input  cascore_net_pkg::values_t   validation_sums_i,

  /// The blocks of these are answered a cycle later, and are zero unless they are hidden ones.
  input  logic                       applies_i,
  input  cascore_net_pkg::op_t       op1_i,
  input  cascore_net_pkg::op_t       op3_i,
  output cascore_net_pkg::values_t   old_units_o,
  output cascore_net_pkg::values_t   units_o,
  output cascore_net_pkg::values_t   validation_units_o,

  input  cascore_net_pkg::op_t       op4_i,
  input  cascore_net_pkg::op_t       op6_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic [cascore_pkg::Words*32-1:0] totals_i,
  /// Of the output that was drained a cycle ago.
  input  cascore_pkg::value_t        error_i,
  /// Lane n takes word n % Words of the deltas and the gains.
  output cascore_net_pkg::blame_t    blame_o,
  output logic [cascore_pkg::Words*cascore_net_pkg::DeltaBits-1:0] deltas_o,
  output logic [cascore_pkg::Words*cascore_pkg::GainBits-1:0]  gains_o
);
  localparam int Lanes = cascore_pkg::Lanes;
  localparam int Words = cascore_pkg::Words;
  localparam int Steps = cascore_net_pkg::Steps;
  localparam int ValueBits = cascore_pkg::ValueBits;
  localparam int WeightBits = cascore_pkg::WeightBits;
  localparam int SlopeBits = cascore_net_pkg::SlopeBits;
  localparam int DeltaBits = cascore_net_pkg::DeltaBits;
  localparam int GainBits = cascore_pkg::GainBits;
  localparam int BlockBits = cascore_pkg::larger($clog2(cascore_net_pkg::HiddenBlocks), 1);
  localparam int Blocks = 1 << BlockBits;
  // The fraction bits of a squared length, and the shift from a delta to a gain at a step of 1.
  localparam int LengthFraction =
      2 * (cascore_net_pkg::ValueWordFraction - cascore_net_pkg::LengthShift);
  localparam int UnitGainShift = cascore_pkg::DeltaFraction + cascore_net_pkg::ValueWordFraction
      - (cascore_pkg::WeightFraction + cascore_pkg::MasterBits - WeightBits);
  localparam int Headroom = 2;

  /* verilator lint_off UNUSEDSIGNAL */
  cascore_net_pkg::drain_t    drain8_q;
  /* verilator lint_on UNUSEDSIGNAL */
  cascore_net_pkg::values_t   values;
  logic [Words*SlopeBits-1:0] slopes, back_slopes;
  cascore_net_pkg::length_t   hidden_length_q, length_q;
  logic [4:0]                 gain_shift_q;
  logic                       bank_q, error_valid;

  assign error_valid = drain8_q.outputs && rows_i.learns;

  for (genvar word = 0; word < Words; word++) begin : g_word
    cascore_net_pkg::length_t square, squares;

    cascore_neuron_column u_column (
      .clk_i,
      .tanh_i(recipe_i.tanh),
      .activate_i(drain_i.words[word] && rows_i.trains),
      .sum_i(sums_i[word*ValueBits+:ValueBits]),
      .tanh_value_i(tanh_values_i[word*ValueBits+:ValueBits]),
      .tanh_slope_i(tanh_slopes_i[word*WeightBits+:WeightBits]),
      .dropout_i(rows_i.learns ? pass_i.dropout : '0),
      .key_i(rows_i.key),
      .place_i(16'(cascore_net_pkg::FirstNeuronPlace + 32'(drain_i.block) * Words + word)),
      .value_o(values[word*ValueBits+:ValueBits]),
      .slope_o(slopes[word*SlopeBits+:SlopeBits]),
      .square_o(square),
      .back_i(op4_i.kind == cascore_net_pkg::OpBack && op4_i.last),
      .total_i(totals_i[word*32+:32]),
      .slope_i(back_slopes[word*SlopeBits+:SlopeBits]),
      .error_valid_i(error_valid),
      .error_i,
      .headroom_i(pass_i.streams),
      .gain_shift_i(gain_shift_q),
      .delta_o(deltas_o[word*DeltaBits+:DeltaBits]),
      .gain_o(gains_o[word*GainBits+:GainBits])
    );

    if (word == 0) begin : g_first
      assign squares = square;
    end else begin : g_later
      assign squares = g_word[word-1].squares + square;
    end
  end

  function automatic logic [4:0] gain_shift(input logic [30:0] length);
    logic signed [7:0] shift;
    shift =
        8'(cascore_net_pkg::bit_length(length)) - 8'(LengthFraction) + 8'($signed(pass_i.guard));
    if (shift < $signed(8'(recipe_i.step_shift))) shift = 8'(recipe_i.step_shift);
    shift = shift + 8'(pass_i.cooling) + 8'(UnitGainShift) - (pass_i.streams ? 8'(Headroom) : '0);
    gain_shift = shift < 0 ? '0 : shift > 31 ? '1 : shift[4:0];
  endfunction

  always_ff @(posedge clk_i) begin
    drain8_q <= rst_ni ? drain_i : '0;
    hidden_length_q <= turn_i ? '0 : hidden_length_q + g_word[Words-1].squares;
    length_q <= inputs_length_i + hidden_length_q;
    if (drain_i.outputs) gain_shift_q <= gain_shift(length_q);
    if (turn_i) bank_q <= !bank_q;

    blame_o.lanes <= '0;
    if (error_valid) begin
      blame_o <= {Lanes'(1) << drain8_q.step, drain8_q.group};
    end else if (op6_i.kind == cascore_net_pkg::OpBack && op6_i.last) begin
      blame_o <= {Lanes'(op6_i.words) << 32'(op6_i.block) % Steps * Words,
                  cascore_net_pkg::NetGroupBits'(32'(op6_i.block) / Steps)};
    end
    if (!rst_ni) bank_q <= 1'b0;
  end

  cascore_net_pkg::words_t read;
  assign read = op3_i.hidden ? op3_i.words : '0;

  cascore_unit_ram #(.Depth(2 * Blocks), .Reads(2)) u_values (
    .clk_i,
    .write_i(drain8_q.words),
    .write_address_i({bank_q, drain8_q.block[BlockBits-1:0]}),
    .values_i(values),
    .read_i({applies_i && op1_i.hidden ? op1_i.words : Words'(0), read}),
    .read_address_i({!bank_q, op1_i.block[BlockBits-1:0], bank_q, op3_i.block[BlockBits-1:0]}),
    .values_o({old_units_o, units_o})
  );

  cascore_unit_ram #(.Bits(SlopeBits), .Depth(Blocks)) u_slopes (
    .clk_i,
    .write_i(drain8_q.words),
    .write_address_i(drain8_q.block[BlockBits-1:0]),
    .values_i(slopes),
    .read_i(read),
    .read_address_i(op3_i.block[BlockBits-1:0]),
    .values_o(back_slopes)
  );

  if (cascore_pkg::OwnValidation != 0) begin : g_validation
    cascore_net_pkg::values_t validation_values;

    for (genvar word = 0; word < Words; word++) begin : g_word
      cascore_pkg::value_t  sum, tanh_value, rectified_q;
      cascore_pkg::weight_t unused_slope;
      logic                 activate;

      assign sum = validation_sums_i[word*ValueBits+:ValueBits];
      assign activate = drain_i.words[word] && rows_i.validates;
      always_ff @(posedge clk_i) if (activate) rectified_q <= sum < 0 ? '0 : sum;
      assign validation_values[word*ValueBits+:ValueBits] =
          recipe_i.tanh ? tanh_value : rectified_q;

      cascore_activation #(.HasSlopes(0)) u_activation (
        .clk_i,
        .look_up_i(activate),
        .sum_i(sum),
        .value_o(tanh_value),
        .slope_o(unused_slope)
      );
    end

    cascore_unit_ram #(.Depth(Blocks)) u_values (
      .clk_i,
      .write_i(drain8_q.words),
      .write_address_i(drain8_q.block[BlockBits-1:0]),
      .values_i(validation_values),
      .read_i(read),
      .read_address_i(op3_i.block[BlockBits-1:0]),
      .values_o(validation_units_o)
    );
  end else begin : g_no_validation
    assign validation_units_o = '0;
  end
endmodule
