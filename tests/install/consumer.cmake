cmake_minimum_required(VERSION 4.4)
project(consumer CXX)

find_package(framegate REQUIRED COMPONENTS engine)
add_executable(game main.cpp)
target_link_libraries(game PRIVATE framegate::app)

enable_testing()
add_test(NAME engine COMMAND game)
framegate_add_scenarios("${framegate_DIR}/../../../share/framegate/scenarios/audio")
