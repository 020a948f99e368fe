framegate_commands(framegate::dashboard framegate::explain framegate::level framegate::page framegate::run)
