/// Carries out the passes of whole-net descent, apart from the pseudo-inverse:
///
///     open, load        the mover
///     save              a sweep that applies the last row's change, then the mover
///     decay             such a sweep, one that shrinks the weights, and one that pulls them
///     epoch, validate   a sweep for each row, while the next is fetched
///     sample            a packet, a sweep, and the answer while the error flows back
///
/// Model twins: cascore::NetLearner and cascore::NetTiming.
module cascore_net_engine (
  input  logic                       clk_i,
  input  logic                       rst_ni,
  input  cascore_pkg::settings_t     settings_i,
  input  cascore_net_pkg::recipe_t   recipe_i,
  input  cascore_pkg::pass_e         kind_i,
  input  cascore_net_pkg::net_pass_t pass_i,
  input  logic                       start_i,
  output logic                       done_o,
  input  logic [31:0]                random_i,
  output logic                       next_random_o,
  output cascore_net_pkg::field_t    field_o,
  input  cascore_pkg::entry_t        entry_i,
  output cascore_net_pkg::count_t    weights_o,

  // The array and its row buffer.
  output cascore_net_pkg::op_t       op_o,
  output cascore_net_pkg::layer_t    layer_o,
  /// A sweep starts, and this is what the arriving rows are for.
  output logic                       turn_o,
  output cascore_net_pkg::rows_t     rows_o,
  input  logic                       blamed_i,
  output logic                       gather_o,
  input  logic                       more_i,
  output cascore_net_pkg::master_t   master_o,
  input  cascore_net_pkg::master_t   master_i,
  output cascore_pkg::word_t         draw_o,
  output cascore_pkg::word_t         range_o,
  input  logic signed [31:0]         product_i,
  output logic                       row_word_o,
  output logic                       for_validation_o,
  input  logic                       last_word_i,

  // The stream port.
  output logic                       start_receive_o,
  output logic                       start_send_o,
  input  logic                       stream_done_i,
  input  cascore_net_pkg::header_t   header_i,
  input  logic                       bad_packet_i,

  output logic                       start_read_o,
  output logic                       start_write_o,
  output cascore_pkg::transfer_t     transfer_o,
  input  logic                       transfer_idle_i,
  input  logic                       read_valid_i,
  output logic                       read_ready_o,
  input  cascore_pkg::word_t         read_word_i,
  output logic                       write_valid_o,
  input  logic                       write_ready_i,
  output cascore_pkg::word_t         write_word_o
);
  typedef enum logic [3:0] {
    Idle, Flush, Shrink, Pull, Move, Rows, Receive, Answer, Learn
  } state_e;

  state_e                 state_q, state_d;
  cascore_net_pkg::op_e   sweep_kind;
  cascore_net_pkg::op_t   sweep_op, mover_op;
  cascore_net_pkg::rows_t fetched;
  cascore_pkg::transfer_t row_transfer, mover_transfer;
  logic start_fetcher, fetcher_idle, rows_valid, fetcher_reads, fetcher_ready, fetcher_draws;
  logic start_mover, mover_done, mover_reads, mover_ready, mover_draws, mover_next_layer;
  logic sweep_idle, compared, next_layer, previous_layer, fetches_validation;

  always_comb begin
    state_d = state_q;
    sweep_kind = cascore_net_pkg::OpNone;
    {start_fetcher, start_mover, start_receive_o, done_o} = '0;
    unique case (state_q)
      Idle: if (start_i) begin
        unique case (kind_i)
          cascore_pkg::PassSave, cascore_pkg::PassDecay: begin
            {state_d, sweep_kind} = {Flush, cascore_net_pkg::OpFlush};
          end
          cascore_pkg::PassEpoch, cascore_pkg::PassValidate: begin
            {state_d, start_fetcher} = {Rows, 1'b1};
          end
          cascore_pkg::PassSample: {state_d, start_receive_o} = {Receive, 1'b1};
          default: {state_d, start_mover} = {Move, 1'b1};
        endcase
      end
      Flush: if (sweep_idle) begin
        if (kind_i == cascore_pkg::PassSave) {state_d, start_mover} = {Move, 1'b1};
        else {state_d, sweep_kind} = {Shrink, cascore_net_pkg::OpShrink};
      end
      Shrink: if (sweep_idle) {state_d, sweep_kind} = {Pull, cascore_net_pkg::OpPull};
      Move: done_o = mover_done;
      Rows: if (sweep_idle) begin
        if (rows_valid) sweep_kind = cascore_net_pkg::OpRow;
        done_o = fetcher_idle;
      end
      Receive: if (stream_done_i) begin
        done_o = header_i.ends || header_i.saves || bad_packet_i;
        if (!done_o) {state_d, sweep_kind} = {Answer, cascore_net_pkg::OpRow};
      end
      Answer: if (stream_done_i) {state_d, done_o} = {Learn, sweep_idle};
      default: done_o = sweep_idle;
    endcase
    if (done_o) state_d = Idle;
  end

  always_ff @(posedge clk_i) state_q <= rst_ni ? state_d : Idle;

  assign turn_o = sweep_kind != cascore_net_pkg::OpNone;
  assign rows_o = state_q == Rows ? fetched
                : state_q == Receive ? {1'b1, header_i.learns, 34'b0} : '0;
  assign start_send_o = state_q == Answer && compared;
  assign op_o = state_q == Move ? mover_op : sweep_op;
  assign next_random_o = fetcher_draws || mover_draws;
  assign row_word_o = fetcher_ready && read_valid_i;
  assign for_validation_o = state_q == Rows && fetches_validation;
  assign start_read_o = fetcher_reads || mover_reads;
  assign read_ready_o = fetcher_ready || mover_ready;
  assign transfer_o = state_q == Rows ? row_transfer : mover_transfer;

  cascore_layers u_layers (
    .clk_i,
    .outputs_i(settings_i.outputs),
    .hidden_i(pass_i.hidden),
    .listed_i(pass_i.streams),
    .listed_layers_i(recipe_i.layers),
    .field_i(field_o),
    .first_i(turn_o || start_mover),
    .next_i(next_layer || mover_next_layer),
    .previous_i(previous_layer),
    .layer_o
  );

  cascore_sweep u_sweep (
    .clk_i,
    .rst_ni,
    .inputs_i(settings_i.inputs),
    .start_i(turn_o),
    .kind_i(sweep_kind),
    .idle_o(sweep_idle),
    .compared_o(compared),
    .layer_i(layer_o),
    .next_layer_o(next_layer),
    .previous_layer_o(previous_layer),
    .op_o(sweep_op),
    .blamed_i,
    .gather_o,
    .more_i
  );

  cascore_row_fetcher u_row_fetcher (
    .clk_i,
    .rst_ni,
    .settings_i,
    .pass_i,
    .start_i(start_fetcher),
    .learns_i(kind_i == cascore_pkg::PassEpoch),
    .idle_o(fetcher_idle),
    .random_i,
    .next_random_o(fetcher_draws),
    .rows_valid_o(rows_valid),
    .rows_ready_i(sweep_idle),
    .rows_o(fetched),
    .start_read_o(fetcher_reads),
    .transfer_o(row_transfer),
    .read_ready_o(fetcher_ready),
    .for_validation_o(fetches_validation),
    .last_word_i
  );

  cascore_net_mover u_mover (
    .layer_i(layer_o),
    .start_i(start_mover),
    .done_o(mover_done),
    .next_layer_o(mover_next_layer),
    .next_random_o(mover_draws),
    .op_o(mover_op),
    .start_read_o(mover_reads),
    .transfer_o(mover_transfer),
    .read_ready_o(mover_ready),
    .*
  );
endmodule
