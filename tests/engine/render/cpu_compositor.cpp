#include "tests/engine/render/cpu_compositor.hpp"

#include <algorithm>
#include <cmath>
#include <glm/glm.hpp>

namespace framegate::test {
namespace {

/// GPUs snap corners to 1/256 of a pixel.
constexpr double kEdgeDoubt = 1.0 / 128;
/// How many levels a source colour may be off: it is rounded when premultiplied, tinted and handed to the
/// blender. Linear sampling adds two interpolations with 8-bit weights.
constexpr double kNearestDoubt = 1;
constexpr double kLinearDoubt = 3;
constexpr std::array kChannels{&Color::r, &Color::g, &Color::b};

glm::dvec4 premultiplied(Color color) {
  const double alpha = color.a / 255.0;
  return {glm::dvec3(color.r, color.g, color.b) / 255.0 * alpha, alpha};
}

double hardLight(double b, double s) {
  return s <= 0.5 ? b * 2 * s : b + (2 * s - 1) - b * (2 * s - 1);
}

double softLight(double b, double s) {
  if (s <= 0.5) return b - (1 - 2 * s) * b * (1 - b);
  const double d = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : std::sqrt(b);
  return b + (2 * s - 1) * (d - b);
}

double mixed(BlendMode mode, double b, double s) {
  switch (mode) {
    case BlendMode::Multiply: return b * s;
    case BlendMode::Screen: return b + s - b * s;
    case BlendMode::Exclusion: return b + s - 2 * b * s;
    case BlendMode::Overlay: return hardLight(s, b);
    case BlendMode::Difference: return std::abs(b - s);
    case BlendMode::HardLight: return hardLight(b, s);
    case BlendMode::SoftLight: return softLight(b, s);
    case BlendMode::ColorDodge: return b == 0 ? 0 : s == 1 ? 1 : std::min(1.0, b / (1 - s));
    case BlendMode::ColorBurn: return b == 1 ? 1 : s == 0 ? 0 : 1 - std::min(1.0, (1 - b) / s);
    case BlendMode::Darken: return std::min(b, s);
    case BlendMode::Lighten: return std::max(b, s);
    default: return s;
  }
}

/// One channel of a premultiplied source over an opaque backdrop.
double over(BlendMode mode, double backdrop, double source, double alpha) {
  if (mode == BlendMode::Additive) return std::min(backdrop + source, 1.0);
  if (alpha == 0) return backdrop;
  return (1 - alpha) * backdrop + alpha * mixed(mode, backdrop, std::min(source / alpha, 1.0));
}

glm::dvec4 texelAt(const Image& image, glm::dvec2 point, bool repeat) {
  const auto index = [&](double value, int length) {
    const int whole = static_cast<int>(std::floor(value));
    return repeat ? (whole % length + length) % length : std::clamp(whole, 0, length - 1);
  };
  return premultiplied(image.at(index(point.x, image.size.width), index(point.y, image.size.height)));
}

/// `unit` runs from 0 to 1 over the item's area.
glm::dvec4 sample(const Image& image, const TestItem& item, glm::dvec2 unit, CpuFilter filter) {
  if (item.flips.horizontal) unit.x = 1 - unit.x;
  if (item.flips.vertical) unit.y = 1 - unit.y;
  if (item.flips.diagonal) std::swap(unit.x, unit.y);
  const glm::dvec2 point =
      glm::dvec2(item.source.x, item.source.y) + unit * glm::dvec2(item.source.width, item.source.height);
  if (filter == CpuFilter::Nearest) return texelAt(image, point, item.repeat);
  const glm::dvec2 weight = glm::fract(point - 0.5);
  const auto row = [&](double dy) {
    return glm::mix(texelAt(image, point + glm::dvec2(-0.5, dy), item.repeat),
                    texelAt(image, point + glm::dvec2(0.5, dy), item.repeat), weight.x);
  };
  return glm::mix(row(-0.5), row(0.5), weight.y);
}

/// The item's colour at a point of the canvas, if it reaches there.
std::optional<glm::dvec4> shade(const TestScene& scene, const TestItem& item, const glm::dmat2& toLocal,
                                glm::dvec2 point, CpuFilter filter) {
  const glm::dvec2 local = toLocal * (point - glm::dvec2(item.placement.origin));
  const glm::dvec2 unit =
      (local - glm::dvec2(item.area.x, item.area.y)) / glm::dvec2(item.area.width, item.area.height);
  if (unit.x <= 0 || unit.y <= 0 || unit.x >= 1 || unit.y >= 1) return std::nullopt;
  glm::dvec4 color = premultiplied(item.color);
  if (item.image) color *= sample(*scene.images[*item.image], item, unit, filter);
  for (const TestEffect effect : item.effects) {
    color = effect == TestEffect::Invert ? glm::dvec4(color.a - glm::dvec3(color), color.a)
                                         : glm::dvec4(0, color.g, color.b, color.a);
  }
  return color;
}

/// Widens [low, high] by what this source may make of a backdrop anywhere in [lowBefore, highBefore].
void widen(BlendMode mode, double source, double alpha, double doubt, std::pair<int, int> before, int& low,
           int& high) {
  const auto include = [&](double backdrop, double color, double opacity) {
    const double level = 255 * over(mode, backdrop, color, opacity);
    // Fixed-function blending rounds each of its two products.
    const double slack = doubt > 0 || mode != BlendMode::Normal ? 1 : 1e-6;
    low = std::min(low, static_cast<int>(std::ceil(level - slack)));
    high = std::max(high, static_cast<int>(std::floor(level + slack)));
  };
  for (const double color : {source - doubt, source, source + doubt}) {
    for (const double opacity : {alpha - doubt, alpha + doubt}) {
      const double a = std::clamp(opacity, 0.0, 1.0);
      const double c = std::clamp(color, 0.0, 1.0);
      // Every mode is monotonic in the backdrop on each side of the source's own colour.
      const double turn = std::clamp(a > 0 ? c / a : 0, before.first / 255.0, before.second / 255.0);
      for (const double backdrop : {before.first / 255.0, turn, before.second / 255.0})
        include(backdrop, c, a);
    }
  }
}

void drawPixel(const TestScene& scene, const TestItem& item, const glm::dmat2& toLocal, glm::ivec2 pixel,
               CpuFilter filter, PictureRange& range) {
  std::vector<std::optional<glm::dvec4>> candidates;
  for (const double dx : {-kEdgeDoubt, 0.0, kEdgeDoubt}) {
    for (const double dy : {-kEdgeDoubt, 0.0, kEdgeDoubt}) {
      const auto color =
          shade(scene, item, toLocal, glm::dvec2(pixel) + glm::dvec2(0.5 + dx, 0.5 + dy), filter);
      if (!std::ranges::contains(candidates, color)) candidates.push_back(color);
    }
  }
  const double levels =
      (filter == CpuFilter::Linear ? kLinearDoubt : kNearestDoubt) + 0.5 * std::ssize(item.effects);
  for (std::size_t channel = 0; channel < kChannels.size(); ++channel) {
    std::uint8_t& lowest = range.low.at(pixel.x, pixel.y).*kChannels[channel];
    std::uint8_t& highest = range.high.at(pixel.x, pixel.y).*kChannels[channel];
    int low = 255;
    int high = 0;
    for (const auto& color : candidates) {
      if (!color) {
        low = std::min<int>(low, lowest);
        high = std::max<int>(high, highest);
        continue;
      }
      const bool plain = !item.image || (item.color == kWhite && filter == CpuFilter::Nearest);
      const bool exact = plain && (color->a == 1 || color->a == 0) && item.effects.empty();
      widen(item.blend, (*color)[static_cast<int>(channel)], color->a, exact ? 0 : levels / 255,
            {lowest, highest}, low, high);
    }
    lowest = static_cast<std::uint8_t>(std::clamp(low, 0, 255));
    highest = static_cast<std::uint8_t>(std::clamp(high, 0, 255));
  }
}

}  // namespace

PictureRange composite(const TestScene& scene, CpuFilter filter) {
  PictureRange range{Image(scene.canvas, scene.background), Image(scene.canvas, scene.background)};
  for (const TestItem& item : scene.items) {
    const glm::dmat2 toLocal = glm::inverse(glm::dmat2(item.placement.xAxis, item.placement.yAxis));
    const PixelRect clip = item.clip.value_or(PixelRect{0, 0, scene.canvas.width, scene.canvas.height});
    for (int y = std::max(clip.y, 0); y < std::min(clip.y + clip.height, scene.canvas.height); ++y) {
      for (int x = std::max(clip.x, 0); x < std::min(clip.x + clip.width, scene.canvas.width); ++x) {
        drawPixel(scene, item, toLocal, {x, y}, filter, range);
      }
    }
  }
  return range;
}

int PictureRange::misses(const Image& picture) const {
  int count = 0;
  for (std::size_t i = 0; i < low.pixels.size(); ++i) {
    count += picture.pixels.at(i).a != 255 || std::ranges::any_of(kChannels, [&](auto channel) {
               const int level = picture.pixels[i].*channel;
               return level < low.pixels[i].*channel || level > high.pixels[i].*channel;
             });
  }
  return count;
}

double PictureRange::shareWithin(int levels) const {
  double count = 0;
  for (std::size_t i = 0; i < low.pixels.size(); ++i) {
    count += std::ranges::all_of(
        kChannels, [&](auto channel) { return high.pixels[i].*channel - low.pixels[i].*channel <= levels; });
  }
  return count / static_cast<double>(low.pixels.size());
}

}  // namespace framegate::test
