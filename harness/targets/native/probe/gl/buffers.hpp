#pragma once

#include "harness/targets/native/probe/gl/draw.hpp"
#include "harness/targets/native/probe/gl/name_table.hpp"

namespace framegate::probe {

struct Buffer {
  /// A stretch of a buffer's bytes.
  template <typename Bytes>
  struct Stretch {
    /// Empty unless it holds them all.
    std::span<const char> find(GLintptr first, GLsizeiptr count) const {
      const bool holds = first >= offset && first - offset + count <= std::ssize(bytes);
      return holds ? std::span<const char>(bytes).subspan(first - offset, count) : std::span<const char>();
    }

    GLintptr offset = 0;
    Bytes bytes;
  };

  /// Of a uniform block, which may be large and is mostly the same at the next draw.
  struct Digest {
    GLintptr offset = 0;
    GLsizeiptr bytes = 0;
    std::uint64_t revision = 0;
    std::uint64_t value = 0;
  };

  GLsizeiptr bytes = 0;
  std::uint64_t revision = 0;  ///< Unique to each content that any buffer has had.
  bool isImmutable = false;
  bool holdsUniforms = false;                        ///< Whether a draw has read a uniform block from it.
  Stretch<std::span<const char>> persistentMapping;  ///< The game can write to it without a call.
  Stretch<std::vector<char>> copy;  ///< What was last written or read, of a buffer that holds uniforms.
  Digest lastDigest;
};

struct BufferRange {
  GLuint name = 0;
  GLintptr offset = 0;
  bool operator==(const BufferRange&) const = default;
};

class BufferState {
 public:
  GLuint& boundTo(GLenum target) {
    std::size_t index = 0;
    while (index < kTargets.size() && kTargets[index] != target) ++index;
    return bound_[index];
  }
  BufferRange& uniformBinding(GLuint index) {
    return growTo(uniformBindings_, std::min(index, kMostUniformBindings));
  }
  void unbind(GLuint name);

 private:
  static constexpr GLuint kMostUniformBindings = 256;
  /// The commonest first. The index buffer belongs to the vertex array, and shares the last place with
  /// targets that do not exist.
  static constexpr auto kTargets = std::to_array<GLenum>(
      {GL_ARRAY_BUFFER, GL_UNIFORM_BUFFER, GL_PIXEL_UNPACK_BUFFER, GL_DRAW_INDIRECT_BUFFER,
       GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, GL_SHADER_STORAGE_BUFFER, GL_TEXTURE_BUFFER,
       GL_PIXEL_PACK_BUFFER, GL_PARAMETER_BUFFER, GL_TRANSFORM_FEEDBACK_BUFFER, GL_ATOMIC_COUNTER_BUFFER,
       GL_DISPATCH_INDIRECT_BUFFER, GL_QUERY_BUFFER});

  std::array<GLuint, kTargets.size() + 1> bound_{};
  std::vector<BufferRange> uniformBindings_;
};

/// `bytes` bytes of the buffer bound to `target`, from the driver. Fewer if it is shorter or cannot be read.
std::vector<char> readBoundBuffer(Context& context, GLenum target, GLintptr offset, GLsizeiptr bytes);

/// Of the first `bytes` bytes at a binding point.
std::uint64_t digestOfUniformBlock(Context& context, GLuint binding, GLsizeiptr bytes);

}  // namespace framegate::probe
