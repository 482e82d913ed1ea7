/// One lane of the network that guards against overlearning: a forward path of its own, on the
/// weights that the training lane reads. It has no gradient path, so a validation row cannot reach
/// a weight.
module cascore_validation_lane (
  input  logic                      clk_i,
  input  logic                      active_i,
  /* verilator lint_off UNUSEDSIGNAL */
  input  cascore_pkg::ops_t         ops_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  cascore_net_pkg::weights_t weights_i,
  input  cascore_net_pkg::values_t  units_i,
  /// The latest complete sum, and whether it was limited.
  output cascore_pkg::value_t       sum_o,
  output logic                      clipped_o
);
  cascore_pkg::value_t result;
  logic                complete, saturated;

  assign complete = active_i && ops_i.op3.last;

  cascore_forward u_forward (
    .clk_i,
    .multiply_i(active_i && ops_i.op1.forward_unit),
    .weights_i,
    .values_i(units_i),
    .add_i(active_i && ops_i.op2.forward_unit),
    .first_i(ops_i.op2.first),
    .offset_i('0),
    .round_i(complete),
    .result_o(result),
    .saturated_o(saturated)
  );

  always_ff @(posedge clk_i) if (complete) {sum_o, clipped_o} <= {result, saturated};
endmodule
