/// Chooses among three guards on a stream's step. An error that repeats the one before shows that
/// the net lags behind a drift, and one that undoes it shows that the net chases noise.
/// Model twin: cascore::Pace.
module cascore_pace (
  input  logic                    clk_i,
  input  cascore_net_pkg::field_t field_i,
  output cascore_pkg::entry_t     entry_o,

  /// The errors of a sample that is learned.
  input  logic                    error_valid_i,
  input  logic [cascore_pkg::OutputBits-1:0] output_i,
  input  cascore_pkg::value_t     error_i,
  /// High once there are 128 such samples, until the review.
  output logic                    due_o,
  input  logic                    review_i,
  output logic [1:0]              guard_o
);
  localparam int ValueBits = cascore_pkg::ValueBits;
  localparam int PeriodBits = 7;
  localparam int Bits = cascore_pkg::ValueFraction + cascore_pkg::OutputBits + PeriodBits + 1;
  localparam logic [63:0] Outputs = (64'd1 << cascore_pkg::MaxOutputs) - 1;

  logic [PeriodBits:0]    samples_q;
  logic signed [Bits-1:0] echo_q, sizes_q;
  logic [63:0]            positive_q, negative_q;
  logic                   negative;

  assign negative = error_i[ValueBits-1];
  assign due_o = samples_q[PeriodBits];

  function automatic logic [Bits-1:0] size(input logic [ValueBits-1:0] error);
    logic [ValueBits-1:0] whole;
    whole = cascore_pkg::negated_if(negative, error);
    size = whole < cascore_pkg::ValueOne ? Bits'(whole) : Bits'(cascore_pkg::ValueOne);
  endfunction

  always_ff @(posedge clk_i) begin
    if (error_valid_i) begin
      if (output_i == 0) samples_q <= samples_q + 1'b1;
      sizes_q <= sizes_q + size(error_i);
      if (positive_q[6'(output_i)] || negative_q[6'(output_i)]) begin
        echo_q <=
            negative == negative_q[6'(output_i)] ? echo_q + size(error_i) : echo_q - size(error_i);
      end
      positive_q[6'(output_i)] <= error_i > 0;
      negative_q[6'(output_i)] <= negative;
    end

    if (review_i) begin
      if (echo_q > sizes_q >>> 3 && guard_o != 1) guard_o <= guard_o - 1'b1;
      if (echo_q < 0 && guard_o != 3) guard_o <= guard_o + 1'b1;
      {samples_q, echo_q, sizes_q} <= '0;
    end

    if (field_i.write) begin
      unique case (field_i.index)
        9'(cascore_pkg::FieldGuard): guard_o <= field_i.entry[1:0];
        9'(cascore_pkg::FieldSamples): samples_q <= field_i.entry[PeriodBits:0];
        9'(cascore_pkg::FieldEcho): echo_q <= field_i.entry[Bits-1:0];
        9'(cascore_pkg::FieldSizes): sizes_q <= field_i.entry[Bits-1:0];
        9'(cascore_pkg::FieldPositiveLow): positive_q[31:0] <= field_i.entry;
        9'(cascore_pkg::FieldPositiveHigh): positive_q[63:32] <= field_i.entry & Outputs[63:32];
        9'(cascore_pkg::FieldNegativeLow): negative_q[31:0] <= field_i.entry;
        9'(cascore_pkg::FieldNegativeHigh): negative_q[63:32] <= field_i.entry & Outputs[63:32];
        default: ;
      endcase
    end
  end

  always_comb begin
    unique case (field_i.index)
      9'(cascore_pkg::FieldGuard): entry_o = 32'(guard_o);
      9'(cascore_pkg::FieldSamples): entry_o = 32'(samples_q);
      9'(cascore_pkg::FieldEcho): entry_o = 32'(echo_q);
      9'(cascore_pkg::FieldSizes): entry_o = 32'(sizes_q);
      9'(cascore_pkg::FieldPositiveLow): entry_o = positive_q[31:0];
      9'(cascore_pkg::FieldPositiveHigh): entry_o = positive_q[63:32] & Outputs[63:32];
      9'(cascore_pkg::FieldNegativeLow): entry_o = negative_q[31:0];
      9'(cascore_pkg::FieldNegativeHigh): entry_o = negative_q[63:32] & Outputs[63:32];
      default: entry_o = '0;
    endcase
  end
endmodule
