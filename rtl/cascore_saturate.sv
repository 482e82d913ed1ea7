/// Narrows a signed number. One that does not fit becomes the nearest one that does.
module cascore_saturate #(
  parameter int InBits  = 17,
  parameter int OutBits = 16
) (
  input  logic [InBits-1:0]  value_i,
  output logic [OutBits-1:0] value_o,
  output logic               saturated_o
);
  logic                    negative;
  logic [InBits-OutBits:0] high;

  assign negative = value_i[InBits-1];
  assign high = value_i[InBits-1:OutBits-1];
  assign saturated_o = (|high) && !(&high);
  assign value_o = saturated_o ? {negative, {(OutBits - 1){!negative}}} : value_i[OutBits-1:0];
endmodule
