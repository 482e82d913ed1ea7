/// Walks the layers of the whole net, in either direction. The outputs are the last.
///
/// A net that is grown has two layers of neurons, and the first has half of them or one more. A net
/// that streams has the layers of its list.
/// Model twin: cascore::layer_ends.
module cascore_layers (
  input  logic                     clk_i,
  input  logic [cascore_pkg::OutputBits-1:0] outputs_i,
  input  cascore_net_pkg::hidden_t hidden_i,
  input  logic                     listed_i,
  input  cascore_net_pkg::hidden_t listed_layers_i,
  /* verilator lint_off UNUSEDSIGNAL */
  input  cascore_net_pkg::field_t  field_i,
  /* verilator lint_on UNUSEDSIGNAL */

  input  logic                     first_i,
  input  logic                     next_i,
  input  logic                     previous_i,
  output cascore_net_pkg::layer_t  layer_o
);
  localparam int HiddenBits = cascore_pkg::HiddenBits;
  localparam int NeuronBits = cascore_net_pkg::NeuronBits;
  localparam int ListStart = cascore_pkg::RecordWords / 2;

  logic [HiddenBits-1:0]    ends[1 << HiddenBits];
  cascore_net_pkg::hidden_t number_q, layers, wanted, its_end, last_q;
  cascore_net_pkg::hidden_t seen_q, newest_q;
  logic                     is_outputs_q;

  assign layers = listed_i ? listed_layers_i : hidden_i >> 1 != 0 ? HiddenBits'(2) : hidden_i;
  // Going back, the end that is needed is that of the layer before the next one.
  assign wanted = first_i ? '0 : previous_i ? number_q - 1'b1 - 1'b1 : number_q + 1'b1;
  assign its_end = listed_i ? ends[wanted] : wanted == 0 ? hidden_i - (hidden_i >> 1) : hidden_i;

  always_ff @(posedge clk_i) begin
    if (field_i.write && field_i.index >= 9'(ListStart)) begin
      ends[HiddenBits'(field_i.index - 9'(ListStart))] <= field_i.entry[HiddenBits-1:0];
    end

    if (first_i || next_i) begin
      number_q <= wanted;
      is_outputs_q <= wanted == layers;
      last_q <= its_end - 1'b1;
      seen_q <= first_i ? '0 : last_q + 1'b1;
      newest_q <= first_i ? '0 : seen_q;
    end else if (previous_i) begin
      number_q <= number_q - 1'b1;
      is_outputs_q <= 1'b0;
      last_q <= seen_q - 1'b1;
      seen_q <= number_q == 1 ? '0 : its_end;
    end
  end

  assign layer_o.is_outputs = is_outputs_q;
  assign layer_o.first =
      is_outputs_q ? NeuronBits'(cascore_net_pkg::FirstOutput) : NeuronBits'(seen_q);
  assign layer_o.last = is_outputs_q
      ? NeuronBits'(cascore_net_pkg::FirstOutput - 1) + NeuronBits'(outputs_i)
          : NeuronBits'(last_q);
  assign layer_o.seen = seen_q;
  assign layer_o.newest = newest_q;
endmodule
