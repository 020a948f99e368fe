#include "engine/assets/map/cell_grid.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "engine/core/random.hpp"
#include "tests/support/catch.hpp"

namespace framegate {

TEST_CASE("A walk visits exactly the tiles in its range, in its order") {
  using Visited = std::tuple<int, int, std::uint32_t>;
  Random random(7);
  for (int round = 0; round < 100; ++round) {
    CellGrid::Builder builder;
    std::map<std::pair<int, int>, Cell> written;
    for (std::uint32_t tile = 0; tile < 200; ++tile) {
      const std::pair at(random.between(-40, 40), random.between(-40, 40));
      builder.set(at.first, at.second, written[at] = Cell::of(tile));
    }
    const CellGrid grid = std::move(builder).finish();
    const CellRange range{random.between(-50, 10), random.between(-50, 10), random.between(-10, 50),
                          random.between(-10, 50)};
    const WalkOrder order{round % 2 == 0, round % 4 < 2};

    std::vector<Visited> expected;
    for (const auto& [at, cell] : written) {
      const auto [column, row] = at;
      if (column >= range.left && column <= range.right && row >= range.top && row <= range.bottom) {
        expected.emplace_back(order.upward ? -row : row, order.leftward ? -column : column, cell.tile());
      }
    }
    std::ranges::sort(expected);
    std::vector<Visited> visited;
    grid.walk(range, order, [&](int column, int row, Cell cell) {
      visited.emplace_back(order.upward ? -row : row, order.leftward ? -column : column, cell.tile());
    });
    REQUIRE(visited == expected);
  }
}

}  // namespace framegate
