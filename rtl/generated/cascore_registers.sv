// Generated from rtl/description.toml by `make generate`. Do not edit.

/// Holds the settings and answers reads, a cycle after `read_i`. A write is refused, and
/// changes nothing, if the register is read only or cannot hold the value, or if it
/// would disturb a run. A read and a write never come in the same cycle.
///
/// A setting that has been written is read back from a copy in a RAM, which is smaller
/// than a multiplexer over all of them.
module cascore_registers (
  input  logic clk_i,
  input  logic rst_ni,
  /// The index and data of a write come a cycle before `write_i`, and stay.
  input  logic write_offered_i,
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
  if (!(cascore_pkg::PortBits == 1 << $clog2(cascore_pkg::PortBits))) begin : g_rule_0
    $error("the memory port has 16, 32, 64 or 128 bits");
  end
  if (!(cascore_pkg::ValueBits >= cascore_pkg::ValueFraction + 3)) begin : g_rule_1
    $error("values must reach 4, where the activation table ends");
  end
  if (!(cascore_pkg::WeightBits >= cascore_pkg::WeightFraction + 3)) begin : g_rule_2
    $error("weights must reach 4, the largest start weight");
  end
  if (!(cascore_pkg::ForwardWeightBits <= cascore_pkg::WeightBits)) begin : g_rule_3
    $error("a forward weight is a part of a master weight");
  end
  if (!(cascore_pkg::ForwardWeightBits > cascore_pkg::WeightBits - cascore_pkg::WeightFraction)) begin : g_rule_4
    $error("a forward weight needs a fraction bit");
  end
  if (!(cascore_pkg::TableBits <= cascore_pkg::ValueFraction + 2)) begin : g_rule_5
    $error("the activation table cannot be finer than a value");
  end
  if (!(cascore_pkg::Lanes % cascore_pkg::Words == 0)) begin : g_rule_6
    $error("a group of lanes must fill whole blocks of words");
  end
  if (!(cascore_pkg::Words <= 1 + 7 * cascore_pkg::WholeNet)) begin : g_rule_7
    $error("only whole-net descent takes several words at once");
  end
  if (!(cascore_pkg::WholeNet <= cascore_pkg::Streams)) begin : g_rule_8
    $error("a whole net is taken over from memory");
  end
  if (!(cascore_pkg::WholeNet * 8 <= cascore_pkg::WeightBits)) begin : g_rule_9
    $error("a word of memory holds what a master has beyond its weight");
  end
  if (!(cascore_pkg::LaneDepth > cascore_pkg::MaxUnits + cascore_pkg::MaxOutputs)) begin : g_rule_10
    $error("a lane must hold a candidate's weights and its score");
  end
  if (!(cascore_pkg::Lanes >= 1 && cascore_pkg::Lanes <= 64)) begin : g_rule_11
    $error("lanes must be from 1 to 64");
  end
  if (!(cascore_pkg::Words >= 1 && cascore_pkg::Words <= 8)) begin : g_rule_12
    $error("words must be from 1 to 8");
  end
  if (!(cascore_pkg::MaxInputs >= 1 && cascore_pkg::MaxInputs <= 1023)) begin : g_rule_13
    $error("max_inputs must be from 1 to 1023");
  end
  if (!(cascore_pkg::MaxOutputs >= 1 && cascore_pkg::MaxOutputs <= 63)) begin : g_rule_14
    $error("max_outputs must be from 1 to 63");
  end
  if (!(cascore_pkg::MaxNeurons >= 1 && cascore_pkg::MaxNeurons <= 255)) begin : g_rule_15
    $error("max_neurons must be from 1 to 255");
  end
  if (!(cascore_pkg::MaxPool >= 1 && cascore_pkg::MaxPool <= 255)) begin : g_rule_16
    $error("max_pool must be from 1 to 255");
  end
  if (!(cascore_pkg::MaxRows >= 1 && cascore_pkg::MaxRows <= 1048575)) begin : g_rule_17
    $error("max_rows must be from 1 to 1048575");
  end
  if (!(cascore_pkg::BusBits >= 17 && cascore_pkg::BusBits <= 32)) begin : g_rule_18
    $error("bus_bits must be from 17 to 32");
  end
  if (!(cascore_pkg::PortBits >= 16 && cascore_pkg::PortBits <= 128)) begin : g_rule_19
    $error("port_bits must be from 16 to 128");
  end
  if (!(cascore_pkg::ValueBits >= 5 && cascore_pkg::ValueBits <= 16)) begin : g_rule_20
    $error("value_bits must be from 5 to 16");
  end
  if (!(cascore_pkg::ValueFraction >= 2 && cascore_pkg::ValueFraction <= 12)) begin : g_rule_21
    $error("value_fraction must be from 2 to 12");
  end
  if (!(cascore_pkg::WeightBits >= 5 && cascore_pkg::WeightBits <= 16)) begin : g_rule_22
    $error("weight_bits must be from 5 to 16");
  end
  if (!(cascore_pkg::WeightFraction >= 2 && cascore_pkg::WeightFraction <= 13)) begin : g_rule_23
    $error("weight_fraction must be from 2 to 13");
  end
  if (!(cascore_pkg::ForwardWeightBits >= 4 && cascore_pkg::ForwardWeightBits <= 16)) begin : g_rule_24
    $error("forward_weight_bits must be from 4 to 16");
  end
  if (!(cascore_pkg::TableBits >= 3 && cascore_pkg::TableBits <= 12)) begin : g_rule_25
    $error("table_bits must be from 3 to 12");
  end
  if (!(cascore_pkg::OwnValidation >= 0 && cascore_pkg::OwnValidation <= 1)) begin : g_rule_26
    $error("own_validation must be from 0 to 1");
  end
  if (!(cascore_pkg::Kbcc >= 0 && cascore_pkg::Kbcc <= 1)) begin : g_rule_27
    $error("kbcc must be from 0 to 1");
  end
  if (!(cascore_pkg::Streams >= 0 && cascore_pkg::Streams <= 1)) begin : g_rule_28
    $error("streams must be from 0 to 1");
  end
  if (!(cascore_pkg::WholeNet >= 0 && cascore_pkg::WholeNet <= 1)) begin : g_rule_29
    $error("whole_net must be from 0 to 1");
  end
  if (!(cascore_pkg::LaneDepth >= 16 && cascore_pkg::LaneDepth <= 4096)) begin : g_rule_30
    $error("lane_depth must be from 16 to 4096");
  end
  if (!(cascore_pkg::CounterBits >= 33 && cascore_pkg::CounterBits <= 62)) begin : g_rule_31
    $error("counter_bits must be from 33 to 62");
  end

  (* no_rw_check *) logic [31:0] copies[64];
  logic [63:0] written_q;
  logic [31:0] copy_q, direct_q;
  logic write, fits_q, during_run_q, from_copy_q;

  // A limit that is also the largest value of its width needs no logic.
  /* verilator lint_off CMPCONST */
  always_ff @(posedge clk_i) begin
    if (write_offered_i) begin
      during_run_q <= (write_index_i == 2 && write_data_i[cascore_pkg::RegCommandBits-1:0] >= 3);
      case (write_index_i)
        2: fits_q <= write_data_i >> cascore_pkg::RegCommandBits == 0
            && write_data_i[cascore_pkg::RegCommandBits-1:0] <= cascore_pkg::RegCommandBits'(4 + cascore_pkg::Streams)
            && write_data_i != 0;
        6: fits_q <= write_data_i >> cascore_pkg::RegRegionPageBits == 0;
        7: fits_q <= write_data_i >> cascore_pkg::RegRegionPagesBits == 0
            && write_data_i[cascore_pkg::RegRegionPagesBits-1:0] <= cascore_pkg::RegRegionPagesBits'(1 << (cascore_pkg::AddressBits - cascore_pkg::PageBits))
            && write_data_i != 0;
        8: fits_q <= write_data_i >> cascore_pkg::RegTableStrideBits == 0;
        9: fits_q <= write_data_i >> cascore_pkg::RegRowsBaseBits == 0;
        10: fits_q <= write_data_i >> cascore_pkg::RegRowStrideBits == 0;
        11: fits_q <= write_data_i >> cascore_pkg::RegTrainRowsBits == 0
            && write_data_i[cascore_pkg::RegTrainRowsBits-1:0] <= cascore_pkg::RegTrainRowsBits'(cascore_pkg::MaxRows)
            && write_data_i != 0;
        12: fits_q <= write_data_i >> cascore_pkg::RegValidationRowsBits == 0
            && write_data_i[cascore_pkg::RegValidationRowsBits-1:0] <= cascore_pkg::RegValidationRowsBits'(cascore_pkg::MaxRows);
        13: fits_q <= write_data_i >> cascore_pkg::RegInputsBits == 0
            && write_data_i[cascore_pkg::RegInputsBits-1:0] <= cascore_pkg::RegInputsBits'(cascore_pkg::MaxInputs)
            && write_data_i != 0;
        14: fits_q <= write_data_i >> cascore_pkg::RegOutputsBits == 0
            && write_data_i[cascore_pkg::RegOutputsBits-1:0] <= cascore_pkg::RegOutputsBits'(cascore_pkg::MaxOutputs)
            && write_data_i != 0;
        15: fits_q <= write_data_i >> cascore_pkg::RegHingeBits == 0;
        16: fits_q <= write_data_i >> cascore_pkg::RegRidgeBits == 0
            && write_data_i[cascore_pkg::RegRidgeBits-1:0] <= cascore_pkg::RegRidgeBits'(1 << (cascore_pkg::MeanFraction - 1))
            && write_data_i != 0;
        17: fits_q <= write_data_i >> cascore_pkg::RegSweepsBits == 0
            && write_data_i != 0;
        18: fits_q <= write_data_i >> cascore_pkg::RegWindowBits == 0
            && write_data_i != 0;
        19: fits_q <= write_data_i >> cascore_pkg::RegOutputStepBits == 0
            && write_data_i[cascore_pkg::RegOutputStepBits-1:0] <= cascore_pkg::RegOutputStepBits'(1 << cascore_pkg::WeightFraction)
            && write_data_i != 0;
        20: fits_q <= write_data_i >> cascore_pkg::RegOutputProgressBits == 0;
        21: fits_q <= write_data_i >> cascore_pkg::RegOutputWindowsBits == 0;
        22: fits_q <= write_data_i >> cascore_pkg::RegCandidateStepBits == 0
            && write_data_i[cascore_pkg::RegCandidateStepBits-1:0] <= cascore_pkg::RegCandidateStepBits'(1 << cascore_pkg::WeightFraction)
            && write_data_i != 0;
        23: fits_q <= write_data_i >> cascore_pkg::RegCandidateProgressBits == 0;
        24: fits_q <= write_data_i >> cascore_pkg::RegCandidateWindowsBits == 0
            && write_data_i != 0;
        25: fits_q <= write_data_i >> cascore_pkg::RegOutputDecayBits == 0;
        26: fits_q <= write_data_i >> cascore_pkg::RegInputDecayBits == 0;
        27: fits_q <= write_data_i >> cascore_pkg::RegPoolBits == 0
            && write_data_i[cascore_pkg::RegPoolBits-1:0] <= cascore_pkg::RegPoolBits'(cascore_pkg::MaxPool)
            && write_data_i != 0;
        28: fits_q <= write_data_i >> cascore_pkg::RegMaxHiddenBits == 0
            && write_data_i[cascore_pkg::RegMaxHiddenBits-1:0] <= cascore_pkg::RegMaxHiddenBits'(cascore_pkg::MaxNeurons);
        29: fits_q <= write_data_i >> cascore_pkg::RegLayerWidthBits == 0
            && write_data_i[cascore_pkg::RegLayerWidthBits-1:0] <= cascore_pkg::RegLayerWidthBits'(cascore_pkg::MaxNeurons)
            && write_data_i != 0;
        30: fits_q <= write_data_i >> cascore_pkg::RegStartShiftBits == 0;
        31: fits_q <= write_data_i >> cascore_pkg::RegRandomStateBits == 0
            && write_data_i != 0;
        32: fits_q <= write_data_i >> cascore_pkg::RegScoreThresholdBits == 0;
        33: fits_q <= write_data_i >> cascore_pkg::RegTargetErrorBits == 0;
        34: fits_q <= write_data_i >> cascore_pkg::RegPatienceBits == 0
            && write_data_i[cascore_pkg::RegPatienceBits-1:0] <= cascore_pkg::RegPatienceBits'(cascore_pkg::MaxNeurons)
            && write_data_i != 0;
        35: fits_q <= write_data_i >> cascore_pkg::RegCorrelateBits == 0;
        36: fits_q <= write_data_i >> cascore_pkg::RegSourcesBits == 0
            && write_data_i[cascore_pkg::RegSourcesBits-1:0] <= cascore_pkg::RegSourcesBits'(cascore_pkg::MaxSources)
            && (cascore_pkg::Kbcc != 0 || write_data_i == 0);
        37: fits_q <= write_data_i >> cascore_pkg::RegSourcesBaseBits == 0
            && (cascore_pkg::Kbcc != 0 || write_data_i == 0);
        38: fits_q <= write_data_i >> cascore_pkg::RegCopiesBits == 0
            && write_data_i[cascore_pkg::RegCopiesBits-1:0] <= cascore_pkg::RegCopiesBits'(cascore_pkg::MaxPool)
            && write_data_i != 0
            && (cascore_pkg::Kbcc != 0 || write_data_i == 1);
        39: fits_q <= write_data_i >> cascore_pkg::RegSourceStepBits == 0
            && write_data_i[cascore_pkg::RegSourceStepBits-1:0] <= cascore_pkg::RegSourceStepBits'(1 << cascore_pkg::WeightFraction)
            && (cascore_pkg::Kbcc != 0 || write_data_i == 0);
        40: fits_q <= write_data_i >> cascore_pkg::RegUnitLimitBits == 0
            && write_data_i[cascore_pkg::RegUnitLimitBits-1:0] <= cascore_pkg::RegUnitLimitBits'(cascore_pkg::MaxUnits)
            && (cascore_pkg::Kbcc != 0 || write_data_i == 0);
        41: fits_q <= write_data_i >> cascore_pkg::RegStagesBits == 0
            && write_data_i[cascore_pkg::RegStagesBits-1:0] <= cascore_pkg::RegStagesBits'(2)
            && (cascore_pkg::Streams != 0 || write_data_i == 0);
        42: fits_q <= write_data_i >> cascore_pkg::RegStreamShiftBits == 0
            && (cascore_pkg::Streams != 0 || write_data_i == 0);
        43: fits_q <= write_data_i >> cascore_pkg::RegStreamDecayBits == 0
            && (cascore_pkg::Streams != 0 || write_data_i == 0);
        44: fits_q <= write_data_i >> cascore_pkg::RegPauseAtBits == 0
            && write_data_i[cascore_pkg::RegPauseAtBits-1:0] <= cascore_pkg::RegPauseAtBits'(cascore_pkg::MaxNeurons)
            && (cascore_pkg::Streams != 0 || write_data_i == 0);
        45: fits_q <= write_data_i >> cascore_pkg::RegResumeHiddenBits == 0
            && write_data_i[cascore_pkg::RegResumeHiddenBits-1:0] <= cascore_pkg::RegResumeHiddenBits'(cascore_pkg::MaxNeurons)
            && (cascore_pkg::Streams != 0 || write_data_i == 0);
        46: fits_q <= write_data_i >> cascore_pkg::RegResumeBestHiddenBits == 0
            && write_data_i[cascore_pkg::RegResumeBestHiddenBits-1:0] <= cascore_pkg::RegResumeBestHiddenBits'(cascore_pkg::MaxNeurons)
            && (cascore_pkg::Streams != 0 || write_data_i == 0);
        47: fits_q <= write_data_i >> cascore_pkg::RegResumeBestErrorBits == 0
            && (cascore_pkg::Streams != 0 || write_data_i == 0);
        48: fits_q <= write_data_i >> cascore_pkg::RegResumeEpochsBits == 0
            && (cascore_pkg::Streams != 0 || write_data_i == 0);
        62: fits_q <= write_data_i >> cascore_pkg::RegNetBaseBits == 0
            && (cascore_pkg::WholeNet != 0 || write_data_i == 0);
        default: fits_q <= 1'b0;
      endcase
    end
  end
  /* verilator lint_on CMPCONST */

  assign read_allowed_o = read_index_i < 63;
  assign write_allowed_o = fits_q && (!busy_i || during_run_q);
  assign write = write_i && write_allowed_o;
  assign write_command_o = write && write_index_i == 2;
  assign write_random_state_o = write && write_index_i == 31;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      written_q <= '0;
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
      settings_o.net_base <= 0;
    end else if (write) begin
      case (write_index_i)
        6: begin
          settings_o.region_page <= write_data_i[cascore_pkg::RegRegionPageBits-1:0];
          written_q[6] <= 1;
        end
        7: begin
          settings_o.region_pages <= write_data_i[cascore_pkg::RegRegionPagesBits-1:0];
          written_q[7] <= 1;
        end
        8: begin
          settings_o.table_stride <= write_data_i[cascore_pkg::RegTableStrideBits-1:0];
          written_q[8] <= 1;
        end
        9: begin
          settings_o.rows_base <= write_data_i[cascore_pkg::RegRowsBaseBits-1:0];
          written_q[9] <= 1;
        end
        10: begin
          settings_o.row_stride <= write_data_i[cascore_pkg::RegRowStrideBits-1:0];
          written_q[10] <= 1;
        end
        11: begin
          settings_o.train_rows <= write_data_i[cascore_pkg::RegTrainRowsBits-1:0];
          written_q[11] <= 1;
        end
        12: begin
          settings_o.validation_rows <= write_data_i[cascore_pkg::RegValidationRowsBits-1:0];
          written_q[12] <= 1;
        end
        13: begin
          settings_o.inputs <= write_data_i[cascore_pkg::RegInputsBits-1:0];
          written_q[13] <= 1;
        end
        14: begin
          settings_o.outputs <= write_data_i[cascore_pkg::RegOutputsBits-1:0];
          written_q[14] <= 1;
        end
        15: begin
          settings_o.hinge <= write_data_i[cascore_pkg::RegHingeBits-1:0];
          written_q[15] <= 1;
        end
        16: begin
          settings_o.ridge <= write_data_i[cascore_pkg::RegRidgeBits-1:0];
          written_q[16] <= 1;
        end
        17: begin
          settings_o.sweeps <= write_data_i[cascore_pkg::RegSweepsBits-1:0];
          written_q[17] <= 1;
        end
        18: begin
          settings_o.window <= write_data_i[cascore_pkg::RegWindowBits-1:0];
          written_q[18] <= 1;
        end
        19: begin
          settings_o.output_step <= write_data_i[cascore_pkg::RegOutputStepBits-1:0];
          written_q[19] <= 1;
        end
        20: begin
          settings_o.output_progress <= write_data_i[cascore_pkg::RegOutputProgressBits-1:0];
          written_q[20] <= 1;
        end
        21: begin
          settings_o.output_windows <= write_data_i[cascore_pkg::RegOutputWindowsBits-1:0];
          written_q[21] <= 1;
        end
        22: begin
          settings_o.candidate_step <= write_data_i[cascore_pkg::RegCandidateStepBits-1:0];
          written_q[22] <= 1;
        end
        23: begin
          settings_o.candidate_progress <= write_data_i[cascore_pkg::RegCandidateProgressBits-1:0];
          written_q[23] <= 1;
        end
        24: begin
          settings_o.candidate_windows <= write_data_i[cascore_pkg::RegCandidateWindowsBits-1:0];
          written_q[24] <= 1;
        end
        25: begin
          settings_o.output_decay <= write_data_i[cascore_pkg::RegOutputDecayBits-1:0];
          written_q[25] <= 1;
        end
        26: begin
          settings_o.input_decay <= write_data_i[cascore_pkg::RegInputDecayBits-1:0];
          written_q[26] <= 1;
        end
        27: begin
          settings_o.pool <= write_data_i[cascore_pkg::RegPoolBits-1:0];
          written_q[27] <= 1;
        end
        28: begin
          settings_o.max_hidden <= write_data_i[cascore_pkg::RegMaxHiddenBits-1:0];
          written_q[28] <= 1;
        end
        29: begin
          settings_o.layer_width <= write_data_i[cascore_pkg::RegLayerWidthBits-1:0];
          written_q[29] <= 1;
        end
        30: begin
          settings_o.start_shift <= write_data_i[cascore_pkg::RegStartShiftBits-1:0];
          written_q[30] <= 1;
        end
        32: begin
          settings_o.score_threshold <= write_data_i[cascore_pkg::RegScoreThresholdBits-1:0];
          written_q[32] <= 1;
        end
        33: begin
          settings_o.target_error <= write_data_i[cascore_pkg::RegTargetErrorBits-1:0];
          written_q[33] <= 1;
        end
        34: begin
          settings_o.patience <= write_data_i[cascore_pkg::RegPatienceBits-1:0];
          written_q[34] <= 1;
        end
        35: begin
          settings_o.correlate <= write_data_i[cascore_pkg::RegCorrelateBits-1:0];
          written_q[35] <= 1;
        end
        36: begin
          settings_o.sources <= cascore_pkg::Kbcc != 0 ? write_data_i[cascore_pkg::RegSourcesBits-1:0] : 0;
          written_q[36] <= cascore_pkg::Kbcc != 0;
        end
        37: begin
          settings_o.sources_base <= cascore_pkg::Kbcc != 0 ? write_data_i[cascore_pkg::RegSourcesBaseBits-1:0] : 0;
          written_q[37] <= cascore_pkg::Kbcc != 0;
        end
        38: begin
          settings_o.copies <= cascore_pkg::Kbcc != 0 ? write_data_i[cascore_pkg::RegCopiesBits-1:0] : 1;
          written_q[38] <= cascore_pkg::Kbcc != 0;
        end
        39: begin
          settings_o.source_step <= cascore_pkg::Kbcc != 0 ? write_data_i[cascore_pkg::RegSourceStepBits-1:0] : 0;
          written_q[39] <= cascore_pkg::Kbcc != 0;
        end
        40: begin
          settings_o.unit_limit <= cascore_pkg::Kbcc != 0 ? write_data_i[cascore_pkg::RegUnitLimitBits-1:0] : 0;
          written_q[40] <= cascore_pkg::Kbcc != 0;
        end
        41: begin
          settings_o.stages <= cascore_pkg::Streams != 0 ? write_data_i[cascore_pkg::RegStagesBits-1:0] : 0;
          written_q[41] <= cascore_pkg::Streams != 0;
        end
        42: begin
          settings_o.stream_shift <= cascore_pkg::Streams != 0 ? write_data_i[cascore_pkg::RegStreamShiftBits-1:0] : 0;
          written_q[42] <= cascore_pkg::Streams != 0;
        end
        43: begin
          settings_o.stream_decay <= cascore_pkg::Streams != 0 ? write_data_i[cascore_pkg::RegStreamDecayBits-1:0] : 0;
          written_q[43] <= cascore_pkg::Streams != 0;
        end
        44: begin
          settings_o.pause_at <= cascore_pkg::Streams != 0 ? write_data_i[cascore_pkg::RegPauseAtBits-1:0] : 0;
          written_q[44] <= cascore_pkg::Streams != 0;
        end
        45: begin
          settings_o.resume_hidden <= cascore_pkg::Streams != 0 ? write_data_i[cascore_pkg::RegResumeHiddenBits-1:0] : 0;
          written_q[45] <= cascore_pkg::Streams != 0;
        end
        46: begin
          settings_o.resume_best_hidden <= cascore_pkg::Streams != 0 ? write_data_i[cascore_pkg::RegResumeBestHiddenBits-1:0] : 0;
          written_q[46] <= cascore_pkg::Streams != 0;
        end
        47: begin
          settings_o.resume_best_error <= cascore_pkg::Streams != 0 ? write_data_i[cascore_pkg::RegResumeBestErrorBits-1:0] : 0;
          written_q[47] <= cascore_pkg::Streams != 0;
        end
        48: begin
          settings_o.resume_epochs <= cascore_pkg::Streams != 0 ? write_data_i[cascore_pkg::RegResumeEpochsBits-1:0] : 0;
          written_q[48] <= cascore_pkg::Streams != 0;
        end
        62: begin
          settings_o.net_base <= cascore_pkg::WholeNet != 0 ? write_data_i[cascore_pkg::RegNetBaseBits-1:0] : 0;
          written_q[62] <= cascore_pkg::WholeNet != 0;
        end
        default: ;
      endcase
    end
  end

  assign read_data_o = from_copy_q ? copy_q : direct_q;

  always_ff @(posedge clk_i) begin
    if (write) copies[write_index_i] <= write_data_i;
    if (read_i) begin
      copy_q <= copies[read_index_i];
      from_copy_q <= written_q[read_index_i];
      case (read_index_i)
        0: direct_q <= 32'(32'hCA5C0001);
        1: direct_q <= 32'(cascore_pkg::Lanes + (cascore_pkg::TableBits << 8) + (cascore_pkg::ValueBits << 12) + (cascore_pkg::ValueFraction << 17) + (cascore_pkg::WeightBits << 22) + (cascore_pkg::WeightFraction << 27));
        2: direct_q <= 32'(0);
        3: direct_q <= 32'(busy_i);
        4: direct_q <= 32'(stop_i);
        5: direct_q <= 32'(pass_i);
        6: direct_q <= 0;
        7: direct_q <= 1;
        8: direct_q <= 0;
        9: direct_q <= 0;
        10: direct_q <= 0;
        11: direct_q <= 1;
        12: direct_q <= 0;
        13: direct_q <= 1;
        14: direct_q <= 1;
        15: direct_q <= 0;
        16: direct_q <= 1;
        17: direct_q <= 1;
        18: direct_q <= 1;
        19: direct_q <= 1;
        20: direct_q <= 0;
        21: direct_q <= 0;
        22: direct_q <= 1;
        23: direct_q <= 0;
        24: direct_q <= 1;
        25: direct_q <= 0;
        26: direct_q <= 0;
        27: direct_q <= 1;
        28: direct_q <= 0;
        29: direct_q <= 1;
        30: direct_q <= 0;
        31: direct_q <= 32'(random_state_i);
        32: direct_q <= 0;
        33: direct_q <= 0;
        34: direct_q <= 1;
        35: direct_q <= 0;
        36: direct_q <= 0;
        37: direct_q <= 0;
        38: direct_q <= 1;
        39: direct_q <= 0;
        40: direct_q <= 0;
        41: direct_q <= 0;
        42: direct_q <= 0;
        43: direct_q <= 0;
        44: direct_q <= 0;
        45: direct_q <= 0;
        46: direct_q <= 0;
        47: direct_q <= 0;
        48: direct_q <= 0;
        49: direct_q <= 32'(hidden_i);
        50: direct_q <= 32'(epochs_i);
        51: direct_q <= 32'(train_error_i);
        52: direct_q <= 32'(best_hidden_i);
        53: direct_q <= 32'(best_buffer_i);
        54: direct_q <= cascore_pkg::Streams != 0 ? 32'(best_error_i) : 0;
        55: direct_q <= cascore_pkg::Streams != 0 ? 32'(output_buffer_i) : 0;
        56: direct_q <= 32'(cycles_i);
        57: direct_q <= 32'(cycles_i >> 32);
        58: direct_q <= 32'(macs_i);
        59: direct_q <= 32'(macs_i >> 32);
        60: direct_q <= 32'(saturations_i);
        61: direct_q <= 32'(saturations_i >> 32);
        62: direct_q <= 0;
        default: direct_q <= '0;
      endcase
    end
  end
endmodule
