#include "engine/codec/image_file.hpp"
#include "engine/core/random.hpp"
#include "harness/golden/seal.hpp"
#include "report/model/picture_hash.hpp"
#include "report/model/report_json.hpp"
#include "tests/harness/pipeline/project.hpp"

using namespace framegate;
using test::Project;

namespace {

constexpr const char* kGolden = "golden/a.1.canvas.png";

void filled(const Project& project, const std::string& name, const std::string& color,
            const std::string& capture = "{}") {
  project.scenario(name, R"("app": {"fill": ")" + color + R"("}, "capture": [)" + capture + "]");
}

void runAndApprove(const Project& project) {
  REQUIRE(project.run().status.code == 1);
  REQUIRE(project.run({"approve"}).status.code == 0);
}

}  // namespace

TEST_CASE("a golden fails while missing, passes once approved, and fails on one level") {
  Project project;
  filled(project, "a", "#102030");
  runAndApprove(project);
  CHECK(readImage(project / kGolden) == Image({8, 4}, {16, 32, 48, 255}));
  CHECK(project.run().status.code == 0);

  filled(project, "a", "#102031");
  const auto output = project.run();
  CHECK(output.status.code == 1);
  CHECK_THAT(output.out, ContainsSubstring("32 pixels differ by up to 1 level"));
  const Capture capture = project.runNamed("a").captures.at(0);
  CHECK(readImage(project / "framegate-out" / capture.expectedPath).at(0, 0).b == 48);
  CHECK(readImage(project / "framegate-out" / capture.path).at(0, 0).b == 49);
  CHECK(readImage(project / "framegate-out" / capture.diffPath).at(0, 0) == Color{255, 0, 0, 255});

  filled(project, "a", "#102030");
  CHECK(project.run().status.code == 0);
  CHECK_FALSE(project.has(Path("framegate-out") / capture.diffPath));
}

TEST_CASE("a tolerance holds to the level and to the pixel") {
  Project project;
  filled(project, "a", "#000000");
  runAndApprove(project);
  const auto [tolerance, status] = GENERATE(table<std::string, int>({{R"("levels": 2)", 0},
                                                                     {R"("levels": 1)", 1},
                                                                     {R"("pixels": 32)", 0},
                                                                     {R"("levels": 1, "pixels": 31)", 1},
                                                                     {R"("percent": 100)", 0},
                                                                     {R"("percent": 99)", 1}}));
  filled(project, "a", "#000200", R"({"tolerance": {)" + tolerance + "}}");
  CHECK(project.run().status.code == status);

  filled(project, "a", "#000200");
  project.write("golden/known-failures.melonjs.json",
                R"({"tolerances": [{"runs": "*", "tolerance": {"reason": "a test", )" + tolerance + "}}]}");
  CHECK(project.run({"run", "scenarios", "--target", "melonjs"}).status.code == status);
  CHECK(project.run().status.code == 1);
}

TEST_CASE("a golden is judged by its pixels, whatever its seal says") {
  Project project;
  filled(project, "a", "#000000");
  runAndApprove(project);
  const std::string approved = project.read(kGolden);
  Image picture({8, 4}, kBlack);
  writePng(project / kGolden, picture);
  CHECK(project.run().status.code == 0);

  // As an editor would leave it that keeps chunks which it does not know.
  picture.at(7, 3).r = 1;
  const std::string edited = encodePng(picture);
  project.write(kGolden,
                edited.substr(0, edited.find("IEND") - 4) + approved.substr(approved.find("seAL") - 4));
  CHECK(project.run().status.code == 1);
}

TEST_CASE("a seal breaks with any bit of the file") {
  const Image picture({5, 3}, kWhite);
  const std::string hash = hashImage(picture);
  const std::string png = sealed(encodePng(picture), hash);
  CHECK(decodeImage(png, "sealed.png") == picture);
  CHECK(isSealedFor(png, hash));
  CHECK_FALSE(isSealedFor(png, hashImage(Image({3, 5}, kWhite))));
  Random random(1);
  for (std::size_t index = 0; index < png.size(); ++index) {
    std::string changed = png;
    changed[index] = static_cast<char>(changed[index] ^ (1 << random.between(0, 7)));
    REQUIRE_FALSE(isSealedFor(changed, hash));
  }
}

