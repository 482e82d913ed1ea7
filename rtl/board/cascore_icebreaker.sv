/// The top for an iCEBreaker, or any UP5K board with a 12 MHz clock: 24 MHz and 1,000,000 baud.
module cascore_icebreaker (
  input  logic clk_12mhz_i,
  input  logic button_ni,
  input  logic rx_i,
  output logic tx_o,
  output logic busy_led_no,
  output logic done_led_no
);
  logic       clk, locked, busy, interrupt;
  // The FPGA's flip-flops start at zero, so the board starts in reset.
  logic [3:0] released_q = '0;

  // 12 MHz x (DIVF + 1) / 2^DIVQ
  SB_PLL40_PAD #(
    .FEEDBACK_PATH("SIMPLE"),
    .DIVR(4'd0),
    .DIVF(7'd63),
    .DIVQ(3'd5),
    .FILTER_RANGE(3'd1)
  ) u_pll (
    .PACKAGEPIN(clk_12mhz_i),
    .PLLOUTGLOBAL(clk),
    .LOCK(locked),
    .RESETB(1'b1),
    .BYPASS(1'b0)
  );

  // The reset lasts two cycles at least, however short the press.
  always_ff @(posedge clk) begin
    released_q <= {released_q[2] && released_q[1], released_q[1:0], locked && button_ni};
  end

  cascore_board #(.Divisor(24)) u_board (
    .clk_i(clk),
    .rst_ni(released_q[3]),
    .rx_i,
    .tx_o,
    .busy_o(busy),
    .interrupt_o(interrupt)
  );

  assign {busy_led_no, done_led_no} = ~{busy, interrupt};
endmodule
