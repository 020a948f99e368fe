#include "engine/tilemap/map_painter.hpp"

#include <algorithm>
#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>

#include "engine/core/seeded_fault.hpp"
#include "engine/tilemap/tile_shape.hpp"

namespace framegate {
namespace {

/// An image that repeats is not drawn over more pixels than this a side, which a float still counts exactly.
constexpr double kLongestPattern = 1 << 24;

glm::dmat2 axesOf(const Placement& placement) {
  return {placement.xAxis, placement.yAxis};
}

/// A box around the surface in the map's pixels. Empty if the map is squashed flat.
MapBox visibleBox(const MapView& view) {
  const glm::dmat2 axes = axesOf(view.placement);
  const glm::dvec2 corner = glm::dvec2(view.surface.x, view.surface.y) - glm::dvec2(view.placement.origin);
  MapBox box;
  if (!std::isnormal(glm::determinant(axes)) || !std::isfinite(corner.x + corner.y)) return box;
  const glm::dmat2 inverse = glm::inverse(axes);
  for (const float down : {0.0F, view.surface.height}) {
    for (const float across : {0.0F, view.surface.width})
      box.include(inverse * (corner + glm::dvec2(across, down)));
  }
  return box;
}

glm::dvec2 parallaxShift(const TileMap& map, const LayerPlan& layer, const MapView& view,
                         const MapBox& visible) {
  if (view.parallax == ParallaxMode::Off || FRAMEGATE_FAULT("no-parallax")) return {0, 0};
  const glm::dvec2 scrolled = view.parallax == ParallaxMode::Corner
                                  ? visible.low
                                  : visible.centre() + map.picture.low - map.parallaxOrigin;
  const glm::dvec2 shift = scrolled * (1.0 - layer.layer->look.parallax);
  return view.subPixel ? shift : glm::trunc(shift);
}

}  // namespace

/// Draws one layer for one view. Its coordinates are from the layer's offset.
class MapPainter::LayerPass {
 public:
  LayerPass(MapPainter& painter, const LayerPlan& plan, const MapView& view, const MapBox& visible,
            DrawList& list)
      : painter_(painter),
        map_(painter.map()),
        plan_(plan),
        list_(list),
        timeMs_(view.timeMs),
        paint_(paintOfLayer(plan, view.paint)),
        placement_(view.placement) {
    const glm::dvec2 offset = plan.offset + parallaxShift(map_, plan, view, visible);
    visible_ = visible.movedBy(-offset);
    base_ = glm::floor(visible_.low);
    placement_.origin = glm::dvec2(view.placement.origin) + axesOf(view.placement) * (offset + base_);
  }

  void draw() {
    painter_.tally_.beginLayer(plan_, paint_);
    std::visit([this](const auto& content) { draw(content); }, plan_.layer->content);
  }

 private:
  const Tile& shownFor(Cell cell) const {
    const Tile& tile = map_.tiles[cell.tile()];
    return tile.animation == Tile::kNone ? tile
                                         : map_.tiles[map_.animations[tile.animation].frameAt(timeMs_)];
  }

  void add(const Tile& tile, const TileShape& shape) {
    Quad quad{painter_.images_[tile.image], tile.source, areaOf(shape.area.movedBy(-base_)), placement_,
              shape.flips};
    if (shape.degrees != 0) {
      const glm::dvec2 centre = shape.area.centre();
      const glm::dmat2 axes = axesOf(placement_);
      quad.area = areaOf(shape.area.movedBy(-centre));
      quad.placement = {glm::dvec2(placement_.origin) + axes * (centre - base_),
                        axes * turned({1, 0}, shape.degrees), axes * turned({0, 1}, shape.degrees)};
    }
    list_.addQuad(quad, paint_);
  }

  /// Adds the cell's tile if any of it is in view.
  const Tile* addCell(int column, int row, Cell cell) {
    const Tile& shown = shownFor(cell);
    TileShape shape = shapeOfCell(map_, cell, shown);
    shape.area = shape.area.movedBy(map_.grid.foot(column, row));
    if (!shape.bounds().overlaps(visible_)) return nullptr;
    add(shown, shape);
    return &shown;
  }

  void draw(const CellLayer& layer) {
    if (!plan_.bounds.overlaps(visible_)) return;
    const MapBox feet{visible_.low - plan_.reach.high, visible_.high - plan_.reach.low};
    const CellRange cells =
        map_.grid.cellsWithFootIn(FRAMEGATE_FAULT("tiles-culled-by-their-cells") ? visible_ : feet);
    if (!painter_.drawsAsRuns(plan_, paint_.blend)) {
      layer.cells.walk(cells, map_.renderOrder, [&](int column, int row, Cell cell) {
        if (const Tile* added = addCell(column, row, cell)) painter_.tally_.addTileQuad(*added);
      });
      return;
    }
    for (const std::uint32_t tileset : plan_.tilesets) {
      const Tile* last = nullptr;
      list_.beginTileRun();
      layer.cells.walk(cells, map_.renderOrder, [&](int column, int row, Cell cell) {
        if (map_.tiles[cell.tile()].tileset != tileset) return;
        if (const Tile* added = addCell(column, row, cell)) last = added;
      });
      list_.endTileRun();
      if (last != nullptr) painter_.tally_.addRun(*last);
    }
  }

