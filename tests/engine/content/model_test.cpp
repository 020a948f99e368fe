#include "engine/assets/model/model.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/workspace.hpp"

using namespace framegate;

namespace {

/// Reads the three instanced cubes with one piece of the file's text replaced.
Model readCubes(const std::string& from = "{", const std::string& to = "{") {
  std::string text = readFile(test::sourcePath("scenarios/art/three-cubes.gltf"));
  REQUIRE(text.contains(from));
  const test::Workspace folder;
  return readModel(folder.write("m.gltf", text.replace(text.find(from), from.size(), to)));
}

}  // namespace

TEST_CASE("EXT_mesh_gpu_instancing loads as one part with instances and their colours") {
  const Model model = readCubes();
  REQUIRE(model.parts.size() == 1);
  CHECK(model.meshes.at(0).indices.size() == 36);
  REQUIRE(model.parts[0].instances.size() == 3);
  CHECK(model.parts[0].instances[2].transform[3] == glm::vec4(2, 0, 0, 1));
  CHECK(model.parts[0].instances[2].color == glm::vec4(0, 0, 1, 1));
  CHECK(model.notDrawn.empty());
}

TEST_CASE("a node scales, then turns, then moves") {
  const Model model = readCubes(R"({"mesh": 0,)", R"({"mesh": 0, "translation": [0, 0, 5], "scale": [2, 1, 1],
                                                   "rotation": [0, 0, 0.70710678, 0.70710678],)");
  const glm::vec4 moved = model.parts.at(0).transform * glm::vec4(1, 0, 0, 1);
  CHECK(moved.x == Approx(0).margin(1e-5));
  CHECK(moved.y == Approx(2));
  CHECK(moved.z == Approx(5));
}

TEST_CASE("a strip alternates its winding") {
  const auto indices = readCubes(R"("indices": 2)", R"("mode": 5)").meshes.at(0).indices;
  CHECK(std::vector(indices.begin(), indices.begin() + 6) == std::vector<std::uint32_t>{0, 1, 2, 1, 3, 2});
}

TEST_CASE("what is not drawn is named, and what is damaged is refused") {
  CHECK(readCubes(R"("indices": 2)", R"("mode": 1)").notDrawn.contains("points and lines"));
  CHECK_THROWS_WITH(readCubes(R"("scene": 0)", R"("extensionsRequired": ["KHR_draco_mesh_compression"])"),
                    ContainsSubstring("KHR_draco_mesh_compression is not supported"));
  CHECK_THROWS_WITH(readCubes(R"("count": 24)", R"("count": 25)"),
                    ContainsSubstring("m.gltf: accessors[0]: reaches past its buffer view"));
  CHECK_THROWS_WITH(readCubes(R"({"mesh": 0,)", R"({"children": [0],)"), ContainsSubstring("own ancestor"));
  CHECK_THROWS_WITH(readCubes(R"({"mesh": 0,)", R"({"mesh": 3,)"), ContainsSubstring("meshes[3]"));
  CHECK_THROWS_WITH(readCubes(R"("scene": 0,)", R"("scene": )"), ContainsSubstring("not valid JSON"));
}

TEST_CASE("public models load with the parts that their sources state") {
  const auto data = test::sharedPath("data/gltf");
  if (!data) return;
  CHECK(readModel(*data / "simple-instancing/SimpleInstancing.glb").parts.at(0).instances.size() == 125);
  const Model character = readModel(*data / "kenney/character.glb");
  CHECK_FALSE(character.meshes.at(0).material.lit);
  CHECK(character.notDrawn == std::set<std::string>{"animations"});
  const Model diorama = readModel(*data / "kenney/platformer-diorama.glb");
  CHECK(diorama.meshes.size() == 44);
  CHECK((diorama.camera && diorama.light));
  CHECK(readModel(*data / "textured-cube/CubeImageUriSpaces.gltf").images.at(0).size == Size{2, 2});
}
