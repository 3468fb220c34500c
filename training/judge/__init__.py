"""The weights of voice/recognition/judge.toml and threeman/sound/expectation.toml."""
