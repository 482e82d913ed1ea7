/// Carries out the dispatcher's steps: four engines around the shared weights and the two
/// networks. One engine runs at a time, so they share the memory port and the lanes' RAMs without
/// arbitration.
/// Model twin: cascore::Passes.
module cascore_datapath (
  input  logic                    clk_i,
  input  logic                    rst_ni,
  input  cascore_pkg::settings_t settings_i,

  input  cascore_pkg::pass_t      pass_i,
  input  logic                    pass_start_i,
  output logic                    pass_done_o,
  output cascore_pkg::step_t      step_o,
  output cascore_pkg::error_t     error_o,
  output logic                    score_valid_o,
  output logic                    missed_o,
  input  cascore_pkg::error_t     gain_i,
  input  logic [30:0]             epochs_i,
  input  logic [31:0]             random_i,
  output logic                    next_random_o,

  output logic                    start_read_o,
  output logic                    start_write_o,
  output cascore_pkg::transfer_t  transfer_o,
  input  logic                    transfer_idle_i,
  input  logic                    read_valid_i,
  output logic                    read_ready_o,
  input  cascore_pkg::word_t      read_word_i,
  output logic                    write_valid_o,
  input  logic                    write_ready_i,
  output cascore_pkg::word_t      write_word_o,

  /// For the counters: what the lanes do, and each place that saturates.
  output cascore_pkg::op_t        op_o,
  output logic [cascore_pkg::Lanes+3:0] saturated_o,
  output logic                    observe_sum_valid_o,
  output cascore_pkg::sum_t       observe_sum_o
);
  localparam int Lanes = cascore_pkg::Lanes;
  localparam int IndexBits = cascore_pkg::IndexBits;

  cascore_pkg::transfer_t  step_transfer, rows_transfer;
  cascore_pkg::lanes_t     active;
  cascore_pkg::ops_t       ops;
  cascore_pkg::words_t     words;
  cascore_pkg::ram_read_t  rows_read, solver_read, store_read;
  cascore_pkg::ram_write_t load_write, solver_write;
  cascore_pkg::lane_t      store_lane, result_lane;
  cascore_pkg::entry_t     entry;
  cascore_pkg::value_t     result;
  cascore_pkg::word_t      store_word;
  cascore_pkg::sum_t       sum, training_error, validation_error;
  logic [Lanes*cascore_pkg::WeightBits-1:0] weights;
  logic [Lanes:0] training_saturated, validation_saturated;
  logic [1:0]     store_saturated;
  logic on_rows, validating, solver_saturated;
  logic start_load, start_solver, start_rows, start_store;
  logic load_done, solver_done, rows_done, store_done;
  logic load_ready, solver_ready, rows_ready;
  logic solver_starts_read, rows_starts_read, rows_starts_write, store_starts_write;
  logic rows_valid, store_valid;

  assign start_read_o = start_load || solver_starts_read || rows_starts_read;
  assign start_write_o = rows_starts_write || store_starts_write;
  assign transfer_o = on_rows ? rows_transfer : step_transfer;
  assign read_ready_o = load_ready || solver_ready || rows_ready;
  assign write_valid_o = rows_valid || store_valid;
  assign write_word_o = on_rows ? cascore_pkg::WordBits'(result) : store_word;
  assign validating = cascore_pkg::OwnValidation != 0 && pass_i.kind == cascore_pkg::PassValidate;
  assign op_o = ops.op1;
  assign saturated_o =
      {solver_saturated, store_saturated, training_saturated | validation_saturated};

  cascore_dispatcher u_dispatcher (
    .clk_i,
    .rst_ni,
    .settings_i,
    .pass_i,
    .pass_start_i,
    .pass_done_o,
    .step_o,
    .transfer_o(step_transfer),
    .active_o(active),
    .on_rows_o(on_rows),
    .start_load_o(start_load),
    .start_solver_o(start_solver),
    .start_rows_o(start_rows),
    .start_store_o(start_store),
    .step_done_i(load_done || solver_done || rows_done || store_done)
  );

  cascore_load_engine u_load_engine (
    .clk_i,
    .rst_ni,
    .start_i(start_load),
    .done_o(load_done),
    .lanes_i(step_o.lanes),
    .rows_i(step_transfer.count[IndexBits-1:0]),
    .read_valid_i,
    .read_ready_o(load_ready),
    .read_word_i,
    .write_o(load_write)
  );

  cascore_solver u_solver (
    .clk_i,
    .rst_ni,
    .start_i(start_solver),
    .done_o(solver_done),
    .settings_i,
    .output_i(step_o.first),
    .units_i(step_o.units),
    .start_read_o(solver_starts_read),
    .read_valid_i,
    .read_ready_o(solver_ready),
    .read_word_i,
    .read_o(solver_read),
    .weight_i(weights[cascore_pkg::WeightBits-1:0]),
    .write_o(solver_write),
    .saturated_o(solver_saturated)
  );

  cascore_rows_engine u_rows_engine (
    .clk_i,
    .rst_ni,
    .start_i(start_rows),
    .done_o(rows_done),
    .outputs_i(settings_i.outputs),
    .pass_i,
    .step_i(step_o),
    .rows_i(step_transfer),
    .start_read_o(rows_starts_read),
    .start_write_o(rows_starts_write),
    .transfer_o(rows_transfer),
    .transfer_idle_i,
    .read_valid_i,
    .read_ready_o(rows_ready),
    .read_value_i(read_word_i[cascore_pkg::ValueBits-1:0]),
    .write_lane_o(result_lane),
    .write_valid_o(rows_valid),
    .write_ready_i,
    .read_weights_o(rows_read),
    .ops_o(ops),
    .words_o(words)
  );

  cascore_store_engine u_store_engine (
    .clk_i,
    .rst_ni,
    .start_i(start_store),
    .done_o(store_done),
    .settings_i,
    .pass_i,
    .step_i(step_o),
    .random_i,
    .next_random_o,
    .rows_i(step_transfer.count[IndexBits-1:0]),
    .read_o(store_read),
    .lane_o(store_lane),
    .entry_i(entry),
    .sum_i(sum),
    .error_sum_i(validating ? validation_error : training_error),
    .gain_i,
    .epochs_i,
    .error_o,
    .score_valid_o,
    .saturated_o(store_saturated),
    .start_write_o(store_starts_write),
    .transfer_idle_i,
    .write_valid_o(store_valid),
    .write_ready_i,
    .write_word_o(store_word),
    .observe_sum_valid_o,
    .observe_sum_o
  );

  cascore_shared_weights u_shared_weights (
    .clk_i,
    .write_i(solver_write.valid ? solver_write : load_write),
    .read_i(on_rows ? rows_read : solver_read.valid ? solver_read : store_read),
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
    .weights_i(weights),
    .delta_lane_i(result_lane),
    .delta_o(result),
    .read_i(store_read),
    .sum_lane_i(store_lane),
    .sum_o(sum),
    .error_sum_o(training_error),
    .missed_o,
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
    assign validation_error = '0;
    assign validation_saturated = '0;
  end
endmodule