TEST_CASE("approve takes only what is named") {
  Project project;
  for (const char* name : {"a", "ab", "levels/b"}) filled(project, name, "#fff");
  project.run();
  CHECK(project.run({"approve", "--dry-run"}).status.code == 0);
  CHECK(project.run({"approve", "a", "nothing"}).status.code == 2);
  CHECK_FALSE(project.has("golden"));
  CHECK(project.run({"approve", "framegate-out", "a", "levels"}).status.code == 0);
  CHECK(project.has(kGolden));
  CHECK(project.has("golden/levels/b.1.canvas.png"));
  CHECK_FALSE(project.has("golden/ab.1.canvas.png"));
}

TEST_CASE("a program's flaky picture cannot be approved, even without --repeat") {
  Project project;
  project.scenario("a", R"("program": {"flaky": "picture"}, "capture": [{}])");
  CHECK_THAT(project.run().out, ContainsSubstring("repetitions 1 and 2 differ"));
  CHECK(project.run({"approve", "a"}).status.code == 1);
  CHECK_FALSE(project.has(kGolden));
}

TEST_CASE("another engine's pictures do not replace the reference's") {
  Project project;
  filled(project, "a", "#fff");
  project.run({"run", "scenarios", "--target", "melonjs"});
  CHECK(project.run({"approve"}).status.code == 1);
  CHECK_FALSE(project.has(kGolden));
}

TEST_CASE("approve does not trust a report to say where to read or write") {
  Project project;
  filled(project, "a", "#fff");
  project.run();
  Report report = project.report();
  Run& run = report.runs[0];
  SECTION("a name that climbs") {
    run.name = "../escaped";
  }
  SECTION("an absolute name") {
    run.name = (project / "escaped").string();
  }
  SECTION("another golden folder") {
    run.name = "escaped", run.goldenFolder = "..";
  }
  SECTION("a picture elsewhere") {
    run.captures[0].path = "../framegate-out/" + run.captures[0].path;
  }
  SECTION("a picture that was changed") {
    writePng(project / "framegate-out" / run.captures[0].path, Image({8, 4}));
  }
  writeReport(report.file, report);
  CHECK(project.run({"approve"}).status.code == 2);
  CHECK_FALSE(project.has("escaped.1.canvas.png"));
  CHECK_FALSE(project.has(kGolden));
}

TEST_CASE("pruning goes by all scenarios, and spares other files") {
  Project project;
  for (const char* name : {"a", "b", "gone/c"}) filled(project, name, "#fff");
  runAndApprove(project);
  std::filesystem::remove(project / "scenarios/gone/c.json");
  project.write("golden/logo.png", "mine");
  project.run({"run", "scenarios/a.json"});
  CHECK(project.run({"approve", "--orphans"}).out == "orphan    golden/gone/c.1.canvas.png\n1 orphan\n");

  project.write("scenarios/b.json", "{");
  CHECK(project.run({"approve", "--prune"}).status.code == 2);
  CHECK(project.has("golden/gone/c.1.canvas.png"));
  filled(project, "b", "#fff");
  CHECK(project.run({"approve", "--prune"}).status.code == 0);
  CHECK_FALSE(project.has("golden/gone/c.1.canvas.png"));
  for (const char* kept : {kGolden, "golden/b.1.canvas.png", "golden/logo.png"}) CHECK(project.has(kept));

  project.write("elsewhere/x.1.canvas.png", "mine");
  CHECK(project.run({"approve", "--prune", "--golden", "elsewhere"}).status.code == 2);
}

TEST_CASE("a picture cannot become its own golden") {
  Project project;
  filled(project, "a", "#102030");
  REQUIRE(project.run().status.code == 1);
  std::filesystem::create_directory_symlink("framegate-out/captures", project / "linked");
  const std::string kept = project.read("linked/a.1.canvas.png");

  filled(project, "a", "#ffffff");
  const std::string golden = GENERATE("framegate-out/captures", "linked");
  CHECK(project.run({"run", "scenarios", "--golden", golden}).status.code == 2);
  CHECK(project.read("linked/a.1.canvas.png") == kept);
}

TEST_CASE("the suggested approval can be pasted into a shell") {
  Project project;
  filled(project, "a", "#102030");
  CHECK_THAT(project.run({"run", "scenarios", "--out", "Ann's $out", "--golden", "my/golden"}).out,
             ContainsSubstring(R"(framegate approve --out 'Ann'\''s $out' --golden my/golden)"));
}
