/// One VALID/READY channel: VALID is low after a reset, and what is offered stays as it is until it
/// is taken. That is proved of a channel that the design drives, and assumed of any other.
module channel_rules #(
  parameter int Bits = 1,
  parameter logic Proved = 1'b1
) (
  input logic            clk_i,
  input logic            rst_ni,
  input logic            valid_i,
  input logic            ready_i,
  input logic [Bits-1:0] payload_i
);
  logic            stalled_q = 1'b0, reset_q = 1'b0;
  logic [Bits-1:0] payload_q;

  always_ff @(posedge clk_i) begin
    stalled_q <= rst_ni && valid_i && !ready_i;
    reset_q <= !rst_ni;
    payload_q <= payload_i;
  end

  if (Proved) begin : proved
    always_comb if (rst_ni) begin
      if (reset_q) quiet_after_reset: assert (!valid_i);
      if (stalled_q) stable_while_stalled: assert (valid_i && payload_i == payload_q);
      taken_after_a_stall: cover (stalled_q && ready_i);
    end
  end else begin : assumed
    always_comb if (rst_ni) begin
      if (reset_q) assume (!valid_i);
      if (stalled_q) assume (valid_i && payload_i == payload_q);
    end
  end
endmodule
