#include "engine/assets/map/tile_map.hpp"

#include <algorithm>

namespace framegate {

void noteUndrawn(std::vector<UndrawnFeature>& list, std::string_view feature, std::string_view where) {
  const auto known =
      std::ranges::find_if(list, [&](const UndrawnFeature& entry) { return entry.feature == feature; });
  if (known == list.end()) {
    list.push_back({std::string(feature), std::string(where)});
  } else {
    ++known->count;
  }
}

}  // namespace framegate
