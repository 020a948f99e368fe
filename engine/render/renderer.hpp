#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/batch/draw_list.hpp"
#include "engine/gpu/context.hpp"
#include "engine/render/frame_stats.hpp"
#include "engine/render/render_settings.hpp"

namespace framegate {

struct RenderOptions {
  /// Off makes the same GL calls but leaves the canvas stale, until `repaint`. A frame that bakes is always
  /// rasterized.
  bool rasterize = true;
  std::function<void(ObservedDraw draw)> onDraw;  ///< Called after each draw call. Slow.
};

/// Turns draw lists into pixels and counts the work. It starts with nothing linked or uploaded, whatever
/// ran on the context before. A context serves one Renderer at a time.
class Renderer {
 public:
  Renderer(GpuContext& context, const RenderSettings& settings);
  ~Renderer();

  /// Uploaded by the first draw that uses it. Each call makes a new image, even of the same pixels.
  /// `name` is for messages.
  ImageId addImage(std::shared_ptr<const Image> image, std::string name);
  /// The pixels changed, so the next draw that uses them uploads them again.
  void imageChanged(ImageId image);
  /// An image to bake into. Its render target is made by the first bake.
  ImageId addTargetImage(Size size, std::string name);
  /// Frees the texture. The last list can still be repainted.
  void removeImage(ImageId image);

  /// `source` defines `vec4 apply(vec4 color, vec2 uv)`. It is linked by `warm` or by the first draw, and
  /// either throws Error with `origin` (the user's file) and the line if it does not compile.
  /// Each call makes a new effect with programs of its own, even of the same source.
  EffectId addEffect(std::string source, std::string name, std::string origin);
  /// Deletes the effect's programs. It links again if it is drawn again.
  void unloadEffect(EffectId effect);
  /// Links each effect that nothing has needed so far, and throws Error for one that does not compile.
  void checkEffects();

  /// Links the engine's own programs. For the preloader only: it may reuse an earlier run's links.
  void prewarm();
  /// Links the programs and makes the targets that an item of this kind with this blend mode and these
  /// effects will need. Cheap and free of allocation once they exist.
  void warm(DrawList::Kind kind, const Paint& paint, GroupKind group = GroupKind::Node);
  /// The same for a mesh's program.
  void warm(const MeshItem& mesh);
  /// Makes room, so that no frame of up to this many items allocates.
  void reserve(std::size_t items);

  /// The canvas is blank until the next `render`.
  void resize(Size canvas);

  /// Clears the canvas to the background and draws the list.
  void render(const DrawList& list, const RenderOptions& options = {});
  /// Rasterizes the last list if `render` did not. It counts for nothing.
  void repaint(const DrawList& list);
  /// Waits until the GPU has done all that it was given.
  void finish();
  Image readCanvas();

  /// Call once at the end of each frame, drawn or not, and once after loading to discard its counts.
  FrameStats takeStats();
  /// For the last list, which must not have changed. It allocates, so it belongs outside the measured frame.
  std::optional<FirstBreak> firstBreak(BreakReason reason) const;

  const RenderSettings& settings() const;
  /// How many images a batch holds.
  int textureUnits() const;
  bool hasGpuTiles() const;
  bool hdrGranted() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace framegate
