#pragma once

#include <utility>

// The members of Passes, for the one file that instantiates them for an arithmetic.

#include "sw/learn/candidate_passes.h"
#include "sw/learn/chip_recipe.h"
#include "sw/learn/output_passes.h"
#include "sw/learn/passes.h"
#include "sw/learn/published_recipe.h"

namespace cascore {

template <typename Arithmetic>
Passes<Arithmetic>::Passes(const Arithmetic& arithmetic, const Pool& pool, RowBlocks& rows,
                           SharedWeights& table, SampleStream* stream)
    : path_(arithmetic, pool, rows, table, stream),
      recipe_(std::make_unique<ChipRecipe<Arithmetic>>(path_)) {
  if constexpr (std::is_base_of_v<RecipePolicy<Arithmetic>, PublishedRecipe>) {
    if (pool.parameters().published) recipe_ = std::make_unique<PublishedRecipe>(path_);
  }
}

template <typename Arithmetic>
PassResult Passes<Arithmetic>::run(const Pass& pass) {
  path_.result = {};
  path_.result.random_state = pass.random_state;
  path_.sums.errors.clear();

  OutputPasses outputs(path_, *recipe_);
  CandidatePasses candidates(path_, *recipe_);
  switch (pass.kind) {
    case PassKind::kSolve:
      outputs.solve(pass);
      break;
    case PassKind::kOutputs:
      outputs.descend(pass);
      break;
    case PassKind::kValidate:
      outputs.validate(pass);
      break;
    case PassKind::kResiduals:
      outputs.store_residuals(pass);
      break;
    case PassKind::kSeed:
      candidates.seed(pass);
      break;
    case PassKind::kCandidates:
      candidates.descend(pass);
      break;
    case PassKind::kInstall:
      candidates.install(pass);
      break;
    case PassKind::kRecall:
      candidates.recall(pass);
      break;
    case PassKind::kReceive:
      outputs.receive();
      break;
    case PassKind::kAnswer:
      outputs.answer(pass);
      break;
    default:  // The rest belong to whole-net descent.
      std::unreachable();
  }
  return path_.result;
}

}  // namespace cascore
