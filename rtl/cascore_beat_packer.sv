/// Gathers words into the beats of a write burst. The word that ends a beat passes straight through
/// beside those before it, so a beat costs no cycle of its own.
module cascore_beat_packer #(
  /// Words in a beat: 2 or more.
  parameter int Words = 4
) (
  input  logic clk_i,
  input  logic rst_ni,

  input  cascore_pkg::word_t       word_i,
  input  logic [$clog2(Words)-1:0] place_i,
  input  logic                     word_taken_i,
  input  logic                     beat_taken_i,

  /// The words so far, with `word_i`. Any other is zero, and has no strobes.
  output logic [Words*cascore_pkg::WordBits-1:0] data_o,
  output logic [2*Words-1:0]                     strobes_o
);
  localparam int WordBits = cascore_pkg::WordBits;

  logic [Words*WordBits-1:0] data_q;
  logic [2*Words-1:0]        strobes_q;

  for (genvar place = 0; place < Words; place++) begin : g_place
    assign data_o[place*WordBits+:WordBits] =
        place_i == place ? word_i : data_q[place*WordBits+:WordBits];
    assign strobes_o[2*place+:2] = place_i == place ? '1 : strobes_q[2*place+:2];
  end

  always_ff @(posedge clk_i) begin
    if (word_taken_i) {data_q, strobes_q} <= {data_o, strobes_o};
    if (beat_taken_i || !rst_ni) {data_q, strobes_q} <= '0;
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) if (rst_ni && word_taken_i) begin
    no_word_is_overwritten: assert (!strobes_q[2*place_i]);
  end
`endif
endmodule
