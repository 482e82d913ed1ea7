/// The two AXI4-Stream ports.
///
/// A sample is a header, the targets, then the inputs. The port writes it into the first row, with
/// the bias between. Header bit 0 asks for the sample to be learned. A header with bit 1 stands
/// alone, and ends the run. A packet whose TLAST is early or late is a fault: the row is filled
/// up, and what is left of a packet is dropped before the next header, in this run or the next.
///
/// An answer is the outputs. If a halt cuts one short, one more word closes it.
module cascore_stream_port (
  input  logic                 clk_i,
  input  logic                 rst_ni,
  input  logic                 halt_i,
  input  logic [cascore_pkg::RegInputsBits-1:0] inputs_i,
  input  logic [cascore_pkg::OutputBits-1:0]    outputs_i,
  input  logic                 start_receive_i,
  input  logic                 start_send_i,
  output logic                 done_o,
  /// Of the latest packet.
  output logic                 learns_o,
  output logic                 ended_o,
  output logic                 bad_packet_o,

  output logic                 start_write_o,
  input  logic                 transfer_idle_i,
  output logic                 write_valid_o,
  input  logic                 write_ready_i,
  output cascore_pkg::word_t   write_word_o,

  /// Sends the values of so many lanes, which are the outputs from `first_i` on.
  input  cascore_pkg::index_t  first_i,
  input  logic [cascore_pkg::GroupBits-1:0] lanes_i,
  output logic                 sending_o,
  output cascore_pkg::lane_t   lane_o,
  input  cascore_pkg::value_t  value_i,

  input  logic                 sample_tvalid_i,
  output logic                 sample_tready_o,
  input  logic [15:0]          sample_tdata_i,
  input  logic                 sample_tlast_i,
  output logic                 answer_tvalid_o,
  input  logic                 answer_tready_i,
  output logic [15:0]          answer_tdata_o,
  output logic                 answer_tlast_o
);
  localparam int IndexBits = cascore_pkg::IndexBits;

  typedef enum logic [2:0] {Idle, Header, StartWrite, Take, Put, Finish, Send} state_e;

  state_e              state_q;
  cascore_pkg::index_t count_q, outputs;
  logic                in_packet_q, cut_q, bias, taken, has_room;

  assign outputs = IndexBits'(outputs_i);
  assign bias = count_q == outputs;
  // The run must not end before its last answer has left.
  assign sample_tready_o =
      (state_q == Header && !answer_tvalid_o && !cut_q)
      || (state_q == Take && !bias && in_packet_q);
  assign taken = sample_tready_o && sample_tvalid_i;
  assign start_write_o = state_q == StartWrite;
  assign write_valid_o = state_q == Put;
  assign sending_o = state_q == Send;
  assign lane_o = count_q[cascore_pkg::LaneBits-1:0];
  assign has_room = !answer_tvalid_o || answer_tready_i;

  always_ff @(posedge clk_i) begin
    done_o <= 1'b0;
    if (taken) in_packet_q <= !sample_tlast_i;
    if (answer_tready_i) answer_tvalid_o <= 1'b0;

    unique case (state_q)
      Idle: begin
        if (start_receive_i) state_q <= Header;
        if (start_send_i) state_q <= Send;
        count_q <= '0;
      end
      Header: if (taken && !in_packet_q) begin
        {ended_o, learns_o} <= sample_tdata_i[1:0];
        bad_packet_o <= sample_tdata_i[1] && !sample_tlast_i;
        state_q <= sample_tdata_i[1] ? Idle : StartWrite;
        done_o <= sample_tdata_i[1];
      end
      StartWrite: state_q <= Take;
      Take: if (taken || !sample_tready_o) begin
        state_q <= Put;
        write_word_o <=
            taken ? sample_tdata_i : cascore_pkg::WordBits'(cascore_pkg::ValueOne);
        if (!taken && !bias) bad_packet_o <= 1'b1;
      end
      Put: if (write_ready_i) begin
        state_q <= count_q == outputs + IndexBits'(inputs_i) ? Finish : Take;
        count_q <= count_q + 1'b1;
      end
      Finish: if (transfer_idle_i) begin
        state_q <= Idle;
        done_o <= 1'b1;
        if (in_packet_q) bad_packet_o <= 1'b1;
      end
      Send: if (has_room) begin
        answer_tvalid_o <= 1'b1;
        answer_tdata_o <= 16'(value_i);
        answer_tlast_o <= first_i + count_q + 1'b1 == outputs;
        count_q <= count_q + 1'b1;
        if (count_q + 1'b1 == IndexBits'(lanes_i)) begin
          state_q <= Idle;
          done_o <= 1'b1;
        end
      end
      default: ;
    endcase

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
