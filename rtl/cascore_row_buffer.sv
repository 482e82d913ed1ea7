/// Holds the targets and inputs of the rows: of those that arrive, of those in the sweep, and the
/// inputs of the training row before, whose change that sweep applies.
///
/// Words arrive one a cycle: the targets, the bias, the inputs. On the way in, the inputs of a row
/// that is learned get their noise, and their squares are summed. A sweep may start in the cycle
/// after the last word.
module cascore_row_buffer (
  input  logic                      clk_i,
  input  logic                      rst_ni,
  input  logic [cascore_pkg::RegInputsBits-1:0] inputs_i,
  input  logic [cascore_pkg::OutputBits-1:0]    outputs_i,

  input  logic                      valid_i,
  input  cascore_pkg::value_t       value_i,
  input  logic                      for_validation_i,
  input  logic [31:0]               key_i,
  /// Each input moves by up to this, evenly.
  input  logic [cascore_pkg::ValueBits-2:0] reach_i,
  output logic                      last_word_o,
  /// While a net is loaded, the multiplier of the noise scales its start weights.
  input  logic                      lends_i,
  input  cascore_pkg::word_t        draw_i,
  input  cascore_pkg::word_t        range_i,
  output logic signed [31:0]        product_o,

  /// A sweep starts, on the rows that have arrived.
  input  logic                      turn_i,
  output cascore_net_pkg::length_t  length_o,
  /// Each answers a cycle later.
  input  cascore_net_pkg::words_t   old_read_i,
  input  cascore_net_pkg::block_t   old_block_i,
  output cascore_net_pkg::values_t  old_units_o,
  input  cascore_net_pkg::words_t   read_i,
  input  cascore_net_pkg::block_t   block_i,
  output cascore_net_pkg::values_t  units_o,
  output cascore_net_pkg::values_t  validation_units_o,
  input  logic [cascore_pkg::OutputBits-1:0] output_i,
  output cascore_pkg::value_t       target_o,
  output cascore_pkg::value_t       validation_target_o
);
  localparam int Words = cascore_pkg::Words;
  localparam int ValueBits = cascore_pkg::ValueBits;
  localparam int WordBits = cascore_pkg::WordBits;
  localparam int OutputBits = cascore_pkg::OutputBits;
  localparam int Spare = cascore_net_pkg::ValueSpare;
  localparam int Blocks = cascore_net_pkg::InputBlocks;
  localparam int AddressBits = $clog2(3 * Blocks);
  localparam int PairBits = $clog2(2 * Blocks);
  localparam int PlaceBits = cascore_pkg::larger(cascore_pkg::RegInputsBits, OutputBits);
  localparam int HighBits = WordBits - cascore_net_pkg::LengthShift;

  // Three banks of inputs go round, and two of all else.
  logic [AddressBits-1:0] arriving_q, current_q, old_q;
  logic                   bank_q;
  logic [PlaceBits-1:0]   place_q;
  logic                   in_units_q, last_target;

  assign last_target = !in_units_q && place_q + 1'b1 == PlaceBits'(outputs_i);
  assign last_word_o = valid_i && in_units_q && place_q == PlaceBits'(inputs_i);

  always_ff @(posedge clk_i) begin
    if (valid_i) begin
      place_q <= last_target || last_word_o ? '0 : place_q + 1'b1;
      in_units_q <= last_target || (in_units_q && !last_word_o);
    end
    if (turn_i) {arriving_q, current_q, old_q, bank_q} <= {old_q, arriving_q, current_q, !bank_q};
    if (!rst_ni) begin
      {arriving_q, current_q, old_q} <=
          {AddressBits'(0), AddressBits'(Blocks), AddressBits'(2 * Blocks)};
      {bank_q, place_q, in_units_q} <= '0;
    end
  end

  // 1 draw   2 scale the draw   3 add it, and write   4 square   5 sum

  logic [5:1]                    valid_q, bias_q, banks_q;
  logic [3:1]                    for_validation_q;
  logic [PlaceBits-1:0]          place1_q, place2_q, place3_q;
  logic [AddressBits-1:0]        base1_q, base2_q, base3_q;
  cascore_pkg::value_t           value1_q, value2_q, noisy;
  logic [ValueBits-1:0]          value3_q;
  logic signed [WordBits-1:0]    draw_q;
  logic signed [HighBits-1:0]    high_q;
  logic [2*HighBits-1:0]         square_q;
  cascore_net_pkg::length_t      lengths_q[2];
  logic                          unused_bits;

  cascore_saturate #(.InBits(ValueBits + 1), .OutBits(ValueBits)) u_noisy (
    .valid_i(valid_q[2]),
    .value_i((ValueBits + 1)'(value2_q) + product_o[WordBits-1+Spare+:ValueBits+1]),
    .value_o(noisy),
    .saturated_o(unused_bits)
  );

  always_ff @(posedge clk_i) begin
    // A validation row needs no length.
    valid_q <=
        {valid_q[4], valid_q[3] && !for_validation_q[3], valid_q[2:1], valid_i && in_units_q};
    if (!rst_ni) valid_q <= '0;
    if (lends_i || valid_q[1]) begin
      product_o <= $signed(lends_i ? draw_i : draw_q)
                   * $signed(lends_i ? range_i : WordBits'(reach_i) << Spare)
                   + (lends_i ? 0 : 1 << (WordBits - 2));
    end
    if (valid_i || valid_q != 0) begin
      bias_q <= {bias_q[4:1], place_q == 0};
      banks_q <= {banks_q[4:1], !bank_q};
      for_validation_q <= {for_validation_q[2:1], for_validation_i};
      {place3_q, place2_q, place1_q} <= {place2_q, place1_q, place_q};
      {base3_q, base2_q, base1_q} <= {base2_q, base1_q, arriving_q};
      {value3_q, value2_q, value1_q} <= {noisy, value1_q, value_i};

      draw_q <= place_q == 0 || for_validation_i || reach_i == 0
          ? '0 : cascore_net_pkg::draw(key_i, WordBits'(place_q));
      high_q <= HighBits'((WordBits'(value3_q) << Spare) >> cascore_net_pkg::LengthShift);
      square_q <= high_q * high_q;
      if (valid_q[5]) begin
        lengths_q[banks_q[5]] <= (bias_q[5] ? '0 : lengths_q[banks_q[5]]) + 31'(square_q);
      end
    end
  end

  assign length_o = lengths_q[bank_q];

  cascore_net_pkg::words_t word3;
  logic [PlaceBits-1:0]    block3;

  assign word3 = valid_q[3] ? Words'(1) << 32'(place3_q) % Words : '0;
  assign block3 = PlaceBits'(32'(place3_q) / Words);

  cascore_unit_ram #(.Depth(3 * Blocks), .Reads(2)) u_inputs (
    .clk_i,
    .write_i(for_validation_q[3] ? '0 : word3),
    .write_address_i(base3_q + AddressBits'(block3)),
    .values_i({Words{value3_q}}),
    .read_i({old_read_i, read_i}),
    .read_address_i({old_q + AddressBits'(old_block_i), current_q + AddressBits'(block_i)}),
    .values_o({old_units_o, units_o})
  );

  logic [ValueBits-1:0] targets[2 << OutputBits];

  always_ff @(posedge clk_i) begin
    if (valid_i && !in_units_q && !for_validation_i) begin
      targets[{!bank_q, place_q[OutputBits-1:0]}] <= value_i;
    end
    target_o <= targets[{bank_q, output_i}];
  end

  if (cascore_pkg::OwnValidation != 0) begin : g_validation
    logic [ValueBits-1:0] validation_targets[2 << OutputBits];

    cascore_unit_ram #(.Depth(2 * Blocks)) u_validation_inputs (
      .clk_i,
      .write_i(for_validation_q[3] ? word3 : '0),
      .write_address_i(PairBits'({block3, banks_q[3]})),
      .values_i({Words{value3_q}}),
      .read_i,
      .read_address_i(PairBits'({block_i, bank_q})),
      .values_o(validation_units_o)
    );

    always_ff @(posedge clk_i) begin
      if (valid_i && !in_units_q && for_validation_i) begin
        validation_targets[{!bank_q, place_q[OutputBits-1:0]}] <= value_i;
      end
      validation_target_o <= validation_targets[{bank_q, output_i}];
    end
  end else begin : g_no_validation
    assign {validation_units_o, validation_target_o} = '0;
  end
endmodule
