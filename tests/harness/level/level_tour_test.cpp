#include "harness/level/level_tour.hpp"

#include <algorithm>

#include "engine/core/random.hpp"
#include "tests/engine/assets/map/map_samples.hpp"
#include "tests/support/catch.hpp"

namespace framegate::test {
namespace {

/// An infinite map with one tile at each of these cells, and one at (0, 0).
TileMap scattered(std::vector<glm::ivec2> cells) {
  cells.emplace_back(0, 0);
  std::string chunks;
  for (const glm::ivec2 cell : cells) {
    chunks += fmt::format(R"(<chunk x="{}" y="{}" width="1" height="1">1</chunk>)", cell.x, cell.y);
  }
  return parseLevel(
      mapXml(R"(<layer><data encoding="csv">)" + chunks + "</data></layer>", R"(infinite="1")"));
}

}  // namespace

TEST_CASE("A tour shows every tile, and moves on every frame") {
  Random random(2);
  for (int round = 0; round < 40; ++round) {
    const int side = 1 << round % 20;
    std::vector<glm::ivec2> cells(random.between(0, 30));
    for (glm::ivec2& cell : cells) cell = {random.between(0, side), random.between(0, side)};
    const LevelTour tour = tourOf(scattered(cells));

    CAPTURE(round);
    CHECK(tour.visited == tour.screens);
    CHECK((tour.cameras.size() > 1 && tour.cameras.size() <= 121));
    CHECK(std::ranges::adjacent_find(tour.cameras) == tour.cameras.end());
    for (const glm::ivec2 cell : cells) {
      const MapBox tile{cell * 8, cell * 8 + 8};
      REQUIRE(std::ranges::any_of(tour.cameras, [&](glm::ivec2 camera) {
        return tile.overlaps({camera, camera + glm::ivec2(tour.view.width, tour.view.height)});
      }));
    }
  }
}

TEST_CASE("A tour of a huge level samples it from end to end") {
  std::vector<glm::ivec2> cells;
  for (int screen = 1; screen < 1000; ++screen) cells.emplace_back(screen * 100, 0);
  const LevelTour tour = tourOf(scattered(cells));
  CHECK(tour.screens == 1000);
  CHECK(tour.cameras.size() == 600);
  CHECK(tour.cameras.front().x == 0);
  CHECK(tour.cameras.back().x + tour.view.width == 99900 * 8 + 8);
}

TEST_CASE("An empty level has a tour") {
  const LevelTour tour = tourOf(parseLevel(mapXml("")));
  CHECK(tour.view == Size{16, 16});
  CHECK(tour.cameras.size() > 1);
}

}  // namespace framegate::test
