/// Divides a sum by its rows, a bit in each cycle. The average is rounded down to a mean, and is
/// there while `done_o` is high: ScaledSumBits + 1 cycles after the start.
module cascore_average (
  input  logic                     clk_i,
  input  logic                     rst_ni,
  input  logic                     start_i,
  input  cascore_pkg::scaled_sum_t sum_i,
  /// Must hold still.
  input  cascore_net_pkg::row_t    rows_i,
  output logic                     done_o,
  output cascore_pkg::error_t      average_o
);
  localparam int Bits = cascore_pkg::ScaledSumBits;
  localparam int RowBits = cascore_pkg::RowBits;
  localparam int ErrorBits = cascore_pkg::MeanBits - 1;
  localparam int StepBits = $clog2(Bits + 1);

  // The sum leaves at the top as the quotient enters at the bottom.
  logic [Bits-1:0]       number_q;
  cascore_net_pkg::row_t remainder_q;
  logic [RowBits:0]      part;
  logic [StepBits-1:0]   left_q;
  logic                  fits;

  assign part = {remainder_q, number_q[Bits-1]};
  assign fits = part >= {1'b0, rows_i};
  assign average_o = number_q[Bits-1:ErrorBits] != 0 ? '1 : number_q[ErrorBits-1:0];

  always_ff @(posedge clk_i) begin
    done_o <= left_q == 1;
    if (start_i) begin
      number_q <= sum_i;
      remainder_q <= '0;
      left_q <= StepBits'(Bits);
    end else if (left_q != 0) begin
      number_q <= {number_q[Bits-2:0], fits};
      remainder_q <= part[RowBits-1:0] - (fits ? rows_i : '0);
      left_q <= left_q - 1'b1;
    end
    if (!rst_ni) {left_q, done_o} <= '0;
  end
endmodule
