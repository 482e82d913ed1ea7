/// The core powers up in any state and in reset. A reset may come at any time, for two cycles or
/// more.
module reset_rules (
  input  logic clk_i,
  input  logic rst_ni,
  /// Out of reset in this cycle and in the one before, so that $past means something.
  output logic live_o
);
  logic started_q = 1'b0;
  logic [1:0] past_q = 2'b11;

  assign live_o = started_q && rst_ni && past_q[0];

  always_ff @(posedge clk_i) begin
    started_q <= 1'b1;
    past_q <= {past_q[0], rst_ni};
  end

  always_comb if (!started_q || past_q == 2'b10) assume (!rst_ni);
endmodule
