#include <cmath>
#include <numbers>

#include "engine/batch/coverage.hpp"
#include "engine/batch/draw_list.hpp"
#include "engine/core/random.hpp"
#include "tests/support/catch.hpp"

namespace framegate {
namespace {

constexpr PixelRect kEverywhere{-1000, -1000, 2000, 2000};

/// Overlapping triangles count twice, so the right total also shows that there are none.
double areaOf(const DrawList& list, const PixelRect& clip = kEverywhere) {
  double area = 0;
  for (const DrawList::Command& command : list.commands()) {
    const auto points = list.trianglesOf(command);
    for (std::size_t i = 0; i < points.size(); i += 3) area += coveredArea(points.subspan(i, 3), clip);
  }
  return area;
}

}  // namespace

TEST_CASE("shapes cover the area that geometry gives") {
  DrawList list;
  SECTION("a scaled rectangle") {
    list.fillRect({1, 2, 10, 20}, {{5, 5}, {0, 2}, {-3, 0}}, {});
    CHECK(areaOf(list) == Approx(1200));
  }
  SECTION("a rectangle's stroke") {
    list.strokeRect({0, 0, 10, 20}, 2, {}, {});
    CHECK(areaOf(list) == Approx(12 * 22 - 8 * 18));
  }
  SECTION("a stroke wider than its rectangle") {
    list.strokeRect({0, 0, 2, 20}, 4, {}, {});
    CHECK(areaOf(list) == Approx(6 * 24));
  }
  SECTION("an ellipse") {
    list.fillEllipse({0, 0, 100, 60}, {}, {});
    CHECK(areaOf(list) == Approx(std::numbers::pi * 50 * 30).epsilon(0.002));
  }
  SECTION("a ring") {
    list.strokeEllipse({0, 0, 100, 100}, 4, {}, {});
    CHECK(areaOf(list) == Approx(2 * std::numbers::pi * 50 * 4).epsilon(0.002));
  }
  SECTION("a line with a mitred corner and a repeated point") {
    list.strokeLine(std::vector<glm::vec2>{{0, 0}, {10, 0}, {10, 0}, {10, 30}}, 2, {}, {});
    CHECK(areaOf(list) == Approx(80));
  }
  SECTION("a corner too sharp for a mitre does not spike") {
    list.strokeLine(std::vector<glm::vec2>{{0, 0}, {100, 1}, {0, 2}}, 4, {}, {});
    CHECK(areaOf(list, {101, -100, 500, 200}) == 0);
  }
  SECTION("too few points") {
    list.strokeLine(std::vector<glm::vec2>{{1, 1}, {1, 1}}, 2, {}, {});
    list.fillPolygon({}, {}, {});
    list.strokePolygon({}, 1, {}, {});
    CHECK(list.commands().empty());
  }
}

TEST_CASE("a concave polygon is filled exactly, whichever way it turns") {
  const int seed = GENERATE(range(0, 100));
  CAPTURE(seed);
  Random random(seed);
  const int corners = random.between(3, 30);
  const double step = (seed % 2 ? 2 : -2) * std::numbers::pi / corners;
  std::vector<double> radii(corners);
  for (double& radius : radii) radius = random.uniform(5, 100);
  std::vector<glm::vec2> star;
  double expected = 0;
  for (int i = 0; i < corners; ++i) {
    star.emplace_back(radii[i] * std::cos(i * step), radii[i] * std::sin(i * step));
    expected += radii[i] * radii[(i + 1) % corners] * std::abs(std::sin(step)) / 2;
  }
  DrawList list;
  list.fillPolygon(star, {}, {});
  CHECK(areaOf(list) == Approx(expected).epsilon(1e-4));
}

TEST_CASE("coverage is clipped, and what is not a number covers nothing") {
  const Corners diamond{{{0, -10}, {10, 0}, {0, 10}, {-10, 0}}};
  CHECK(coveredArea(diamond, {0, 0, 100, 100}) == Approx(50));
  CHECK(coveredArea(diamond, {-2, -2, 4, 4}) == Approx(16));
  CHECK(coveredArea(diamond, {20, 0, 4, 4}) == 0);
  CHECK(coveredArea(Corners{{{NAN, 0}, {INFINITY, 0}, {0, 10}, {-10, 0}}}, kEverywhere) == 0);

  CHECK(touchedPixels({{1.5F, -1e30F}, {3.5F, 2}}, {0, 0, 100, 100}) == PixelRect{1, 0, 3, 2});
}

}  // namespace framegate
