/// The gain of each of a lane's neurons, until the next sweep has applied it, and a list of those
/// that have a delta in this row. It gives the lane its line of weights in stage 1, and in stage 2
/// what they are multiplied by.
module cascore_lane_deltas (
  input  logic                    clk_i,
  /// A sweep starts, and empties the list.
  input  logic                    turn_i,
  input  logic                    write_i,
  input  cascore_net_pkg::group_t write_group_i,
  input  cascore_net_pkg::delta_t delta_i,
  input  cascore_net_pkg::gain_t  gain_i,

  // Stage 0. On the way back, each block takes those that were in the list at `gather_i`.
  input  logic                    gather_i,
  input  logic                    back_i,
  input  logic                    last_i,
  input  logic                    has_weights_i,
  input  cascore_net_pkg::group_t group_i,
  /// The line of the block's weights in group 0.
  input  cascore_net_pkg::line_t  block_line_i,
  output logic                    more_o,
  // Stage 1
  output logic                    read_o,
  output cascore_net_pkg::line_t  line_o,
  input  logic                    applies_i,
  input  logic                    decays_i,
  input  cascore_net_pkg::gain_t  decay_i,
  // Stage 2
  output logic                    takes_o,
  output cascore_net_pkg::gain_t  factor_o
);
  localparam int Groups = cascore_net_pkg::Groups;
  localparam int GroupBits = cascore_net_pkg::NetGroupBits;
  localparam int GainBits = cascore_pkg::GainBits;
  localparam int DeltaBits = cascore_net_pkg::DeltaBits;

  (* ram_style = "distributed" *) logic [GainBits-1:0]            gains[Groups];
  (* ram_style = "distributed" *) logic [GroupBits+DeltaBits-1:0] list[Groups];
  logic [GroupBits:0]      count_q, later_q, left_q;
  cascore_net_pkg::group_t listed;
  cascore_net_pkg::delta_t delta, delta_q;
  cascore_net_pkg::gain_t  gain_q;
  logic                    takes_q;

  assign {listed, delta} = list[left_q[GroupBits-1:0] - 1'b1];
  assign more_o = left_q[GroupBits:1] != 0;

  always_ff @(posedge clk_i) begin
    if (write_i) gains[write_group_i] <= gain_i;
    if (write_i && delta_i != 0) begin
      list[count_q[GroupBits-1:0]] <= {write_group_i, delta_i};
      count_q <= count_q + 1'b1;
    end
    if (turn_i) count_q <= '0;
    if (gather_i) {later_q, left_q} <= {2{count_q}};
    else if (back_i && last_i) left_q <= later_q;
    else if (back_i && left_q != 0) left_q <= left_q - 1'b1;

    takes_q <= back_i && left_q != 0;
    read_o <= has_weights_i || (back_i && left_q != 0);
    if (back_i || has_weights_i) begin
      line_o <= block_line_i + cascore_net_pkg::LineBits'({back_i ? listed : group_i});
      {gain_q, delta_q} <= {gains[group_i], delta};
    end

    takes_o <= takes_q;
    factor_o <= takes_q ? GainBits'(delta_q) : decays_i ? decay_i : applies_i ? gain_q : '0;
  end
endmodule
