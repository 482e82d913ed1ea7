/// Scales noise, dropout and decay by the gap between the validation and the training loss. The
/// results follow two cycles later, while `ponder_i` is high.
/// Model twin: cascore::Restraint.
module cascore_restraint (
  input  logic                     clk_i,
  input  logic                     ponder_i,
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
  logic              has_gap;

  assign has_gap = gap_length_q != 0;
  assign exponent = 7'(gap_length_q) - 7'(cascore_pkg::MeanFraction + 1);
  assign share = gap_length_q < loss_length_q ? 7'(gap_length_q) - 7'(loss_length_q) : '0;

  function automatic logic [GainBits-1:0] decay(input logic [27:0] setting);
    logic [35:0] scaled;
    scaled = cascore_net_pkg::times_root(setting, exponent - 7'({cooling_i, 1'b0}));
    decay = scaled[35:GainBits] != 0 ? '1 : scaled[GainBits-1:0];
  endfunction

  function automatic logic [2:0] silent(input logic [27:0] setting);
    logic [35:0] halves;
    halves = cascore_net_pkg::times_root(setting, exponent) >> (RangeFraction - 1);
    silent = halves >= 36'(2 * MostDropout) ? 3'(MostDropout) : 3'((halves[3:0] + 1'b1) >> 1);
  endfunction

  always_ff @(posedge clk_i) begin
    if (ponder_i) begin
      gap_length_q <= cascore_net_pkg::bit_length(gap_i);
      loss_length_q <= cascore_net_pkg::bit_length(validation_loss_i);
      {reach_o, dropout_o, shrink_o, pull_o} <= '0;
      if (has_gap) {shrink_o, pull_o} <= {decay(recipe_i.l2_decay), decay(recipe_i.l1_decay)};
      if (has_gap && loss_length_q != 0) begin
        dropout_o <= silent(28'(recipe_i.dropout));
        reach_o <= (cascore_pkg::ValueBits - 1)'(
            cascore_net_pkg::times_root(28'(recipe_i.input_noise), share + 7'sd1)
            >> (RangeFraction - cascore_pkg::ValueFraction));
      end
    end
  end
endmodule
