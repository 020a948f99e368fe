# Language level, warnings and the layout of the build tree.

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "framegate needs GCC 16 or later, and ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_VERSION}. "
    "Set CXX, and configure an empty build folder.")
endif()

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# Fused multiply-adds would make positions, and so pixels, depend on the processor.
add_compile_options(-ffp-contract=off -fno-semantic-interposition)
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
if(FRAMEGATE_WERROR)
  add_compile_options(-Werror)
endif()
if(FRAMEGATE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

# The build tree mirrors an installation, so the program finds its parts the same way in both.
set(FRAMEGATE_LIBEXEC_DIR lib/framegate)
set(FRAMEGATE_DATA_DIR share/framegate)
