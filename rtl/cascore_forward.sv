/// An exact sum of weight x value products, rounded once to a value; a tie goes up.
/// It multiplies in stage 1, adds in stage 2, and shows the rounded sum in stage 3.
module cascore_forward (
  input  logic                 clk_i,
  // Stage 1
  input  logic                 multiply_i,
  input  cascore_pkg::weight_t weight_i,
  input  cascore_pkg::value_t  value_i,
  // Stage 2
  input  logic                 add_i,
  /// Starts a new sum, from `offset_i`.
  input  logic                 first_i,
  input  cascore_pkg::value_t  offset_i,
  // Stage 3
  input  logic                 round_i,
  output cascore_pkg::value_t  result_o,
  output logic                 saturated_o
);
  localparam int Bits = cascore_pkg::ForwardBits;
  localparam int Fraction = cascore_pkg::WeightFraction;
  localparam int ProductBits = cascore_pkg::WeightBits + cascore_pkg::ValueBits;

  logic signed [ProductBits-1:0] product_q;
  logic signed [Bits-1:0]        start;
  logic signed [Bits-1:0]        sum_q;

  // Starting half a step up makes dropping the fraction round to nearest.
  assign start = Bits'($signed({offset_i, 1'b1, (Fraction - 1)'(0)}));

  always_ff @(posedge clk_i) begin
    if (multiply_i) product_q <= $signed(weight_i & cascore_pkg::ForwardMask) * value_i;
    if (add_i) sum_q <= (first_i ? start : sum_q) + Bits'(product_q);
  end

  cascore_saturate #(.InBits(Bits - Fraction), .OutBits(cascore_pkg::ValueBits)) u_saturate (
    .valid_i(round_i),
    .value_i(sum_q[Bits-1:Fraction]),
    .value_o(result_o),
    .saturated_o
  );
endmodule
