/// Moves one weight of the whole net in each cycle, on the gradient multiplier of one word of a
/// lane. On the way back, the product is what flows through the weight.
/// Model twin: cascore::ChipWords::move_far.
module cascore_weight_update (
  input  logic                     clk_i,
  // Stage 2. The multiplier takes the lane's factor times the unit of the row before, which is zero
  // unless that row's change is applied; or times the weight, or the weight's sign.
  input  logic                     multiply_i,
  input  cascore_net_pkg::gain_t   factor_i,
  input  logic                     by_weight_i,
  input  logic                     by_sign_i,
  input  logic                     back_i,
  input  cascore_pkg::value_t      unit_i,
  input  cascore_net_pkg::master_t master_i,
  /// The product is added to the master. Otherwise the networks get zero.
  input  logic                     moves_i,
  /// Or it serves the pool, which rounds nothing.
  input  logic                     pool_i,
  input  cascore_pkg::word_t       pool_factor_i,
  // Stage 3
  output logic signed [cascore_pkg::MasterBits+cascore_pkg::WordBits-1:0] product_o,
  input  logic                     advance_i,
  input  logic                     put_i,
  input  cascore_net_pkg::master_t put_master_i,
  // Stage 4
  output cascore_net_pkg::master_t master_o
);
  localparam int WordBits = cascore_pkg::WordBits;
  localparam int MasterBits = cascore_pkg::MasterBits;
  localparam int LowBits = MasterBits - WordBits;
  localparam int Fraction = WordBits - 1;
  localparam int One = 1 << cascore_net_pkg::WeightWordFraction;
  localparam logic [WordBits-1:0] SeenBits =
      {WordBits{1'b1}} << (WordBits - cascore_pkg::ForwardWeightBits);

  function automatic logic [WordBits-1:0] operand();
    operand = WordBits'(unit_i) << cascore_net_pkg::ValueSpare;
    if (by_weight_i) operand = master_i[MasterBits-1-:WordBits] & SeenBits;
    if (by_sign_i) operand = master_i[MasterBits-1] ? WordBits'(-One) : WordBits'(One);
    if (pool_i) operand = pool_factor_i;
  endfunction

  /// With half of the last place that is kept.
  function automatic logic [MasterBits+Fraction-1:0] addend();
    addend[Fraction+:MasterBits] = moves_i ? master_i : '0;
    addend[Fraction-1:0] =
        pool_i ? '0 : back_i ? 1 << (cascore_net_pkg::BackShift - 1) : 1 << (Fraction - 1);
  endfunction

  /// Only the high word saturates.
  function automatic logic [MasterBits-1:0] limited(input logic [MasterBits:0] sum);
    limited = sum[MasterBits-1:0];
    if (sum[MasterBits] != sum[MasterBits-1]) begin
      limited[MasterBits-1:LowBits] = {sum[MasterBits], {(WordBits - 1){!sum[MasterBits]}}};
    end
  endfunction

  always_ff @(posedge clk_i) begin
    if (multiply_i) begin
      product_o <= factor_i * $signed(operand()) + (MasterBits + WordBits)'($signed(addend()));
    end
    if (advance_i) master_o <= put_i ? put_master_i : limited(product_o[Fraction+:MasterBits+1]);
  end
endmodule
