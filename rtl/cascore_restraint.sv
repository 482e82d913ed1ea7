/// Scales noise, dropout and decay by the gap between the validation and the training loss. While
/// `ponder_i` is high and `turn_i` counts, it works out one of them in each cycle.
/// Model twin: cascore::Restraint.
module cascore_restraint (
  input  logic                     clk_i,
  input  logic                     ponder_i,
  input  logic [1:0]               turn_i,
  /* verilator lint_off UNUSEDSIGNAL */
  input  cascore_net_pkg::recipe_t recipe_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  cascore_pkg::error_t      gap_i,
  input  cascore_pkg::error_t      validation_loss_i,
  input  logic [2:0]               cooling_i,
  output logic [cascore_pkg::ValueBits-2:0] reach_o,
  output logic [2:0]               dropout_o,
  output logic [cascore_pkg::GainBits-2:0]  shrink_o,
  output logic [cascore_pkg::GainBits-2:0]  pull_o
);
  localparam int GainBits = cascore_pkg::GainBits - 1;
  localparam int RangeFraction = cascore_pkg::RangeFraction;
  localparam int MostDropout = 4;

  logic [4:0]        gap_length_q, loss_length_q;
  logic signed [6:0] exponent, share;

  assign exponent = 7'(gap_length_q) - 7'(cascore_pkg::MeanFraction + 1);
  assign share = gap_length_q < loss_length_q ? 7'(gap_length_q) - 7'(loss_length_q) : '0;

  function automatic logic [35:0] scaled(input logic [1:0] turn);
    logic [27:0]       setting;
    logic signed [6:0] power;
    setting = turn == 0 ? recipe_i.l2_decay : turn == 1 ? recipe_i.l1_decay
            : turn == 2 ? 28'(recipe_i.dropout) : 28'(recipe_i.input_noise);
    power = turn == 3 ? share + 7'sd1 : turn == 2 ? exponent : exponent - 7'({cooling_i, 1'b0});
    scaled = gap_length_q == 0 || (turn[1] && loss_length_q == 0)
        ? '0 : cascore_net_pkg::times_root(setting, power);
  endfunction

  logic [35:0]         scaled_q, halves;
  logic [1:0]          turn_q;
  logic [GainBits-1:0] gain;

  assign halves = scaled_q >> (RangeFraction - 1);
  assign gain = scaled_q[35:GainBits] != 0 ? '1 : scaled_q[GainBits-1:0];

  always_ff @(posedge clk_i) begin
    if (ponder_i) begin
      gap_length_q <= cascore_net_pkg::bit_length(gap_i);
      loss_length_q <= cascore_net_pkg::bit_length(validation_loss_i);
      {scaled_q, turn_q} <= {scaled(turn_i), turn_i};
      unique case (turn_q)
        0: shrink_o <= gain;
        1: pull_o <= gain;
        2: dropout_o <= halves >> 3 != 0 ? 3'(MostDropout) : 3'((halves[3:0] + 1'b1) >> 1);
        3: reach_o <= scaled_q[RangeFraction-cascore_pkg::ValueFraction+:cascore_pkg::ValueBits-1];
      endcase
    end
  end
endmodule
