add_executable(engine_example "${PROJECT_SOURCE_DIR}/examples/engine/main.cpp")
target_link_libraries(engine_example PRIVATE framegate::app)
add_test(NAME engine_example COMMAND engine_example)
# A shot every 100 ms that lives for a second: ten at a time.
set_tests_properties(engine_example PROPERTIES PASS_REGULAR_EXPRESSION "^10 quads in 1 draw")
# The context's end unloads Mesa, whose globals then read as leaks from no module, which no suppression can name.
set_tests_properties(engine_example PROPERTIES ENVIRONMENT LSAN_OPTIONS=detect_leaks=0)
