find_package(CLI11 REQUIRED)

framegate_library(cli PUBLIC framegate::console PRIVATE CLI11::CLI11 framegate::process)
add_executable(framegate main.cpp)
add_executable(framegate::framegate ALIAS framegate)
target_link_libraries(framegate PRIVATE framegate::cli)
set_target_properties(framegate PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
file(CREATE_LINK bin/framegate "${PROJECT_BINARY_DIR}/framegate" SYMBOLIC)
install(TARGETS framegate EXPORT program DESTINATION bin)
