/// The weights of one lane, which both networks read: a RAM for each word of a block.
/// It answers a cycle after a read, and holds the answer until the next one. A line is never read
/// in the cycle in which it is written.
///
/// A line holds a master for each word, with the weight in its low bits. The pool has one entry in
/// a line, in the low bits of it all, so its weight is that of word 0.
module cascore_shared_weights #(
  parameter int CellBits = 32
) (
  input  logic                                   clk_i,
  /* verilator lint_off UNUSEDSIGNAL */
  input  logic                                   rst_ni,
  /* verilator lint_on UNUSEDSIGNAL */
  input  cascore_net_pkg::words_t                write_i,
  input  cascore_net_pkg::line_t                 write_line_i,
  input  logic [cascore_pkg::Words*CellBits-1:0] cells_i,
  input  logic                                   read_i,
  input  cascore_net_pkg::line_t                 read_line_i,
  output logic [cascore_pkg::Words*CellBits-1:0] cells_o
);
  for (genvar word = 0; word < cascore_pkg::Words; word++) begin : g_word
    (* no_rw_check *) logic [CellBits-1:0] cells[cascore_net_pkg::Lines];
    logic [CellBits-1:0] answer_q;

    always_ff @(posedge clk_i) begin
      if (write_i[word]) cells[write_line_i] <= cells_i[word*CellBits+:CellBits];
      if (read_i) answer_q <= cells[read_line_i];
    end

    assign cells_o[word*CellBits+:CellBits] = answer_q;
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) if (rst_ni && read_i && write_i != 0) begin
    no_network_meets_a_stale_weight: assert (read_line_i != write_line_i);
  end
`endif
endmodule
