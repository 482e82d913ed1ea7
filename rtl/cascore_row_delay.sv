/// Remembers the last rows, so that a row is read from memory once and used two or three times.
/// It hands each word to the lanes in the pipeline stage that needs it; its inputs are in stage 0.
module cascore_row_delay (
  input  logic                clk_i,
  input  logic                first_row_i,
  input  logic                next_row_i,

  input  logic                write_i,
  input  cascore_pkg::index_t write_position_i,
  input  cascore_pkg::value_t value_i,
  /// Also keeps the word's sign apart, so that a target's sign can be read with its residual.
  input  logic                keep_sign_i,

  /// Reads from the row before the previous one.
  input  logic                two_back_i,
  input  cascore_pkg::index_t read_position_i,
  /* verilator lint_off UNUSEDSIGNAL */
  input  cascore_pkg::index_t sign_position_i,
  /* verilator lint_on UNUSEDSIGNAL */
  /// Stage 1: the word that was read is a residual.
  input  logic                residual_i,
  output cascore_pkg::words_t words_o
);
  localparam int ValueBits = cascore_pkg::ValueBits;
  localparam int SignBits = cascore_pkg::OutputBits + 1;

  logic [ValueBits-1:0] values[4 << cascore_pkg::IndexBits];
  logic                 signs[2 << SignBits];
  logic [1:0]           bank_q, read_bank;
  cascore_pkg::value_t  value1_q, value2_q;
  logic                 negative1_q, negative2_q;

  assign read_bank = bank_q - (two_back_i ? 2'd2 : 2'd1);

  always_ff @(posedge clk_i) begin
    if (first_row_i) bank_q <= '0;
    else if (next_row_i) bank_q <= bank_q + 1'b1;

    if (write_i) values[{bank_q, write_position_i}] <= value_i;
    if (write_i && keep_sign_i) begin
      signs[{bank_q[0], write_position_i[SignBits-1:0]}] <= value_i[ValueBits-1];
    end

    words_o.unit <= value_i;
    value1_q <= values[{read_bank, read_position_i}];
    negative1_q <= signs[{!bank_q[0], sign_position_i[SignBits-1:0]}];

    value2_q <= value1_q;
    negative2_q <= negative1_q;
    words_o.residual <= residual_i ? value1_q : '0;

    words_o.target <= value2_q;
    words_o.target_negative <= negative2_q;

    words_o.late_unit <= words_o.target;
  end
endmodule
