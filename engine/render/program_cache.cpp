#include "engine/render/program_cache.hpp"

#include <numeric>

#include "engine/core/error.hpp"
#include "engine/render/render_settings.hpp"
#include "engine/render/sprite_vertex.hpp"

namespace framegate {

namespace embedded {
extern const std::string_view sprite_vert;
extern const std::string_view sprite_frag;
extern const std::string_view blend_glsl;
}  // namespace embedded

namespace {

constexpr std::string_view kDirect = "SAMPLE_DIRECT";
constexpr std::array<std::string_view, 3> kSamplingByFilter{"SAMPLE_NEAREST", kDirect, "SAMPLE_MIPMAP"};

/// From BlendMode::Overlay on.
constexpr std::array<std::string_view, 8> kBlendFunctions{
    "engineOverlay",    "engineDifference", "engineHardLight", "engineSoftLight",
    "engineColorDodge", "engineColorBurn",  "engineDarken",    "engineLighten"};

/// What melonJS gives an effect, so that one file serves both.
constexpr std::string_view kEffectPrelude = "uniform sampler2D uSampler;\n#define texture2D texture";
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

ProgramSource spriteSource(std::string_view sampling, int samplers) {
  std::string defines = fmt::format("#define REACH {}.0\n#define {}\n#define UNITS {}\n#define EACH_UNIT",
                                    kViewportReach, sampling, samplers);
  for (int unit = 0; unit < samplers; ++unit) defines += fmt::format(" UNIT({})", unit);
  return {defines + "\n", embedded::sprite_vert, embedded::sprite_frag};
}

}  // namespace

ProgramCache::ProgramCache(Device& device, Filter filter, int textureUnits)
    : device_(device), sampling_(kSamplingByFilter[static_cast<int>(filter)]), textureUnits_(textureUnits) {
  effects_.push_back({.name = "none"});
}

EffectId ProgramCache::addEffect(std::string source, std::string name, std::string origin) {
  if (source.starts_with(kByteOrderMark)) source.erase(0, kByteOrderMark.size());
  if (origin.empty()) origin = "an effect";
  effects_.push_back({std::move(source), std::move(name), std::move(origin)});
  return static_cast<EffectId>(effects_.size() - 1);
}

void ProgramCache::unloadEffect(EffectId effect) {
  for (Linked& program : effects_[static_cast<std::size_t>(effect)].programs) {
    if (!program) continue;
    unloaded_.push_back(std::move(program));
    --count_;
  }
}

ProgramCache::Linked ProgramCache::link(const ProgramSource& source, int samplers, Origin origin) {
  Linked program = origin == Origin::Shared ? device_.sharedProgram(source)
                                            : std::make_shared<const Program>(device_, source);
  std::array<int, kMaxTextureUnits> units{};
  std::ranges::iota(units, 0);
  program->use();
  program->set("uSampler", std::span<const int>(units).first(samplers));
  program->set("uBackdrop", kBackdropUnit);
  ++count_;
  return program;
}

ProgramCache::Linked ProgramCache::linkBuiltIn(std::string_view sampling, int samplers, Origin origin) {
  return link(spriteSource(sampling, samplers), samplers, origin);
}

void ProgramCache::linkSprites(Origin origin) {
  copy_ = linkBuiltIn("SAMPLE_COPY", 1, origin);
  aligned_ = linkBuiltIn(kDirect, 1, origin);
  one_ = sampling_ == kDirect ? aligned_ : linkBuiltIn(sampling_, 1, origin);
  few_ = linkBuiltIn(sampling_, kFewSamplers, origin);
  all_ = textureUnits_ > kFewSamplers ? linkBuiltIn(sampling_, textureUnits_, origin) : few_;
}

void ProgramCache::checkEffects() {
  for (std::size_t id = 1; id < effects_.size(); ++id) {
    if (!effects_[id].compiled) custom(static_cast<EffectId>(id), BlendMode::Normal);
  }
}

void ProgramCache::prewarm() {
  if (!copy_) linkSprites(Origin::Shared);
  if (!shapes_) shapes_ = linkBuiltIn("SAMPLE_NONE", 1, Origin::Shared);
}

int ProgramCache::samplersFor(int textures) const {
  if (textures <= 1) return 1;
  return textures <= kFewSamplers ? kFewSamplers : textureUnits_;
}

const Program& ProgramCache::sprites(const SpriteNeeds& needs) {
  if (!copy_) linkSprites(Origin::LinkNow);
  if (needs.textures > 1) return needs.textures <= kFewSamplers ? *few_ : *all_;
  if (!needs.aligned) return *one_;
  return needs.tinted ? *aligned_ : *copy_;
}

const Program& ProgramCache::shapes() {
  if (!shapes_) shapes_ = linkBuiltIn("SAMPLE_NONE", 1, Origin::LinkNow);
  return *shapes_;
}

const Program& ProgramCache::custom(EffectId id, BlendMode blend) {
  Effect& effect = effects_[static_cast<std::size_t>(id)];
  Linked& program = effect.programs[static_cast<std::size_t>(isAdvanced(blend) ? blend : BlendMode::Normal)];
  if (program) return *program;

  ProgramSource source = spriteSource(sampling_, 1);
  std::string withBlend;
  if (isAdvanced(blend)) {
    const auto function = static_cast<std::size_t>(blend) - static_cast<std::size_t>(BlendMode::Overlay);
    source.defines += fmt::format("#define BLEND {}\n", kBlendFunctions[function]);
    withBlend = fmt::format("{}{}", embedded::blend_glsl, embedded::sprite_frag);
    source.fragment = withBlend;
  }
  if (id != EffectId::None) {
    source.defines += "#define EFFECT\n";
    source.userFragment = effect.source;
    source.userPrelude = kEffectPrelude;
    source.userOrigin = effect.origin;
  }
  program = link(source, 1, Origin::LinkNow);
  effect.compiled = true;
  return *program;
}

}  // namespace framegate
