/// The AXI4 master. It cuts a transfer into bursts that stay within a page, which keeps them
/// within 256 beats and off every 4 KB boundary, and issues one a cycle.
///
/// A burst outside the region is moved to the region's first page, and writes there with no byte
/// strobes. That, and an error response, is remembered until the next START.
///
/// While halted it starts nothing new, and completes what it has begun: it drops read data, and
/// fills a write burst with words that have no strobes.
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
  input  logic                   read_ready_i,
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
  input  logic                             mem_rlast_i,
  input  logic                             mem_read_error_i,
  output logic                             mem_wvalid_o,
  input  logic                             mem_wready_i,
  output logic [15:0]                      mem_wdata_o,
  output logic [1:0]                       mem_wstrb_o,
  output logic                             mem_wlast_o,
  input  logic                             mem_bvalid_i,
  input  logic                             mem_write_error_i
);
  localparam int AddressBits = cascore_pkg::AddressBits;
  localparam int PageBits = cascore_pkg::PageBits;
  localparam int LeftBits = cascore_pkg::larger(cascore_pkg::LengthBits, PageBits);
  localparam int UnansweredBits = 11;

  logic                               reading_q, writing_q, address_sent_q, data_sent_q;
  logic [AddressBits-1:0]             span_q, address_q, next_span;
  logic [LeftBits-1:0]                left_q;  // Words left in the span, less one.
  logic [cascore_pkg::CountBits-1:0] spans_q;
  logic [PageBits-1:0]                beat_q, room;
  logic [UnansweredBits-1:0]          unanswered_q;
  logic [AddressBits-PageBits-1:0]    page;
  logic starts, span_ends, outside, address_taken, beat_taken, answered, burst_over, crowded;

  assign page = address_q[AddressBits-1:PageBits];
  assign room = ~address_q[PageBits-1:0];
  assign span_ends = left_q <= LeftBits'(room);
  // A region ends where the address space does, at the latest.
  assign outside = {1'b0, page} >= region_pages_i || page > ~region_page_i;
  assign crowded = unanswered_q[UnansweredBits-1];
  assign next_span = span_q + AddressBits'(transfer_i.stride);

  assign mem_address_o = {region_page_i + (outside ? '0 : page), address_q[PageBits-1:0], 1'b0};
  assign mem_length_o = span_ends ? left_q[PageBits-1:0] : room;
  assign mem_arvalid_o = reading_q && !crowded;
  assign mem_rready_o = read_ready_i || halt_i;
  assign mem_awvalid_o = writing_q && !address_sent_q && !crowded;
  assign mem_wvalid_o = writing_q && !data_sent_q && (write_valid_i || halt_i);
  assign mem_wdata_o = halt_i ? '0 : write_word_i;
  assign mem_wstrb_o = outside || halt_i ? '0 : '1;
  assign mem_wlast_o = beat_q == room || LeftBits'(beat_q) == left_q;

  assign address_taken = (mem_awvalid_o && mem_awready_i) || (mem_arvalid_o && mem_arready_i);
  assign answered = mem_bvalid_i || (mem_rvalid_i && mem_rready_o && mem_rlast_i);
  assign beat_taken = mem_wvalid_o && mem_wready_i;
  assign burst_over = reading_q ? address_taken
      : (address_sent_q || address_taken) && (data_sent_q || (beat_taken && mem_wlast_o));
  assign write_ready_o = beat_taken && !halt_i;
  assign write_address_o = address_q + AddressBits'(beat_q);
  assign idle_o = !reading_q && !writing_q && unanswered_q == 0;
  assign starts = start_write_i ? idle_o : start_read_i && !reading_q && !writing_q;

  always_ff @(posedge clk_i) begin
    if (address_taken) address_sent_q <= 1'b1;
    if (beat_taken) begin
      beat_q <= beat_q + 1'b1;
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
      left_q <= LeftBits'(transfer_i.length) - 1'b1;
      spans_q <= transfer_i.count;
    end else if (burst_over && halt_i) begin
      {reading_q, writing_q} <= '0;
    end else if (burst_over && !span_ends) begin
      address_q <= {page + 1'b1, PageBits'(0)};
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
      beat_q <= '0;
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
