#pragma once

#include <functional>

#include "engine/render/frame_encoder.hpp"
#include "engine/render/mesh_pass.hpp"

namespace framegate {

/// A frame that is ready to be drawn, any number of times.
struct ReadyFrame {
  const DrawList& list;
  const Plan& plan;
  const EncodedFrame& encoded;
};

/// Makes the GL calls of an encoded frame.
class FramePlayer {
 public:
  FramePlayer(Device& device, Surfaces& surfaces, const ProgramCache& programs, MeshPass& meshes,
              Color background);

  void upload(const EncodedFrame& frame);
  /// `afterDraw`, if set, gets the index of each step that drew.
  void play(const ReadyFrame& frame, bool rasterize, const std::function<void(std::size_t)>& afterDraw);

 private:
  /// A surface whose depth buffer holds the meshes of a view.
  struct DepthInUse {
    SurfaceId surface;
    std::uint32_t view = 0;
    bool operator==(const DepthInUse&) const = default;
  };

  void prepareSurface(const Step& step, bool canvasIsBlank);
  void setState(const Step& step, std::span<const BoundTexture> textures);
  void drawVertices(const Step& step, const EncodedStep& encoded, std::span<const BoundTexture> textures);
  void forgetDepth(const SurfaceId& surface);
  void drawMesh(const DrawList& list, const Step& step);

  Device& device_;
  Surfaces& surfaces_;
  const ProgramCache& programs_;
  MeshPass& meshes_;
  Color background_;
  Buffer vertices_;
  VertexArray vertexArray_;
  std::vector<DepthInUse> depthsInUse_;
};

}  // namespace framegate
