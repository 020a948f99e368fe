#include "harness/targets/native/probe/gl/settings.hpp"

#include <algorithm>

#include "harness/targets/classify/state_words.hpp"
#include "harness/targets/native/probe/gl/context.hpp"

namespace framegate::probe {
namespace {

enum class Affects { All, Points, Lines, Polygons };

bool applies(Affects affects, GLenum mode) {
  if (affects == Affects::All) return true;
  const bool isLine = (mode >= GL_LINES && mode <= GL_LINE_STRIP) || mode == GL_LINES_ADJACENCY ||
                      mode == GL_LINE_STRIP_ADJACENCY;
  return affects == (mode == GL_POINTS ? Affects::Points : isLine ? Affects::Lines : Affects::Polygons);
}

struct Switch {
  GLenum capability;
  BreakReason reason;
  GLbitfield group;             ///< Of glPushAttrib.
  const char* label = nullptr;  ///< None if it shows through the facts that it gates.
  Affects affects = Affects::All;
};

constexpr auto kSwitches = std::to_array<Switch>({
    {GL_BLEND, BreakReason::Blend, GL_COLOR_BUFFER_BIT},
    {GL_SCISSOR_TEST, BreakReason::Clip, GL_SCISSOR_BIT},
    {GL_DEPTH_TEST, BreakReason::Other, GL_DEPTH_BUFFER_BIT},
    {GL_STENCIL_TEST, BreakReason::Clip, GL_STENCIL_BUFFER_BIT},
    {GL_CULL_FACE, BreakReason::Other, GL_POLYGON_BIT},
    {GL_LIGHTING, BreakReason::Other, GL_LIGHTING_BIT},
    {GL_FOG, BreakReason::Other, GL_FOG_BIT},
    {GL_ALPHA_TEST, BreakReason::Other, GL_COLOR_BUFFER_BIT},
    {GL_COLOR_LOGIC_OP, BreakReason::Blend, GL_COLOR_BUFFER_BIT},
    {GL_POLYGON_OFFSET_FILL, BreakReason::Other, GL_POLYGON_BIT},
    {GL_LINE_STIPPLE, BreakReason::Other, GL_LINE_BIT},
    {GL_COLOR_MATERIAL, BreakReason::Uniforms, GL_LIGHTING_BIT},
    {GL_LIGHT0, BreakReason::Uniforms, GL_LIGHTING_BIT},
    {GL_LIGHT1, BreakReason::Uniforms, GL_LIGHTING_BIT},
    {GL_LIGHT2, BreakReason::Uniforms, GL_LIGHTING_BIT},
    {GL_LIGHT3, BreakReason::Uniforms, GL_LIGHTING_BIT},
    {GL_LIGHT4, BreakReason::Uniforms, GL_LIGHTING_BIT},
    {GL_LIGHT5, BreakReason::Uniforms, GL_LIGHTING_BIT},
    {GL_LIGHT6, BreakReason::Uniforms, GL_LIGHTING_BIT},
    {GL_LIGHT7, BreakReason::Uniforms, GL_LIGHTING_BIT},
    {GL_CLIP_PLANE0, BreakReason::Clip, GL_TRANSFORM_BIT, "clip plane 0"},
    {GL_CLIP_PLANE1, BreakReason::Clip, GL_TRANSFORM_BIT, "clip plane 1"},
    {GL_CLIP_PLANE2, BreakReason::Clip, GL_TRANSFORM_BIT, "clip plane 2"},
    {GL_CLIP_PLANE3, BreakReason::Clip, GL_TRANSFORM_BIT, "clip plane 3"},
    {GL_CLIP_PLANE4, BreakReason::Clip, GL_TRANSFORM_BIT, "clip plane 4"},
    {GL_CLIP_PLANE5, BreakReason::Clip, GL_TRANSFORM_BIT, "clip plane 5"},
    {GL_FRAMEBUFFER_SRGB, BreakReason::Other, GL_COLOR_BUFFER_BIT, "sRGB writes"},
    {GL_RASTERIZER_DISCARD, BreakReason::Other, 0, "rasterizer discard"},
    {GL_DEPTH_CLAMP, BreakReason::Other, GL_TRANSFORM_BIT, "depth clamp"},
    {GL_PRIMITIVE_RESTART, BreakReason::Other, 0, "primitive restart"},
    {GL_PRIMITIVE_RESTART_FIXED_INDEX, BreakReason::Other, 0, "fixed primitive restart"},
    {GL_MULTISAMPLE, BreakReason::Other, GL_MULTISAMPLE_BIT, "multisampling"},
    {GL_SAMPLE_ALPHA_TO_COVERAGE, BreakReason::Other, GL_MULTISAMPLE_BIT, "alpha to coverage"},
    {GL_TEXTURE_GEN_S, BreakReason::Other, GL_TEXTURE_BIT, "generated s"},
    {GL_TEXTURE_GEN_T, BreakReason::Other, GL_TEXTURE_BIT, "generated t"},
    {GL_POLYGON_SMOOTH, BreakReason::Other, GL_POLYGON_BIT, "smooth polygons", Affects::Polygons},
    {GL_POLYGON_STIPPLE, BreakReason::Other, GL_POLYGON_BIT, "polygon stipple", Affects::Polygons},
    {GL_LINE_SMOOTH, BreakReason::Other, GL_LINE_BIT, "smooth lines", Affects::Lines},
    {GL_POINT_SMOOTH, BreakReason::Other, GL_POINT_BIT, "smooth points", Affects::Points},
    {GL_POINT_SPRITE, BreakReason::Other, GL_POINT_BIT, "point sprites", Affects::Points},
    {GL_PROGRAM_POINT_SIZE, BreakReason::Other, 0, "program point size", Affects::Points},
});

/// The size of the table for a capability that is not in it.
constexpr std::size_t switchOf(GLenum capability) {
  std::size_t index = 0;
  while (index < kSwitches.size() && kSwitches[index].capability != capability) ++index;
  return index;
}

constexpr std::size_t kUngated = kSwitches.size();
constexpr unsigned long long kInitialSwitches = 1ULL << switchOf(GL_MULTISAMPLE);

struct Row {
  const char* label;  ///< None for those that addBlendFormula reads.
  BreakReason reason;
  GLbitfield group;
  Settings::Values initial;
  Fact::Words words = nullptr;
  std::size_t gate = kUngated;  ///< The switch without which it has no effect.
  Affects affects = Affects::All;
};

constexpr auto kNumber = listWords<'n'>;
constexpr auto kEnumerant = listWords<'e'>;
constexpr auto kRectangle = listWords<'n', 'n', 'n', 'n'>;
constexpr auto kStencilTest = listWords<'e', 'n', 'n'>;
constexpr auto kStencilOperations = listWords<'e', 'e', 'e'>;
constexpr std::size_t kStencil = switchOf(GL_STENCIL_TEST);
constexpr std::size_t kDepth = switchOf(GL_DEPTH_TEST);

// clang-format off
constexpr auto kRows = std::to_array<Row>({
    {nullptr, BreakReason::Blend, GL_COLOR_BUFFER_BIT, {GL_ONE, GL_ZERO, GL_ONE, GL_ZERO}},
    {nullptr, BreakReason::Blend, GL_COLOR_BUFFER_BIT, {GL_FUNC_ADD, GL_FUNC_ADD}},
    {nullptr, BreakReason::Blend, GL_COLOR_BUFFER_BIT, {}},
    {"logic operation", BreakReason::Blend, GL_COLOR_BUFFER_BIT, {GL_COPY}, kEnumerant, switchOf(GL_COLOR_LOGIC_OP)},
    {"viewport", BreakReason::Clip, GL_VIEWPORT_BIT, {}, kRectangle},
    {"scissor", BreakReason::Clip, GL_SCISSOR_BIT, {}, kRectangle, switchOf(GL_SCISSOR_TEST)},
    {"stencil test", BreakReason::Clip, GL_STENCIL_BUFFER_BIT, {GL_ALWAYS, 0, kStencilBits}, kStencilTest, kStencil},
    {"back stencil test", BreakReason::Clip, GL_STENCIL_BUFFER_BIT, {GL_ALWAYS, 0, kStencilBits}, kStencilTest, kStencil},
    {"stencil writes", BreakReason::Clip, GL_STENCIL_BUFFER_BIT, {GL_KEEP, GL_KEEP, GL_KEEP}, kStencilOperations, kStencil},
    {"back stencil writes", BreakReason::Clip, GL_STENCIL_BUFFER_BIT, {GL_KEEP, GL_KEEP, GL_KEEP}, kStencilOperations, kStencil},
    {"stencil mask", BreakReason::Clip, GL_STENCIL_BUFFER_BIT, {kStencilBits}, kNumber, kStencil},
    {"back stencil mask", BreakReason::Clip, GL_STENCIL_BUFFER_BIT, {kStencilBits}, kNumber, kStencil},
    {"depth test", BreakReason::Other, GL_DEPTH_BUFFER_BIT, {GL_LESS}, kEnumerant, kDepth},
    {"depth writes", BreakReason::Other, GL_DEPTH_BUFFER_BIT, {1}, listWords<'b'>, kDepth},
    {"depth range", BreakReason::Other, GL_VIEWPORT_BIT, {0, 1}, listWords<'n', 'n'>, kDepth},
    {"color mask", BreakReason::Other, GL_COLOR_BUFFER_BIT, {1, 1, 1, 1}, listWords<'b', 'b', 'b', 'b'>},
    {"culling", BreakReason::Other, GL_POLYGON_BIT, {GL_BACK}, kEnumerant, switchOf(GL_CULL_FACE), Affects::Polygons},
    {"front face", BreakReason::Other, GL_POLYGON_BIT, {GL_CCW}, kEnumerant, switchOf(GL_CULL_FACE), Affects::Polygons},
    {"polygon mode", BreakReason::Other, GL_POLYGON_BIT, {GL_FILL}, kEnumerant, kUngated, Affects::Polygons},
    {"polygon offset", BreakReason::Other, GL_POLYGON_BIT, {}, listWords<'n', 'n'>, switchOf(GL_POLYGON_OFFSET_FILL), Affects::Polygons},
    {"line width", BreakReason::Other, GL_LINE_BIT, {1}, kNumber, kUngated, Affects::Lines},
    {"line stipple", BreakReason::Other, GL_LINE_BIT, {1, 0xFFFF}, listWords<'n', 'n'>, switchOf(GL_LINE_STIPPLE), Affects::Lines},
    {"point size", BreakReason::Other, GL_POINT_BIT, {1}, kNumber, kUngated, Affects::Points},
    {"alpha test", BreakReason::Other, GL_COLOR_BUFFER_BIT, {GL_ALWAYS}, listWords<'e', 'n'>, switchOf(GL_ALPHA_TEST)},
    {"shading", BreakReason::Other, GL_LIGHTING_BIT, {GL_SMOOTH}, kEnumerant},
});
// clang-format on
static_assert(kRows.size() == static_cast<std::size_t>(Setting::Count));

std::string blendFactWords(const Fact& fact) {
  const auto at = [&](std::size_t position) { return static_cast<std::uint32_t>(fact.values[position]); };
  return blendWords({at(0), at(1), at(2), at(3), at(4), at(5)});
}

Fact factOf(const char* label, Fact::Words words, const Settings::Values& values) {
  return {words, label, -1, valuesOf(values[0], values[1], values[2], values[3])};
}

void addBlendFormula(const Settings& settings, Facts& facts) {
  if (!settings.isOn(GL_BLEND)) {
    facts.add(Fact{listWords<'b'>});
    return;
  }
  Settings::Values factors = settings[Setting::BlendFactors];
  const Settings::Values& equations = settings[Setting::BlendEquations];
  for (std::size_t index = 0; index < factors.size(); ++index) {
    const float equation = equations[index / 2];
    if (equation == GL_MIN || equation == GL_MAX) factors[index] = GL_ONE;
  }
  facts.add(Fact{blendFactWords, "", -1,
                 valuesOf(factors[0], factors[1], factors[2], factors[3], equations[0], equations[1])});
  const auto isConstant = [](float factor) {
    return factor >= GL_CONSTANT_COLOR && factor <= GL_ONE_MINUS_CONSTANT_ALPHA;
  };
  if (std::ranges::any_of(factors, isConstant)) {
    facts.add(factOf("blend color", kRectangle, settings[Setting::BlendColor]));
  }
}

/// A bit for each entry of `table` that is worth a fact of `reason`.
template <typename Table>
constexpr std::uint64_t entriesOf(const Table& table, BreakReason reason) {
  std::uint64_t entries = 0;
  for (std::size_t index = 0; index < table.size(); ++index) {
    if (table[index].reason == reason && table[index].label != nullptr) entries |= std::uint64_t{1} << index;
  }
  return entries;
}

/// Those that affect a draw in this mode and are not at their defaults.
template <BreakReason Reason>
void addSettingFacts(const Settings& settings, GLenum mode, Facts& facts) {
  constexpr std::uint64_t kOwnRows = entriesOf(kRows, Reason);
  for (std::uint64_t left = kOwnRows; left != 0; left &= left - 1) {
    const int index = std::countr_zero(left);
    const Row& row = kRows[index];
    const Settings::Values& values = settings.values[index];
    const bool matters = row.gate == kUngated ? values != row.initial : settings.switches[row.gate];
    if (!matters || !applies(row.affects, mode)) continue;
    const bool repeatsFront =
        std::string_view(row.label).starts_with("back") && values == settings.values[index - 1];
    if (!repeatsFront) facts.add(factOf(row.label, row.words, values));
  }
  constexpr std::uint64_t kOwnSwitches = entriesOf(kSwitches, Reason);
  const std::uint64_t flipped = settings.switches.to_ullong() ^ kInitialSwitches;
  for (std::uint64_t left = flipped & kOwnSwitches; left != 0; left &= left - 1) {
    const int index = std::countr_zero(left);
    if (applies(kSwitches[index].affects, mode)) {
      facts.add(Fact{listWords<'b'>, kSwitches[index].label, -1, valuesOf(settings.switches[index])});
    }
  }
}

}  // namespace

Settings::Settings() : switches(kInitialSwitches) {
  std::transform(kRows.begin(), kRows.end(), values.begin(), [](const Row& row) { return row.initial; });
}

bool Settings::isOn(GLenum capability) const {
  return switches[switchOf(capability)];
}

void Settings::restore(const Settings& saved, GLbitfield groups) {
  for (std::size_t index = 0; index < kRows.size(); ++index) {
    if ((groups & kRows[index].group) != 0) values[index] = saved.values[index];
  }
  for (std::size_t index = 0; index < kSwitches.size(); ++index) {
    if ((groups & (kSwitches[index].group | GL_ENABLE_BIT)) != 0) switches[index] = saved.switches[index];
  }
}

BreakReason reasonOf(Setting setting) {
  return kRows[static_cast<std::size_t>(setting)].reason;
}

void setSwitch(Context& context, GLenum capability, bool on) {
  if (switchTexturing(context, capability, on)) return;
  const std::size_t index = switchOf(capability);
  if (index == kSwitches.size() || context.settings.switches[index] == on) return;
  context.settings.switches[index] = on;
  invalidate(kSwitches[index].reason);
  if ((kSwitches[index].group & (GL_LIGHTING_BIT | GL_FOG_BIT)) != 0) forgetFixedFunctionParameters(context);
}

void addBlendFacts(const Settings& settings, Facts& facts) {
  addBlendFormula(settings, facts);
  addSettingFacts<BreakReason::Blend>(settings, GL_TRIANGLES, facts);
}

void addClipFacts(const Settings& settings, Facts& facts) {
  addSettingFacts<BreakReason::Clip>(settings, GL_TRIANGLES, facts);
}

void addOtherSettingFacts(const Settings& settings, GLenum mode, Facts& facts) {
  addSettingFacts<BreakReason::Other>(settings, mode, facts);
}

}  // namespace framegate::probe
