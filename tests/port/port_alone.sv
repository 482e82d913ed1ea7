/// The memory port, with the fields of a transfer as ports of their own.
module port_alone (
  input  logic        clk_i, rst_ni, halt_i, start_read_i, start_write_i,
  input  logic [31:0] page_i, pages_i, address_i, stride_i, length_i, count_i,
  output logic        idle_o, bus_error_o, out_of_region_o,
  output logic        read_valid_o, write_ready_o,
  input  logic        read_ready_i, write_valid_i,
  output logic [15:0] read_word_o,
  input  logic [15:0] write_word_i,
  output logic [cascore_pkg::AddressBits-1:0] write_address_o,

  output logic        mem_arvalid_o, mem_awvalid_o, mem_rready_o, mem_wvalid_o, mem_wlast_o,
  input  logic        mem_arready_i, mem_awready_i, mem_rvalid_i, mem_rlast_i, mem_wready_i,
  input  logic        mem_bvalid_i, mem_read_error_i, mem_write_error_i,
  output logic [31:0] mem_address_o,
  output logic [7:0]  mem_length_o,
  input  logic [cascore_pkg::PortBits-1:0]   mem_rdata_i,
  output logic [cascore_pkg::PortBits-1:0]   mem_wdata_o,
  output logic [cascore_pkg::PortBits/8-1:0] mem_wstrb_o
);
  cascore_memory_port u_port (
    .clear_faults_i(!rst_ni),
    .region_page_i(cascore_pkg::RegRegionPageBits'(page_i)),
    .region_pages_i(cascore_pkg::RegRegionPagesBits'(pages_i)),
    .transfer_i({cascore_pkg::AddressBits'(address_i), cascore_pkg::StrideBits'(stride_i),
                 cascore_pkg::LengthBits'(length_i), cascore_pkg::CountBits'(count_i)}),
    .*
  );
endmodule
