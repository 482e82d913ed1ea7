#pragma once

#include <floatfann.h>

#include <memory>
#include <stdexcept>
#include <string>

#include "sw/learn/samples.h"

namespace cascore {

/// A net in FANN's own library, which is the authority on its files.
class Libfann {
 public:
  explicit Libfann(fann* net) : net_(net, &fann_destroy) {
    if (net == nullptr) throw std::runtime_error("libfann has no net");
  }
  explicit Libfann(const std::string& path) : Libfann(fann_create_from_file(path.c_str())) {}

  [[nodiscard]] fann* get() const { return net_.get(); }

  [[nodiscard]] RowMatrix run(RowMatrix inputs) const {
    if (inputs.cols() != fann_get_num_input(get())) throw std::runtime_error("wrong input count");
    RowMatrix outputs(inputs.rows(), fann_get_num_output(get()));
    for (Eigen::Index row = 0; row < inputs.rows(); ++row) {
      std::copy_n(fann_run(get(), &inputs(row, 0)), outputs.cols(), &outputs(row, 0));
    }
    return outputs;
  }

 private:
  std::unique_ptr<fann, decltype(&fann_destroy)> net_;
};

inline float largest_difference(const RowMatrix& one, const RowMatrix& other) {
  if (one.rows() != other.rows() || one.cols() != other.cols()) {
    throw std::runtime_error("the shapes differ");
  }
  return (one - other).cwiseAbs().maxCoeff<Eigen::PropagateNaN>();
}

}  // namespace cascore
