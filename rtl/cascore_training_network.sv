/// The network that learns: the lanes, and an error unit that gives output lanes their deltas.
///
/// With a zero target and no hinge, the error unit passes a value through to a lane's delta. That
/// is how a column of the row gets there for the normal equations, and an activation on its way
/// to memory.
module cascore_training_network (
  input  logic                    clk_i,
  input  logic                    pass_start_i,
  /* verilator lint_off UNUSEDSIGNAL */
  input  cascore_pkg::settings_t settings_i,
  input  cascore_pkg::step_t      step_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  cascore_pkg::lanes_t     active_i,
  input  cascore_pkg::ops_t       ops_i,
  input  cascore_pkg::words_t     words_i,
  input  cascore_pkg::slots_t     slots_i,
  input  logic [cascore_pkg::Lanes*cascore_pkg::WeightBits-1:0] weights_i,
  /// While `send_i` is high, the value of a lane; and the delta of a lane.
  input  logic                    send_i,
  input  cascore_pkg::lane_t      send_lane_i,
  output cascore_pkg::value_t     value_o,
  input  cascore_pkg::lane_t      delta_lane_i,
  output cascore_pkg::value_t     delta_o,
  /// The gradient sums of all lanes answer a cycle after a read; `sum_lane_i` then picks one.
  input  cascore_pkg::ram_read_t  read_i,
  input  cascore_pkg::lane_t      sum_lane_i,
  output cascore_pkg::sum_t       sum_o,
  /// Over the whole pass: the squared error, and whether an error reached the score threshold.
  output cascore_pkg::sum_t       error_sum_o,
  output logic                    missed_o,
  output logic [cascore_pkg::Lanes:0] saturated_o
);
  localparam int Lanes = cascore_pkg::Lanes;
  localparam int LaneBits = cascore_pkg::LaneBits;
  localparam int ValueBits = cascore_pkg::ValueBits;
  localparam int WeightBits = cascore_pkg::WeightBits;

  logic [ValueBits-1:0]             values[Lanes];
  logic [ValueBits-1:0]             deltas[Lanes];
  logic [cascore_pkg::SumBits-1:0] sums[Lanes];
  cascore_pkg::ram_read_t           read;
  cascore_pkg::value_t              error;
  logic                             gram, has_target, error_valid;

  assign read.valid = read_i.valid || ops_i.op4.gradient_unit || ops_i.op4.gradient_outgoing
                      || ops_i.op4.gradient_score;
  assign read.index = read_i.valid ? read_i.index : ops_i.op4.index;

  for (genvar lane = 0; lane < Lanes; lane++) begin : g_lane
    cascore_lane u_lane (
      .clk_i,
      .active_i(active_i[lane]),
      .hidden_i(step_i.pool),
      .source_i(step_i.source),
      .hinge_i(settings_i.hinge),
      .correlate_i(settings_i.correlate),
      .ops_i,
      .words_i,
      .slots_i,
      .weight_i(weights_i[lane*WeightBits+:WeightBits]),
      .value_o(values[lane]),
      .set_delta_i(error_valid && ops_i.op4.index[LaneBits-1:0] == lane),
      .delta_i(error),
      .delta_o(deltas[lane]),
      .read_i(read),
      .sum_o(sums[lane]),
      .saturated_o(saturated_o[lane])
    );
  end

  assign value_o = values[send_i ? send_lane_i : ops_i.op3.index[LaneBits-1:0]];
  assign delta_o = deltas[delta_lane_i];
  assign sum_o = sums[sum_lane_i];

  assign gram = step_i.kind == cascore_pkg::StepGram;
  assign has_target = !gram && !step_i.pool;
  assign error_valid = active_i[0] && ops_i.op4.compare;

  cascore_error_unit u_error_unit (
    .clk_i,
    .clear_i(pass_start_i),
    .hinge_i(settings_i.hinge && has_target
             && (step_i.kind != cascore_pkg::StepResiduals || settings_i.correlate)),
    .valid_i(active_i[0] && ops_i.op3.compare),
    .output_i(gram ? words_i.target : value_o),
    .target_i(has_target ? words_i.target : '0),
    .saturated_o(saturated_o[Lanes]),
    .error_o(error),
    .sum_o(error_sum_o)
  );

  logic [ValueBits-1:0] magnitude;
  assign magnitude = cascore_pkg::negated_if(error[ValueBits-1], error);

  always_ff @(posedge clk_i) begin
    if (pass_start_i) missed_o <= 1'b0;
    else if (error_valid && magnitude >= {1'b0, settings_i.score_threshold}) missed_o <= 1'b1;
  end
endmodule
