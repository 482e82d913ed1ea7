/// The arithmetic modules of `base` side by side, each on pins of its own.
module arithmetic_units (
  input  logic               clk_i,

  input  logic [19:0]        wide_i,
  output logic [15:0]        narrow_o,
  output logic               narrow_saturated_o,

  input  logic [15:0]        sum_i,
  output logic [15:0]        tanh_o,
  output logic [15:0]        slope_o,

  input  logic [31:0]        entry_i,
  input  logic               positive_i,
  input  logic               negative_i,
  output logic [31:0]        stepped_o,
  output logic               stepped_saturated_o,
  input  logic [36:0]        gradient_i,
  input  logic               fresh_i,
  output logic [31:0]        nudged_o,
  output logic               nudged_saturated_o,

  input  logic [15:0]        weight_i,
  input  logic [15:0]        value_i,
  input  logic               add_i,
  input  logic               first_i,
  input  logic [15:0]        offset_i,
  output logic [15:0]        result_o,
  output logic               result_saturated_o,

  input  logic               clear_i,
  input  logic               hinge_i,
  input  logic               compare_i,
  input  logic [15:0]        output_i,
  input  logic [15:0]        target_i,
  output logic [15:0]        error_o,
  output logic               error_saturated_o,
  output cascore_pkg::sum_t  squares_o
);
  cascore_saturate #(.InBits(20), .OutBits(16)) u_saturate (
    .valid_i(1'b1),
    .value_i(wide_i),
    .value_o(narrow_o),
    .saturated_o(narrow_saturated_o)
  );

  cascore_activation u_activation (.look_up_i(1'b1), .value_o(tanh_o), .*);

  cascore_rprop u_rprop (
    .valid_i(1'b1),
    .entry_o(stepped_o),
    .saturated_o(stepped_saturated_o),
    .*
  );

  cascore_delta_rule u_delta_rule (
    .take_i(1'b1),
    .valid_i(1'b1),
    .entry_o(nudged_o),
    .saturated_o(nudged_saturated_o),
    .*
  );

  cascore_forward u_forward (
    .multiply_i(1'b1),
    .weights_i({weight_i, 48'b0}),
    .values_i({value_i, 48'b0}),
    .round_i(1'b1),
    .saturated_o(result_saturated_o),
    .*
  );

  cascore_net_pkg::compared_t compared;
  assign error_o = compared.error;

  cascore_error_unit u_error_unit (
    .threshold_i('0),
    .compared_o(compared),
    .missed_o(),
    .valid_i(compare_i),
    .saturated_o(error_saturated_o),
    .sum_o(squares_o),
    .*
  );
endmodule
