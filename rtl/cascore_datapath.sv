/// Carries out passes: the engines, around one array. The dispatcher breaks those of the pool into
/// steps, and the resident net runs its own. One engine runs at a time, so they share the memory
/// port and the array without arbitration.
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

  /* verilator lint_off UNUSEDSIGNAL */
  input  logic                   start_run_i,
  /// The pass is on the whole net.
  input  logic                   resident_i,
  input  cascore_net_pkg::net_pass_t net_pass_i,
  input  cascore_net_pkg::recipe_t   recipe_i,
  output cascore_net_pkg::result_t   net_result_o,
  output cascore_net_pkg::field_t    field_o,
  input  cascore_pkg::entry_t        field_entry_i,
  /* verilator lint_on UNUSEDSIGNAL */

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
  output logic [cascore_net_pkg::NetWeightBits:0] net_macs_o,
  output logic [cascore_pkg::Lanes+6:0] saturated_o,
  output logic                   observe_turn_o,
  output cascore_net_pkg::op_t   observe_op_o,
  output logic [cascore_pkg::Lanes*cascore_pkg::Words*32-1:0] observe_masters_o,
  output logic [1:0]             observe_compared_o,
  output logic [2*cascore_pkg::ValueBits-1:0] observe_outputs_o,
  output logic                   observe_sum_valid_o,
  output cascore_pkg::scaled_sum_t observe_sum_o
);
  localparam int Lanes = cascore_pkg::Lanes;
  localparam int Words = cascore_pkg::Words;
  localparam int ValueBits = cascore_pkg::ValueBits;

  cascore_pkg::transfer_t  step_transfer, rows_transfer, source_transfer;
  cascore_pkg::transfer_t  stream_transfer, net_transfer;
  cascore_pkg::issue_t     rows_issue, source_issue, net_issue;
  cascore_pkg::lanes_t     active;
  cascore_pkg::ops_t       ops;
  cascore_pkg::words_t     words;
  cascore_pkg::slots_t     slots;
  cascore_pkg::ram_read_t  lanes_read, solver_read, store_read, sum_read;
  cascore_pkg::ram_write_t load_write, solver_write;
  cascore_pkg::lane_t      store_lane, sum_lane, delta_lane;
  cascore_pkg::entry_t     entry;
  cascore_pkg::word_t      store_word, stream_word, net_word, low_word_q;
  cascore_pkg::sum_t       sum, error_sum;
  cascore_pkg::mean_t      mean;
  cascore_pkg::index_t     logged_fan_in;
  cascore_pkg::source_t    logged_source, source;
  cascore_pkg::source_description_t description;
  cascore_pkg::value_t     delta;
  cascore_pkg::weight_t    first_weight;
  cascore_pkg::index_t     stream_count;
  logic [Lanes+3:0] array_saturated;
  logic [1:0]     store_saturated;
  logic run_n, launch, validating, sending, solver_saturated, score_valid, missed;
  logic bad_packet, pool_done, pool_draws;

  // Between the resident net, the array and the stream port.
  /* verilator lint_off UNUSEDSIGNAL */
  cascore_net_pkg::rows_t     rows;
  cascore_net_pkg::op_t       op0, op1, op2, op3, op4;
  cascore_net_pkg::gain_t     decay;
  cascore_net_pkg::values_t   old_units, units, validation_units, pool_units;
  cascore_net_pkg::values_t   sums, tanh_values, validation_sums;
  cascore_net_pkg::weights_t  tanh_slopes;
  cascore_net_pkg::master_t   put_master, got_master;
  cascore_net_pkg::blame_t    blame;
  cascore_net_pkg::drain_t    drain;
  cascore_net_pkg::compared_t compared, validation_compared;
  cascore_net_pkg::header_t   header;
  cascore_pkg::value_t        target, validation_target, sample_value, answer;
  logic [Words*32-1:0]                         totals;
  logic [Words*cascore_net_pkg::DeltaBits-1:0] deltas;
  logic [Words*cascore_pkg::GainBits-1:0]  gains;
  logic gather, more, turn, applies, net_receives, net_sends, sample_valid;
  /* verilator lint_on UNUSEDSIGNAL */

  // Each engine: is the step its own; is it done; what does it ask of the memory port.
  logic on_load, on_solver, on_reader, on_stream, on_source, on_rows, on_store;
  logic load_done, solver_done, reader_done, stream_done, source_done, rows_done, store_done;
  logic load_ready, solver_ready, reader_ready, source_ready, rows_ready;
  logic solver_reads, source_reads, rows_reads;
  logic stream_writes, source_writes, rows_writes, store_writes;
  logic stream_valid, source_valid, rows_valid, store_valid;
  logic net_done, net_draws, net_reads, net_writes, net_ready, net_valid;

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

  assign pass_done_o = pool_done || net_done;
  assign next_random_o = pool_draws || net_draws;
  assign start_read_o =
      (launch && (on_load || on_reader)) || solver_reads || source_reads || rows_reads || net_reads;
  assign start_write_o =
      stream_writes || source_writes || rows_writes || store_writes || net_writes;
  assign transfer_o = resident_i ? net_transfer : on_rows ? rows_transfer
                    : on_source ? source_transfer : on_stream ? stream_transfer : step_transfer;
  assign read_ready_o =
      load_ready || solver_ready || reader_ready || source_ready || rows_ready || net_ready;
  assign write_valid_o = stream_valid || source_valid || rows_valid || store_valid || net_valid;
  assign write_word_o = resident_i ? net_word : on_store ? store_word
                      : on_stream ? stream_word : cascore_pkg::WordBits'(delta);
  assign issue_o = resident_i ? net_issue : on_source ? source_issue : rows_issue;
  assign pool_units = (Words * ValueBits)'($unsigned(words.unit));
  assign lanes_read = {1'b1, issue_o.op.index};
  assign validating = cascore_pkg::OwnValidation != 0 && pass_i.kind == cascore_pkg::PassValidate;
  assign saturated_o = {solver_saturated, store_saturated, array_saturated};

  always_comb begin
    stream_transfer = step_transfer;
    stream_transfer.address = step_transfer.address + cascore_pkg::AddressBits'(stream_count);
    stream_transfer.length = 1;

    // Stage 3 of a row's sweep issues the forward sum.
    net_issue = '0;
    net_issue.op.forward_unit = op3.kind == cascore_net_pkg::OpRow;
    net_issue.op.first = op3.first;
    net_issue.op.last = op3.kind == cascore_net_pkg::OpRow && op3.last;
    net_issue.op.tanh = 1'b1;
  end

  assign observe_op_o = op4;
  assign observe_compared_o = drain.outputs ? {rows.validates, rows.trains} : '0;
  assign observe_outputs_o = {validation_compared.value, compared.value};

  assign result_o.mean = mean;
  assign result_o.score_valid = score_valid;
  assign result_o.missed = missed;
  assign result_o.source = source;
  assign result_o.width = step_o.source ? cascore_pkg::IndexBits'(description.outputs) : 1;
  assign result_o.learns = header.learns;
  assign result_o.ended = header.ends;
  assign result_o.bad_packet = bad_packet;

  always_ff @(posedge clk_i) begin
    if (read_valid_i && (load_ready || solver_ready)) low_word_q <= read_word_i;
  end

  cascore_dispatcher u_dispatcher (
    .clk_i,
    .rst_ni(run_n),
    .settings_i,
    .pass_i,
    .pass_start_i(pass_start_i && !resident_i),
    .pass_done_o(pool_done),
    .logged_fan_in_i(logged_fan_in),
    .logged_source_i(logged_source),
    .description_i(description),
    .source_o(source),
    .step_o,
    .transfer_o(step_transfer),
    .active_o(active),
    .launch_o(launch),
    .step_done_i(load_done || solver_done || reader_done || source_done || rows_done || store_done
                 || (stream_done && !resident_i))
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
    .weight_i(first_weight),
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
      .start_receive_i((launch && on_stream) || net_receives),
      .start_send_i((launch && step_o.kind == cascore_pkg::StepSend) || net_sends),
      .done_o(stream_done),
      .header_o(header),
      .bad_packet_o(bad_packet),
      .count_o(stream_count),
      .value_valid_o(sample_valid),
      .value_o(sample_value),
      .start_write_o(stream_writes),
      .write_valid_o(stream_valid),
      .write_word_o(stream_word),
      .first_i(resident_i ? '0 : step_o.first),
      .values_i(resident_i ? cascore_pkg::IndexBits'(settings_i.outputs)
                           : cascore_pkg::IndexBits'(step_o.lanes)),
      .sending_o(sending),
      .value_i(resident_i ? answer : compared.value),
      .*
    );
  end else begin : g_no_streams
    assign {stream_done, stream_writes, stream_valid, stream_word, sending, stream_count} = '0;
    assign {header, bad_packet, sample_valid, sample_value} = '0;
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
    .next_random_o(pool_draws),
    .share_i(step_o.source ? description.share : cascore_pkg::WeightOne),
    .sum_read_o(sum_read),
    .sum_lane_o(sum_lane),
    .sum_i(sum),
    .entry_read_o(store_read),
    .entry_lane_o(store_lane),
    .entry_i(entry),
    .error_sum_i(error_sum),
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

  cascore_array u_array (
    .clk_i,
    .rst_ni(run_n),
    .pass_start_i,
    .settings_i,
    .resident_i,
    .training_i(resident_i ? {Lanes{rows.trains}} : validating ? '0 : active),
    .validating_i(resident_i ? {Lanes{rows.validates}} : validating ? active : '0),
    .ops_i(ops),
    .missed_o(missed),
    .saturated_o(array_saturated),

    .step_i(step_o),
    .words_i(words),
    .slots_i(slots),
    .write_i(solver_write.valid ? solver_write : load_write),
    .entry_read_i(on_store ? store_read : on_solver ? solver_read : lanes_read),
    .entry_lane_i(store_lane),
    .entry_o(entry),
    .first_weight_o(first_weight),
    .sum_read_i(sum_read),
    .sum_lane_i(sum_lane),
    .sum_o(sum),
    .send_i(sending),
    .send_lane_i(stream_count[cascore_pkg::LaneBits-1:0]),
    .delta_lane_i(on_source ? '0 : delta_lane),
    .delta_o(delta),
    .error_sum_o(error_sum),

    .op0_i(op0),
    .op1_i(op1),
    .op2_i(op2),
    .op3_i(op3),
    .op4_i(op4),
    .gather_i(gather),
    .more_o(more),
    .decay_i(decay),
    .old_units_i(old_units),
    .units_i(resident_i ? units : pool_units),
    .validation_units_i(resident_i ? validation_units : pool_units),
    .master_i(put_master),
    .master_o(got_master),
    .totals_o(totals),
    .turn_i(turn),
    .applies_i(applies),
    .blame_i(blame),
    .deltas_i(deltas),
    .gains_i(gains),
    .drain_i(drain),
    .sums_o(sums),
    .tanh_values_o(tanh_values),
    .tanh_slopes_o(tanh_slopes),
    .validation_sums_o(validation_sums),
    .target_i(target),
    .validation_target_i(validation_target),
    .compared_o(compared),
    .validation_compared_o(validation_compared),
    .observe_masters_o
  );

  if (cascore_pkg::WholeNet != 0) begin : g_whole_net
    cascore_resident_net u_resident_net (
      .rst_ni(run_n),
      .kind_i(pass_i.kind),
      .pass_i(net_pass_i),
      .start_i(pass_start_i && resident_i),
      .done_o(net_done),
      .result_o(net_result_o),
      .next_random_o(net_draws),
      .entry_i(field_entry_i),
      .macs_o(net_macs_o),

      .rows_o(rows),
      .op0_o(op0),
      .op1_o(op1),
      .op2_o(op2),
      .op3_o(op3),
      .op4_o(op4),
      .gather_o(gather),
      .more_i(more),
      .decay_o(decay),
      .old_units_o(old_units),
      .units_o(units),
      .validation_units_o(validation_units),
      .master_o(put_master),
      .master_i(got_master),
      .totals_i(totals),
      .turn_o(turn),
      .applies_o(applies),
      .blame_o(blame),
      .deltas_o(deltas),
      .gains_o(gains),
      .drain_o(drain),
      .sums_i(sums),
      .tanh_values_i(tanh_values),
      .tanh_slopes_i(tanh_slopes),
      .validation_sums_i(validation_sums),
      .target_o(target),
      .validation_target_o(validation_target),
      .compared_i(compared),
      .validation_compared_i(validation_compared),
      .missed_i(missed),

      .start_receive_o(net_receives),
      .start_send_o(net_sends),
      .stream_done_i(stream_done),
      .header_i(header),
      .bad_packet_i(bad_packet),
      .sample_valid_i(sample_valid),
      .sample_value_i(sample_value),
      .answer_index_i(stream_count[cascore_pkg::OutputBits-1:0]),
      .answer_o(answer),

      .start_read_o(net_reads),
      .start_write_o(net_writes),
      .transfer_o(net_transfer),
      .read_ready_o(net_ready),
      .write_valid_o(net_valid),
      .write_word_o(net_word),
      .*
    );
  end else begin : g_pool_only
    assign {net_done, net_draws, net_reads, net_writes, net_ready, net_valid, net_transfer} = '0;
    assign {net_word, net_result_o, field_o, net_macs_o, net_receives, net_sends, answer} = '0;
    assign {rows, op0, op1, op2, op3, op4, gather, turn, applies, blame, drain} = '0;
    assign {old_units, units, validation_units, deltas, gains, target, validation_target} = '0;
    assign {decay, put_master, observe_turn_o} = '0;
  end
endmodule
