#pragma once

#include "harness/targets/native/probe/gl/draw.hpp"

namespace framegate::probe {

/// The first five can be switched on for fixed-function drawing, and the first of those that is on wins.
inline constexpr auto kTextureTargets =
    std::to_array<GLenum>({GL_TEXTURE_CUBE_MAP, GL_TEXTURE_3D, GL_TEXTURE_RECTANGLE, GL_TEXTURE_2D,
                           GL_TEXTURE_1D, GL_TEXTURE_2D_ARRAY, GL_TEXTURE_1D_ARRAY, GL_TEXTURE_CUBE_MAP_ARRAY,
                           GL_TEXTURE_BUFFER, GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_2D_MULTISAMPLE_ARRAY});
inline constexpr std::size_t kFixedFunctionUnits = 8;

/// The size of the table for a target that is not in it.
std::size_t indexOfTarget(GLenum target);

/// How a texture is read: the values of the parameters listed in textures.cpp.
struct Sampling {
  Sampling();
  std::uint64_t digest = 0;
  std::array<float, 13> values;
};

struct Texture {
  std::size_t target = kTextureTargets.size();  ///< Unknown until it is created, and once it is deleted.
  int sampledInFrame = 0;
  int rewrites = 0;  ///< Since that frame first sampled it.
  Sampling sampling;
};

struct TextureUnit {
  std::array<GLuint, kTextureTargets.size()> bound{};
  GLuint sampler = 0;
  unsigned enabledTargets = 0;  ///< A bit for each.
};

struct TextureState {
  std::vector<TextureUnit> units{kFixedFunctionUnits};
  std::size_t active = 0;
};

/// Handles glEnable and glDisable of a texture target. False for any other capability.
bool switchTexturing(Context& context, GLenum capability, bool on);
void noteTextureWrite(Context& context, GLuint name);
GLuint textureOnUnit(Context& context, GLenum unit, GLenum target);
/// On the active unit.
GLuint boundTexture(Context& context, GLenum target);
/// Until the frame ends, a deleted name that comes back counts as a rewritten texture.
void forgetDeletedTextures(Context& context);

/// Only the textures that the draw samples.
void addTextureFacts(Context& context, Facts& facts);
std::vector<Fact> withoutSampling(std::vector<Fact> facts);

}  // namespace framegate::probe
