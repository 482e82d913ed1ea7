// Generated from rtl/description.toml by `make generate`. Do not edit.
// Part of cascore_pkg: a chip's parameters, the widths that follow, codes and settings.

  function automatic integer larger(input integer a, input integer b);
    larger = a > b ? a : b;
  endfunction

  /// Neurons, candidates or outputs that the array works on at once.
`ifdef CASCORE_LANES
  localparam int Lanes = `CASCORE_LANES;
`elsif CASCORE_TINY
  localparam int Lanes = 1;
`elsif CASCORE_WIDE
  localparam int Lanes = 16;
`else
  localparam int Lanes = 8;
`endif
  /// Weights that each lane takes in a cycle of whole-net descent.
`ifdef CASCORE_WORDS
  localparam int Words = `CASCORE_WORDS;
`elsif CASCORE_TINY
  localparam int Words = 1;
`elsif CASCORE_WIDE
  localparam int Words = 8;
`else
  localparam int Words = 4;
`endif
  /// Most inputs.
`ifdef CASCORE_MAX_INPUTS
  localparam int MaxInputs = `CASCORE_MAX_INPUTS;
`elsif CASCORE_TINY
  localparam int MaxInputs = 31;
`else
  localparam int MaxInputs = 256;
`endif
  /// Most outputs.
`ifdef CASCORE_MAX_OUTPUTS
  localparam int MaxOutputs = `CASCORE_MAX_OUTPUTS;
`elsif CASCORE_TINY
  localparam int MaxOutputs = 7;
`else
  localparam int MaxOutputs = 32;
`endif
  /// Most hidden neurons.
`ifdef CASCORE_MAX_NEURONS
  localparam int MaxNeurons = `CASCORE_MAX_NEURONS;
`elsif CASCORE_TINY
  localparam int MaxNeurons = 63;
`else
  localparam int MaxNeurons = 128;
`endif
  /// Most candidates for one neuron.
`ifdef CASCORE_MAX_POOL
  localparam int MaxPool = `CASCORE_MAX_POOL;
`elsif CASCORE_TINY
  localparam int MaxPool = 15;
`else
  localparam int MaxPool = 64;
`endif
  /// Most rows, training and validation together.
`ifdef CASCORE_MAX_ROWS
  localparam int MaxRows = `CASCORE_MAX_ROWS;
`elsif CASCORE_TINY
  localparam int MaxRows = 4095;
`else
  localparam int MaxRows = 1048575;
`endif
  /// Width of a byte address on the memory port.
`ifdef CASCORE_BUS_BITS
  localparam int BusBits = `CASCORE_BUS_BITS;
`elsif CASCORE_TINY
  localparam int BusBits = 17;
`else
  localparam int BusBits = 32;
`endif
  /// Width of the memory port's data: 16, 32, 64 or 128.
`ifdef CASCORE_PORT_BITS
  localparam int PortBits = `CASCORE_PORT_BITS;
`elsif CASCORE_TINY
  localparam int PortBits = 16;
`elsif CASCORE_WIDE
  localparam int PortBits = 128;
`else
  localparam int PortBits = 64;
`endif
  /// Width of an input, target, activation or error.
`ifdef CASCORE_VALUE_BITS
  localparam int ValueBits = `CASCORE_VALUE_BITS;
`else
  localparam int ValueBits = 16;
`endif
  /// Fraction bits of a value.
`ifdef CASCORE_VALUE_FRACTION
  localparam int ValueFraction = `CASCORE_VALUE_FRACTION;
`else
  localparam int ValueFraction = 12;
`endif
  /// Width of a master weight: one that is stored and updated.
`ifdef CASCORE_WEIGHT_BITS
  localparam int WeightBits = `CASCORE_WEIGHT_BITS;
`else
  localparam int WeightBits = 16;
`endif
  /// Fraction bits of a master weight.
`ifdef CASCORE_WEIGHT_FRACTION
  localparam int WeightFraction = `CASCORE_WEIGHT_FRACTION;
`else
  localparam int WeightFraction = 10;
`endif
  /// The high bits of a weight or a slope that reach the multipliers.
`ifdef CASCORE_FORWARD_WEIGHT_BITS
  localparam int ForwardWeightBits = `CASCORE_FORWARD_WEIGHT_BITS;
