#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/assets/animation/animation.hpp"
#include "engine/core/image.hpp"
#include "engine/core/json.hpp"

namespace framegate {

inline constexpr int kMaxAtlasFrames = 65536;
inline constexpr int kMaxAtlasPages = 256;
inline constexpr double kDefaultFrameMs = 100;
inline constexpr double kLongestFrameMs = 3'600'000;

struct AtlasFrame {
  int page = 0;
  PixelRect area;        ///< On the page. A rotated frame's width and height are swapped here.
  bool rotated = false;  ///< Stored a quarter turn clockwise.
  PixelRect trimmed;     ///< Where the stored pixels lie in the original picture.
  Size original;
  double durationMs = kDefaultFrameMs;
};

struct Atlas {
  std::vector<Image> pages;
  std::vector<AtlasFrame> frames;  ///< In the file's order, page after page.
  std::map<std::string, int, std::less<>> frameNames;
  std::map<std::string, Animation, std::less<>> animations;
};

/// Reads a TexturePacker or Aseprite sheet, with the packs that it links to.
Atlas readAtlas(const Path& file);
Atlas readAtlas(const JsonDocument& sheet);

struct GridDesc {
  Size cell;
  int margin = 0;
  int spacing = 0;
};

/// Cuts a sheet into cells, numbered from 0 along its rows. `origin` is for messages.
Atlas makeGridAtlas(Image sheet, const GridDesc& grid, const Path& origin);

/// The frame that a name or an index stands for.
int findFrame(const Atlas& atlas, const JsonValue& nameOrIndex);

}  // namespace framegate
