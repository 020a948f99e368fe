# One folder is one target, built from the .cpp files that lie in it.

# Adds every folder below `parent` that has a CMakeLists.txt.
function(framegate_add_folders parent)
  cmake_path(APPEND CMAKE_CURRENT_SOURCE_DIR "${parent}" CMakeLists.txt OUTPUT_VARIABLE pattern)
  cmake_path(NORMAL_PATH pattern)
  file(GLOB_RECURSE lists CONFIGURE_DEPENDS "${pattern}")
  list(REMOVE_ITEM lists "${CMAKE_CURRENT_LIST_FILE}")
  foreach(list_file IN LISTS lists)
    cmake_path(GET list_file PARENT_PATH folder)
    add_subdirectory("${folder}")
  endforeach()
endfunction()

# framegate_library(NAME [PUBLIC deps...] [PRIVATE deps...]) makes framegate::NAME, without main.cpp.
function(framegate_library name)
  cmake_parse_arguments(ARG "" "" "PUBLIC;PRIVATE" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS *.cpp *.hpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(framegate_${name} STATIC ${sources})
  add_library(framegate::${name} ALIAS framegate_${name})
  set_target_properties(framegate_${name} PROPERTIES EXPORT_NAME ${name} LINKER_LANGUAGE CXX)
  target_compile_features(framegate_${name} PUBLIC cxx_std_23)
  target_include_directories(framegate_${name} PUBLIC
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>" $<INSTALL_INTERFACE:include/framegate>)
  target_link_libraries(framegate_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})

  file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
  if(folder MATCHES "^engine/")
    install(TARGETS framegate_${name} EXPORT engine DESTINATION lib)
  endif()
endfunction()

# Links the C++ library into a program that is shipped, since the system that runs it may have an older one than
# GCC 16's. It is hidden, so that Mesa and our other libraries keep to the system's. The sanitizers need a shared one.
function(framegate_carry_cxx_library target)
  if(NOT FRAMEGATE_SANITIZE)
    target_link_options(${target} PRIVATE -static-libstdc++ LINKER:--exclude-libs,libstdc++.a)
  endif()
endfunction()

# Puts a program or shared library that framegate starts where `libexecPath` finds it.
function(framegate_libexec target)
  set(folder "${PROJECT_BINARY_DIR}/${FRAMEGATE_LIBEXEC_DIR}")
  set_target_properties(${target} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${folder}" LIBRARY_OUTPUT_DIRECTORY "${folder}")
  framegate_carry_cxx_library(${target})
  install(TARGETS ${target} DESTINATION ${FRAMEGATE_LIBEXEC_DIR})
endfunction()

# Ships a source folder as `name`, where `dataPath` finds it.
function(framegate_data folder name)
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/${FRAMEGATE_DATA_DIR}")
  file(CREATE_LINK "${folder}" "${PROJECT_BINARY_DIR}/${FRAMEGATE_DATA_DIR}/${name}" SYMBOLIC)
  install(DIRECTORY "${folder}/" DESTINATION ${FRAMEGATE_DATA_DIR}/${name})
endfunction()

# framegate_embed(TARGET SYMBOL FILE) defines `const std::string_view framegate::embedded::SYMBOL`.
# The code that uses it declares it `extern`.
function(framegate_embed target symbol file)
  cmake_path(ABSOLUTE_PATH file NORMALIZE)
  set(source "${CMAKE_CURRENT_BINARY_DIR}/embedded/${symbol}.cpp")
  set(script "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake")
  add_custom_command(OUTPUT "${source}" DEPENDS "${file}" "${script}" VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-DINPUT=${file}" "-DOUTPUT=${source}" -DSYMBOL=${symbol} -P "${script}")
  target_sources(${target} PRIVATE "${source}")
endfunction()

# framegate_test(NAME deps...) makes the Catch2 program NAME_tests and the CTest test NAME.
function(framegate_test name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_tests ${sources})
  # Optimising Catch2's macros takes longer than running the tests.
  target_compile_options(${name}_tests PRIVATE -O0)
  target_link_libraries(${name}_tests PRIVATE framegate::test_support framegate_test_main ${ARGN})
  add_test(NAME ${name} COMMAND ${name}_tests)
  set_tests_properties(${name} PROPERTIES TIMEOUT 1200)
endfunction()

# framegate_commands(deps...) adds this folder's commands, which register themselves, to the program.
function(framegate_commands)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(${name}_commands OBJECT ${sources})
  target_link_libraries(${name}_commands PUBLIC framegate::cli ${ARGN})
  target_link_libraries(framegate PRIVATE ${name}_commands)
endfunction()
