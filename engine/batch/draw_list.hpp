#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/batch/items.hpp"

namespace framegate {

/// A clip, a group and a bake each open and close.
inline constexpr std::size_t kScopeItems = 2;

/// What a frame draws, in order, in pixels of the surface. It knows nothing of GL.
///
/// `clear` keeps the memory, so a list that is refilled each frame stops allocating at its peak.
/// What a MeshItem points to must stay as it is until the list is cleared.
class DrawList {
 public:
  void clear();
  /// Makes room, so that no frame of up to this many items allocates. An item is room for one command, with
  /// one effect and two triangles.
  void reserve(std::size_t items);

  void addQuad(const Quad& quad, const Paint& paint);
  void addMesh(const MeshItem& mesh, const Paint& paint);
  /// Meshes hide each other by depth within one camera's view. Those added after this start afresh.
  void beginView() { ++view_; }

  /// The quads up to `endTileRun` are one layer's tiles from one tileset: a single draw, however many.
  void beginTileRun();
  void endTileRun();

  /// Three corners a triangle.
  void fillTriangles(std::span<const glm::vec2> corners, const Placement& placement, const Paint& paint);
  /// Strokes are centred on the outline, and their width is in the shape's own units.
  void fillRect(const Area& area, const Placement& placement, const Paint& paint);
  void strokeRect(const Area& area, float width, const Placement& placement, const Paint& paint);
  void fillEllipse(const Area& area, const Placement& placement, const Paint& paint);
  void strokeEllipse(const Area& area, float width, const Placement& placement, const Paint& paint);
  /// The polygon may be concave, but must not cross itself.
  void fillPolygon(std::span<const glm::vec2> points, const Placement& placement, const Paint& paint);
  void strokePolygon(std::span<const glm::vec2> points, float width, const Placement& placement,
                     const Paint& paint);
  /// An open line through two or more points.
  void strokeLine(std::span<const glm::vec2> points, float width, const Placement& placement,
                  const Paint& paint);

  /// Until the matching `popClip`, only what lies inside this and the enclosing rectangles is drawn.
  void pushClip(const PixelRect& clip);
  void popClip();

  /// Until the matching `endGroup`, items are drawn off screen; the result goes through `paint.effects`
  /// and is composited with `paint`. A camera's group starts as a copy of what is beneath it, and a
  /// node's as transparent. A single item with several effects needs no group: its Paint is enough.
  void beginGroup(GroupKind kind, const Paint& paint);
  void endGroup();

  /// Until the matching `endBake`, items are drawn into `target` (from Renderer::addTargetImage), in its
  /// pixels and outside any enclosing clip. It is cleared first.
  void beginBake(ImageId target, Size size, NodeTag tag);
  void endBake();

  enum class Kind : std::uint8_t {
    Quad,
    Shape,
    Tile,  ///< A quad in a tile run.
    Mesh,
    BeginTileRun,
    PushClip,
    PopClip,
    BeginGroup,
    EndGroup,
    BeginBake,
    EndBake,
  };

  struct Command {
    Kind kind = Kind::Quad;
    BlendMode blend = BlendMode::Normal;
    GroupKind group = GroupKind::Node;
    Color color;
    NodeTag tag = 0;
    ImageId image = ImageId::None;
    std::uint32_t first = 0;  ///< Index into the array for this kind.
    std::uint32_t count = 0;  ///< A shape's vertices, or the views begun before a mesh.
    std::uint32_t firstEffect = 0;
    std::uint32_t effectCount = 0;

    bool draws() const { return kind <= Kind::Mesh; }
  };

  struct PlacedQuad {
    Corners corners;
    PixelRect source;
    Flips flips;
    bool repeat = false;
  };

  std::span<const Command> commands() const { return commands_; }
  std::span<const EffectId> effectsOf(const Command& command) const {
    return std::span(effects_).subspan(command.firstEffect, command.effectCount);
  }
  const PlacedQuad& quadOf(const Command& command) const { return quads_[command.first]; }
  /// Three points a triangle.
  std::span<const glm::vec2> trianglesOf(const Command& command) const {
    return std::span(triangles_).subspan(command.first, command.count);
  }
  const MeshItem& meshOf(const Command& command) const { return meshes_[command.first]; }
  static std::uint32_t viewOf(const Command& mesh) { return mesh.count; }
  /// The rectangle of a PushClip, or the whole target of a BeginBake.
  const PixelRect& rectOf(const Command& command) const { return rects_[command.first]; }
  bool hasMeshes() const { return !meshes_.empty(); }

 private:
  Command& add(Kind kind, const Paint& paint, std::size_t first);
  void addShape(std::size_t firstVertex, const Placement& placement, const Paint& paint);

  std::vector<Command> commands_;
  std::vector<EffectId> effects_;
  std::vector<PlacedQuad> quads_;
  std::vector<glm::vec2> triangles_;
  std::vector<MeshItem> meshes_;
  std::vector<PixelRect> rects_;
  std::vector<glm::vec2> outline_;  ///< Scratch space for shapes.
  Kind quadKind_ = Kind::Quad;
  std::uint32_t view_ = 0;
};

}  // namespace framegate
