/// The two AXI4-Stream ports, for packets of any length, any stalls, and a halt at any time.
module stream_port_proof (
  input logic clk_i,
  input logic rst_ni,
  input logic halt_i, start_receive_i, start_send_i, start_run_i, transfer_idle_i, write_ready_i,
  input cascore_pkg::index_t values_i,
  input cascore_pkg::value_t value_i,
  input logic        sample_tvalid_i, sample_tlast_i, answer_tready_i,
  input logic [15:0] sample_tdata_i
);
  (* anyconst *) logic [cascore_pkg::RegInputsBits-1:0] inputs_i;
  (* anyconst *) logic [cascore_pkg::OutputBits-1:0]    outputs_i;
  (* anyconst *) logic                                  resident_i;

  logic done_o, value_valid_o, bad_packet_o, start_write_o, write_valid_o, sending_o, live_o;
  logic sample_tready_o, answer_tvalid_o, answer_tlast_o;
  logic [15:0]         answer_tdata_o;
  cascore_pkg::word_t  write_word_o;
  cascore_pkg::value_t value_o;
  cascore_pkg::index_t count_o, first_i;
  cascore_net_pkg::header_t header_o;
  logic                alone;

  assign alone = header_o.ends || (resident_i && header_o.saves);

  cascore_stream_port dut (.*);

  reset_rules reset (.*);
  channel_rules #(17, 0) sample (
    clk_i, rst_ni, sample_tvalid_i, sample_tready_o, {sample_tdata_i, sample_tlast_i});
  channel_rules #(17) answer (
    clk_i, rst_ni, answer_tvalid_o, answer_tready_i, {answer_tdata_o, answer_tlast_o});
  channel_rules #(16) row (clk_i, rst_ni, write_valid_o, write_ready_i || halt_i, write_word_o);

  // The dispatcher: a receive, then the outputs in groups, one step at a time.

  logic receiving_q, sending_q, may_send_q, stop;
  cascore_pkg::index_t values_q;

  assign stop = halt_i || !rst_ni;

  always_ff @(posedge clk_i) begin
    values_q <= values_i;
    if (done_o || stop) {receiving_q, sending_q} <= '0;
    else if (start_receive_i || start_send_i) begin
      {receiving_q, sending_q} <= {start_receive_i, start_send_i};
    end
    if (done_o) begin
      first_i <= receiving_q ? '0 : first_i + values_i;
      may_send_q <= receiving_q ? !alone && !bad_packet_o : first_i + values_i != outputs_i;
    end
    if (stop) {first_i, may_send_q} <= '0;
  end

  always_comb begin
    assume (inputs_i >= 1 && inputs_i <= cascore_pkg::MaxInputs);
    assume (outputs_i >= 1 && outputs_i <= cascore_pkg::MaxOutputs);
    if (start_run_i) assume (!receiving_q && !sending_q);
    if (start_receive_i) assume (!receiving_q && !sending_q && !may_send_q);
    if (start_send_i) assume (!receiving_q && !sending_q && may_send_q);
    if (start_send_i) assume (values_i >= 1 && first_i + values_i + 0 <= outputs_i);
    if (sending_q) assume (values_i == values_q);
  end

  // What the far ends see.

  logic sample_taken, answer_taken, in_packet_q, has_header_q, short_q, cut_q;
  cascore_pkg::index_t written_q, answered_q;
  cascore_pkg::word_t  sample_q;

  assign sample_taken = sample_tvalid_i && sample_tready_o;
  assign answer_taken = answer_tvalid_o && answer_tready_i;

  always_ff @(posedge clk_i) begin
    if (sample_taken) {in_packet_q, sample_q} <= {!sample_tlast_i, sample_tdata_i};
    if (sample_taken && !in_packet_q) has_header_q <= 1'b1;
    if ((write_valid_o && write_ready_i) || value_valid_o) written_q <= written_q + 1'b1;
    // TLAST came on the header, or on a word before the row's last.
    if (sample_taken && sample_tlast_i) short_q <= !has_header_q || written_q != row_end;
    if (!receiving_q) {has_header_q, written_q} <= '0;
    if (sample_taken && !sample_tlast_i) short_q <= 1'b0;

    if (answer_taken) answered_q <= answer_tlast_o ? '0 : answered_q + 1'b1;
    if (halt_i) cut_q <= 1'b1;
    else if (start_send_i) cut_q <= 1'b0;
    if (!rst_ni) {in_packet_q, answered_q, cut_q} <= '0;
  end

  cascore_pkg::index_t row_end;
  assign row_end = outputs_i + inputs_i;

  always_ff @(posedge clk_i) if (live_o) begin
    if (sample_tready_o) ready_only_when_asked: assert (receiving_q);
    if (sample_tready_o && has_header_q) takes_one_packet_at_a_time: assert (in_packet_q);
    if (receiving_q && has_header_q && !done_o) begin
      count_follows_the_row: assert (
          count_o <= row_end && (written_q == count_o || written_q == count_o + 1'b1));
    end
    if (start_write_o) burst_starts_with_its_word_at_hand: assert (has_header_q && !resident_i);
    if ($past(start_write_o && !stop)) burst_never_waits_for_a_sample: assert (write_valid_o);
    if (value_valid_o) begin
      values_go_to_a_whole_net: assert (has_header_q && resident_i && count_o == written_q);
      if (written_q == outputs_i) begin
        bias_value_follows_the_targets: assert (value_o == cascore_pkg::ValueOne);
      end
      else if (sample_taken) value_is_the_samples_word: assert (value_o == sample_tdata_i);
    end
    if (write_valid_o && written_q == outputs_i) begin
      bias_follows_the_targets: assert (write_word_o == cascore_pkg::ValueOne);
    end else if (write_valid_o && !short_q) begin
      row_holds_the_samples_words: assert (write_word_o == sample_q);
    end
    if (done_o && receiving_q && !alone) begin
      row_is_always_whole: assert (written_q == row_end + 1'b1);
      fault_means_a_wrong_length: assert (bad_packet_o == (short_q || in_packet_q));
    end
    if (done_o && receiving_q) begin
      run_ends_after_its_answers: assert (!answer_tvalid_o && answered_q == 0);
    end

    if (answer_tvalid_o) begin
      answer_is_never_too_long: assert (answered_q < outputs_i);
      if (!cut_q) begin
        last_marks_the_last_output: assert (answer_tlast_o == (answered_q + 1'b1 == outputs_i));
      end
    end
    if ($past(cut_q && answered_q != 0 && !answer_tvalid_o)) cut_answer_is_closed: assert (
        answer_tvalid_o && answer_tlast_o);

    good_packet: cover (done_o && receiving_q && !alone && !bad_packet_o);
    resident_packet: cover (done_o && receiving_q && resident_i && !alone && !bad_packet_o);
    save_packet: cover (done_o && receiving_q && alone && !header_o.ends && !bad_packet_o);
    short_packet: cover (done_o && receiving_q && !alone && short_q);
    long_packet: cover (done_o && receiving_q && !alone && in_packet_q);
    end_of_stream: cover (done_o && receiving_q && alone && !bad_packet_o);
    answer_in_two_groups: cover (
        answer_taken && answer_tlast_o && !cut_q && sending_q && first_i != 0);
    answer_cut_short: cover (answer_taken && answer_tlast_o && answered_q + 1'b1 < outputs_i);
  end
endmodule
