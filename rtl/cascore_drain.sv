/// Takes the values of a group out of the lanes, from stage 7 of its last block: those of neurons
/// a block in each cycle, and outputs one by one.
module cascore_drain (
  input  logic                    clk_i,
  input  logic                    rst_ni,
  input  logic                    turn_i,
  /* verilator lint_off UNUSEDSIGNAL */
  input  cascore_net_pkg::op_t    op6_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output cascore_net_pkg::drain_t drain_o
);
  localparam int Words = cascore_pkg::Words;
  localparam int BlockBits = cascore_net_pkg::BlockBits;

  cascore_pkg::lanes_t                lanes_q;  // Those that are left, from the one at hand.
  cascore_pkg::lane_t                 step_q;
  cascore_net_pkg::group_t            group_q;
  logic [cascore_pkg::OutputBits-1:0] index_q;
  logic                               outputs_q;

  assign drain_o.neurons = !outputs_q && lanes_q[Words-1:0] != 0;
  assign drain_o.outputs = outputs_q && lanes_q[0];
  assign drain_o.step = step_q;
  assign drain_o.group = group_q;
  assign drain_o.block = BlockBits'(32'(group_q) * cascore_net_pkg::Steps) + BlockBits'(step_q);
  assign drain_o.words = outputs_q ? '0 : lanes_q[Words-1:0];
  assign drain_o.index = index_q;

  always_ff @(posedge clk_i) begin
    if (lanes_q != 0) begin
      lanes_q <= outputs_q ? lanes_q >> 1 : lanes_q >> Words;
      step_q <= step_q + 1'b1;
    end
    if (op6_i.kind == cascore_net_pkg::OpRow && op6_i.last) begin
      lanes_q <= op6_i.lanes;
      step_q <= '0;
      group_q <= op6_i.group;
      outputs_q <= 32'(op6_i.group) >= cascore_net_pkg::HiddenGroups;
    end

    if (turn_i) index_q <= '0;
    else if (drain_o.outputs) index_q <= index_q + 1'b1;
    if (!rst_ni) {lanes_q, outputs_q} <= '0;
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) if (rst_ni && op6_i.kind == cascore_net_pkg::OpRow && op6_i.last) begin
    no_value_is_overwritten: assert (lanes_q >> (outputs_q ? 1 : Words) == 0);
  end
`endif
endmodule
