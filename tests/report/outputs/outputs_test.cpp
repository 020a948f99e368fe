#include "report/outputs/outputs.hpp"

#include <pugixml.hpp>

#include "engine/core/json.hpp"
#include "tests/report/builders/builders.hpp"
#include "tests/support/catch.hpp"

namespace framegate::test {
namespace {

Report oneOfEachStatus() {
  std::vector<Run> runs;
  for (const Status status : {Status::Pass, Status::Fail, Status::Error, Status::Unsupported}) {
    runs.push_back(runWith(std::string(nameOf(status)), {{"drawCalls", {3, 1}}, {"wallMs", {6, 2}}}));
    runs.back().status = status;
  }
  runs[0].repetitions = {{{"wallMs", {6, 3}}}, {{"wallMs", {6, 7}}}};
  runs[1].name = kMarkup;
  runs[1].checks = {{"drawCalls atMost 1", false, 2, "escape \x1b[31m and\nline"}};
  return reportWith(std::move(runs));
}

std::string xpath(const std::string& xml, const char* query) {
  pugi::xml_document document;
  REQUIRE(document.load_string(xml.c_str()));
  return pugi::xpath_query(query).evaluate_string(document);
}

TEST_CASE("JUnit marks each outcome, and names stay text") {
  const Report report = oneOfEachStatus();
  const std::string xml = toJUnit(findingsOf(report));
  CHECK(
      xpath(xml,
            "concat(//testsuite/@tests, //testsuite/@failures, //testsuite/@errors, //testsuite/@skipped)") ==
      "4111");
  CHECK(xpath(xml, "//testcase[failure]/@name") == kMarkup);
  CHECK(xpath(xml, "//failure/@message") == "drawCalls atMost 1: escape \\x1b[31m and\\x0aline");
  CHECK(xpath(xml, "//testcase[error]/@name") == "error");
  CHECK(xpath(xml, "//testcase[skipped]/@name") == "unsupported");
  CHECK(xpath(xml, "//testcase[not(*)]/@time") == "0.008");
}

TEST_CASE("JUnit fails exactly when the exit status does") {
  const auto status = GENERATE(Status::Pass, Status::Fail, Status::Error, Status::Unsupported);
  const Report head = reportWith({{.name = "a", .status = status, .known = GENERATE(false, true)}});
  const Report base = reportWith({{.name = GENERATE("a", "b")}});
  for (const Findings& findings : {findingsOf(head), findingsOf(compareReports(base, head))}) {
    CHECK((xpath(toJUnit(findings), "count(//failure | //error)") == "0") ==
          (findings.exitCode == ExitCode::Passed));
  }
}

TEST_CASE("Markdown and the terminal show markup as text") {
  const Report report = oneOfEachStatus();
  const std::string markdown = toMarkdown(findingsOf(report));
  CHECK_THAT(markdown, ContainsSubstring("1 error, 1 fail, 1 unsupported, 1 pass."));
  CHECK_THAT(markdown, ContainsSubstring(
                           R"(| &lt;b&gt;&amp;amp;"'\|\`\*\_\[x\](y) @&#8203;team \]\]&gt; é | **fail** |)"));
  CHECK(!(markdown + toPlainText(findingsOf(report))).contains('\x1b'));
}

TEST_CASE("Markdown fits a pull request's comment, and says what it left out") {
  Report report;
  for (int index = 0; index < 5000; ++index)
    report.runs.push_back({.name = std::to_string(index), .status = Status::Fail});
  const std::string markdown = toMarkdown(findingsOf(report));
  CHECK(markdown.size() < 65'536);
  CHECK_THAT(markdown, ContainsSubstring("5000 fail"));
  CHECK_THAT(markdown, ContainsSubstring("The log has"));
}

TEST_CASE("a trace lays frames end to end in microseconds, with the first frame's parts inside it") {
  const Report report = fullReport();
  const JsonDocument trace = JsonDocument::parse(toChromeTrace(findingsOf(report)), "trace");
  ByName<Series> spans;
  Series draws;
  for (const JsonValue& event : trace.root().at("traceEvents").items()) {
    const std::string& name = event.at("name").string();
    if (name == "process_name") CHECK(event.at("args").at("name").string() == kMarkup);
    if (name == "drawCalls") draws.push_back(event.at("args").at("value").number());
    if (event.at("ph").string() != "X") continue;
    spans[name].push_back(event.at("ts").number());
    spans[name].push_back(event.at("dur").number());
  }
  CHECK(spans.at("frame") == Series{0, 6125, 6125, 10});
  CHECK(spans.at("submit").at(0) + spans.at("submit").at(1) == 6125);
  CHECK(draws == Series{3, 1});
}

TEST_CASE("benchmark trackers get the figures of the runs that finished") {
  const Report report = oneOfEachStatus();
  const JsonDocument bencher = JsonDocument::parse(toBencherJson(findingsOf(report)), "bencher");
  CHECK(bencher.root().members().size() == 2);
  CHECK(bencher.root().at(kMarkup).at("draw-calls").at("value").number() == 2);
  CHECK(toJsonText(bencher.root().at("pass").at("wall-ms").raw()) ==
        R"({"value":3,"lower_value":2,"upper_value":7})");

  const JsonDocument action = JsonDocument::parse(toActionBenchmarkJson(findingsOf(report)), "action");
  CHECK(toJsonText(action.root().items(4)[3].raw()) ==
        R"({"name":"pass: wallMs","unit":"ms per frame","value":3,"range":"2 to 7"})");
}

TEST_CASE("Markdown cuts a long text between characters") {
  std::string name = "x";
  while (name.size() < 1000) name += "é";
  Report report = reportWith({runWith(name, {})});
  report.runs[0].status = Status::Fail;
  CHECK_THAT(toMarkdown(findingsOf(report)), ContainsSubstring("é... |"));
}

TEST_CASE("a trace has no frames for a run without figures") {
  Report report = reportWith({runWith("a", {})});
  report.runs[0].recording.frames = 1000;
  report.runs[0].recording.firstFrame = FirstFrame{.linkMs = 1};
  CHECK_THAT(toChromeTrace(findingsOf(report)), !ContainsSubstring(R"("ph":"X")"));
}

}  // namespace
}  // namespace framegate::test
