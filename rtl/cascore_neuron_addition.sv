/// Picks the candidate to install, and keeps the shape of the growing net.
/// Scores arrive in the order of the pool. The lowest error wins, and the first of equals.
module cascore_neuron_addition (
  input  logic                clk_i,
  input  logic                restart_i,
  input  logic [cascore_pkg::RegInputsBits-1:0] inputs_i,
  input  logic [cascore_pkg::HiddenBits-1:0]    layer_width_i,

  /// Forgets the scores so far. The winner stays until the next score.
  input  logic                new_contest_i,
  input  logic                score_valid_i,
  input  cascore_pkg::mean_t  score_i,
  input  cascore_pkg::source_t source_i,
  output logic [cascore_pkg::PoolBits-1:0] winner_o,
  output cascore_pkg::source_t winner_source_o,
  /// The ones' complement of the winner's error; of zero until the first score.
  output cascore_pkg::mean_t  winner_merit_o,

  /// A neuron, or a source with so many outputs, has been installed or recalled.
  input  logic                add_i,
  input  cascore_pkg::index_t width_i,
  output logic [cascore_pkg::HiddenBits-1:0] hidden_o,
  output cascore_pkg::index_t units_o,
  /// The leading units that the next neuron sees: all but those of its own layer.
  output cascore_pkg::index_t fan_in_o
);
  localparam int IndexBits = cascore_pkg::IndexBits;

  logic [cascore_pkg::PoolBits-1:0] candidate_q;
  cascore_pkg::index_t               next_units;

  assign next_units = units_o + width_i;

  always_ff @(posedge clk_i) begin
    if (new_contest_i) begin
      candidate_q <= '0;
      winner_merit_o <= '1;
    end else if (score_valid_i) begin
      candidate_q <= candidate_q + 1'b1;
      if (candidate_q == 0 || ~score_i > winner_merit_o) begin
        winner_o <= candidate_q;
        winner_source_o <= source_i;
        winner_merit_o <= ~score_i;
      end
    end

    if (restart_i) begin
      {hidden_o, winner_o, winner_source_o} <= '0;
      {units_o, fan_in_o} <= {2{IndexBits'(inputs_i) + 1'b1}};
    end else if (add_i) begin
      hidden_o <= hidden_o + 1'b1;
      units_o <= next_units;
      if (units_o - fan_in_o + width_i >= IndexBits'(layer_width_i)) fan_in_o <= next_units;
    end
  end
endmodule
