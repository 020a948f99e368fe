#pragma once

#include <functional>
#include <memory>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "harness/targets/classify/break_classifier.hpp"
#include "harness/targets/native/probe/gl/buffers.hpp"
#include "harness/targets/native/probe/gl/fixed_function.hpp"
#include "harness/targets/native/probe/gl/framebuffers.hpp"
#include "harness/targets/native/probe/gl/gl_lock.hpp"
#include "harness/targets/native/probe/gl/matrices.hpp"
#include "harness/targets/native/probe/gl/name_table.hpp"
#include "harness/targets/native/probe/gl/programs.hpp"
#include "harness/targets/native/probe/gl/settings.hpp"
#include "harness/targets/native/probe/gl/textures.hpp"
#include "harness/targets/native/probe/gl/vertex_formats.hpp"

namespace framegate::probe {

using DisplayList = std::vector<std::function<void(Context&)>>;

/// The objects that contexts can share.
struct SharedObjects {
  std::unordered_map<GLuint, Program> programs;
  NameTable<Texture> textures;
  std::vector<GLuint> deletedTextures;  ///< In this frame.
  NameTable<Sampling> samplers;
  NameTable<Buffer> buffers;
  std::unordered_map<GLuint, DisplayList> lists;
};

/// The probe's copy of a GL context's state, kept by watching the game's calls. Asking the driver instead
/// would be slower, and could not see between the draws of a display list.
struct Context {
  struct Compilation {
    GLuint list = 0;
    bool executes = false;
    DisplayList commands;
  };

  /// Whether the context is at least that version of desktop GL, or of GLES.
  bool supports(int desktopVersion, int embeddedVersion) const {
    return version >= (isEmbedded ? embeddedVersion : desktopVersion);
  }

  GlLock::Claim claim = false;
  bool isEmbedded = false;
  bool hasFixedFunction = false;
  int version = 0;             ///< 33 for 3.3; 0 until the context has been current.
  std::uintptr_t surface = 0;  ///< The window system's handle.
  std::shared_ptr<SharedObjects> shared = std::make_shared<SharedObjects>();

  std::unique_ptr<Compilation> compiling;
  GLuint listBase = 0;
  int listDepth = 0;
  GLenum immediateMode = 0;  ///< Of the latest glBegin.

  ProgramState programs;
  TextureState textures;
  FramebufferState framebuffers;
  VertexState vertices;
  MatrixState matrices;
  FixedFunctionState fixedFunction;
  BufferState buffers;
  Settings settings;
};

/// The program in use, the stages of the bound pipeline, or none for fixed-function drawing.
inline std::span<Program* const> drawingPrograms(Context& context) {
  if (context.programs.drawingAsOf != programChanges) findDrawingPrograms(context);
  return {context.programs.drawing.data(), context.programs.drawingCount};
}

inline constinit thread_local Context* currentContext = nullptr;

inline constexpr ReasonSet kAllReasons =
    std::apply([](auto... reasons) { return setOf(reasons...); }, kStateReasons);
/// The reasons whose facts must be gathered again at the next draw.
inline constinit ReasonSet staleReasons = kAllReasons;

template <typename... Reasons>
void invalidate(Reasons... reasons) {
  staleReasons |= setOf(reasons...);
}

}  // namespace framegate::probe
