/// Holds the settings of whole-net descent, from the entries of its record.
/// Model twin: cascore::NetRecord.
module cascore_recipe (
  input  logic                     clk_i,
  /* verilator lint_off UNUSEDSIGNAL */
  input  cascore_net_pkg::field_t  field_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output cascore_net_pkg::recipe_t recipe_o
);
  localparam int HiddenBits = cascore_pkg::HiddenBits;
  localparam int RangeFraction = cascore_pkg::RangeFraction;

  logic [30:0] entry;
  assign entry = field_i.entry[30:0];

  always_ff @(posedge clk_i) begin
    if (field_i.write) begin
      unique case (field_i.index)
        9'(cascore_pkg::FieldTanh): recipe_o.tanh <= entry[0];
        9'(cascore_pkg::FieldLayers): recipe_o.layers <= entry[HiddenBits-1:0];
        9'(cascore_pkg::FieldKeptOffset): recipe_o.kept_offset <= cascore_pkg::AddressBits'(entry);
        9'(cascore_pkg::FieldStepShift): recipe_o.step_shift <= entry[4:0];
        9'(cascore_pkg::FieldRoundEpochs): recipe_o.round_epochs <= entry[12:0];
        9'(cascore_pkg::FieldMaxRounds): recipe_o.max_rounds <= entry[15:0];
        9'(cascore_pkg::FieldPatience): recipe_o.patience <= entry[15:0];
        9'(cascore_pkg::FieldFirstNeurons): recipe_o.first_neurons <= entry[HiddenBits-1:0];
        9'(cascore_pkg::FieldProgressShift): recipe_o.progress_shift <= entry[3:0];
        9'(cascore_pkg::FieldGainShift): recipe_o.gain_shift <= entry[3:0];
        9'(cascore_pkg::FieldLeastFall): recipe_o.least_fall <= entry[19:0];
        9'(cascore_pkg::FieldInputRange): recipe_o.input_range <= entry[RangeFraction+1:0];
        9'(cascore_pkg::FieldNeuronRange): recipe_o.neuron_range <= entry[RangeFraction+1:0];
        9'(cascore_pkg::FieldInputNoise): recipe_o.input_noise <= entry[RangeFraction:0];
        9'(cascore_pkg::FieldDropout): recipe_o.dropout <= entry[cascore_net_pkg::RangeBits-1:0];
        9'(cascore_pkg::FieldL1Decay): recipe_o.l1_decay <= entry[27:0];
        9'(cascore_pkg::FieldL2Decay): recipe_o.l2_decay <= entry[27:0];
        default: ;
      endcase
    end
  end
endmodule
