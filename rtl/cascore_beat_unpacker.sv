/// Picks the words that were asked for out of the beats of read bursts, one a cycle. A beat stays
/// on the bus until its last such word is taken, so it costs no cycle of its own.
module cascore_beat_unpacker #(
  /// Words in a beat: 2 or more.
  parameter int Words = 4,
  /// At most 2^OpenBits bursts are open.
  parameter int OpenBits = 10
) (
  input  logic clk_i,
  input  logic rst_ni,

  /// A burst is issued: the place of its first word in its first beat, and its words less one.
  input  logic                     issued_i,
  input  logic [$clog2(Words)-1:0] first_i,
  input  logic [$clog2(Words)+7:0] words_i,

  input  logic [Words*cascore_pkg::WordBits-1:0] data_i,
  input  logic               word_taken_i,
  /// The last beat of the oldest burst is taken, or dropped.
  input  logic               burst_over_i,
  output cascore_pkg::word_t word_o,
  /// The beat holds no later word. It depends on no input.
  output logic               beat_ends_o
);
  localparam int WordBits = cascore_pkg::WordBits;
  localparam int PlaceBits = $clog2(Words);
  localparam int BurstBits = PlaceBits + 8;

  logic [PlaceBits+BurstBits-1:0] bursts[1 << OpenBits];
  logic [OpenBits:0]              oldest_q, next_q;
  logic [BurstBits-1:0]           taken_q, words;
  logic [PlaceBits-1:0]           first, place;
  logic                           open;

  assign open = oldest_q != next_q;
  assign {first, words} = bursts[oldest_q[OpenBits-1:0]];
  assign place = first + taken_q[PlaceBits-1:0];
  assign word_o = data_i[place*WordBits+:WordBits];
  assign beat_ends_o = open && (&place || taken_q == words);

  always_ff @(posedge clk_i) if (issued_i) bursts[next_q[OpenBits-1:0]] <= {first_i, words_i};

  always_ff @(posedge clk_i) begin
    if (issued_i) next_q <= next_q + 1'b1;
    if (word_taken_i) taken_q <= taken_q + 1'b1;
    if (burst_over_i) begin
      oldest_q <= oldest_q + 1'b1;
      taken_q <= '0;
    end
    if (!rst_ni) {oldest_q, next_q, taken_q} <= '0;
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) if (rst_ni && word_taken_i) begin
    every_word_was_asked_for: assert (open && taken_q <= words);
    if (burst_over_i) no_word_is_lost: assert (taken_q == words);
  end
`endif
endmodule
