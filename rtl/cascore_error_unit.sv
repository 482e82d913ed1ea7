/// Compares outputs with their targets, one a cycle, and sums the squares of the errors.
/// An error appears a cycle after its output, and is in the sum three cycles after it.
module cascore_error_unit (
  input  logic                       clk_i,
  /// Starts a new sum.
  input  logic                       clear_i,
  /// An output beyond its target has no error.
  input  logic                       hinge_i,
  input  logic                       valid_i,
  input  cascore_pkg::value_t        output_i,
  input  cascore_pkg::value_t        target_i,
  input  logic [cascore_pkg::ValueBits-2:0] threshold_i,
  output logic                       saturated_o,
  output cascore_net_pkg::compared_t compared_o,
  /// An error in the sum is as large as the threshold.
  output logic                       missed_o,
  output cascore_pkg::sum_t          sum_o
);
  localparam int Bits = cascore_pkg::ValueBits;

  cascore_pkg::value_t      difference, error_q;
  logic [1:0]               valid_q;
  logic signed [2*Bits-1:0] square_q;

  cascore_saturate #(.InBits(Bits + 1), .OutBits(Bits)) u_saturate (
    .valid_i,
    .value_i((Bits + 1)'(output_i) - (Bits + 1)'(target_i)),
    .value_o(difference),
    .saturated_o
  );

  always_ff @(posedge clk_i) begin
    valid_q <= {valid_q[0], valid_i};
    if (valid_i) error_q <= hinge_i && difference[Bits-1] == target_i[Bits-1] ? '0 : difference;
    if (valid_q[0]) begin
      square_q <= error_q * error_q;
      if (cascore_pkg::negated_if(error_q[Bits-1], error_q) >= {1'b0, threshold_i}) begin
        missed_o <= 1'b1;
      end
    end
    if (valid_q[1]) sum_o <= sum_o + cascore_pkg::SumBits'(square_q);
    if (clear_i) {sum_o, missed_o} <= '0;
  end

  assign compared_o = {output_i, error_q, square_q};
endmodule
