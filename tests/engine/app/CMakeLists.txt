add_executable(engine_example "${PROJECT_SOURCE_DIR}/examples/engine/main.cpp" keep_libraries_loaded.cpp)
target_link_libraries(engine_example PRIVATE framegate::app)
add_test(NAME engine_example COMMAND engine_example)
# A shot every 100 ms that lives for a second: ten at a time.
set_tests_properties(engine_example PROPERTIES PASS_REGULAR_EXPRESSION "^10 quads in 1 draw")
