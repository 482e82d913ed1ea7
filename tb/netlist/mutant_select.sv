/// Switches on the mutant that +mutant=N names. 0 is the design as it is.
module mutant_select (
  output logic [15:0] mutant_o
);
  initial if (!$value$plusargs("mutant=%d", mutant_o)) mutant_o = '0;
endmodule
