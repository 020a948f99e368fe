#include "engine/codec/image_file.hpp"
#include "report/model/report_json.hpp"
#include "tests/report/builders/builders.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace framegate {
namespace {

namespace fs = std::filesystem;

void writeReportWithCapture(const test::Workspace& workspace, const std::string& path) {
  Run run = test::runWith("../../level", {{"drawCalls", {3}}});
  run.captures.push_back({.frame = 1, .path = path});
  writeReport(workspace / "results/report.json", test::reportWith({run}));
}

ByName<std::string> contentsOf(const Path& folder) {
  ByName<std::string> contents;
  for (const auto& file : fs::recursive_directory_iterator(folder)) {
    if (file.is_regular_file()) contents[fs::relative(file.path(), folder)] = readFile(file.path());
  }
  return contents;
}

TEST_CASE("the site holds its pictures, repeats exactly, and leaves the user's files alone") {
  const test::Workspace workspace;
  writeReportWithCapture(workspace, "captures/é one.png");
  writePng(workspace / "results/captures/é one.png", Image({2, 2}, kWhite));
  workspace.write("site/notes.txt", "mine");
  workspace.write("site/framegate-data/notes.txt", "mine too");

  REQUIRE(workspace.framegate({"dashboard", "results", "--out", "site"}).status.succeeded());
  const auto first = contentsOf(workspace / "site");
  CHECK(first.at("notes.txt") == "mine");
  CHECK(first.at("framegate-data/notes.txt") == "mine too");
  const auto pictures = contentsOf(workspace / "site/framegate-data/pictures");
  REQUIRE(pictures.size() == 1);
  CHECK(pictures.begin()->second == workspace.read("results/captures/é one.png"));
  CHECK(!first.at("index.html").contains(workspace.path().string()));

  REQUIRE(workspace.framegate({"dashboard", "results/report.json", "--out", "site"}).status.succeeded());
  CHECK(contentsOf(workspace / "site") == first);
}

TEST_CASE("an index.html of the user's is not replaced") {
  const test::Workspace workspace;
  writeReportWithCapture(workspace, "gone.png");
  workspace.write("dist/index.html", "<h1>My game</h1>");
  const ProcessOutput output = workspace.framegate({"dashboard", "results", "--out", "dist"});
  CHECK(output.status.code == 2);
  CHECK_THAT(output.err, ContainsSubstring("dist/index.html: framegate did not write this file"));
  CHECK(contentsOf(workspace / "dist") == ByName<std::string>{{"index.html", "<h1>My game</h1>"}});
}

TEST_CASE("a capture's path brings in nothing but a PNG of the report's folder") {
  const test::Workspace workspace;
  writePng(workspace / "private.png", Image({1, 1}, kBlack));
  workspace.write("results/token.txt", "not a picture");
  fs::create_symlink("../private.png", workspace / "results/link.png");
  const std::string absolute = workspace / "private.png";
  for (const std::string& path :
       std::vector<std::string>{"../private.png", absolute, "link.png", "token.txt"}) {
    CAPTURE(path);
    writeReportWithCapture(workspace, path);
    const ProcessOutput output = workspace.framegate({"dashboard", "results", "--out", "site"});
    CHECK(output.status.code == 2);
    CHECK_THAT(output.err, ContainsSubstring("report.json"));
    CHECK(!fs::exists(workspace / "site"));
  }
}

TEST_CASE("bad input is refused with its cause, and the last dashboard stays") {
  const test::Workspace workspace;
  writeReportWithCapture(workspace, "gone.png");
  REQUIRE(workspace.framegate({"dashboard", "results", "--out", "site"}).status.succeeded());
  const auto before = contentsOf(workspace / "site");
  workspace.write("cut.json", workspace.read("results/report.json").substr(0, 100));

  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"results", "cut.json"}, "cut.json"},     {{"absent.json"}, "absent.json"},
      {{}, "give one or more reports"},          {{"--history", "cut.json"}, "cut.json"},
      {{"results", "--last", "3"}, "--history"},
  };
  for (const auto& refused : cases) {
    std::vector<std::string> arguments{"dashboard", "--out", "site"};
    arguments.append_range(refused.first);
    const ProcessOutput output = workspace.framegate(arguments);
    CHECK(output.status.code == 2);
    CHECK_THAT(output.err, ContainsSubstring(refused.second));
  }
  CHECK(contentsOf(workspace / "site") == before);
}

}  // namespace
}  // namespace framegate
