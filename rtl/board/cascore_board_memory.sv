/// 128 KB of single-port RAM, which an iCE40 UP5K holds in its four SPRAMs.
///
/// It serves the core's AXI4 bursts one at a time, and relies on what the core promises: a burst
/// stays within a page, a word has both strobes or none, reads and writes are never offered
/// together, and a write response is taken at once. The host may use it while the core is idle.
module cascore_board_memory (
  input  logic        clk_i,
  input  logic        rst_ni,

  /// The first word of a burst, and its beats less one, for either direction.
  input  logic [15:0] address_i,
  input  logic [7:0]  length_i,
  input  logic        arvalid_i,
  input  logic        awvalid_i,
  output logic        address_ready_o,
  output logic        rvalid_o,
  input  logic        rready_i,
  output logic        rlast_o,
  input  logic        wvalid_i,
  output logic        wready_o,
  input  logic [15:0] wdata_i,
  input  logic        wstrobe_i,
  output logic        bvalid_o,

  input  logic        host_read_i,
  input  logic        host_write_i,
  input  logic [15:0] host_address_i,
  input  logic [15:0] host_data_i,

  /// The word that was read last, for the core or the host.
  output logic [15:0] rdata_o
);
  logic [15:0] words[1 << 16];
  logic [15:0] address_q, address;
  logic [7:0]  left_q;
  logic        reading_q, fetch, store;

  assign address_ready_o = !reading_q && !wready_o;
  assign fetch = reading_q && (!rvalid_o || rready_i);
  assign store = wvalid_i && wready_o;
  assign address = address_ready_o ? host_address_i : address_q;

  always_ff @(posedge clk_i) begin
    if ((store && wstrobe_i) || host_write_i) words[address] <= wready_o ? wdata_i : host_data_i;
    else if (fetch || host_read_i) rdata_o <= words[address];
  end

  always_ff @(posedge clk_i) begin
    if (address_ready_o) begin
      {reading_q, wready_o} <= {arvalid_i, awvalid_i};
      address_q <= address_i;
      left_q <= length_i;
    end else if (fetch || store) begin
      address_q[7:0] <= address_q[7:0] + 1'b1;
      left_q <= left_q - 1'b1;
      if (left_q == 0) {reading_q, wready_o} <= '0;
    end

    rvalid_o <= fetch || (rvalid_o && !rready_i);
    if (fetch) rlast_o <= left_q == 0;
    bvalid_o <= store && left_q == 0;

    if (!rst_ni) {reading_q, wready_o, rvalid_o, bvalid_o} <= '0;
  end
endmodule
