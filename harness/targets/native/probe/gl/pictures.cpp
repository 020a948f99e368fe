#include "harness/targets/native/probe/gl/pictures.hpp"

#include "engine/core/image.hpp"
#include "harness/targets/native/probe/gl/contexts.hpp"

namespace framegate::probe {
namespace {

/// Sets a piece of state, and puts it back at the end of the scope. GL calls it by `target` and `query`.
class Override {
 public:
  using Set = void (*)(GLenum target, GLint value);

  Override(bool exists, GLenum query, GLenum target, Set set, GLint value)
      : target_(target),
        set_(set),
        before_(exists ? queryInteger(query) : value),
        changed_(before_ != value) {
    if (changed_) set_(target_, value);
  }
  Override(const Override&) = delete;
  Override& operator=(const Override&) = delete;
  ~Override() {
    if (changed_) set_(target_, before_);
  }

 private:
  GLenum target_;
  Set set_;
  GLint before_;
  bool changed_;
};

Override packing(bool exists, GLenum parameter, GLint value) {
  return {exists, parameter, parameter, glPixelStorei, value};
}

void putPixels(Context& context, GLuint framebuffer, Size size, native::MessageWriter& message) {
  const bool hasReadBinding = context.supports(30, 30);
  const bool hasPackState = context.supports(10, 30);
  const Override source(
      hasReadBinding || context.framebuffers.read != framebuffer,
      hasReadBinding ? GL_READ_FRAMEBUFFER_BINDING : GL_FRAMEBUFFER_BINDING,
      hasReadBinding ? GL_READ_FRAMEBUFFER : GL_FRAMEBUFFER,
      [](GLenum target, GLint name) { glBindFramebuffer(target, name); }, static_cast<GLint>(framebuffer));
  const bool hasBackBuffer = !context.isEmbedded && framebuffer == 0 && queryInteger(GL_DOUBLEBUFFER) != 0;
  const Override buffer(
      hasBackBuffer, GL_READ_BUFFER, 0, [](GLenum, GLint name) { glReadBuffer(name); }, GL_BACK);
  const Override destination(
      context.supports(21, 30), GL_PIXEL_PACK_BUFFER_BINDING, GL_PIXEL_PACK_BUFFER,
      [](GLenum target, GLint name) { glBindBuffer(target, name); }, 0);
  const Override alignment = packing(true, GL_PACK_ALIGNMENT, 4);
  const Override rowLength = packing(hasPackState, GL_PACK_ROW_LENGTH, 0);
  const Override skippedRows = packing(hasPackState, GL_PACK_SKIP_ROWS, 0);
  const Override skippedPixels = packing(hasPackState, GL_PACK_SKIP_PIXELS, 0);

  size = {std::min(size.width, kMaxImageSide), std::min(size.height, kMaxImageSide)};
  std::string pixels(sizeof(Color) * size.width * size.height, '\0');
  if (!pixels.empty()) glReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
  message.put(size);
  message.putText(pixels);
}

}  // namespace

void putWindow(Context& context, Size size, native::MessageWriter& message) {
  putPixels(context, 0, size, message);
}

void putDrawTarget(Context& context, native::MessageWriter& message) {
  const GLuint framebuffer = context.framebuffers.draw;
  if (framebuffer == 0) return putWindow(context, currentSurfaceSize(), message);
  const bool hasColor = context.framebuffers.objects[framebuffer].attachments.contains(GL_COLOR_ATTACHMENT0);
  const auto& [x, y, width, height] = context.settings[Setting::Viewport];
  const Size reach{std::max(0, static_cast<int>(x + width)), std::max(0, static_cast<int>(y + height))};
  putPixels(context, framebuffer, hasColor && queryInteger(GL_SAMPLES) == 0 ? reach : Size{}, message);
  glGetError();  // An integer or float target may refuse, and the game must not find our error.
}

}  // namespace framegate::probe
