// Generated from rtl/description.toml by `make generate`. Do not edit.

/// Holds the settings and answers reads, a cycle after `read_i`. A write is refused, and
/// changes nothing, if the register is read only or cannot hold the value, or if it
/// would disturb a run.
module cascore_registers (
  input  logic clk_i,
  input  logic rst_ni,
  input  logic write_i,
  input  logic [5:0] write_index_i,
  input  logic [31:0] write_data_i,
  output logic write_allowed_o,
  input  logic read_i,
  input  logic [5:0] read_index_i,
  output logic [31:0] read_data_o,
  output logic read_allowed_o,
  output logic write_command_o,
  input  logic [cascore_pkg::RegBusyBits-1:0] busy_i,
  input  logic [cascore_pkg::RegStopBits-1:0] stop_i,
  input  logic [cascore_pkg::RegPassBits-1:0] pass_i,
  input  logic [cascore_pkg::RegRandomStateBits-1:0] random_state_i,
  output logic write_random_state_o,
  input  logic [cascore_pkg::RegHiddenBits-1:0] hidden_i,
  input  logic [cascore_pkg::RegEpochsBits-1:0] epochs_i,
  input  logic [cascore_pkg::RegTrainErrorBits-1:0] train_error_i,
  input  logic [cascore_pkg::RegBestHiddenBits-1:0] best_hidden_i,
  input  logic [cascore_pkg::RegBestBufferBits-1:0] best_buffer_i,
  input  logic [cascore_pkg::RegBestErrorBits-1:0] best_error_i,
  input  logic [cascore_pkg::RegOutputBufferBits-1:0] output_buffer_i,
  input  logic [cascore_pkg::RegCyclesBits-1:0] cycles_i,
  input  logic [cascore_pkg::RegMacsBits-1:0] macs_i,
  input  logic [cascore_pkg::RegSaturationsBits-1:0] saturations_i,
  output cascore_pkg::settings_t settings_o
);
  if (!(cascore_pkg::ValueBits >= cascore_pkg::ValueFraction + 3)) begin : g_rule_0
    $error("values must reach 4, where the activation table ends");
  end
  if (!(cascore_pkg::WeightBits >= cascore_pkg::WeightFraction + 3)) begin : g_rule_1
    $error("weights must reach 4, the largest start weight");
  end
  if (!(cascore_pkg::ForwardWeightBits <= cascore_pkg::WeightBits)) begin : g_rule_2
    $error("a forward weight is a part of a master weight");
  end
  if (!(cascore_pkg::ForwardWeightBits > cascore_pkg::WeightBits - cascore_pkg::WeightFraction)) begin : g_rule_3
    $error("a forward weight needs a fraction bit");
  end
  if (!(cascore_pkg::TableBits <= cascore_pkg::ValueFraction + 2)) begin : g_rule_4
    $error("the activation table cannot be finer than a value");
  end
  if (!(cascore_pkg::LaneDepth > cascore_pkg::MaxUnits + cascore_pkg::MaxOutputs)) begin : g_rule_5
    $error("a lane must hold a candidate's weights and its score");
  end
  if (!(cascore_pkg::Lanes >= 1 && cascore_pkg::Lanes <= 64)) begin : g_rule_6
    $error("lanes must be from 1 to 64");
  end
  if (!(cascore_pkg::MaxInputs >= 1 && cascore_pkg::MaxInputs <= 1023)) begin : g_rule_7
    $error("max_inputs must be from 1 to 1023");
  end
  if (!(cascore_pkg::MaxOutputs >= 1 && cascore_pkg::MaxOutputs <= 63)) begin : g_rule_8
    $error("max_outputs must be from 1 to 63");
  end
  if (!(cascore_pkg::MaxNeurons >= 1 && cascore_pkg::MaxNeurons <= 255)) begin : g_rule_9
    $error("max_neurons must be from 1 to 255");
  end
  if (!(cascore_pkg::MaxPool >= 1 && cascore_pkg::MaxPool <= 255)) begin : g_rule_10
    $error("max_pool must be from 1 to 255");
  end
  if (!(cascore_pkg::MaxRows >= 1 && cascore_pkg::MaxRows <= 1048575)) begin : g_rule_11
    $error("max_rows must be from 1 to 1048575");
  end
  if (!(cascore_pkg::BusBits >= 17 && cascore_pkg::BusBits <= 32)) begin : g_rule_12
    $error("bus_bits must be from 17 to 32");
  end
  if (!(cascore_pkg::ValueBits >= 5 && cascore_pkg::ValueBits <= 16)) begin : g_rule_13
    $error("value_bits must be from 5 to 16");
  end
  if (!(cascore_pkg::ValueFraction >= 2 && cascore_pkg::ValueFraction <= 12)) begin : g_rule_14
    $error("value_fraction must be from 2 to 12");
  end
  if (!(cascore_pkg::WeightBits >= 5 && cascore_pkg::WeightBits <= 16)) begin : g_rule_15
    $error("weight_bits must be from 5 to 16");
  end
  if (!(cascore_pkg::WeightFraction >= 2 && cascore_pkg::WeightFraction <= 13)) begin : g_rule_16
    $error("weight_fraction must be from 2 to 13");
  end
  if (!(cascore_pkg::ForwardWeightBits >= 4 && cascore_pkg::ForwardWeightBits <= 16)) begin : g_rule_17
    $error("forward_weight_bits must be from 4 to 16");
  end
  if (!(cascore_pkg::TableBits >= 3 && cascore_pkg::TableBits <= 12)) begin : g_rule_18
    $error("table_bits must be from 3 to 12");
  end
  if (!(cascore_pkg::OwnValidation >= 0 && cascore_pkg::OwnValidation <= 1)) begin : g_rule_19
    $error("own_validation must be from 0 to 1");
  end
  if (!(cascore_pkg::Kbcc >= 0 && cascore_pkg::Kbcc <= 1)) begin : g_rule_20
    $error("kbcc must be from 0 to 1");
  end
  if (!(cascore_pkg::Streams >= 0 && cascore_pkg::Streams <= 1)) begin : g_rule_21
    $error("streams must be from 0 to 1");
  end
  if (!(cascore_pkg::LaneDepth >= 16 && cascore_pkg::LaneDepth <= 4096)) begin : g_rule_22
    $error("lane_depth must be from 16 to 4096");
  end
  if (!(cascore_pkg::CounterBits >= 33 && cascore_pkg::CounterBits <= 62)) begin : g_rule_23
    $error("counter_bits must be from 33 to 62");
  end

  logic write;

  // A limit that is also the largest value of its width needs no logic.
  /* verilator lint_off CMPCONST */
  always_comb begin
    case (write_index_i)
      2: write_allowed_o = write_data_i >> cascore_pkg::RegCommandBits == 0
          && write_data_i[cascore_pkg::RegCommandBits-1:0] <= cascore_pkg::RegCommandBits'(4 + cascore_pkg::Streams)
          && write_data_i[cascore_pkg::RegCommandBits-1:0] >= 1
          && (!busy_i || write_data_i[cascore_pkg::RegCommandBits-1:0] >= 3);
      6: write_allowed_o = write_data_i >> cascore_pkg::RegRegionPageBits == 0
          && !busy_i;
      7: write_allowed_o = write_data_i >> cascore_pkg::RegRegionPagesBits == 0
          && write_data_i[cascore_pkg::RegRegionPagesBits-1:0] <= cascore_pkg::RegRegionPagesBits'(1 << (cascore_pkg::AddressBits - cascore_pkg::PageBits))
          && write_data_i[cascore_pkg::RegRegionPagesBits-1:0] >= 1
          && !busy_i;
      8: write_allowed_o = write_data_i >> cascore_pkg::RegTableStrideBits == 0
          && !busy_i;
      9: write_allowed_o = write_data_i >> cascore_pkg::RegRowsBaseBits == 0
          && !busy_i;
      10: write_allowed_o = write_data_i >> cascore_pkg::RegRowStrideBits == 0
          && !busy_i;
      11: write_allowed_o = write_data_i >> cascore_pkg::RegTrainRowsBits == 0
          && write_data_i[cascore_pkg::RegTrainRowsBits-1:0] <= cascore_pkg::RegTrainRowsBits'(cascore_pkg::MaxRows)
          && write_data_i[cascore_pkg::RegTrainRowsBits-1:0] >= 1
          && !busy_i;
      12: write_allowed_o = write_data_i >> cascore_pkg::RegValidationRowsBits == 0
          && write_data_i[cascore_pkg::RegValidationRowsBits-1:0] <= cascore_pkg::RegValidationRowsBits'(cascore_pkg::MaxRows)
          && !busy_i;
      13: write_allowed_o = write_data_i >> cascore_pkg::RegInputsBits == 0
          && write_data_i[cascore_pkg::RegInputsBits-1:0] <= cascore_pkg::RegInputsBits'(cascore_pkg::MaxInputs)
          && write_data_i[cascore_pkg::RegInputsBits-1:0] >= 1
          && !busy_i;
      14: write_allowed_o = write_data_i >> cascore_pkg::RegOutputsBits == 0
          && write_data_i[cascore_pkg::RegOutputsBits-1:0] <= cascore_pkg::RegOutputsBits'(cascore_pkg::MaxOutputs)
          && write_data_i[cascore_pkg::RegOutputsBits-1:0] >= 1
          && !busy_i;
      15: write_allowed_o = write_data_i >> cascore_pkg::RegHingeBits == 0
          && !busy_i;
      16: write_allowed_o = write_data_i >> cascore_pkg::RegRidgeBits == 0
          && write_data_i[cascore_pkg::RegRidgeBits-1:0] <= cascore_pkg::RegRidgeBits'(1 << (cascore_pkg::MeanFraction - 1))
          && write_data_i[cascore_pkg::RegRidgeBits-1:0] >= 1
          && !busy_i;
      17: write_allowed_o = write_data_i >> cascore_pkg::RegSweepsBits == 0
          && write_data_i[cascore_pkg::RegSweepsBits-1:0] >= 1
          && !busy_i;
      18: write_allowed_o = write_data_i >> cascore_pkg::RegWindowBits == 0
          && write_data_i[cascore_pkg::RegWindowBits-1:0] >= 1
          && !busy_i;
      19: write_allowed_o = write_data_i >> cascore_pkg::RegOutputStepBits == 0
          && write_data_i[cascore_pkg::RegOutputStepBits-1:0] <= cascore_pkg::RegOutputStepBits'(1 << cascore_pkg::WeightFraction)
          && write_data_i[cascore_pkg::RegOutputStepBits-1:0] >= 1
          && !busy_i;
      20: write_allowed_o = write_data_i >> cascore_pkg::RegOutputProgressBits == 0
          && !busy_i;
      21: write_allowed_o = write_data_i >> cascore_pkg::RegOutputWindowsBits == 0
          && !busy_i;
      22: write_allowed_o = write_data_i >> cascore_pkg::RegCandidateStepBits == 0
          && write_data_i[cascore_pkg::RegCandidateStepBits-1:0] <= cascore_pkg::RegCandidateStepBits'(1 << cascore_pkg::WeightFraction)
          && write_data_i[cascore_pkg::RegCandidateStepBits-1:0] >= 1
          && !busy_i;
      23: write_allowed_o = write_data_i >> cascore_pkg::RegCandidateProgressBits == 0
          && !busy_i;
      24: write_allowed_o = write_data_i >> cascore_pkg::RegCandidateWindowsBits == 0
          && write_data_i[cascore_pkg::RegCandidateWindowsBits-1:0] >= 1
          && !busy_i;
      25: write_allowed_o = write_data_i >> cascore_pkg::RegOutputDecayBits == 0
          && !busy_i;
      26: write_allowed_o = write_data_i >> cascore_pkg::RegInputDecayBits == 0
          && !busy_i;
      27: write_allowed_o = write_data_i >> cascore_pkg::RegPoolBits == 0
          && write_data_i[cascore_pkg::RegPoolBits-1:0] <= cascore_pkg::RegPoolBits'(cascore_pkg::MaxPool)
          && write_data_i[cascore_pkg::RegPoolBits-1:0] >= 1
          && !busy_i;
      28: write_allowed_o = write_data_i >> cascore_pkg::RegMaxHiddenBits == 0
          && write_data_i[cascore_pkg::RegMaxHiddenBits-1:0] <= cascore_pkg::RegMaxHiddenBits'(cascore_pkg::MaxNeurons)
          && !busy_i;
      29: write_allowed_o = write_data_i >> cascore_pkg::RegLayerWidthBits == 0
          && write_data_i[cascore_pkg::RegLayerWidthBits-1:0] <= cascore_pkg::RegLayerWidthBits'(cascore_pkg::MaxNeurons)
          && write_data_i[cascore_pkg::RegLayerWidthBits-1:0] >= 1
          && !busy_i;
      30: write_allowed_o = write_data_i >> cascore_pkg::RegStartShiftBits == 0
          && !busy_i;
      31: write_allowed_o = write_data_i >> cascore_pkg::RegRandomStateBits == 0
          && write_data_i[cascore_pkg::RegRandomStateBits-1:0] >= 1
          && !busy_i;
      32: write_allowed_o = write_data_i >> cascore_pkg::RegScoreThresholdBits == 0
          && !busy_i;
      33: write_allowed_o = write_data_i >> cascore_pkg::RegTargetErrorBits == 0
          && !busy_i;
      34: write_allowed_o = write_data_i >> cascore_pkg::RegPatienceBits == 0
          && write_data_i[cascore_pkg::RegPatienceBits-1:0] <= cascore_pkg::RegPatienceBits'(cascore_pkg::MaxNeurons)
          && write_data_i[cascore_pkg::RegPatienceBits-1:0] >= 1
          && !busy_i;
      35: write_allowed_o = write_data_i >> cascore_pkg::RegCorrelateBits == 0
          && !busy_i;
      36: write_allowed_o = write_data_i >> cascore_pkg::RegSourcesBits == 0
          && write_data_i[cascore_pkg::RegSourcesBits-1:0] <= cascore_pkg::RegSourcesBits'(cascore_pkg::MaxSources)
          && (cascore_pkg::Kbcc != 0 || write_data_i == 0)
          && !busy_i;
      37: write_allowed_o = write_data_i >> cascore_pkg::RegSourcesBaseBits == 0
          && (cascore_pkg::Kbcc != 0 || write_data_i == 0)
          && !busy_i;
      38: write_allowed_o = write_data_i >> cascore_pkg::RegCopiesBits == 0
          && write_data_i[cascore_pkg::RegCopiesBits-1:0] <= cascore_pkg::RegCopiesBits'(cascore_pkg::MaxPool)
          && write_data_i[cascore_pkg::RegCopiesBits-1:0] >= 1
          && (cascore_pkg::Kbcc != 0 || write_data_i == 1)
          && !busy_i;
      39: write_allowed_o = write_data_i >> cascore_pkg::RegSourceStepBits == 0
          && write_data_i[cascore_pkg::RegSourceStepBits-1:0] <= cascore_pkg::RegSourceStepBits'(1 << cascore_pkg::WeightFraction)
          && (cascore_pkg::Kbcc != 0 || write_data_i == 0)
          && !busy_i;
      40: write_allowed_o = write_data_i >> cascore_pkg::RegUnitLimitBits == 0
          && write_data_i[cascore_pkg::RegUnitLimitBits-1:0] <= cascore_pkg::RegUnitLimitBits'(cascore_pkg::MaxUnits)
          && (cascore_pkg::Kbcc != 0 || write_data_i == 0)
          && !busy_i;
      41: write_allowed_o = write_data_i >> cascore_pkg::RegStagesBits == 0
          && write_data_i[cascore_pkg::RegStagesBits-1:0] <= cascore_pkg::RegStagesBits'(2)
          && (cascore_pkg::Streams != 0 || write_data_i == 0)
          && !busy_i;
      42: write_allowed_o = write_data_i >> cascore_pkg::RegStreamShiftBits == 0
          && (cascore_pkg::Streams != 0 || write_data_i == 0)
          && !busy_i;
      43: write_allowed_o = write_data_i >> cascore_pkg::RegStreamDecayBits == 0
          && (cascore_pkg::Streams != 0 || write_data_i == 0)
          && !busy_i;
      44: write_allowed_o = write_data_i >> cascore_pkg::RegPauseAtBits == 0
          && write_data_i[cascore_pkg::RegPauseAtBits-1:0] <= cascore_pkg::RegPauseAtBits'(cascore_pkg::MaxNeurons)
          && (cascore_pkg::Streams != 0 || write_data_i == 0)
          && !busy_i;
      45: write_allowed_o = write_data_i >> cascore_pkg::RegResumeHiddenBits == 0
          && write_data_i[cascore_pkg::RegResumeHiddenBits-1:0] <= cascore_pkg::RegResumeHiddenBits'(cascore_pkg::MaxNeurons)
          && (cascore_pkg::Streams != 0 || write_data_i == 0)
          && !busy_i;
      46: write_allowed_o = write_data_i >> cascore_pkg::RegResumeBestHiddenBits == 0
          && write_data_i[cascore_pkg::RegResumeBestHiddenBits-1:0] <= cascore_pkg::RegResumeBestHiddenBits'(cascore_pkg::MaxNeurons)
          && (cascore_pkg::Streams != 0 || write_data_i == 0)
          && !busy_i;
      47: write_allowed_o = write_data_i >> cascore_pkg::RegResumeBestErrorBits == 0
          && (cascore_pkg::Streams != 0 || write_data_i == 0)
          && !busy_i;
      48: write_allowed_o = write_data_i >> cascore_pkg::RegResumeEpochsBits == 0
          && (cascore_pkg::Streams != 0 || write_data_i == 0)
          && !busy_i;
      default: write_allowed_o = 1'b0;
    endcase
  end
  /* verilator lint_on CMPCONST */

  assign read_allowed_o = read_index_i < 62;
  assign write = write_i && write_allowed_o;
  assign write_command_o = write && write_index_i == 2;
  assign write_random_state_o = write && write_index_i == 31;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      settings_o.region_page <= 0;
      settings_o.region_pages <= 1;
      settings_o.table_stride <= 0;
      settings_o.rows_base <= 0;
      settings_o.row_stride <= 0;
      settings_o.train_rows <= 1;
      settings_o.validation_rows <= 0;
      settings_o.inputs <= 1;
      settings_o.outputs <= 1;
      settings_o.hinge <= 0;
      settings_o.ridge <= 1;
      settings_o.sweeps <= 1;
      settings_o.window <= 1;
      settings_o.output_step <= 1;
      settings_o.output_progress <= 0;
      settings_o.output_windows <= 0;
      settings_o.candidate_step <= 1;
      settings_o.candidate_progress <= 0;
      settings_o.candidate_windows <= 1;
      settings_o.output_decay <= 0;
      settings_o.input_decay <= 0;
      settings_o.pool <= 1;
      settings_o.max_hidden <= 0;
      settings_o.layer_width <= 1;
      settings_o.start_shift <= 0;
      settings_o.score_threshold <= 0;
      settings_o.target_error <= 0;
      settings_o.patience <= 1;
      settings_o.correlate <= 0;
      settings_o.sources <= 0;
      settings_o.sources_base <= 0;
      settings_o.copies <= 1;
      settings_o.source_step <= 0;
      settings_o.unit_limit <= 0;
      settings_o.stages <= 0;
      settings_o.stream_shift <= 0;
      settings_o.stream_decay <= 0;
      settings_o.pause_at <= 0;
      settings_o.resume_hidden <= 0;
      settings_o.resume_best_hidden <= 0;
      settings_o.resume_best_error <= 0;
      settings_o.resume_epochs <= 0;
    end else if (write) begin
      case (write_index_i)
        6: settings_o.region_page <= write_data_i[cascore_pkg::RegRegionPageBits-1:0];
        7: settings_o.region_pages <= write_data_i[cascore_pkg::RegRegionPagesBits-1:0];
        8: settings_o.table_stride <= write_data_i[cascore_pkg::RegTableStrideBits-1:0];
        9: settings_o.rows_base <= write_data_i[cascore_pkg::RegRowsBaseBits-1:0];
        10: settings_o.row_stride <= write_data_i[cascore_pkg::RegRowStrideBits-1:0];
        11: settings_o.train_rows <= write_data_i[cascore_pkg::RegTrainRowsBits-1:0];
        12: settings_o.validation_rows <= write_data_i[cascore_pkg::RegValidationRowsBits-1:0];
        13: settings_o.inputs <= write_data_i[cascore_pkg::RegInputsBits-1:0];
        14: settings_o.outputs <= write_data_i[cascore_pkg::RegOutputsBits-1:0];
        15: settings_o.hinge <= write_data_i[cascore_pkg::RegHingeBits-1:0];
        16: settings_o.ridge <= write_data_i[cascore_pkg::RegRidgeBits-1:0];
        17: settings_o.sweeps <= write_data_i[cascore_pkg::RegSweepsBits-1:0];
        18: settings_o.window <= write_data_i[cascore_pkg::RegWindowBits-1:0];
        19: settings_o.output_step <= write_data_i[cascore_pkg::RegOutputStepBits-1:0];
        20: settings_o.output_progress <= write_data_i[cascore_pkg::RegOutputProgressBits-1:0];
        21: settings_o.output_windows <= write_data_i[cascore_pkg::RegOutputWindowsBits-1:0];
        22: settings_o.candidate_step <= write_data_i[cascore_pkg::RegCandidateStepBits-1:0];
        23: settings_o.candidate_progress <= write_data_i[cascore_pkg::RegCandidateProgressBits-1:0];
        24: settings_o.candidate_windows <= write_data_i[cascore_pkg::RegCandidateWindowsBits-1:0];
        25: settings_o.output_decay <= write_data_i[cascore_pkg::RegOutputDecayBits-1:0];
        26: settings_o.input_decay <= write_data_i[cascore_pkg::RegInputDecayBits-1:0];
        27: settings_o.pool <= write_data_i[cascore_pkg::RegPoolBits-1:0];
        28: settings_o.max_hidden <= write_data_i[cascore_pkg::RegMaxHiddenBits-1:0];
        29: settings_o.layer_width <= write_data_i[cascore_pkg::RegLayerWidthBits-1:0];
        30: settings_o.start_shift <= write_data_i[cascore_pkg::RegStartShiftBits-1:0];
        32: settings_o.score_threshold <= write_data_i[cascore_pkg::RegScoreThresholdBits-1:0];
        33: settings_o.target_error <= write_data_i[cascore_pkg::RegTargetErrorBits-1:0];
        34: settings_o.patience <= write_data_i[cascore_pkg::RegPatienceBits-1:0];
        35: settings_o.correlate <= write_data_i[cascore_pkg::RegCorrelateBits-1:0];
        36: settings_o.sources <= cascore_pkg::Kbcc != 0 ? write_data_i[cascore_pkg::RegSourcesBits-1:0] : 0;
        37: settings_o.sources_base <= cascore_pkg::Kbcc != 0 ? write_data_i[cascore_pkg::RegSourcesBaseBits-1:0] : 0;
        38: settings_o.copies <= cascore_pkg::Kbcc != 0 ? write_data_i[cascore_pkg::RegCopiesBits-1:0] : 1;
        39: settings_o.source_step <= cascore_pkg::Kbcc != 0 ? write_data_i[cascore_pkg::RegSourceStepBits-1:0] : 0;
        40: settings_o.unit_limit <= cascore_pkg::Kbcc != 0 ? write_data_i[cascore_pkg::RegUnitLimitBits-1:0] : 0;
        41: settings_o.stages <= cascore_pkg::Streams != 0 ? write_data_i[cascore_pkg::RegStagesBits-1:0] : 0;
        42: settings_o.stream_shift <= cascore_pkg::Streams != 0 ? write_data_i[cascore_pkg::RegStreamShiftBits-1:0] : 0;
        43: settings_o.stream_decay <= cascore_pkg::Streams != 0 ? write_data_i[cascore_pkg::RegStreamDecayBits-1:0] : 0;
        44: settings_o.pause_at <= cascore_pkg::Streams != 0 ? write_data_i[cascore_pkg::RegPauseAtBits-1:0] : 0;
        45: settings_o.resume_hidden <= cascore_pkg::Streams != 0 ? write_data_i[cascore_pkg::RegResumeHiddenBits-1:0] : 0;
        46: settings_o.resume_best_hidden <= cascore_pkg::Streams != 0 ? write_data_i[cascore_pkg::RegResumeBestHiddenBits-1:0] : 0;
        47: settings_o.resume_best_error <= cascore_pkg::Streams != 0 ? write_data_i[cascore_pkg::RegResumeBestErrorBits-1:0] : 0;
        48: settings_o.resume_epochs <= cascore_pkg::Streams != 0 ? write_data_i[cascore_pkg::RegResumeEpochsBits-1:0] : 0;
        default: ;
      endcase
    end
  end

  always_ff @(posedge clk_i) begin
    if (read_i) begin
      case (read_index_i)
        0: read_data_o <= 32'(32'hCA5C0001);
        1: read_data_o <= 32'(cascore_pkg::Lanes + (cascore_pkg::TableBits << 8) + (cascore_pkg::ValueBits << 12) + (cascore_pkg::ValueFraction << 17) + (cascore_pkg::WeightBits << 22) + (cascore_pkg::WeightFraction << 27));
        2: read_data_o <= 32'(0);
        3: read_data_o <= 32'(busy_i);
        4: read_data_o <= 32'(stop_i);
        5: read_data_o <= 32'(pass_i);
        6: read_data_o <= 32'(settings_o.region_page);
        7: read_data_o <= 32'(settings_o.region_pages);
        8: read_data_o <= 32'(settings_o.table_stride);
        9: read_data_o <= 32'(settings_o.rows_base);
        10: read_data_o <= 32'(settings_o.row_stride);
        11: read_data_o <= 32'(settings_o.train_rows);
        12: read_data_o <= 32'(settings_o.validation_rows);
        13: read_data_o <= 32'(settings_o.inputs);
        14: read_data_o <= 32'(settings_o.outputs);
        15: read_data_o <= 32'(settings_o.hinge);
        16: read_data_o <= 32'(settings_o.ridge);
        17: read_data_o <= 32'(settings_o.sweeps);
        18: read_data_o <= 32'(settings_o.window);
        19: read_data_o <= 32'(settings_o.output_step);
        20: read_data_o <= 32'(settings_o.output_progress);
        21: read_data_o <= 32'(settings_o.output_windows);
        22: read_data_o <= 32'(settings_o.candidate_step);
        23: read_data_o <= 32'(settings_o.candidate_progress);
        24: read_data_o <= 32'(settings_o.candidate_windows);
        25: read_data_o <= 32'(settings_o.output_decay);
        26: read_data_o <= 32'(settings_o.input_decay);
        27: read_data_o <= 32'(settings_o.pool);
        28: read_data_o <= 32'(settings_o.max_hidden);
        29: read_data_o <= 32'(settings_o.layer_width);
        30: read_data_o <= 32'(settings_o.start_shift);
        31: read_data_o <= 32'(random_state_i);
        32: read_data_o <= 32'(settings_o.score_threshold);
        33: read_data_o <= 32'(settings_o.target_error);
        34: read_data_o <= 32'(settings_o.patience);
        35: read_data_o <= 32'(settings_o.correlate);
        36: read_data_o <= cascore_pkg::Kbcc != 0 ? 32'(settings_o.sources) : 0;
        37: read_data_o <= cascore_pkg::Kbcc != 0 ? 32'(settings_o.sources_base) : 0;
        38: read_data_o <= cascore_pkg::Kbcc != 0 ? 32'(settings_o.copies) : 1;
        39: read_data_o <= cascore_pkg::Kbcc != 0 ? 32'(settings_o.source_step) : 0;
        40: read_data_o <= cascore_pkg::Kbcc != 0 ? 32'(settings_o.unit_limit) : 0;
        41: read_data_o <= cascore_pkg::Streams != 0 ? 32'(settings_o.stages) : 0;
        42: read_data_o <= cascore_pkg::Streams != 0 ? 32'(settings_o.stream_shift) : 0;
        43: read_data_o <= cascore_pkg::Streams != 0 ? 32'(settings_o.stream_decay) : 0;
        44: read_data_o <= cascore_pkg::Streams != 0 ? 32'(settings_o.pause_at) : 0;
        45: read_data_o <= cascore_pkg::Streams != 0 ? 32'(settings_o.resume_hidden) : 0;
        46: read_data_o <= cascore_pkg::Streams != 0 ? 32'(settings_o.resume_best_hidden) : 0;
        47: read_data_o <= cascore_pkg::Streams != 0 ? 32'(settings_o.resume_best_error) : 0;
        48: read_data_o <= cascore_pkg::Streams != 0 ? 32'(settings_o.resume_epochs) : 0;
        49: read_data_o <= 32'(hidden_i);
        50: read_data_o <= 32'(epochs_i);
        51: read_data_o <= 32'(train_error_i);
        52: read_data_o <= 32'(best_hidden_i);
        53: read_data_o <= 32'(best_buffer_i);
        54: read_data_o <= cascore_pkg::Streams != 0 ? 32'(best_error_i) : 0;
        55: read_data_o <= cascore_pkg::Streams != 0 ? 32'(output_buffer_i) : 0;
        56: read_data_o <= 32'(cycles_i);
        57: read_data_o <= 32'(cycles_i >> 32);
        58: read_data_o <= 32'(macs_i);
        59: read_data_o <= 32'(macs_i >> 32);
        60: read_data_o <= 32'(saturations_i);
        61: read_data_o <= 32'(saturations_i >> 32);
        default: read_data_o <= '0;
      endcase
    end
  end
endmodule
