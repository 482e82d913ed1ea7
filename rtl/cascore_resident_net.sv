/// What whole-net descent has around the array: the engine that runs its passes, the rows' units,
/// and the sums of their losses. It carries each operation down the array's pipeline.
module cascore_resident_net (
  input  logic                       clk_i,
  input  logic                       rst_ni,
  input  cascore_pkg::settings_t     settings_i,
  input  cascore_net_pkg::recipe_t   recipe_i,
  input  cascore_pkg::pass_e         kind_i,
  input  cascore_net_pkg::net_pass_t pass_i,
  input  logic                       start_i,
  output logic                       done_o,
  output cascore_net_pkg::result_t   result_o,
  input  logic [31:0]                random_i,
  output logic                       next_random_o,
  output cascore_net_pkg::field_t    field_o,
  input  cascore_pkg::entry_t        entry_i,
  /// The useful multiply-accumulates that this cycle accounts for.
  output logic [cascore_net_pkg::NetWeightBits:0] macs_o,

  // See cascore_array.
  output cascore_net_pkg::rows_t     rows_o,
  output cascore_net_pkg::op_t       op0_o,
  output cascore_net_pkg::op_t       op1_o,
  output cascore_net_pkg::op_t       op2_o,
  output cascore_net_pkg::op_t       op3_o,
  output cascore_net_pkg::op_t       op4_o,
  output logic                       gather_o,
  input  logic                       more_i,
  output cascore_net_pkg::gain_t     decay_o,
  output cascore_net_pkg::values_t   old_units_o,
  output cascore_net_pkg::values_t   units_o,
  output cascore_net_pkg::values_t   validation_units_o,
  output cascore_net_pkg::master_t   master_o,
  input  cascore_net_pkg::master_t   master_i,
  input  logic [cascore_pkg::Words*32-1:0] totals_i,
  output logic                       turn_o,
  output logic                       applies_o,
  output cascore_net_pkg::blame_t    blame_o,
  output logic [cascore_pkg::Words*cascore_net_pkg::DeltaBits-1:0] deltas_o,
  output logic [cascore_pkg::Words*cascore_pkg::GainBits-1:0]  gains_o,
  output cascore_net_pkg::drain_t    drain_o,
  input  cascore_net_pkg::values_t   sums_i,
  input  cascore_net_pkg::values_t   tanh_values_i,
  input  cascore_net_pkg::weights_t  tanh_slopes_i,
  input  cascore_net_pkg::values_t   validation_sums_i,
  output cascore_pkg::value_t        target_o,
  output cascore_pkg::value_t        validation_target_o,
  input  cascore_net_pkg::compared_t compared_i,
  input  cascore_net_pkg::compared_t validation_compared_i,
  input  logic                       missed_i,

  // See cascore_stream_port.
  output logic                       start_receive_o,
  output logic                       start_send_o,
  input  logic                       stream_done_i,
  input  cascore_net_pkg::header_t   header_i,
  input  logic                       bad_packet_i,
  input  logic                       sample_valid_i,
  input  cascore_pkg::value_t        sample_value_i,
  input  logic [cascore_pkg::OutputBits-1:0] answer_index_i,
  output cascore_pkg::value_t        answer_o,

  output logic                       start_read_o,
  output logic                       start_write_o,
  output cascore_pkg::transfer_t     transfer_o,
  input  logic                       transfer_idle_i,
  input  logic                       read_valid_i,
  output logic                       read_ready_o,
  input  cascore_pkg::word_t         read_word_i,
  output logic                       write_valid_o,
  input  logic                       write_ready_i,
  output cascore_pkg::word_t         write_word_o,

  output logic                       observe_turn_o
);
  localparam int Words = cascore_pkg::Words;
  localparam int OutputBits = cascore_pkg::OutputBits;
  localparam int DeltaBits = cascore_net_pkg::DeltaBits;
  localparam int MacBits = cascore_net_pkg::NetWeightBits + 1;
  localparam logic Own = cascore_pkg::OwnValidation != 0;

  cascore_net_pkg::op_t     op5_q, op6_q;
  cascore_net_pkg::rows_t   arriving;
  /* verilator lint_off UNUSEDSIGNAL */
  cascore_net_pkg::layer_t  layer;
  /* verilator lint_on UNUSEDSIGNAL */
  cascore_net_pkg::count_t  weights;
  cascore_net_pkg::length_t inputs_length;
  cascore_net_pkg::values_t old_inputs, inputs, validation_inputs;
  cascore_net_pkg::values_t old_hidden, hidden, validation_hidden;
  cascore_pkg::word_t       start_draw, start_range;
  logic signed [31:0]       start_weight;
  logic [OutputBits-1:0]    error_index_q;
  logic [MacBits-1:0]       work;
  logic row_word, for_validation, last_word, error_valid_q, blamed_q, pending_q;

  logic [cascore_pkg::ValueBits-1:0] answers[1 << OutputBits];

  assign old_units_o = old_inputs | old_hidden;
  assign units_o = inputs | hidden;
  assign validation_units_o = validation_inputs | validation_hidden;
  assign decay_o = -{1'b0, op1_o.kind == cascore_net_pkg::OpPull ? pass_i.pull : pass_i.shrink};
  assign applies_o =
      pending_q && (op1_o.kind == cascore_net_pkg::OpRow || op1_o.kind == cascore_net_pkg::OpFlush);
  assign answer_o = answers[answer_index_i];
  assign observe_turn_o = turn_o && (arriving.trains || arriving.validates);
  assign work = !observe_turn_o ? '0 : MacBits'(weights) << (arriving.trains && arriving.validates);

  /// A neuron with a delta moves each of its weights, and carries the delta back over those that
  /// leave a neuron.
  function automatic logic [MacBits-1:0] blame_macs();
    blame_macs = '0;
    for (int word = 0; word < Words; word++) begin
      logic is_written;
      is_written = 1'b0;
      for (int lane = word; lane < cascore_pkg::Lanes; lane += Words) begin
        is_written |= blame_o.lanes[lane];
      end
      if (is_written && deltas_o[word*DeltaBits+:DeltaBits] != 0) begin
        blame_macs = blame_macs + MacBits'(settings_i.inputs) + MacBits'({layer.seen, 1'b1});
      end
    end
  endfunction

  always_ff @(posedge clk_i) begin
    {op6_q, op5_q, op4_o, op3_o, op2_o, op1_o} <= {op5_q, op4_o, op3_o, op2_o, op1_o, op0_o};
    if (turn_o) {rows_o, pending_q} <= {arriving, blamed_q};
    if (drain_o.outputs) answers[drain_o.index] <= compared_i.value;
    error_valid_q <= drain_o.outputs && rows_o.learns;
    error_index_q <= drain_o.index;
    blamed_q <= !turn_o && (blamed_q || (error_valid_q && compared_i.error != 0));
    // A net that is loaded owes nothing to the last row.
    if (kind_i == cascore_pkg::PassLoad) blamed_q <= 1'b0;
    macs_o <= work;
    if (blame_o.lanes != 0) macs_o <= blame_macs();
    if (!rst_ni) {op6_q, op5_q, op4_o, op3_o, op2_o, op1_o, rows_o} <= '0;
  end

  cascore_net_engine u_engine (
    .weights_o(weights),
    .op_o(op0_o),
    .layer_o(layer),
    .turn_o,
    .rows_o(arriving),
    .blamed_i(blamed_q),
    .draw_o(start_draw),
    .range_o(start_range),
    .product_i(start_weight),
    .row_word_o(row_word),
    .for_validation_o(for_validation),
    .last_word_i(last_word),
    .*
  );

  cascore_row_buffer u_row_buffer (
    .clk_i,
    .rst_ni,
    .inputs_i(settings_i.inputs),
    .outputs_i(settings_i.outputs),
    .valid_i(row_word || sample_valid_i),
    .value_i(pass_i.streams ? sample_value_i : read_word_i[cascore_pkg::ValueBits-1:0]),
    .for_validation_i(for_validation),
    .key_i(arriving.key),
    .reach_i(pass_i.reach),
    .last_word_o(last_word),
    .lends_i(kind_i == cascore_pkg::PassLoad),
    .draw_i(start_draw),
    .range_i(start_range),
    .product_o(start_weight),
    .turn_i(turn_o),
    .length_o(inputs_length),
    .old_read_i(applies_o && !op1_o.hidden ? op1_o.words : '0),
    .old_block_i(op1_o.block),
    .old_units_o(old_inputs),
    .read_i(op3_o.hidden ? '0 : op3_o.words),
    .block_i(op3_o.block),
    .units_o(inputs),
    .validation_units_o(validation_inputs),
    .output_i(drain_o.index + OutputBits'(drain_o.outputs)),
    .target_o,
    .validation_target_o
  );

  cascore_drain u_drain (.clk_i, .rst_ni, .turn_i(turn_o), .op6_i(op6_q), .drain_o);

  cascore_hidden_units u_hidden_units (
    .rows_i(rows_o),
    .turn_i(turn_o),
    .inputs_length_i(inputs_length),
    .drain_i(drain_o),
    .applies_i(applies_o),
    .op1_i(op1_o),
    .op3_i(op3_o),
    .op4_i(op4_o),
    .op6_i(op6_q),
    .old_units_o(old_hidden),
    .units_o(hidden),
    .validation_units_o(validation_hidden),
    .error_i(compared_i.error),
    .*
  );

  cascore_pkg::sum_t     loss, squares, validation_loss, unused_squares;
  cascore_net_pkg::row_t misses, unused_misses;

  cascore_loss u_training_loss (
    .clk_i,
    .clear_i(start_i),
    .outputs_i(settings_i.outputs),
    .hinge_i(settings_i.hinge),
    .valid_i(drain_o.outputs && rows_o.trains && !rows_o.stands_in),
    .index_i(drain_o.index),
    .target_i(target_o),
    .compared_i,
    .squares_o(squares),
    .loss_o(loss),
    .misses_o(unused_misses)
  );

  cascore_loss u_validation_loss (
    .clk_i,
    .clear_i(start_i),
    .outputs_i(settings_i.outputs),
    .hinge_i(settings_i.hinge),
    .valid_i(drain_o.outputs && (rows_o.validates || rows_o.stands_in)),
    .index_i(drain_o.index),
    .target_i(Own ? validation_target_o : target_o),
    .compared_i(Own ? validation_compared_i : compared_i),
    .squares_o(unused_squares),
    .loss_o(validation_loss),
    .misses_o(misses)
  );

  assign result_o = {
    loss, squares, validation_loss, misses, missed_i, work,
    header_i.ends, header_i.saves, header_i.rescales, bad_packet_i,
    error_valid_q, error_index_q, compared_i.error
  };
endmodule
