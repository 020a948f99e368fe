#include "harness/targets/native/probe/gl/framebuffers.hpp"

#include <algorithm>

#include "harness/targets/native/probe/gl/frame_tally.hpp"
#include "harness/targets/native/probe/gl/observers.hpp"

namespace framegate::probe {
namespace {

/// Numbers windows or contexts from 1, in the order in which a frame draws to them.
class Numbering {
 public:
  int of(std::uintptr_t handle) {
    if (std::exchange(frame_, frameTally().frame()) != frameTally().frame()) handles_.clear();
    const auto index = std::ranges::find(handles_, handle) - handles_.begin();
    if (index == std::ssize(handles_)) handles_.push_back(handle);
    return static_cast<int>(index + 1);
  }

 private:
  int frame_ = 0;
  std::vector<std::uintptr_t> handles_;
};

GLuint boundTo(const Context& context, GLenum target) {
  return target == GL_READ_FRAMEBUFFER ? context.framebuffers.read : context.framebuffers.draw;
}

void attach(Context& context, GLuint framebuffer, GLenum point, const Attachment& attachment) {
  auto& attachments = context.framebuffers.objects[framebuffer].attachments;
  if (attachment.name == 0) {
    attachments.erase(point);
  } else {
    attachments[point] = attachment;
  }
  invalidate(BreakReason::Target);
}

void setDrawBuffers(Context& context, GLuint framebuffer, GLsizei count, const GLenum* buffers) {
  const bool isDefault = count == 1 && (buffers[0] == GL_BACK || buffers[0] == GL_COLOR_ATTACHMENT0);
  context.framebuffers.objects[framebuffer].drawBuffers.assign(
      buffers, buffers + (isDefault ? 0 : std::max(count, 0)));
  invalidate(BreakReason::Target);
}

/// Something other than a draw has changed the framebuffer's pixels.
void noteWrite(Context& context, GLuint framebuffer, int FramebufferState::* counter) {
  FramebufferState& state = context.framebuffers;
  if (state.lastDrawnTo == framebuffer) ++(state.*counter);
  invalidate(BreakReason::Other);
  for (const auto& [point, attachment] : state.objects[framebuffer].attachments) {
    if (attachment.kind == GL_TEXTURE) noteTextureWrite(context, attachment.name);
  }
}

std::string attachmentWords(const Fact& fact) {
  std::string words = enumerantWords(fact.integer(0)) + " " + std::to_string(fact.digest);
  if (fact.integer(1) != 0) words += " level " + std::to_string(fact.integer(1));
  if (fact.integer(2) != 0) words += " layer " + std::to_string(fact.integer(2));
  return words;
}

Fact factOf(GLenum point, const Attachment& attachment) {
  Fact fact{attachmentWords, "", -1, valuesOf(attachment.kind, attachment.level, attachment.layer),
            attachment.name};
  if (point == GL_DEPTH_ATTACHMENT || point == GL_DEPTH_STENCIL_ATTACHMENT) {
    fact.label = "depth";
  } else if (point == GL_STENCIL_ATTACHMENT) {
    fact.label = "stencil";
  } else if (point != GL_COLOR_ATTACHMENT0) {
    fact.label = "color";
    fact.index = static_cast<int>(point - GL_COLOR_ATTACHMENT0);
  }
  return fact;
}

void observeAttachments() {
  on({"glFramebufferTexture2D", "glFramebufferTexture2DMultisampleEXT"},
     [](Context& context, GLenum target, GLenum point, GLenum face, GLuint texture, GLint level) {
       const bool isCube = face >= GL_TEXTURE_CUBE_MAP_POSITIVE_X && face <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z;
       const auto layer = static_cast<GLint>(isCube ? face - GL_TEXTURE_CUBE_MAP_POSITIVE_X : 0);
       attach(context, boundTo(context, target), point, {GL_TEXTURE, texture, level, layer});
     });
  on({"glFramebufferTexture"},
     [](Context& context, GLenum target, GLenum point, GLuint texture, GLint level) {
       attach(context, boundTo(context, target), point, {GL_TEXTURE, texture, level});
     });
  on({"glNamedFramebufferTexture"},
     [](Context& context, GLuint name, GLenum point, GLuint texture, GLint level) {
       attach(context, name, point, {GL_TEXTURE, texture, level});
     });
  on({"glFramebufferTextureLayer"},
     [](Context& context, GLenum target, GLenum point, GLuint texture, GLint level, GLint layer) {
       attach(context, boundTo(context, target), point, {GL_TEXTURE, texture, level, layer});
     });
  on({"glNamedFramebufferTextureLayer"},
     [](Context& context, GLuint name, GLenum point, GLuint texture, GLint level, GLint layer) {
       attach(context, name, point, {GL_TEXTURE, texture, level, layer});
     });
  on({"glFramebufferRenderbuffer"}, [](Context& context, GLenum target, GLenum point, GLenum, GLuint buffer) {
    attach(context, boundTo(context, target), point, {GL_RENDERBUFFER, buffer});
  });
  on({"glNamedFramebufferRenderbuffer"},
     [](Context& context, GLuint name, GLenum point, GLenum, GLuint buffer) {
       attach(context, name, point, {GL_RENDERBUFFER, buffer});
     });
}

}  // namespace

void addTargetFacts(Context& context, Facts& facts) {
  static Numbering& windows = *new Numbering;
  static Numbering& contexts = *new Numbering;
  // Only a draw that comes here can have another target than the one before.
  context.framebuffers.lastDrawnTo = context.framebuffers.draw;
  const Framebuffer& framebuffer = context.framebuffers.objects[context.framebuffers.draw];
  if (context.framebuffers.draw == 0) {
    const auto words = [](const Fact& fact) {
      return fact.integer(0) > 1 ? "window " + std::to_string(fact.integer(0)) : "window";
    };
    facts.add(Fact{words, "", -1, valuesOf(windows.of(context.surface))});
  }
  for (const auto& [point, attachment] : framebuffer.attachments) facts.add(factOf(point, attachment));
  if (!framebuffer.drawBuffers.empty()) {
    facts.add(Fact{digestWords, "draw buffers", -1, {}, digestOf(framebuffer.drawBuffers)});
  }
  if (const int number = contexts.of(reinterpret_cast<std::uintptr_t>(&context)); number > 1) {
    facts.add(Fact{listWords<'n'>, "context", -1, valuesOf(number)});
  }
}

void addInterruptionFacts(const Context& context, Facts& facts) {
  const FramebufferState& state = context.framebuffers;
  if (state.clears > 0) facts.add(Fact{listWords<'n'>, "clears between draws", -1, valuesOf(state.clears)});
  if (state.copies > 0) facts.add(Fact{listWords<'n'>, "copies between draws", -1, valuesOf(state.copies)});
}

void noteReadBack(Context& context) {
  if (context.framebuffers.lastDrawnTo == context.framebuffers.read) ++context.framebuffers.copies;
  invalidate(BreakReason::Other);
}

void observeFramebuffers() {
  observeAttachments();
  on({"glBindFramebuffer"}, [](Context& context, GLenum target, GLuint name) {
    if (target != GL_DRAW_FRAMEBUFFER) context.framebuffers.read = name;
    if (target != GL_READ_FRAMEBUFFER) context.framebuffers.draw = name;
    invalidate(BreakReason::Target);
  });
  on({"glDeleteFramebuffers"}, [](Context& context, GLsizei count, const GLuint* names) {
    FramebufferState& state = context.framebuffers;
    for (GLsizei index = 0; index < count; ++index) {
      state.objects.erase(names[index]);
      if (state.draw == names[index]) state.draw = 0;
      if (state.read == names[index]) state.read = 0;
    }
    invalidate(BreakReason::Target);
  });
  onListable({"glDrawBuffer"}, [](Context& context, GLenum buffer) {
    setDrawBuffers(context, context.framebuffers.draw, 1, &buffer);
  });
  on({"glDrawBuffers"}, [](Context& context, GLsizei count, const GLenum* buffers) {
    setDrawBuffers(context, context.framebuffers.draw, count, buffers);
  });
  on({"glNamedFramebufferDrawBuffers"},
     [](Context& context, GLuint name, GLsizei count, const GLenum* buffers) {
       setDrawBuffers(context, name, count, buffers);
     });

  onListable(
      {"glClear", "glClearBufferfv", "glClearBufferiv", "glClearBufferuiv", "glClearBufferfi"},
      [](Context& context) { noteWrite(context, context.framebuffers.draw, &FramebufferState::clears); });
  on({"glClearNamedFramebufferfv", "glClearNamedFramebufferiv", "glClearNamedFramebufferuiv",
      "glClearNamedFramebufferfi"},
     [](Context& context, GLuint name) { noteWrite(context, name, &FramebufferState::clears); });
  onListable({"glBlitFramebuffer", "glCopyPixels"}, [](Context& context) {
    noteReadBack(context);
    noteWrite(context, context.framebuffers.draw, &FramebufferState::copies);
  });
  on({"glBlitNamedFramebuffer"}, [](Context& context, GLuint source, GLuint destination) {
    if (context.framebuffers.lastDrawnTo == source) ++context.framebuffers.copies;
    noteWrite(context, destination, &FramebufferState::copies);
  });
  on({"glReadPixels", "glReadnPixels"}, [](Context& context) { noteReadBack(context); });
}

}  // namespace framegate::probe
