/// The sequencer and its monitors, for any settings and whatever the passes report.
module sequencer_proof (
  input logic clk_i,
  input logic rst_ni,
  input logic start_i, pause_i, abort_i, pass_done_i, bus_error_i, out_of_region_i,
  input cascore_pkg::settings_t settings_i,
  input cascore_pkg::result_t   result_i
);
  logic running_o, finished_o, pass_start_o, live_o;
  cascore_pkg::stop_e    stop_o;
  cascore_pkg::pass_t    pass_o;
  cascore_pkg::error_t   train_error_o, best_error_o;
  cascore_pkg::measure_t measure_o;
  logic [cascore_pkg::HiddenBits-1:0] best_hidden_o;
  logic [30:0] epochs_o;
  logic [1:0]  best_buffer_o;

  cascore_sequencer dut (.*);

  reset_rules reset (.*);

  function automatic logic may_follow(input logic [3:0] earlier, input logic [3:0] later);
    logic grows;
    grows = later == cascore_pkg::PassResiduals || later == cascore_pkg::PassReceive;
    case (earlier)
      cascore_pkg::PassSolve, cascore_pkg::PassInstall: may_follow =
          later == cascore_pkg::PassOutputs;
      cascore_pkg::PassOutputs: may_follow =
          later == earlier || later == cascore_pkg::PassValidate || grows;
      cascore_pkg::PassValidate: may_follow = grows;
      cascore_pkg::PassResiduals: may_follow = later == cascore_pkg::PassSeed;
      cascore_pkg::PassSeed: may_follow = later == cascore_pkg::PassCandidates;
      cascore_pkg::PassCandidates: may_follow =
          later == earlier || later == cascore_pkg::PassInstall;
      cascore_pkg::PassRecall: may_follow =
          later == earlier || later == cascore_pkg::PassOutputs || later == cascore_pkg::PassAnswer;
      cascore_pkg::PassReceive: may_follow =
          later == cascore_pkg::PassRecall || later == cascore_pkg::PassAnswer;
      default: may_follow = later == cascore_pkg::PassReceive;
    endcase
  endfunction

  logic       in_pass_q, has_passed_q, streamed_q, ended_q, grows;
  logic [3:0] kind_q;
  logic [3:0] since_done_q;  // Bit n: a pass ended n + 1 cycles ago.
  cascore_pkg::settings_t settings_q;

  assign grows = pass_o.kind <= cascore_pkg::PassInstall;

  always_ff @(posedge clk_i) begin
    {settings_q, ended_q} <= {settings_i, result_i.ended};
    since_done_q <= {since_done_q[2:0], pass_done_i};
    if (pass_done_i) in_pass_q <= 1'b0;
    if (pass_start_o) {in_pass_q, has_passed_q, kind_q} <= {2'b11, pass_o.kind};
    if (pass_start_o && pass_o.kind == cascore_pkg::PassReceive) streamed_q <= 1'b1;
    if (finished_o || !rst_ni) {in_pass_q, has_passed_q, streamed_q, since_done_q} <= '0;
  end

  always_comb if (rst_ni) begin
    if (start_i) assume (!running_o);
    if (abort_i) assume (running_o);
    if (pass_done_i) assume (in_pass_q);
    if (since_done_q[2:1] != 0) assume (result_i.ended == ended_q);
    if (running_o) assume (settings_i == settings_q);
    assume (settings_i.stages <= cascore_pkg::StagesStream);
  end

  // Lemmas that make the assertions inductive. Yosys joins this wire to the sequencer's register.

  (* hierconn *) wire [2:0] \dut.state_q ;
  logic before_adding;

  assign before_adding = pass_start_o || in_pass_q || since_done_q[0];

  always_ff @(posedge clk_i) if (live_o) begin
    state_follows_the_passes: assert (
        6'(1) << \dut.state_q == {since_done_q[2:0], in_pass_q, pass_start_o, !running_o}
        && \dut.state_q < 6 && pass_o.kind <= cascore_pkg::PassAnswer
        && (running_o ? pass_start_o || (has_passed_q && kind_q == pass_o.kind)
                      : !has_passed_q && !streamed_q));
    three_buffers: assert (pass_o.output_buffer < 3 && best_buffer_o < 3);
    if (running_o) begin
      if (pass_o.streaming) begin
        stream_keeps_the_best_net: assert (
            !grows && stop_o != cascore_pkg::StopNone && pass_o.output_buffer == best_buffer_o);
        if (pass_o.kind == cascore_pkg::PassRecall) recall_stops_at_the_best_net: assert (
            pass_o.hidden + before_adding + 0 <= best_hidden_o);
      end else begin
        growth_has_no_stream: assert (!streamed_q && pass_o.kind <= cascore_pkg::PassRecall);
      end
      if (grows && pass_o.kind >= cascore_pkg::PassResiduals
          && (before_adding || pass_o.kind != cascore_pkg::PassInstall)) begin
        pool_needs_room: assert (pass_o.hidden < settings_i.max_hidden);
      end
    end
  end

  always_ff @(posedge clk_i) if (live_o) begin
    runs_from_start_to_finish: assert (running_o == $past(start_i || (running_o && !finished_o)));
    next_pass_starts_on_time: assert (pass_start_o == ($past(start_i) || since_done_q[3]));
    if (finished_o && !abort_i) ends_only_between_passes: assert (since_done_q[2]);
    if (in_pass_q) pass_holds_still: assert ($stable({
        pass_o.kind, pass_o.hidden, pass_o.units, pass_o.fan_in, pass_o.output_buffer,
        pass_o.next_output_buffer, pass_o.pool_buffer, pass_o.fresh, pass_o.scored,
        pass_o.streaming, pass_o.learns}));

    if (pass_start_o) begin
      if (has_passed_q) passes_follow_in_order: assert (may_follow(kind_q, pass_o.kind));
      if (streamed_q) no_growth_after_streaming: assert (!grows);
      if (pass_o.kind == cascore_pkg::PassInstall) begin
        neuron_limit_is_kept: assert (pass_o.hidden < settings_i.max_hidden);
      end
      if (pass_o.kind == cascore_pkg::PassValidate) begin
        validates_only_with_rows: assert (settings_i.validation_rows != 0);
      end
      next_weights_spare_current_and_best: assert (
          pass_o.output_buffer < 3 && pass_o.next_output_buffer < 3
          && pass_o.next_output_buffer != pass_o.output_buffer
          && pass_o.next_output_buffer != best_buffer_o);
      if (pass_o.kind == cascore_pkg::PassAnswer) answers_with_the_best_net: assert (
          pass_o.hidden == best_hidden_o && pass_o.output_buffer == best_buffer_o);
    end

    if (!$past(start_i)) begin
      epochs_count_descents: assert (epochs_o == $past(epochs_o) + $past(since_done_q[0]
          && (kind_q == cascore_pkg::PassOutputs || kind_q == cascore_pkg::PassCandidates)));
      if (pass_o.hidden != 0) best_error_never_rises: assert (best_error_o <= $past(best_error_o));
    end
    if ($past(finished_o)) every_end_has_a_reason: assert (stop_o != cascore_pkg::StopNone);
    if ($past(since_done_q[2] && !abort_i && (bus_error_i || out_of_region_i))) begin
      fault_ends_the_run: assert (!running_o && stop_o == ($past(out_of_region_i)
          ? cascore_pkg::StopOutOfRegion : cascore_pkg::StopBusError));
    end

    neuron_is_installed: cover (pass_start_o && kind_q == cascore_pkg::PassInstall && has_passed_q);
    third_buffer_is_best: cover (running_o && best_buffer_o == 2);
    growth_gives_way_to_a_stream: cover (
        pass_start_o && pass_o.kind == cascore_pkg::PassAnswer
        && stop_o == cascore_pkg::StopMaxHidden);
    validation_stops_the_run: cover ($past(finished_o) && stop_o == cascore_pkg::StopValidation);
    run_pauses: cover ($past(finished_o) && stop_o == cascore_pkg::StopPaused);
  end
endmodule
