find_package(pugixml REQUIRED)
framegate_library(outputs PUBLIC framegate::compare PRIVATE framegate::sentences pugixml::pugixml)
