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
# An unsupported run fails nothing, so this keeps the melonJS adapter in step with the suite.
set_tests_properties(conformance_melonjs PROPERTIES
  FAIL_REGULAR_EXPRESSION "unsupported: the engine or its adapter lacks;unsupported: what [a-z-]+ is diagnosed")
add_test(NAME adapter_host COMMAND node --test "${CMAKE_CURRENT_SOURCE_DIR}/values.test.js"
  "${CMAKE_CURRENT_SOURCE_DIR}/sheets.test.js")
