/// One lane of the training network: a neuron of the whole net, an output or a candidate.
///
/// For a whole net it only sums a block in each cycle, and looks up tanh. The pool takes one word
/// of the block. There the forward multiplier sums the arriving row while the gradient multiplier
/// works on an earlier one. A candidate also tries its activation on each output: it adds its share
/// to the residual, and uses that error for its outgoing gradient, its score and its own delta. The
/// rows engine orders the operations so that none comes before its operands. With KBCC a lane also
/// has slots for the units of a source, which the source engine runs on the same two multipliers.
/// Model twin: cascore::CandidateSums.
module cascore_lane (
  input  logic                   clk_i,
  /// An idle lane holds still.
  input  logic                   active_i,
  input  logic                   source_i,
  input  logic                   hinge_i,
  /// A candidate's error is the residual alone, and its score is its share times that.
  input  logic                   correlate_i,
  /* verilator lint_off UNUSEDSIGNAL */
  input  cascore_pkg::ops_t      ops_i,
  input  cascore_pkg::words_t    words_i,
  input  cascore_pkg::slots_t    slots_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  cascore_net_pkg::weights_t weights_i,
  input  cascore_net_pkg::values_t  units_i,
  /// The latest complete sum, whether it was limited, and its tanh.
  output cascore_pkg::value_t    output_o,
  output logic                   clipped_o,
  output cascore_pkg::value_t    activation_o,
  output cascore_pkg::weight_t   slope_o,
  /// An output's delta comes from the error unit.
  input  logic                   set_delta_i,
  input  cascore_pkg::value_t    delta_i,
  output cascore_pkg::value_t    delta_o,
  /// The gradient multiplier, which answers a cycle later.
  output cascore_pkg::value_t    blame_o,
  output logic signed [cascore_pkg::FactorBits-1:0] factor_o,
  input  logic signed [cascore_pkg::ValueBits+cascore_pkg::FactorBits-1:0] product_i,
  /// The gradient sums answer a cycle after a read. Stage 4 must read the sum that it adds to.
  input  cascore_pkg::ram_read_t read_i,
  output cascore_pkg::sum_t      sum_o,
  output logic                   saturated_o
);
  localparam int ValueBits = cascore_pkg::ValueBits;
  localparam int Fraction = cascore_pkg::WeightFraction;
  localparam int BackBits = cascore_pkg::BackBits;
  localparam int SumBits = cascore_pkg::SumBits;
  localparam int FactorBits = cascore_pkg::FactorBits;
  localparam int WeightBits = cascore_pkg::WeightBits;

  cascore_pkg::value_t  result, back, value, slot_value;
  cascore_pkg::weight_t weight, slot_slope;
  cascore_net_pkg::weights_t weights;
  cascore_net_pkg::values_t  values;
  logic                 result_saturated, back_saturated, is_flat;

  cascore_pkg::value_t  error_q;
  cascore_pkg::weight_t slope_q, outgoing2_q;
  logic signed [FactorBits-1:0] factor_q;
  logic signed [BackBits-1:0] back_q;

  // Stages 1 to 3: forward.

  always_comb begin
    weight = ops_i.op1.forward_slope ? slope_q : weights_i[WeightBits-1:0];
    value = ops_i.op1.forward_unit
        ? units_i[ValueBits-1:0] : ops_i.op1.forward_slope ? back : activation_o;
    if (slots_i.streamed) weight = words_i.weight;
    if (slots_i.from_slot) value = slot_value;
    if (slots_i.slot_slope) {weight, value} = {slot_slope, output_o};
    {weights, values} = {weights_i, units_i};
    {weights[WeightBits-1:0], values[ValueBits-1:0]} = {weight, value};
  end

  cascore_forward u_forward (
    .clk_i,
    .multiply_i(active_i && (ops_i.op1.forward_unit || ops_i.op1.forward_outgoing
                             || ops_i.op1.forward_slope)),
    .weights_i(weights),
    .values_i(values),
    .add_i(active_i && (ops_i.op2.forward_unit || ops_i.op2.forward_outgoing
                        || ops_i.op2.forward_slope)),
    .first_i(ops_i.op2.first),
    .offset_i(words_i.residual),
    .round_i(ops_i.op3.last || ops_i.op3.forward_outgoing || ops_i.op3.gradient_score),
    .result_o(result),
    .saturated_o(result_saturated)
  );

  cascore_activation u_activation (
    .clk_i,
    .look_up_i(active_i && ops_i.op3.last),
    .sum_i(result),
    .value_o(activation_o),
    .slope_o
  );

  cascore_saturate #(.InBits(BackBits - Fraction), .OutBits(ValueBits)) u_back (
    .valid_i(ops_i.op1.forward_slope),
    .value_i(back_q[BackBits-1:Fraction]),
    .value_o(back),
    .saturated_o(back_saturated)
  );

  always_ff @(posedge clk_i) begin
    if (active_i) begin
      if (ops_i.op1.forward_outgoing) begin
        outgoing2_q <= weights_i[WeightBits-1:0] & cascore_pkg::ForwardMask;
        slope_q <= slope_o;
      end
      if (ops_i.op3.forward_outgoing) begin
        factor_q <= FactorBits'(outgoing2_q);
        if (correlate_i) error_q <= words_i.target;
        else error_q <= hinge_i && result[ValueBits-1] == words_i.target_negative ? '0 : result;
      end
      if (ops_i.op3.gradient_score) begin
        factor_q <= correlate_i ? FactorBits'(result) : FactorBits'(error_q);
      end
      if (ops_i.op3.last) {output_o, clipped_o} <= {result, result_saturated};
      if (ops_i.op3.forward_slope || slots_i.to_delta) delta_o <= result;
      if (set_delta_i) delta_o <= delta_i;
    end
  end

  // Nothing is lost where a sum saturates far out on the flat of its neuron. The outputs of a whole
  // net are counted as they are compared.
  assign is_flat = ops_i.op3.tanh || (ops_i.op3.relu && result < 0);
  assign saturated_o = active_i
      && (back_saturated || (result_saturated && !ops_i.op3.gradient_score
                             && !(ops_i.op3.last && is_flat)));

  if (cascore_pkg::Kbcc != 0) begin : g_slots
    localparam int SlopeBits = Fraction + 1;

    // A unit's value, and above it its slope.
    logic [SlopeBits+ValueBits-1:0] slots[1 << cascore_pkg::SlotBits];
    logic [SlopeBits-1:0]           slot_slope_q;
    logic                           is_off;

    assign is_off = ops_i.op4.relu && output_o < 0;

    always_ff @(posedge clk_i) begin
      if (active_i && source_i) begin
        {slot_slope_q, slot_value} <= slots[slots_i.read_slot];
        if (slots_i.store) begin
          slots[slots_i.write_slot][ValueBits-1:0] <=
              ops_i.op4.tanh ? activation_o : is_off ? '0 : output_o;
        end
        if (slots_i.store_slope) begin
          slots[slots_i.write_slot][ValueBits+:SlopeBits] <=
              ops_i.op4.tanh ? slope_o[SlopeBits-1:0] : is_off ? '0 : 1 << Fraction;
        end
      end
    end
    assign slot_slope = cascore_pkg::WeightBits'(slot_slope_q);
  end else begin : g_no_slots
    assign {slot_value, slot_slope} = '0;
  end

  // Stages 4 and 5: gradient.

  // No sum is added to in two cycles running, so none is read while it is written.
  (* no_rw_check *) logic [SumBits-1:0]   sums[1 << cascore_pkg::IndexBits];

  assign blame_o = ops_i.op4.gradient_unit || source_i ? delta_o : error_q;
  assign factor_o = ops_i.op4.gradient_unit ? FactorBits'($signed(words_i.late_unit))
                : ops_i.op4.gradient_outgoing ? FactorBits'(activation_o)
                : factor_q;

  always_ff @(posedge clk_i) begin
    if (active_i) begin
      if (read_i.valid) sum_o <= sums[read_i.index];
      if (ops_i.op4.gradient_back && ops_i.op4.clear) back_q <= BackBits'(1 << (Fraction - 1));
      else if (ops_i.op5.gradient_back) back_q <= back_q + BackBits'(product_i);
      if (ops_i.op5.gradient_unit || ops_i.op5.gradient_outgoing || ops_i.op5.gradient_score) begin
        sums[ops_i.op5.index] <=
            ops_i.op5.clear ? SumBits'(product_i) : sum_o + SumBits'(product_i);
      end
    end
  end
endmodule
