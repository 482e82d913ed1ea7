/// The network that guards against overlearning: a forward and an error path of its own, on the
/// weights that it shares with the training network. It has no gradient path, so the validation
/// rows cannot reach a weight.
module cascore_validation_network (
  input  logic                 clk_i,
  input  logic                 pass_start_i,
  input  logic                 hinge_i,
  input  cascore_pkg::lanes_t  active_i,
  /* verilator lint_off UNUSEDSIGNAL */
  input  cascore_pkg::ops_t    ops_i,
  input  cascore_pkg::words_t  words_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic [cascore_pkg::Lanes*cascore_pkg::WeightBits-1:0] weights_i,
  /// The squared error over the whole pass.
  output cascore_pkg::sum_t    error_sum_o,
  output logic [cascore_pkg::Lanes:0] saturated_o
);
  localparam int Lanes = cascore_pkg::Lanes;
  localparam int WeightBits = cascore_pkg::WeightBits;

  logic [cascore_pkg::ValueBits-1:0] outputs[Lanes];
  cascore_pkg::value_t                unused_error;

  for (genvar lane = 0; lane < Lanes; lane++) begin : g_lane
    cascore_pkg::value_t result, output_q;
    logic                complete;

    cascore_forward u_forward (
      .clk_i,
      .multiply_i(active_i[lane] && ops_i.op1.forward_unit),
      .weight_i(weights_i[lane*WeightBits+:WeightBits]),
      .value_i(words_i.unit),
      .add_i(active_i[lane] && ops_i.op2.forward_unit),
      .first_i(ops_i.op2.first),
      .offset_i('0),
      .round_i(complete),
      .result_o(result),
      .saturated_o(saturated_o[lane])
    );

    assign complete = active_i[lane] && ops_i.op3.last;
    always_ff @(posedge clk_i) if (complete) output_q <= result;
    assign outputs[lane] = output_q;
  end

  cascore_error_unit u_error_unit (
    .clk_i,
    .clear_i(pass_start_i),
    .hinge_i,
    .valid_i(active_i[0] && ops_i.op3.compare),
    .output_i(outputs[ops_i.op3.index[cascore_pkg::LaneBits-1:0]]),
    .target_i(words_i.target),
    .saturated_o(saturated_o[Lanes]),
    .error_o(unused_error),
    .sum_o(error_sum_o)
  );
endmodule
