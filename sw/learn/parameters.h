#pragma once

#include <cstdint>
#include <optional>

#include "sw/learn/generated/codes.h"

namespace cascore {

/// What a neuron makes of its weighted sum. The chip has the first two.
enum class Function : std::uint8_t {
  kLinear,
  kTanh,
  kSigmoid,   ///< The logistic function less 0.5.
  kGaussian,  ///< exp(-sum^2 / 2)
  // But for kRelu, the rest only come with imported nets. See imported_function().
  kClipped,   ///< The sum, limited to -1..1.
  kStep,      ///< -1 below zero, and 1 from there.
  kStepwise,  ///< Five straight pieces along tanh.
  kElliott,   ///< sum / (1 + |sum|)
  kSine,
  kRelu,
  kLeakyRelu,  ///< With a slope of 0.01 below zero.
};

/// The size of a learning problem. Validation rows follow the training rows.
struct Shape {
  int inputs = 0;
  int outputs = 0;
  int train_rows = 0;
  int validation_rows = 0;

  [[nodiscard]] constexpr int rows() const { return train_rows + validation_rows; }
  /// The units that exist before any neuron is added: the bias and the inputs.
  [[nodiscard]] constexpr int first_units() const { return 1 + inputs; }
};

/// How one kind of descent, of the output weights or of a candidate pool, starts and ends.
struct Descent {
  double first_step = 0;
  int progress_shift = 0;  ///< Descent ends when a window changes its measure by 2^-shift or less.
  int max_windows = 0;
};

/// The source networks that compete with single neurons in KBCC.
struct SourcePool {
  int count = 0;
  int copies = 1;  ///< Candidates for each source. The first starts wired directly.
  double first_step = 0;
  /// The net stops growing at this many units, since a wide source might not fit. 0 means never.
  int unit_limit = 0;
};

/// The last stage: no more neurons, and learning sample by sample with a frozen step.
struct Streaming {
  static constexpr int kLargestStepShift = 4;
  int shift = 0;     ///< The step size is 2^-(4 + shift).
  double decay = 0;  ///< Times 2^-4, the part of each weight that leaks away with each sample.
};

/// Where a run takes over a net that is already in the weight table.
struct Resumption {
  int hidden = 0;
  int best_hidden = 0;
  double best_error = 0;
  std::int64_t epochs = 0;
};

/// One phase of Cascade-Correlation as Fahlman and Lebiere ran it.
struct QuickpropPhase {
  double epsilon = 0;
  double decay = 0;
  double change_threshold = 0;  ///< A smaller relative change does not renew the patience.
  int patience = 0;
  int max_epochs = 0;
};

/// Replaces the chip's methods by those of the published CC and KBCC: random start weights,
/// sigmoid outputs, Quickprop and patience. Floating point only.
struct Published {
  QuickpropPhase output;
  QuickpropPhase candidate;
  double source_epsilon = 0;
};

/// CBP in which every weight learns, row by row. docs/settings.md explains each member.
struct WholeNet {
  double step = 0;  ///< A power of two, like `progress` and `least_gain`.
  int round_epochs = 0;
  int max_rounds = 0;
  int first_neurons = 0;
  double progress = 0;
  double least_gain = 0;
  /// Start weights from an input, and from a neuron, lie within these of zero.
  double input_range = 0;
  double neuron_range = 0;
  /// Each of these is scaled by the Restraint.
  double input_noise = 0;
  double dropout = 0;
  double l1_decay = 0;
  double l2_decay = 0;
};

/// Everything that steers a run, in the form in which the chip's registers hold it.
/// Errors, decays and the ridge are on the scale of a *mean*: see mean_shift(). Only whole-net
/// descent has a divider, so its errors are plain averages.
struct Parameters {
  Shape shape{};
  bool hinge = false;  ///< An output beyond its target has no error.

  double ridge = 0;
  int sweeps = 0;

  int window = 0;  ///< Epochs between two looks at the progress.
  Descent output{};
  Descent candidate{};
  double output_decay = 0;  ///< On weights into outputs.
  double input_decay = 0;   ///< On weights into hidden neurons.

  int pool = 0;
  int max_hidden = 0;
  int layer_width = 0;  ///< Neurons of one layer do not see each other; 1 gives a full cascade.
  int start_shift = 0;  ///< Start weights lie within about 4 / 2^shift / sqrt(fan-in).
  std::uint32_t random_state = 0;

  double score_threshold = 0;  ///< Zero is never met.
  double target_error = 0;     ///< Zero is never met.
  int patience = 0;            ///< Neurons that may be added without a better validation error.

  /// Candidates maximise their covariance with the error (CC), not lower the error itself (CBP).
  bool correlate = false;
  Function unit = Function::kTanh;  ///< Of single neurons. Any other needs floating point.
  SourcePool sources{};
  std::optional<Published> published{};
  /// Half of the pool joins the deepest layer, and the rest starts a new one. Not on a chip.
  bool siblings = false;
  /// Takes the place of the pool. Patience then counts rounds.
  std::optional<WholeNet> whole_net{};

  Stages stages = Stages::kGrow;  ///< A run that only streams does so on the resumed best net.
  Streaming streaming{};
  Resumption resume{};
  int pause_at = 0;  ///< Pauses once this many neurons are installed; 0 means never.
};

}  // namespace cascore
