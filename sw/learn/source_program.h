#pragma once

#include <Eigen/Core>
#include <vector>

#include "sw/learn/network.h"

namespace cascore {

/// One weighted sum over consecutive slots, and the slot that it goes to.
struct Dot {
  int slot = 0;
  int first = 0;
  Function function = Function::kLinear;
  std::vector<double> weights;
};

/// A source network, nested ones included, as flat lists that lanes can run in lockstep.
///
/// Slot 0 is the bias, the inputs follow, and the outputs are last. `forward` fills the slots from
/// the inputs. `backward` starts with an error in each output slot and, last slot first, replaces
/// each slot by the sum of what flows back into it times its slope.
struct SourceProgram {
  int inputs = 0;
  int outputs = 0;
  int slots = 0;
  std::vector<Dot> forward;
  std::vector<Dot> backward;
  /// The weight that a covariance's sign gets: 1 / outputs, in the weight format.
  double share = 1;
  /// The start weights of the first copy: a row for the bias and each input of the new net, and a
  /// column for each input of the source.
  Eigen::MatrixXd direct_wiring;

  [[nodiscard]] int first_output() const { return slots - outputs; }
};

SourceProgram compile(const Network& source);

}  // namespace cascore
