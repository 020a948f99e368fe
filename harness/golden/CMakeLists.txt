pkg_check_modules(libisal REQUIRED IMPORTED_TARGET GLOBAL libisal)
framegate_library(golden PUBLIC framegate::scenario
  PRIVATE framegate::codec PkgConfig::libisal PkgConfig::spng Threads::Threads)
set_source_files_properties(difference_picture.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
