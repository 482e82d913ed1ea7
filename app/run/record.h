#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "app/run/magnitudes.h"
#include "systemc/engines.h"

namespace cascore {

/// What happened while a net grew: enough for a report, and small beside the rows.
struct Record {
  struct Point {
    std::int64_t epoch = 0;
    int hidden = 0;
    double rmse = 0;  ///< On the scale of the outputs.
  };

  std::vector<Point> training;    ///< Every epoch of the output weights.
  std::vector<Point> validation;  ///< Once for each size of the net.
  /// The epoch of each installation, by the number of neurons after it.
  std::map<int, std::int64_t> installed;
  /// The output weights, as a Network holds them, of each size that the net grew out of.
  std::map<int, Eigen::MatrixXd> stage_outputs;
  std::map<PassKind, std::int64_t> cycles;  ///< Empty unless the run was on a chip.
  bool stalled = false;  ///< The chip took more cycles than those, waiting for its bus.
  Magnitudes output_weights;
  Magnitudes candidate_weights;
  Magnitudes mean_errors;
};

/// Fills a Record from the passes of a job. It leaves out those of a stream.
class Recorder {
 public:
  /// The job and the record must outlive it.
  Recorder(const ChipJob& job, bool counts_cycles, Record& record);
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;

  /// A PassObserver.
  void observe(const Pass& pass, const PassResult& result, SharedWeights& table);
  /// A NetPassListener.
  void observe_net(const NetPassRecord& timed, const Array& array);

 private:
  void add_point(std::vector<Record::Point>& curve, const Pass& pass, double error, int rows);

  const Job& job_;
  Record& record_;
  Pool pool_;
  TableMap map_;
  bool counts_cycles_;
  Timing timing_;
  Ending now_;
};

}  // namespace cascore
