add_test(NAME schemas COMMAND node --test schemas.test.js manual.test.js WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
set_tests_properties(schemas PROPERTIES ENVIRONMENT "FRAMEGATE=$<TARGET_FILE:framegate>")
