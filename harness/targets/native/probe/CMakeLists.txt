# The preload library. It is loaded into strangers' programs, so it carries its own C++ runtime, exports only
# what it replaces, and links no GL.
find_path(KHRONOS_REGISTRY gl.xml PATH_SUFFIXES share/khronos-api PATHS /usr REQUIRED)
find_path(EGL_HEADERS EGL/egl.h REQUIRED)
find_path(XXHASH_HEADER xxhash.h REQUIRED)

set(declarations "${KHRONOS_REGISTRY}/gl.xml" "${KHRONOS_REGISTRY}/glx.xml"
  "${EGL_HEADERS}/EGL/egl.h" "${EGL_HEADERS}/EGL/eglext.h")
add_custom_command(OUTPUT wrappers.cpp DEPENDS framegate-generate-wrappers ${declarations} VERBATIM
  COMMAND framegate-generate-wrappers wrappers.cpp ${declarations})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.hpp)
add_library(framegate-probe MODULE ${sources} "${CMAKE_CURRENT_BINARY_DIR}/wrappers.cpp"
  ../../classify/state_words.cpp "${PROJECT_SOURCE_DIR}/engine/core/descriptor.cpp")
target_include_directories(framegate-probe PRIVATE "${PROJECT_SOURCE_DIR}")
target_include_directories(framegate-probe SYSTEM PRIVATE "${EGL_HEADERS}" "${XXHASH_HEADER}")
target_link_libraries(framegate-probe PRIVATE glm::glm)
# The dlsym hook depends on a tail call, so optimisation is on in every build type. A vector load of values that
# were just stored one by one waits for every store of the driver's call before it. The system's unwinder, which
# cancels threads, aborts on a frame that has destructors for ours to run, so there are no exceptions.
target_compile_options(framegate-probe PRIVATE -O2 -fno-tree-slp-vectorize -fno-exceptions -fasynchronous-unwind-tables
  -fno-sanitize=all -fvisibility=hidden -fno-plt -ftls-model=initial-exec -U_FORTIFY_SOURCE -Wno-ignored-attributes)
# Our std::random_device comes first, and so replaces that of the runtime.
target_link_options(framegate-probe PRIVATE -fno-sanitize=all -static-libstdc++ -static-libgcc
  LINKER:-Bsymbolic-functions,--exclude-libs,ALL,--no-undefined,-z,now,--allow-multiple-definition
  "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
framegate_libexec(framegate-probe)
