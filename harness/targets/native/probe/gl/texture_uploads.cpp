#include "harness/targets/native/probe/gl/frame_tally.hpp"
#include "harness/targets/native/probe/gl/observers.hpp"

namespace framegate::probe {
namespace {

int componentsOf(GLenum format) {
  switch (format) {
    case GL_RGBA:
    case GL_BGRA:
    case GL_RGBA_INTEGER:
    case GL_BGRA_INTEGER:
    case GL_SRGB_ALPHA: return 4;
    case GL_RGB:
    case GL_BGR:
    case GL_RGB_INTEGER:
    case GL_BGR_INTEGER:
    case GL_SRGB: return 3;
    case GL_RG:
    case GL_RG_INTEGER:
    case GL_LUMINANCE_ALPHA: return 2;
    default: return 1;
  }
}

int bytesPerPixel(GLenum format, GLenum type) {
  constexpr GLenum kHalfFloatOfGles2 = 0x8D61;
  switch (type) {
    case GL_BYTE:
    case GL_UNSIGNED_BYTE: return componentsOf(format);
    case GL_SHORT:
    case GL_UNSIGNED_SHORT:
    case GL_HALF_FLOAT:
    case kHalfFloatOfGles2: return 2 * componentsOf(format);
    case GL_INT:
    case GL_UNSIGNED_INT:
    case GL_FLOAT: return 4 * componentsOf(format);
    case GL_UNSIGNED_BYTE_3_3_2:
    case GL_UNSIGNED_BYTE_2_3_3_REV: return 1;
    case GL_UNSIGNED_SHORT_5_6_5:
    case GL_UNSIGNED_SHORT_5_6_5_REV:
    case GL_UNSIGNED_SHORT_4_4_4_4:
    case GL_UNSIGNED_SHORT_4_4_4_4_REV:
    case GL_UNSIGNED_SHORT_5_5_5_1:
    case GL_UNSIGNED_SHORT_1_5_5_5_REV: return 2;
    case GL_FLOAT_32_UNSIGNED_INT_24_8_REV: return 8;
    default: return 4;
  }
}

/// Storage that is given no pixels is no upload. With a pixel buffer bound, null is an offset.
void upload(Context& context, GLuint texture, std::int64_t bytes, const void* pixels) {
  if (pixels != nullptr || context.buffers.boundTo(GL_PIXEL_UNPACK_BUFFER) != 0)
    frameTally().addTextureUpload(bytes);
  applyOrCompile(context, [texture](Context& later) { noteTextureWrite(later, texture); });
}

GLuint byName(Context&, GLuint name) {
  return name;
}

GLuint byNameAndTarget(Context&, GLuint name, GLenum) {
  return name;
}

template <typename Observer>
void onUpload(const std::string& family, Observer observer) {
  observersOf(family).isTimed = true;
  on({family}, observer);
}

/// The functions whose names are made with `stem` and `vendor`. Their first arguments, `Which`, tell `Find`
/// the texture.
template <auto Find, typename... Which>
struct Spelling {
  std::string stem;
  std::string vendor;

  /// `Size` is one GLsizei for each dimension, and stands for the offsets too.
  template <typename... Size>
  void observe() const {
    const std::string image = "Image" + std::to_string(sizeof...(Size)) + "D" + vendor;
    onUpload("gl" + stem + image, [](Context& context, Which... which, GLint, GLint, Size... size, GLint,
                                     GLenum format, GLenum type, const void* pixels) {
      upload(context, Find(context, which...), (std::int64_t{bytesPerPixel(format, type)} * ... * size),
             pixels);
    });
    onUpload("gl" + stem + "Sub" + image, [](Context& context, Which... which, GLint, Size..., Size... size,
                                             GLenum format, GLenum type, const void* pixels) {
      upload(context, Find(context, which...), (std::int64_t{bytesPerPixel(format, type)} * ... * size),
             pixels);
    });
    onUpload("glCompressed" + stem + image,
             [](Context& context, Which... which, GLint, GLenum, Size..., GLint, GLsizei bytes,
                const void* pixels) { upload(context, Find(context, which...), bytes, pixels); });
    onUpload("glCompressed" + stem + "Sub" + image,
             [](Context& context, Which... which, GLint, Size..., Size..., GLenum, GLsizei bytes,
                const void* pixels) { upload(context, Find(context, which...), bytes, pixels); });
    on({"glCopy" + stem + image, "glCopy" + stem + "Sub" + image}, [](Context& context, Which... which) {
      noteReadBack(context);
      noteTextureWrite(context, Find(context, which...));
    });
  }

  void observeEachDimension() const {
    observe<GLsizei>();
    observe<GLsizei, GLsizei>();
    observe<GLsizei, GLsizei, GLsizei>();
  }
};

}  // namespace

void observeTextureUploads() {
  Spelling<boundTexture, GLenum>{"Tex"}.observeEachDimension();
  Spelling<byName, GLuint>{"Texture"}.observeEachDimension();
  Spelling<byNameAndTarget, GLuint, GLenum>{"Texture", "EXT"}.observeEachDimension();
  Spelling<textureOnUnit, GLenum, GLenum>{"MultiTex", "EXT"}.observeEachDimension();
  // On Mesa 22, mipmaps that are made while llvmpipe's threads have other work sometimes round another way.
  for (const char* family : {"glGenerateMipmap", "glGenerateTextureMipmap"})
    observeBefore(family, +[] { glFinish(); });
  on({"glGenerateMipmap"},
     [](Context& context, GLenum target) { noteTextureWrite(context, boundTexture(context, target)); });
  on({"glGenerateTextureMipmap", "glClearTexImage", "glClearTexSubImage"},
     [](Context& context, GLuint name) { noteTextureWrite(context, name); });
  on({"glCopyImageSubData"}, [](Context& context, GLuint, GLenum, GLint, GLint, GLint, GLint,
                                GLuint destination) { noteTextureWrite(context, destination); });
}

}  // namespace framegate::probe
