/// Visits the entries of a window of the weight table in memory order: row by row, lane by lane.
module cascore_window_walk (
  input  logic                clk_i,
  input  logic                rst_ni,
  input  logic                start_i,
  input  logic [cascore_pkg::GroupBits-1:0] lanes_i,
  input  cascore_pkg::index_t rows_i,
  input  logic                next_i,
  output logic                valid_o,
  output cascore_pkg::lane_t  lane_o,
  output logic                first_lane_o,
  output cascore_pkg::index_t row_o,
  output logic                last_o
);
  // Start weights fill the whole pool in one step, so a window can be wider than the lanes.
  logic [cascore_pkg::GroupBits-1:0] column_q;
  logic                               last_lane;

  assign lane_o = column_q[cascore_pkg::LaneBits-1:0];
  assign first_lane_o = column_q == 0;
  assign last_lane = column_q + 1'b1 == lanes_i;
  assign last_o = last_lane && row_o + 1'b1 == rows_i;

  always_ff @(posedge clk_i) begin
    if (start_i) begin
      valid_o <= 1'b1;
      column_q <= '0;
      row_o <= '0;
    end else if (valid_o && next_i) begin
      valid_o <= !last_o;
      column_q <= last_lane ? '0 : column_q + 1'b1;
      if (last_lane) row_o <= row_o + 1'b1;
    end
    if (!rst_ni) valid_o <= 1'b0;
  end
endmodule
