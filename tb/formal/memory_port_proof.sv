/// The AXI4 master, for any transfer, any region and any legal memory.
module memory_port_proof (
  input logic clk_i,
  input logic rst_ni,
  input logic halt_i, clear_faults_i, start_read_i, start_write_i, read_ready_i, write_valid_i,
  input logic [cascore_pkg::RegRegionPageBits-1:0]  region_page_i,
  input logic [cascore_pkg::RegRegionPagesBits-1:0] region_pages_i,
  input cascore_pkg::transfer_t transfer_i,
  input cascore_pkg::word_t     write_word_i,
  input logic mem_arready_i, mem_awready_i, mem_wready_i, mem_rvalid_i, mem_rlast_i, mem_bvalid_i,
  input logic mem_read_error_i, mem_write_error_i,
  input logic [cascore_pkg::PortBits-1:0] mem_rdata_i
);
  localparam int BusBits = cascore_pkg::BusBits;
  localparam int PageBits = cascore_pkg::PageBits;
  localparam int PortBits = cascore_pkg::PortBits;
  localparam int BeatBytes = PortBits / 8;
  localparam int BeatWords = BeatBytes / 2;
  localparam int PlaceBits = $clog2(BeatWords);

  logic bus_error_o, out_of_region_o, idle_o, write_ready_o, read_valid_o, live_o;
  logic mem_arvalid_o, mem_awvalid_o, mem_wvalid_o, mem_wlast_o, mem_rready_o;
  logic [cascore_pkg::AddressBits-1:0] write_address_o;
  logic [BusBits-1:0] mem_address_o;
  logic [7:0]         mem_length_o;
  logic [15:0]        read_word_o;
  logic [PortBits-1:0]  mem_wdata_o;
  logic [BeatBytes-1:0] mem_wstrb_o;

  cascore_memory_port dut (.*);

  reset_rules reset (.*);
  channel_rules #(BusBits + 8) ar (
    clk_i, rst_ni, mem_arvalid_o, mem_arready_i, {mem_address_o, mem_length_o});
  channel_rules #(BusBits + 8) aw (
    clk_i, rst_ni, mem_awvalid_o, mem_awready_i, {mem_address_o, mem_length_o});
  channel_rules #(PortBits + BeatBytes + 1) w (
    clk_i, rst_ni, mem_wvalid_o, mem_wready_i, {mem_wdata_o, mem_wstrb_o, mem_wlast_o});
  channel_rules #(16, 0) words (
    clk_i, rst_ni, write_valid_i, write_ready_o || halt_i, write_word_i);

  // What a memory knows of the traffic.

  logic       offered, address_taken, beat_taken, answered, write_over;
  logic       writes_q, address_ahead_q, data_ahead_q, taken_in_halt_q;
  logic [10:0] open_q;  // Bursts that have an address and no last answer.
  logic [7:0] beats_q;

  assign offered = mem_arvalid_o || mem_awvalid_o;
  assign address_taken = (mem_arvalid_o && mem_arready_i) || (mem_awvalid_o && mem_awready_i);
  assign beat_taken = mem_wvalid_o && mem_wready_i;
  assign answered = mem_bvalid_i || (mem_rvalid_i && mem_rready_o && mem_rlast_i);
  assign write_over = (address_ahead_q || (mem_awvalid_o && mem_awready_i))
                      && (data_ahead_q || (beat_taken && mem_wlast_o));

  always_ff @(posedge clk_i) begin
    if (start_read_i || start_write_i) writes_q <= start_write_i;
    if (address_taken != answered) open_q <= address_taken ? open_q + 1'b1 : open_q - 1'b1;
    if (mem_awvalid_o && mem_awready_i) address_ahead_q <= 1'b1;
    if (beat_taken) {beats_q, data_ahead_q} <= {beats_q + 1'b1, mem_wlast_o};
    taken_in_halt_q <= halt_i && (taken_in_halt_q || address_taken);
    if (write_over || !rst_ni) {address_ahead_q, data_ahead_q, beats_q} <= '0;
    if (!rst_ni) {open_q, taken_in_halt_q} <= '0;
  end

  // What the memory, the engines, the control block and the registers must keep to.

  logic busy_q, halt_q, write_waited_q;
  logic [$bits({region_page_i, region_pages_i})-1:0] region_q;

  always_ff @(posedge clk_i) begin
    {busy_q, halt_q} <= {rst_ni && !idle_o, halt_i};
    write_waited_q <= mem_wvalid_o && !mem_wready_i;
    region_q <= {region_page_i, region_pages_i};
  end

  always_comb if (rst_ni) begin
    if (mem_rvalid_i) assume (!writes_q && open_q != 0);
    if (mem_bvalid_i) assume (writes_q && open_q > address_ahead_q);
    if (start_read_i || start_write_i) begin
      assume (start_read_i != start_write_i);
      assume (idle_o || (start_read_i && !writes_q && !offered && !open_q[10]));
    end
    if (write_waited_q && !halt_q) assume (!halt_i);
    if (busy_q && halt_q) assume (halt_i);
    if (busy_q) assume ({region_page_i, region_pages_i} == region_q);
    assume (region_pages_i != 0);
  end

  // Lemmas that make the assertions inductive. Yosys joins these wires to the port's registers.

  (* hierconn *) wire \dut.reading_q , \dut.writing_q , \dut.address_sent_q , \dut.data_sent_q ;
  (* hierconn *) wire [PlaceBits+7:0] \dut.word_q , \dut.words ;
  (* hierconn *) wire [10:0] \dut.unanswered_q ;

  // The places in their beats of the word at hand, and of the burst's first.
  logic [3:0] place, first_place;
  logic       half_done;

  assign place = write_address_o & (BeatWords - 1);
  assign first_place = (write_address_o - \dut.word_q ) & (BeatWords - 1);
  assign half_done = address_ahead_q || data_ahead_q || \dut.word_q != 0;

  always_ff @(posedge clk_i) if (live_o) begin
    port_and_memory_agree: assert ({open_q, address_ahead_q, data_ahead_q}
        == {\dut.unanswered_q , \dut.address_sent_q , \dut.data_sent_q });
    if (!data_ahead_q) words_fill_the_beats: assert (
        beats_q == (\dut.word_q + first_place) >> PlaceBits);
    one_direction_at_a_time: assert (!(writes_q ? \dut.reading_q : \dut.writing_q ));
    if (half_done) half_done_burst_is_open: assert (
        \dut.writing_q && (!address_ahead_q || (open_q != 0 && !data_ahead_q))
        && (data_ahead_q || \dut.word_q <= \dut.words ));
    if (taken_in_halt_q) halt_leaves_one_burst: assert (
        !\dut.reading_q && (!\dut.writing_q || address_ahead_q));
  end

  // Pages and bytes, one bit wider than the bus so that nothing wraps.
  logic [BusBits:0] last_byte, page, last_page, first_page, written_page;
  logic [BeatBytes-1:0] gathered;  // The strobes of the beat's words so far.

  assign last_byte = mem_address_o + (mem_length_o + 1) * BeatBytes - 1;
  assign last_page = last_byte >> (PageBits + 1);
  assign gathered = ((4 << 2 * place) - 1) & ~((1 << (beats_q == 0 ? 2 * first_place : 0)) - 1);
  assign page = mem_address_o >> (PageBits + 1);
  assign first_page = region_page_i;
  assign written_page = write_address_o >> PageBits;

  (* hierconn *) wire [BeatBytes-1:0] \dut.g_beats.u_packer.strobes_q ;

  if (BeatWords == 1) begin : narrow
    always_ff @(posedge clk_i) if (live_o && offered) begin
      burst_within_its_page: assert (last_page == page);
    end
  end else begin : wide
    always_ff @(posedge clk_i) if (live_o) begin
      packer_holds_the_earlier_words: assert (
          \dut.g_beats.u_packer.strobes_q == (data_ahead_q ? 0 : gathered & ~(3 << 2 * place)));
    end
  end

  always_ff @(posedge clk_i) if (live_o) begin
    if (offered) begin
      burst_within_4_kb: assert (last_byte >> 12 == mem_address_o >> 12);
      burst_of_whole_beats: assert ((mem_address_o & (BeatBytes - 1)) == 0);
      burst_within_the_region: assert (
          page >= first_page && last_page - first_page < region_pages_i);
    end
    if (mem_wvalid_o) begin
      last_beat_matches_the_length: assert (mem_wlast_o == (beats_q == mem_length_o));
      no_beat_after_the_last: assert (!data_ahead_q);
      if (mem_wstrb_o != 0) begin
        strobes_only_where_aimed: assert (written_page < region_pages_i
            && mem_address_o + beats_q * BeatBytes + 2 * place
               == (first_page << (PageBits + 1)) + 2 * write_address_o);
        strobes_only_for_the_words: assert (mem_wstrb_o == gathered);
        word_is_in_its_place: assert (16'(mem_wdata_o >> 16 * place) == write_word_i);
      end
    end
    if (half_done) begin
      burst_holds_until_both_halves_end: assert ($stable({mem_address_o, mem_length_o}));
    end
    if (address_ahead_q) one_address_for_each_write: assert (!offered);
    if (!idle_o && open_q == 0) address_waits_for_no_ready: assert (offered);
    if ((mem_awvalid_o || address_ahead_q) && !data_ahead_q && (write_valid_i || halt_i)) begin
      data_waits_for_no_ready: assert (
          mem_wvalid_o || (place != BeatWords - 1 && !mem_wlast_o && (write_ready_o || halt_i)));
    end
    if (idle_o) begin
      idle_means_all_answered: assert (open_q == 0 && !offered && !mem_wvalid_o && beats_q == 0);
    end

    if (halt_i) halt_drains_and_writes_nothing: assert (mem_rready_o && mem_wstrb_o == 0);
    if (taken_in_halt_q) halt_ends_after_one_burst: assert (!offered);
    if ($past(halt_i && idle_o)) halt_starts_nothing: assert (idle_o);

    if (!$past(clear_faults_i)) begin
      bus_error_is_remembered: assert (bus_error_o == $past(bus_error_o
          || (mem_rvalid_i && mem_read_error_i) || (mem_bvalid_i && mem_write_error_i)));
      if ($past(out_of_region_o || (write_over && beat_taken && !halt_i && mem_wstrb_o == 0))) begin
        stray_write_is_remembered: assert (out_of_region_o);
      end
    end else begin
      start_clears_the_faults: assert (!bus_error_o && !out_of_region_o);
    end

    data_before_address: cover (data_ahead_q && write_over);
    address_before_data: cover (address_ahead_q && write_over && beats_q == 2);
    three_bursts_open: cover (open_q == 3);
    write_outside_the_region: cover (beat_taken && !halt_i && mem_wstrb_o == 0);
    halt_in_mid_burst: cover (halt_i && !$past(halt_i) && beats_q != 0 && !data_ahead_q);
    idle_after_a_halt: cover (taken_in_halt_q && idle_o);
  end
endmodule
