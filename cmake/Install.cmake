# What an installation holds beyond the targets, and the Debian package of it.

include(CMakePackageConfigHelpers)

framegate_data(scenarios scenarios)
framegate_data(golden golden)
framegate_data(schemas schemas)
framegate_data(ci/templates templates)
install(DIRECTORY engine DESTINATION include/framegate FILES_MATCHING PATTERN "*.hpp")
install(DIRECTORY docs DESTINATION share/doc/framegate)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/framegate)
install(FILES LICENSE DESTINATION share/doc/framegate RENAME copyright)
install(FILES harness/cli/completion.bash DESTINATION share/bash-completion/completions RENAME framegate)

set(package_dir lib/cmake/framegate)
install(EXPORT program NAMESPACE framegate:: FILE framegate-program.cmake DESTINATION ${package_dir})
install(EXPORT engine NAMESPACE framegate:: FILE framegate-engine.cmake DESTINATION ${package_dir})
write_basic_package_version_file(framegate-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/framegate-config.cmake cmake/EngineDependencies.cmake cmake/FramegateTests.cmake
              "${PROJECT_BINARY_DIR}/framegate-config-version.cmake"
        DESTINATION ${package_dir})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The framegate authors")
set(CPACK_PACKAGE_DESCRIPTION
    "Records draw calls, stalls, allocations and pictures without a GPU,\nand compares them between commits.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The driver is loaded at run time, so dpkg-shlibdeps cannot see it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl-mesa0, libglx-mesa0, libgl1-mesa-dri")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "git, xvfb")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "chromium, npm")
include(CPack)
