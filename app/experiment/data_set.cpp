#include "app/experiment/data_set.h"

#include <fmt/format.h>

#include "sw/base/input_error.h"
#include "sw/data/builtin_problems.h"
#include "sw/data/categories.h"
#include "sw/data/read_table.h"

namespace cascore {
namespace {

namespace fs = std::filesystem;

Table load_rows(const std::string& name, const DataSpec& spec,
                const std::optional<fs::path>& folder) {
  const bool is_file = !is_builtin_problem(name);
  if (is_file && !(folder && fs::exists(*folder / name))) {
    throw InputError(fmt::format(
        "cannot find {}; give --data the folder that holds {} (--print shows what it must be)",
        (folder.value_or("") / name).string(), name));
  }
  Table table = load_table(is_file ? (*folder / name).string() : name);
  for (const auto& [column, values] : spec.where) {
    const std::size_t position = table.resolve_column(column, "where");
    const LabelMatcher matcher(table.columns[position], values);
    Rows kept = table.all_rows();
    std::erase_if(kept,
                  [&](std::size_t row) { return matcher.match(row) == LabelMatcher::kNoMatch; });
    if (kept.empty()) {
      throw InputError(fmt::format("{}: `where` leaves no row, as none has the value {}",
                                   table.place(position), fmt::join(values, " or ")));
    }
    table = table.select_rows(kept);
  }
  return table;
}

}  // namespace

DataSet::DataSet(const DataSpec& spec, const std::optional<fs::path>& folder)
    : problem_(make_problem(load_rows(spec.data, spec, folder), spec.schema)),
      default_goal_(is_builtin_problem(spec.data) ? Goal::kFit : Goal::kGeneralize),
      test_fraction_(spec.test_fraction) {
  if (spec.test) {
    problem_.test = load_rows(*spec.test, spec, folder);
  } else if (Figure::is_named_by(spec.data)) {
    figure_.emplace(spec.data);
  }
}

Problem DataSet::problem_for(std::uint64_t seed) const {
  Problem problem = problem_;
  if (test_fraction_ > 0) {
    const RowSplit rows = split_rows(problem_, {.holdout_fraction = test_fraction_}, seed);
    problem.data = problem_.data.select_rows(rows.training);
    if (!rows.held_out.empty()) problem.test = problem_.data.select_rows(rows.held_out);
  } else if (figure_) {
    problem.test = figure_->random_points(kShapeTestPoints, seed);
  }
  return problem;
}

}  // namespace cascore
