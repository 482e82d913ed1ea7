/// Reads the rows of the next sweep from memory, while the array works on those before.
///
/// An epoch takes its rows in a new order, and `validate` as they lie. The validation rows go with
/// the last of them. Without multipliers of its own, the validation network gets a sweep of the
/// training network just before, which meets the same weights.
/// Model twin: cascore::RowPlan.
module cascore_row_fetcher (
  input  logic                      clk_i,
  input  logic                      rst_ni,
  /* verilator lint_off UNUSEDSIGNAL */
  input  cascore_pkg::settings_t    settings_i,
  input  cascore_net_pkg::net_pass_t pass_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic                      start_i,
  input  logic                      learns_i,
  output logic                      idle_o,
  input  logic [31:0]               random_i,
  output logic                      next_random_o,

  /// The rows are in the row buffer.
  output logic                      rows_valid_o,
  input  logic                      rows_ready_i,
  output cascore_net_pkg::rows_t    rows_o,

  output logic                      start_read_o,
  output cascore_pkg::transfer_t    transfer_o,
  output logic                      read_ready_o,
  /// The row that arrives is for the validation network; the row buffer has had its last word.
  output logic                      for_validation_o,
  input  logic                      last_word_i
);
  localparam int RowBits = cascore_pkg::RowBits;
  localparam int AddressBits = cascore_pkg::AddressBits;
  localparam int LengthBits = cascore_pkg::LengthBits;
  localparam logic Own = cascore_pkg::OwnValidation != 0;

  typedef enum logic [2:0] {Idle, Keys, Plan, Scramble, Locate, Start, Take, Full} state_e;

  state_e                state_q;
  cascore_net_pkg::row_t left_q, given_q, validation_row_q, scrambled, row;
  logic [1:0]            round_q;
  logic [AddressBits-1:0] address_q;
  logic                  trains_q, learns_q, stands_in_q, validates_q, turn_q;
  logic [31:0]           key_q;
  logic                  validation_due, row_due, takes_row, waits;

  assign validation_due = left_q <= pass_i.validation_rows && !turn_q;
  assign row_due = given_q != pass_i.rows;
  assign waits = !Own && validation_due && row_due;
  assign takes_row = row_due && !waits;
  assign row = for_validation_o || stands_in_q ? validation_row_q
             : learns_q ? scrambled : given_q - 1'b1;

  assign idle_o = state_q == Idle;
  assign next_random_o =
      state_q == Keys || (state_q == Plan && left_q != 0 && takes_row && learns_i);
  assign rows_valid_o = state_q == Full;
  assign rows_o = {trains_q, learns_q, stands_in_q, validates_q, key_q};
  assign start_read_o = state_q == Start;
  assign read_ready_o = state_q == Take;

  assign transfer_o.address = address_q;
  assign transfer_o.stride = '0;
  assign transfer_o.length =
      LengthBits'(settings_i.outputs) + LengthBits'(settings_i.inputs) + 1'b1;
  assign transfer_o.count = 1;

  always_ff @(posedge clk_i) begin
    if (state_q == Keys || state_q == Scramble) round_q <= round_q == 2 ? '0 : round_q + 1'b1;

    unique case (state_q)
      Idle: if (start_i) begin
        state_q <= learns_i ? Keys : Plan;
        left_q <= pass_i.rows > pass_i.validation_rows ? pass_i.rows : pass_i.validation_rows;
        validation_row_q <= settings_i.train_rows - 1'b1;
        {given_q, round_q, turn_q} <= '0;
      end
      Keys: if (round_q == 2) state_q <= Plan;
      Plan: begin
        state_q <= left_q == 0 ? Idle : takes_row && learns_i ? Scramble : Locate;
        trains_q <= takes_row || !Own;
        learns_q <= takes_row && learns_i;
        stands_in_q <= validation_due && !Own;
        validates_q <= validation_due && Own;
        for_validation_o <= Own && !takes_row;
        key_q <= random_i;
        turn_q <= waits;
        if (!waits) left_q <= left_q - 1'b1;
        if (takes_row) given_q <= given_q + 1'b1;
        if (validation_due) validation_row_q <= validation_row_q + 1'b1;
      end
      Scramble: if (round_q == 2) state_q <= Locate;
      Locate: begin
        state_q <= learns_q && !for_validation_o && scrambled >= pass_i.rows ? Scramble : Start;
        // A row starts with its residuals, which only the pool has a use for.
        address_q <= settings_i.rows_base + AddressBits'(settings_i.outputs)
                     + AddressBits'(row) * AddressBits'(settings_i.row_stride);
      end
      Start: state_q <= Take;
      Take: if (last_word_i) begin
        state_q <= validates_q && !for_validation_o ? Locate : Full;
        for_validation_o <= validates_q;
      end
      Full: if (rows_ready_i) state_q <= Plan;
      default: ;
    endcase

    if (!rst_ni) state_q <= Idle;
  end

  cascore_row_order u_order (
    .clk_i,
    .rows_i(pass_i.rows),
    .key_valid_i(state_q == Keys),
    .key_i(random_i[RowBits-1:0]),
    .step_i(state_q == Scramble),
    .round_i(round_q),
    .row_o(scrambled)
  );
endmodule
