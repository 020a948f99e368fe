#pragma once

#include <bitset>
#include <utility>

#include "engine/core/break_reason.hpp"
#include "harness/targets/native/probe/gl/draw.hpp"

namespace framegate::probe {

/// Indexes the table in settings.cpp. Each front face is followed by its back face.
enum class Setting : std::uint8_t {
  BlendFactors,
  BlendEquations,
  BlendColor,
  LogicOperation,
  Viewport,
  Scissor,
  StencilTest,
  BackStencilTest,
  StencilOperations,
  BackStencilOperations,
  StencilMask,
  BackStencilMask,
  DepthTest,
  DepthMask,
  DepthRange,
  ColorMask,
  CullFace,
  FrontFace,
  PolygonMode,
  PolygonOffset,
  LineWidth,
  LineStipple,
  PointSize,
  AlphaTest,
  ShadeModel,
  Count,
};

/// Stencil buffers have 8 bits, so the rest of a mask means nothing.
inline constexpr GLuint kStencilBits = 0xFF;

/// The state that is a switch or a few numbers.
struct Settings {
  using Values = std::array<float, 4>;

  Settings();
  auto& operator[](this auto& self, Setting setting) { return self.values[std::to_underlying(setting)]; }
  bool isOn(GLenum capability) const;
  /// Takes from `saved` what glPopAttrib would.
  void restore(const Settings& saved, GLbitfield groups);

  std::array<Values, static_cast<std::size_t>(Setting::Count)> values;
  std::bitset<64> switches;
};

BreakReason reasonOf(Setting setting);
/// Handles glEnable and glDisable.
void setSwitch(Context& context, GLenum capability, bool on);

void addBlendFacts(const Settings& settings, Facts& facts);
void addClipFacts(const Settings& settings, Facts& facts);
/// Those that affect a draw in this mode.
void addOtherSettingFacts(const Settings& settings, GLenum mode, Facts& facts);

}  // namespace framegate::probe
