framegate_test(pipeline framegate::codec framegate::golden framegate::report)
add_dependencies(pipeline_tests framegate stub-worker)
set_source_files_properties(limits_test.cpp PROPERTIES COMPILE_DEFINITIONS SANITIZED=$<BOOL:${FRAMEGATE_SANITIZE}>)
