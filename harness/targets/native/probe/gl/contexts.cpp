#include "harness/targets/native/probe/gl/contexts.hpp"

#include <map>

#include "harness/targets/native/probe/channel.hpp"
#include "harness/targets/native/probe/gl/observers.hpp"
#include "harness/targets/native/probe/system/sleeps.hpp"

// Declared here since their headers bring all of Xlib.
extern "C" void glXQueryDrawable(std::uintptr_t display, std::uintptr_t drawable, int name, unsigned* value);
extern "C" unsigned eglQuerySurface(std::uintptr_t display, std::uintptr_t surface, int name,
                                    unsigned* value);

namespace framegate::probe {

namespace {

enum class Api { Glx, Egl };

struct Surface {
  Api api = Api::Egl;
  Word display = 0;
  Word handle = 0;
};
constinit thread_local Surface currentSurface;

/// By the window system's handle. One is dropped when its handle is used again, since a destroyed context
/// lives on while it is current.
std::map<Word, std::unique_ptr<Context>>& contexts() {
  static auto& instance = *new std::map<Word, std::unique_ptr<Context>>;
  return instance;
}

Context& contextOf(Word handle) {
  auto& context = contexts()[handle];
  if (!context) context = std::make_unique<Context>();
  return *context;
}

void createContext(Word sharesWith) {
  if (currentCall.result == 0) return;
  const GlLock lock;
  contexts().erase(currentCall.result);
  if (sharesWith != 0) contextOf(currentCall.result).shared = contextOf(sharesWith).shared;
}

void readVersion(Context& context) {
  const std::string_view version = queryText(GL_VERSION);
  context.isEmbedded = version.starts_with("OpenGL ES");
  if (const std::size_t dot = version.find('.'); dot != std::string_view::npos && dot > 0) {
    context.version = (version[dot - 1] - '0') * 10 + (version[dot + 1] - '0');
  }
  if (context.isEmbedded) {
    context.hasFixedFunction = context.version < 20;
  } else {
    context.hasFixedFunction =
        context.version < 32 || (queryInteger(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_CORE_PROFILE_BIT) == 0;
  }
}

void makeCurrent(const Surface& surface, Word handle) {
  if (static_cast<unsigned>(currentCall.result) == 0) return;
  currentSurface = surface;
  const GlLock lock;
  currentContext = handle != 0 ? &contextOf(handle) : nullptr;
  if (currentContext == nullptr) return;
  if (currentContext->version == 0) readVersion(*currentContext);
  // The first surface sets both rectangles.
  glGetFloatv(GL_VIEWPORT, currentContext->settings[Setting::Viewport].data());
  glGetFloatv(GL_SCISSOR_BOX, currentContext->settings[Setting::Scissor].data());
  currentContext->surface = surface.handle;
  staleReasons = kAllReasons;
  board().madeContext = true;
  beginSkippingSleeps();
}

}  // namespace

Size currentSurfaceSize() {
  constexpr std::array kGlxNames{0x801D, 0x801E};  // GLX_WIDTH, GLX_HEIGHT
  constexpr std::array kEglNames{0x3057, 0x3056};  // EGL_WIDTH, EGL_HEIGHT
  std::array<unsigned, 2> size{};
  for (std::size_t axis = 0; axis < size.size() && currentSurface.handle != 0; ++axis) {
    if (currentSurface.api == Api::Glx) {
      glXQueryDrawable(currentSurface.display, currentSurface.handle, kGlxNames[axis], &size[axis]);
    } else {
      eglQuerySurface(currentSurface.display, currentSurface.handle, kEglNames[axis], &size[axis]);
    }
  }
  return {static_cast<int>(size[0]), static_cast<int>(size[1])};
}

void endFrameInEachContext() {
  for (const auto& [handle, context] : contexts()) {
    forgetDeletedTextures(*context);
    context->framebuffers.lastDrawnTo.reset();
    context->framebuffers.clears = context->framebuffers.copies = 0;
  }
}

void observeContexts() {
  for (const char* family : {"eglCreateContext", "glXCreateContext", "glXCreateContextAttribsARB"}) {
    observeAfter(family, +[](Word, Word, Word sharesWith) { createContext(sharesWith); });
  }
  for (const char* family : {"glXCreateNewContext", "glXCreateContextWithConfigSGIX"}) {
    observeAfter(family, +[](Word, Word, Word, Word sharesWith) { createContext(sharesWith); });
  }
  observeAfter(
      "eglMakeCurrent", +[](Word display, Word surface, Word, Word context) {
        makeCurrent({Api::Egl, display, surface}, context);
      });
  observeAfter(
      "glXMakeCurrent",
      +[](Word display, Word surface, Word context) { makeCurrent({Api::Glx, display, surface}, context); });
  for (const char* family : {"glXMakeContextCurrent", "glXMakeCurrentReadSGI"}) {
    observeAfter(
        family, +[](Word display, Word surface, Word, Word context) {
          makeCurrent({Api::Glx, display, surface}, context);
        });
  }
}

}  // namespace framegate::probe