`else
  localparam int ForwardWeightBits = 16;
`endif
  /// The activation table has 2^table_bits entries.
`ifdef CASCORE_TABLE_BITS
  localparam int TableBits = `CASCORE_TABLE_BITS;
`else
  localparam int TableBits = 10;
`endif
  /// 1 if the validation network has multipliers of its own, 0 if it shares them.
`ifdef CASCORE_OWN_VALIDATION
  localparam int OwnValidation = `CASCORE_OWN_VALIDATION;
`elsif CASCORE_TINY
  localparam int OwnValidation = 0;
`else
  localparam int OwnValidation = 1;
`endif
  /// 1 if the chip can recruit source networks.
`ifdef CASCORE_KBCC
  localparam int Kbcc = `CASCORE_KBCC;
`elsif CASCORE_TINY
  localparam int Kbcc = 0;
`else
  localparam int Kbcc = 1;
`endif
  /// 1 if it can take over a net from memory: to stream, to predict, or to resume.
`ifdef CASCORE_STREAMS
  localparam int Streams = `CASCORE_STREAMS;
`elsif CASCORE_TINY
  localparam int Streams = 0;
`else
  localparam int Streams = 1;
`endif
  /// 1 if it holds a whole net, in which every weight learns.
`ifdef CASCORE_WHOLE_NET
  localparam int WholeNet = `CASCORE_WHOLE_NET;
`elsif CASCORE_TINY
  localparam int WholeNet = 0;
`else
  localparam int WholeNet = 1;
`endif
  /// Entries in each lane's RAM: the weights of one output or candidate, and its score.
`ifdef CASCORE_LANE_DEPTH
  localparam int LaneDepth = `CASCORE_LANE_DEPTH;
`elsif CASCORE_TINY
  localparam int LaneDepth = 128;
`else
  localparam int LaneDepth = 1024;
`endif
  /// Width of the counters of cycles, MACs and saturations.
`ifdef CASCORE_COUNTER_BITS
  localparam int CounterBits = `CASCORE_COUNTER_BITS;
`elsif CASCORE_TINY
  localparam int CounterBits = 40;
