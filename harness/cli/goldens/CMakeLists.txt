framegate_commands(framegate::codec framegate::console framegate::golden framegate::run)
