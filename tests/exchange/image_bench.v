// A host and a memory in plain Verilog-2005. It loads image.hex, makes the writes of writes.hex
// (offset, value), sends the words of samples.hex (last, word), and prints each word of an answer.
module image_bench;
  reg clk = 0, rst_n = 0;
  always #1 clk = !clk;

  reg [15:0] memory [0:65535];
  reg [31:0] read_address, write_address;
  reg [8:0] reads_left = 0;
  reg writing = 0, written = 0;
  wire [31:0] araddr, awaddr;
  wire [7:0] arlen;
  wire [15:0] answer;
  wire [63:0] wdata;
  wire [7:0] wstrb;
  wire [63:0] rdata = {memory[read_address + 3], memory[read_address + 2],
                       memory[read_address + 1], memory[read_address]};
  integer place;
  wire arvalid, rready, awvalid, wvalid, wlast, bready, answer_valid, sample_ready, interrupt;

  reg [7:0] offset = 0;
  reg [31:0] value = 0;
  reg [15:0] word = 0;
  reg reg_valid = 0, sample_valid = 0, last = 0;
  wire reg_ready;

  cascore_top core (
    .clk_i(clk), .rst_ni(rst_n), .interrupt_o(interrupt),
    .reg_awvalid_i(reg_valid), .reg_awaddr_i(offset), .reg_wvalid_i(reg_valid),
    .reg_wready_o(reg_ready), .reg_wdata_i(value), .reg_wstrb_i(4'hf), .reg_bready_i(1'b1),
    .reg_arvalid_i(1'b0), .reg_araddr_i(8'h0), .reg_rready_i(1'b1),
    .mem_awvalid_o(awvalid), .mem_awready_i(!writing && !written), .mem_awaddr_o(awaddr),
    .mem_wvalid_o(wvalid), .mem_wready_i(writing), .mem_wdata_o(wdata), .mem_wlast_o(wlast),
    .mem_bvalid_i(written), .mem_bready_o(bready), .mem_bresp_i(2'b0),
    .mem_wstrb_o(wstrb), .mem_bid_i(1'b0), .mem_rid_i(1'b0),
    .mem_arvalid_o(arvalid), .mem_arready_i(reads_left == 0), .mem_araddr_o(araddr),
    .mem_arlen_o(arlen), .mem_rvalid_i(reads_left != 0), .mem_rready_o(rready),
    .mem_rdata_i(rdata), .mem_rresp_i(2'b0), .mem_rlast_i(reads_left == 1),
    .sample_tvalid_i(sample_valid), .sample_tready_o(sample_ready), .sample_tdata_i(word),
    .sample_tlast_i(last), .answer_tvalid_o(answer_valid), .answer_tready_i(1'b1),
    .answer_tdata_o(answer)
  );

  always @(posedge clk) if (rst_n) begin
    if (reads_left == 0 && arvalid) begin
      read_address <= araddr / 2;
      reads_left <= arlen + 1;
    end else if (reads_left != 0 && rready) begin
      read_address <= read_address + 4;
      reads_left <= reads_left - 1;
    end
    if (!writing && !written && awvalid) begin
      write_address <= awaddr / 2;
      writing <= 1;
    end else if (writing && wvalid) begin
      for (place = 0; place < 4; place = place + 1) begin
        if (wstrb[2 * place]) memory[write_address + place] <= wdata[16 * place +: 16];
      end
      write_address <= write_address + 4;
      {writing, written} <= {!wlast, wlast};
    end else if (bready) begin
      written <= 0;
    end
    if (answer_valid) $display("answer %0d", $signed(answer));
    if (interrupt) $finish;
  end

  integer file;
  reg [31:0] first, second;
  initial begin
    $readmemh("image.hex", memory);
    repeat (4) @(posedge clk);
    rst_n <= 1;
    file = $fopen("writes.hex", "r");
    while ($fscanf(file, "%h %h", first, second) == 2) begin
      {reg_valid, offset, value} <= {1'b1, first[7:0], second};
      @(posedge clk) while (!reg_ready) @(posedge clk);
    end
    reg_valid <= 0;
    file = $fopen("samples.hex", "r");
    while ($fscanf(file, "%h %h", first, second) == 2) begin
      {sample_valid, last, word} <= {1'b1, first[0], second[15:0]};
      @(posedge clk) while (!sample_ready) @(posedge clk);
    end
    sample_valid <= 0;
  end
endmodule
