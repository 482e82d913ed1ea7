#pragma once

#include <string>
#include <vector>

#include "app/sweep/ranking.h"
#include "sw/data/text_table.h"

namespace cascore {

/// The table for a person: a row for each point.
std::vector<TextColumn> columns_of(const Ranking& ranking);

/// The same rows in full precision. Nothing in them depends on where or when the runs took place.
std::string ranking_csv(const Ranking& ranking);

/// `KEY=VALUE KEY=VALUE` for a point, given by its place in the grid.
std::string point_name(const Ranking& ranking, std::size_t point);

/// A sentence that says what the Pareto front compares.
std::string front_text(const Ranking& ranking);

/// A sentence that names the smallest chip, or says that there is none; empty without `max_error`.
std::string verdict_text(const Ranking& ranking);

/// A sentence for each point that was refused.
std::vector<std::string> refusal_texts(const Ranking& ranking);

}  // namespace cascore