  void draw(const ImageLayer& layer) {
    if (!layer.image) return;
    const glm::bvec2 repeats(layer.repeatX, layer.repeatY);
    MapBox covered = plan_.bounds;
    glm::dvec2 firstTexel(0, 0);
    for (const int axis : {0, 1}) {
      if (!repeats[axis]) continue;
      const double period = plan_.bounds.size()[axis];
      covered.low[axis] = base_[axis];
      covered.high[axis] = std::min(std::ceil(visible_.high[axis]), base_[axis] + kLongestPattern);
      firstTexel[axis] = std::fmod(std::fmod(base_[axis], period) + period, period);
    }
    if (!covered.overlaps(visible_)) return;
    const glm::ivec2 first = firstTexel;
    const glm::ivec2 texels = covered.size();
    list_.addQuad({.image = painter_.images_[*layer.image],
                   .source = {first.x, first.y, texels.x, texels.y},
                   .area = areaOf(covered.movedBy(-base_)),
                   .placement = placement_,
                   .repeat = layer.repeatX || layer.repeatY},
                  paint_);
    painter_.tally_.addImageQuad(*layer.image);
  }

  void draw(const ObjectLayer& layer) {
    const double layerAlpha = paint_.color.a;
    plan_.objects.findOverlapping(visible_, painter_.objectsInView_);
    for (const std::uint32_t index : painter_.objectsInView_) {
      const MapObject& object = layer.objects[index];
      const Tile& shown = shownFor(object.cell);
      paint_.color.a = static_cast<std::uint8_t>(std::lround(layerAlpha * object.opacity));
      add(shown, shapeOfObject(map_, plan_.layer->look, object, shown));
      painter_.tally_.addTileQuad(shown);
    }
  }

  MapPainter& painter_;
  const TileMap& map_;
  const LayerPlan& plan_;
  DrawList& list_;
  double timeMs_;
  Paint paint_;
  MapBox visible_;
  /// Quads are measured from this whole pixel beside the view, so that floats hold them however large the
  /// map.
  glm::dvec2 base_{0, 0};
  Placement placement_;  ///< From `base_` to the surface.
};

MapPainter::MapPainter(std::shared_ptr<const TileMap> map, std::vector<ImageId> images,
                       const SpawnsClass& spawns, MapBatching limits)
    : map_(std::move(map)), images_(std::move(images)), plan_(planMap(*map_, spawns)), tally_(*map_, limits) {
  for (const LayerPlan& layer : plan_.layers) objectsInView_.reserve(layer.objects.size());
}

void MapPainter::paint(std::span<const LayerPlan* const> layers, const MapView& view, DrawList& list) {
  const MapBox visible = visibleBox(view);
  if (visible.empty()) return;
  tally_.beginView();
  for (const LayerPlan* layer : layers) LayerPass(*this, *layer, view, visible, list).draw();
  tally_.endView();
}

bool MapPainter::drawsAsRuns(const LayerPlan& layer, BlendMode blend) const {
  return tally_.limits().gpuTiles && suitsGpuTiles(layer) && blendsAsRun(layer, blend);
}

std::size_t MapPainter::mostItems(const LayerPlan& layer, glm::dvec2 viewSize) const {
  const auto* const tiles = std::get_if<CellLayer>(&layer.layer->content);
  if (tiles == nullptr || tiles->used.empty()) return std::max<std::size_t>(layer.objects.size(), 1);
  const CellRange range = map_->grid.cellsWithFootIn({{0, 0}, viewSize + layer.reach.size()});
  const auto inView = static_cast<std::size_t>(range.right - range.left + 2) * (range.bottom - range.top + 2);
  return std::min(inView, tiles->cells.capacity()) + layer.tilesets.size();
}

Paint paintOfLayer(const LayerPlan& layer, const Paint& node) {
  const glm::dvec4 product =
      glm::dvec4(node.color.r, node.color.g, node.color.b, node.color.a) * layer.layer->look.tint;
  const glm::vec<4, std::uint8_t> color = glm::round(product);
  return {{color.r, color.g, color.b, color.a},
          layer.blend == BlendMode::Normal ? node.blend : layer.blend,
          node.effects,
          node.tag};
}

}  // namespace framegate
