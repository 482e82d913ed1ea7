/// The delta and the gain of each of a lane's neurons, from when they are known until the next
/// sweep has applied them. It gives the lane its line of weights in stage 1, and in stage 2 what
/// they are multiplied by.
///
/// On the way back it takes those neurons of later layers in turn that have a delta.
module cascore_lane_deltas (
  input  logic                    clk_i,
  /// Forgets every delta.
  input  logic                    clear_i,
  input  logic                    write_i,
  input  cascore_net_pkg::group_t write_group_i,
  input  cascore_net_pkg::delta_t delta_i,
  input  cascore_net_pkg::gain_t  gain_i,

  // Stage 0
  input  logic                    gather_i,
  /* verilator lint_off UNUSEDSIGNAL */
  input  cascore_net_pkg::op_t    op_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic                    has_weights_i,
  /// The line of the block's weights in group 0.
  input  cascore_net_pkg::line_t  block_line_i,
  output logic                    more_o,
  // Stage 1
  output logic                    read_o,
  output cascore_net_pkg::line_t  line_o,
  input  logic [2:0]              kind1_i,
  input  cascore_net_pkg::gain_t  decay_i,
  // Stage 2
  output logic                    moves_o,
  output cascore_net_pkg::gain_t  factor_o
);
  localparam int Groups = cascore_net_pkg::Groups;
  localparam int GroupBits = cascore_net_pkg::NetGroupBits;
  localparam int GainBits = cascore_pkg::GainBits;
  localparam int DeltaBits = cascore_net_pkg::DeltaBits;

  (* ram_style = "distributed" *) logic [GainBits+DeltaBits-1:0] entries[Groups];
  logic [GainBits+DeltaBits-1:0] entry_q;
  // A bit for each group: it has a delta; it had when this layer began; this block still needs it.
  logic [Groups-1:0]       blamed_q, later_q, left_q, rest;
  cascore_net_pkg::group_t group;
  logic                    back, blamed1_q;

  function automatic logic [GroupBits-1:0] lowest(input logic [Groups-1:0] groups);
    lowest = '0;
    for (int i = Groups - 1; i >= 0; i--) if (groups[i]) lowest = GroupBits'(i);
  endfunction

  assign back = op_i.kind == cascore_net_pkg::OpBack;
  assign rest = left_q & (left_q - 1'b1);
  assign more_o = rest != 0;

  always_comb begin
    group = op_i.group;
    if (back) group = lowest(left_q);
  end

  always_ff @(posedge clk_i) begin
    read_o <= back ? left_q != 0 : has_weights_i;
    if (back || has_weights_i) begin
      line_o <= block_line_i + cascore_net_pkg::LineBits'(group);
      entry_q <= entries[group];
      blamed1_q <= blamed_q[group];
    end

    if (gather_i) {later_q, left_q} <= {2{blamed_q}};
    else if (back) left_q <= op_i.last ? later_q : rest;

    if (has_weights_i && op_i.last) blamed_q[op_i.group] <= 1'b0;
    if (write_i) begin
      entries[write_group_i] <= {gain_i, delta_i};
      blamed_q[write_group_i] <= delta_i != 0;
    end
    if (clear_i) blamed_q <= '0;

    unique case (kind1_i)
      cascore_net_pkg::OpShrink, cascore_net_pkg::OpPull: {moves_o, factor_o} <= {read_o, decay_i};
      cascore_net_pkg::OpBack: begin
        moves_o <= read_o;
        factor_o <= read_o ? GainBits'($signed(entry_q[DeltaBits-1:0])) : '0;
      end
      default: begin
        moves_o <= read_o && blamed1_q;
        factor_o <= read_o && blamed1_q ? entry_q[DeltaBits+:GainBits] : '0;
      end
    endcase
  end
endmodule
