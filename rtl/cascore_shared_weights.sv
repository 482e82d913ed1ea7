/// The weights of the current step, which both networks read: one RAM for each lane.
/// All lanes answer a cycle after a read, and hold the answer until the next one.
/// Model twin: cascore::SharedWeights.
module cascore_shared_weights (
  input  logic                    clk_i,
  input  cascore_pkg::ram_write_t write_i,
  input  cascore_pkg::ram_read_t  read_i,
  output logic [cascore_pkg::Lanes*cascore_pkg::WeightBits-1:0] weights_o,
  /// The whole entry, with its Rprop state, of one lane.
  input  cascore_pkg::lane_t      lane_i,
  output cascore_pkg::entry_t     entry_o
);
  localparam int Lanes = cascore_pkg::Lanes;
  localparam int WeightBits = cascore_pkg::WeightBits;
  localparam int EntryBits = 2 * cascore_pkg::WordBits;

  logic [EntryBits-1:0] answers[Lanes];

  for (genvar lane = 0; lane < Lanes; lane++) begin : g_lane
    logic [EntryBits-1:0] entries[1 << cascore_pkg::IndexBits];
    logic [EntryBits-1:0] answer_q;

    // Reads and writes belong to different steps, or different cycles of the solver.
    always_ff @(posedge clk_i) begin
      if (write_i.valid) begin
        if (write_i.lane == lane) entries[write_i.index] <= write_i.entry;
      end else if (read_i.valid) begin
        answer_q <= entries[read_i.index];
      end
    end

    assign answers[lane] = answer_q;
    assign weights_o[lane*WeightBits+:WeightBits] = answer_q[WeightBits-1:0];
  end

  assign entry_o = answers[lane_i];
endmodule
