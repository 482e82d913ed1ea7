/// The neuron-addition logic. The solver picks `watched`, so what holds of that candidate holds of
/// every one.
module neuron_addition_proof (
  input logic clk_i,
  input logic rst_ni,
  input logic start_i, new_contest_i, score_valid_i, add_i,
  input cascore_pkg::mean_t   score_i,
  input cascore_pkg::source_t source_i,
  input cascore_pkg::index_t  width_i
);
  (* anyconst *) logic [cascore_pkg::PoolBits-1:0]      watched;
  (* anyconst *) logic [cascore_pkg::RegInputsBits-1:0] inputs_i;
  (* anyconst *) logic [cascore_pkg::HiddenBits-1:0]    layer_width_i;

  logic restart_i, live_o;
  logic [cascore_pkg::PoolBits-1:0]   winner_o, scores_q;
  logic [cascore_pkg::HiddenBits-1:0] hidden_o;
  cascore_pkg::source_t winner_source_o, watched_source_q;
  cascore_pkg::mean_t   winner_merit_o, winner_error, watched_score_q;
  cascore_pkg::index_t  units_o, fan_in_o;
  logic                 in_contest_q;

  assign winner_error = ~winner_merit_o;
  assign restart_i = start_i || !rst_ni;

  cascore_neuron_addition dut (.*);
  // Yosys joins this wire to the register of that name.
  (* hierconn *) wire [cascore_pkg::PoolBits-1:0] \dut.candidate_q ;

  reset_rules reset (.*);

  always_ff @(posedge clk_i) begin
    if (score_valid_i) scores_q <= scores_q + 1'b1;
    if (score_valid_i && scores_q == watched) begin
      {watched_score_q, watched_source_q} <= {score_i, source_i};
    end
    if (new_contest_i) {in_contest_q, scores_q} <= {1'b1, cascore_pkg::PoolBits'(0)};
    if (restart_i) in_contest_q <= 1'b0;
  end

  always_comb begin
    assume (inputs_i <= cascore_pkg::MaxInputs && layer_width_i >= 1);
    if (score_valid_i) assume (in_contest_q && !new_contest_i && scores_q < cascore_pkg::MaxPool);
    if (add_i) assume (width_i >= 1 && units_o + width_i + 0 <= cascore_pkg::MaxUnits);
  end

  always_ff @(posedge clk_i) if (live_o) begin
    if (in_contest_q) every_score_is_counted: assert (\dut.candidate_q == scores_q);
    if (in_contest_q && scores_q != 0) winner_is_a_candidate: assert (winner_o < scores_q);
    if (in_contest_q && watched < scores_q) begin
      no_candidate_is_better: assert (winner_error <= watched_score_q);
      if (watched < winner_o) first_of_equals_wins: assert (winner_error < watched_score_q);
      if (watched == winner_o) winner_keeps_its_score_and_source: assert (
          winner_error == watched_score_q && winner_source_o == watched_source_q);
    end
    if (!$past(score_valid_i || restart_i)) begin
      winner_stays_until_a_score: assert ($stable({winner_o, winner_source_o}));
      error_is_zero_before_a_score: assert (
          winner_merit_o == ($past(new_contest_i) ? cascore_pkg::MeanBits'(-1)
                                                  : $past(winner_merit_o)));
    end

    if ($past(restart_i)) begin
      net_starts_without_neurons: assert (
          hidden_o == 0 && units_o == inputs_i + 1 && fan_in_o == units_o);
    end else if ($past(add_i)) begin
      one_recruit_is_added: assert (
          hidden_o == $past(hidden_o) + 1'b1 && units_o == $past(units_o) + $past(width_i));
      layer_closes_when_full: assert (
          fan_in_o == (units_o - $past(fan_in_o) >= layer_width_i ? units_o : $past(fan_in_o)));
    end else begin
      net_holds_still: assert ($stable({hidden_o, units_o, fan_in_o}));
    end
    neuron_sees_all_earlier_layers: assert (
        fan_in_o > inputs_i && fan_in_o <= units_o && units_o - fan_in_o < layer_width_i);

    later_candidate_wins: cover (
        in_contest_q && scores_q == 3 && winner_o == 1 && winner_error < 0);
    tie: cover (in_contest_q && watched < scores_q && watched > winner_o
                && winner_error == watched_score_q);
    layer_of_siblings: cover (hidden_o == 2 && $past(fan_in_o != units_o) && fan_in_o == units_o);
  end
endmodule
