/// Carries each operation down the lanes' pipeline, with the words that it needs in each stage.
///
/// It remembers the last rows, so that a row is read from memory once and used two or three times.
module cascore_broadcast (
  input  logic                clk_i,
  input  logic                rst_ni,
  /* verilator lint_off UNUSEDSIGNAL */
  input  cascore_pkg::issue_t issue_i,
  input  cascore_pkg::word_t  word_i,
  /* verilator lint_on UNUSEDSIGNAL */
  /// A candidate's share is not added to the residual.
  input  logic                correlate_i,
  output cascore_pkg::ops_t   ops_o,
  output cascore_pkg::words_t words_o
);
  localparam int ValueBits = cascore_pkg::ValueBits;
  localparam int SignBits = cascore_pkg::OutputBits + 1;

  // The bank that is read is never the one that is written.
  (* no_rw_check *) logic [ValueBits-1:0] values[4 << cascore_pkg::PositionBits];
  (* no_rw_check *) logic                 signs[2 << SignBits];
  logic [1:0] bank_q, read_bank;

  // A number is the stage that a register feeds.
  cascore_pkg::word_t  arrived1_q;
  cascore_pkg::value_t value1_q, value2_q, value3_q, value4_q;
  logic                replay1_q;
  logic [3:1]          negative_q;

  assign read_bank = bank_q - (issue_i.row.two_back ? 2'd2 : 2'd1);

  always_ff @(posedge clk_i) begin
    ops_o <= rst_ni ? {issue_i.op, ops_o.op1, ops_o.op2, ops_o.op3, ops_o.op4} : '0;

    if (issue_i.row.first_row) bank_q <= '0;
    else if (issue_i.row.next_row) bank_q <= bank_q + 1'b1;

    if (issue_i.row.write) values[{bank_q, issue_i.row.write_position}] <= word_i[ValueBits-1:0];
    if (issue_i.row.write && issue_i.row.keep_sign) begin
      signs[{bank_q[0], issue_i.row.write_position[SignBits-1:0]}] <= word_i[ValueBits-1];
    end

    arrived1_q <= issue_i.weight_one ? cascore_pkg::WordBits'(cascore_pkg::WeightOne) : word_i;
    replay1_q <= issue_i.row.replay;
    value1_q <= values[{read_bank, issue_i.row.read_position}];
    negative_q[1] <= signs[{!bank_q[0], issue_i.row.sign_position[SignBits-1:0]}];

    {value4_q, value3_q, value2_q} <= {value3_q, value2_q, value1_q};
    negative_q[3:2] <= negative_q[2:1];
  end

  assign words_o.unit = replay1_q ? value1_q : arrived1_q[ValueBits-1:0];
  assign words_o.weight = arrived1_q[cascore_pkg::WeightBits-1:0];
  assign words_o.residual = ops_o.op2.forward_outgoing && !correlate_i ? value2_q : '0;
  assign words_o.target = value3_q;
  assign words_o.target_negative = negative_q[3];
  assign words_o.late_unit = value4_q;
endmodule
