/// The two AXI4-Stream ports.
///
/// A sample is a header, the targets, then the inputs. The port passes it on as a row, with the
/// bias between: to the row buffer of a whole net, or else into the first row in memory. There each
/// word is a burst of its own, so that none is open while the port waits. A header that ends the
/// run, or has a whole net saved, stands alone. A packet whose TLAST is early or late is a fault:
/// the row is filled up, and what is left of a packet is dropped before the next header, in this
/// run or the next.
///
/// An answer is the outputs. If a halt cuts one short, one more word closes it.
module cascore_stream_port (
  input  logic                     clk_i,
  input  logic                     rst_ni,
  input  logic                     halt_i,
  input  logic [cascore_pkg::RegInputsBits-1:0] inputs_i,
  input  logic [cascore_pkg::OutputBits-1:0]    outputs_i,
  input  logic                     resident_i,
  input  logic                     start_receive_i,
  input  logic                     start_send_i,
  output logic                     done_o,
  /// Of the latest packet; zero from the start of a run.
  input  logic                     start_run_i,
  output cascore_net_pkg::header_t header_o,
  output logic                     bad_packet_o,
  /// The word at hand, of the row or of those to send.
  output cascore_pkg::index_t      count_o,

  output logic                     value_valid_o,
  output cascore_pkg::value_t      value_o,
  output logic                     start_write_o,
  input  logic                     transfer_idle_i,
  output logic                     write_valid_o,
  input  logic                     write_ready_i,
  output cascore_pkg::word_t       write_word_o,

  /// Sends so many values, which are the outputs from `first_i` on.
  input  cascore_pkg::index_t      first_i,
  input  cascore_pkg::index_t      values_i,
  output logic                     sending_o,
  input  cascore_pkg::value_t      value_i,

  input  logic                     sample_tvalid_i,
  output logic                     sample_tready_o,
  input  logic [15:0]              sample_tdata_i,
  input  logic                     sample_tlast_i,
  output logic                     answer_tvalid_o,
  input  logic                     answer_tready_i,
  output logic [15:0]              answer_tdata_o,
  output logic                     answer_tlast_o
);
  localparam int IndexBits = cascore_pkg::IndexBits;

  typedef enum logic [2:0] {Idle, Header, Take, StartWrite, Put, Finish, Send} state_e;

  state_e                   state_q;
  cascore_pkg::index_t      outputs;
  cascore_pkg::word_t       word;
  cascore_net_pkg::header_t header;
  logic in_packet_q, cut_q, bias, taken, has_word, last_word, word_over, stands_alone, has_room;

  assign outputs = IndexBits'(outputs_i);
  assign bias = count_o == outputs;
  // The run must not end before its last answer has left.
  assign sample_tready_o =
      (state_q == Header && !answer_tvalid_o && !cut_q)
      || (state_q == Take && !bias && in_packet_q);
  assign taken = sample_tready_o && sample_tvalid_i;
  assign header = sample_tdata_i;
  assign stands_alone = header.ends || (resident_i && header.saves);
  assign has_word = state_q == Take && (taken || !sample_tready_o);
  assign word = taken ? sample_tdata_i : cascore_pkg::WordBits'(cascore_pkg::ValueOne);
  assign last_word = count_o == outputs + IndexBits'(inputs_i);
  assign word_over = value_valid_o || (state_q == Finish && transfer_idle_i);

  assign value_valid_o = has_word && resident_i;
  assign value_o = word[cascore_pkg::ValueBits-1:0];
  assign start_write_o = state_q == StartWrite;
  assign write_valid_o = state_q == Put;
  assign sending_o = state_q == Send;
  assign has_room = !answer_tvalid_o || answer_tready_i;

  always_ff @(posedge clk_i) begin
    done_o <= 1'b0;
    if (taken) in_packet_q <= !sample_tlast_i;
    if (answer_tready_i) answer_tvalid_o <= 1'b0;

    unique case (state_q)
      Idle: begin
        if (start_receive_i) state_q <= Header;
        if (start_send_i) state_q <= Send;
        count_o <= '0;
      end
      Header: if (taken && !in_packet_q) begin
        header_o <= header;
        bad_packet_o <= stands_alone && !sample_tlast_i;
        state_q <= stands_alone ? Idle : Take;
        done_o <= stands_alone;
      end
      Take: if (has_word) begin
        state_q <= StartWrite;
        write_word_o <= word;
        if (taken ? last_word && !sample_tlast_i : !bias) bad_packet_o <= 1'b1;
      end
      StartWrite: state_q <= Put;
      Put: if (write_ready_i) state_q <= Finish;
      Send: if (has_room) begin
        answer_tvalid_o <= 1'b1;
        answer_tdata_o <= 16'(value_i);
        answer_tlast_o <= first_i + count_o + 1'b1 == outputs;
        count_o <= count_o + 1'b1;
        if (count_o + 1'b1 == values_i) begin
          state_q <= Idle;
          done_o <= 1'b1;
        end
      end
      default: ;
    endcase

    if (word_over) begin
      state_q <= last_word ? Idle : Take;
      done_o <= last_word;
      count_o <= count_o + 1'b1;
    end
    if (start_run_i) {header_o, bad_packet_o} <= '0;

    // TLAST stays as it was after the latest word, so it tells whether an answer is open.
    if (halt_i || !rst_ni) begin
      state_q <= Idle;
      done_o <= 1'b0;
      cut_q <= !answer_tlast_o || sending_o;
    end
    if (cut_q && !answer_tvalid_o) begin
      cut_q <= 1'b0;
      answer_tvalid_o <= !answer_tlast_o;
      answer_tlast_o <= 1'b1;
    end

    if (!rst_ni) begin
      {in_packet_q, cut_q, answer_tvalid_o} <= '0;
      answer_tlast_o <= 1'b1;
    end
  end
endmodule
