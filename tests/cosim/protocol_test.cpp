// Each rule of the protocol checker can fail: a core that breaks it is made up here, pin by pin.

#include <gmock/gmock.h>

#include <functional>

#include "sw/chip/chip.h"
#include "tb/checkers/mismatch.h"
#include "tb/checkers/protocol_checker.h"

namespace cascore {
namespace {

/// A test that is its own core: it sets the pins of both sides, and ticks.
class Protocol : public testing::Test, protected PinLevels, private Core {
 protected:
  Protocol() : Core(bind(32)) { restart(); }

  void restart() {
    static_cast<PinLevels&>(*this) = {};
    checker_ = {};
    rst_ni = observe_busy_o = 1;
    mem_arsize_o = mem_awsize_o = mem_arprot_o = mem_awprot_o = 2;
    mem_arburst_o = mem_awburst_o = 1;
    mem_arcache_o = mem_awcache_o = 3;
  }

  void tick() { checker_.watch(*this); }

  /// One cycle with a handshake on a channel.
  void transfer(std::uint8_t& valid, std::uint8_t& ready) {
    valid = ready = 1;
    tick();
    valid = ready = 0;
  }

  void write_register(Reg reg, std::uint32_t value) {
    reg_awaddr_i = static_cast<std::uint8_t>(reg);
    reg_wdata_i = value;
    transfer(reg_wvalid_i, reg_wready_o);
    transfer(reg_awvalid_i, reg_awready_o);
    transfer(reg_bvalid_o, reg_bready_i);
  }

  /// The next cycle must break the rule. A fresh checker follows.
  void expect_violation(const std::string& channel, const std::string& rule) {
    try {
      tick();
      ADD_FAILURE() << channel << " passes: " << rule;
    } catch (const MismatchFound& found) {
      EXPECT_THAT(found.mismatch.where, testing::HasSubstr(channel));
      EXPECT_THAT(found.mismatch.reference, testing::HasSubstr(rule));
    }
    restart();
  }

  std::function<void()> logic_ = [] {};

 private:
  void evaluate() override { logic_(); }
  void open_trace(const std::string& /*path*/) override {}
  void trace(std::uint64_t /*time*/) override {}
  void close_trace() override {}
  void flip_bit(const std::string& /*scope*/, const char* /*ram*/, int /*index*/,
                int /*bit*/) override {}

