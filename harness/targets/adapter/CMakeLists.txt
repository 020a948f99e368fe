framegate_library(adapter PUBLIC framegate::web PRIVATE framegate::engines framegate::model framegate::scene_spec)
