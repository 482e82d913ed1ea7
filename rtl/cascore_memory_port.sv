/// The AXI4 master. It cuts a transfer into bursts of full-width beats and issues one a cycle.
/// Inside, words move one a cycle, and in the same cycles whatever the port's width.
///
/// A burst ends with its span, at 256 beats, at a 4 KB boundary or at the end of the region. Spans
/// that touch count as one. A 16-bit port is for the smallest chips: it joins no spans, and ends a
/// burst at every page.
/// Model twin: cascore::MemoryTiming.
///
/// A burst outside the region is moved to the region's first page, and writes there with no byte
/// strobes. That, and an error response, is remembered until the next START.
///
/// While halted it starts nothing new, and completes what it has begun: it drops read data, and
/// fills a write burst with beats that have no strobes. Words of a half-gathered beat are lost.
module cascore_memory_port (
  input  logic clk_i,
  input  logic rst_ni,
  /// Must not rise while a word of write data waits to be taken.
  input  logic halt_i,
  input  logic clear_faults_i,
  input  logic [cascore_pkg::RegRegionPageBits-1:0]  region_page_i,
  input  logic [cascore_pkg::RegRegionPagesBits-1:0] region_pages_i,
  output logic bus_error_o,
  output logic out_of_region_o,

  /// Starts a transfer. With several spans, its stride and length must then hold still. A start
  /// that would disturb the last transfer, as a malformed source can cause, is ignored.
  input  logic                   start_read_i,
  input  logic                   start_write_i,
  input  cascore_pkg::transfer_t transfer_i,
  /// Every burst has been issued and answered.
  output logic                   idle_o,
  output logic                   read_valid_o,
  input  logic                   read_ready_i,
  output cascore_pkg::word_t     read_word_o,
  input  logic                   write_valid_i,
  input  cascore_pkg::word_t     write_word_i,
  output logic                   write_ready_o,
  /// The word in the region that the write data goes to.
  output logic [cascore_pkg::AddressBits-1:0] write_address_o,

  output logic                             mem_arvalid_o,
  input  logic                             mem_arready_i,
  output logic                             mem_awvalid_o,
  input  logic                             mem_awready_i,
  /// The address and length of a burst, for either direction.
  output logic [cascore_pkg::BusBits-1:0] mem_address_o,
  output logic [7:0]                       mem_length_o,
  input  logic                             mem_rvalid_i,
  output logic                             mem_rready_o,
  input  logic [cascore_pkg::PortBits-1:0] mem_rdata_i,
  input  logic                             mem_rlast_i,
  input  logic                             mem_read_error_i,
  output logic                             mem_wvalid_o,
  input  logic                             mem_wready_i,
  output logic [cascore_pkg::PortBits-1:0]   mem_wdata_o,
  output logic [cascore_pkg::PortBits/8-1:0] mem_wstrb_o,
  output logic                             mem_wlast_o,
  input  logic                             mem_bvalid_i,
  input  logic                             mem_write_error_i
);
  localparam int AddressBits = cascore_pkg::AddressBits;
  localparam int PageBits = cascore_pkg::PageBits;
  localparam int PortBits = cascore_pkg::PortBits;
  localparam int BeatWords = PortBits / cascore_pkg::WordBits;
  localparam int PlaceBits = $clog2(BeatWords);  // Of a word's place in its beat.
  localparam int BurstBits = PlaceBits + 8;      // Of a word's place in a burst of 256 beats.
  localparam int JoinedBits = BeatWords > 1 ? cascore_pkg::StrideBits + cascore_pkg::CountBits : 0;
  localparam int LeftBits =
      cascore_pkg::larger(cascore_pkg::larger(cascore_pkg::LengthBits, BurstBits), JoinedBits);
  localparam int UnansweredBits = 11;

  logic                              reading_q, writing_q, address_sent_q, data_sent_q;
  logic [AddressBits-1:0]            span_q, address_q, next_span, next_burst;
  logic [LeftBits-1:0]               left_q;  // Words left in the span, less one.
  logic [LeftBits-1:0]               first_length;
  logic [cascore_pkg::CountBits-1:0] spans_q;
  logic [BurstBits-1:0]              word_q;  // Words of the burst that have been written.
  logic [BurstBits-1:0]              room, words;  // That the burst may have, and has, less one.
  logic [UnansweredBits-1:0]         unanswered_q;
  logic [AddressBits-PageBits-1:0]   page, bus_page;
  logic [PortBits-1:0]               write_data;
  logic [PortBits/8-1:0]             write_strobes;
  logic starts, joins, span_ends, outside, address_taken, answered, burst_over, crowded;
  logic read_beat_ends, read_over, word_offered, word_taken, write_beat_ends, beat_taken;

  assign page = address_q[AddressBits-1:PageBits];
  // A region ends where the address space does, at the latest.
  assign outside = {1'b0, page} >= region_pages_i || page > ~region_page_i;
  assign bus_page = region_page_i + (outside ? '0 : page);
  assign span_ends = left_q <= LeftBits'(room);
  assign words = span_ends ? left_q[BurstBits-1:0] : room;
  assign crowded = unanswered_q[UnansweredBits-1];
  assign next_span = span_q + AddressBits'(transfer_i.stride);

  if (BeatWords == 1) begin : g_words
    assign {joins, first_length} = {1'b0, LeftBits'(transfer_i.length)};
    assign room = ~address_q[PageBits-1:0];
    assign next_burst = {page + 1'b1, PageBits'(0)};
    assign mem_address_o = {bus_page, address_q[PageBits-1:0], 1'b0};
    assign mem_length_o = words;
    assign {read_word_o, read_beat_ends} = {mem_rdata_i, 1'b1};
    assign {write_data, write_strobes, write_beat_ends} = {write_word_i, 2'b11, 1'b1};
  end else begin : g_beats
    localparam int BoundaryBits = 11;  // 4 KB, in words.
    localparam int MoreBits = BoundaryBits - PageBits;
    localparam int PagesBits = cascore_pkg::RegRegionPagesBits;

    logic [PlaceBits-1:0]    first;
    logic [PagesBits-1:0]    more_in_region;  // Pages after this one.
    logic [MoreBits-1:0]     more_in_4_kb, more_pages;
    logic [BoundaryBits-1:0] room_in_pages, room_in_beats;

    assign joins = transfer_i.length == cascore_pkg::LengthBits'(transfer_i.stride);
    assign first_length = joins ? LeftBits'(transfer_i.stride) * LeftBits'(transfer_i.count)
                                : LeftBits'(transfer_i.length);

    assign first = address_q[PlaceBits-1:0];
    assign more_in_region = outside ? '0 : region_pages_i - PagesBits'(page) - 1'b1;
    assign more_in_4_kb = ~bus_page[MoreBits-1:0];
    assign more_pages =
        more_in_region < PagesBits'(more_in_4_kb) ? more_in_region[MoreBits-1:0] : more_in_4_kb;
    assign room_in_pages = {more_pages, ~address_q[PageBits-1:0]};
    assign room_in_beats = BoundaryBits'({8'hff, ~first});
    assign room = BurstBits'(room_in_pages < room_in_beats ? room_in_pages : room_in_beats);
    assign next_burst = address_q + AddressBits'(room) + 1'b1;
    assign mem_address_o = {bus_page, address_q[PageBits-1:PlaceBits], {(PlaceBits + 1){1'b0}}};
    assign mem_length_o = 8'((words + BurstBits'(first)) >> PlaceBits);
    assign write_beat_ends = mem_wlast_o || &write_address_o[PlaceBits-1:0];

    cascore_beat_unpacker #(.Words(BeatWords), .OpenBits(UnansweredBits - 1)) u_unpacker (
      .clk_i,
      .rst_ni,
      .issued_i(mem_arvalid_o && mem_arready_i),
      .first_i(first),
      .words_i(words),
      .data_i(mem_rdata_i),
      .word_taken_i(mem_rvalid_i && read_ready_i && !halt_i),
      .burst_over_i(read_over),
      .word_o(read_word_o),
      .beat_ends_o(read_beat_ends)
    );

    cascore_beat_packer #(.Words(BeatWords)) u_packer (
      .clk_i,
      .rst_ni,
      .word_i(write_word_i),
      .place_i(write_address_o[PlaceBits-1:0]),
      .word_taken_i(word_taken),
      .beat_taken_i(beat_taken),
      .data_o(write_data),
      .strobes_o(write_strobes)
    );
  end

  assign mem_arvalid_o = reading_q && !crowded;
  assign read_valid_o = mem_rvalid_i;
  assign mem_rready_o = (read_ready_i && read_beat_ends) || halt_i;
  assign read_over = mem_rvalid_i && mem_rready_o && mem_rlast_i;

  assign mem_awvalid_o = writing_q && !address_sent_q && !crowded;
  assign word_offered = writing_q && !data_sent_q && (write_valid_i || halt_i);
  assign mem_wvalid_o = word_offered && write_beat_ends;
  assign mem_wdata_o = halt_i ? '0 : write_data;
  assign mem_wstrb_o = outside || halt_i ? '0 : write_strobes;
  assign mem_wlast_o = word_q == room || LeftBits'(word_q) == left_q;
  assign word_taken = word_offered && (mem_wready_i || !write_beat_ends);
  assign beat_taken = mem_wvalid_o && mem_wready_i;
  assign write_ready_o = word_taken && !halt_i;
  assign write_address_o = address_q + AddressBits'(word_q);

  assign address_taken = (mem_awvalid_o && mem_awready_i) || (mem_arvalid_o && mem_arready_i);
  assign answered = mem_bvalid_i || read_over;
  assign burst_over = reading_q ? address_taken
      : (address_sent_q || address_taken) && (data_sent_q || (beat_taken && mem_wlast_o));
  assign idle_o = !reading_q && !writing_q && unanswered_q == 0;
  assign starts = start_write_i ? idle_o : start_read_i && !reading_q && !writing_q;

  always_ff @(posedge clk_i) begin
    if (address_taken) address_sent_q <= 1'b1;
    if (word_taken) begin
      word_q <= word_q + 1'b1;
      data_sent_q <= mem_wlast_o;
    end
    if (address_taken != answered) begin
      unanswered_q <= unanswered_q + (address_taken ? UnansweredBits'(1) : '1);
    end

    if (starts && !halt_i) begin
      reading_q <= start_read_i;
      writing_q <= start_write_i;
      span_q <= transfer_i.address;
      address_q <= transfer_i.address;
      left_q <= first_length - 1'b1;
      spans_q <= joins ? 1 : transfer_i.count;
    end else if (burst_over && halt_i) begin
      {reading_q, writing_q} <= '0;
    end else if (burst_over && !span_ends) begin
      address_q <= next_burst;
      left_q <= left_q + ~(LeftBits'(room));
    end else if (burst_over) begin
      span_q <= next_span;
      address_q <= next_span;
      left_q <= LeftBits'(transfer_i.length) - 1'b1;
      spans_q <= spans_q - 1'b1;
      if (spans_q == 1) {reading_q, writing_q} <= '0;
    end

    if (burst_over || !rst_ni) begin
      address_sent_q <= 1'b0;
      data_sent_q <= 1'b0;
      word_q <= '0;
    end
    if (!rst_ni) begin
      {reading_q, writing_q} <= '0;
      unanswered_q <= '0;
    end
  end

  always_ff @(posedge clk_i) begin
    if (clear_faults_i) begin
      bus_error_o <= 1'b0;
      out_of_region_o <= 1'b0;
    end else begin
      if ((mem_rvalid_i && mem_read_error_i) || (mem_bvalid_i && mem_write_error_i)) begin
        bus_error_o <= 1'b1;
      end
      if (burst_over && outside) out_of_region_o <= 1'b1;
    end
  end
endmodule
