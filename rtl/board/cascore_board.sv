/// A whole learner behind two serial pins: the core, its memory, and a bridge through which a host
/// reaches both. The chip's bus must have 17 bits, and its memory port 16. docs/board.md describes
/// the frames.
/// Host twin: cascore::SerialBoard.
module cascore_board #(
  /// Clock cycles for one bit on the serial line: 4 or more.
  parameter int Divisor = 24
) (
  input  logic clk_i,
  input  logic rst_ni,
  input  logic rx_i,
  output logic tx_o,
  output logic busy_o,
  output logic interrupt_o
);
  if (cascore_pkg::BusBits != 17 || cascore_pkg::PortBits != 16) begin : g_bus_rule
    $error("the board's memory needs bus_bits = 17 and port_bits = 16");
  end

  /// A reply repeats `write`, `memory` and `index`.
  typedef struct packed {
    /// Of a reply only.
    logic        finished;
    logic        refused;
    logic        write;
    logic        memory;
    /// A register's number, and its value; or in `data` a word's address, and below it the word.
    logic [5:0]  index;
    logic [31:0] data;
  } frame_t;

  /* verilator lint_off UNUSEDSIGNAL */
  frame_t      request;
  logic [16:0] address;
  logic [1:0]  bresp, rresp, strobes;
  /* verilator lint_on UNUSEDSIGNAL */
  frame_t      reply;
  logic [31:0] register;
  logic [15:0] read_word, write_word;
  logic [7:0]  length;
  logic arrived, on_memory, reading_q, writing_q, memory_done_q, memory_refused_q;
  logic reg_arready, reg_awready, reg_rvalid, reg_bvalid;
  logic arvalid, awvalid, address_ready, rvalid, rready, rlast, wvalid, wready, bvalid;

  assign on_memory = arrived && request.memory && !busy_o;

  always_ff @(posedge clk_i) begin
    reading_q <= arrived ? !request.memory && !request.write : reading_q && !reg_arready;
    writing_q <= arrived ? !request.memory && request.write : writing_q && !reg_awready;
    memory_done_q <= arrived && request.memory;
    memory_refused_q <= busy_o;
    if (!rst_ni) {reading_q, writing_q} <= '0;
  end

  assign reply.finished = interrupt_o;
  assign reply.refused = memory_done_q ? memory_refused_q : reg_bvalid ? bresp[1] : rresp[1];
  assign reply.write = request.write;
  assign reply.memory = request.memory;
  assign reply.index = request.index;
  assign reply.data = {register[31:16], memory_done_q ? read_word : register[15:0]};

  cascore_serial_frame #(.Divisor(Divisor), .Bits(42)) u_serial (
    .clk_i,
    .rst_ni,
    .rx_i,
    .tx_o,
    .arrived_o(arrived),
    .frame_o(request),
    .reply_i(memory_done_q || reg_rvalid || reg_bvalid),
    .reply_frame_i(reply)
  );

  cascore_board_memory u_memory (
    .clk_i,
    .rst_ni,
    .address_i(address[16:1]),
    .length_i(length),
    .arvalid_i(arvalid),
    .awvalid_i(awvalid),
    .address_ready_o(address_ready),
    .rvalid_o(rvalid),
    .rready_i(rready),
    .rlast_o(rlast),
    .wvalid_i(wvalid),
    .wready_o(wready),
    .wdata_i(write_word),
    .wstrobe_i(strobes[0]),
    .bvalid_o(bvalid),
    .host_read_i(on_memory && !request.write),
    .host_write_i(on_memory && request.write),
    .host_address_i(request.data[31:16]),
    .host_data_i(request.data[15:0]),
    .rdata_o(read_word)
  );

  /* verilator lint_off PINMISSING */
  cascore_top u_core (
    .clk_i,
    .rst_ni,
    .interrupt_o,
    .observe_busy_o(busy_o),

    .reg_awvalid_i(writing_q),
    .reg_awready_o(reg_awready),
    .reg_awaddr_i({request.index, 2'b00}),
    .reg_wvalid_i(writing_q),
    .reg_wdata_i(request.data),
    .reg_wstrb_i(4'b1111),
    .reg_bvalid_o(reg_bvalid),
    .reg_bready_i(1'b1),
    .reg_bresp_o(bresp),
    .reg_arvalid_i(reading_q),
    .reg_arready_o(reg_arready),
    .reg_araddr_i({request.index, 2'b00}),
    .reg_rvalid_o(reg_rvalid),
    .reg_rready_i(1'b1),
    .reg_rdata_o(register),
    .reg_rresp_o(rresp),

    // The core puts the same address and length on both channels.
    .mem_araddr_o(address),
    .mem_arlen_o(length),
    .mem_arvalid_o(arvalid),
    .mem_arready_i(address_ready),
    .mem_awvalid_o(awvalid),
    .mem_awready_i(address_ready),
    .mem_wvalid_o(wvalid),
    .mem_wready_i(wready),
    .mem_wdata_o(write_word),
    .mem_wstrb_o(strobes),
    .mem_bvalid_i(bvalid),
    .mem_bresp_i(2'b00),
    .mem_bid_i(1'b0),
    .mem_rvalid_i(rvalid),
    .mem_rready_o(rready),
    .mem_rdata_i(read_word),
    .mem_rresp_i(2'b00),
    .mem_rlast_i(rlast),
    .mem_rid_i(1'b0),

    .sample_tvalid_i(1'b0),
    .sample_tdata_i(16'b0),
    .sample_tlast_i(1'b0),
    .answer_tready_i(1'b0)
  );
  /* verilator lint_on PINMISSING */
endmodule
