framegate_library(atlas PUBLIC framegate::animation framegate::core PRIVATE framegate::codec)
