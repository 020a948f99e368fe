#include "harness/targets/native/probe/gl/fixed_function.hpp"

#include "harness/targets/native/probe/gl/observers.hpp"

namespace framegate::probe {
namespace {

constexpr GLenum kLights = 8;

void popAttributes(Context& context) {
  FixedFunctionState& state = context.fixedFunction;
  if (state.saved.empty()) return;
  const FixedFunctionState::SavedAttributes& saved = state.saved.back();
  context.settings.restore(saved.settings, saved.groups);
  if ((saved.groups & GL_TRANSFORM_BIT) != 0) context.matrices.mode = saved.matrixMode;
  if ((saved.groups & GL_TEXTURE_BIT) != 0) context.textures = saved.textures;
  for (std::size_t unit = 0; (saved.groups & GL_ENABLE_BIT) != 0 && unit < kFixedFunctionUnits; ++unit) {
    context.textures.units[unit].enabledTargets = saved.textures.units[unit].enabledTargets;
  }
  state.saved.pop_back();
  state.parameters.reset();
  staleReasons = kAllReasons;
}

/// A digest of what `read(name, values)` gives for each name.
template <typename Read>
std::uint64_t digestOfParameters(std::initializer_list<GLenum> names, std::uint64_t digest, Read read) {
  for (const GLenum name : names) {
    std::array<float, 4> values{};
    read(name, values.data());
    digest = digestOf(values, digest);
  }
  return digest;
}

void readLighting(const Settings& settings, Facts& facts) {
  std::uint64_t lights = digestOfParameters({GL_LIGHT_MODEL_AMBIENT}, 0, glGetFloatv);
  for (GLenum light = GL_LIGHT0; light < GL_LIGHT0 + kLights; ++light) {
    if (!settings.isOn(light)) continue;
    lights = digestOfParameters({GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR, GL_POSITION, GL_SPOT_DIRECTION}, lights,
                                [&](GLenum name, float* values) { glGetLightfv(light, name, values); });
  }
  const auto readMaterial = [](GLenum name, float* values) { glGetMaterialfv(GL_FRONT, name, values); };
  std::uint64_t material = digestOfParameters({GL_SPECULAR, GL_EMISSION, GL_SHININESS}, 0, readMaterial);
  if (!settings.isOn(GL_COLOR_MATERIAL))
    material = digestOfParameters({GL_AMBIENT, GL_DIFFUSE}, material, readMaterial);
  facts.add(Fact{digestWords, "lights", -1, {}, lights});
  facts.add(Fact{digestWords, "material", -1, {}, material});
}

void readTextureEnvironments(const TextureState& textures, Facts& facts) {
  const auto read = [](GLenum name, float* values) { glGetTexEnvfv(GL_TEXTURE_ENV, name, values); };
  for (std::size_t unit = 0; unit < kFixedFunctionUnits; ++unit) {
    if (textures.units[unit].enabledTargets == 0) continue;
    const GLenum active = queryInteger(GL_ACTIVE_TEXTURE);
    if (active != GL_TEXTURE0 + unit) glActiveTexture(GL_TEXTURE0 + unit);
    Fact fact{listWords<'e'>, "texture environment", static_cast<int>(unit)};
    read(GL_TEXTURE_ENV_MODE, fact.values.data());
    if (fact.values[0] == GL_COMBINE || fact.values[0] == GL_BLEND) {
      fact.words = [](const Fact& self) { return valueWords(self, "e") + " " + digestWords(self); };
      fact.digest = digestOfParameters({GL_TEXTURE_ENV_COLOR, GL_COMBINE_RGB, GL_COMBINE_ALPHA, GL_SRC0_RGB,
                                        GL_SRC1_RGB, GL_SRC2_RGB, GL_SRC0_ALPHA, GL_SRC1_ALPHA, GL_RGB_SCALE},
                                       0, read);
    }
    if (fact.values[0] != GL_MODULATE) facts.add(fact);
    if (active != GL_TEXTURE0 + unit) glActiveTexture(active);
  }
}

const FixedFunctionState::Parameters& parametersOf(Context& context) {
  auto& parameters = context.fixedFunction.parameters;
  if (parameters) return *parameters;
  parameters = FixedFunctionState::Parameters{};
  if (context.settings.isOn(GL_LIGHTING)) {
    parameters->other.add(Fact{listWords<'b'>, "lighting", -1, valuesOf(true)});
    readLighting(context.settings, parameters->uniforms);
  }
  if (context.settings.isOn(GL_FOG)) {
    parameters->other.add(Fact{listWords<'b'>, "fog", -1, valuesOf(true)});
    const auto names =
        std::initializer_list<GLenum>{GL_FOG_MODE, GL_FOG_COLOR, GL_FOG_DENSITY, GL_FOG_START, GL_FOG_END};
    parameters->uniforms.add(Fact{digestWords, "fog", -1, {}, digestOfParameters(names, 0, glGetFloatv)});
  }
  if (context.fixedFunction.hasEnvironments) readTextureEnvironments(context.textures, parameters->other);
  return *parameters;
}

}  // namespace

void forgetFixedFunctionParameters(Context& context) {
  context.fixedFunction.parameters.reset();
  invalidate(BreakReason::Uniforms, BreakReason::Other);
}

void addFixedFunctionUniforms(Context& context, Facts& facts) {
  addMatrixFacts(context, facts);
  facts.add(parametersOf(context).uniforms);
}

void addFixedFunctionModes(Context& context, Facts& facts) {
  if (context.hasFixedFunction && drawingPrograms(context).empty()) facts.add(parametersOf(context).other);
}

void observeFixedFunction() {
  onListable({"glPushAttrib"}, [](Context& context, GLbitfield groups) {
    FixedFunctionState& state = context.fixedFunction;
    if (state.saved.size() < kAttributeStackDepth) {
      state.saved.push_back({groups, context.settings, context.textures, context.matrices.mode});
    }
  });
  onListable({"glPopAttrib"}, [](Context& context) { popAttributes(context); });
  for (const std::string type : {"f", "fv", "i", "iv"}) {
    onListable({"glLight" + type, "glLightModel" + type, "glMaterial" + type, "glFog" + type},
               [](Context& context) { forgetFixedFunctionParameters(context); });
    onListable({"glTexEnv" + type}, [](Context& context) {
      context.fixedFunction.hasEnvironments = true;
      forgetFixedFunctionParameters(context);
    });
  }
}

}  // namespace framegate::probe
