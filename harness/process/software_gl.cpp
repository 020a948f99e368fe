#include "harness/process/software_gl.hpp"

#include "harness/process/installation.hpp"

namespace framegate {

void chooseSoftwareGl(ProcessDesc& child) {
  const Path eglVendor = dataPath("glvnd") / "mesa.json";
  requireFile(eglVendor);
  // Only Mesa heeds the first, and GLVND would try NVIDIA's driver before Mesa.
  child.environment.try_emplace("LIBGL_ALWAYS_SOFTWARE", "1");
  child.environment.try_emplace("__GLX_VENDOR_LIBRARY_NAME", "mesa");
  child.environment.try_emplace("__EGL_VENDOR_LIBRARY_FILENAMES", eglVendor);
}

}  // namespace framegate
