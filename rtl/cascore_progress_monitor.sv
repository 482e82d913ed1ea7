/// Ends a descent when the brief's "rate of learning" falls to its threshold: when a window of
/// epochs has changed the measure by 2^-shift of itself, or less. The measure is the error of the
/// outputs, or the gain of the best candidate.
///
/// `over_o` is valid after two cycles of `judge_i`, in which the measure must hold still.
/// Model twin: cascore::ProgressMonitor.
module cascore_progress_monitor (
  input  logic                clk_i,
  input  logic [cascore_pkg::RegWindowBits-1:0]         window_i,
  input  logic [cascore_pkg::RegOutputProgressBits-1:0] shift_i,
  input  logic [cascore_pkg::RegOutputWindowsBits-1:0]  max_windows_i,
  input  cascore_pkg::measure_t measure_i,
  input  logic                judge_i,
  /// Starts a descent; closes an epoch.
  input  logic                restart_i,
  input  logic                next_epoch_i,
  output logic                fresh_o,
  output logic                at_window_o,
  output logic                over_o
);
  localparam int Bits = cascore_pkg::MeanBits;

  logic [cascore_pkg::RegWindowBits-1:0]        epoch_q;
  logic [cascore_pkg::RegOutputWindowsBits-1:0] windows_q;
  cascore_pkg::measure_t                        inverted_reference_q, enough_q;
  logic [Bits:0]                                 change_q;
  logic                                          fell, stalled;

  assign at_window_o = epoch_q == 0;
  assign fresh_o = at_window_o && windows_q == 0;

  // |change| <= enough. A fall is in ones' complement, which the appended bit makes up for.
  assign fell = change_q[Bits];
  assign stalled = {change_q[Bits-1:0] ^ {Bits{fell}}, fell} <= {enough_q, 1'b0};

  always_ff @(posedge clk_i) begin
    if (judge_i) begin
      // A subtraction, whose inverters cost nothing in front of a register.
      change_q <= {1'b0, measure_i} + {1'b1, inverted_reference_q} + 1'b1;
      enough_q <= measure_i >> shift_i;
      over_o <= at_window_o && ((stalled && !fresh_o) || windows_q == max_windows_i);
    end

    if (restart_i) begin
      epoch_q <= '0;
      windows_q <= '0;
    end else if (next_epoch_i) begin
      if (at_window_o) inverted_reference_q <= ~measure_i;
      epoch_q <= epoch_q + 1'b1;
      if (epoch_q + 1'b1 == window_i) begin
        epoch_q <= '0;
        windows_q <= windows_q + 1'b1;
      end
    end
  end
endmodule
