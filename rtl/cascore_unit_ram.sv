/// Holds values by blocks, for some rows. A read is answered a cycle later, and the words that its
/// mask leaves out are zero.
module cascore_unit_ram #(
  parameter int Bits  = cascore_pkg::ValueBits,
  parameter int Depth = 2,
  parameter int Reads = 1
) (
  input  logic                                     clk_i,
  input  cascore_net_pkg::words_t                  write_i,
  input  logic [$clog2(Depth)-1:0]                 write_address_i,
  input  logic [cascore_pkg::Words*Bits-1:0]       values_i,
  input  logic [Reads*cascore_pkg::Words-1:0]      read_i,
  input  logic [Reads*$clog2(Depth)-1:0]           read_address_i,
  output logic [Reads*cascore_pkg::Words*Bits-1:0] values_o
);
  localparam int Words = cascore_pkg::Words;
  localparam int AddressBits = $clog2(Depth);

  for (genvar word = 0; word < Words; word++) begin : g_word
    // Each of these is far smaller than a block RAM.
    (* ram_style = "distributed" *) logic [Bits-1:0] values[Depth];

    always_ff @(posedge clk_i) begin
      if (write_i[word]) values[write_address_i] <= values_i[word*Bits+:Bits];
    end

    for (genvar port = 0; port < Reads; port++) begin : g_read
      logic [Bits-1:0] value_q;

      always_ff @(posedge clk_i) begin
        value_q <=
            read_i[port*Words+word] ? values[read_address_i[port*AddressBits+:AddressBits]] : '0;
      end
      assign values_o[(port*Words+word)*Bits+:Bits] = value_q;
    end
  end
endmodule
