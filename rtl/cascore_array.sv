/// The array: lanes of shared weights, with a training network and a validation network on the same
/// read of them, and an error unit for each network.
///
/// A whole net takes a block of words in each lane and cycle:
///
///     1 read   2 multiply by the gain   3 move the weight   4 write it, and multiply by the unit
///
/// Its stage 4 is stage 1 of the lanes. The pool takes one word, and its weights go straight there.
///
/// With a zero target and no hinge, the error unit passes a value through to a lane's delta. That
/// is how a column of the row gets there for the normal equations, and an activation on its way
/// to memory.
/// Model twin: cascore::Array.
module cascore_array (
  input  logic                      clk_i,
  input  logic                      rst_ni,
  input  logic                      pass_start_i,
  /* verilator lint_off UNUSEDSIGNAL */
  input  cascore_pkg::settings_t    settings_i,
  /// The pass is on the whole net.
  input  logic                      resident_i,
  input  cascore_pkg::lanes_t       training_i,
  input  cascore_pkg::lanes_t       validating_i,
  input  cascore_pkg::ops_t         ops_i,
  /// An error of the training network has reached the score threshold in this pass.
  output logic                      missed_o,
  output logic [cascore_pkg::Lanes+3:0] saturated_o,

  // The pool.
  input  cascore_pkg::step_t        step_i,
  input  cascore_pkg::words_t       words_i,
  input  cascore_pkg::slots_t       slots_i,
  input  cascore_pkg::ram_write_t   write_i,
  /// The entries, or the gradient sums, of all lanes answer a cycle after a read.
  input  cascore_pkg::ram_read_t    entry_read_i,
  input  cascore_pkg::lane_t        entry_lane_i,
  output cascore_pkg::entry_t       entry_o,
  output cascore_pkg::weight_t      first_weight_o,
  input  cascore_pkg::ram_read_t    sum_read_i,
  input  cascore_pkg::lane_t        sum_lane_i,
  output cascore_pkg::sum_t         sum_o,
  /// While `send_i` is high, the value of a lane; and the delta of a lane.
  input  logic                      send_i,
  input  cascore_pkg::lane_t        send_lane_i,
  input  cascore_pkg::lane_t        delta_lane_i,
  output cascore_pkg::value_t       delta_o,
  /// The squared error over the whole pass.
  output cascore_pkg::sum_t         error_sum_o,

  // The whole net. A number is the stage of an operation.
  input  cascore_net_pkg::op_t      op0_i,
  input  cascore_net_pkg::op_t      op1_i,
  input  cascore_net_pkg::op_t      op2_i,
  input  cascore_net_pkg::op_t      op3_i,
  input  cascore_net_pkg::op_t      op4_i,
  input  logic                      gather_i,
  output logic                      more_o,
  input  cascore_net_pkg::gain_t    decay_i,
  input  cascore_net_pkg::values_t  old_units_i,
  input  cascore_net_pkg::values_t  units_i,
  input  cascore_net_pkg::values_t  validation_units_i,
  input  cascore_net_pkg::master_t  master_i,
  output cascore_net_pkg::master_t  master_o,
  /// What has flowed back to each word of a block, in stage 4.
  output logic [cascore_pkg::Words*32-1:0] totals_o,
  input  logic                      turn_i,
  /// The operation in stage 1 applies the change of the row before.
  input  logic                      applies_i,
  input  cascore_net_pkg::blame_t   blame_i,
  input  logic [cascore_pkg::Words*cascore_net_pkg::DeltaBits-1:0] deltas_i,
  input  logic [cascore_pkg::Words*cascore_pkg::GainBits-1:0]  gains_i,
  input  cascore_net_pkg::drain_t   drain_i,
  output cascore_net_pkg::values_t  sums_o,
  output cascore_net_pkg::values_t  tanh_values_o,
  output cascore_net_pkg::weights_t tanh_slopes_o,
  output cascore_net_pkg::values_t  validation_sums_o,
  input  cascore_pkg::value_t       target_i,
  input  cascore_pkg::value_t       validation_target_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output cascore_net_pkg::compared_t compared_o,
  output cascore_net_pkg::compared_t validation_compared_o,
  /// The masters of stage 4, in 32 bits each, lane by lane.
  output logic [cascore_pkg::Lanes*cascore_pkg::Words*32-1:0] observe_masters_o
);
  localparam int Lanes = cascore_pkg::Lanes;
  localparam int Words = cascore_pkg::Words;
  localparam int LaneBits = cascore_pkg::LaneBits;
  localparam int ValueBits = cascore_pkg::ValueBits;
  localparam int WeightBits = cascore_pkg::WeightBits;
  localparam int LineBits = cascore_net_pkg::LineBits;
  localparam int DeltaBits = cascore_net_pkg::DeltaBits;
  localparam int GainBits = cascore_pkg::GainBits;
  localparam int BackBits = cascore_net_pkg::FlowBits;

  cascore_pkg::ram_read_t sum_read;
  cascore_net_pkg::line_t block_line, line1_q, line2_q, line3_q, line4_q;
  cascore_pkg::lanes_t    more, clipped;
  /* verilator lint_off UNUSEDSIGNAL */
  cascore_pkg::lanes_t    validation_clipped;
  /* verilator lint_on UNUSEDSIGNAL */
  cascore_pkg::value_t    error;
  logic                   error_valid;

  logic [ValueBits-1:0]             sums[Lanes], tanh_values[Lanes];
  logic [ValueBits-1:0]             validation_sums[Lanes], deltas[Lanes];
  logic [WeightBits-1:0]            tanh_slopes[Lanes];
  logic [cascore_pkg::SumBits-1:0]  gradient_sums[Lanes];
  logic [31:0]                      entries[Lanes];
  logic [cascore_pkg::MasterBits-1:0] masters[Lanes];
  logic [Words*BackBits-1:0]        backs[Lanes];
  logic [cascore_pkg::larger($clog2(Words), 1)-1:0] got_word_q;
  cascore_pkg::lane_t               got_lane_q;

  assign sum_read.valid = sum_read_i.valid || ops_i.op4.gradient_unit || ops_i.op4.gradient_outgoing
                          || ops_i.op4.gradient_score;
  assign sum_read.index = sum_read_i.valid ? sum_read_i.index : ops_i.op4.index;
  assign block_line = cascore_net_pkg::line_of(op0_i.hidden, op0_i.block);

  always_ff @(posedge clk_i) begin
    {line4_q, line3_q, line2_q} <= {line3_q, line2_q, line1_q};
    line1_q <= block_line + LineBits'(op0_i.group);
    if (op1_i.kind == cascore_net_pkg::OpGet) begin
      for (int lane = 0; lane < Lanes; lane++) if (op1_i.lanes[lane]) got_lane_q <= LaneBits'(lane);
      for (int word = 0; word < Words; word++) begin
        if (op1_i.words[word]) got_word_q <= $bits(got_word_q)'(word);
      end
    end
  end

  for (genvar lane = 0; lane < Lanes; lane++) begin : g_lane
    cascore_net_pkg::weights_t          weights;
    logic signed [ValueBits-1:0]        blame;
    logic signed [cascore_pkg::FactorBits-1:0] factor;
    logic signed [ValueBits+cascore_pkg::FactorBits-1:0] product;

    cascore_lane_weights #(.Lane(lane)) u_weights (
      .write_line_i(line4_q),
      .block_line_i(block_line),
      .more_o(more[lane]),
      .delta_i(deltas_i[lane%Words*DeltaBits+:DeltaBits]),
      .gain_i(gains_i[lane%Words*GainBits+:GainBits]),
      .got_word_i(got_word_q),
      .master_o(masters[lane]),
      .backs_o(backs[lane]),
      .observe_masters_o(observe_masters_o[lane*Words*32+:Words*32]),
      .entry_o(entries[lane]),
      .multiply_i(training_i[lane]),
      .blame_value_i(blame),
      .factor_i(factor),
      .product_o(product),
      .weights_o(weights),
      .*
    );

    cascore_lane u_training_network (
      .clk_i,
      .active_i(training_i[lane]),
      .source_i(step_i.source && !resident_i),
      .hinge_i(settings_i.hinge),
      .correlate_i(settings_i.correlate),
      .ops_i,
      .words_i,
      .slots_i,
      .weights_i(weights),
      .units_i,
      .output_o(sums[lane]),
      .clipped_o(clipped[lane]),
      .activation_o(tanh_values[lane]),
      .slope_o(tanh_slopes[lane]),
      .set_delta_i(error_valid && ops_i.op4.index[LaneBits-1:0] == lane),
      .delta_i(error),
      .delta_o(deltas[lane]),
      .blame_o(blame),
      .factor_o(factor),
      .product_i(product),
      .read_i(sum_read),
      .sum_o(gradient_sums[lane]),
      .saturated_o(saturated_o[lane])
    );

    if (cascore_pkg::OwnValidation != 0) begin : g_validation
      cascore_validation_lane u_validation_network (
        .clk_i,
        .active_i(validating_i[lane]),
        .ops_i,
        .weights_i(weights),
        .units_i(validation_units_i),
        .sum_o(validation_sums[lane]),
        .clipped_o(validation_clipped[lane])
      );
    end else begin : g_no_validation
      assign {validation_sums[lane], validation_clipped[lane]} = '0;
    end
  end

  assign entry_o = entries[entry_lane_i];
  assign first_weight_o = entries[0][WeightBits-1:0];
  assign sum_o = gradient_sums[sum_lane_i];
  assign delta_o = deltas[delta_lane_i];
  assign master_o = masters[got_lane_q];
  assign more_o = more != 0;

  for (genvar word = 0; word < Words; word++) begin : g_word
    cascore_pkg::lane_t lane;
    logic [31:0]        total_q;

    function automatic logic [31:0] total();
      logic signed [BackBits-1:0] pair;
      total = op3_i.first ? '0 : total_q;
      for (int i = 0; i < Lanes; i += 2) begin
        pair = backs[i][word*BackBits+:BackBits];
        if (i + 1 < Lanes) pair = pair + backs[(i+1)%Lanes][word*BackBits+:BackBits];
        total = total + 32'(pair);
      end
    endfunction

    always_ff @(posedge clk_i) if (op3_i.kind == cascore_net_pkg::OpBack) total_q <= total();

    assign totals_o[word*32+:32] = total_q;
    assign lane = LaneBits'(32'(drain_i.step) % cascore_net_pkg::Steps * Words + word);
    assign sums_o[word*ValueBits+:ValueBits] = sums[lane];
    assign tanh_values_o[word*ValueBits+:ValueBits] = tanh_values[lane];
    assign tanh_slopes_o[word*WeightBits+:WeightBits] = tanh_slopes[lane];
    assign validation_sums_o[word*ValueBits+:ValueBits] = validation_sums[lane];
  end

  // The error units.

  cascore_pkg::lane_t  lane;
  cascore_pkg::value_t value;
  cascore_pkg::sum_t   training_sum, validation_sum;
  logic                compares, gram, of_pool, has_target, hinge;

  assign compares = ops_i.op3.compare || drain_i.outputs;
  assign lane = resident_i ? drain_i.step : send_i ? send_lane_i : ops_i.op3.index[LaneBits-1:0];
  assign gram = !resident_i && step_i.kind == cascore_pkg::StepGram;
  assign of_pool = !resident_i && step_i.pool;
  assign has_target = !gram && !of_pool;
  assign hinge = settings_i.hinge && has_target
      && (resident_i || step_i.kind != cascore_pkg::StepResiduals || settings_i.correlate);
  assign value = of_pool ? tanh_values[lane] : sums[lane];
  assign error_valid = training_i[0] && ops_i.op4.compare;
  assign error = compared_o.error;
  assign error_sum_o =
      cascore_pkg::OwnValidation != 0 && validating_i[0] ? validation_sum : training_sum;
  assign saturated_o[Lanes] = drain_i.outputs && training_i[0] && clipped[lane];

  cascore_error_unit u_training_errors (
    .clk_i,
    .clear_i(pass_start_i),
    .hinge_i(hinge),
    .valid_i(training_i[0] && compares),
    .output_i(gram ? words_i.target : value),
    .target_i(resident_i ? target_i : has_target ? words_i.target : '0),
    .threshold_i(settings_i.score_threshold),
    .saturated_o(saturated_o[Lanes+1]),
    .compared_o,
    .missed_o,
    .sum_o(training_sum)
  );

  if (cascore_pkg::OwnValidation != 0) begin : g_validation
    logic saturated, unused_missed;

    cascore_error_unit u_validation_errors (
      .clk_i,
      .clear_i(pass_start_i),
      .hinge_i(settings_i.hinge),
      .valid_i(validating_i[0] && compares),
      .output_i(validation_sums[lane]),
      .target_i(resident_i ? validation_target_i : words_i.target),
      .threshold_i('0),
      .saturated_o(saturated),
      .compared_o(validation_compared_o),
      .missed_o(unused_missed),
      .sum_o(validation_sum)
    );
    assign saturated_o[Lanes+2] = saturated;
    assign saturated_o[Lanes+3] = validating_i[0] && compares && validation_clipped[lane];
  end else begin : g_no_validation
    assign {validation_compared_o, validation_sum, saturated_o[Lanes+3:Lanes+2]} = '0;
  end
endmodule
