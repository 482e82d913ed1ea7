#include "sw/learn/fixed_arithmetic.h"
#include "sw/learn/float_arithmetic.h"
#include "sw/learn/run_pass.h"

namespace cascore {

template class Passes<FloatArithmetic<float>>;
template class Passes<FloatArithmetic<double>>;
template class Passes<FixedArithmetic>;

}  // namespace cascore
