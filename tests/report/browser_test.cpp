// Reports in Chromium: they draw without complaint, and users' text stays text.

#include <cmath>

#include "tests/cli/command_line.h"

namespace cascore {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// Were it ever markup, it would add an element and write to the console.
const std::string kHostile = "</script><!--<img src=x onerror=console.log(1)>{{report}}";
const std::string kAsText =
    "&lt;/script&gt;&lt;!--&lt;img src=x onerror=console.log(1)&gt;{{report}}";

class Browser : public CommandLine {
 protected:
  void SetUp() override {
    if (shell("command -v \"${CHROMIUM:-chromium}\"").status != 0) {
      GTEST_SKIP() << "Chromium is not installed; `scripts/setup.sh browser` installs it";
    }
  }

  Finished open() { return shell("'" BROWSER "' r.html --dump-dom"); }

  /// What the page's scripts made of a command's report.
  std::string page_of(const std::string& arguments, int status = 0) {
    const Finished finished = cascore(arguments + " --report r.html");
    EXPECT_EQ(finished.status, status) << finished.err;
    const Finished browser = open();
    EXPECT_EQ(browser.status, 0) << browser.err;
    EXPECT_THAT(browser.err, Not(HasSubstr("CONSOLE")));
    const std::size_t begin = browser.out.find("<main>");
    std::string page = browser.out.substr(begin, browser.out.find("</main>") - begin);
    for (const char* fault : {"NaN", "undefined", "Infinity", "null", "<img"}) {
      EXPECT_THAT(page, Not(HasSubstr(fault)));
    }
    return page;
  }
};

auto has_section(const std::string& id) { return HasSubstr("<section id=\"" + id + "\""); }

TEST_F(Browser, TheConsoleIsHeard) {
  write("r.html", "<script>missing()</script>");
  EXPECT_THAT(open().err, AllOf(HasSubstr("CONSOLE"), HasSubstr("missing is not defined")));
}

TEST_F(Browser, DrawsEveryPartOfARunWithHostileNames) {
  std::string table = "a" + kHostile + ",größe,c" + kHostile + "\n";
  for (int row = 0; row < 144; ++row) {
    const bool inside = std::hypot(row % 12 - 5, row / 12 - 6) < 4;
    table += std::to_string(row % 12) + "," + std::to_string(row / 12) + ",";
    table += (inside ? "in" + kHostile : "out") + "\n";
  }
  write("<img src=x>.csv", table);
  ASSERT_EQ(cascore("train '<img src=x>.csv' --goal fit --model '<img src=y>.json'").status, 0);
  const std::string page =
      page_of("verify '<img src=x>.csv' --source '<img src=y>.json' --max-hidden 1");
  EXPECT_THAT(page, HasSubstr("baseline error"));
  for (const char* id :
       {"curves", "decision", "growth", "cascade", "recall", "confusion", "cycles", "ranges"}) {
    EXPECT_THAT(page, has_section(id));
  }
  EXPECT_THAT(page, AllOf(HasSubstr(">a" + kAsText + "<"), HasSubstr(">in" + kAsText + "<"),
                          HasSubstr("<h1>&lt;img src=x&gt;.csv</h1>")));
  EXPECT_THAT(page, AllOf(HasSubstr("<rect class=\"source\""), HasSubstr("a replay on the fixed")));
  EXPECT_THAT(read("r.html"), HasSubstr("Permission is hereby granted"));
}

TEST_F(Browser, DrawsAStream) {
  write_rows("t.csv", "x,y" + kHostile, 100,
             [](int row) { return std::vector{std::sin(row), std::sin(row) + std::cos(row) / 9}; });
  const auto both = AllOf(has_section("over-time"), has_section("fits"));
  EXPECT_THAT(page_of("train t.csv --max-hidden 2 --stream t.csv --model net.json"), both);
  EXPECT_THAT(page_of("stream net.json t.csv --verify --label-delay 3"),
              AllOf(both, HasSubstr("3 rows late"), HasSubstr("bit for bit"), HasSubstr(kAsText)));
  write("unlabelled.csv", "x\n0.5\n");
  EXPECT_THAT(page_of("stream net.json unlabelled.csv"), Not(has_section("over-time")));
}

TEST_F(Browser, DrawsARegressionWithoutNeuronsAndAMismatch) {
  write_table("not-utf8-\xff.csv", 60, 2);
  EXPECT_THAT(page_of("train not-utf8-* --engine float --max-hidden 0"),
              AllOf(has_section("decision"), Not(has_section("confusion")),
                    Not(has_section("cycles")), Not(HasSubstr("replay"))));
  EXPECT_THAT(page_of("verify parity3 --inject", 1),
              AllOf(HasSubstr("MISMATCH"), Not(HasSubstr("bit for bit"))));
}

TEST_F(Browser, DrawsAWholeNet) {
  EXPECT_THAT(page_of("train spirals --set descent=whole_net --set max_rounds=20"),
              AllOf(has_section("curves"), has_section("decision"), has_section("cascade"),
                    has_section("ranges"), Not(has_section("growth"))));
}

TEST_F(Browser, DrawsATransferExperiment) {
  write("e.toml", "title = '" + kHostile + "'\nruns = 3\ntarget = 'cross'\n" +
                      "[sources]\nbar = 'bar'\n[conditions]\nnone = {}\n" + "'c" + kHostile +
                      "' = { sources = ['bar'] }\n");
  EXPECT_THAT(page_of("experiment e.toml"),
              AllOf(HasSubstr("<h1>" + kAsText), HasSubstr("<td>c" + kAsText),
                    HasSubstr("within one bracket"), HasSubstr("epochs to learn")));
}

TEST_F(Browser, DrawsASweep) {
  write("<img src=x>.toml", "lanes = 2\n");
  EXPECT_THAT(
      page_of("sweep parity3 --vary 'chip=base,<img src=x>.toml' --vary max_inputs=2,4 "
              "--runs 2 --max-error 0"),
      AllOf(HasSubstr("error against area"), HasSubstr("cycles against area"),
            HasSubstr("<tr class=\"chosen\"><td>&lt;img src=x&gt;.toml"), HasSubstr("is refused")));
}

}  // namespace
}  // namespace cascore
