add_test(NAME suite COMMAND framegate run "${PROJECT_SOURCE_DIR}/scenarios" --quiet --out results)
add_test(NAME suite_counters_only
  COMMAND framegate run "${PROJECT_SOURCE_DIR}/scenarios" --counters-only --quiet --out counted)
add_test(NAME rules COMMAND framegate rules)
