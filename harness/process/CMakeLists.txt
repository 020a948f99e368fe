framegate_library(process PUBLIC framegate::core)
set_source_files_properties(installation.cpp PROPERTIES COMPILE_DEFINITIONS
  "FRAMEGATE_LIBEXEC_DIR=\"${FRAMEGATE_LIBEXEC_DIR}\";FRAMEGATE_DATA_DIR=\"${FRAMEGATE_DATA_DIR}\";FRAMEGATE_VERSION=\"${PROJECT_VERSION}\"")
framegate_data(glvnd glvnd)
