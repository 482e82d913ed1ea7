/// The types that the modules of whole-net descent exchange.
///
/// The array holds a net as a matrix. A *group* is a neuron in each lane: neuron n is in lane
/// n % Lanes of group n / Lanes, and the outputs have groups of their own. A *block* is Words
/// consecutive units, of the inputs or of the hidden neurons. One cycle takes a group's weights for
/// one block.
package cascore_net_pkg;
  /* verilator lint_off UNUSEDPARAM */

  // Yosys lets no package name another.
  `include "cascore_chip.svh"

  /// The blocks that the values of a group fill.
  localparam int Steps = Lanes / Words;
  localparam int HiddenGroups = (MaxNeurons + Lanes - 1) / Lanes;
  localparam int Groups = HiddenGroups + (MaxOutputs + Lanes - 1) / Lanes;
  localparam int InputBlocks = (MaxInputs + Words) / Words;
  localparam int HiddenBlocks = HiddenGroups * Steps;
  localparam int Blocks = InputBlocks + HiddenBlocks;
  /// The number of the first output, among the neurons.
  localparam int FirstOutput = HiddenGroups * Lanes;
  /// Lines in a lane's RAM, which also serves the pool.
  localparam int Lines = WholeNet != 0 && Groups * Blocks > 1 << IndexBits
      ? Groups * Blocks : 1 << IndexBits;

  localparam int NeuronBits = $clog2(Groups * Lanes + 1);
  localparam int NetGroupBits = $clog2(Groups);
  localparam int BlockBits = $clog2(Blocks + 1);
  localparam int LineBits = $clog2(Lines);
  localparam int NetWeightBits = $clog2(Blocks * Words * Groups * Lanes + 1);
  localparam int DeltaBits = DeltaFraction + 1;
  localparam int SlopeBits = WeightFraction + 1;
  localparam int RangeBits = RangeFraction + 6;

  // A change is a gain times a *word*: a value or a weight, moved to the top of 16 bits.
  localparam int ValueSpare = WordBits - ValueBits;
  localparam int WeightSpare = WordBits - WeightBits;
  localparam int ValueWordFraction = ValueFraction + ValueSpare;
  localparam int WeightWordFraction = WeightFraction + WeightSpare;
  /// A product that flows back loses so many bits, and the word of a squared unit so many.
  localparam int BackShift = 7;
  localparam int LengthShift = 5;
  /// Room for two products that flow back.
  localparam int FlowBits = DeltaBits + WordBits - BackShift + 1;

  typedef logic [NeuronBits-1:0] neuron_t;
  typedef logic [NetGroupBits-1:0] group_t;
  typedef logic [BlockBits-1:0] block_t;
  typedef logic [LineBits-1:0] line_t;
  typedef logic [Words-1:0] words_t;
  typedef logic [NetWeightBits-1:0] count_t;
  typedef logic [HiddenBits-1:0] hidden_t;
  typedef logic [RowBits-1:0] row_t;
  typedef logic [MasterBits-1:0] master_t;
  typedef logic signed [DeltaBits-1:0] delta_t;
  typedef logic signed [GainBits-1:0] gain_t;
  /// The squared length of a row's units.
  typedef logic [30:0] length_t;
  // One of each for each word of a block.
  typedef logic [Words*ValueBits-1:0] values_t;
  typedef logic [Words*WeightBits-1:0] weights_t;
  typedef logic [Words*MasterBits-1:0] masters_t;

  /// What the array does with a group's weights for a block.
  typedef enum logic [2:0] {
    OpNone,
    /// Applies the last row's change, and sums this row.
    OpRow,
    /// Only applies that change.
    OpFlush,
    /// Weight decay: by a part of the weight, and by a fixed amount.
    OpShrink,
    OpPull,
    /// Carries deltas back. Each lane picks its own group.
    OpBack,
    /// Writes or reads one weight.
    OpPut,
    OpGet
  } op_e;

  typedef struct packed {
    logic [2:0] kind;
    /// It starts a sum, and it ends one.
    logic first;
    logic last;
    logic [NetGroupBits-1:0] group;
    /// The block is of hidden neurons.
    logic hidden;
    logic [BlockBits-1:0] block;
    /// The lanes and words that have a weight.
    logic [Lanes-1:0] lanes;
    logic [Words-1:0] words;
  } op_t;

  /// The layer at hand.
  typedef struct packed {
    logic is_outputs;
    logic [NeuronBits-1:0] first;
    logic [NeuronBits-1:0] last;
    /// The hidden neurons that it sees, and the first of those in the layer before.
    logic [HiddenBits-1:0] seen;
    logic [HiddenBits-1:0] newest;
  } layer_t;

  /// What a sweep is about.
  typedef struct packed {
    /// The training network has a row. It learns it, or scores it for the validation network.
    logic trains;
    logic learns;
    logic stands_in;
    /// The validation network has one.
    logic validates;
    /// Of the row's noise.
    logic [31:0] key;
  } rows_t;

  /// The values of a group leave the lanes: those of neurons a block at a time, and outputs singly.
  typedef struct packed {
    logic neurons;
    logic outputs;
    logic [LaneBits-1:0] step;
    logic [NetGroupBits-1:0] group;
    /// Of neurons.
    logic [BlockBits-1:0] block;
    logic [Words-1:0] words;
    /// Of an output.
    logic [OutputBits-1:0] index;
  } drain_t;

  /// Deltas and gains for some lanes of a group.
  typedef struct packed {
    logic [Lanes-1:0] lanes;
    logic [NetGroupBits-1:0] group;
  } blame_t;

  /// The settings in the record. See field_e. Model twin: cascore::DescentRecipe.
  typedef struct packed {
    logic tanh;
    logic [HiddenBits-1:0] layers;
    logic [AddressBits-1:0] kept_offset;
    logic [4:0] step_shift;
    logic [12:0] round_epochs;
    logic [15:0] max_rounds;
    logic [15:0] patience;
    logic [HiddenBits-1:0] first_neurons;
    logic [3:0] progress_shift;
    logic [3:0] gain_shift;
    logic [19:0] least_fall;
    logic [RangeFraction+1:0] input_range;
    logic [RangeFraction+1:0] neuron_range;
    logic [RangeFraction:0] input_noise;
    logic [RangeBits-1:0] dropout;
    logic [27:0] l1_decay;
    logic [27:0] l2_decay;
  } recipe_t;

  /// An entry of the record or, from RecordWords / 2 on, of the list that follows it.
  typedef struct packed {
    logic write;
    logic [8:0] index;
    logic [31:0] entry;
  } field_t;

  /// What the sequencer asks for, beside the kind of the pass. Model twin: cascore::NetPass.
  typedef struct packed {
    logic streams;
    logic [HiddenBits-1:0] hidden;
    /// To load or save: the kept net or the pseudo-inverse, in place of the current net.
    logic kept;
    logic solution;
    logic [HiddenBits-1:0] stored_hidden;
    logic rescales;
    logic [RowBits-1:0] rows;
    logic [RowBits-1:0] validation_rows;
    /// The step is 2^-step_shift, or below 2^-guard over the squared length; then it is cooled.
    logic [2:0] guard;
    logic [2:0] cooling;
    logic [ValueBits-2:0] reach;
    logic [2:0] dropout;
    logic [GainBits-2:0] shrink;
    logic [GainBits-2:0] pull;
  } net_pass_t;

  /// What an error unit makes of an output: the error a cycle later, and its square another.
  typedef struct packed {
    logic [ValueBits-1:0] value;
    logic [ValueBits-1:0] error;
    logic [2*ValueBits-1:0] square;
  } compared_t;

  /// What a pass tells the sequencer. Model twin: cascore::NetResult.
  typedef struct packed {
    /// Over its rows: see cascore_loss.
    logic [SumBits-1:0] loss;
    logic [SumBits-1:0] squares;
    logic [SumBits-1:0] validation_loss;
    logic [RowBits-1:0] misses;
    logic missed;
    /// In this cycle, weights times rows that are presented.
    logic [NetWeightBits:0] work;
    /// Of the latest packet.
    logic ends;
    logic saves;
    logic rescales;
    logic bad_packet;
    /// In this cycle, an error of a row that is learned.
    logic error_valid;
    logic [OutputBits-1:0] output_index;
    logic [ValueBits-1:0] error;
  } result_t;

  /// The header of a packet. One that ends the run or saves the net stands alone.
  typedef struct packed {
    /// The unit whose outgoing weights are rescaled, or the output whose incoming ones are.
    logic [9:0] index;
    logic of_output;
    logic doubles;
    logic rescales;
    logic saves;
    logic ends;
    logic learns;
  } header_t;

  /// The line of a lane's RAM that holds a block's weights in group 0. The other groups follow.
  function automatic logic [LineBits-1:0] line_of(input logic hidden,
      input logic [BlockBits-1:0] block);
    line_of = LineBits'((32'(block) + (hidden ? InputBlocks : 0)) * Groups);
  endfunction

  /// The high bits of a master are a weight, and a RAM holds those first.
  function automatic logic [MasterBits-1:0] master_in(input logic [MasterBits-1:0] stored);
    master_in = {stored[WeightBits-1:0], stored[MasterBits-1:WeightBits]};
  endfunction

  /// The random number of an input or a neuron, in the row with this key.
  localparam int FirstNeuronPlace = 1024;
  function automatic logic [15:0] draw(input logic [31:0] key, input logic [15:0] place);
    draw = key[15:0] + place;
    draw = draw + (draw << 5);
    draw = draw ^ (draw >> 7);
    draw = draw + (draw << 2) + key[31:16];
    draw = draw ^ (draw >> 7);
    draw = draw + (draw << 7);
  endfunction

  function automatic logic [4:0] bit_length(input logic [30:0] number);
    bit_length = '0;
    for (int i = 0; i < 31; i++) if (number[i]) bit_length = 5'(i + 1);
  endfunction

  /// A number times about the root of 2^exponent, rounded down. The exponent is at most 13.
  /// Model twin: cascore::times_root.
  function automatic logic [35:0] times_root(input logic [27:0] number,
                                             input logic signed [6:0] exponent);
    times_root = 36'({number, 7'b0}) + (exponent[0] ? 36'({number, 6'b0}) : '0);
    times_root = times_root >> 5'(7'sd7 - (exponent >>> 1));
  endfunction

  /// The words of a block, or the lanes of a group, that lie from `first` to `last`.
  function automatic logic [63:0] span_mask(input logic from_first, input logic [5:0] first,
                                            input logic to_last, input logic [5:0] last);
    span_mask = (from_first ? ~64'd0 << first : '1) & (to_last ? ~(~64'd1 << last) : '1);
  endfunction

  /* verilator lint_on UNUSEDPARAM */
endpackage
