/// Solves the normal equations for one output by Gauss-Seidel sweeps, leaving the weights in lane
/// 0. This is the pseudo-inverse.
///
/// A row of the equations holds a unit's mean products with the targets, then with the units. The
/// solver multiplies it by the weights, with -1 for its own target, which gives the excess. In
/// place of a division it shifts the excess by the length of the diagonal entry. That takes
/// between half and all of the exact step, so the sweeps still converge.
/// Model twin: cascore::FixedArithmetic::solve.
module cascore_solver (
  input  logic                    clk_i,
  input  logic                    rst_ni,
  input  logic                    start_i,
  output logic                    done_o,
  /* verilator lint_off UNUSEDSIGNAL */
  input  cascore_pkg::settings_t settings_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  cascore_pkg::index_t     output_i,
  input  cascore_pkg::index_t     units_i,

  output logic                    start_read_o,
  input  logic                    read_valid_i,
  output logic                    read_ready_o,
  /// The word that arrives, above the one before it.
  input  cascore_pkg::entry_t     read_entry_i,

  output cascore_pkg::ram_read_t  read_o,
  input  cascore_pkg::weight_t    weight_i,
  output cascore_pkg::ram_write_t write_o,
  output logic                    saturated_o
);
  localparam int WordBits = cascore_pkg::WordBits;
  localparam int MeanBits = cascore_pkg::MeanBits;
  localparam int WeightBits = cascore_pkg::WeightBits;
  localparam int IndexBits = cascore_pkg::IndexBits;
  localparam int Bits = cascore_pkg::SolverBits;
  // Two cycles for the last product to arrive, and one for each bit that the diagonal can have.
  localparam int DivideCycles = 2 + MeanBits;

  typedef enum logic [2:0] {Idle, Fetch, Low, High, Divide, Apply} state_e;

  state_e                                 state_q;
  logic [cascore_pkg::RegSweepsBits-1:0] sweep_q;
  cascore_pkg::index_t                    row_q, column_q;
  logic                                   targets_q;  // The column is a target, not a unit.
  logic [5:0]                             cycle_q;
  logic [1:0]                             valid_q;

  logic [MeanBits-1:0]                    entry, diagonal_q;
  logic signed [MeanBits-1:0]             entry_q;
  cascore_pkg::weight_t                   weight, weight_q, inverted_own_q, moved;
  logic signed [MeanBits+WeightBits-1:0]  product_q;
  logic signed [Bits-1:0]                 excess_q;
  logic                                   round_up_q, diagonal, last_column, take;

  assign start_read_o = state_q == Fetch;
  assign read_ready_o = state_q == Low || state_q == High;
  assign take = state_q == High && read_valid_i;
  assign last_column = column_q + 1'b1 == (targets_q ? IndexBits'(settings_i.outputs) : units_i);

  always_ff @(posedge clk_i) begin
    done_o <= 1'b0;
    unique case (state_q)
      Idle: if (start_i) begin
        state_q <= Fetch;
        sweep_q <= 1;
      end
      Fetch: begin
        state_q <= Low;
        row_q <= '0;
        column_q <= '0;
        targets_q <= 1'b1;
      end
      Low: if (read_valid_i) state_q <= High;
      High: if (read_valid_i) begin
        state_q <= last_column && !targets_q ? Divide : Low;
        column_q <= last_column ? '0 : column_q + 1'b1;
        targets_q <= targets_q ^ last_column;
        cycle_q <= 1;
      end
      Divide: begin
        cycle_q <= cycle_q + 1'b1;
        if (cycle_q == 6'(DivideCycles)) state_q <= Apply;
      end
      Apply: begin
        state_q <= Low;
        row_q <= row_q + 1'b1;
        if (row_q + 1'b1 == units_i) begin
          state_q <= sweep_q == settings_i.sweeps ? Idle : Fetch;
          done_o <= sweep_q == settings_i.sweeps;
          sweep_q <= sweep_q + 1'b1;
        end
      end
      default: ;
    endcase

    if (!rst_ni) begin
      state_q <= Idle;
      done_o <= 1'b0;
    end
  end

  assign read_o.valid = state_q == Low;
  assign read_o.index = column_q;
  assign diagonal = !targets_q && column_q == row_q;
  assign entry = diagonal ? read_entry_i + MeanBits'(settings_i.ridge) : read_entry_i;

  always_comb begin
    if (targets_q) weight = column_q == output_i ? -(1 << cascore_pkg::WeightFraction) : '0;
    else if (sweep_q == 1 && column_q >= row_q) weight = '0;  // Not written yet.
    else weight = weight_i;
  end

  always_ff @(posedge clk_i) begin
    valid_q <= {valid_q[0], take};
    if (take) begin
      entry_q <= entry;
      weight_q <= weight;
    end
    if (valid_q[0]) product_q <= entry_q * weight_q;

    if (take && diagonal) begin
      diagonal_q <= entry;
      inverted_own_q <= ~weight;
    end

    if (state_q == Fetch || state_q == Apply) begin
      excess_q <= '0;
    end else if (valid_q[1]) begin
      excess_q <= excess_q + Bits'(product_q);
    end else if (state_q == Divide && !valid_q[0] && diagonal_q != 0) begin
      diagonal_q <= diagonal_q >> 1;
      excess_q <= excess_q >>> 1;
      round_up_q <= excess_q[0];
    end
  end

  // The weight less the rounded excess, as ~(~weight + excess). An excess beyond twice the weight's
  // range saturates it whatever the sum is, so only its low bits go through the adder.
  logic [WeightBits+2:0] difference;
  logic                  negative, beyond;

  assign negative = excess_q[Bits-1];
  assign beyond = excess_q[Bits-1:WeightBits+1] != {(Bits - WeightBits - 1){negative}};
  assign difference = ~({{3{inverted_own_q[WeightBits-1]}}, inverted_own_q}
                        + {negative, excess_q[WeightBits+1:0]} + (WeightBits + 3)'(round_up_q));

  cascore_saturate #(.InBits(WeightBits + 4), .OutBits(WeightBits)) u_weight (
    .valid_i(state_q == Apply),
    .value_i({beyond ? {!negative, negative} : {2{difference[WeightBits+2]}},
              difference[WeightBits+1:0]}),
    .value_o(moved),
    .saturated_o
  );

  assign write_o.valid = state_q == Apply;
  assign write_o.lane = '0;
  assign write_o.index = row_q;
  // Nothing reads the state word; this is the one that the load engine offers too.
  assign write_o.entry = {read_entry_i[WordBits+:WordBits], WordBits'(moved)};
endmodule
