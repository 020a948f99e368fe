framegate_commands(framegate::golden framegate::output_flags framegate::process framegate::run framegate::sentences)
