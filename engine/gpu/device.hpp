#pragma once

#include <array>
#include <map>
#include <memory>
#include <string>

#include "engine/gpu/counters.hpp"
#include "engine/gpu/program.hpp"
#include "engine/gpu/texture.hpp"

namespace framegate {

enum class Primitive { Quads, Triangles };

enum class BlendFactor {
  Zero,
  One,
  DestinationColor,
  OneMinusDestinationColor,
  OneMinusSourceColor,
  OneMinusSourceAlpha
};

/// The defaults are premultiplied source-over.
struct BlendState {
  BlendFactor source = BlendFactor::One;
  BlendFactor destination = BlendFactor::OneMinusSourceAlpha;
  BlendFactor sourceAlpha = BlendFactor::One;
  BlendFactor destinationAlpha = BlendFactor::OneMinusSourceAlpha;
};

enum class Depth { Off, Test, TestAndWrite };

/// Which triangles are dropped, by how they turn in the picture.
enum class Cull { None, Clockwise, CounterClockwise };

enum class Filter { Nearest, Linear, Trilinear };

struct Sampling {
  Filter filter = Filter::Nearest;
  bool repeat = false;
};

/// The state and draw calls of the current context, and the counters that all its objects share.
class Device {
 public:
  Device();

  GpuCounters& counters() { return counters_; }
  int textureUnits() const { return textureUnits_; }
  /// Whether it can draw into half-float surfaces.
  bool hasHalfFloatTargets() const;

  void setViewport(const PixelRect& viewport);
  void setBlend(const BlendState& blend);
  void disableBlend();
  void setDepth(Depth depth);
  void setCull(Cull cull);
  /// While off, draws run their vertex stage and touch no pixel.
  void setRasterizing(bool rasterizing);
  void bindTexture(int unit, TextureView texture, Sampling sampling);

  // These draw with the bound VertexArray. `instances` is 0 for a draw that is not instanced.
  void draw(Primitive primitive, int firstVertex, int vertices);
  void drawIndexed(int indices, int instances);

  void finish();
  /// Throws Error if any call since the last check failed, as when memory runs out.
  void throwIfFailed();

  /// One of the engine's own programs, linked once in the life of the context.
  std::shared_ptr<const Program> sharedProgram(const ProgramSource& source);

 private:
  static constexpr std::size_t kFilterCount = 3;

  GpuCounters counters_;
  int textureUnits_ = 0;
  std::array<std::array<GlObject, 2>, kFilterCount> samplers_;  ///< By filter, then by `repeat`.
  std::map<std::string, std::shared_ptr<const Program>> sharedPrograms_;
};

}  // namespace framegate
