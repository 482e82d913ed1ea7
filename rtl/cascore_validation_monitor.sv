/// Remembers the best net, as a neuron count and the buffer that holds its output weights, and
/// says when growth has stopped paying. The earlier net wins a tie.
module cascore_validation_monitor (
  input  logic                clk_i,
  input  logic                restart_i,
  input  logic [cascore_pkg::HiddenBits-1:0] patience_i,
  /// The current net.
  input  logic [cascore_pkg::HiddenBits-1:0] hidden_i,
  input  logic [1:0]          buffer_i,
  /// Keeps the current net if this validation error is the lowest so far.
  input  logic                scored_i,
  input  cascore_pkg::error_t error_i,
  /// Keeps the current net whatever its error.
  input  logic                keep_i,
  output logic [cascore_pkg::HiddenBits-1:0] best_hidden_o,
  output logic [1:0]          best_buffer_o,
  output logic                overlearning_o
);
  cascore_pkg::error_t best_error_q;

  always_ff @(posedge clk_i) begin
    if (restart_i) begin
      best_hidden_o <= '0;
      best_buffer_o <= '0;
    end else if (keep_i || (scored_i && (hidden_i == 0 || error_i < best_error_q))) begin
      best_hidden_o <= hidden_i;
      best_buffer_o <= buffer_i;
      best_error_q <= error_i;
    end
  end

  assign overlearning_o = hidden_i - best_hidden_o >= patience_i;
endmodule
