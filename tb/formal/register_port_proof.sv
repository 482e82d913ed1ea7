/// The AXI4-Lite slave with the register file behind it, under any legal master and whatever the
/// rest of the core shows in the status registers.
module register_port_proof (
  input logic        clk_i,
  input logic        rst_ni,
  input logic        reg_awvalid_i, reg_wvalid_i, reg_bready_i, reg_arvalid_i, reg_rready_i,
  input logic [5:0]  write_index_i, read_index_i,
  input logic [31:0] write_data_i,
  input logic [3:0]  reg_wstrb_i,
  input logic        busy_i
);
  localparam logic [1:0] SlaveError = 2'b10;

  logic reg_awready_o, reg_wready_o, reg_bvalid_o, reg_arready_o, reg_rvalid_o;
  logic [1:0]  reg_bresp_o, reg_rresp_o;
  logic [31:0] read_data_o;
  cascore_pkg::settings_t settings_o;
  logic live_o, write_offered_o, write, write_allowed, read, read_allowed;

  cascore_register_port dut (
    .write_o(write), .write_allowed_i(write_allowed), .read_o(read), .read_allowed_i(read_allowed),
    .*
  );
  cascore_registers dut_registers (
    .clk_i, .rst_ni, .busy_i, .settings_o, .write_offered_i(write_offered_o),
    .write_i(write), .write_index_i, .write_data_i, .write_allowed_o(write_allowed),
    .read_i(read), .read_index_i, .read_data_o, .read_allowed_o(read_allowed)
  );

  reset_rules reset (.*);
  channel_rules #(6, 0) aw (clk_i, rst_ni, reg_awvalid_i, reg_awready_o, write_index_i);
  channel_rules #(36, 0) w (clk_i, rst_ni, reg_wvalid_i, reg_wready_o, {write_data_i, reg_wstrb_i});
  channel_rules #(6, 0) ar (clk_i, rst_ni, reg_arvalid_i, reg_arready_o, read_index_i);
  channel_rules #(2) b (clk_i, rst_ni, reg_bvalid_o, reg_bready_i, reg_bresp_o);
  channel_rules #(34) r (clk_i, rst_ni, reg_rvalid_o, reg_rready_i, {read_data_o, reg_rresp_o});

  logic address_taken, data_taken, read_taken, write_waits, read_waits, write_owed_q, read_owed_q;

  assign address_taken = reg_awvalid_i && reg_awready_o;
  assign data_taken = reg_wvalid_i && reg_wready_o;
  assign read_taken = reg_arvalid_i && reg_arready_o;
  assign write_waits = reg_awvalid_i && reg_wvalid_i && !address_taken && !write_owed_q;
  assign read_waits = reg_arvalid_i && !read_taken && !read_owed_q;

  always_ff @(posedge clk_i) begin
    write_owed_q <= rst_ni && (address_taken || (write_owed_q && !reg_bready_i));
    read_owed_q <= rst_ni && (read_taken || (read_owed_q && !reg_rready_i));
  end

  always_ff @(posedge clk_i) if (live_o) begin
    address_and_data_together: assert (address_taken == data_taken);
    one_response_for_each_write: assert (
        reg_bvalid_o == write_owed_q && !(write_owed_q && data_taken));
    one_response_for_each_read: assert (
        reg_rvalid_o == read_owed_q && !(read_owed_q && read_taken));
    if ($past(write_waits)) write_taken_in_a_cycle: assert (address_taken);
    if ($past(read_waits && !write_waits)) read_taken_in_a_cycle: assert (read_taken);
    read_and_write_take_turns: assert (!(read_taken && data_taken));
    if ($past(data_taken && reg_wstrb_i != '1)) begin
      partial_write_refused: assert (reg_bresp_o == SlaveError);
    end
    if (!$past(data_taken) || reg_bresp_o == SlaveError) begin
      only_an_accepted_write_changes_settings: assert ($stable(settings_o));
    end
    if ($past(busy_i)) settings_hold_while_busy: assert ($stable(settings_o));

    setting_changes: cover (!$stable(settings_o));
    data_before_address: cover ($past(reg_wvalid_i && !reg_awvalid_i, 2) && data_taken);
    address_before_data: cover ($past(reg_awvalid_i && !reg_wvalid_i, 2) && data_taken);
    read_refused: cover (reg_rvalid_o && reg_rresp_o == SlaveError);
  end
endmodule
