/// Copies a window of the weight table into the shared weights, a column to a lane.
/// It takes a word in every cycle in which memory offers one.
module cascore_load_engine (
  input  logic                    clk_i,
  input  logic                    rst_ni,
  input  logic                    start_i,
  output logic                    done_o,
  input  logic [cascore_pkg::GroupBits-1:0] lanes_i,
  input  cascore_pkg::index_t     rows_i,

  input  logic                    read_valid_i,
  output logic                    read_ready_o,
  /// The word that arrives, above the one before it.
  input  cascore_pkg::entry_t     read_entry_i,
  output cascore_pkg::ram_write_t write_o
);
  logic                high_q, last, unused_first_lane;
  cascore_pkg::lane_t  lane;
  cascore_pkg::index_t row;

  cascore_window_walk u_walk (
    .clk_i,
    .rst_ni,
    .start_i,
    .lanes_i,
    .rows_i,
    .next_i(write_o.valid),
    .valid_o(read_ready_o),
    .lane_o(lane),
    .first_lane_o(unused_first_lane),
    .row_o(row),
    .last_o(last)
  );

  assign write_o.valid = read_ready_o && read_valid_i && high_q;
  assign write_o.lane = lane;
  assign write_o.index = row;
  assign write_o.entry = read_entry_i;

  always_ff @(posedge clk_i) begin
    done_o <= write_o.valid && last;
    if (start_i) high_q <= 1'b0;
    else if (read_ready_o && read_valid_i) high_q <= !high_q;
  end
endmodule
