#pragma once

#include <cstdint>

namespace cascore {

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

/// Everything that steers a run, in the form in which the chip's registers hold it.
/// Errors, decays and the ridge are on the scale of a *mean*: see mean_shift().
struct Parameters {
  Shape shape;
  bool hinge = false;  ///< An output beyond its target has no error.

  double ridge = 0;
  int sweeps = 0;

  int window = 0;  ///< Epochs between two looks at the progress.
  Descent output;
  Descent candidate;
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
};

}  // namespace cascore
