framegate_library(run
  PUBLIC framegate::worker
  PRIVATE framegate::diagnose framegate::golden framegate::process framegate::sentences Threads::Threads)
add_dependencies(framegate_run framegate-warden)
