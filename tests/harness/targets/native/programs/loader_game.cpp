// Links no GL, and draws twice a frame. Usage: loader_game dlsym|get-proc-address|PLUGIN

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <dlfcn.h>

#include <array>
#include <ctime>
#include <string_view>

#define FIND(library, name) reinterpret_cast<decltype(&(name))>(::dlsym(library, #name))

namespace {

/// The probe must leave dlsym's answers as they were, but for its own hooks.
bool lookUpsBehave() {
  constexpr std::time_t kVirtualStart = 1'704'110'400;
  const bool glIsAbsent = ::dlsym(RTLD_DEFAULT, "glClear") == nullptr && ::dlerror() != nullptr;
  const auto now = FIND(::dlopen("libc.so.6", RTLD_NOW), time);
  return glIsAbsent && now != nullptr && ::dlerror() == nullptr && now(nullptr) == kVirtualStart &&
         ::dlsym(RTLD_NEXT, "malloc") == ::dlsym(RTLD_DEFAULT, "malloc");
}

}  // namespace

int main(int, char** arguments) {
  if (!lookUpsBehave()) return 3;
  const std::string_view mode = arguments[1];
  if (mode.starts_with('/')) {
    reinterpret_cast<void (*)()>(::dlsym(::dlopen(arguments[1], RTLD_NOW | RTLD_LOCAL), "playInPlugin"))();
    return 4;
  }
  void* egl = ::dlopen("libEGL.so.1", RTLD_NOW);
  EGLDisplay display = FIND(egl, eglGetPlatformDisplay)(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  FIND(egl, eglInitialize)(display, nullptr, nullptr);
  FIND(egl, eglBindAPI)(EGL_OPENGL_API);
  const std::array wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE};
  EGLConfig config = nullptr;
  EGLint count = 0;
  FIND(egl, eglChooseConfig)(display, wanted.data(), &config, 1, &count);
  const std::array size{EGL_WIDTH, 8, EGL_HEIGHT, 8, EGL_NONE};
  EGLSurface surface = FIND(egl, eglCreatePbufferSurface)(display, config, size.data());
  FIND(egl, eglMakeCurrent)(display, surface, surface,
                            FIND(egl, eglCreateContext)(display, config, nullptr, nullptr));

  const auto rectangle = mode == "dlsym"
                             ? FIND(::dlopen("libOpenGL.so.0", RTLD_NOW), glRectf)
                             : reinterpret_cast<decltype(&glRectf)>(FIND(egl, eglGetProcAddress)("glRectf"));
  while (true) {
    rectangle(0, 0, 1, 1);
    rectangle(0, 0, 1, 1);
    FIND(egl, eglSwapBuffers)(display, surface);
  }
}
