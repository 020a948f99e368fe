#include "engine/display/display_picture.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "engine/core/seeded_fault.hpp"

namespace framegate {
namespace {

constexpr int kWeightOne = 256;

/// Where one display pixel reads along one axis: `weight` parts in 256 of `next`, and the rest of `index`.
struct Tap {
  int index = 0;
  int next = 0;
  int weight = 0;
  bool operator==(const Tap&) const = default;
};

/// The taps for the visible part of one axis, which starts at max(offset, 0).
std::vector<Tap> tapsFor(int canvas, int offset, int presented, int display, bool smooth) {
  std::vector<Tap> taps;
  const std::int64_t twicePresented = std::int64_t{2} * presented;
  for (std::int64_t d = std::max(-offset, 0); d < std::min(presented, display - offset); ++d) {
    const std::int64_t centre = (2 * d + (FRAMEGATE_FAULT("upscale-samples-corners") ? 0 : 1)) * canvas;
    if (!smooth) {
      taps.push_back({static_cast<int>(centre / twicePresented)});
      continue;
    }
    const std::int64_t position = std::max<std::int64_t>(centre - presented, 0);
    const auto index = static_cast<int>(position / twicePresented);
    const auto weight =
        static_cast<int>((position % twicePresented * kWeightOne + presented) / twicePresented);
    taps.push_back({index, std::min(index + 1, canvas - 1), weight});
  }
  return taps;
}

Color overBlack(Color color) {
  const auto scaled = [&](int channel) { return static_cast<std::uint8_t>((channel * color.a + 127) / 255); };
  return color.a == 255 ? color : Color{scaled(color.r), scaled(color.g), scaled(color.b), 255};
}

void loadRow(std::span<const Color> row, std::vector<Color>& opaque) {
  opaque.resize(row.size());
  std::transform(row.begin(), row.end(), opaque.begin(), overBlack);
}

Color interpolate(const std::vector<Color>& upper, const std::vector<Color>& lower, Tap column,
                  int rowWeight) {
  const auto channel = [&](std::uint8_t Color::* member) {
    const auto across = [&](const std::vector<Color>& row) {
      return row[column.index].*member * (kWeightOne - column.weight) +
             row[column.next].*member * column.weight;
    };
    const int sum = across(upper) * (kWeightOne - rowWeight) + across(lower) * rowWeight;
    return static_cast<std::uint8_t>((sum + kWeightOne * kWeightOne / 2) / (kWeightOne * kWeightOne));
  };
  return {channel(&Color::r), channel(&Color::g), channel(&Color::b), 255};
}

}  // namespace

Image displayPicture(const Image& canvas, const DisplayLayout& layout, bool smooth) {
  const PixelRect& shown = layout.presented;
  const auto columns = tapsFor(canvas.size.width, shown.x, shown.width, layout.display.width, smooth);
  const auto rows = tapsFor(canvas.size.height, shown.y, shown.height, layout.display.height, smooth);
  Image picture(layout.display, kBlack);
  std::vector<Color> upper;
  std::vector<Color> lower;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    Color* out = &picture.at(std::max(shown.x, 0), std::max(shown.y, 0) + static_cast<int>(i));
    if (i > 0 && rows[i] == rows[i - 1]) {
      std::copy_n(out - layout.display.width, columns.size(), out);
      continue;
    }
    loadRow(canvas.row(rows[i].index), upper);
    if (smooth) {
      loadRow(canvas.row(rows[i].next), lower);
      for (const Tap& column : columns) *out++ = interpolate(upper, lower, column, rows[i].weight);
    } else {
      for (const Tap& column : columns) *out++ = upper[column.index];
    }
  }
  return picture;
}

}  // namespace framegate
