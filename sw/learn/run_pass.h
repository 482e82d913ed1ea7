#pragma once

// The body of Passes::run, for the one file that instantiates it for an arithmetic.

#include "sw/learn/candidate_passes.h"
#include "sw/learn/output_passes.h"
#include "sw/learn/passes.h"

namespace cascore {

template <typename Arithmetic>
PassResult Passes<Arithmetic>::run(const Pass& pass, RowView<typename Arithmetic::Word> rows) {
  bench_.rows = rows;
  bench_.result = {};
  bench_.result.random_state = pass.random_state;
  bench_.saturated.setZero();
  bench_.sums.errors.clear();

  OutputPasses<Arithmetic> outputs(bench_);
  CandidatePasses<Arithmetic> candidates(bench_);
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
  }
  bench_.result.saturations += bench_.arithmetic.count(bench_.saturated);
  return bench_.result;
}

}  // namespace cascore
