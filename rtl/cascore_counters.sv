/// Counts a run's cycles, useful multiply-accumulates and saturations.
/// Model twins of the MAC count: cascore::Timing::macs and cascore::NetTiming::macs.
module cascore_counters #(
  /// The number of places that can saturate in one cycle.
  parameter int Sources = 1
) (
  input  logic               clk_i,
  input  logic               restart_i,
  input  logic               busy_i,
  /// In this cycle: useful products in each of so many lanes, and in the error unit.
  input  logic [cascore_pkg::LaneBits:0] lanes_i,
  input  logic               forward_i,
  input  logic               gradient_i,
  input  logic               square_i,
  /// And those of a whole net.
  input  logic [cascore_net_pkg::NetWeightBits:0] net_macs_i,
  input  logic [Sources-1:0] saturated_i,
  output logic [cascore_pkg::CounterBits-1:0] cycles_o,
  output logic [cascore_pkg::CounterBits-1:0] macs_o,
  output logic [cascore_pkg::CounterBits-1:0] saturations_o
);
  localparam int Bits = cascore_pkg::CounterBits;
  localparam int MacBits = cascore_pkg::LaneBits + 2;

  logic [MacBits-1:0] lanes, macs_q;
  logic [Sources-1:0] saturated_q;

  assign lanes = MacBits'(lanes_i);

  always_ff @(posedge clk_i) begin
    if (restart_i) begin
      {cycles_o, macs_o, saturations_o} <= '0;
      {macs_q, saturated_q} <= '0;
    end else if (busy_i) begin
      if (forward_i && gradient_i) macs_q <= lanes << 1;
      else macs_q <= forward_i || gradient_i ? lanes : MacBits'(square_i);
      saturated_q <= saturated_i;

      cycles_o <= cycles_o + 1'b1;
      macs_o <= macs_o + (Bits'(macs_q) | Bits'(net_macs_i));
      if (saturated_q != 0) saturations_o <= saturations_o + Bits'($countones(saturated_q));
    end
  end
endmodule
