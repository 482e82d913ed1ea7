#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "systemc/tlm/circuits.h"
#include "systemc/tlm/shared_weights.h"

namespace cascore::blocks {

/// What the sequencer writes to start a network on the row that the row buffer holds for it.
struct Sweep {
  bool learns = false;
  std::uint32_t key = 0;
};

/// What the two networks have in common: lanes between the row buffer and the shared weights.
///
/// For the pool, a network fetches its rows once and keeps them, since only it writes them. For
/// whole-net descent it takes one row at a time, and works on the shared weights' RAM.
///
///     kPass         write  a Pass of the pool
///     kResult       read   its PassResult
///     kNetPass      write  the NetOrder of the sweeps that follow
///     kSweep        write  a Sweep
///     kErrors       read   the RowErrors of those sweeps
///     kSaturations  read   of all sweeps of the run
class Lanes : public ChipBlock {
 public:
  Link row_buffer{"row_buffer"};
  WeightLink shared_weights{"shared_weights", formats()};

 protected:
  Lanes(const sc_core::sc_module_name& name, const Chip& chip, const Circuits& circuits)
      : ChipBlock(name, chip), circuits_(circuits) {}

  void begin_run() override;
  void serve(const Request& request) override;

  /// The network's own rows, as the only ones of a shape, and the first of them.
  [[nodiscard]] virtual Shape own_shape() const = 0;
  [[nodiscard]] virtual int first_row() const = 0;
  virtual SampleStream* stream() { return nullptr; }
  virtual RowErrors sweep(const Sweep& order) = 0;

  std::span<const Word> read_row(At address);
  /// Gives the array that row of the row buffer, as its row 0.
  Array& take_row(At address);
  [[nodiscard]] const Array& array() const { return *array_; }
  [[nodiscard]] const NetPass& net_pass() const { return net_pass_; }

 private:
  void run(const Pass& pass);
  void fetch_rows();
  void write_back(std::span<const Block> blocks, int first_word, int words);

  const Circuits& circuits_;
  std::vector<Word> words_;

  std::optional<Pool> pool_;
  std::optional<RowBlocks> rows_;
  bool has_fetched_ = false;
  PassFunction run_pass_;
  PassResult result_;

  std::unique_ptr<Array> array_;
  NetPass net_pass_;
  RowErrors errors_;
};

/// Solves, descends, and answers and learns the stream's samples. Besides, of its latest sweep:
///
///     kBlamed        read  the size of Array::blamed(), and then those neurons
///     kOutputErrors  read  the error of each output, if the row was a sample
///
/// RTL twin: cascore_lane.
class TrainingNetwork final : public Lanes, private SampleStream {
 public:
  Link stream_port{"stream_port"};

  TrainingNetwork(const sc_core::sc_module_name& name, const Chip& chip, const Circuits& circuits)
      : Lanes(name, chip, circuits) {}

 private:
  void serve(const Request& request) override;
  [[nodiscard]] Shape own_shape() const override;
  [[nodiscard]] int first_row() const override { return 0; }
  SampleStream* stream() override { return this; }
  RowErrors sweep(const Sweep& order) override;

  bool next(Sample& sample) override;
  void answer(std::span<const float> outputs) override;

  std::vector<float> outputs_;
  std::vector<float> output_errors_;
};

/// Scores the shared weights on the validation rows, and never learns.
/// RTL twin: cascore_validation_lane.
class ValidationNetwork final : public Lanes {
 public:
  ValidationNetwork(const sc_core::sc_module_name& name, const Chip& chip, const Circuits& circuits)
      : Lanes(name, chip, circuits) {}

 private:
  [[nodiscard]] Shape own_shape() const override;
  [[nodiscard]] int first_row() const override { return shape().train_rows; }
  RowErrors sweep(const Sweep& /*order*/) override { return take_row(At::kValidationRow).score(0); }
};

}  // namespace cascore::blocks
