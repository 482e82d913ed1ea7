/// Gives a run to the sequencer of the pool or, if NET_BASE is set, to that of whole-net descent.
/// The ports are theirs. That of the last run answers until the next starts.
module cascore_sequencers (
  input  logic                       clk_i,
  input  logic                       rst_ni,
  input  cascore_pkg::settings_t     settings_i,
  input  logic                       start_i,
  input  logic                       pause_i,
  input  logic                       abort_i,
  output logic                       running_o,
  output logic                       finished_o,
  output cascore_pkg::stop_e         stop_o,

  output cascore_pkg::pass_t         pass_o,
  output logic                       pass_start_o,
  input  logic                       pass_done_i,
  input  cascore_pkg::result_t       result_i,
  input  logic                       bus_error_i,
  input  logic                       out_of_region_i,

  output logic [30:0]                epochs_o,
  output cascore_pkg::error_t        train_error_o,
  output cascore_pkg::measure_t      measure_o,
  output cascore_net_pkg::hidden_t   best_hidden_o,
  output logic [1:0]                 best_buffer_o,
  output cascore_pkg::error_t        best_error_o,

  /// The pass is on the whole net. Its pseudo-inverse is the pool's pass.
  output logic                       resident_o,
  output cascore_net_pkg::net_pass_t net_pass_o,
  output cascore_net_pkg::recipe_t   recipe_o,
  /* verilator lint_off UNUSEDSIGNAL */
  input  cascore_net_pkg::result_t   net_result_i,
  input  cascore_net_pkg::field_t    field_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output cascore_pkg::entry_t        field_entry_o,
  output logic                       observe_sum_valid_o,
  output cascore_pkg::scaled_sum_t   observe_sum_o
);
  cascore_pkg::pass_t      pool_pass;
  cascore_pkg::pass_e      net_kind;
  cascore_pkg::stop_e      pool_stop, net_stop;
  cascore_pkg::error_t     pool_error, net_error, pool_best_error;
  cascore_net_pkg::hidden_t pool_best, net_best;
  logic [30:0]             pool_epochs, net_epochs;
  logic [1:0]              pool_best_buffer;
  logic wants_net, whole_net, pool_running, net_running, pool_finished, net_finished;
  logic pool_starts, net_starts;

  assign wants_net = cascore_pkg::WholeNet != 0 && settings_i.net_base != 0;

  assign running_o = pool_running || net_running;
  assign finished_o = pool_finished || net_finished;
  assign pass_start_o = pool_starts || net_starts;
  assign stop_o = whole_net ? net_stop : pool_stop;
  assign epochs_o = whole_net ? net_epochs : pool_epochs;
  assign train_error_o = whole_net ? net_error : pool_error;
  assign best_hidden_o = whole_net ? net_best : pool_best;
  assign {best_buffer_o, best_error_o} = whole_net ? '0 : {pool_best_buffer, pool_best_error};
  assign resident_o = whole_net && net_kind != cascore_pkg::PassSolve;

  always_comb begin
    pass_o = pool_pass;
    if (whole_net) begin
      pass_o = '0;
      pass_o.kind = net_kind;
      pass_o.hidden = net_pass_o.hidden;
      pass_o.units = cascore_pkg::IndexBits'(settings_i.inputs) + 1'b1;
    end
  end

  cascore_sequencer u_pool (
    .start_i(start_i && !wants_net),
    .running_o(pool_running),
    .finished_o(pool_finished),
    .stop_o(pool_stop),
    .pass_o(pool_pass),
    .pass_start_o(pool_starts),
    .epochs_o(pool_epochs),
    .train_error_o(pool_error),
    .best_hidden_o(pool_best),
    .best_buffer_o(pool_best_buffer),
    .best_error_o(pool_best_error),
    .*
  );

  if (cascore_pkg::WholeNet != 0) begin : g_whole_net
    always_ff @(posedge clk_i) begin
      if (start_i) whole_net <= wants_net;
      if (!rst_ni) whole_net <= 1'b0;
    end

    cascore_descent_sequencer u_descent (
      .start_i(start_i && wants_net),
      .fault_i(out_of_region_i ? cascore_pkg::StopOutOfRegion
               : bus_error_i ? cascore_pkg::StopBusError : cascore_pkg::StopAborted),
      .running_o(net_running),
      .finished_o(net_finished),
      .stop_o(net_stop),
      .kind_o(net_kind),
      .pass_o(net_pass_o),
      .pass_start_o(net_starts),
      .result_i(net_result_i),
      .entry_o(field_entry_o),
      .kept_hidden_o(net_best),
      .epochs_o(net_epochs),
      .train_error_o(net_error),
      .*
    );
  end else begin : g_pool_only
    assign {whole_net, net_running, net_finished, net_starts, net_best, net_epochs, net_error} = '0;
    assign {net_pass_o, recipe_o, field_entry_o, observe_sum_valid_o, observe_sum_o} = '0;
    assign net_kind = cascore_pkg::PassSolve;
    assign net_stop = cascore_pkg::StopNone;
  end
endmodule
