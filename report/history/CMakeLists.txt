find_package(SQLite3 REQUIRED)
pkg_check_modules(libzstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)
framegate_library(history PUBLIC framegate::report PRIVATE framegate::compare SQLite3::SQLite3 PkgConfig::libzstd)
