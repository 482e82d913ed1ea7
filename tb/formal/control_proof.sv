/// The control block with the sequencer that it starts and stops, for any order of commands.
module control_proof (
  input logic       clk_i,
  input logic       rst_ni,
  input logic       write_i, write_waiting_i, port_idle_i, bus_error_i, out_of_region_i,
  input logic [2:0] command_i
);
  logic start_o, pause_o, halt_o, aborted_o, soft_rst_no, busy_o, interrupt_o, live_o;
  logic running_i, finished_i, fault_i;
  cascore_pkg::stop_e stop_o;

  assign fault_i = bus_error_i || out_of_region_i;

  cascore_control dut (.*);
  cascore_sequencer dut_sequencer (
    .clk_i, .rst_ni(soft_rst_no), .start_i(start_o), .pause_i(pause_o), .abort_i(aborted_o),
    .running_o(running_i), .finished_o(finished_i), .stop_o, .bus_error_i, .out_of_region_i
  );

  reset_rules reset (.*);

  logic abort, reset_command, lowers, stopping_q, resetting_q;
  logic [1:0] writes_q;
  logic [2:0] unhindered_q;  // Cycles since ABORT, RESET or a fault with the memory port idle.

  assign abort = write_i && command_i == cascore_pkg::CommandAbort;
  assign reset_command = write_i && command_i == cascore_pkg::CommandReset;
  assign lowers = write_i && !abort && command_i != cascore_pkg::CommandPause;

  always_ff @(posedge clk_i) begin
    writes_q <= {writes_q[0], write_i};
    stopping_q <= rst_ni && running_i && (stopping_q || abort || reset_command || fault_i);
    resetting_q <= rst_ni && (reset_command || (resetting_q && soft_rst_no));
    unhindered_q <= stopping_q && port_idle_i && !write_waiting_i ? unhindered_q + 1'b1 : '0;
  end

  // The register port takes a write in every third cycle at most, and refuses these when busy.
  always_comb if (write_i) begin
    assume (writes_q == 0 && rst_ni);
    assume (command_i >= cascore_pkg::CommandStart && command_i <= cascore_pkg::CommandPause);
    if (busy_o) assume (command_i >= cascore_pkg::CommandAbort);
  end

  always_ff @(posedge clk_i) if (live_o) begin
    if ($rose(halt_o)) halt_spares_waiting_data: assert (!$past(write_waiting_i));
    if (halt_o) halt_needs_a_cause: assert ($past(stopping_q));
    if ($past(halt_o && running_i)) halt_lasts_to_the_end: assert (halt_o);
    if (aborted_o) abort_waits_for_the_port: assert (port_idle_i && halt_o && $past(halt_o));
    if (stopping_q && unhindered_q >= 3) abort_ends_the_run: assert (!running_i);
    if ($past(aborted_o)) begin
      abort_is_reported: assert (stop_o == ($past(out_of_region_i) ? cascore_pkg::StopOutOfRegion
          : $past(bus_error_i) ? cascore_pkg::StopBusError : cascore_pkg::StopAborted));
    end
    if ($past(start_o)) run_starts_clean: assert (running_i && !halt_o && !pause_o && !interrupt_o);

    reset_waits_for_the_run: assert (soft_rst_no == !(resetting_q && !running_i));
    busy_until_all_is_over: assert (busy_o == (running_i || resetting_q));
    if (resetting_q) reset_raises_no_interrupt: assert (!interrupt_o);
    if ($fell(running_i) && !resetting_q) end_raises_the_interrupt: assert (interrupt_o);
    if ($rose(interrupt_o)) interrupt_means_the_end: assert ($fell(running_i));
    if ($past(interrupt_o)) interrupt_stays_until_lowered: assert (interrupt_o == !$past(lowers));

    run_ends_by_itself: cover ($rose(interrupt_o) && !$past(stopping_q));
    run_is_aborted: cover ($rose(interrupt_o) && $past(aborted_o));
    run_is_reset: cover (!soft_rst_no && $past(aborted_o));
    abort_meets_the_end: cover (halt_o && finished_i && !aborted_o);
  end
endmodule
