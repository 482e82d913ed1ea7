/// Keeps the losses of whole-net descent, and says whether progress is slow, whether a round has
/// gained, and whether the net beats the kept one. The last two follow what they depend on within
/// two cycles, while `ponder_i` is high; a new judgement or a note takes only one.
/// Model twin: cascore::DescentSchedule.
module cascore_descent_monitor (
  input  logic                     clk_i,
  input  logic                     ponder_i,
  /* verilator lint_off UNUSEDSIGNAL */
  input  cascore_pkg::settings_t   settings_i,
  input  cascore_net_pkg::recipe_t recipe_i,
  input  cascore_net_pkg::field_t  field_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output cascore_pkg::entry_t      entry_o,
  input  logic                     has_neurons_i,
  input  logic                     kept_has_neurons_i,

  /// The average is the training loss of a round; it is the loss that judges the net.
  input  logic                     settled_i,
  input  logic                     judged_i,
  input  cascore_pkg::error_t      average_i,
  input  cascore_net_pkg::row_t    misses_i,
  /// Takes the judgement as that of the pseudo-inverse, or of a round.
  input  logic                     first_i,
  input  logic                     note_i,
  /// The net is kept; the kept net is taken back; the net grows.
  input  logic                     keep_i,
  input  logic                     revert_i,
  input  logic                     grow_i,

  output logic                     is_slow_o,
  output logic                     gains_o,
  output logic                     beats_o,
  output cascore_pkg::error_t      gap_o,
  output cascore_pkg::error_t      validation_loss_o
);
  localparam int Bits = cascore_pkg::MeanBits - 1;
  localparam logic [3:0] LinearProgressShift = 5;
  localparam logic [3:0] LeastGainShift = 5;
  localparam int FewMisses = 8;
  localparam int FewClasses = 4;

  cascore_pkg::error_t   training_loss_q, lowest_loss_q, loss_q, misses_q, judged_q;
  cascore_pkg::error_t   kept_gap_q, kept_validation_loss_q, kept_loss_q, kept_misses_q;
  cascore_pkg::error_t   slow_from_q, gains_below_q, excess_q, entry;
  cascore_net_pkg::row_t judged_misses_q;
  logic signed [Bits:0]  beats_below_q, excess;
  logic [3:0]            kept_shift_q;
  logic                  validates, are_first_neurons;

  assign validates = settings_i.validation_rows != 0;
  assign are_first_neurons = has_neurons_i && !kept_has_neurons_i;
  assign excess = {1'b0, judged_q} - {1'b0, training_loss_q};
  assign entry = field_i.entry[Bits-1:0];

  function automatic logic [Bits-1:0] lowered(input logic [Bits-1:0] loss, input logic [3:0] shift);
    lowered = loss - (loss >> shift);
  endfunction

  /// The best of many rounds gains something by chance: the more on fewer rows, and with the longer
  /// steps of a regression.
  function automatic logic [3:0] chance_shift(input logic [30:0] rows);
    logic [4:0] length;
    length = cascore_net_pkg::bit_length(rows >> (settings_i.hinge ? 2 : 4));
    chance_shift =
        length == 0 ? 1 : length >= 5'(LeastGainShift) ? LeastGainShift - 1 : length[3:0];
  endfunction

  function automatic logic beats();
    beats = $signed({1'b0, loss_q}) < beats_below_q;
    if (has_neurons_i && validates && settings_i.hinge) begin
      // Neurons lower the loss of a plane that already parts the classes, by making it steeper.
      if (are_first_neurons && 32'(settings_i.outputs) < FewClasses + 1
          && kept_misses_q <= Bits'(FewMisses)
          && (misses_q > Bits'(FewMisses) || misses_q[3:0] + 4'd2 > kept_misses_q[3:0])) begin
        beats = 1'b0;
      end
      // So few rows cannot tell nets apart.
      if (32'(settings_i.validation_rows) < 32'(settings_i.inputs)) beats = 1'b1;
    end
  endfunction

  always_ff @(posedge clk_i) begin
    if (ponder_i) begin
      slow_from_q <=
          lowered(training_loss_q, has_neurons_i ? recipe_i.progress_shift : LinearProgressShift);
      gains_below_q <= lowered(lowest_loss_q, recipe_i.gain_shift);
      kept_shift_q <=
          kept_has_neurons_i ? LeastGainShift : chance_shift(31'(settings_i.validation_rows));
      beats_below_q <=
          {1'b0, kept_has_neurons_i || (has_neurons_i && validates)
              ? lowered(kept_loss_q, kept_shift_q) : kept_loss_q}
          - (are_first_neurons ? (Bits + 1)'(recipe_i.least_fall) : '0);
      excess_q <=
          !excess[Bits] && excess[Bits-1:0] > judged_q >> 3 ? excess[Bits-1:0] : judged_q >> 3;
      gains_o <= judged_q < gains_below_q;
      beats_o <= beats();
    end

    if (settled_i) {training_loss_q, is_slow_o} <= {average_i, average_i >= slow_from_q};
    if (judged_i) {judged_q, judged_misses_q} <= {average_i, misses_i};

    if (first_i || note_i) begin
      // A net without neurons is kept or not as it stands. Larger ones waver from round to round.
      if (!has_neurons_i || judged_q < loss_q) loss_q <= judged_q;
      if (!has_neurons_i || Bits'(judged_misses_q) < misses_q) misses_q <= Bits'(judged_misses_q);
      if (first_i || gains_o) lowest_loss_q <= judged_q;
    end
    if (note_i && validates) begin
      gap_o <= gap_o + Bits'($signed({1'b0, excess_q} - {1'b0, gap_o}) >>> 2);
      validation_loss_o <= judged_q;
    end
    if (keep_i) begin
      {kept_gap_q, kept_validation_loss_q} <= {gap_o, validation_loss_o};
      {kept_loss_q, kept_misses_q} <= {loss_q, misses_q};
    end
    if (revert_i) {gap_o, validation_loss_o} <= {kept_gap_q, kept_validation_loss_q};
    if (grow_i) {loss_q, misses_q} <= '1;

    if (field_i.write) begin
      unique case (field_i.index)
        9'(cascore_pkg::FieldTrainingLoss): training_loss_q <= entry;
        9'(cascore_pkg::FieldLowestLoss): lowest_loss_q <= entry;
        9'(cascore_pkg::FieldGap): gap_o <= entry;
        9'(cascore_pkg::FieldValidationLoss): validation_loss_o <= entry;
        9'(cascore_pkg::FieldLoss): loss_q <= entry;
        9'(cascore_pkg::FieldMisses): misses_q <= entry;
        9'(cascore_pkg::FieldKeptGap): kept_gap_q <= entry;
        9'(cascore_pkg::FieldKeptValidationLoss): kept_validation_loss_q <= entry;
        9'(cascore_pkg::FieldKeptLoss): kept_loss_q <= entry;
        9'(cascore_pkg::FieldKeptMisses): kept_misses_q <= entry;
        default: ;
      endcase
    end
  end

  always_comb begin
    unique case (field_i.index)
      9'(cascore_pkg::FieldTrainingLoss): entry_o = 32'(training_loss_q);
      9'(cascore_pkg::FieldLowestLoss): entry_o = 32'(lowest_loss_q);
      9'(cascore_pkg::FieldGap): entry_o = 32'(gap_o);
      9'(cascore_pkg::FieldValidationLoss): entry_o = 32'(validation_loss_o);
      9'(cascore_pkg::FieldLoss): entry_o = 32'(loss_q);
      9'(cascore_pkg::FieldMisses): entry_o = 32'(misses_q);
      9'(cascore_pkg::FieldKeptGap): entry_o = 32'(kept_gap_q);
      9'(cascore_pkg::FieldKeptValidationLoss): entry_o = 32'(kept_validation_loss_q);
      9'(cascore_pkg::FieldKeptLoss): entry_o = 32'(kept_loss_q);
      9'(cascore_pkg::FieldKeptMisses): entry_o = 32'(kept_misses_q);
      default: entry_o = '0;
    endcase
  end
endmodule
