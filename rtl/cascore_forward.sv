/// An exact sum of weight x value products, rounded once to a value; a tie goes up.
/// It multiplies a block in stage 1, adds in stage 2, and shows the rounded sum in stage 3.
module cascore_forward (
  input  logic                      clk_i,
  // Stage 1
  input  logic                      multiply_i,
  input  cascore_net_pkg::weights_t weights_i,
  input  cascore_net_pkg::values_t  values_i,
  // Stage 2
  input  logic                      add_i,
  /// Starts a new sum, from `offset_i`.
  input  logic                      first_i,
  input  cascore_pkg::value_t       offset_i,
  // Stage 3
  input  logic                      round_i,
  output cascore_pkg::value_t       result_o,
  output logic                      saturated_o
);
  localparam int Words = cascore_pkg::Words;
  localparam int Bits = cascore_pkg::ForwardBits;
  localparam int Fraction = cascore_pkg::WeightFraction;
  localparam int WeightBits = cascore_pkg::WeightBits;
  localparam int ValueBits = cascore_pkg::ValueBits;

  logic signed [Bits-1:0] start, sum_q;

  // Starting half a step up makes dropping the fraction round to nearest.
  assign start = Bits'($signed({offset_i, 1'b1, (Fraction - 1)'(0)}));

  for (genvar word = 0; word < Words; word++) begin : g_word
    logic signed [WeightBits+ValueBits-1:0] product_q;
    logic signed [Bits-1:0]                 total;

    always_ff @(posedge clk_i) begin
      if (multiply_i) begin
        product_q <= $signed(weights_i[word*WeightBits+:WeightBits] & cascore_pkg::ForwardMask)
                     * $signed(values_i[word*ValueBits+:ValueBits]);
      end
    end

    if (word == 0) begin : g_first
      assign total = Bits'(product_q);
    end else begin : g_later
      assign total = g_word[word-1].total + Bits'(product_q);
    end
  end

  always_ff @(posedge clk_i) if (add_i) sum_q <= (first_i ? start : sum_q) + g_word[Words-1].total;

  cascore_saturate #(.InBits(Bits - Fraction), .OutBits(ValueBits)) u_saturate (
    .valid_i(round_i),
    .value_i(sum_q[Bits-1:Fraction]),
    .value_o(result_o),
    .saturated_o
  );
endmodule
