pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET GLOBAL libdeflate)
pkg_check_modules(libzstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)

framegate_library(map
  PUBLIC framegate::animation framegate::core
  PRIVATE framegate::codec framegate::xml PkgConfig::libdeflate PkgConfig::libzstd)
