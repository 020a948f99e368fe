#include <cstring>
#include <numeric>

#include "harness/targets/native/probe/gl/frame_tally.hpp"
#include "harness/targets/native/probe/gl/observers.hpp"

namespace framegate::probe {
namespace {

constexpr int kRectangleVertices = 4;
constexpr Manner kLeading{.mayLead = true};

/// Counted without the lock, as a game may make millions of these calls.
constinit thread_local std::int64_t immediateVertices = 0;

[[gnu::noinline, gnu::cold]] void compileDraw(Context& context, Draw draw) {
  draw.usesArrays = false;
  applyOrCompile(context, [draw](Context& later) { frameTally().addDraw(later, draw); });
}

[[gnu::always_inline]] inline void submit(Context& context, const Draw& draw) {
  context.compiling ? compileDraw(context, draw) : frameTally().addDraw(context, draw);
}

void submitUncounted(Context& context, GLenum mode) {
  frameTally().noteBlindSpot(native::BlindSpot::UnknownVertices);
  submit(context, {mode});
}

void submitInstanced(Context& context, GLenum mode, std::int64_t count, GLsizei instances) {
  submit(context, {mode, count * instances, instances});
}

void submitMany(Context& context, GLenum mode, const GLsizei* counts, GLsizei draws) {
  submit(context, {mode, std::accumulate(counts, counts + std::max(draws, 0), std::int64_t{0})});
}

/// Both kinds of indirect command begin with a count and a number of instances.
void submitIndirect(Context& context, GLenum mode, const char* commands, GLsizei draws, GLsizei stride) {
  std::array<GLuint, 2> head{};
  const GLsizeiptr bytes = draws > 0 ? GLsizeiptr{draws - 1} * stride + GLsizeiptr{sizeof head} : 0;
  std::vector<char> content;
  if (context.buffers.boundTo(GL_DRAW_INDIRECT_BUFFER) != 0) {
    content = readBoundBuffer(context, GL_DRAW_INDIRECT_BUFFER, reinterpret_cast<GLintptr>(commands), bytes);
    commands = std::ssize(content) == bytes ? content.data() : nullptr;
  }
  if (commands == nullptr && draws > 0) return submitUncounted(context, mode);
  Draw draw{mode};
  for (GLsizei index = 0; index < draws; ++index) {
    std::memcpy(head.data(), commands + GLintptr{index} * stride, sizeof head);
    draw.vertices += std::int64_t{head[0]} * head[1];
    draw.instances += head[1];
  }
  submit(context, draw);
}

/// The number of commands lies in a buffer too.
void submitIndirectCount(Context& context, GLenum mode, const char* commands, GLintptr countOffset,
                         GLsizei mostDraws, GLsizei stride) {
  GLsizei draws = 0;
  const std::vector<char> bytes = readBoundBuffer(context, GL_PARAMETER_BUFFER, countOffset, sizeof draws);
  if (bytes.size() != sizeof draws) return submitUncounted(context, mode);
  std::memcpy(&draws, bytes.data(), sizeof draws);
  submitIndirect(context, mode, commands, std::min(draws, mostDraws), stride);
}

/// `Rest` is what follows the arguments that matter, in one of the function's forms.
template <typename... Rest>
void observeElementDraws(const std::string& ending) {
  on<kLeading>({"glDrawElements" + ending}, [](Context& context, GLenum mode, GLsizei count, GLenum,
                                               const void*, Rest...) { submit(context, {mode, count}); });
  on<kLeading>({"glDrawRangeElements" + ending},
               [](Context& context, GLenum mode, GLuint, GLuint, GLsizei count, GLenum, const void*,
                  Rest...) { submit(context, {mode, count}); });
}

void observeArrayDraws() {
  on<kLeading>({"glDrawArrays"},
               [](Context& context, GLenum mode, GLint, GLsizei count) { submit(context, {mode, count}); });
  observeElementDraws("");
  observeElementDraws<GLint>("BaseVertex");
  on<kLeading>({"glDrawArraysInstanced", "glDrawArraysInstancedBaseInstance"},
               [](Context& context, GLenum mode, GLint, GLsizei count, GLsizei instances) {
                 submitInstanced(context, mode, count, instances);
               });
  on<kLeading>({"glDrawElementsInstanced", "glDrawElementsInstancedBaseVertex",
                "glDrawElementsInstancedBaseInstance", "glDrawElementsInstancedBaseVertexBaseInstance"},
               [](Context& context, GLenum mode, GLsizei count, GLenum, const void*, GLsizei instances) {
                 submitInstanced(context, mode, count, instances);
               });
  on({"glMultiDrawArrays"}, [](Context& context, GLenum mode, const GLint*, const GLsizei* counts,
                               GLsizei draws) { submitMany(context, mode, counts, draws); });
  on({"glMultiDrawElements", "glMultiDrawElementsBaseVertex"},
     [](Context& context, GLenum mode, const GLsizei* counts, GLenum, const void*, GLsizei draws) {
       submitMany(context, mode, counts, draws);
     });
  on({"glDrawTransformFeedback", "glDrawTransformFeedbackInstanced", "glDrawTransformFeedbackStream",
      "glDrawTransformFeedbackStreamInstanced"},
     [](Context& context, GLenum mode) { submitUncounted(context, mode); });
}

/// `IndexType` is empty for arrays, and GLenum for elements.
template <GLsizei CommandBytes, typename... IndexType>
void observeIndirectDraws(const std::string& kind) {
  on({"glDraw" + kind + "Indirect"}, [](Context& context, GLenum mode, IndexType..., const char* command) {
    submitIndirect(context, mode, command, 1, CommandBytes);
  });
  on({"glMultiDraw" + kind + "Indirect"},
     [](Context& context, GLenum mode, IndexType..., const char* commands, GLsizei draws, GLsizei stride) {
       submitIndirect(context, mode, commands, draws, stride > 0 ? stride : CommandBytes);
     });
  on({"glMultiDraw" + kind + "IndirectCount"}, [](Context& context, GLenum mode, IndexType...,
                                                  const char* commands, GLintptr countOffset,
                                                  GLsizei mostDraws, GLsizei stride) {
    submitIndirectCount(context, mode, commands, countOffset, mostDraws, stride > 0 ? stride : CommandBytes);
  });
}

template <typename... Arguments>
void countVertex(Arguments...) {
  ++immediateVertices;
}

template <typename... Arguments>
void observeVertex(const std::string& family) {
  Thunks<countVertex<Arguments...>, false, Arguments...>::observe({family});
}

template <typename Number>
void observeVertices(const std::string& type) {
  observeVertex<Number, Number>("glVertex2" + type);
  observeVertex<Number, Number, Number>("glVertex3" + type);
  observeVertex<Number, Number, Number, Number>("glVertex4" + type);
  for (const char* stem : {"glVertex2", "glVertex3", "glVertex4"})
    observeVertex<const void*>(stem + type + "v");
}

void observeImmediateDraws() {
  observeVertex<GLint>("glArrayElement");
  observeVertices<GLshort>("s");
  observeVertices<GLint>("i");
  observeVertices<GLfloat>("f");
  observeVertices<GLdouble>("d");
  for (const std::string type : {"s", "i", "f", "d", "sv", "iv", "fv", "dv"}) {
    on({"glRect" + type},
       [](Context& context) { submit(context, {GL_QUADS, kRectangleVertices, 0, false}); });
  }
  for (const std::string type : {"s", "i", "x", "f", "sv", "iv", "xv", "fv"}) {
    on({"glDrawTex" + type + "OES"},
       [](Context& context) { submit(context, {kPixelRectangle, kRectangleVertices, 0, false}); });
  }
  on<Manner{.needsLock = false}>({"glBegin"}, [](Context& context, GLenum mode) {
    context.immediateMode = mode;
    immediateVertices = 0;
  });
  on({"glEnd"},
     [](Context& context) { submit(context, {context.immediateMode, immediateVertices, 0, false}); });
  on({"glDrawPixels", "glBitmap"}, [](Context& context, GLsizei width, GLsizei height) {
    if (width > 0 && height > 0) submit(context, {kPixelRectangle, kRectangleVertices, 0, false});
  });
}

}  // namespace

void observeDraws() {
  observeArrayDraws();
  observeIndirectDraws<4 * sizeof(GLuint)>("Arrays");
  observeIndirectDraws<5 * sizeof(GLuint), GLenum>("Elements");
  observeImmediateDraws();
}

}  // namespace framegate::probe
