/// Takes the array over the whole net: layer by layer, group by group, and block by block. If a row
/// that is learned has an error, it then goes back over the hidden layers, last first. There each
/// block takes a cycle for each later neuron with a delta, in the fullest lane.
///
/// A block waits until the layer before has written it, and a group's last block until the values
/// of the group before have left the lanes.
/// Model twin: cascore::SweepCosts.
module cascore_sweep (
  input  logic                    clk_i,
  input  logic                    rst_ni,
  input  logic [cascore_pkg::RegInputsBits-1:0] inputs_i,
  /// Only while idle. The layers must start over in the same cycle.
  input  logic                    start_i,
  input  cascore_net_pkg::op_e    kind_i,
  output logic                    idle_o,
  /// Pulses once every output has been compared with its target.
  output logic                    compared_o,

  input  cascore_net_pkg::layer_t layer_i,
  output logic                    next_layer_o,
  output logic                    previous_layer_o,

  output cascore_net_pkg::op_t    op_o,
  /// An output has a delta.
  input  logic                    blamed_i,
  /// The lanes take note of the neurons that have a delta, and say if one is left after this cycle.
  output logic                    gather_o,
  input  logic                    more_i
);
  localparam int Lanes = cascore_pkg::Lanes;
  localparam int Words = cascore_pkg::Words;
  localparam int Steps = cascore_net_pkg::Steps;
  localparam int GroupBits = cascore_net_pkg::NetGroupBits;
  localparam int BlockBits = cascore_net_pkg::BlockBits;
  // Cycles after a last block: until a value can be read, less the group's steps; until an output's
  // delta is in its lane, less the group's outputs; and until a neuron's is.
  localparam int ValueDelay = 5;
  localparam int CompareDelay = 9;
  localparam int DeltaDelay = 8;
  localparam int WaitBits = $clog2(Lanes + CompareDelay);

  typedef enum logic [2:0] {Idle, Forward, Compare, Gather, Back, Drain} state_e;

  state_e                  state_q;
  cascore_net_pkg::op_e    kind_q;
  cascore_net_pkg::group_t offset_q, group;  // From the layer's first group, and in the net.
  cascore_net_pkg::block_t block_q, block;
  logic                    hidden_q, first_q;
  logic [WaitBits-1:0]     value_wait_q, wait_q;

  int unsigned first_neuron, last_neuron, last_unit;
  logic        back, last_group, last_of_kind, last_block, go;

  assign back = state_q == Back;
  assign first_neuron = 32'(layer_i.first);
  assign last_neuron = 32'(layer_i.last);
  assign last_unit = back ? last_neuron : hidden_q ? 32'(layer_i.seen) - 1 : 32'(inputs_i);
  assign group = GroupBits'(first_neuron / Lanes) + offset_q;
  assign last_group = group == GroupBits'(last_neuron / Lanes);
  assign block = back ? BlockBits'(first_neuron / Words) + block_q : block_q;
  assign last_of_kind = block == BlockBits'(last_unit / Words);
  assign last_block = last_of_kind && (hidden_q || layer_i.seen == 0);
  assign go = state_q == Forward && !(last_block && wait_q != 0)
      && !(hidden_q && value_wait_q != 0 && block_q >= BlockBits'(32'(layer_i.newest) / Words));

  assign idle_o = state_q == Idle;
  assign compared_o = state_q == Compare && wait_q == 0;
  assign gather_o = state_q == Gather;
  assign next_layer_o = go && last_block && last_group && !layer_i.is_outputs;
  assign previous_layer_o =
      (state_q == Drain || (state_q == Compare && blamed_i)) && wait_q == 0 && layer_i.seen != 0;

  assign op_o.kind = back ? cascore_net_pkg::OpBack : go ? kind_q : cascore_net_pkg::OpNone;
  assign op_o.first = first_q;
  assign op_o.last = back ? !more_i : last_block;
  assign op_o.group = group;
  assign op_o.hidden = hidden_q;
  assign op_o.block = block;
  assign op_o.lanes = Lanes'(cascore_net_pkg::span_mask(
      offset_q == 0, 6'(first_neuron % Lanes), last_group, 6'(last_neuron % Lanes)));
  assign op_o.words = Words'(cascore_net_pkg::span_mask(
      back && block_q == 0, 6'(first_neuron % Words),
      last_of_kind, 6'(last_unit % Words)));

  always_ff @(posedge clk_i) begin
    if (value_wait_q != 0) value_wait_q <= value_wait_q - 1'b1;
    if (wait_q != 0) wait_q <= wait_q - 1'b1;

    unique case (state_q)
      Idle: if (start_i) begin
        state_q <= Forward;
        kind_q <= kind_i;
        {offset_q, block_q, hidden_q, value_wait_q, wait_q} <= '0;
        first_q <= 1'b1;
      end
      Forward: if (go) begin
        first_q <= last_block;
        block_q <= last_of_kind ? '0 : block_q + 1'b1;
        if (last_of_kind) hidden_q <= !last_block;
        if (last_block) begin
          offset_q <= last_group ? '0 : offset_q + 1'b1;
          wait_q <= layer_i.is_outputs ? WaitBits'(Lanes - 1) : WaitBits'(Steps - 1);
        end
        if (next_layer_o) value_wait_q <= WaitBits'(ValueDelay + Steps - 1);
        if (last_block && last_group && layer_i.is_outputs) begin
          state_q <= Compare;
          wait_q <= WaitBits'(CompareDelay - 1) + WaitBits'(last_neuron % Lanes);
        end
      end
      Compare, Drain: if (wait_q == 0) state_q <= previous_layer_o ? Gather : Idle;
      Gather: begin
        state_q <= Back;
        block_q <= '0;
        hidden_q <= 1'b1;
      end
      Back: begin
        first_q <= !more_i;
        if (!more_i) block_q <= block_q + 1'b1;
        if (!more_i && last_of_kind) begin
          state_q <= Drain;
          wait_q <= WaitBits'(DeltaDelay - 2);
        end
      end
      default: ;
    endcase

    if (!rst_ni) state_q <= Idle;
  end
endmodule
