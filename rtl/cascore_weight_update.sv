/// Moves one weight of the whole net in each cycle, on the gradient multiplier of one word of a
/// lane. On the way back, the product is what flows through the weight.
/// Model twin: cascore::ChipWords::move_far.
module cascore_weight_update (
  input  logic                     clk_i,
  // Stage 2. The multiplier takes the lane's factor times the unit of the row before, the weight,
  // or the weight's sign.
  input  logic                     multiply_i,
  input  cascore_net_pkg::gain_t   factor_i,
  input  logic                     by_unit_i,
  input  logic                     by_weight_i,
  input  logic                     by_sign_i,
  input  logic                     back_i,
  input  cascore_pkg::value_t      unit_i,
  input  cascore_net_pkg::master_t master_i,
  /// Or it serves the pool, which rounds nothing.
  input  logic                     pool_i,
  input  cascore_pkg::word_t       pool_factor_i,
  // Stage 3
  output logic signed [cascore_pkg::GainBits+cascore_pkg::WordBits-1:0] product_o,
  input  logic                     advance_i,
  /// Where there is no weight, the networks get zero.
  input  logic                     exists_i,
  input  logic                     put_i,
  input  cascore_net_pkg::master_t put_master_i,
  // Stage 4
  output cascore_net_pkg::master_t master_o
);
  localparam int WordBits = cascore_pkg::WordBits;
  localparam int MasterBits = cascore_pkg::MasterBits;
  localparam int ProductBits = cascore_pkg::GainBits + WordBits;
  localparam int LowBits = MasterBits - WordBits;
  localparam int One = 1 << cascore_net_pkg::WeightWordFraction;
  localparam logic [WordBits-1:0] SeenBits = '1 << (WordBits - cascore_pkg::ForwardWeightBits);

  cascore_net_pkg::master_t master_q;

  function automatic logic [WordBits-1:0] operand();
    operand = '0;
    if (by_unit_i) operand = WordBits'(unit_i) << cascore_net_pkg::ValueSpare;
    if (by_weight_i) begin
      operand = master_i[MasterBits-1-:WordBits] & SeenBits;
    end
    if (by_sign_i) operand = master_i[MasterBits-1] ? WordBits'(-One) : WordBits'(One);
    if (pool_i) operand = pool_factor_i;
  endfunction

  function automatic logic [ProductBits-1:0] half();
    half = pool_i ? '0 : back_i ? 1 << (cascore_net_pkg::BackShift - 1) : 1 << (WordBits - 2);
  endfunction

  /// Only the high word saturates.
  function automatic logic [MasterBits-1:0] moved(input logic [MasterBits:0] sum);
    moved = sum[MasterBits-1:0];
    if (sum[MasterBits] != sum[MasterBits-1]) begin
      moved[MasterBits-1:LowBits] = {sum[MasterBits], {(WordBits - 1){!sum[MasterBits]}}};
    end
  endfunction

  always_ff @(posedge clk_i) begin
    if (multiply_i) begin
      product_o <= factor_i * $signed(operand()) + $signed(half());
      master_q <= master_i;
    end
    if (advance_i) begin
      master_o <= !exists_i ? '0 : put_i ? put_master_i : moved((MasterBits + 1)'($signed(master_q))
          + (MasterBits + 1)'($signed(product_o[ProductBits-1:WordBits-1])));
    end
  end
endmodule
