/// Marsaglia's 32-bit xorshift, the source of start weights. It is the RANDOM_STATE register.
/// Model twin: cascore::next_random.
module cascore_random_stream (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        write_i,
  input  logic [31:0] state_i,
  input  logic        next_i,
  output logic [31:0] state_o
);
  function automatic logic [31:0] following(input logic [31:0] state);
    following = state ^ (state << 13);
    following = following ^ (following >> 17);
    following = following ^ (following << 5);
  endfunction

  always_ff @(posedge clk_i) begin
    if (!rst_ni) state_o <= 32'd1;
    else if (write_i) state_o <= state_i;
    else if (next_i) state_o <= following(state_o);
  end
endmodule
