/// The cascore core: it trains a neural network on rows in memory, and grows it neuron by neuron.
///
/// The host places the rows, writes the settings and START, and sleeps until the interrupt. There
/// is one clock. The reset is synchronous and needs two cycles.
module cascore_top (
  input  logic        clk_i,
  input  logic        rst_ni,
  /// High from the end of a run until START, CLEAR or RESET.
  output logic        interrupt_o,

  // Registers: AXI4-Lite slave.
  input  logic        reg_awvalid_i,
  output logic        reg_awready_o,
  input  logic [7:0]  reg_awaddr_i,
  input  logic        reg_wvalid_i,
  output logic        reg_wready_o,
  input  logic [31:0] reg_wdata_i,
  input  logic [3:0]  reg_wstrb_i,
  output logic        reg_bvalid_o,
  input  logic        reg_bready_i,
  output logic [1:0]  reg_bresp_o,
  input  logic        reg_arvalid_i,
  output logic        reg_arready_o,
  input  logic [7:0]  reg_araddr_i,
  output logic        reg_rvalid_o,
  input  logic        reg_rready_i,
  output logic [31:0] reg_rdata_o,
  output logic [1:0]  reg_rresp_o,

  // Memory: AXI4 master, with incrementing bursts of full-width beats and a single ID.
  output logic        mem_awvalid_o,
  input  logic        mem_awready_i,
  output logic [cascore_pkg::BusBits-1:0] mem_awaddr_o,
  output logic [7:0]  mem_awlen_o,
  output logic [2:0]  mem_awsize_o,
  output logic [1:0]  mem_awburst_o,
  output logic [2:0]  mem_awprot_o,
  output logic        mem_awid_o,
  output logic [3:0]  mem_awcache_o,
  output logic        mem_awlock_o,
  output logic        mem_wvalid_o,
  input  logic        mem_wready_i,
  output logic [cascore_pkg::PortBits-1:0]   mem_wdata_o,
  output logic [cascore_pkg::PortBits/8-1:0] mem_wstrb_o,
  output logic        mem_wlast_o,
  input  logic        mem_bvalid_i,
  output logic        mem_bready_o,
  input  logic [1:0]  mem_bresp_i,
  input  logic        mem_bid_i,
  output logic        mem_arvalid_o,
  input  logic        mem_arready_i,
  output logic [cascore_pkg::BusBits-1:0] mem_araddr_o,
  output logic [7:0]  mem_arlen_o,
  output logic [2:0]  mem_arsize_o,
  output logic [1:0]  mem_arburst_o,
  output logic [2:0]  mem_arprot_o,
  output logic        mem_arid_o,
  output logic [3:0]  mem_arcache_o,
  output logic        mem_arlock_o,
  input  logic        mem_rvalid_i,
  output logic        mem_rready_o,
  input  logic [cascore_pkg::PortBits-1:0] mem_rdata_i,
  input  logic [1:0]  mem_rresp_i,
  input  logic        mem_rlast_i,
  input  logic        mem_rid_i,

  // Samples in and answers out: AXI4-Stream. See cascore_stream_port.
  input  logic        sample_tvalid_i,
  output logic        sample_tready_o,
  input  logic [15:0] sample_tdata_i,
  input  logic        sample_tlast_i,
  output logic        answer_tvalid_o,
  input  logic        answer_tready_i,
  output logic [15:0] answer_tdata_o,
  output logic        answer_tlast_o,

  // Observation port, for a checker. Left open, it costs nothing.
  output logic        observe_busy_o,
  /// A pass starts, with these decisions behind it.
  output logic        observe_pass_valid_o,
  output logic [3:0]  observe_kind_o,
  output logic [15:0] observe_hidden_o,
  output logic [15:0] observe_fan_in_o,
  output logic [1:0]  observe_output_buffer_o,
  output logic [15:0] observe_winner_o,
  /// An exact sum is about to become a mean: a squared error, or else a sum of products. Those of
  /// a pass come group by group, in the order of the weight table.
  output logic        observe_sum_valid_o,
  output logic        observe_sum_is_error_o,
  output logic [63:0] observe_sum_o,
  /// The memory port takes a word, to write it to this word of the region.
  output logic        observe_write_valid_o,
  output logic [15:0] observe_write_word_o,
  output logic [31:0] observe_write_address_o,
  /// Whole-net descent: a sweep starts on new rows.
  output logic        observe_turn_o,
  /// The networks take a block of weights: masters in 32 bits each, lane by lane. The lanes have
  /// the neurons, or outputs, from `observe_neuron_o` on, and the words the units likewise.
  output logic [63:0] observe_lanes_o,
  output logic [7:0]  observe_words_o,
  output logic [15:0] observe_neuron_o,
  output logic [15:0] observe_unit_o,
  output logic [cascore_pkg::Lanes*cascore_pkg::Words*32-1:0] observe_masters_o,
  /// The training network (bit 0) and the validation network (bit 1) have their next outputs.
  output logic [1:0]  observe_compared_o,
  output logic [15:0] observe_output_o,
  output logic [15:0] observe_validation_output_o
);
  localparam int CounterBits = cascore_pkg::CounterBits;
  localparam int SaturationSources = cascore_pkg::Lanes + 7;
  localparam int ValueBits = cascore_pkg::ValueBits;

  cascore_pkg::settings_t settings;
  cascore_pkg::pass_t      pass;
  cascore_pkg::result_t    result;
  /* verilator lint_off UNUSEDSIGNAL */
  cascore_pkg::step_t      step;
  cascore_pkg::issue_t     issue;
  cascore_net_pkg::op_t    observed_op;
  /* verilator lint_on UNUSEDSIGNAL */
  cascore_pkg::stop_e      stop;
  cascore_pkg::transfer_t  transfer;
  cascore_pkg::error_t     train_error, best_error;
  cascore_pkg::measure_t   measure;
  cascore_pkg::word_t      read_word, write_word;
  cascore_pkg::scaled_sum_t stored_sum, averaged_sum;
  cascore_net_pkg::net_pass_t net_pass;
  cascore_net_pkg::recipe_t   recipe;
  cascore_net_pkg::result_t   net_result;
  cascore_net_pkg::field_t    field;
  cascore_pkg::entry_t        field_entry;
  logic [cascore_net_pkg::NetWeightBits:0] net_macs;
  logic [2*ValueBits-1:0]              observed_outputs;
  logic [cascore_pkg::HiddenBits-1:0]  best_hidden;
  logic [cascore_pkg::AddressBits-1:0] write_address;
  logic [SaturationSources-1:0]         saturated;
  logic [CounterBits-1:0]               cycles, macs, saturations;
  logic [31:0] random;
  logic [30:0] epochs;
  logic [1:0]  best_buffer;
  logic write, write_allowed, read, read_allowed, write_command, write_random_state, next_random;
  logic start, pause, halt, aborted, soft_rst_n, busy, running, finished, pass_start, pass_done;
  logic start_read, start_write, transfer_idle, read_valid, read_ready, write_valid, write_ready;
  logic write_offered, bus_error, out_of_region, resident, stores_sum, averages_sum;

  logic unused_bits;
  assign unused_bits = ^{reg_awaddr_i[1:0], reg_araddr_i[1:0], mem_bresp_i[0], mem_rresp_i[0],
                         mem_bid_i, mem_rid_i};

  cascore_control u_control (
    .clk_i,
    .rst_ni,
    .write_i(write_command),
    .command_i(reg_wdata_i[2:0]),
    .running_i(running),
    .finished_i(finished),
    .fault_i(bus_error || out_of_region),
    .write_waiting_i(mem_wvalid_o && !mem_wready_i),
    .port_idle_i(transfer_idle),
    .start_o(start),
    .pause_o(pause),
    .halt_o(halt),
    .aborted_o(aborted),
    .soft_rst_no(soft_rst_n),
    .busy_o(busy),
    .interrupt_o
  );

  cascore_register_port u_register_port (
    .write_offered_o(write_offered),
    .write_o(write),
    .write_allowed_i(write_allowed),
    .read_o(read),
    .read_allowed_i(read_allowed),
    .*
  );

  cascore_registers u_registers (
    .clk_i,
    .rst_ni(soft_rst_n),
    .write_offered_i(write_offered),
    .write_i(write),
    .write_index_i(reg_awaddr_i[7:2]),
    .write_data_i(reg_wdata_i),
    .write_allowed_o(write_allowed),
    .read_i(read),
    .read_index_i(reg_araddr_i[7:2]),
    .read_data_o(reg_rdata_o),
    .read_allowed_o(read_allowed),
    .write_command_o(write_command),
    .busy_i(busy),
    .stop_i(stop),
    .pass_i(pass.kind),
    .random_state_i(random),
    .write_random_state_o(write_random_state),
    .hidden_i(pass.hidden),
    .epochs_i(epochs),
    .train_error_i(train_error),
    .best_hidden_i(best_hidden),
    .best_buffer_i(best_buffer),
    .best_error_i(best_error),
    .output_buffer_i(pass.output_buffer),
    .cycles_i(cycles),
    .macs_i(macs),
    .saturations_i(saturations),
    .settings_o(settings)
  );

  cascore_sequencers u_sequencers (
    .clk_i,
    .rst_ni(soft_rst_n),
    .settings_i(settings),
    .start_i(start),
    .pause_i(pause),
    .abort_i(aborted),
    .running_o(running),
    .finished_o(finished),
    .stop_o(stop),
    .pass_o(pass),
    .pass_start_o(pass_start),
    .pass_done_i(pass_done),
    .result_i(result),
    .bus_error_i(bus_error),
    .out_of_region_i(out_of_region),
    .epochs_o(epochs),
    .train_error_o(train_error),
    .measure_o(measure),
    .best_hidden_o(best_hidden),
    .best_buffer_o(best_buffer),
    .best_error_o(best_error),
    .resident_o(resident),
    .net_pass_o(net_pass),
    .recipe_o(recipe),
    .net_result_i(net_result),
    .field_i(field),
    .field_entry_o(field_entry),
    .observe_sum_valid_o(averages_sum),
    .observe_sum_o(averaged_sum)
  );

  cascore_random_stream u_random_stream (
    .clk_i,
    .rst_ni(soft_rst_n),
    .write_i(write_random_state),
    .state_i(reg_wdata_i),
    .next_i(next_random),
    .state_o(random)
  );

  cascore_datapath u_datapath (
    .halt_i(halt),
    .settings_i(settings),
    .pass_i(pass),
    .pass_start_i(pass_start),
    .pass_done_o(pass_done),
    .result_o(result),
    .gain_i(measure),
    .epochs_i(epochs),
    .random_i(random),
    .next_random_o(next_random),
    .start_run_i(start),
    .resident_i(resident),
    .net_pass_i(net_pass),
    .recipe_i(recipe),
    .net_result_o(net_result),
    .field_o(field),
    .field_entry_i(field_entry),
    .start_read_o(start_read),
    .start_write_o(start_write),
    .transfer_o(transfer),
    .transfer_idle_i(transfer_idle),
    .read_valid_i(read_valid),
    .read_ready_o(read_ready),
    .read_word_i(read_word),
    .write_valid_o(write_valid),
    .write_ready_i(write_ready),
    .write_word_o(write_word),
    .step_o(step),
    .issue_o(issue),
    .saturated_o(saturated),
    .net_macs_o(net_macs),
    .observe_sum_valid_o(stores_sum),
    .observe_sum_o(stored_sum),
    .observe_op_o(observed_op),
    .observe_outputs_o(observed_outputs),
    .*
  );

  cascore_memory_port u_memory_port (
    .halt_i(halt),
    .clear_faults_i(start),
    .region_page_i(settings.region_page),
    .region_pages_i(settings.region_pages),
    .bus_error_o(bus_error),
    .out_of_region_o(out_of_region),
    .start_read_i(start_read),
    .start_write_i(start_write),
    .transfer_i(transfer),
    .idle_o(transfer_idle),
    .read_valid_o(read_valid),
    .read_ready_i(read_ready),
    .read_word_o(read_word),
    .write_valid_i(write_valid),
    .write_word_i(write_word),
    .write_ready_o(write_ready),
    .write_address_o(write_address),
    .mem_address_o(mem_araddr_o),
    .mem_length_o(mem_arlen_o),
    .mem_read_error_i(mem_rresp_i[1]),
    .mem_write_error_i(mem_bresp_i[1]),
    .*
  );

  assign {mem_awaddr_o, mem_awlen_o} = {mem_araddr_o, mem_arlen_o};
  assign {mem_awsize_o, mem_arsize_o} = {2{3'($clog2(cascore_pkg::PortBits / 8))}};
  assign {mem_awburst_o, mem_arburst_o} = {2{2'b01}};
  // Unprivileged, non-secure data.
  assign {mem_awprot_o, mem_arprot_o} = {2{3'b010}};
  // Normal memory that is not cacheable, but bufferable and modifiable.
  assign {mem_awcache_o, mem_arcache_o} = {2{4'b0011}};
  assign {mem_awid_o, mem_arid_o, mem_awlock_o, mem_arlock_o} = '0;
  assign mem_bready_o = 1'b1;

  cascore_counters #(.Sources(SaturationSources)) u_counters (
    .clk_i,
    .restart_i(start || !soft_rst_n),
    .busy_i(running),
    .lanes_i(step.lanes[cascore_pkg::LaneBits:0]),
    .forward_i(issue.useful_forward),
    .gradient_i(issue.useful_gradient),
    .square_i(issue.useful_square),
    .net_macs_i(net_macs),
    .saturated_i(saturated),
    .cycles_o(cycles),
    .macs_o(macs),
    .saturations_o(saturations)
  );

  assign observe_busy_o = busy;
  assign observe_pass_valid_o = pass_start;
  assign observe_kind_o = pass.kind;
  assign observe_hidden_o = 16'(pass.hidden);
  assign observe_fan_in_o = 16'(pass.fan_in);
  assign observe_output_buffer_o = pass.output_buffer;
  assign observe_winner_o = 16'(pass.winner);
  assign observe_sum_valid_o = stores_sum || averages_sum;
  assign observe_sum_is_error_o = resident ||
      step.kind == cascore_pkg::StepError || step.kind == cascore_pkg::StepScores;
  assign observe_sum_o = resident ? 64'(averaged_sum) : 64'(stored_sum);
  assign observe_write_valid_o = write_ready;
  assign observe_write_word_o = write_word;
  assign observe_write_address_o = 32'(write_address);

  assign observe_lanes_o = observed_op.kind == cascore_net_pkg::OpRow ? 64'(observed_op.lanes) : '0;
  assign observe_words_o = 8'(observed_op.words);
  assign observe_neuron_o = 16'(32'(observed_op.group) * cascore_pkg::Lanes)
      + (32'(observed_op.group) < cascore_net_pkg::HiddenGroups
          ? '0 : 16'(pass.hidden) - 16'(cascore_net_pkg::FirstOutput));
  assign observe_unit_o = 16'(32'(observed_op.block) * cascore_pkg::Words)
      + (observed_op.hidden ? 16'(settings.inputs) + 1'b1 : '0);
  assign observe_output_o = 16'($signed(observed_outputs[ValueBits-1:0]));
  assign observe_validation_output_o = 16'($signed(observed_outputs[ValueBits+:ValueBits]));
endmodule
