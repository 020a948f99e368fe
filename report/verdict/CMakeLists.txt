framegate_library(verdict PUBLIC framegate::report PRIVATE framegate::diagnose framegate::sentences)
set_source_files_properties(picture_difference.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
