#include "engine/assets/map/tileset_reader.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "engine/assets/map/layer_data.hpp"
#include "engine/assets/map/map_limits.hpp"
#include "engine/core/parse_number.hpp"

namespace framegate {
namespace {

constexpr int kMaxTileId = static_cast<int>(~Cell::kFlags);

constexpr std::array<std::string_view, 10> kAlignmentNames{"unspecified", "topleft",    "top",   "topright",
                                                           "left",        "center",     "right", "bottomleft",
                                                           "bottom",      "bottomright"};
constexpr std::array<std::string_view, 2> kRenderSizeNames{"tile", "grid"};
constexpr std::array<std::string_view, 2> kFillModeNames{"stretch", "preserve-aspect-fit"};

Tileset readSettings(const TiledNode& node) {
  Tileset tileset{.name = std::string(node.text("name"))};
  if (const auto offset = node.child("tileoffset")) {
    tileset.offset = {offset->integer("x", -kMaxImageSide, kMaxImageSide, 0),
                      offset->integer("y", -kMaxImageSide, kMaxImageSide, 0)};
  }
  tileset.fitsGrid = node.choice("tilerendersize", kRenderSizeNames) == 1;
  tileset.keepsAspect = node.choice("fillmode", kFillModeNames) == 1;
  if (const std::size_t alignment = node.choice("objectalignment", kAlignmentNames)) {
    // The names run through a grid of three by three.
    tileset.objectAnchor = glm::dvec2((alignment - 1) % 3, (alignment - 1) / 3) / 2.0;
  }
  return tileset;
}

/// Clears the opaque pixels of that colour.
std::shared_ptr<const Image> withoutColor(const Image& image, Color key) {
  auto keyed = std::make_shared<Image>(image);
  std::ranges::replace(keyed->pixels, Color{key.r, key.g, key.b}, kTransparent);
  return keyed;
}

/// Reports a failure inside another file together with the place that named that file.
template <typename Fetch>
auto fetchFor(const TiledNode& referrer, std::string_view kind, Fetch fetch) {
  try {
    return fetch();
  } catch (const Error& error) {
    referrer.fail(fmt::format("cannot load the {}: {}", kind, error.what()));
  }
}

}  // namespace

std::optional<ImageSource> imageSourceOf(const TiledNode& owner) {
  const std::optional<TiledNode> node = owner.xml() ? owner.child("image") : owner;
  if (!node) return std::nullopt;
  ImageSource source{*node, owner.xml() ? "source" : "image",
                     owner.xml() ? node->child("data") : std::nullopt};
  if (!source.embedded && node->text(source.key).empty()) return std::nullopt;
  return source;
}

void chargeImage(std::int64_t& pixels, Size image, const TiledNode& place) {
  pixels += std::int64_t{image.width} * image.height;
  if (pixels > kMaxMapImagePixels) {
    place.fail(fmt::format("the map's images are past the limit of {} pixels", kMaxMapImagePixels));
  }
}

void requireShortName(std::string_view name, const TiledNode& place) {
  if (name.size() > kMaxMapNameBytes)
    place.fail(fmt::format("a name is past the limit of {} bytes", kMaxMapNameBytes));
}

std::string_view classNameOf(const TiledNode& node) {
  const std::string_view name = node.text("class", node.text("type"));
  requireShortName(name, node);
  return name;
}

TiledDocument TilesetReader::open(const TiledNode& referrer, std::string_view key,
                                  std::string_view kind) const {
  const Path file = referrer.path(key);
  return fetchFor(referrer, kind, [&] { return TiledDocument(sources_.text(file), file, kind); });
}

std::optional<std::uint32_t> TilesetReader::readImageOf(const TiledNode& owner) {
  const auto source = imageSourceOf(owner);
  if (!source) return std::nullopt;
  const TiledNode& node = source->node;
  const std::optional<TiledNode>& embedded = source->embedded;

  const std::optional<Color> colorKey = node.color(owner.xml() ? "trans" : "transparentcolor");
  const Path file =
      embedded ? Path(fmt::format("embedded image {}", map_.images.size())) : node.path(source->key);
  const std::string identity = file.lexically_normal().string() + (colorKey ? toHex(*colorKey) : "");
  const auto [known, isNew] = images_.try_emplace(identity, static_cast<std::uint32_t>(map_.images.size()));
  if (!isNew) return known->second;

  const std::string bytes = embedded ? base64Of(*embedded) : "";
  auto image = fetchFor(node, "image", [&] {
    return embedded ? std::make_shared<const Image>(decodeImage(bytes, file)) : sources_.image(file);
  });
  // The survey has not seen images that are embedded, keyed twice or named by templates.
  chargeImage(imagePixels_, image->size, node);
  if (colorKey) image = withoutColor(*image, *colorKey);
  map_.images.push_back({file.filename().string(), std::move(image)});
  return known->second;
}

TileIds TilesetReader::readAll(const std::vector<TiledNode>& entries) {
  std::map<std::uint32_t, std::uint32_t> byFirstId;
  for (const TiledNode& entry : entries) {
    // A tileset without tiles shares its first id with the next one, which wins.
    const int firstId = entry.integer("firstgid", 1, kMaxTileId);
    byFirstId[firstId] = entry.has("source") ? readExternal(entry) : readTileset(entry);
  }
  TileIds ids;
  for (const auto& [firstId, tileset] : byFirstId) ids.addTileset(firstId, localIds_[tileset]);
  return ids;
}

std::uint32_t TilesetReader::readExternal(const TiledNode& entry) {
  const Path file = entry.path("source").lexically_normal();
  if (const auto known = externalTilesets_.find(file); known != externalTilesets_.end()) return known->second;
  const TiledDocument document = open(entry, "source", "tileset");
  if (document.root().has("source")) {
    document.root().fail("a tileset file cannot refer to another tileset file, as that could form a cycle");
  }
  return externalTilesets_[file] = readTileset(document.root());
}

std::vector<TilesetReader::TileEntry> TilesetReader::entriesOf(const TiledNode& tileset) {
  std::vector<TileEntry> entries;
  const auto keyed = tileset.json() ? tileset.json()->find("tiles") : std::nullopt;
  if (keyed && keyed->isObject()) {
    // Before Tiled 1.2, JSON kept tiles in an object, by id.
    for (const auto& [key, value] : keyed->members()) {
      const auto id = parseNumber<std::uint32_t>(key);
      if (!id || *id > kMaxTileId) value.fail("not a tile id");
      entries.push_back({*id, TiledNode(value)});
    }
  } else {
    for (const TiledNode& tile : tileset.children("tile", "tiles")) {
      entries.push_back({static_cast<std::uint32_t>(tile.integer("id", 0, kMaxTileId)), tile});
    }
  }

  std::ranges::stable_sort(entries, [](const TileEntry& a, const TileEntry& b) { return a.id < b.id; });
  const auto repeated = std::ranges::adjacent_find(
      entries, [](const TileEntry& a, const TileEntry& b) { return a.id == b.id; });
  if (repeated != entries.end()) repeated[1].node.fail(fmt::format("tile id {} stands twice", repeated->id));
  return entries;
}

std::uint32_t TilesetReader::readTileset(const TiledNode& node) {
  const std::vector<TileEntry> entries = entriesOf(node);
  const std::optional<std::uint32_t> sheet = readImageOf(node);
  TileIds ids = sheet ? cutSheet(node, *sheet) : collectImages(entries);
  map_.tilesets.push_back(readSettings(node));
  map_.tilesets.back().isCollection = !sheet;

  for (const TileEntry& entry : entries) {
    // Tiled keeps the entries of tiles that a smaller image no longer has. Only using one is an error.
    const auto tile = ids.find(entry.id);
    if (!tile) continue;
    if (const std::string_view name = classNameOf(entry.node); !name.empty()) classes_[*tile] = name;
    if (sheet && (entry.node.xml() ? entry.node.child("image").has_value() : entry.node.has("image"))) {
      noteUndrawn(map_.undrawn, "images of single tiles in a tileset that has an image",
                  fmt::format("tileset \"{}\"", map_.tilesets.back().name));
    }
    readAnimation(entry.node, *tile, ids);
  }
  localIds_.push_back(std::move(ids));
  return static_cast<std::uint32_t>(localIds_.size() - 1);
}

void TilesetReader::requireRoomFor(std::int64_t tiles, const TiledNode& place) const {
  if (std::ssize(map_.tiles) + tiles > kMaxMapTiles) {
    place.fail(fmt::format("the map's tilesets are past the limit of {} tiles", kMaxMapTiles));
  }
}

TileIds TilesetReader::cutSheet(const TiledNode& node, std::uint32_t image) {
  const glm::ivec2 tile(node.integer("tilewidth", 1, kMaxImageSide),
                        node.integer("tileheight", 1, kMaxImageSide));
  const int margin = node.integer("margin", 0, kMaxImageSide, 0);
  const int spacing = node.integer("spacing", 0, kMaxImageSide, 0);
  // As in Tiled, the image decides the count, whatever "columns" and "tilecount" say, and the margin is
  // needed only at the top and the left.
  const Size sheet = map_.images[image].pixels->size;
  const glm::ivec2 count =
      glm::max((glm::ivec2(sheet.width, sheet.height) - margin + spacing) / (tile + spacing), 0);
  requireRoomFor(std::int64_t{count.x} * count.y, node);

  TileIds ids;
  ids.add(0, static_cast<std::uint32_t>(map_.tiles.size()), static_cast<std::uint32_t>(count.x * count.y));
  for (int row = 0; row < count.y; ++row) {
    for (int column = 0; column < count.x; ++column) {
      const glm::ivec2 corner = margin + glm::ivec2(column, row) * (tile + spacing);
      map_.tiles.push_back(
          {static_cast<std::uint32_t>(map_.tilesets.size()), image, {corner.x, corner.y, tile.x, tile.y}});
    }
  }
  return ids;
}

TileIds TilesetReader::collectImages(const std::vector<TileEntry>& entries) {
  TileIds ids;
  for (const auto& [id, node] : entries) {
    const auto image = readImageOf(node);
    if (!image) continue;
    const Size whole = map_.images[*image].pixels->size;
    PixelRect source{node.integer("x", 0, whole.width - 1, 0), node.integer("y", 0, whole.height - 1, 0)};
    const Size room{whole.width - source.x, whole.height - source.y};
    source.width = node.integer("width", 1, room.width, room.width);
    source.height = node.integer("height", 1, room.height, room.height);
    requireRoomFor(1, node);
    ids.add(id, static_cast<std::uint32_t>(map_.tiles.size()), 1);
    map_.tiles.push_back({static_cast<std::uint32_t>(map_.tilesets.size()), *image, source});
  }
  return ids;
}

void TilesetReader::readAnimation(const TiledNode& node, std::uint32_t tile, const TileIds& ids) {
  const std::optional<TiledNode> holder = node.xml() ? node.child("animation") : node;
  if (!holder) return;
  Animation animation;
  for (const TiledNode& frame : holder->children("frame", "animation")) {
    const auto id = static_cast<std::uint32_t>(frame.integer("tileid", 0, kMaxTileId));
    const auto shown = ids.find(id);
    if (!shown) frame.fail(ids.explainMissing(id, map_));
    const int duration = frame.integer("duration", 0, std::numeric_limits<int>::max());
    // Tiled stops on a frame without a duration.
    animation.append(static_cast<int>(*shown),
                     duration == 0 ? std::numeric_limits<double>::infinity() : duration);
  }
  if (animation.steps.empty()) return;
  map_.tiles[tile].animation = static_cast<std::uint32_t>(map_.animations.size());
  map_.animations.push_back(std::move(animation));
}

std::string TilesetReader::classOf(std::uint32_t tile) const {
  const auto found = classes_.find(tile);
  return found == classes_.end() ? "" : found->second;
}

}  // namespace framegate
