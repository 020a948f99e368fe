#include "report/model/conformance.hpp"
#include "report/model/picture_hash.hpp"
#include "report/model/summary.hpp"
#include "report/model/wording.hpp"
#include "tests/report/builders/builders.hpp"
#include "tests/support/catch.hpp"

namespace framegate {
namespace {

Run ended(std::string name, Status status, bool known = false) {
  return {.name = std::move(name),
          .target = "reference",
          .rules = {"batch.blend"},
          .status = status,
          .known = known};
}

ExitCode exitCodeWith(std::vector<Run> runs) {
  return exitCodeOf(test::reportWith(std::move(runs)));
}

TEST_CASE("a report's exit status") {
  const Run passed = ended("a", Status::Pass);
  CHECK(exitCodeWith({passed, ended("b", Status::Unsupported), ended("c", Status::Fail, true)}) ==
        ExitCode::Passed);
  CHECK(exitCodeWith({passed, ended("b", Status::Fail)}) == ExitCode::Failed);
  CHECK(exitCodeWith({ended("a", Status::Pass, true)}) == ExitCode::Failed);
  CHECK(exitCodeWith({ended("a", Status::Error), ended("b", Status::Fail)}) == ExitCode::CouldNotRun);
  CHECK(exitCodeWith({ended("a", Status::Unsupported)}) == ExitCode::CouldNotRun);
  CHECK(exitCodeWith({}) == ExitCode::CouldNotRun);
  CHECK(exitCodeOf(Report{.shard = Shard{4, 4}}) == ExitCode::Passed);
}

TEST_CASE("a summary folds each metric in its own way") {
  Run run = test::runWith("a", {{"drawCalls", {4, 0, 2, 2}},
                                {"programLinks", {2, 0, 1, 0}},
                                {"textureBytes", {10, 30, 20, 20}},
                                {"wallMs", {50, 0.01, 1, 3}}});
  run.repetitions = {{{"wallMs", {50, 0.01, 3, 3}}}, {{"wallMs", {50, 0.01, 90, 90}}}};
  CHECK(summarize(run) ==
        ByName<double>{{"drawCalls", 2}, {"programLinks", 3}, {"textureBytes", 30}, {"wallMs", 3}});
  CHECK(summarize(test::runWith("still", {{"drawCalls", {1, 0}}, {"wallMs", {5, 0.01}}})).at("wallMs") == 5);
  CHECK(quantile({4, 1, 3, 2}, 0.25) == 1.75);
}

TEST_CASE("conformance takes the weightiest run of each rule and target") {
  Run theirs = ended("a", Status::Fail, true);
  theirs.target = "melonjs";
  Run onlyOurs = ended("b", Status::Pass);
  onlyOurs.rules.emplace_back("loop.dirty");
  const std::vector<Report> reports{test::reportWith({theirs}),
                                    test::reportWith({ended("a", Status::Unsupported), onlyOurs})};
  const ConformanceTable table = tabulateConformance(reports);
  CHECK(table.targets == std::vector<std::string>{"reference", "melonjs"});
  CHECK(table.rules.at("batch.blend")[0].standing == Standing::Partial);
  CHECK(table.rules.at("loop.dirty")[0].standing == Standing::Pass);
  CHECK(table.rules.at("batch.blend")[0].passed == 1);
  CHECK(table.rules.at("batch.blend")[0].runs.size() == 2);
  CHECK(table.rules.at("batch.blend")[1].standing == Standing::KnownFailure);
  CHECK(table.rules.at("loop.dirty")[1].standing == Standing::NotChecked);
}

TEST_CASE("a rule passes only if all of its runs do, in whichever order they come") {
  const auto standingAfter = [](Status first, Status second, Status third) {
    const std::vector<Report> reports{
        test::reportWith({ended("a", first), ended("b", second), ended("c", third)})};
    return tabulateConformance(reports).rules.at("batch.blend")[0].standing;
  };
  CHECK(standingAfter(Status::Pass, Status::Pass, Status::Pass) == Standing::Pass);
  CHECK(standingAfter(Status::Pass, Status::Unsupported, Status::Pass) == Standing::Partial);
  CHECK(standingAfter(Status::Unsupported, Status::Pass, Status::Unsupported) == Standing::Partial);
  CHECK(standingAfter(Status::Unsupported, Status::Unsupported, Status::Unsupported) ==
        Standing::Unsupported);
  CHECK(standingAfter(Status::Fail, Status::Pass, Status::Unsupported) == Standing::Fail);
}

TEST_CASE("a known failure that passes fails its rule, as it fails the run") {
  const std::vector<Report> reports{test::reportWith({ended("a", Status::Pass, true)})};
  const ConformanceCell cell = tabulateConformance(reports).rules.at("batch.blend")[0];
  CHECK(cell.standing == Standing::Fail);
  CHECK(cell.passed == 0);
}

TEST_CASE("a picture's hash depends on its shape and on every channel") {
  Image changed({2, 3});
  changed.at(1, 2).a = 1;
  CHECK(hashImage(Image({2, 3})) == hashImage(Image({2, 3})));
  CHECK(hashImage(Image({2, 3})) != hashImage(Image({3, 2})));
  CHECK(hashImage(Image({2, 3})) != hashImage(changed));
}

TEST_CASE("printable text has no control character or stray byte") {
  CHECK(printable("é 日本 🎮") == "é 日本 🎮");
  CHECK(printable("a\x1b[2J\n") == "a\\x1b[2J\\x0a");
  CHECK(printable("\xC2\x9B \xE9 \xEF\xBF\xBF") == "\\xc2\\x9b \\xe9 \\xef\\xbf\\xbf");
  CHECK(stepText(1.00001, 1.00002) == "1.00001 -> 1.00002");
}

}  // namespace
}  // namespace framegate
