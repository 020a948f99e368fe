#include "report/verdict/judge_pictures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "report/sentences/sentences.hpp"
#include "report/verdict/demand.hpp"

namespace framegate {
namespace {

using Test = PixelExpectation::Test;
constexpr std::string_view kChannels = "rgba";

std::string areaText(PixelRect area) {
  if (area.width == 1 && area.height == 1) return fmt::format("pixel ({}, {})", area.x, area.y);
  return rectText(area);
}

std::string demandOf(const PixelExpectation& expectation) {
  const std::string demand = asWritten(expectation.demand);
  switch (expectation.test) {
    case Test::Color: return "equals " + toHex(expectation.color);
    case Test::Channel: return fmt::format("{} {}", kChannels[expectation.channel], demand);
    case Test::CountOfColor: return fmt::format("count of {} {}", toHex(expectation.color), demand);
    case Test::CountOfColors: break;
  }
  return "count of colours " + demand;
}

std::vector<Color> pixelsIn(const Image& picture, PixelRect area) {
  std::vector<Color> pixels;
  for (int y = area.y; y < area.y + area.height; ++y) {
    const auto part = picture.row(y).subspan(area.x, area.width);
    pixels.append_range(part);
  }
  return pixels;
}

/// Why the count is wrong, or nothing.
std::string countFailure(const PixelExpectation& expectation, std::vector<Color> pixels) {
  const bool ofOneColor = expectation.test == Test::CountOfColor;
  if (!ofOneColor) std::ranges::sort(pixels, {}, [](Color c) { return std::bit_cast<std::uint32_t>(c); });
  const auto count =
      static_cast<double>(ofOneColor ? std::ranges::count(pixels, expectation.color)
                                     : std::unique(pixels.begin(), pixels.end()) - pixels.begin());
  if (satisfies(count, expectation.demand)) return {};
  return fmt::format("{} has {}, expected {}", areaText(expectation.area),
                     counted(count, ofOneColor ? toHex(expectation.color) + " pixel" : "colour"),
                     inWords(expectation.demand));
}

/// The first wrong pixel and how many there are, or nothing.
std::string pixelFailure(const PixelExpectation& expectation, const std::vector<Color>& pixels) {
  const auto isWrong = [&](Color pixel) {
    if (expectation.test == Test::Color) return levelsBetween(pixel, expectation.color) > expectation.levels;
    const double level = std::bit_cast<std::array<std::uint8_t, 4>>(pixel)[expectation.channel];
    return !satisfies(level, expectation.demand);
  };
  const auto first = std::ranges::find_if(pixels, isWrong);
  if (first == pixels.end()) return {};
  const PixelRect area = expectation.area;
  const auto index = static_cast<int>(first - pixels.begin());
  const std::string wanted =
      expectation.test == Test::Color
          ? toHex(expectation.color) +
                (expectation.levels > 0 ? fmt::format(" within {}", expectation.levels) : "")
          : fmt::format("{} {}", kChannels[expectation.channel], inWords(expectation.demand));
  const auto wrong = std::ranges::count_if(pixels, isWrong);
  return fmt::format("pixel ({}, {}) is {}, expected {}{}", area.x + index % area.width,
                     area.y + index / area.width, toHex(*first), wanted,
                     wrong > 1 ? fmt::format(" ({} of {} pixels fail)", wrong, pixels.size()) : "");
}

std::string otherPictureText(const LikenessExpectation& expectation) {
  if (!expectation.image.empty()) return expectation.image.filename().string();
  std::string text =
      fmt::format("{} of frame {}", nameOf(expectation.other.surface), expectation.other.frame);
  if (!expectation.scenario.empty()) text += " of " + expectation.scenario.filename().string();
  if (expectation.settings) text += " with " + toJsonText(expectation.settings->raw());
  return text;
}

Check checkOf(std::string subject, int frame, std::string failure) {
  const bool passed = failure.empty();
  return {std::move(subject), passed, passed ? 0 : frame, std::move(failure)};
}

}  // namespace

Check judge(const PixelExpectation& expectation, const Image& picture) {
  const PixelRect area = expectation.area;
  const Shot shot = expectation.shot;
  std::string failure;
  if (area.x + area.width > picture.size.width || area.y + area.height > picture.size.height) {
    failure = fmt::format("{} lies outside the {}x{} picture", areaText(area), picture.size.width,
                          picture.size.height);
  } else if (expectation.test == Test::Color || expectation.test == Test::Channel) {
    failure = pixelFailure(expectation, pixelsIn(picture, area));
  } else {
    failure = countFailure(expectation, pixelsIn(picture, area));
  }
  return checkOf(fmt::format("{} {} {}, frame {}", nameOf(shot.surface), areaText(area),
                             demandOf(expectation), shot.frame),
                 shot.frame, std::move(failure));
}

Check judge(const LikenessExpectation& expectation, const Image& picture, const Image& other) {
  const PictureDifference difference = measureDifference(other, picture, expectation.tolerance.levels);
  const std::string otherText = otherPictureText(expectation);
  std::string failure;
  if (difference.isWithin(expectation.tolerance) != expectation.same) {
    failure = fmt::format("{} the {}: {}", expectation.same ? "not the same as" : "expected to differ from",
                          otherText, describe(difference, expectation.tolerance));
  }
  return checkOf(fmt::format("{} of frame {} {} {}", nameOf(expectation.shot.surface), expectation.shot.frame,
                             expectation.same ? "sameAs" : "differsFrom", otherText),
                 expectation.shot.frame, std::move(failure));
}

}  // namespace framegate
