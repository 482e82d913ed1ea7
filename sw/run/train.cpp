#include "sw/run/train.h"

#include "sw/learn/learner.h"
#include "sw/run/defaults.h"
#include "sw/run/plan.h"

namespace cascore {

Training::Training(const Problem& problem, const Choices& choices, std::uint64_t seed,
                   const std::vector<SourceModel>& sources)
    : settings_(resolve_settings(choices, problem, {.has_sources = !sources.empty()})),
      data_(prepare(problem, settings_.preparation(), seed)),
      rows_(data_, settings_, data_.notes),
      job_{.parameters = {},
           .train = rows_.train(),
           .validation = rows_.validation(),
           .sources = offer_all(sources, data_.encoding, settings_.unit, settings_.formats(),
                                data_.notes)} {
  plan_run(job_, settings_, choices, data_, seed, data_.notes);
}

Model Training::learn() const {
  const Outcome outcome = cascore::learn(job_, settings_.formats());
  Model model{data_.encoding, outcome.network};
  const EncodedRows& held_out = data_.validation;
  if (model.encoding.task == Task::kClassify) {
    model.calibration = calibrate(evaluate(outcome.validated_network(), held_out.samples.inputs),
                                  held_out.answers.classes, settings_.balance);
  }
  return model;
}

}  // namespace cascore
