cmake_minimum_required(VERSION 4.4)
project(consumer CXX)
# GCC cannot scan a header whose path has an accent, as this installation's has.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

find_package(framegate REQUIRED COMPONENTS engine)
add_executable(game main.cpp)
target_link_libraries(game PRIVATE framegate::app)

enable_testing()
add_test(NAME engine COMMAND game)
framegate_add_scenarios("${framegate_DIR}/../../../share/framegate/scenarios/audio")