`else
  localparam int CounterBits = 56;
`endif

  /// Width of a memory word.
  localparam int WordBits = 16;
  /// A page has 2^page_bits words. The region is made of whole pages.
  localparam int PageBits = 8;
  /// Rows of the weight table that hold the log of recruits.
  localparam int LogRows = 3;
  /// Width of a mean.
  localparam int MeanBits = 32;
  /// Fraction bits of a mean.
  localparam int MeanFraction = 24;
  /// Fraction bits of a weight decay.
  localparam int DecayFraction = 18;
  /// Width of a weight in whole-net descent. Its high bits are a weight.
  localparam int MasterBits = 24;
  /// Fraction bits of the error that flows back through a whole net.
  localparam int DeltaFraction = 14;
  /// Width of a gain: a delta times the step, or a decay.
  localparam int GainBits = 20;
  /// Fraction bits of a decay, as a gain.
  localparam int GainFraction = 23;
  /// Fraction bits of the ranges of start weights, noise and dropout.
  localparam int RangeFraction = 12;
  /// Words that are set aside for the record of whole-net descent.
  localparam int RecordWords = 128;
  /// Words of the list that follows it.
  localparam int ListWords = 512;
  /// Most units: the bias, the inputs and the neurons.
  localparam int MaxUnits = 1 + MaxInputs + MaxNeurons;
  /// Most columns of the weight table.
  localparam int MaxColumns = 3 * MaxOutputs + larger(2 * MaxPool + MaxNeurons, MaxOutputs + 1 + MaxInputs);
  /// Width of a lane's number.
  localparam int LaneBits = larger($clog2(Lanes), 1);
  /// Width of a count of outputs.
  localparam int OutputBits = $clog2(MaxOutputs + 1);
  /// Width of a count of neurons.
  localparam int HiddenBits = $clog2(MaxNeurons + 1);
  /// Width of a count of candidates.
  localparam int PoolBits = $clog2(MaxPool + 1);
  /// Width of a count of columns in one step.
  localparam int GroupBits = larger(LaneBits + 1, PoolBits);
  /// Most sources in one pool, on a chip with KBCC.
  localparam int MaxSources = 15;
  /// Width of a source's number.
  localparam int SourceBits = $clog2(MaxSources + 1);
  /// A source has fewer than 2^slot_bits units, nested ones included.
  localparam int SlotBits = 8;
  /// Width of a position in a row.
  localparam int PositionBits = larger($clog2(MaxUnits + 2 * MaxOutputs + 1), Kbcc * SlotBits);
  /// Width of a position in a lane's RAM.
  localparam int IndexBits = larger($clog2(LaneDepth), larger(PositionBits, GroupBits));
  /// Width of a column of the weight table.
  localparam int ColumnBits = larger($clog2(MaxColumns + 1), IndexBits);
  /// Width of a stride, in words.
  localparam int StrideBits = ColumnBits + 1;
  /// Width of the length of a span of words.
  localparam int LengthBits = larger(StrideBits, Kbcc * WordBits);
  /// Width of a count of rows.
  localparam int RowBits = larger($clog2(MaxRows + 1), 2 * WholeNet);
  /// Width of a count of rows, of table rows, or of entries of the record.
  localparam int CountBits = larger(larger(RowBits, IndexBits + 1), 9 * WholeNet);
  /// Width of a word address in the region.
  localparam int AddressBits = BusBits - 1;
  /// Width of the shift that turns a sum into a mean.
  localparam int ShiftBits = larger($clog2(RowBits + 1), 4);
  /// Width of a weighted sum.
  localparam int ForwardBits = ValueBits + WeightBits + $clog2(MaxUnits);
  /// Width of the error that flows back into a candidate.
  localparam int BackBits = ValueBits + WeightBits + $clog2(MaxOutputs);
  /// Width of a sum over rows: a gradient, a squared error or a product of two columns.
  localparam int SumBits = 2 * ValueBits - 1 + RowBits + larger(OutputBits, Kbcc * (SlotBits - 2));
  /// Width of such a sum with the fraction bits of a mean.
  localparam int ScaledSumBits = larger(SumBits + MeanFraction - 2 * ValueFraction, MeanBits + 1);
  /// Width of one row of the normal equations times the weights.
  localparam int SolverBits = MeanBits + WeightBits + $clog2(MaxInputs + 2);

  /// What the host tells the core.
  typedef enum logic [2:0] {
    /// Begins a run.
    CommandStart = 3'd1,
    /// Lowers the interrupt.
    CommandClear = 3'd2,
    /// Ends a run as soon as its bursts are complete.
    CommandAbort = 3'd3,
    /// The same without an interrupt, and resets every register.
    CommandReset = 3'd4,
    /// Ends a run after its next neuron.
    CommandPause = 3'd5
  } command_e;

  /// Why a run ended.
  typedef enum logic [3:0] {
    /// Growth has not ended.
    StopNone = 4'd0,
    /// Every training error is smaller than SCORE_THRESHOLD.
    StopScoreThreshold = 4'd1,
    /// TRAIN_ERROR is smaller than TARGET_ERROR.
    StopTargetError = 4'd2,
    /// PATIENCE neurons brought no better validation error.
    StopValidation = 4'd3,
    /// The net has reached MAX_HIDDEN or UNIT_LIMIT.
    StopMaxHidden = 4'd4,
    /// The memory gave an error response.
    StopBusError = 4'd5,
    /// An access lay outside the region.
    StopOutOfRegion = 4'd6,
    /// A packet had the wrong length.
    StopBadPacket = 4'd7,
    /// The host wrote ABORT.
    StopAborted = 4'd8,
    /// The host wrote PAUSE, or the net has reached PAUSE_AT.
    StopPaused = 4'd9,
    /// There was only a stream, and it has ended.
    StopStreamEnd = 4'd10
  } stop_e;

  /// What one run does.
  typedef enum logic [1:0] {
    /// Grows a net.
    StagesGrow = 2'd0,
    /// Grows a net, then keeps learning from the stream.
    StagesGrowThenStream = 2'd1,
    /// Only streams, on the net in memory.
    StagesStream = 2'd2
  } stages_e;

  /// What a schedule asks of a datapath.
  typedef enum logic [3:0] {
    /// Sets the output weights by the pseudo-inverse.
    PassSolve = 4'd0,
    /// One epoch of descent on the output weights.
    PassOutputs = 4'd1,
    /// Scores the net on the validation rows. Whole-net descent may score the training rows so.
    PassValidate = 4'd2,
    /// Writes the error of each output into the training rows.
    PassResiduals = 4'd3,
    /// Fills the candidate pool with start weights.
    PassSeed = 4'd4,
    /// One epoch of descent on every candidate.
    PassCandidates = 4'd5,
    /// Freezes the winner and appends its activation to every row.
    PassInstall = 4'd6,
    /// Appends the activation of a neuron that is already frozen.
    PassRecall = 4'd7,
    /// Takes a sample from the stream into the first row.
    PassReceive = 4'd8,
    /// Sends that row's outputs, and then learns from it.
    PassAnswer = 4'd9,
    /// Reads the record of whole-net descent.
    PassOpen = 4'd10,
    /// Reads a whole net into the shared weights, and adds any new neurons.
    PassLoad = 4'd11,
    /// Writes the whole net and its record.
    PassSave = 4'd12,
    /// Moves every weight of the whole net towards zero.
    PassDecay = 4'd13,
    /// Learns each row once with every weight, and may score the validation rows meanwhile.
    PassEpoch = 4'd14,
    /// Takes a packet from the stream. A sample is answered, and learned with every weight.
    PassSample = 4'd15
  } pass_e;

  /// The entries of the record of whole-net descent. The core writes those from `hidden` on.
  typedef enum logic [5:0] {
    /// 1 for tanh neurons, 0 for rectifiers.
    FieldTanh = 6'd0,
    /// In a stream, the layers of hidden neurons.
    FieldLayers = 6'd1,
    /// Words from the current net to the kept one.
    FieldKeptOffset = 6'd2,
    /// The step is at most 2^-n.
    FieldStepShift = 6'd3,
    /// Epochs in a round, before the one that settles it.
    FieldRoundEpochs = 6'd4,
    /// Growth ends after this many rounds.
    FieldMaxRounds = 6'd5,
    /// Or after this many without a gain, at the limit on neurons.
    FieldPatience = 6'd6,
    /// Neurons that are added first.
    FieldFirstNeurons = 6'd7,
    /// Neurons are added when a round lowers the training loss by less than 2^-n of it.
    FieldProgressShift = 6'd8,
    /// A round gains if it lowers the lowest loss by more than 2^-n of it.
    FieldGainShift = 6'd9,
    /// The first neurons must lower the loss by more than this, a mean.
    FieldLeastFall = 6'd10,
    /// Start weights from inputs lie within this, a range.
    FieldInputRange = 6'd11,
    /// The same for those from neurons.
    FieldNeuronRange = 6'd12,
    /// Noise on the inputs, a range, before restraint scales it.
    FieldInputNoise = 6'd13,
    /// Silent neurons for each 16 others, a range, before restraint scales it.
    FieldDropout = 6'd14,
    /// What a weight from an input loses in an epoch, as a gain, before restraint scales it.
    FieldL1Decay = 6'd15,
    /// The part of itself that a weight loses, likewise. In a stream, for each 128 samples.
    FieldL2Decay = 6'd16,
    /// Neurons in the current net.
    FieldHidden = 6'd17,
    /// Neurons in the kept net.
    FieldKeptHidden = 6'd18,
    /// Epochs so far. With 0 a run starts from the pseudo-inverse.
    FieldEpochs = 6'd19,
    /// Weights times rows presented: bits 31:0.
    FieldWorkLow = 6'd20,
    /// Bits 63:32.
    FieldWorkHigh = 6'd21,
    /// Rounds so far.
    FieldRounds = 6'd22,
    /// Those with neurons.
    FieldHiddenRounds = 6'd23,
    /// Those in a row without a gain.
    FieldIdleRounds = 6'd24,
    /// Stages of the last descent that have begun.
    FieldHalvings = 6'd25,
    /// The average loss of the latest round, a mean.
    FieldTrainingLoss = 6'd26,
    /// The loss that a round must beat to gain.
    FieldLowestLoss = 6'd27,
    /// Between the validation and the training loss, smoothed.
    FieldGap = 6'd28,
    /// Of the latest round.
    FieldValidationLoss = 6'd29,
    /// The lowest since neurons were added.
    FieldLoss = 6'd30,
    /// The fewest misclassified validation rows since then.
    FieldMisses = 6'd31,
    /// The `gap` of the kept net.
    FieldKeptGap = 6'd32,
    /// Its `validation_loss`.
    FieldKeptValidationLoss = 6'd33,
    /// Its `loss`.
    FieldKeptLoss = 6'd34,
    /// Its `misses`.
    FieldKeptMisses = 6'd35,
    /// A sample's step is below 2^-n over its squared length.
    FieldGuard = 6'd36,
    /// Samples learned since the guard was reviewed.
    FieldSamples = 6'd37,
    /// Over those, each error times the sign of the one before, with the fraction of a value.
    FieldEcho = 6'd38,
    /// Likewise, the size of each error.
    FieldSizes = 6'd39,
    /// A bit for each of outputs 31:0, set if its latest error was positive.
    FieldPositiveLow = 6'd40,
    /// Outputs 62:32.
    FieldPositiveHigh = 6'd41,
    /// The same for negative errors.
    FieldNegativeLow = 6'd42,
    /// Outputs 62:32.
    FieldNegativeHigh = 6'd43
  } field_e;

  /// The parts of a pass. Each runs on one engine, and one runs at a time.
  typedef enum logic [4:0] {
    /// Reads weights into the lanes.
    StepLoad = 5'd0,
    /// Sweeps over the normal equations of one output.
    StepSolve = 5'd1,
    /// Reads a frozen neuron's fan-in and source.
    StepReadLog = 5'd2,
    /// Reads the description of a source.
    StepDescribe = 5'd3,
    /// Writes a sample into the first row.
    StepReceive = 5'd4,
    /// Sends the lanes' outputs.
    StepSend = 5'd5,
    /// Sums the gradients of a source's copies over the training rows.
    StepSource = 5'd6,
    /// Appends a source's outputs to the rows.
    StepRunSource = 5'd7,
    /// Sums the products of the normal equations.
    StepGram = 5'd8,
    /// Sums the gradients of the output weights, and the squared error.
    StepOutputs = 5'd9,
    /// Sums the squared error of the validation rows.
    StepValidate = 5'd10,
    /// Writes each output's error into the training rows.
    StepResiduals = 5'd11,
    /// Sums the gradients of single neurons over the training rows.
    StepCandidates = 5'd12,
    /// Appends a neuron's activation to the rows.
    StepActivate = 5'd13,
    /// Stores the normal equations.
    StepMeans = 5'd14,
    /// Stores one output's weights from the solver.
    StepSolution = 5'd15,
    /// Stores the weights after a step of Rprop.
    StepUpdate = 5'd16,
    /// Stores the weights after a step of the delta rule.
    StepAdapt = 5'd17,
    /// Gives the sequencer the mean squared error.
    StepError = 5'd18,
    /// Gives the sequencer each candidate's score.
    StepScores = 5'd19,
    /// Stores start weights.
    StepRandom = 5'd20,
    /// Stores the winner's incoming weights.
    StepFreeze = 5'd21,
    /// Stores the winner's outgoing weights.
    StepConnect = 5'd22,
    /// Stores the winner's log.
    StepLog = 5'd23
  } step_e;

  localparam int RegIdBits = 32;
  localparam int RegBuildBits = 32;
  localparam int RegCommandBits = $clog2((4 + Streams) + 1);
  localparam int RegBusyBits = 1;
  localparam int RegStopBits = 4;
  localparam int RegPassBits = 4;
  localparam int RegRegionPageBits = AddressBits - PageBits;
  localparam int RegRegionPagesBits = $clog2((1 << (AddressBits - PageBits)) + 1);
  localparam int RegTableStrideBits = StrideBits;
  localparam int RegRowsBaseBits = AddressBits;
  localparam int RegRowStrideBits = PositionBits;
  localparam int RegTrainRowsBits = $clog2((MaxRows) + 1);
  localparam int RegValidationRowsBits = $clog2((MaxRows) + 1);
  localparam int RegInputsBits = $clog2((MaxInputs) + 1);
  localparam int RegOutputsBits = $clog2((MaxOutputs) + 1);
  localparam int RegHingeBits = 1;
  localparam int RegRidgeBits = $clog2((1 << (MeanFraction - 1)) + 1);
  localparam int RegSweepsBits = 10;
  localparam int RegWindowBits = 6;
  localparam int RegOutputStepBits = $clog2((1 << WeightFraction) + 1);
  localparam int RegOutputProgressBits = 4;
  localparam int RegOutputWindowsBits = 8;
  localparam int RegCandidateStepBits = $clog2((1 << WeightFraction) + 1);
  localparam int RegCandidateProgressBits = 4;
  localparam int RegCandidateWindowsBits = 8;
  localparam int RegOutputDecayBits = 15;
  localparam int RegInputDecayBits = 15;
  localparam int RegPoolBits = $clog2((MaxPool) + 1);
  localparam int RegMaxHiddenBits = $clog2((MaxNeurons) + 1);
  localparam int RegLayerWidthBits = $clog2((MaxNeurons) + 1);
  localparam int RegStartShiftBits = 3;
  localparam int RegRandomStateBits = 32;
  localparam int RegScoreThresholdBits = ValueBits - 1;
  localparam int RegTargetErrorBits = MeanBits - 1;
  localparam int RegPatienceBits = $clog2((MaxNeurons) + 1);
  localparam int RegCorrelateBits = 1;
  localparam int RegSourcesBits = $clog2((MaxSources) + 1);
  localparam int RegSourcesBaseBits = AddressBits;
  localparam int RegCopiesBits = $clog2((MaxPool) + 1);
  localparam int RegSourceStepBits = $clog2((1 << WeightFraction) + 1);
  localparam int RegUnitLimitBits = $clog2((MaxUnits) + 1);
  localparam int RegStagesBits = $clog2((2) + 1);
  localparam int RegStreamShiftBits = 4;
  localparam int RegStreamDecayBits = 15;
  localparam int RegPauseAtBits = $clog2((MaxNeurons) + 1);
  localparam int RegResumeHiddenBits = $clog2((MaxNeurons) + 1);
  localparam int RegResumeBestHiddenBits = $clog2((MaxNeurons) + 1);
  localparam int RegResumeBestErrorBits = MeanBits - 1;
  localparam int RegResumeEpochsBits = 31;
  localparam int RegHiddenBits = HiddenBits;
  localparam int RegEpochsBits = 31;
  localparam int RegTrainErrorBits = MeanBits - 1;
  localparam int RegBestHiddenBits = HiddenBits;
  localparam int RegBestBufferBits = 2;
  localparam int RegBestErrorBits = MeanBits - 1;
  localparam int RegOutputBufferBits = 2;
  localparam int RegCyclesBits = CounterBits;
  localparam int RegMacsBits = CounterBits;
  localparam int RegSaturationsBits = CounterBits;
  localparam int RegNetBaseBits = AddressBits;

  /// The registers that the host writes before START.
  typedef struct packed {
    /// The byte address of the memory region, divided by 512.
    logic [RegRegionPageBits-1:0] region_page;
    /// The size of the region in 512-byte pages. The core touches nothing outside it.
    logic [RegRegionPagesBits-1:0] region_pages;
    /// Words from one row of the weight table to the next. The table starts the region.
    logic [RegTableStrideBits-1:0] table_stride;
    /// The word in the region at which the first training row starts.
    logic [RegRowsBaseBits-1:0] rows_base;
    /// Words from one row to the next.
    logic [RegRowStrideBits-1:0] row_stride;
    /// Training rows.
    logic [RegTrainRowsBits-1:0] train_rows;
    /// Validation rows, which follow the training rows. With none, the training error picks the
    /// best net.
    logic [RegValidationRowsBits-1:0] validation_rows;
    /// Inputs, without the bias.
    logic [RegInputsBits-1:0] inputs;
    /// Outputs.
    logic [RegOutputsBits-1:0] outputs;
    /// 1 if an output beyond its target has no error, as in classification.
    logic [RegHingeBits-1:0] hinge;
    /// Added to the diagonal of the normal equations.
    logic [RegRidgeBits-1:0] ridge;
    /// Gauss-Seidel sweeps of the pseudo-inverse.
    logic [RegSweepsBits-1:0] sweeps;
    /// Epochs between two looks at the progress.
    logic [RegWindowBits-1:0] window;
    /// The first Rprop step of an output weight.
    logic [RegOutputStepBits-1:0] output_step;
    /// The threshold on the rate of learning: a neuron is added when a window changes the error by
    /// 2^-n of itself, or less.
    logic [RegOutputProgressBits-1:0] output_progress;
    /// Most windows in one descent of the output weights. With 0 they are only scored.
    logic [RegOutputWindowsBits-1:0] output_windows;
    /// The first Rprop step of a candidate's weight.
    logic [RegCandidateStepBits-1:0] candidate_step;
    /// The winner is installed when a window changes its gain by 2^-n of itself, or less.
    logic [RegCandidateProgressBits-1:0] candidate_progress;
    /// Most windows in one descent of the pool.
    logic [RegCandidateWindowsBits-1:0] candidate_windows;
    /// Weight decay on the weights into outputs.
    logic [RegOutputDecayBits-1:0] output_decay;
    /// Weight decay on the weights into candidates.
    logic [RegInputDecayBits-1:0] input_decay;
    /// Single candidates for each neuron. With the copies of sources there may be max_pool.
    logic [RegPoolBits-1:0] pool;
    /// Most neurons to add.
    logic [RegMaxHiddenBits-1:0] max_hidden;
    /// Neurons in a layer. A neuron sees the inputs and all earlier layers; 1 is the full cascade.
    logic [RegLayerWidthBits-1:0] layer_width;
    /// Start weights lie within 4 / 2^(n + floor(log2(fan-in) / 2)).
    logic [RegStartShiftBits-1:0] start_shift;
    /// The run ends when every training error is smaller than this. 0 is never met.
    logic [RegScoreThresholdBits-1:0] score_threshold;
    /// The error criterion: the run ends when TRAIN_ERROR is smaller than this. 0 is never met.
    logic [RegTargetErrorBits-1:0] target_error;
    /// The run ends after this many neurons without a better validation error.
    logic [RegPatienceBits-1:0] patience;
    /// 0: candidates lower the error (CBP). 1: they maximise their covariance with it (CC, KBCC).
    logic [RegCorrelateBits-1:0] correlate;
    /// Source networks in the pool, or in a net that is taken over. A pool with sources needs
    /// CORRELATE.
    logic [RegSourcesBits-1:0] sources;
    /// The word in the region at which the descriptions of the sources start.
    logic [RegSourcesBaseBits-1:0] sources_base;
    /// Candidates for each source. The first starts wired directly.
    logic [RegCopiesBits-1:0] copies;
    /// The first Rprop step of a weight into a source.
    logic [RegSourceStepBits-1:0] source_step;
    /// Growth ends when the net has this many units or more. 0 is no limit.
    logic [RegUnitLimitBits-1:0] unit_limit;
    /// Whether the run grows a net, streams, or does both.
    logic [RegStagesBits-1:0] stages;
    /// The step size of the stream is 2^-(4 + n).
    logic [RegStreamShiftBits-1:0] stream_shift;
    /// With each sample that is learned, a weight loses this part of itself, over 16.
    logic [RegStreamDecayBits-1:0] stream_decay;
    /// The run pauses when it has installed this many neurons. 0 is never.
    logic [RegPauseAtBits-1:0] pause_at;
    /// Neurons that are already in the weight table. Their output weights are in buffer 1.
    logic [RegResumeHiddenBits-1:0] resume_hidden;
    /// What BEST_HIDDEN starts as. That net has its output weights in buffer 0.
    logic [RegResumeBestHiddenBits-1:0] resume_best_hidden;
    /// What BEST_ERROR starts as.
    logic [RegResumeBestErrorBits-1:0] resume_best_error;
    /// What EPOCHS starts as.
    logic [RegResumeEpochsBits-1:0] resume_epochs;
    /// 0 for the pool. For whole-net descent, the word in the region at which its record starts.
    logic [RegNetBaseBits-1:0] net_base;
  } settings_t;
