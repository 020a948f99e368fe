framegate_test(adapter framegate::codec framegate::engines framegate::scenario framegate::verdict
  nlohmann_json::nlohmann_json)
add_dependencies(adapter_tests framegate framegate-worker-web)

# The whole suite in each engine: what fails must be listed in golden/known-failures.ENGINE.json, and no more.
foreach(engine melonjs pixijs)
  add_test(NAME conformance_${engine} COMMAND framegate run "${PROJECT_SOURCE_DIR}/scenarios" --target ${engine}
    --out "${CMAKE_CURRENT_BINARY_DIR}/${engine}")
  set_tests_properties(conformance_${engine} PROPERTIES LABELS release TIMEOUT 1800
    SKIP_REGULAR_EXPRESSION "has not been fetched")
endforeach()
add_test(NAME adapter_host COMMAND node --test "${CMAKE_CURRENT_SOURCE_DIR}/values.test.js"
  "${CMAKE_CURRENT_SOURCE_DIR}/sheets.test.js")
