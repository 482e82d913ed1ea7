/// The AXI4-Lite slave. It takes a write's address and data together, a cycle after both are
/// offered, and has one read and one write under way at most; offered together, the write is taken
/// first. The low two address bits are ignored. A write without all strobes, and any access that
/// the register file refuses, gets SLVERR.
module cascore_register_port (
  input  logic       clk_i,
  input  logic       rst_ni,

  input  logic       reg_awvalid_i,
  output logic       reg_awready_o,
  input  logic       reg_wvalid_i,
  output logic       reg_wready_o,
  input  logic [3:0] reg_wstrb_i,
  output logic       reg_bvalid_o,
  input  logic       reg_bready_i,
  output logic [1:0] reg_bresp_o,
  input  logic       reg_arvalid_i,
  output logic       reg_arready_o,
  output logic       reg_rvalid_o,
  input  logic       reg_rready_i,
  output logic [1:0] reg_rresp_o,

  output logic       write_offered_o,
  output logic       write_o,
  input  logic       write_allowed_i,
  output logic       read_o,
  input  logic       read_allowed_i
);
  localparam logic [1:0] Okay = 2'b00;
  localparam logic [1:0] SlaveError = 2'b10;

  assign write_offered_o = reg_awvalid_i && reg_wvalid_i && !reg_awready_o && !reg_bvalid_o;
  assign reg_wready_o = reg_awready_o;
  assign write_o = reg_awready_o && &reg_wstrb_i;
  assign read_o = reg_arready_o;

  always_ff @(posedge clk_i) begin
    reg_awready_o <= write_offered_o;
    reg_bvalid_o <= reg_awready_o || (reg_bvalid_o && !reg_bready_i);
    if (reg_awready_o) reg_bresp_o <= write_o && write_allowed_i ? Okay : SlaveError;

    reg_arready_o <= reg_arvalid_i && !reg_arready_o && !reg_rvalid_o && !write_offered_o;
    reg_rvalid_o <= reg_arready_o || (reg_rvalid_o && !reg_rready_i);
    if (reg_arready_o) reg_rresp_o <= read_allowed_i ? Okay : SlaveError;

    if (!rst_ni) {reg_awready_o, reg_bvalid_o, reg_arready_o, reg_rvalid_o} <= '0;
  end
endmodule
