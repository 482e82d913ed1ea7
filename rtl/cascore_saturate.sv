/// Narrows a signed number. One that does not fit becomes the nearest one that does.
/// Without `valid_i` the result means nothing, and a simulator is spared the work.
module cascore_saturate #(
  parameter int InBits  = 17,
  parameter int OutBits = 16
) (
  input  logic               valid_i,
  input  logic [InBits-1:0]  value_i,
  output logic [OutBits-1:0] value_o,
  output logic               saturated_o
);
  always_comb begin
    value_o = value_i[OutBits-1:0];
    saturated_o = 1'b0;
    if (valid_i) begin
      saturated_o = value_i[InBits-1:OutBits-1] != {(InBits - OutBits + 1){value_i[InBits-1]}};
      if (saturated_o) value_o = {value_i[InBits-1], {(OutBits - 1){!value_i[InBits-1]}}};
    end
  end
endmodule
