#include "engine/gpu/context.hpp"

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>
#include <span>

#include "engine/core/error.hpp"
#include "engine/gpu/device.hpp"
#include "engine/gpu/gl.hpp"

namespace framegate {
namespace {

[[noreturn]] void failEgl(std::string_view step) {
  fail(
      "no usable EGL: {} (EGL error {:#x}). framegate draws with Mesa's software renderer; on Debian or "
      "Ubuntu, "
      "install libegl1, libegl-mesa0, libopengl0 and libgl1-mesa-dri",
      step, eglGetError());
}

template <typename Function>
Function eglFunction(const char* name) {
  const auto function = reinterpret_cast<Function>(eglGetProcAddress(name));
  if (!function) failEgl(fmt::format("{} is missing", name));
  return function;
}

/// Even where there is a GPU, since goldens must be the same on a desk as in CI.
EGLDeviceEXT softwareDevice() {
  const auto queryDevices = eglFunction<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
  const auto queryString = eglFunction<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
  std::array<EGLDeviceEXT, 64> devices{};
  EGLint count = 0;
  queryDevices(devices.size(), devices.data(), &count);
  for (EGLDeviceEXT device : std::span(devices).first(count)) {
    const char* extensions = queryString(device, EGL_EXTENSIONS);
    if (extensions && std::string_view(extensions).contains("EGL_MESA_device_software")) {
      return device;
    }
  }
  failEgl("there is no software device");
}

std::string glString(GLenum name) {
  return reinterpret_cast<const char*>(glGetString(name));
}

}  // namespace

struct GpuContext::Egl {
  EGLDisplay display = EGL_NO_DISPLAY;
  EGLContext context = EGL_NO_CONTEXT;

  ~Egl() {
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display, context);
    eglTerminate(display);
  }
};

GpuContext::GpuContext() : egl_(std::make_unique<Egl>()) {
  egl_->display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, softwareDevice(), nullptr);
  if (!eglInitialize(egl_->display, nullptr, nullptr)) failEgl("the driver did not start");
  // The compatibility profile has GL_QUADS, which llvmpipe rasterizes as rectangles.
  constexpr auto kAttributes = std::to_array<EGLint>(
      {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
       EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT, EGL_NONE});
  eglBindAPI(EGL_OPENGL_API);
  egl_->context = eglCreateContext(egl_->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, kAttributes.data());
  if (egl_->context == EGL_NO_CONTEXT ||
      !eglMakeCurrent(egl_->display, EGL_NO_SURFACE, EGL_NO_SURFACE, egl_->context)) {
    failEgl("there is no OpenGL 3.3 context");
  }
  rendererName_ = glString(GL_RENDERER);
  version_ = glString(GL_VERSION);
  device_ = std::make_unique<Device>();
}

GpuContext::~GpuContext() = default;

}  // namespace framegate
