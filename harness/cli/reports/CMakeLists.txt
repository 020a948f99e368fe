framegate_commands(framegate::history framegate::interleave framegate::merge framegate::output_flags
  framegate::process framegate::run)
