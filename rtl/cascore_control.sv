/// Acts on the COMMAND register, and raises the interrupt.
///
/// ABORT, RESET and a fault of the memory port halt the datapath as soon as no word of write data
/// is waiting, and end the run when the port has completed its bursts. RESET then resets the core
/// for a cycle; it leaves the ports alone.
module cascore_control (
  input  logic       clk_i,
  input  logic       rst_ni,
  input  logic       write_i,
  input  logic [2:0] command_i,
  input  logic       running_i,
  input  logic       finished_i,
  /// What was read cannot be trusted, and a pass that it steers might never end.
  input  logic       fault_i,
  input  logic       write_waiting_i,
  input  logic       port_idle_i,

  output logic       start_o,
  output logic       pause_o,
  /// High for two cycles or more.
  output logic       halt_o,
  output logic       aborted_o,
  /// The reset of all that RESET resets.
  output logic       soft_rst_no,
  output logic       busy_o,
  output logic       interrupt_o
);
  logic abort, reset, pause, abort_q, reset_q, halted_q;

  assign start_o = write_i && command_i == cascore_pkg::CommandStart;
  assign abort = write_i && command_i == cascore_pkg::CommandAbort;
  assign reset = write_i && command_i == cascore_pkg::CommandReset;
  assign pause = write_i && command_i == cascore_pkg::CommandPause;

  assign aborted_o = halt_o && halted_q && port_idle_i && running_i;
  assign soft_rst_no = rst_ni && !(reset_q && !running_i);
  assign busy_o = running_i || reset_q;

  always_ff @(posedge clk_i) begin
    abort_q <= running_i && (abort_q || abort || reset || fault_i);
    pause_o <= running_i && (pause_o || pause);
    reset_q <= reset || (reset_q && running_i);
    halt_o <= running_i && abort_q && (halt_o || !write_waiting_i);
    halted_q <= halt_o;

    if (write_i && !abort && !pause) interrupt_o <= 1'b0;
    else if (finished_i && !reset_q) interrupt_o <= 1'b1;

    if (!rst_ni) {abort_q, pause_o, reset_q, halt_o, interrupt_o} <= '0;
  end
endmodule
