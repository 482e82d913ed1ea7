/// Moves one weight against its gradient, of which it needs only the sign. The step grows by a
/// quarter while the sign holds; when it flips, the step halves and the weight rests for an epoch.
/// Steps round up, and stop growing at 1.
///
/// The state word holds the step in its low bits. Bit 14 says that the last gradient was positive,
/// and bit 15 that it was negative.
/// Model twin: cascore::rprop.
module cascore_rprop (
  input  logic                valid_i,
  /* verilator lint_off UNUSEDSIGNAL */
  input  cascore_pkg::entry_t entry_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic                positive_i,
  input  logic                negative_i,
  output cascore_pkg::entry_t entry_o,
  output logic                saturated_o
);
  localparam int WordBits = cascore_pkg::WordBits;
  localparam int WeightBits = cascore_pkg::WeightBits;
  localparam int StepBits = cascore_pkg::WeightFraction + 1;
  localparam logic [StepBits-1:0] Largest = 1 << cascore_pkg::WeightFraction;

  cascore_pkg::weight_t weight, moved;
  logic [StepBits-1:0]  step, grown, next_step;
  logic [WeightBits:0]  change;
  logic                 was_positive, was_negative, holds, flips, down, up;

  assign weight = entry_i[WeightBits-1:0];
  assign step = entry_i[WordBits+:StepBits];
  assign {was_negative, was_positive} = entry_i[2*WordBits-1-:2];

  assign holds = (positive_i && was_positive) || (negative_i && was_negative);
  assign flips = (positive_i && was_negative) || (negative_i && was_positive);
  assign down = positive_i && !flips;
  assign up = negative_i && !flips;

  assign grown = step + (step >> 2) + StepBits'(|step[1:0]);
  assign next_step = holds ? (grown[StepBits-1] ? Largest : grown)
                   : flips ? (step >> 1) + StepBits'(step[0])
                   : step;
  assign change = (up || down ? (WeightBits + 1)'(next_step) : '0) ^ {(WeightBits + 1){down}};

  cascore_saturate #(.InBits(WeightBits + 1), .OutBits(WeightBits)) u_saturate (
    .valid_i,
    .value_i({weight[WeightBits-1], weight} + change + (WeightBits + 1)'(down)),
    .value_o(moved),
    .saturated_o
  );

  assign entry_o = {up, down, (WordBits - 2)'(next_step), WordBits'(moved)};
endmodule
