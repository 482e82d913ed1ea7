/// Scrambles a counter by shifts and sums, which can be undone, so that the numbers below the next
/// power of two above the rows come once each. A number takes a cycle for each of three keys.
/// Model twin: cascore::RowOrder.
module cascore_row_order (
  input  logic                  clk_i,
  input  cascore_net_pkg::row_t rows_i,
  /// Takes a key, and starts the counter over.
  input  logic                  key_valid_i,
  input  cascore_net_pkg::row_t key_i,
  /// Takes one step, of the round that is given. Round 0 begins the next number.
  input  logic                  step_i,
  input  logic [1:0]            round_i,
  output cascore_net_pkg::row_t row_o
);
  localparam int RowBits = cascore_pkg::RowBits;

  // The keys go round, so that the next is always in front.
  logic [3*RowBits-1:0]  keys_q;
  cascore_net_pkg::row_t counter_q, mask_q;
  logic [3:0]            half_q;

  function automatic logic [RowBits-1:0] scrambled(input logic [RowBits-1:0] row);
    scrambled = (row + keys_q[RowBits-1:0] + (row << 2 << round_i)) & mask_q;
    scrambled = scrambled ^ (scrambled >> half_q);
  endfunction

  function automatic logic [4:0] bits(input logic [RowBits-1:0] rows);
    bits = cascore_net_pkg::bit_length((31'(rows) - 1'b1) | 31'd2);
  endfunction

  always_ff @(posedge clk_i) begin
    if (key_valid_i) begin
      keys_q <= {key_i, keys_q[RowBits+:2*RowBits]};
      counter_q <= '0;
      mask_q <= ~({RowBits{1'b1}} << bits(rows_i));
      half_q <= 4'((bits(rows_i) + 1'b1) >> 1);
    end else if (step_i) begin
      keys_q <= {keys_q[RowBits-1:0], keys_q[RowBits+:2*RowBits]};
      row_o <= scrambled(round_i == 0 ? counter_q : row_o);
      if (round_i == 0) counter_q <= counter_q + 1'b1;
    end
  end
endmodule
