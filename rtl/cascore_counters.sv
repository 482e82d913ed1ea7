/// Counts a run's cycles, useful multiply-accumulates and saturations.
/// Model twin of the MAC count: cascore::pass_macs.
module cascore_counters #(
  /// The number of places that can saturate in one cycle.
  parameter int Sources = 1
) (
  input  logic               clk_i,
  input  logic               restart_i,
  input  logic               busy_i,
  /* verilator lint_off UNUSEDSIGNAL */
  input  cascore_pkg::step_t step_i,
  input  cascore_pkg::op_t   op_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic [Sources-1:0] saturated_i,
  output logic [cascore_pkg::CounterBits-1:0] cycles_o,
  output logic [cascore_pkg::CounterBits-1:0] macs_o,
  output logic [cascore_pkg::CounterBits-1:0] saturations_o
);
  localparam int Bits = cascore_pkg::CounterBits;
  localparam int MacBits = cascore_pkg::LaneBits + 2;

  logic [MacBits-1:0] lanes, macs_q;
  logic [Sources-1:0] saturated_q;
  logic               useful, forward, gradient;

  assign lanes = MacBits'(step_i.lanes);
  assign useful = step_i.job == cascore_pkg::JobOutputs || step_i.job == cascore_pkg::JobValidate
                  || step_i.job == cascore_pkg::JobCandidates;
  assign forward = op_i.forward_unit || op_i.forward_outgoing || op_i.forward_slope;
  assign gradient =
      op_i.gradient_unit || op_i.gradient_back || op_i.gradient_outgoing || op_i.gradient_score;

  always_ff @(posedge clk_i) begin
    if (restart_i) begin
      {cycles_o, macs_o, saturations_o} <= '0;
      {macs_q, saturated_q} <= '0;
    end else if (busy_i) begin
      if (!(forward || gradient || op_i.compare) || !useful) macs_q <= '0;
      else if (op_i.compare) macs_q <= 1;
      else macs_q <= forward && gradient ? lanes << 1 : lanes;
      saturated_q <= saturated_i;

      cycles_o <= cycles_o + 1'b1;
      macs_o <= macs_o + Bits'(macs_q);
      if (saturated_q != 0) saturations_o <= saturations_o + Bits'($countones(saturated_q));
    end
  end
endmodule
