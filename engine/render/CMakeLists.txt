framegate_library(render PUBLIC framegate::batch framegate::gpu)

# shaders/sprite.vert becomes embedded::sprite_vert.
file(GLOB shaders CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/shaders/*")
foreach(shader IN LISTS shaders)
  cmake_path(GET shader FILENAME name)
  string(MAKE_C_IDENTIFIER "${name}" symbol)
  framegate_embed(framegate_render ${symbol} "${shader}")
endforeach()
