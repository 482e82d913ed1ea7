/// Looks up tanh and its slope, which appear a cycle later and stay until the next look-up.
/// The table covers sums from 0 to 4, and holds the middle of each interval. Larger sums get its
/// last entry, and negative sums its mirror image.
/// Model twin: cascore::FixedArithmetic::activate.
module cascore_activation #(
  /// Without slopes, which are then zero, the table is half as wide.
  parameter logic HasSlopes = 1
) (
  input  logic                 clk_i,
  input  logic                 look_up_i,
  input  cascore_pkg::value_t  sum_i,
  output cascore_pkg::value_t  value_o,
  output cascore_pkg::weight_t slope_o
);
  localparam int ValueBits = cascore_pkg::ValueBits;
  localparam int TableBits = cascore_pkg::TableBits;
  localparam int Entries = 1 << TableBits;
  localparam int TanhBits = cascore_pkg::ValueFraction + 1;
  localparam int SlopeBits = cascore_pkg::WeightFraction + 1;
  localparam int EntryBits = TanhBits + (HasSlopes ? SlopeBits : 0);

  logic [EntryBits-1:0] rom[Entries];
  logic [EntryBits-1:0] entry_q;
  logic                 negative_q;
  logic [ValueBits-1:0] position;

  initial begin
    for (int i = 0; i < Entries; i++) begin
      rom[i] = EntryBits'({
        SlopeBits'($rtoi((1.0 - $pow($tanh((i + 0.5) * 4 / Entries), 2.0))
                         * (1 << cascore_pkg::WeightFraction) + 0.5)),
        TanhBits'($rtoi($tanh((i + 0.5) * 4 / Entries) * (1 << cascore_pkg::ValueFraction) + 0.5))
      });
    end
  end

  // The ones' complement mirrors an interval onto its opposite.
  assign position =
      (sum_i[ValueBits-1] ? ~sum_i : sum_i) >> (cascore_pkg::ValueFraction + 2 - TableBits);

  always_ff @(posedge clk_i) begin
    if (look_up_i) begin
      entry_q <= rom[position[TableBits-1:0] | {TableBits{|position[ValueBits-1:TableBits]}}];
      negative_q <= sum_i[ValueBits-1];
    end
  end

  assign value_o = cascore_pkg::negated_if(negative_q, ValueBits'(entry_q[TanhBits-1:0]));
  assign slope_o = cascore_pkg::WeightBits'(32'(entry_q) >> TanhBits);
endmodule
