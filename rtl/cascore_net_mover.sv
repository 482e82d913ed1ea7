/// Moves whole-net descent between the chip and memory: it reads the record, loads a net, or saves
/// a net and then the record. A weight takes two cycles.
///
/// A net grows as it is loaded. The mover walks the larger net in the order of memory, and takes
/// each weight from there, from the random stream if its neuron is new, or as zero if only its unit
/// is. On the same way it can double or halve the weights of one unit or output.
/// Model twins: cascore::NetImage and cascore::add_neurons.
module cascore_net_mover (
  input  logic                       clk_i,
  input  logic                       rst_ni,
  /* verilator lint_off UNUSEDSIGNAL */
  input  cascore_pkg::settings_t     settings_i,
  input  cascore_net_pkg::recipe_t   recipe_i,
  input  cascore_net_pkg::net_pass_t pass_i,
  input  cascore_net_pkg::header_t   header_i,
  input  cascore_net_pkg::layer_t    layer_i,
  input  logic [31:0]                random_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  cascore_pkg::pass_e         kind_i,
  /// The layers must start over in the same cycle.
  input  logic                       start_i,
  output logic                       done_o,
  output logic                       next_layer_o,
  output logic                       next_random_o,
  /// Of the net that was loaded last.
  output cascore_net_pkg::count_t    weights_o,

  /// Writes a field, or names the one that `entry_i` must show.
  output cascore_net_pkg::field_t    field_o,
  input  cascore_pkg::entry_t        entry_i,

  /// The array takes a master three cycles after OpPut. It shows one from two cycles after OpGet.
  output cascore_net_pkg::op_t       op_o,
  output cascore_net_pkg::master_t   master_o,
  input  cascore_net_pkg::master_t   master_i,

  /// A start weight is a draw times a range. The product comes a cycle later.
  output cascore_pkg::word_t         draw_o,
  output cascore_pkg::word_t         range_o,
  input  logic signed [31:0]         product_i,

  output logic                       start_read_o,
  output logic                       start_write_o,
  output cascore_pkg::transfer_t     transfer_o,
  input  logic                       transfer_idle_i,
  input  logic                       read_valid_i,
  output logic                       read_ready_o,
  input  cascore_pkg::word_t         read_word_i,
  output logic                       write_valid_o,
  input  logic                       write_ready_i,
  output cascore_pkg::word_t         write_word_o
);
  localparam int Lanes = cascore_pkg::Lanes;
  localparam int Words = cascore_pkg::Words;
  localparam int WordBits = cascore_pkg::WordBits;
  localparam int WeightBits = cascore_pkg::WeightBits;
  localparam int MasterBits = cascore_pkg::MasterBits;
  localparam int RemainderBits = MasterBits - WeightBits;
  localparam int AddressBits = cascore_pkg::AddressBits;
  localparam int StrideBits = cascore_pkg::StrideBits;
  localparam int LengthBits = cascore_pkg::LengthBits;
  localparam int CountBits = cascore_pkg::CountBits;
  localparam int NeuronBits = cascore_net_pkg::NeuronBits;
  localparam int UnitBits = cascore_pkg::larger(cascore_pkg::RegInputsBits, NeuronBits);
  localparam int RangeFraction = cascore_pkg::RangeFraction;
  localparam int OpenEntries = cascore_pkg::RecordWords / 2 + cascore_pkg::MaxNeurons;
  localparam int FirstSaved = 32'(cascore_pkg::FieldHidden);
  localparam int LastSaved = 32'(cascore_pkg::FieldNegativeHigh);

  typedef enum logic [2:0] {Idle, Begin, Fields, Load, Save, Finish} state_e;
  typedef enum logic [1:0] {Net, Record, Log} part_e;

  state_e                   state_q;
  part_e                    part_q;
  logic [AddressBits-1:0]   net_q;  // Where the next layer lies.
  logic [8:0]               index_q;
  cascore_net_pkg::neuron_t offset_q, neuron;
  logic [UnitBits-1:0]      unit_q;
  logic                     hidden_q, high_q, walking_q;
  cascore_pkg::word_t       low_q;
  logic                     loads, saves, last_neuron, last_of_kind, last_weight, visits;

  assign loads = kind_i == cascore_pkg::PassLoad;
  assign saves = kind_i == cascore_pkg::PassSave;
  assign neuron = layer_i.first + offset_q;
  assign last_neuron = neuron == layer_i.last;
  assign last_of_kind =
      unit_q == (hidden_q ? UnitBits'(layer_i.seen) - 1'b1 : UnitBits'(settings_i.inputs));
  assign last_weight = last_neuron && last_of_kind && (hidden_q || layer_i.seen == 0);

  // What memory holds of a net that grows: the leading neurons of each layer.

  cascore_net_pkg::neuron_t old_second, old_first, second, stored_size, stored_seen;
  logic                     grows, neuron_is_new, unit_is_new, stored;

  assign grows = pass_i.stored_hidden != pass_i.hidden;
  assign old_second = NeuronBits'(pass_i.stored_hidden) >> 1;
  assign old_first = NeuronBits'(pass_i.stored_hidden) - old_second;
  assign second = NeuronBits'(pass_i.hidden) - (NeuronBits'(pass_i.hidden) >> 1);
  assign stored_size = !grows || layer_i.is_outputs ? layer_i.last - layer_i.first + 1'b1
                     : layer_i.seen == 0 ? old_first : old_second;
  assign stored_seen = !grows || layer_i.seen == 0 ? NeuronBits'(layer_i.seen)
                     : layer_i.is_outputs ? NeuronBits'(pass_i.stored_hidden) : old_first;
  assign neuron_is_new = offset_q >= stored_size;
  assign unit_is_new = grows && hidden_q && (NeuronBits'(unit_q) < second
      ? NeuronBits'(unit_q) >= old_first : NeuronBits'(unit_q) - second >= old_second);
  assign stored = !neuron_is_new && !unit_is_new;

  // Memory.

  logic taken, written, saved;

  assign start_read_o = state_q == Begin && !saves && (part_q != Net || stored_size != 0);
  assign start_write_o = state_q == Begin && saves;
  assign read_ready_o = (state_q == Fields && !saves) || (state_q == Load && stored);
  assign taken = read_ready_o && read_valid_i;
  assign written = write_valid_o && write_ready_i;
  assign saved = written && high_q;

  always_comb begin
    transfer_o.address = settings_i.net_base;
    transfer_o.stride = 2;
    transfer_o.length = 2;
    transfer_o.count = CountBits'(OpenEntries);
    if (part_q == Net) begin
      transfer_o.address = net_q;
      transfer_o.stride =
          pass_i.solution ? settings_i.table_stride : StrideBits'({stored_size, 1'b0});
      transfer_o.length = LengthBits'({stored_size, 1'b0});
      transfer_o.count = CountBits'(settings_i.inputs) + CountBits'(stored_seen) + 1'b1;
    end else if (saves) begin
      transfer_o.address = settings_i.net_base + (part_q == Record ? AddressBits'(2 * FirstSaved)
          : AddressBits'(cascore_pkg::RecordWords) + AddressBits'({pass_i.hidden, 1'b0}));
      transfer_o.count = part_q == Record ? CountBits'(LastSaved - FirstSaved + 1) : 1;
    end
  end

  // A weight is read from the array while the one before is written.

  logic [2:1]          asked_q;
  logic                full_q, captures;
  cascore_pkg::entry_t entry_q, entry;

  assign captures = asked_q[2] && (!full_q || saved);
  assign entry = part_q == Net ? entry_q : entry_i;
  assign write_valid_o = full_q || (state_q == Fields && saves);
  assign write_word_o = entry[(high_q ? WordBits : 0)+:WordBits];

  assign visits = saves ? (state_q == Begin && part_q == Net) || (captures && walking_q)
                        : state_q == Load && high_q && (taken || !stored);
  assign next_layer_o = !layer_i.is_outputs && part_q == Net
      && (saves ? state_q == Finish && transfer_idle_i : visits && last_weight);
  assign next_random_o = visits && loads && neuron_is_new;

  assign op_o.kind = !visits ? cascore_net_pkg::OpNone
                   : saves ? cascore_net_pkg::OpGet : cascore_net_pkg::OpPut;
  assign {op_o.first, op_o.last} = '0;
  assign op_o.group = cascore_net_pkg::NetGroupBits'(32'(neuron) / Lanes);
  assign op_o.hidden = hidden_q;
  assign op_o.block = cascore_net_pkg::BlockBits'(32'(unit_q) / Words);
  assign op_o.lanes = Lanes'(1) << 32'(neuron) % Lanes;
  assign op_o.words = Words'(1) << 32'(unit_q) % Words;

  assign field_o = {state_q == Fields && taken && high_q, index_q, read_word_i, low_q};

  always_ff @(posedge clk_i) begin
    done_o <= 1'b0;
    if (taken || written || (state_q == Load && !stored)) high_q <= !high_q;
    if (taken) low_q <= read_word_i;
    if (part_q == Net && high_q && (taken || written)) net_q <= net_q + AddressBits'(2);

    asked_q <= {asked_q[1] || (asked_q[2] && !captures), visits && saves};
    if (saved) full_q <= 1'b0;
    if (captures) begin
      full_q <= 1'b1;
      entry_q <= {WordBits'(master_i[RemainderBits-1:0]),
                  WordBits'($signed(master_i[MasterBits-1:RemainderBits]))};
    end

    if (visits) begin
      walking_q <= !last_weight;
      offset_q <= last_neuron ? '0 : offset_q + 1'b1;
      if (last_neuron) unit_q <= last_of_kind ? '0 : unit_q + 1'b1;
      if (last_neuron && last_of_kind) hidden_q <= !last_weight;
      if (loads) weights_o <= weights_o + 1'b1;
    end

    unique case (state_q)
      Idle: if (start_i) begin
        state_q <= Begin;
        part_q <= loads || saves ? Net : Record;
        net_q <= pass_i.solution
            ? AddressBits'(settings_i.table_stride) + AddressBits'({settings_i.table_stride, 1'b0})
            : settings_i.net_base + AddressBits'(cascore_pkg::RecordWords + cascore_pkg::ListWords)
              + (pass_i.kept ? recipe_i.kept_offset : '0);
        {offset_q, unit_q, hidden_q, high_q} <= '0;
        if (loads) weights_o <= '0;
      end
      Begin: begin
        state_q <= part_q != Net ? Fields : saves ? Save : Load;
        index_q <= !saves ? '0 : part_q == Record ? 9'(FirstSaved) : 9'(cascore_pkg::FieldEpochs);
      end
      Fields: if (high_q && (taken || written)) begin
        index_q <= index_q + 1'b1;
        if (saves && (part_q == Log || index_q == 9'(LastSaved))) state_q <= Finish;
        if (!saves && index_q == 9'(OpenEntries - 1)) {state_q, done_o} <= {Idle, 1'b1};
      end
      Load: if (visits && last_weight) begin
        state_q <= layer_i.is_outputs ? Idle : Begin;
        done_o <= layer_i.is_outputs;
      end
      Save: if (saved && !walking_q && asked_q == 0) state_q <= Finish;
      Finish: if (transfer_idle_i) begin
        state_q <= part_q == Log ? Idle : Begin;
        done_o <= part_q == Log;
        if (!next_layer_o) part_q <= part_q == Net ? Record : Log;
      end
      default: ;
    endcase

    if (!rst_ni) begin
      state_q <= Idle;
      {done_o, asked_q, full_q} <= '0;
    end
  end

  // The master for an OpPut: 1 pick the range   2 scale the draw   3 choose

  localparam int StartShift =
      WordBits - 1 + RangeFraction - (cascore_pkg::WeightFraction + RemainderBits);

  logic signed [MasterBits-1:0]           stored1_q;
  logic signed [MasterBits:0]             scaled2_q;
  cascore_net_pkg::master_t               scaled;
  logic [2:1]                             puts_q, drawn_q;
  logic                                   rescales1_q, unused_saturated;

  cascore_saturate #(.InBits(MasterBits + 1), .OutBits(MasterBits)) u_scaled (
    .valid_i(puts_q[2]),
    .value_i(scaled2_q),
    .value_o(scaled),
    .saturated_o(unused_saturated)
  );

  always_ff @(posedge clk_i) begin
    puts_q <= {puts_q[1], visits};
    if (visits) begin
      stored1_q <= stored ? {low_q[WeightBits-1:0], read_word_i[RemainderBits-1:0]} : '0;
      drawn_q[1] <= neuron_is_new;
      draw_o <= random_i[31-:WordBits];
      range_o <= hidden_q ? WordBits'(recipe_i.neuron_range)
               : unit_q == 0 ? 1 << (RangeFraction - 1) : WordBits'(recipe_i.input_range);
      rescales1_q <= pass_i.rescales && (header_i.of_output
          ? layer_i.is_outputs && 32'(offset_q) == 32'(header_i.index)
          : !hidden_q && 32'(unit_q) == 32'(header_i.index));
    end
    if (puts_q[1]) begin
      drawn_q[2] <= drawn_q[1];
      scaled2_q <= !rescales1_q ? (MasterBits + 1)'(stored1_q)
                 : header_i.doubles ? (MasterBits + 1)'(stored1_q) <<< 1
                     : (MasterBits + 1)'(stored1_q) >>> 1;
    end
    if (puts_q[2]) master_o <= drawn_q[2] ? MasterBits'(product_i >>> StartShift) : scaled;
  end
endmodule
