#include "harness/targets/native/probe/gl/textures.hpp"

#include <algorithm>
#include <bit>

#include "harness/targets/native/probe/gl/frame_tally.hpp"
#include "harness/targets/native/probe/gl/observers.hpp"

namespace framegate::probe {
namespace {

constexpr std::size_t kSwitchableTargets = 5;
constexpr std::size_t kMostUnits = 256;
constexpr std::size_t kParametersInWords = 4;

/// With their initial values.
constexpr auto kParameters = std::to_array<std::pair<GLenum, float>>({
    {GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_LINEAR},
    {GL_TEXTURE_MAG_FILTER, GL_LINEAR},
    {GL_TEXTURE_WRAP_S, GL_REPEAT},
    {GL_TEXTURE_WRAP_T, GL_REPEAT},
    {GL_TEXTURE_BASE_LEVEL, 0},
    {GL_TEXTURE_MAX_LEVEL, 1000},
    {GL_TEXTURE_LOD_BIAS, 0},
    {GL_TEXTURE_MAX_ANISOTROPY, 1},
    {GL_TEXTURE_COMPARE_MODE, GL_NONE},
    {GL_TEXTURE_SWIZZLE_R, GL_RED},
    {GL_TEXTURE_SWIZZLE_G, GL_GREEN},
    {GL_TEXTURE_SWIZZLE_B, GL_BLUE},
    {GL_TEXTURE_SWIZZLE_A, GL_ALPHA},
});

TextureUnit& unitAt(Context& context, std::size_t unit) {
  return growTo(context.textures.units, std::min(unit, kMostUnits));
}

void bind(Context& context, std::size_t unit, std::size_t target, GLuint name) {
  if (target >= kTextureTargets.size()) return;
  if (std::exchange(unitAt(context, unit).bound[target], name) == name) return;
  context.shared->textures[name].target = target;
  invalidate(BreakReason::Textures);
}

void bindToOwnTarget(Context& context, GLuint unit, GLuint name) {
  if (name == 0) unitAt(context, unit).bound = {};
  bind(context, unit, context.shared->textures[name].target, name);
  invalidate(BreakReason::Textures);
}

void deleteTexture(Context& context, GLuint name) {
  if (name == 0) return;
  noteTextureWrite(context, name);
  Texture& texture = context.shared->textures[name];
  texture.target = kTextureTargets.size();
  texture.sampling = {};
  context.shared->deletedTextures.push_back(name);
  for (TextureUnit& unit : context.textures.units) std::ranges::replace(unit.bound, name, 0U);
  invalidate(BreakReason::Textures);
}

void setParameter(Sampling& sampling, GLenum parameter, float value) {
  for (std::size_t index = 0; index < kParameters.size(); ++index) {
    if (kParameters[index].first != parameter || sampling.values[index] == value) continue;
    sampling.values[index] = value + 0.0F;  // -0 becomes 0.
    sampling.digest = digestOf(sampling.values);
    invalidate(BreakReason::Textures);
  }
}

Sampling& ofBoundTexture(Context& context, GLenum target) {
  return context.shared->textures[boundTexture(context, target)].sampling;
}

Sampling& ofTexture(Context& context, GLuint name) {
  return context.shared->textures[name].sampling;
}

Sampling& ofSampler(Context& context, GLuint name) {
  return context.shared->samplers[name];
}

template <auto Find, typename Number>
void observeParameter(const std::string& family) {
  onListable({family}, [](Context& context, GLuint object, GLenum parameter, Number value) {
    setParameter(Find(context, object), parameter, static_cast<float>(value));
  });
  on({family + "v"}, [](Context& context, GLuint object, GLenum parameter, const Number* values) {
    const bool isFour = parameter == GL_TEXTURE_SWIZZLE_RGBA;
    for (GLenum index = 0; index < (isFour ? 4 : 1); ++index) {
      const GLenum single = isFour ? GL_TEXTURE_SWIZZLE_R + index : parameter;
      setParameter(Find(context, object), single, static_cast<float>(values[index]));
    }
  });
}

template <auto Find>
void observeParameters(const std::string& stem) {
  observeParameter<Find, GLint>(stem + "i");
  observeParameter<Find, GLfloat>(stem + "f");
}

std::string textureWords(const Fact& fact) {
  const std::string words = fact.digest == 0 ? "none" : "texture " + std::to_string(fact.digest);
  return fact.integer(0) == 0 ? words : words + " (rewrite " + std::to_string(fact.integer(0)) + ")";
}

std::string samplingWords(const Fact& fact) {
  return valueWords(fact, "eeee") + (fact.digest == 0 ? "" : " " + digestWords(fact));
}

/// The parameters that have no room in the words show as a digest, unless they are at their initial values.
Fact factOf(const Sampler& sampler, const Sampling& sampling) {
  static const Sampling kInitial;
  const auto& values = sampling.values;
  const auto rest = std::span(values).subspan(kParametersInWords);
  const bool isInitial = std::equal(rest.begin(), rest.end(), kInitial.values.begin() + kParametersInWords);
  return {samplingWords, sampler.samplingLabel, -1, valuesOf(values[0], values[1], values[2], values[3]),
          isInitial ? 0 : digestOf(rest)};
}

[[gnu::always_inline]] inline void addSampled(Context& context, const Sampler& sampler, std::size_t unitIndex,
                                              Facts& facts) {
  const TextureUnit& unit = unitAt(context, unitIndex);
  const GLuint name = unit.bound[sampler.target];
  Texture& texture = context.shared->textures[name];
  if (std::exchange(texture.sampledInFrame, frameTally().frame()) != frameTally().frame())
    texture.rewrites = 0;
  const Sampling& sampling = unit.sampler != 0 ? ofSampler(context, unit.sampler) : texture.sampling;
  const std::uint64_t digest =
      mix(name != 0 ? sampling.digest : 0, std::bit_cast<std::uintptr_t>(sampler.label),
          std::uint64_t{name} << 32 | static_cast<std::uint32_t>(texture.rewrites));
  facts.addSummed(digest, [&](std::vector<Fact>& list) {
    list.push_back({textureWords, sampler.label, -1, valuesOf(texture.rewrites), name});
    if (name != 0) list.push_back(factOf(sampler, sampling));
  });
}

void addFixedFunctionTextures(Context& context, Facts& facts) {
  static const auto kLabels = [] {
    std::array<Sampler, kFixedFunctionUnits> labels{};
    for (std::size_t unit = 1; unit < labels.size(); ++unit)
      labels[unit].setName("unit " + std::to_string(unit));
    return labels;
  }();
  for (std::size_t unit = 0; unit < kFixedFunctionUnits; ++unit) {
    if (const unsigned enabled = context.textures.units[unit].enabledTargets; enabled != 0) {
      Sampler sampler = kLabels[unit];
      sampler.target = std::countr_zero(enabled);
      addSampled(context, sampler, unit, facts);
    }
  }
}

void observeBindings() {
  onListable({"glActiveTexture"}, [](Context& context, GLenum unit) {
    unitAt(context, context.textures.active = std::min<std::size_t>(unit - GL_TEXTURE0, kMostUnits));
  });
  onListable({"glBindTexture"}, [](Context& context, GLenum target, GLuint name) {
    bind(context, context.textures.active, indexOfTarget(target), name);
  });
  onListable({"glBindMultiTextureEXT"}, [](Context& context, GLenum unit, GLenum target, GLuint name) {
    bind(context, unit - GL_TEXTURE0, indexOfTarget(target), name);
  });
  on({"glBindTextureUnit"},
     [](Context& context, GLuint unit, GLuint name) { bindToOwnTarget(context, unit, name); });
  on({"glBindTextures"}, [](Context& context, GLuint first, GLsizei count, const GLuint* names) {
    for (GLsizei index = 0; index < count; ++index) {
      bindToOwnTarget(context, first + index, names != nullptr ? names[index] : 0);
    }
  });
  onListable({"glBindSampler"}, [](Context& context, GLuint unit, GLuint name) {
    if (std::exchange(unitAt(context, unit).sampler, name) != name) invalidate(BreakReason::Textures);
  });
  on({"glBindSamplers"}, [](Context& context, GLuint first, GLsizei count, const GLuint* names) {
    for (GLsizei index = 0; index < count; ++index) {
      unitAt(context, first + index).sampler = names != nullptr ? names[index] : 0;
    }
    invalidate(BreakReason::Textures);
  });
}

}  // namespace

Sampling::Sampling() {
  static_assert(std::tuple_size_v<decltype(values)> == kParameters.size());
  for (std::size_t index = 0; index < values.size(); ++index) values[index] = kParameters[index].second;
  digest = digestOf(values);
}

std::size_t indexOfTarget(GLenum target) {
  const bool isFace = target >= GL_TEXTURE_CUBE_MAP_POSITIVE_X && target <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z;
  return std::ranges::find(kTextureTargets, isFace ? GL_TEXTURE_CUBE_MAP : target) - kTextureTargets.begin();
}

GLuint textureOnUnit(Context& context, GLenum unit, GLenum target) {
  const std::size_t index = indexOfTarget(target);
  return index < kTextureTargets.size() ? unitAt(context, unit - GL_TEXTURE0).bound[index] : 0;
}

GLuint boundTexture(Context& context, GLenum target) {
  return textureOnUnit(context, GL_TEXTURE0 + context.textures.active, target);
}

bool switchTexturing(Context& context, GLenum capability, bool on) {
  const std::size_t target = indexOfTarget(capability);
  if (target >= kSwitchableTargets) return false;
  unsigned& enabled = context.textures.units[context.textures.active].enabledTargets;
  if (((enabled >> target & 1) != 0) != on) {
    enabled ^= 1U << target;
    if (context.fixedFunction.hasEnvironments) forgetFixedFunctionParameters(context);
    invalidate(BreakReason::Textures, BreakReason::Uniforms);
  }
  return true;
}

void noteTextureWrite(Context& context, GLuint name) {
  ++context.shared->textures[name].rewrites;
  invalidate(BreakReason::Textures);
}

void forgetDeletedTextures(Context& context) {
  auto& textures = context.shared->textures;
  for (const GLuint name : context.shared->deletedTextures) {
    if (textures[name].target == kTextureTargets.size()) textures.erase(name);
  }
  context.shared->deletedTextures.clear();
}

void addTextureFacts(Context& context, Facts& facts) {
  const auto programs = drawingPrograms(context);
  if (programs.empty()) addFixedFunctionTextures(context, facts);
  for (const Program* program : programs) {
    for (const Sampler& sampler : program->samplers) {
      addSampled(context, sampler, static_cast<GLuint>(static_cast<GLint>(program->values[sampler.value])),
                 facts);
    }
  }
}

std::vector<Fact> withoutSampling(std::vector<Fact> facts) {
  std::erase_if(facts, [](const Fact& fact) { return fact.words == samplingWords; });
  return facts;
}

void observeTextures() {
  observeBindings();
  observeParameters<ofBoundTexture>("glTexParameter");
  observeParameters<ofTexture>("glTextureParameter");
  observeParameters<ofSampler>("glSamplerParameter");
  on({"glCreateTextures"}, [](Context& context, GLenum target, GLsizei count, const GLuint* names) {
    for (GLsizei index = 0; index < count; ++index)
      context.shared->textures[names[index]].target = indexOfTarget(target);
  });
  on({"glDeleteTextures"}, [](Context& context, GLsizei count, const GLuint* names) {
    for (GLsizei index = 0; index < count; ++index) deleteTexture(context, names[index]);
  });
  on({"glDeleteSamplers"}, [](Context& context, GLsizei count, const GLuint* names) {
    for (GLsizei index = 0; index < count; ++index) {
      context.shared->samplers.erase(names[index]);
      for (TextureUnit& unit : context.textures.units) {
        if (unit.sampler == names[index]) unit.sampler = 0;
      }
    }
    invalidate(BreakReason::Textures);
  });
}

}  // namespace framegate::probe
