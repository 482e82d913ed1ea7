/// What becomes of the sums of one word of each block, and of the errors that flow back to it.
///
///     forward    7 activate   8 drop out   9 square
///     back       4 limit      5 times the slope   6 round   7 times the step
///
/// The two ways share a multiplier. An output's error joins the way back in its stage 8.
/// Model twin: cascore::ChipWords.
module cascore_neuron_column (
  input  logic                     clk_i,
  input  logic                     tanh_i,

  // Stage 7
  input  logic                     activate_i,
  input  cascore_pkg::value_t      sum_i,
  input  cascore_pkg::value_t      tanh_value_i,
  /* verilator lint_off UNUSEDSIGNAL */
  input  cascore_pkg::weight_t     tanh_slope_i,
  /* verilator lint_on UNUSEDSIGNAL */
  /// So many neurons are silent for each 16 that are not, and the rest make up for them.
  input  logic [2:0]               dropout_i,
  input  logic [31:0]              key_i,
  input  logic [15:0]              place_i,
  // Stage 8
  output cascore_pkg::value_t      value_o,
  output logic [cascore_net_pkg::SlopeBits-1:0] slope_o,
  // Stage 10; zero unless a neuron was activated.
  output cascore_net_pkg::length_t square_o,

  // Stage 4
  input  logic                     back_i,
  input  logic signed [31:0]       total_i,
  input  logic [cascore_net_pkg::SlopeBits-1:0] slope_i,
  input  logic                     error_valid_i,
  input  cascore_pkg::value_t      error_i,
  /// In a stream a delta stands for four times itself, and a gain may fill its format.
  input  logic                     headroom_i,
  // Stage 7
  input  logic [4:0]               gain_shift_i,
  output cascore_net_pkg::delta_t  delta_o,
  output cascore_net_pkg::gain_t   gain_o
);
  localparam int ValueBits = cascore_pkg::ValueBits;
  localparam int WordBits = cascore_pkg::WordBits;
  localparam int Fraction = cascore_pkg::WeightFraction;
  localparam int SlopeBits = cascore_net_pkg::SlopeBits;
  localparam int DeltaBits = cascore_net_pkg::DeltaBits;
  localparam int GainBits = cascore_pkg::GainBits;
  localparam int Highest = (1 << (ValueBits - 1)) - 1;
  // A total has the fraction bits of a delta and of a weight's word, less those that were dropped.
  localparam int Excess = cascore_net_pkg::WeightWordFraction - cascore_net_pkg::BackShift;
  localparam int Down = Excess > 0 ? Excess : 0;
  localparam int Up = Down - Excess;

  /// The nearest number of so many bits.
  function automatic logic signed [31:0] limited(input logic signed [31:0] number, input int bits);
    limited = number;
    if (number >>> (bits - 1) != number >>> 31) begin
      limited = ((32'sd1 << (bits - 1)) - 1) ^ (number >>> 31);
    end
  endfunction

  function automatic logic is_silent(input logic [15:0] drawn);
    logic [15:0] rank;
    rank = drawn ^ 16'h8000;
    unique case (dropout_i)
      1: is_silent = rank < 16'(1 * 65536 / 17);
      2: is_silent = rank < 16'(2 * 65536 / 18);
      3: is_silent = rank < 16'(3 * 65536 / 19);
      default: is_silent = rank < 16'(4 * 65536 / 20);
    endcase
  endfunction

  cascore_pkg::value_t         value_q;
  logic [SlopeBits-1:0]        slope_q;
  logic signed [ValueBits+2:0] more;
  logic signed [ValueBits:0]   raised;
  logic                        silent_q, blames_q, unused_saturated;
  logic [10:8]                 activated_q;
  logic [6:5]                  back_q;
  cascore_pkg::value_t         boosted;
  logic signed [WordBits-1:0]  high, left_q, right_q;
  logic signed [31:0]          product_q, gain;

  assign more = (dropout_i[2] ? (ValueBits + 3)'(value_q) <<< 2
                 : dropout_i[1] ? (ValueBits + 3)'(value_q) <<< 1 : '0)
                + (dropout_i[0] ? (ValueBits + 3)'(value_q) : '0);
  assign raised = (ValueBits + 1)'(value_q) + (ValueBits + 1)'(more >>> 4);

  cascore_saturate #(.InBits(ValueBits + 1), .OutBits(ValueBits)) u_boosted (
    .valid_i(activated_q[8]),
    .value_i(raised),
    .value_o(boosted),
    .saturated_o(unused_saturated)
  );

  assign value_o = silent_q ? '0 : boosted;
  assign slope_o = silent_q ? '0 : slope_q;
  assign high =
      (WordBits'(value_o) <<< cascore_net_pkg::ValueSpare) >>> cascore_net_pkg::LengthShift;
  assign square_o = activated_q[10] ? product_q[30:0] : '0;

  always_ff @(posedge clk_i) begin
    activated_q <= {activated_q[9:8], activate_i};
    back_q <= {back_q[5], back_i};
    blames_q <= back_q[6] || error_valid_i;

    if (activate_i) begin
      if (tanh_i) begin
        value_q <= tanh_value_i;
        slope_q <= tanh_slope_i[SlopeBits-1:0] & cascore_pkg::ForwardMask[SlopeBits-1:0];
      end else begin
        value_q <= sum_i < 0 ? '0 : sum_i;
        slope_q <= sum_i > 0 && sum_i != ValueBits'(Highest) ? 1 << Fraction : '0;
      end
      silent_q <= 1'b0;
      if (dropout_i != 0) silent_q <= is_silent(cascore_net_pkg::draw(key_i, place_i));
    end

    if (back_i) begin
      left_q <= WordBits'(limited((total_i + (1 << Down >> 1)) >>> Down, DeltaBits - Up) <<< Up);
      right_q <= WordBits'(slope_i);
    end else if (activated_q[8]) begin
      {left_q, right_q} <= {2{high}};
    end
    if (back_q[5] || activated_q[9]) product_q <= left_q * right_q;

    if (back_q[6]) begin
      delta_o <= DeltaBits'((product_q + (1 << (Fraction - 1))) >>> Fraction);
    end else if (error_valid_i) begin
      delta_o <= DeltaBits'(limited(
          32'(error_i) <<< (cascore_pkg::DeltaFraction - cascore_pkg::ValueFraction - 2)
                       <<< (headroom_i ? 0 : 2), DeltaBits));
    end
  end

  always_comb begin
    {gain, gain_o} = '0;
    if (blames_q) begin
      gain = ((-(32'(delta_o)) <<< WordBits >>> gain_shift_i) + 1) >>> 1;
      gain_o = headroom_i ? GainBits'(limited(gain, GainBits)) : GainBits'(limited(gain, WordBits));
    end
  end
endmodule
