/// Takes a sixteenth of a gradient from a weight that has 14 more fraction bits, so that tiny
/// updates add up. The extra bits are in the entry's state word. They start at one half, which
/// makes the weight proper the nearest one. The gradient comes one stage before its entry.
/// Model twin: cascore::FixedArithmetic::nudge.
module cascore_delta_rule #(
  parameter int GradientBits = 37,
  parameter int GradientFraction = 28
) (
  input  logic                    clk_i,
  input  logic                    take_i,
  /* verilator lint_off UNUSEDSIGNAL */
  input  logic [GradientBits-1:0] gradient_i,
  input  cascore_pkg::entry_t     entry_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic                    valid_i,
  input  logic                    fresh_i,
  output cascore_pkg::entry_t     entry_o,
  output logic                    saturated_o
);
  localparam int WordBits = cascore_pkg::WordBits;
  localparam int WeightBits = cascore_pkg::WeightBits;
  localparam int RemainderBits = 14;
  localparam int FineBits = WeightBits + RemainderBits;
  localparam int Dropped = GradientFraction + 4 - cascore_pkg::WeightFraction - RemainderBits;
  localparam int Bits = cascore_pkg::larger(FineBits, GradientBits - Dropped) + 1;

  logic signed [GradientBits-Dropped-1:0] change_q;
  logic                                   round_up_q;
  logic [RemainderBits-1:0]               remainder;
  logic signed [FineBits-1:0]             fine, limited;
  logic signed [Bits-1:0]                 moved;
  cascore_pkg::weight_t                   weight;

  always_ff @(posedge clk_i) begin
    if (take_i) {change_q, round_up_q} <= gradient_i[GradientBits-1:Dropped-1];
  end

  assign remainder = fresh_i ? 1 << (RemainderBits - 1) : entry_i[WordBits+:RemainderBits];
  assign fine = {entry_i[WeightBits-1:0], remainder};
  assign moved = Bits'(fine) - Bits'(change_q) - Bits'($signed({1'b0, round_up_q}));

  cascore_saturate #(.InBits(Bits), .OutBits(FineBits)) u_saturate (
    .valid_i,
    .value_i(moved),
    .value_o(limited),
    .saturated_o
  );

  assign weight = limited[FineBits-1:RemainderBits];
  assign entry_o = {WordBits'(limited[RemainderBits-1:0]), WordBits'(weight)};
endmodule
