/// Sums what the rows of a pass come to in one network, beside its error unit.
/// Model twin: cascore::RowErrors.
module cascore_loss (
  input  logic                  clk_i,
  input  logic                  clear_i,
  input  logic [cascore_pkg::OutputBits-1:0] outputs_i,
  input  logic                  hinge_i,
  input  logic                  valid_i,
  input  logic [cascore_pkg::OutputBits-1:0] index_i,
  input  cascore_pkg::value_t   target_i,
  input  cascore_net_pkg::compared_t compared_i,

  output cascore_pkg::sum_t     squares_o,
  /// Each error times its size up to 1, so that a few wild rows do not drown the rest.
  output cascore_pkg::sum_t     loss_o,
  /// Misclassified rows.
  output cascore_net_pkg::row_t misses_o
);
  localparam int SumBits = cascore_pkg::SumBits;
  localparam int ValueBits = cascore_pkg::ValueBits;

  logic [1:0]           valid_q;
  logic [ValueBits-1:0] size_q;
  cascore_pkg::value_t  best_q, value;
  logic                 best_is_right_q, last_q;

  assign value = compared_i.value;

  always_ff @(posedge clk_i) begin
    valid_q <= {valid_q[0], valid_i};
    if (valid_i) begin
      if (index_i == 0 || value > best_q) {best_q, best_is_right_q} <= {value, target_i > 0};
      last_q <= index_i + 1'b1 == outputs_i;
    end
    if (valid_q[0]) begin
      size_q <= cascore_pkg::negated_if(compared_i.error[ValueBits-1], compared_i.error);
      // A single output stands for two classes, by its sign.
      if (last_q && hinge_i && (outputs_i != 1 || best_q > 0) != best_is_right_q) begin
        misses_o <= misses_o + 1'b1;
      end
    end
    if (valid_q[1]) begin
      squares_o <= squares_o + SumBits'(compared_i.square);
      loss_o <= loss_o + (size_q < cascore_pkg::ValueOne ? SumBits'(compared_i.square)
                          : SumBits'(size_q) << cascore_pkg::ValueFraction);
    end
    if (clear_i) {squares_o, loss_o, misses_o} <= '0;
  end
endmodule
