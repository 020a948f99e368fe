#include "engine/assets/font/hard_glyph.hpp"

#include <algorithm>

namespace framegate {
namespace {

/// What a pixel is before the outline is drawn. A clear pixel is a hole until the outside reaches it.
enum class Region : std::uint8_t { Hole, Ink, Outside };

class RegionMap {
 public:
  explicit RegionMap(Size size) : size_(size), regions_(static_cast<std::size_t>(size.width) * size.height) {}

  Region& at(int x, int y) { return regions_[static_cast<std::size_t>(y) * size_.width + x]; }
  Region at(int x, int y) const { return regions_[static_cast<std::size_t>(y) * size_.width + x]; }

  /// Ink that meets only at a corner still closes a hole, so the outside spreads through edges alone.
  void floodOutside() {
    std::vector<std::pair<int, int>> pending{{0, 0}};
    while (!pending.empty()) {
      const auto [x, y] = pending.back();
      pending.pop_back();
      if (!PixelRect{x, y, 1, 1}.liesIn(size_) || at(x, y) != Region::Hole) continue;
      at(x, y) = Region::Outside;
      pending.insert(pending.end(), {{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}});
    }
  }

  Size size() const { return size_; }

 private:
  Size size_;
  std::vector<Region> regions_;
};

/// Tells which pixels lie within `reach` of a region, diagonal neighbours counting as 1 away.
class Surroundings {
 public:
  Surroundings(const RegionMap& regions, Region region, int reach) : reach_(reach) {
    const Size size = regions.size();
    for (int y = 0; y < size.height; ++y) {
      std::vector<int>& row = gaps_.emplace_back(size.width);
      int gap = reach + 1;
      for (int x = 0; x < size.width; ++x) row[x] = gap = regions.at(x, y) == region ? 0 : gap + 1;
      for (int x = size.width - 2; x >= 0; --x) row[x] = std::min(row[x], row[x + 1] + 1);
    }
  }

  bool contains(int x, int y) const {
    const int last = std::min(static_cast<int>(gaps_.size()) - 1, y + reach_);
    for (int row = std::max(0, y - reach_); row <= last; ++row) {
      const int gap = gaps_[row][x];
      if (gap * gap + (row - y) * (row - y) <= reach_ * (reach_ + 1)) return true;
    }
    return false;
  }

 private:
  int reach_;
  std::vector<std::vector<int>> gaps_;  ///< For each pixel: how far along its row the region is.
};

}  // namespace

Image hardenGlyph(const Image& soft, const HardStyle& style) {
  const int padding = style.outline + 1;
  Image hard({soft.size.width + 2 * padding, soft.size.height + 2 * padding});
  RegionMap regions(hard.size);
  for (int y = 0; y < soft.size.height; ++y) {
    for (int x = 0; x < soft.size.width; ++x) {
      if (soft.at(x, y).a >= style.threshold * 255) regions.at(x + padding, y + padding) = Region::Ink;
    }
  }
  regions.floodOutside();
  const Surroundings ofHoles(regions, Region::Hole, style.outline);
  const Surroundings ofInk(regions, Region::Ink, style.outline);

  for (int y = 0; y < hard.size.height; ++y) {
    for (int x = 0; x < hard.size.width; ++x) {
      // Growing the outline into a hole would close it, so there it is taken from the fill.
      if (regions.at(x, y) == Region::Ink) {
        hard.at(x, y) = ofHoles.contains(x, y) ? style.outlineColor : style.fill;
      } else if (regions.at(x, y) == Region::Outside && ofInk.contains(x, y)) {
        hard.at(x, y) = style.outlineColor;
      }
    }
  }
  return hard;
}

}  // namespace framegate
