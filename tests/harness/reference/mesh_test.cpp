#include <nlohmann/json.hpp>

#include "harness/process/temporary_folder.hpp"
#include "tests/harness/reference/recording.hpp"
#include "tests/harness/scene/scene_text.hpp"
#include "tests/support/catch.hpp"

namespace framegate::test {
namespace {

constexpr Color kRed{255, 0, 0};
constexpr Color kBlue{0, 0, 255};
const std::string kUnchanged = R"({"glsl": "vec4 apply(vec4 color, vec2 uv) { return color; }"})";

/// An unlit mesh, seen from the front.
std::string mesh(const std::string& keys) {
  return R"({"type": "mesh", "model": "model", "lit": false, "camera": {"position": [0, 0, 5]}, )" + keys +
         "}";
}

Recorded recordWorld(const std::string& world, const Path& model = "cube.gltf",
                     const std::string& keys = "") {
  return record(scenarioWith(keys + R"("app": {"width": 32, "height": 32}, "assets": {"model": {"model": ")" +
                             model.string() + R"("}}, "world": [)" + world + "]"),
                {.pictures = {{1}}});
}

const std::string kNearRed = mesh(R"("position": [0, 0, 1], "surface": "#f00")");

TEST_CASE("a nearer mesh hides a later one, whatever is drawn between them and however it is clipped") {
  const std::string corner = R"({"type": "rect", "width": 2, "height": 2)";
  const std::string between =
      GENERATE_COPY(corner + "}", corner + R"(, "effects": [)" + kUnchanged + "," + kUnchanged + "]}",
                    R"({"type": "container", "bake": true, "width": 2, "height": 2})");
  const std::string clip = GENERATE("null", "[8, 8, 16, 16]");
  const Recorded recorded =
      recordWorld(kNearRed + "," + between + "," + mesh(R"("surface": "#00f", "clip": )" + clip));
  CHECK(recorded.pictures[0].at(16, 16) == kRed);
}

TEST_CASE("each camera starts with a depth of its own") {
  // The second camera sees only the far cube, and puts it where the first has the near one.
  const Recorded recorded = recordWorld(kNearRed + "," + mesh(R"("surface": "#00f", "x": 100)") +
                                        R"(, {"type": "camera", "x": 100})");
  CHECK(recorded.pictures[0].at(16, 16) == kBlue);
}

TEST_CASE("the parts of a model go through an effect or a blend mode together") {
  Json gltf = JsonDocument::read(sourcePath("scenarios/art/cube.gltf")).root().raw();
  gltf["materials"] = Json::parse(R"([{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}},
                                      {"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 1, 1]}}])");
  gltf["meshes"].push_back(Json(gltf["meshes"][0]));
  for (const int part : {0, 1}) gltf["meshes"][part]["primitives"][0]["material"] = part;
  gltf["nodes"] = Json::parse(R"([{"mesh": 0, "translation": [0, 0, 1]}, {"mesh": 1}])");
  gltf["scenes"][0]["nodes"] = {0, 1};
  const TemporaryFolder folder;
  writeFileAtomically(folder / "red-before-blue.gltf", toJsonText(gltf));

  const std::string paint =
      GENERATE_COPY(R"("effects": [)" + kUnchanged + "]", std::string(R"("blend": "lighten")"));
  const Recorded recorded = recordWorld(mesh(paint), folder / "red-before-blue.gltf");
  CHECK(recorded.pictures[0].at(16, 16) == kRed);
  CHECK(recorded.metrics.at("drawCalls")[0] == 2 + 1);
}

TEST_CASE("a mesh's effect or blend mode links when it is attached, ahead of the first draw") {
  const std::string paint =
      GENERATE_COPY(R"("effects": [)" + kUnchanged + "]", std::string(R"("blend": "lighten")"));
  const Recorded recorded = recordWorld(mesh(R"("name": "cube", "visible": false)"), "cube.gltf",
                                        R"("frames": 3, "script": [{"at": 2, "set": "cube", )" + paint +
                                            R"(}, {"at": 3, "set": "cube", "visible": true}],)");
  CHECK(recorded.metrics.at("programLinks") == Series{0, 1, 0});
}

}  // namespace
}  // namespace framegate::test
