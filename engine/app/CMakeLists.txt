framegate_library(app PUBLIC framegate::content framegate::loop framegate::render framegate::tilemap)
