#pragma once

#include <algorithm>
#include <optional>

#include "engine/core/geometry.hpp"

namespace framegate {

/// Places rectangles left to right in rows. It wastes least when they come tallest first.
class ShelfPacker {
 public:
  explicit ShelfPacker(Size page) : page_(page) {}

  std::optional<PixelRect> place(Size size) {
    const bool newRow = x_ + size.width > page_.width;
    const PixelRect slot{newRow ? 0 : x_, newRow ? rowBottom_ : rowTop_, size.width, size.height};
    if (size.width > page_.width || slot.y + size.height > page_.height) return std::nullopt;
    x_ = slot.x + size.width;
    rowTop_ = slot.y;
    rowBottom_ = std::max(rowBottom_, slot.y + size.height);
    return slot;
  }

 private:
  Size page_;
  int x_ = 0;
  int rowTop_ = 0;
  int rowBottom_ = 0;
};

}  // namespace framegate
