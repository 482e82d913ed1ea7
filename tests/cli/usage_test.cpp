// Bad usage, and problems beyond a chip: exit status 2, and a message that says what to do.

#include "tests/cli/command_line.h"

namespace cascore {
namespace {

using testing::HasSubstr;
using Usage = CommandLine;
using Limits = CommandLine;

TEST_F(Usage, HelpAndVersionSucceed) {
  for (const std::string arguments : {"--help", "--version", "train --help", "predict --help"}) {
    const Finished finished = cascore(arguments);
    EXPECT_EQ(finished.status, 0) << arguments;
    EXPECT_THAT(finished.out, HasSubstr("cascore")) << arguments;
  }
}

TEST_F(Usage, MissingAndUnknownWordsAreNamed) {
  expect_refusal("", {"train", "verify", "predict"});
  expect_refusal("learn spirals", {"learn"});
  expect_refusal("train", {"DATA"});
  expect_refusal("train spirals --speed 3", {"--speed"});
  expect_refusal("train spirals --inject", {"--inject"});
  expect_refusal("train spirals --set speed=3", {"speed", "output_decay"});
  expect_refusal("train spirals --set pool", {"KEY=VALUE"});
}

TEST_F(Usage, BadValuesShowWhatIsAllowed) {
  expect_refusal("train spirals --engine gpu", {"gpu", "fixed", "rtl"});
  expect_refusal("train spirals --chip huge", {"huge", "tiny"});
  expect_refusal("train spirals --chip absent.toml", {"absent.toml", "No such file"});
  for (const std::string lanes : {"2.5", "1e308", "nan", "\"2\""}) {
    write("odd.toml", "lanes = " + lanes);
    expect_refusal("train spirals --chip odd.toml", {"line 1", "whole number"});
  }
  write("old_mac.toml", "# Lines end in CR.\rlike = \"tiny\"\rlanes = 0\r");
  expect_refusal("train spirals --chip old_mac.toml", {"old_mac.toml, line 3", "lanes"});
  expect_refusal("train spirals --pool 0", {"pool", "from 1"});
  expect_refusal("train spirals --pool 2.5", {"whole number"});
  expect_refusal("train spirals --runs 0", {"--runs", "from 1"});
  expect_refusal("train spirals --seed 99999999999999999999", {"--seed"});
  expect_refusal("train spirals --target-error nan", {"target_error"});
  expect_refusal("train spirals --set latency=1001", {"latency", "1000"});
  expect_refusal("train spirals --set open_bursts=0", {"open_bursts", "1024"});
  expect_refusal("train spirals --set port_bits=48", {"16, 32, 64 or 128"});
}

TEST_F(Usage, OptionsThatClashAreRefusedBeforeAnyFileIsWritten) {
  expect_refusal("verify spirals --engine tlm", {"leave out --engine"});
  expect_refusal("train spirals --engine fixed --wave w.fst", {"--engine tlm"});
  expect_refusal("train spirals --wave w.txt", {".fst or .vcd"});
  expect_refusal("train spirals --wave-from 5", {"--wave"});
  expect_refusal("train spirals --wave w.fst --wave-from neuron:0", {"neuron:N"});
  expect_refusal("train spirals --wave w.fst --wave-from neuron:99", {"beyond the end"});
  expect_refusal("train spirals --wave w.fst --model w.gtkw", {"already uses"});
  EXPECT_THAT(files(), testing::IsEmpty());
}

TEST_F(Usage, BadFilesAreNamedWithThePlace) {
  write("ragged.csv", "a,b,y\n1,2,3\n4,5,6\n7,8\n1,2,3\n");
  expect_refusal("train ragged.csv", {"ragged.csv", "4"});
  expect_refusal("train absent.csv", {"absent.csv"});
  expect_refusal("predict absent.json spirals", {"absent.json"});
  expect_refusal("predict . spirals", {"folder"});
  expect_refusal("train spirals --model absent/net.json", {"absent/net.json", "cannot write"});
}

TEST_F(Usage, AWorkersRefusalReachesTheUser) {
  expect_refusal("train spirals --pool 65 --runs 4 --jobs 2", {"65 candidates"});
}

TEST_F(Limits, Inputs) {
  write_table("most.csv", 20, 31);
  write_table("more.csv", 20, 32);
  write_table("many.csv", 20, 257);
  EXPECT_EQ(cascore("verify most.csv --chip tiny --max-hidden 1").status, 0);
  expect_refusal("train more.csv --chip tiny", {"32 inputs", "holds 31", "--chip base"});
  expect_refusal("train many.csv", {"257 inputs", "holds 256", "--ignore", "--engine float"});
  EXPECT_EQ(cascore("train many.csv --engine float --max-hidden 1").status, 0);
}

TEST_F(Limits, Outputs) {
  write_table("most.csv", 200, 2, 32);
  write_table("more.csv", 200, 2, 33);
  EXPECT_EQ(cascore("train most.csv --max-hidden 1").status, 0);
  expect_refusal("train more.csv", {"33 outputs", "holds 32", "--task regress"});
}

TEST_F(Limits, Rows) {
  write_table("most.csv", 4095, 1);
  write_table("more.csv", 4096, 1);
  EXPECT_EQ(cascore("train most.csv --chip tiny --max-hidden 1").status, 0);
  expect_refusal("train more.csv --chip tiny", {"4096 rows", "holds 4095", "--chip base"});
}

TEST_F(Limits, CandidatesNeuronsAndPrecision) {
  EXPECT_EQ(cascore("train parity3 --pool 64 --max-hidden 128").status, 0);
  expect_refusal("train parity3 --pool 65", {"holds 64", "--pool"});
  expect_refusal("train parity3 --max-hidden 129", {"holds 128", "--max-hidden"});
  expect_refusal("train parity3 --set patience=129", {"holds 128", "patience"});
  expect_refusal("train parity3 --target-error 1e-6", {"finer than", "--engine float"});
}

TEST_F(Limits, Memory) {
  write_table("long.csv", 4000, 8);
  write_table("large.csv", 4000, 20);
  expect_refusal("train large.csv --chip tiny", {"bytes of memory", "131072", "--chip base"});
  expect_refusal("train long.csv --chip tiny --max-hidden 6", {"holds 5 neurons", "--max-hidden"});
  const Finished lowered = cascore("train long.csv --chip tiny");
  EXPECT_EQ(lowered.status, 0);
  EXPECT_THAT(lowered.err, HasSubstr("holds 5 neurons"));
}

}  // namespace
}  // namespace cascore