  ProtocolChecker checker_;
};

TEST_F(Protocol, EveryChannelMustHoldStillWhileItWaits) {
  struct Channel {
    const char* name;
    std::uint8_t& valid;
    std::uint8_t& payload;
  };
  for (const auto& [name, valid, payload] : {Channel{"memory AR", mem_arvalid_o, mem_arlen_o},
                                             {"memory AW", mem_awvalid_o, mem_awlen_o},
                                             {"memory W", mem_wvalid_o, mem_wlast_o},
                                             {"memory R", mem_rvalid_i, mem_rlast_i},
                                             {"memory B", mem_bvalid_i, mem_bresp_i},
                                             {"register AR", reg_arvalid_i, reg_araddr_i},
                                             {"register AW", reg_awvalid_i, reg_awaddr_i},
                                             {"register W", reg_wvalid_i, reg_wstrb_i},
                                             {"register R", reg_rvalid_o, reg_rresp_o},
                                             {"register B", reg_bvalid_o, reg_bresp_o},
                                             {"sample", sample_tvalid_i, sample_tlast_i},
                                             {"answer", answer_tvalid_o, answer_tlast_o}}) {
    for (const bool withdraws : {true, false}) {
      transfer(reg_arvalid_i, reg_arready_o);
      transfer(reg_awvalid_i, reg_awready_o);
      transfer(reg_wvalid_i, reg_wready_o);
      valid = 1;
      tick();
      (withdraws ? valid : payload) ^= 1U;
      expect_violation(name, withdraws ? "VALID stays high" : "holds still");
    }
  }
}

TEST_F(Protocol, EveryWordOfABeatMustHoldStillWhileItWaits) {
  for (const bool writes : {true, false}) {
    (writes ? mem_wvalid_o : mem_rvalid_i) = 1;
    tick();
    (writes ? mem_wdata_o : mem_rdata_i) ^= 1U << 31U;
    expect_violation(writes ? "memory W" : "memory R", "holds still");
  }
}

TEST_F(Protocol, ABurstMustHaveFullBeatsAndTheDocumentedAttributes) {
  const auto expect_each = [&](const char* channel, std::uint8_t& valid, std::uint8_t& ready,
                               const std::vector<std::uint8_t*>& pins) {
    for (std::uint8_t* pin : pins) {
      valid = ready = 1;
      *pin ^= 1U;
      expect_violation(channel, pin == pins.front() ? "as wide as the port" : "as documented");
    }
  };
  expect_each(
      "memory AR", mem_arvalid_o, mem_arready_i,
      {&mem_arsize_o, &mem_arburst_o, &mem_arprot_o, &mem_arid_o, &mem_arcache_o, &mem_arlock_o});
  expect_each(
      "memory AW", mem_awvalid_o, mem_awready_i,
      {&mem_awsize_o, &mem_awburst_o, &mem_awprot_o, &mem_awid_o, &mem_awcache_o, &mem_awlock_o});
}

TEST_F(Protocol, ValidMustBeLowInReset) {
  rst_ni = 0;
  answer_tvalid_o = 1;
  tick();
  expect_violation("answer", "in reset");
}

TEST_F(Protocol, ValidMustNotWaitForReady) {
  logic_ = [this] { mem_awvalid_o = mem_awready_i; };
  const auto idle = [this] {
    for (int cycle = 0; cycle < 100; ++cycle) tick();
  };
  EXPECT_THROW(idle(), MismatchFound);
}

TEST_F(Protocol, ABurstMustBeAlignedAndKeepWithin4KBAndTheRegion) {
  for (const auto& [address, rule] :
       {std::pair{0x202, "whole beat"}, {0xffc, "4 KB"}, {0x1fc, "region"}, {0x13fc, "region"}}) {
    write_register(Reg::kRegionPage, 1);
    write_register(Reg::kRegionPages, 9);
    mem_awlen_o = 1;
    mem_awaddr_o = 0x13f8;
    transfer(mem_awvalid_o, mem_awready_i);
    mem_awaddr_o = address;
    mem_awvalid_o = mem_awready_i = 1;
    expect_violation("memory AW", rule);
  }
}

TEST_F(Protocol, TheRegionIsTheFirstPageAgainOnceResetHasEndedTheRun) {
  write_register(Reg::kRegionPage, 1);
  write_register(Reg::kCommand, static_cast<int>(Command::kReset));
  mem_araddr_o = 0x200;
  mem_rlast_i = 1;
  transfer(mem_arvalid_o, mem_arready_i);
  transfer(mem_rvalid_i, mem_rready_o);
  observe_busy_o = 0;
  tick();
  observe_busy_o = mem_arvalid_o = mem_arready_i = 1;
  expect_violation("memory AR", "region");
}

TEST_F(Protocol, OnlySoManyReadsMayBeOpen) {
  mem_arvalid_o = mem_arready_i = 1;
  for (int read = 0; read < 1024; ++read) tick();
  expect_violation("memory AR", "unanswered");
}

TEST_F(Protocol, BurstsMustSoonStopAfterAbortResetOrAnError) {
  const auto expect_four_more = [this] {
    mem_arvalid_o = mem_arready_i = 1;
    for (int read = 0; read < 4; ++read) tick();
    expect_violation("memory AR", "at most four");
  };
  for (const Command command : {Command::kAbort, Command::kReset}) {
    write_register(Reg::kCommand, static_cast<int>(command));
    expect_four_more();
  }
  transfer(mem_arvalid_o, mem_arready_i);
  mem_rresp_i = 2;
  transfer(mem_rvalid_i, mem_rready_o);
  expect_four_more();
}

TEST_F(Protocol, WlastMustFitTheLengthWhicheverComesFirst) {
  transfer(mem_awvalid_o, mem_awready_i);
  mem_wvalid_o = mem_wready_i = 1;
  expect_violation("memory W", "WLAST");

  mem_wlast_o = mem_awlen_o = 1;
  transfer(mem_wvalid_o, mem_wready_i);
  mem_awvalid_o = mem_awready_i = 1;
  expect_violation("memory W", "WLAST");
}

TEST_F(Protocol, StrobesMustCoverAWord) {
  for (const unsigned strobes : {0b0001, 0b1011, 0b0110}) {
    mem_wvalid_o = mem_wready_i = 1;
    mem_wstrb_o = strobes;
    expect_violation("memory W", "whole or not at all");
  }
}

TEST_F(Protocol, AReadMustNotOvertakeAWriteOfItsWord) {
  transfer(mem_awvalid_o, mem_awready_i);
  mem_arvalid_o = mem_arready_i = 1;
  expect_violation("memory AR", "waits for the response");
}

TEST_F(Protocol, AnIdleCoreMustLeaveNoBurstOpen) {
  transfer(mem_arvalid_o, mem_arready_i);
  observe_busy_o = 0;
  expect_violation("memory AR", "idle");
  transfer(mem_awvalid_o, mem_awready_i);
  observe_busy_o = 0;
  expect_violation("memory AW", "idle");
}

TEST_F(Protocol, AResponseMustFollowItsRequestAndNotBeExclusive) {
  reg_rvalid_o = 1;
  expect_violation("register R", "follows its address");
  transfer(reg_awvalid_i, reg_awready_o);
  reg_bvalid_o = 1;
  expect_violation("register B", "both address and data");
  mem_bvalid_i = mem_bready_o = 1;
  expect_violation("memory B", "follows its write");
  transfer(reg_arvalid_i, reg_arready_o);
  reg_rvalid_o = reg_rresp_o = 1;
  expect_violation("register R", "EXOKAY");
}

}  // namespace
}  // namespace cascore
