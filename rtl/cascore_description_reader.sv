/// Reads what the dispatcher needs to know of a neuron: the last entry of a frozen neuron's log, or
/// the description of a source. Each stays until the next of its kind is read.
module cascore_description_reader (
  input  logic                 clk_i,
  input  logic                 rst_ni,
  input  logic                 start_i,
  /// Reads a log entry, not a description.
  input  logic                 log_i,
  output logic                 done_o,

  input  logic                 read_valid_i,
  output logic                 read_ready_o,
  input  cascore_pkg::word_t   read_word_i,

  output cascore_pkg::index_t  fan_in_o,
  output cascore_pkg::source_t source_o,
  output cascore_pkg::source_description_t description_o
);
  localparam int SlotBits = cascore_pkg::SlotBits;

  logic [2:0] word_q;
  logic       take, last;

  assign take = read_ready_o && read_valid_i;
  assign last = word_q == (log_i ? 3'd1 : 3'd7);

  always_ff @(posedge clk_i) begin
    done_o <= take && last;
    read_ready_o <= rst_ni && (start_i || (read_ready_o && !(take && last)));
    if (start_i) word_q <= '0;
    else if (take) word_q <= word_q + 1'b1;

    if (take && log_i) begin
      if (last) source_o <= read_word_i[8+:cascore_pkg::SourceBits];
      else fan_in_o <= read_word_i[cascore_pkg::IndexBits-1:0];
    end else if (take) begin
      unique case (word_q)
        0: description_o.inputs <= read_word_i[SlotBits-1:0];
        1: description_o.outputs <= read_word_i[SlotBits-1:0];
        2: description_o.first_output <= read_word_i[SlotBits-1:0];
        3: description_o.share <= read_word_i[cascore_pkg::WeightBits-1:0];
        4: description_o.program_offset <= read_word_i;
        5: description_o.forward_words <= read_word_i;
        6: description_o.program_words <= read_word_i;
        7: description_o.wiring_offset <= read_word_i;
      endcase
    end

    // The dispatcher looks a step ahead before the log is read, and must not see an unknown.
    if (!rst_ni) source_o <= '0;
  end
endmodule
