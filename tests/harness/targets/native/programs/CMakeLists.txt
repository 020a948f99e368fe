# Small games with known behaviour for the probe to be loaded into.
find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL GLX)
find_package(X11 REQUIRED)
find_package(SDL2 REQUIRED)
add_custom_target(native_test_programs)

function(framegate_probed_target name)
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_compile_options(${name} PRIVATE -O1 -g -fno-builtin -fno-sanitize=all)
  target_link_options(${name} PRIVATE -fno-sanitize=all)
  target_link_libraries(${name} PRIVATE ${ARGN})
  add_dependencies(native_test_programs ${name})
endfunction()

function(framegate_probed_game name sources)
  add_executable(${name} ${sources})
  framegate_probed_target(${name} ${ARGN})
endfunction()

add_library(tiny_gl STATIC tiny_gl.cpp)
framegate_probed_target(tiny_gl)
# libGL also exports the spellings that extensions had.
target_link_libraries(tiny_gl PUBLIC GL OpenGL::EGL Threads::Threads)

foreach(name IN ITEMS breaks counts random_matrices random_states system threads)
  framegate_probed_game(${name}_game ${name}_game.cpp tiny_gl)
endforeach()
framegate_probed_game(own_malloc_game "system_game.cpp;own_malloc.cpp" tiny_gl)
framegate_probed_game(loader_game loader_game.cpp ${CMAKE_DL_LIBS})
framegate_probed_game(window_game window_game.cpp OpenGL::OpenGL OpenGL::GLX X11::X11)
framegate_probed_game(launcher launcher.cpp)
framegate_probed_game(static_program static_program.cpp -static)
framegate_probed_game(meteors "${PROJECT_SOURCE_DIR}/examples/native/meteors.cpp" SDL2::SDL2)

add_library(game_plugin MODULE game_plugin.cpp)
framegate_probed_target(game_plugin tiny_gl)

# The engine's libraries are sanitized in such a build, and a sanitizer brings an allocator and clocks of its own.
if(NOT FRAMEGATE_SANITIZE)
  framegate_probed_game(engine_game engine_game.cpp framegate::reference framegate::scenario OpenGL::EGL)
endif()
