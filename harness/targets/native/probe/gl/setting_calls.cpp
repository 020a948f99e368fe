// The GL functions that change Settings.

#include "harness/targets/native/probe/gl/observers.hpp"

namespace framegate::probe {
namespace {

template <typename... Numbers>
void set(Context& context, Setting setting, Numbers... numbers) {
  const Settings::Values values{static_cast<float>(numbers)...};
  if (std::exchange(context.settings[setting], values) != values) invalidate(reasonOf(setting));
}

template <typename... Numbers>
void setFaces(Context& context, GLenum face, Setting front, Numbers... numbers) {
  if (face != GL_BACK) set(context, front, numbers...);
  if (face != GL_FRONT) set(context, static_cast<Setting>(static_cast<int>(front) + 1), numbers...);
}

/// For a function whose arguments are the setting's values. `indexed` is its form for one of several draw
/// buffers or viewports, of which the first is followed.
template <Setting Which, typename... Numbers>
void observe(std::string_view family, std::string_view indexed = {}) {
  onListable({family}, [](Context& context, Numbers... numbers) { set(context, Which, numbers...); });
  if (indexed.empty()) return;
  onListable({indexed}, [](Context& context, GLuint index, Numbers... numbers) {
    if (index == 0) set(context, Which, numbers...);
  });
}

void observeBlending() {
  observe<Setting::BlendFactors, GLenum, GLenum, GLenum, GLenum>("glBlendFuncSeparate",
                                                                 "glBlendFuncSeparatei");
  observe<Setting::BlendEquations, GLenum, GLenum>("glBlendEquationSeparate", "glBlendEquationSeparatei");
  observe<Setting::BlendColor, float, float, float, float>("glBlendColor");
  observe<Setting::LogicOperation, GLenum>("glLogicOp");
  onListable({"glBlendFunc"}, [](Context& context, GLenum source, GLenum destination) {
    set(context, Setting::BlendFactors, source, destination, source, destination);
  });
  onListable({"glBlendFunci"}, [](Context& context, GLuint index, GLenum source, GLenum destination) {
    if (index == 0) set(context, Setting::BlendFactors, source, destination, source, destination);
  });
  onListable({"glBlendEquation"},
             [](Context& context, GLenum mode) { set(context, Setting::BlendEquations, mode, mode); });
  onListable({"glBlendEquationi"}, [](Context& context, GLuint index, GLenum mode) {
    if (index == 0) set(context, Setting::BlendEquations, mode, mode);
  });
}

void observeStencil() {
  onListable({"glStencilFunc"}, [](Context& context, GLenum test, GLint value, GLuint mask) {
    setFaces(context, GL_FRONT_AND_BACK, Setting::StencilTest, test, value, mask & kStencilBits);
  });
  onListable({"glStencilFuncSeparate"},
             [](Context& context, GLenum face, GLenum test, GLint value, GLuint mask) {
               setFaces(context, face, Setting::StencilTest, test, value, mask & kStencilBits);
             });
  onListable({"glStencilOp"}, [](Context& context, GLenum failed, GLenum hidden, GLenum passed) {
    setFaces(context, GL_FRONT_AND_BACK, Setting::StencilOperations, failed, hidden, passed);
  });
  onListable({"glStencilOpSeparate"},
             [](Context& context, GLenum face, GLenum failed, GLenum hidden, GLenum passed) {
               setFaces(context, face, Setting::StencilOperations, failed, hidden, passed);
             });
  onListable({"glStencilMask"}, [](Context& context, GLuint mask) {
    setFaces(context, GL_FRONT_AND_BACK, Setting::StencilMask, mask & kStencilBits);
  });
  onListable({"glStencilMaskSeparate"}, [](Context& context, GLenum face, GLuint mask) {
    setFaces(context, face, Setting::StencilMask, mask & kStencilBits);
  });
}

}  // namespace

void observeSettings() {
  onListable({"glEnable"}, [](Context& context, GLenum which) { setSwitch(context, which, true); });
  onListable({"glDisable"}, [](Context& context, GLenum which) { setSwitch(context, which, false); });
  onListable({"glEnablei"}, [](Context& context, GLenum which, GLuint index) {
    if (index == 0) setSwitch(context, which, true);
  });
  onListable({"glDisablei"}, [](Context& context, GLenum which, GLuint index) {
    if (index == 0) setSwitch(context, which, false);
  });
  observeBlending();
  observeStencil();
  observe<Setting::Viewport, GLint, GLint, GLsizei, GLsizei>("glViewport");
  onListable({"glViewportIndexedf"},
             [](Context& context, GLuint index, float x, float y, float width, float height) {
               if (index == 0) set(context, Setting::Viewport, x, y, width, height);
             });
  observe<Setting::Scissor, GLint, GLint, GLsizei, GLsizei>("glScissor", "glScissorIndexed");
  observe<Setting::DepthTest, GLenum>("glDepthFunc");
  observe<Setting::DepthMask, GLboolean>("glDepthMask");
  observe<Setting::DepthRange, double, double>("glDepthRange");
  observe<Setting::DepthRange, float, float>("glDepthRangef");
  observe<Setting::ColorMask, GLboolean, GLboolean, GLboolean, GLboolean>("glColorMask", "glColorMaski");
  observe<Setting::CullFace, GLenum>("glCullFace");
  observe<Setting::FrontFace, GLenum>("glFrontFace");
  observe<Setting::PolygonOffset, float, float>("glPolygonOffset");
  observe<Setting::LineWidth, float>("glLineWidth");
  observe<Setting::LineStipple, GLint, GLushort>("glLineStipple");
  observe<Setting::PointSize, float>("glPointSize");
  observe<Setting::AlphaTest, GLenum, float>("glAlphaFunc");
  observe<Setting::ShadeModel, GLenum>("glShadeModel");
  onListable({"glPolygonMode"},
             [](Context& context, GLenum, GLenum mode) { set(context, Setting::PolygonMode, mode); });
}

}  // namespace framegate::probe
