// Techmap rules that turn each property into named wires, for a model checker to try to raise.

module \$assert (input A, input EN);
  (* keep *) wire \_TECHMAP_REPLACE_.fails = EN && !A;
  (* keep *) wire \_TECHMAP_REPLACE_.applies = EN;
endmodule

module \$cover (input A, input EN);
  (* keep *) wire \_TECHMAP_REPLACE_.happens = EN && A;
endmodule
