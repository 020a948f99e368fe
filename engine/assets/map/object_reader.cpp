#include "engine/assets/map/object_reader.hpp"

#include <algorithm>
#include <array>

#include "engine/assets/map/map_limits.hpp"

namespace framegate {
namespace {

constexpr std::array<std::string_view, 2> kDrawOrderNames{"topdown", "index"};

double readPixels(const TiledNode& node, std::string_view key, double absent) {
  return node.number(key, -kMaxMapPixels, kMaxMapPixels, absent);
}

}  // namespace

ObjectLayer ObjectReader::readLayer(const TiledNode& node) {
  ObjectLayer layer;
  for (const TiledNode& entry : node.children("object", "objects")) {
    layer.objects.push_back(amend(entry.has("template") ? templateOf(entry) : MapObject{}, entry, ids_));
  }
  if (node.choice("draworder", kDrawOrderNames) == 0) {
    std::ranges::stable_sort(
        layer.objects, [](const MapObject& a, const MapObject& b) { return a.position.y < b.position.y; });
  }
  for (MapObject& object : layer.objects) {
    object.position = map_.grid.objectPoint(object.position);
    if (object.kind == MapObject::Kind::Tile) inheritFromTile(object);
  }
  return layer;
}

const MapObject& ObjectReader::templateOf(const TiledNode& instance) {
  const Path file = instance.path("template").lexically_normal();
  if (const auto known = templates_.find(file); known != templates_.end()) return known->second;

  const TiledDocument document = tilesets_.open(instance, "template", "template");
  const auto object = document.root().child("object");
  if (!object) document.root().fail("the template has no object");
  if (object->has("template"))
    object->fail("a template cannot use another template, as that could form a cycle");
  // A template numbers tiles by its own tileset, which the map need not list.
  std::vector<TiledNode> tileset;
  if (const auto entry = document.root().child("tileset")) tileset.push_back(*entry);
  return templates_[file] = amend({}, *object, tilesets_.readAll(tileset));
}

MapObject ObjectReader::amend(MapObject object, const TiledNode& node, const TileIds& ids) const {
  if (const std::string_view name = classNameOf(node); !name.empty()) object.className = name;
  object.position = {readPixels(node, "x", 0), readPixels(node, "y", 0)};
  object.size = {readPixels(node, "width", object.size.x), readPixels(node, "height", object.size.y)};
  object.rotation = readPixels(node, "rotation", object.rotation);
  object.opacity = node.number("opacity", 0, 1, object.opacity);
  object.visible = node.flag("visible", object.visible);
  if (node.child("text")) object.kind = MapObject::Kind::Text;

  const std::uint32_t gid = node.gid();
  if (const std::uint32_t id = gid & ~Cell::kFlags) {
    const auto tile = ids.find(id);
    if (!tile) node.fail(ids.explainMissing(id, map_));
    object.kind = MapObject::Kind::Tile;
    object.cell = Cell::of(*tile, gid & Cell::kFlags);
  }
  return object;
}

void ObjectReader::inheritFromTile(MapObject& object) const {
  const Tile& tile = map_.tiles[object.cell.tile()];
  if (object.size.x == 0) object.size.x = tile.source.width;
  if (object.size.y == 0) object.size.y = tile.source.height;
  if (object.className.empty()) object.className = tilesets_.classOf(object.cell.tile());
  const bool isometric = map_.grid.desc().orientation == MapOrientation::Isometric;
  object.anchor = map_.tilesets[tile.tileset].objectAnchor.value_or(glm::dvec2(isometric ? 0.5 : 0, 1));
}

}  // namespace framegate
