// `cascore sweep --slurm`, against a real Slurm of one node that each test starts and stops.

#include <csignal>
#include <cstdlib>

#include "tests/sweep/sweep_command_line.h"

namespace cascore {
namespace {

using testing::HasSubstr;

class Slurm : public SweepCommandLine {
 protected:
  void SetUp() override {
    if (const Finished usable = control("usable"); usable.status != 0) GTEST_SKIP() << usable.out;
    setenv("SLURM_CONF", cluster_.path("slurm.conf").c_str(), 1);
    const Finished started = control("start");
    ASSERT_EQ(started.status, 0) << started.err;
  }

  void TearDown() override {
    EXPECT_EQ(control("stop").status, 0);
    unsetenv("SLURM_CONF");
  }

  std::vector<std::string> queue() { return lines_of(shell("squeue --noheader -r -o %i").out); }

  /// Starts a sweep whose tasks wait in the queue until they are released.
  pid_t start_held(const std::string& sweep) {
    const pid_t process = start(sweep + " --slurm 2 --slurm-option=--hold 2>held.err");
    EXPECT_TRUE(eventually([&] { return read("held.err").contains("Slurm"); }));
    return process;
  }

 private:
  Finished control(const std::string& verb) {
    return shell("'" ONE_NODE_SLURM "' " + verb + " '" + cluster_.path("") + "'");
  }

  ScratchFolder cluster_;
};

TEST_F(Slurm, GivesTheRowsOfALocalSweep) {
  write_table("it's a $(table).csv", 80, 2, 3);
  const std::string sweep = R"(sweep "it's a \$(table).csv" --max-hidden 3 --vary lanes=2,8 )"
                            "--vary max_inputs=1,4 --runs 4 --seed 5 --max-error 20% --json ";
  const Finished cluster = cascore(sweep + "--slurm 3 --journal 'a journal' --csv slurm.csv");
  EXPECT_THAT(cluster.err, HasSubstr("submitted Slurm job"));
  EXPECT_EQ(shell("ls a*/slurm-*.log | wc -l").out, "3\n");
  EXPECT_EQ(journalled_runs(), 16);

  const auto local = rows_of(cascore(sweep + "--csv local.csv"));
  EXPECT_EQ(local.size(), 16);
  EXPECT_EQ(rows_of(cluster), local);
  EXPECT_EQ(read("slurm.csv"), read("local.csv"));

  expect_refusal("sweep parity3 --vary pool=1 --slurm 1 --slurm-option=--partition=none",
                 {"partition", "sbatch failed"});
}

TEST_F(Slurm, AKilledSweepFindsItsTasksAndReplacesALostOne) {
  const std::string sweep = "sweep parity4 --vary pool=2,4 --runs 3 --json";
  const pid_t first = start_held(sweep);
  kill(-first, SIGKILL);
  finish(first);
  const std::vector<std::string> tasks = queue();
  ASSERT_EQ(tasks.size(), 2);

  const pid_t second = start_held(sweep);
  EXPECT_TRUE(eventually([&] { return read("held.err").contains("waiting"); }));
  EXPECT_EQ(queue(), tasks);
  shell("scancel " + tasks[0] + "; scontrol release " + tasks[1]);
  EXPECT_TRUE(eventually([&] { return read("held.err").contains("Ctrl-C"); }));
  EXPECT_EQ(journalled_runs(), 3);
  EXPECT_EQ(queue().size(), 1);

  shell("scancel " + queue().at(0));
  EXPECT_EQ(finish(second).status, 1);
  EXPECT_THAT(read("held.err"), HasSubstr("3 of 6 runs did not finish"));

  const Finished third = cascore(sweep + " --slurm 2");
  EXPECT_THAT(third.err, HasSubstr("resuming: 3 of 6"));
  EXPECT_EQ(rows_of(third), rows_of(cascore(sweep)));
}

TEST_F(Slurm, CtrlCCancelsTheTasks) {
  const pid_t process = start_held("sweep parity3 --vary pool=2,4");
  EXPECT_EQ(queue().size(), 2);
  kill(-process, SIGINT);
  EXPECT_EQ(finish(process).status, 130);
  EXPECT_THAT(queue(), testing::IsEmpty());
}

}  // namespace
}  // namespace cascore
