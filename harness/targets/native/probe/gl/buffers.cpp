#include "harness/targets/native/probe/gl/buffers.hpp"

#include <algorithm>

#include "harness/targets/native/probe/gl/frame_tally.hpp"
#include "harness/targets/native/probe/gl/observers.hpp"

namespace framegate::probe {
namespace {

/// The largest uniform block that GL drivers allow, and the most that is copied of a buffer.
constexpr GLsizeiptr kLargestCopy = 65536;

Buffer& named(Context& context, GLuint name) {
  return context.shared->buffers[name];
}

[[gnu::always_inline]] inline Buffer& bound(Context& context, GLenum target) {
  // The index buffer belongs to the vertex array, so only the driver knows it.
  const bool isIndices = target == GL_ELEMENT_ARRAY_BUFFER;
  return named(context,
               isIndices ? queryInteger(GL_ELEMENT_ARRAY_BUFFER_BINDING) : context.buffers.boundTo(target));
}

void noteWrite(Buffer& buffer) {
  static constinit std::uint64_t revisions = 0;
  buffer.revision = ++revisions;
  if (!buffer.holdsUniforms) return;
  buffer.copy.bytes.clear();
  invalidate(BreakReason::Uniforms);
}

void upload(Buffer& buffer, GLsizeiptr bytes) {
  noteWrite(buffer);
  frameTally().addBufferUpload(bytes);
}

void storePart(Buffer& buffer, GLintptr offset, GLsizeiptr bytes, const char* data) {
  upload(buffer, bytes);
  if (!buffer.holdsUniforms || data == nullptr || bytes < 0 || bytes > kLargestCopy) return;
  buffer.copy.offset = offset;
  buffer.copy.bytes.assign(data, data + bytes);
}

void store(Buffer& buffer, GLsizeiptr bytes, const char* data, GLenum /*usage*/) {
  buffer.bytes = bytes;
  // Storage that is given no data is no upload.
  data != nullptr ? storePart(buffer, 0, bytes, data) : noteWrite(buffer);
}

void storeImmutably(Buffer& buffer, GLsizeiptr bytes, const char* data) {
  buffer.isImmutable = true;
  store(buffer, bytes, data, GL_NONE);
}

void flush(Buffer& buffer, GLintptr, GLsizeiptr bytes) {
  upload(buffer, bytes);
}

void map(Buffer& buffer, GLenum access) {
  if (access != GL_READ_ONLY) upload(buffer, buffer.bytes);
}

void mapRange(Buffer& buffer, GLintptr offset, GLsizeiptr bytes, GLbitfield access) {
  const auto* memory = reinterpret_cast<const char*>(currentCall.result);
  if (memory == nullptr || (access & GL_MAP_WRITE_BIT) == 0) return;
  const bool countsAtFlush =
      (access & (GL_MAP_FLUSH_EXPLICIT_BIT | GL_MAP_COHERENT_BIT)) == GL_MAP_FLUSH_EXPLICIT_BIT;
  if ((access & GL_MAP_PERSISTENT_BIT) != 0) {
    buffer.persistentMapping = {offset, std::span(memory, bytes)};
    noteWrite(buffer);
    if (!countsAtFlush) frameTally().noteBlindSpot(native::BlindSpot::PersistentMapping);
  }
  if (!countsAtFlush) upload(buffer, bytes);
}

void unmap(Buffer& buffer) {
  buffer.persistentMapping = {};
  noteWrite(buffer);
}

/// For a function that takes a target, and its form that takes a name.
template <auto Change, typename... Arguments>
void observeBoth(std::string_view byTarget, std::string_view byName) {
  on({byTarget}, [](Context& context, GLenum target, Arguments... arguments) {
    Change(bound(context, target), arguments...);
  });
  on({byName}, [](Context& context, GLuint name, Arguments... arguments) {
    Change(named(context, name), arguments...);
  });
  observersOf(byTarget).isTimed = true;
  observersOf(byName).isTimed = true;
}

void bindIndexed(Context& context, GLenum target, GLuint index, BufferRange range) {
  if (target != GL_UNIFORM_BUFFER) return;
  if (std::exchange(context.buffers.uniformBinding(index), range) != range) invalidate(BreakReason::Uniforms);
}

void observeBindings() {
  on({"glBindBuffer"},
     [](Context& context, GLenum target, GLuint name) { context.buffers.boundTo(target) = name; });
  on({"glBindBufferBase"}, [](Context& context, GLenum target, GLuint index, GLuint name) {
    context.buffers.boundTo(target) = name;
    bindIndexed(context, target, index, {name});
  });
  on({"glBindBufferRange"},
     [](Context& context, GLenum target, GLuint index, GLuint name, GLintptr offset, GLsizeiptr) {
       context.buffers.boundTo(target) = name;
       bindIndexed(context, target, index, {name, offset});
     });
  on({"glBindBuffersBase"},
     [](Context& context, GLenum target, GLuint first, GLsizei count, const GLuint* names) {
       for (GLsizei index = 0; index < count; ++index) {
         bindIndexed(context, target, first + index, {names != nullptr ? names[index] : 0});
       }
     });
  on({"glBindBuffersRange"}, [](Context& context, GLenum target, GLuint first, GLsizei count,
                                const GLuint* names, const GLintptr* offsets) {
    for (GLsizei index = 0; index < count; ++index) {
      bindIndexed(context, target, first + index,
                  names != nullptr ? BufferRange{names[index], offsets[index]} : BufferRange{});
    }
  });
  on({"glDeleteBuffers"}, [](Context& context, GLsizei count, const GLuint* names) {
    for (GLsizei index = 0; index < count; ++index) {
      context.shared->buffers.erase(names[index]);
      context.buffers.unbind(names[index]);
    }
  });
}

/// Draws mostly walk through a buffer, so each time that one misses the copy, twice as much is read.
[[gnu::noinline]] void copyFromDriver(Context& context, Buffer& buffer, BufferRange range, GLsizeiptr bytes) {
  bytes = std::max(bytes, std::min(2 * std::ssize(buffer.copy.bytes), kLargestCopy));
  GLuint& source = context.buffers.boundTo(GL_COPY_READ_BUFFER);
  const GLuint before = source;
  glBindBuffer(GL_COPY_READ_BUFFER, source = range.name);
  buffer.copy = {range.offset, readBoundBuffer(context, GL_COPY_READ_BUFFER, range.offset, bytes)};
  glBindBuffer(GL_COPY_READ_BUFFER, source = before);
}

}  // namespace

void BufferState::unbind(GLuint name) {
  std::ranges::replace(bound_, name, 0U);
  for (BufferRange& range : uniformBindings_) {
    if (range.name != name) continue;
    range = {};
    invalidate(BreakReason::Uniforms);
  }
}

std::vector<char> readBoundBuffer(Context& context, GLenum target, GLintptr offset, GLsizeiptr bytes) {
  const Buffer& buffer = bound(context, target);
  bytes = std::min(bytes, buffer.bytes - offset);
  if (bytes <= 0 || offset < 0) return {};
  GLint isMapped = GL_FALSE;
  glGetBufferParameteriv(target, GL_BUFFER_MAPPED, &isMapped);
  std::vector<char> content;
  if (isMapped != GL_FALSE) {
    const std::span<const char> mapped = buffer.persistentMapping.find(offset, bytes);
    content.assign_range(mapped);
  } else if (!context.isEmbedded) {
    content.resize(bytes);
    glGetBufferSubData(target, offset, bytes, content.data());
  } else if (const void* mapped =
                 buffer.isImmutable ? nullptr : glMapBufferRange(target, offset, bytes, GL_MAP_READ_BIT)) {
    content.assign(static_cast<const char*>(mapped), static_cast<const char*>(mapped) + bytes);
    glUnmapBuffer(target);
  }
  return content;
}

std::uint64_t digestOfUniformBlock(Context& context, GLuint binding, GLsizeiptr bytes) {
  const BufferRange range = context.buffers.uniformBinding(binding);
  if (range.name == 0) return 0;
  Buffer& buffer = named(context, range.name);
  buffer.holdsUniforms = true;
  bytes = std::max<GLsizeiptr>(0, std::min(bytes, buffer.bytes - range.offset));
  if (const auto mapped = buffer.persistentMapping.find(range.offset, bytes); !mapped.empty()) {
    invalidate(BreakReason::Uniforms);
    return digestOf(mapped);
  }
  Buffer::Digest& last = buffer.lastDigest;
  if (last.offset == range.offset && last.bytes == bytes && last.revision == buffer.revision)
    return last.value;
  if (buffer.copy.find(range.offset, bytes).empty()) copyFromDriver(context, buffer, range, bytes);
  const std::span<const char> content = buffer.copy.find(range.offset, bytes);
  // What cannot be read is taken to differ after each write.
  last = {range.offset, bytes, buffer.revision,
          content.empty() ? mix(0, range.offset, buffer.revision) : digestOf(content)};
  return last.value;
}

void observeBuffers() {
  observeBindings();
  observeBoth<store, GLsizeiptr, const char*, GLenum>("glBufferData", "glNamedBufferData");
  observeBoth<storeImmutably, GLsizeiptr, const char*>("glBufferStorage", "glNamedBufferStorage");
  observeBoth<storePart, GLintptr, GLsizeiptr, const char*>("glBufferSubData", "glNamedBufferSubData");
  observeBoth<flush, GLintptr, GLsizeiptr>("glFlushMappedBufferRange", "glFlushMappedNamedBufferRange");
  observeBoth<map, GLenum>("glMapBuffer", "glMapNamedBuffer");
  observeBoth<mapRange, GLintptr, GLsizeiptr, GLbitfield>("glMapBufferRange", "glMapNamedBufferRange");
  observeBoth<unmap>("glUnmapBuffer", "glUnmapNamedBuffer");
  observeBoth<noteWrite>("glClearBufferData", "glClearNamedBufferData");
  observeBoth<noteWrite>("glClearBufferSubData", "glClearNamedBufferSubData");
  on({"glCopyBufferSubData"},
     [](Context& context, GLenum, GLenum target) { noteWrite(bound(context, target)); });
  on({"glCopyNamedBufferSubData"},
     [](Context& context, GLuint, GLuint name) { noteWrite(named(context, name)); });
}

}  // namespace framegate::probe
