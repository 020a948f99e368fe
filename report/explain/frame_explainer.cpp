#include "report/explain/frame_explainer.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <bit>
#include <memory>

#include "engine/core/base64.hpp"
#include "report/explain/advice.hpp"
#include "report/explain/overdraw.hpp"
#include "report/model/json_writer.hpp"

namespace framegate {
namespace {

static_assert(std::endian::native == std::endian::little, "The page reads the words as they lie in memory.");

/// A surface is cleared before its first draw, to a colour that no target reports. A colour that fills most
/// of the picture is taken to be that one; the search is Boyer and Moore's vote.
Color likelyClearColor(const Image& picture) {
  Color candidate = kTransparent;
  std::size_t lead = 0;
  for (const Color& pixel : picture.pixels) {
    if (lead == 0) candidate = pixel;
    lead = pixel == candidate ? lead + 1 : lead - 1;
  }
  return candidate;
}

std::string compress(std::span<const std::uint32_t> words) {
  constexpr int kLevel = 3;
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(kLevel), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  std::string bytes(libdeflate_zlib_compress_bound(compressor.get(), words.size_bytes()), '\0');
  bytes.resize(libdeflate_zlib_compress(compressor.get(), words.data(), words.size_bytes(), bytes.data(),
                                        bytes.size()));
  return bytes;
}

void writeNumbers(JsonWriter& json, std::string_view key, const auto&... numbers) {
  json.key(key).beginList();
  (json.value(static_cast<double>(numbers)), ...);
  json.endList();
}

void writeItem(JsonWriter& json, const DrawnItem& item) {
  const auto [x, y, width, height] = item.bounds;
  json.beginObject().member("name", item.name).memberUnlessEmpty("image", item.image);
  writeNumbers(json, "bounds", x, y, width, height);
  json.endObject();
}

void writeDrawMembers(JsonWriter& json, const LoggedDraw& draw) {
  const DrawDetail& detail = draw.detail;
  if (detail.reason) json.member("reason", nameOf(*detail.reason));
  json.memberUnlessEmpty("change", detail.change).member("call", detail.call);
  json.member("vertices", static_cast<double>(detail.vertices));
  json.member("surface", static_cast<double>(draw.surface));
  json.member("changedPixels", static_cast<double>(draw.changedPixels));
  const PixelRect& box = draw.changedBounds;
  writeNumbers(json, "changedBounds", box.x, box.y, box.width, box.height);
  json.key("state").beginObject();
  for (const auto& [name, words] : detail.state) json.member(name, words);
  json.endObject().key("items").beginList();
  for (const DrawnItem& item : detail.items) writeItem(json, item);
  json.endList();
}

void writeAdvice(JsonWriter& json, const Advice& advice) {
  json.beginObject().member("action", advice.action).member("drawsAfter", advice.drawsAfter);
  json.member("reorderedPixels", static_cast<double>(advice.reorderedPixels));
  json.member("effect", advice.effect).endObject();
}

}  // namespace

std::size_t FrameExplainer::surfaceFor(const DrawDetail& draw) {
  const auto target = draw.state.find(nameOf(BreakReason::Target));
  std::string name = "canvas";
  if (draw.offscreen) name = target == draw.state.end() ? "render target" : target->second;
  const auto found = std::ranges::find_if(frame_.surfaces, [&](const auto& surface) {
    return surface.name == name && surface.offscreen == draw.offscreen &&
           surface.picture.size == draw.after.size;
  });
  if (found != frame_.surfaces.end()) return static_cast<std::size_t>(found - frame_.surfaces.begin());

  const Color clear = likelyClearColor(draw.after);
  frame_.surfaces.push_back({std::move(name), draw.offscreen, clear, Image(draw.after.size, clear)});
  return frame_.surfaces.size() - 1;
}

FrameExplainer::Slice FrameExplainer::storePatch(const Image& picture, const Footprint& changed) {
  const std::size_t start = words_.size();
  std::uint32_t end = 0;
  for (const PixelRun& run : changed) {
    words_.push_back(run.start - end);
    words_.push_back(run.count);
    end = run.start + run.count;
    for (std::uint32_t at = run.start; at < end; ++at) {
      words_.push_back(std::bit_cast<std::uint32_t>(picture.pixels[at]));
    }
  }
  return {start, words_.size() - start};
}

void FrameExplainer::add(DrawDetail draw) {
  LoggedDraw logged{.surface = surfaceFor(draw)};
  Image& picture = frame_.surfaces[logged.surface].picture;
  Footprint changed = differingPixels(picture, draw.after);
  picture = std::exchange(draw.after, {});

  if (words_.size() < maxPatchWords_) patches_.push_back(storePatch(picture, changed));
  logged.changedPixels = areaOf(changed);
  logged.changedBounds = boundsOf(changed, picture.size);
  for (DrawnItem& item : draw.items) logged.footprints.push_back(footprintOf(item, picture.size, draw.clip));
  if (draw.items.empty()) logged.footprints.push_back(std::move(changed));
  logged.detail = std::move(draw);
  frame_.draws.push_back(std::move(logged));
}

std::string FrameExplainer::finish() {
  JsonWriter json;
  json.beginObject().key("draws").beginList();
  for (std::size_t index = 0; index < frame_.draws.size(); ++index) {
    writeDrawMembers(json.beginObject(), frame_.draws[index]);
    if (index < patches_.size()) writeNumbers(json, "patch", patches_[index].start, patches_[index].count);
    json.endObject();
  }

  json.endList().key("surfaces").beginList();
  for (std::size_t index = 0; index < frame_.surfaces.size(); ++index) {
    const LoggedSurface& surface = frame_.surfaces[index];
    const Overdraw overdraw = overdrawOf(frame_, index);
    json.beginObject().member("name", surface.name).member("offscreen", surface.offscreen);
    json.member("width", surface.picture.size.width).member("height", surface.picture.size.height);
    json.member("clear", static_cast<double>(std::bit_cast<std::uint32_t>(surface.clear)));
    json.key("overdraw").beginObject().member("mean", overdraw.mean);
    json.member("most", static_cast<double>(overdraw.most));
    json.member("basis", kOverdrawBasisNames[static_cast<std::size_t>(overdraw.basis)]);
    json.member("start", static_cast<double>(words_.size())).endObject().endObject();
    words_.append_range(overdraw.layers);
  }

  json.endList().key("advice").beginList();
  for (const Advice& advice : adviseOn(frame_)) writeAdvice(json, advice);
  return json.endList().member("words", encodeBase64(compress(words_))).endObject().take();
}

}  // namespace framegate
