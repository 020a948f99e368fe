#include <algorithm>
#include <numeric>

#include "engine/assets/atlas/atlas.hpp"
#include "engine/codec/image_file.hpp"
#include "engine/core/error.hpp"

namespace framegate {
namespace {

constexpr std::size_t kMaxAnimationSteps = 1 << 20;

enum class Direction { Forward, Reverse, PingPong, PingPongReverse };
constexpr std::array<std::string_view, 4> kDirectionNames{"forward", "reverse", "pingpong",
                                                          "pingpong_reverse"};

Size readSize(const JsonValue& value) {
  return {value.at("w").integer(0, kMaxImageSide), value.at("h").integer(0, kMaxImageSide)};
}

PixelRect readRect(const JsonValue& value) {
  const Size size = readSize(value);
  return {value.at("x").integer(-kMaxImageSide, kMaxImageSide),
          value.at("y").integer(-kMaxImageSide, kMaxImageSide), size.width, size.height};
}

AtlasFrame readFrame(const JsonValue& entry, int page, Size pageSize) {
  if (entry.find("vertices")) entry.fail("polygon packing is not drawn: export with rectangle trimming");
  AtlasFrame frame{.page = page, .area = readRect(entry.at("frame"))};
  frame.trimmed = {0, 0, frame.area.width, frame.area.height};
  frame.original = {frame.area.width, frame.area.height};
  if (const auto original = entry.find("sourceSize")) frame.original = readSize(*original);
  if (const auto trimmed = entry.find("spriteSourceSize")) {
    const PixelRect place = readRect(*trimmed);
    frame.trimmed.x = place.x;
    frame.trimmed.y = place.y;
  }
  frame.durationMs = entry.numberOr("duration", kDefaultFrameMs, 1, kLongestFrameMs);

  // The file gives the size of the upright picture even when it lies on its side.
  frame.rotated = entry.booleanOr("rotated", false);
  if (frame.rotated) std::swap(frame.area.width, frame.area.height);
  if (!frame.area.liesIn(pageSize)) {
    entry.at("frame").fail(fmt::format("reaches outside the {}x{} image", pageSize.width, pageSize.height));
  }
  return frame;
}

/// Reads a sheet and those that it links to into one atlas.
class AtlasReader {
 public:
  Atlas read(const JsonDocument& first) {
    sheets_.push_back(first);
    // Reading a sheet may add more.
    for (std::size_t next = 0; next < sheets_.size(); ++next) readSheet(sheets_[next].root());
    // A listed animation may use frames of any page.
    for (const JsonDocument& sheet : sheets_) {
      if (const auto lists = sheet.root().find("animations")) readFrameLists(*lists);
    }
    if (atlas_.frames.empty()) first.root().fail("the atlas has no frames");
    return std::move(atlas_);
  }

 private:
  void readSheet(const JsonValue& root) {
    const int firstFrame = static_cast<int>(atlas_.frames.size());
    if (const auto textures = root.find("textures")) {
      for (const JsonValue& page : textures->items()) readPage(page.at("image"), page.at("frames"));
    } else {
      readPage(root.at("meta").at("image"), root.at("frames"));
    }
    if (const auto meta = root.find("meta")) {
      for (const JsonValue& tag : meta->itemsOf("frameTags")) readTag(tag, firstFrame);
      for (const JsonValue& link : meta->itemsOf("related_multi_packs")) followLink(link);
    }
  }

  void followLink(const JsonValue& link) {
    const auto isLinked = [file = link.path()](const JsonDocument& sheet) {
      std::error_code missing;
      return std::filesystem::equivalent(sheet.root().file(), file, missing);
    };
    if (std::ranges::any_of(sheets_, isLinked)) return;
    if (sheets_.size() == kMaxAtlasPages)
      link.fail(fmt::format("past the limit of {} pages", kMaxAtlasPages));
    sheets_.push_back(link.readNamedFile(JsonDocument::read, kMaxFileBytes));
  }

  void readPage(const JsonValue& image, const JsonValue& frames) {
    if (atlas_.pages.size() == kMaxAtlasPages) {
      image.fail(fmt::format("past the limit of {} pages", kMaxAtlasPages));
    }
    atlas_.pages.push_back(image.readNamedFile(readImage));
    if (frames.isArray()) {
      for (const JsonValue& entry : frames.items()) addFrame(entry.stringOr("filename"), entry);
    } else {
      for (const auto& [name, entry] : frames.members()) addFrame(name, entry);
    }
  }

  void addFrame(std::string_view name, const JsonValue& entry) {
    const int index = static_cast<int>(atlas_.frames.size());
    if (index == kMaxAtlasFrames) entry.fail(fmt::format("past the limit of {} frames", kMaxAtlasFrames));
    if (!name.empty() && !atlas_.frameNames.emplace(name, index).second) {
      entry.fail(fmt::format("two frames are named \"{}\"", name));
    }
    atlas_.frames.push_back(
        readFrame(entry, static_cast<int>(atlas_.pages.size()) - 1, atlas_.pages.back().size));
  }

  /// An Aseprite tag. Each pass of a ping-pong counts as one repeat, and the frame at a turn shows once.
  void readTag(const JsonValue& tag, int firstFrame) {
    const int last = static_cast<int>(atlas_.frames.size()) - firstFrame - 1;
    const int from = tag.at("from").integer(0, last);
    std::vector<int> pass(tag.at("to").integer(from, last) - from + 1);
    std::ranges::iota(pass, firstFrame + from);
    const auto named = tag.find("direction");
    const auto direction =
        named ? named->choice<Direction>("direction", kDirectionNames) : Direction::Forward;
    if (direction == Direction::Reverse || direction == Direction::PingPongReverse) {
      std::ranges::reverse(pass);
    }
    const bool turns = direction >= Direction::PingPong && pass.size() > 1;

    // Aseprite writes the count as a string.
    const auto repeat = tag.find("repeat");
    const long repeats = !repeat              ? 0
                         : repeat->isNumber() ? repeat->integer(0)
                                              : std::strtol(repeat->string().c_str(), nullptr, 10);
    Animation animation{.loops = repeats <= 0};
    const long passes = animation.loops ? (turns ? 2 : 1) : repeats;
    for (long done = 0; done < passes; ++done) {
      for (std::size_t i = turns && done > 0 ? 1 : 0; i < pass.size(); ++i) append(animation, pass[i], tag);
      if (turns) std::ranges::reverse(pass);
    }
    if (animation.loops && turns) animation.steps.pop_back();
    atlas_.animations.try_emplace(tag.at("name").string(), std::move(animation));
  }

  void readFrameLists(const JsonValue& lists) {
    for (const auto& [name, list] : lists.members()) {
      Animation animation;
      for (const JsonValue& frame : list.items()) append(animation, findFrame(atlas_, frame), list);
      if (animation.steps.empty()) list.fail("an animation needs a frame");
      atlas_.animations.try_emplace(std::string(name), std::move(animation));
    }
  }

  void append(Animation& animation, int frame, const JsonValue& source) {
    if (++steps_ > kMaxAnimationSteps) {
      source.fail(fmt::format("past the limit of {} animation steps", kMaxAnimationSteps));
    }
    animation.append(frame, atlas_.frames[frame].durationMs);
  }

  Atlas atlas_;
  std::vector<JsonDocument> sheets_;
  std::size_t steps_ = 0;
};

}  // namespace

Atlas readAtlas(const JsonDocument& sheet) {
  return AtlasReader().read(sheet);
}

Atlas readAtlas(const Path& file) {
  return readAtlas(JsonDocument::read(file));
}

}  // namespace framegate
