#include "engine/tilemap/box_tree.hpp"

#include <algorithm>
#include <numeric>

namespace framegate {

BoxTree::BoxTree(std::vector<Entry> entries) : entries_(std::move(entries)), subtreeBounds_(entries_.size()) {
  arrange(0, size());
}

void BoxTree::arrange(std::size_t first, std::size_t end) {
  if (first == end) return;
  const std::size_t middle = std::midpoint(first, end);
  MapBox& bounds = subtreeBounds_[middle];
  for (std::size_t i = first; i < end; ++i) bounds.include(entries_[i].box);

  const int axis = bounds.size().x >= bounds.size().y ? 0 : 1;
  Entry* const all = entries_.data();
  std::nth_element(all + first, all + middle, all + end, [axis](const Entry& a, const Entry& b) {
    return a.box.centre()[axis] < b.box.centre()[axis];
  });
  arrange(first, middle);
  arrange(middle + 1, end);
}

void BoxTree::findOverlapping(const MapBox& area, std::vector<std::uint32_t>& found) const {
  found.clear();
  collect(0, size(), area, found);
  std::ranges::sort(found);
}

void BoxTree::collect(std::size_t first, std::size_t end, const MapBox& area,
                      std::vector<std::uint32_t>& found) const {
  const std::size_t middle = std::midpoint(first, end);
  if (first == end || !subtreeBounds_[middle].overlaps(area)) return;
  if (entries_[middle].box.overlaps(area)) found.push_back(entries_[middle].id);
  collect(first, middle, area, found);
  collect(middle + 1, end, area, found);
}

}  // namespace framegate
