/// Remembers the best net, as a neuron count and the buffer that holds its output weights, and
/// says when growth has stopped paying. The earlier net wins a tie.
module cascore_validation_monitor (
  input  logic                clk_i,
  /// Starts from this best net, in buffer 0.
  input  logic                restart_i,
  input  logic [cascore_pkg::HiddenBits-1:0] first_hidden_i,
  input  cascore_pkg::error_t first_error_i,
  input  logic [cascore_pkg::HiddenBits-1:0] patience_i,
  /// The current net.
  input  logic [cascore_pkg::HiddenBits-1:0] hidden_i,
  input  logic [1:0]          buffer_i,
  /// Keeps the current net if this error is the lowest so far: that on the validation rows or,
  /// without any, on the training rows.
  input  logic                scored_i,
  input  cascore_pkg::error_t error_i,
  /// Keeps the current net whatever its error.
  input  logic                keep_i,
  /// The current net becomes the best in this cycle.
  output logic                kept_o,
  output logic [cascore_pkg::HiddenBits-1:0] best_hidden_o,
  output logic [1:0]          best_buffer_o,
  output cascore_pkg::error_t best_error_o,
  /// Follows the best net by a cycle.
  output logic                overlearning_o
);
  logic better;

  assign better = scored_i && (hidden_i == 0 || error_i < best_error_o);
  assign kept_o = keep_i || better;

  always_ff @(posedge clk_i) begin
    if (restart_i) begin
      best_hidden_o <= first_hidden_i;
      best_buffer_o <= '0;
      best_error_o <= first_error_i;
    end else if (kept_o) begin
      best_hidden_o <= hidden_i;
      best_buffer_o <= buffer_i;
      if (better) best_error_o <= error_i;
    end
    overlearning_o <= hidden_i - best_hidden_o >= patience_i;
  end
endmodule
