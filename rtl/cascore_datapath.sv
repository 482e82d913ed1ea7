/// Carries out the dispatcher's steps: the engines, around the shared weights and the two networks.
/// One engine runs at a time, so they share the memory port and the lanes without arbitration.
/// Model twin: cascore::Passes.
module cascore_datapath (
  input  logic                   clk_i,
  input  logic                   rst_ni,
  /// Abandons the pass.
  input  logic                   halt_i,
  input  cascore_pkg::settings_t settings_i,

  input  cascore_pkg::pass_t     pass_i,
  input  logic                   pass_start_i,
  output logic                   pass_done_o,
  output cascore_pkg::result_t   result_o,
  input  cascore_pkg::measure_t  gain_i,
  input  logic [30:0]            epochs_i,
  input  logic [31:0]            random_i,
  output logic                   next_random_o,

  output logic                   start_read_o,
  output logic                   start_write_o,
  output cascore_pkg::transfer_t transfer_o,
  input  logic                   transfer_idle_i,
  input  logic                   read_valid_i,
  output logic                   read_ready_o,
  input  cascore_pkg::word_t     read_word_i,
  output logic                   write_valid_o,
  input  logic                   write_ready_i,
  output cascore_pkg::word_t     write_word_o,

  /* verilator lint_off UNUSEDSIGNAL */
  input  logic                   sample_tvalid_i,
  output logic                   sample_tready_o,
  input  logic [15:0]            sample_tdata_i,
  input  logic                   sample_tlast_i,
  output logic                   answer_tvalid_o,
  input  logic                   answer_tready_i,
  output logic [15:0]            answer_tdata_o,
  output logic                   answer_tlast_o,
  /* verilator lint_on UNUSEDSIGNAL */

  /// For the counters and the observation port.
  output cascore_pkg::step_t     step_o,
  output cascore_pkg::issue_t    issue_o,
  output logic [cascore_pkg::Lanes+3:0] saturated_o,
  output logic                   observe_sum_valid_o,
  output cascore_pkg::scaled_sum_t observe_sum_o
);
  localparam int Lanes = cascore_pkg::Lanes;

  cascore_pkg::transfer_t  step_transfer, rows_transfer, source_transfer;
  cascore_pkg::issue_t     rows_issue, source_issue;
  cascore_pkg::lanes_t     active;
  cascore_pkg::ops_t       ops;
  cascore_pkg::words_t     words;
  cascore_pkg::slots_t     slots;
  cascore_pkg::ram_read_t  lanes_read, solver_read, store_read, sum_read;
  cascore_pkg::ram_write_t load_write, solver_write;
  cascore_pkg::lane_t      store_lane, sum_lane, delta_lane, send_lane;
  cascore_pkg::entry_t     entry;
  cascore_pkg::word_t      store_word, stream_word, low_word_q;
  cascore_pkg::sum_t       sum, training_error, validation_error;
  cascore_pkg::mean_t      mean;
  cascore_pkg::index_t     logged_fan_in;
  cascore_pkg::source_t    logged_source, source;
  cascore_pkg::source_description_t description;
  /* verilator lint_off UNUSEDSIGNAL */
  cascore_pkg::value_t     delta, value;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [Lanes*cascore_pkg::WeightBits-1:0] weights;
  logic [Lanes:0] training_saturated, validation_saturated;
  logic [1:0]     store_saturated;
  logic run_n, launch, validating, sending, solver_saturated, score_valid, missed;
  logic learns, ended, bad_packet;

  // Each engine: is the step its own; is it done; what does it ask of the memory port.
  logic on_load, on_solver, on_reader, on_stream, on_source, on_rows, on_store;
  logic load_done, solver_done, reader_done, stream_done, source_done, rows_done, store_done;
  logic load_ready, solver_ready, reader_ready, source_ready, rows_ready;
  logic solver_reads, source_reads, rows_reads;
  logic stream_writes, source_writes, rows_writes, store_writes;
  logic stream_valid, source_valid, rows_valid, store_valid;

  assign run_n = rst_ni && !halt_i;
  assign on_load = step_o.kind == cascore_pkg::StepLoad;
  assign on_solver = step_o.kind == cascore_pkg::StepSolve;
  assign on_reader = (cascore_pkg::Kbcc != 0 || cascore_pkg::Streams != 0)
      && (step_o.kind == cascore_pkg::StepReadLog || step_o.kind == cascore_pkg::StepDescribe);
  assign on_stream = cascore_pkg::Streams != 0 && step_o.kind == cascore_pkg::StepReceive;
  assign on_source = cascore_pkg::Kbcc != 0
      && (step_o.kind == cascore_pkg::StepSource || step_o.kind == cascore_pkg::StepRunSource);
  assign on_rows = step_o.kind >= cascore_pkg::StepGram && step_o.kind <= cascore_pkg::StepActivate;
  assign on_store = step_o.kind >= cascore_pkg::StepMeans;

  assign start_read_o =
      (launch && (on_load || on_reader)) || solver_reads || source_reads || rows_reads;
  assign start_write_o = stream_writes || source_writes || rows_writes || store_writes;
  assign transfer_o = on_rows ? rows_transfer : on_source ? source_transfer : step_transfer;
  assign read_ready_o = load_ready || solver_ready || reader_ready || source_ready || rows_ready;
  assign write_valid_o = stream_valid || source_valid || rows_valid || store_valid;
  assign write_word_o =
      on_store ? store_word : on_stream ? stream_word : cascore_pkg::WordBits'(delta);
  assign issue_o = on_source ? source_issue : rows_issue;
  assign lanes_read = {1'b1, issue_o.op.index};
  assign validating = cascore_pkg::OwnValidation != 0 && pass_i.kind == cascore_pkg::PassValidate;
  assign saturated_o =
      {solver_saturated, store_saturated, training_saturated | validation_saturated};

  assign result_o.mean = mean;
  assign result_o.score_valid = score_valid;
  assign result_o.missed = missed;
  assign result_o.source = source;
  assign result_o.width = step_o.source ? cascore_pkg::IndexBits'(description.outputs) : 1;
  assign result_o.learns = learns;
  assign result_o.ended = ended;
  assign result_o.bad_packet = bad_packet;

  always_ff @(posedge clk_i) begin
    if (read_valid_i && (load_ready || solver_ready)) low_word_q <= read_word_i;
  end

  cascore_dispatcher u_dispatcher (
    .clk_i,
    .rst_ni(run_n),
    .settings_i,
    .pass_i,
    .pass_start_i,
    .pass_done_o,
    .logged_fan_in_i(logged_fan_in),
    .logged_source_i(logged_source),
    .description_i(description),
    .source_o(source),
    .step_o,
    .transfer_o(step_transfer),
    .active_o(active),
    .launch_o(launch),
    .step_done_i(load_done || solver_done || reader_done || stream_done || source_done || rows_done
                 || store_done)
  );

  cascore_load_engine u_load_engine (
    .clk_i,
    .rst_ni(run_n),
    .start_i(launch && on_load),
    .done_o(load_done),
    .lanes_i(step_o.lanes),
    .rows_i(step_o.entries),
    .read_valid_i,
    .read_ready_o(load_ready),
    .read_entry_i({read_word_i, low_word_q}),
    .write_o(load_write)
  );

  cascore_solver u_solver (
    .clk_i,
    .rst_ni(run_n),
    .start_i(launch && on_solver),
    .done_o(solver_done),
    .settings_i,
    .output_i(step_o.first),
    .units_i(step_o.units),
    .start_read_o(solver_reads),
    .read_valid_i,
    .read_ready_o(solver_ready),
    .read_entry_i({read_word_i, low_word_q}),
    .read_o(solver_read),
    .weight_i(weights[cascore_pkg::WeightBits-1:0]),
    .write_o(solver_write),
    .saturated_o(solver_saturated)
  );

  cascore_description_reader u_description_reader (
    .clk_i,
    .rst_ni(run_n),
    .start_i(launch && on_reader),
    .log_i(step_o.kind == cascore_pkg::StepReadLog),
    .done_o(reader_done),
    .read_valid_i,
    .read_ready_o(reader_ready),
    .read_word_i,
    .fan_in_o(logged_fan_in),
    .source_o(logged_source),
    .description_o(description)
  );

  cascore_rows_engine u_rows_engine (
    .clk_i,
    .rst_ni(run_n),
    .start_i(launch && on_rows),
    .done_o(rows_done),
    .outputs_i(settings_i.outputs),
    .correlate_i(settings_i.correlate),
    .pass_i,
    .step_i(step_o),
    .rows_i(step_transfer),
    .start_read_o(rows_reads),
    .start_write_o(rows_writes),
    .transfer_o(rows_transfer),
    .transfer_idle_i,
    .read_valid_i,
    .read_ready_o(rows_ready),
    .write_lane_o(delta_lane),
    .write_valid_o(rows_valid),
    .write_ready_i,
    .issue_o(rows_issue)
  );

  if (cascore_pkg::Kbcc != 0) begin : g_kbcc
    cascore_source_engine u_source_engine (
      .clk_i,
      .rst_ni(run_n),
      .start_i(launch && on_source),
      .done_o(source_done),
      .settings_i,
      .pass_i,
      .step_i(step_o),
      .rows_i(step_transfer),
      .source_i(description),
      .start_read_o(source_reads),
      .start_write_o(source_writes),
      .transfer_o(source_transfer),
      .transfer_idle_i,
      .read_valid_i,
      .read_ready_o(source_ready),
      .read_word_i,
      .write_valid_o(source_valid),
      .issue_o(source_issue),
      .slots_o(slots)
    );
  end else begin : g_no_kbcc
    assign {source_done, source_reads, source_writes, source_ready, source_valid} = '0;
    assign {source_transfer, source_issue, slots} = '0;
  end

  if (cascore_pkg::Streams != 0) begin : g_streams
    cascore_stream_port u_stream_port (
      .inputs_i(settings_i.inputs),
      .outputs_i(settings_i.outputs),
      .start_receive_i(launch && on_stream),
      .start_send_i(launch && step_o.kind == cascore_pkg::StepSend),
      .done_o(stream_done),
      .learns_o(learns),
      .ended_o(ended),
      .bad_packet_o(bad_packet),
      .start_write_o(stream_writes),
      .write_valid_o(stream_valid),
      .write_word_o(stream_word),
      .first_i(step_o.first),
      .lanes_i(step_o.lanes),
      .sending_o(sending),
      .lane_o(send_lane),
      .value_i(value),
      .*
    );
  end else begin : g_no_streams
    assign {stream_done, stream_writes, stream_valid, stream_word, sending, send_lane} = '0;
    assign {learns, ended, bad_packet} = '0;
    assign {sample_tready_o, answer_tvalid_o, answer_tdata_o, answer_tlast_o} = '0;
  end

  cascore_store_engine u_store_engine (
    .clk_i,
    .rst_ni(run_n),
    .start_i(launch && on_store),
    .done_o(store_done),
    .settings_i,
    .pass_i,
    .step_i(step_o),
    .random_i,
    .next_random_o,
    .share_i(step_o.source ? description.share : cascore_pkg::WeightOne),
    .sum_read_o(sum_read),
    .sum_lane_o(sum_lane),
    .sum_i(sum),
    .entry_read_o(store_read),
    .entry_lane_o(store_lane),
    .entry_i(entry),
    .error_sum_i(validating ? validation_error : training_error),
    .gain_i,
    .epochs_i,
    .mean_o(mean),
    .score_valid_o(score_valid),
    .saturated_o(store_saturated),
    .start_write_o(store_writes),
    .transfer_idle_i,
    .write_valid_o(store_valid),
    .write_ready_i,
    .write_word_o(store_word),
    .observe_sum_valid_o,
    .observe_sum_o
  );

  cascore_broadcast u_broadcast (
    .clk_i,
    .rst_ni(run_n),
    .issue_i(issue_o),
    .word_i(read_word_i),
    .correlate_i(settings_i.correlate),
    .ops_o(ops),
    .words_o(words)
  );

  cascore_shared_weights u_shared_weights (
    .clk_i,
    .write_i(solver_write.valid ? solver_write : load_write),
    .read_i(on_store ? store_read : on_solver ? solver_read : lanes_read),
    .weights_o(weights),
    .lane_i(store_lane),
    .entry_o(entry)
  );

  cascore_training_network u_training_network (
    .clk_i,
    .pass_start_i,
    .settings_i,
    .step_i(step_o),
    .active_i(validating ? '0 : active),
    .ops_i(ops),
    .words_i(words),
    .slots_i(slots),
    .weights_i(weights),
    .send_i(sending),
    .send_lane_i(send_lane),
    .value_o(value),
    .delta_lane_i(on_source ? '0 : delta_lane),
    .delta_o(delta),
    .read_i(sum_read),
    .sum_lane_i(sum_lane),
    .sum_o(sum),
    .error_sum_o(training_error),
    .missed_o(missed),
    .saturated_o(training_saturated)
  );

  if (cascore_pkg::OwnValidation != 0) begin : g_validation
    cascore_validation_network u_validation_network (
      .clk_i,
      .pass_start_i,
      .hinge_i(settings_i.hinge),
      .active_i(validating ? active : '0),
      .ops_i(ops),
      .words_i(words),
      .weights_i(weights),
      .error_sum_o(validation_error),
      .saturated_o(validation_saturated)
    );
  end else begin : g_shared_validation
    assign {validation_error, validation_saturated} = '0;
  end
endmodule
