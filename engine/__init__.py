"""The game of Three Man, as a pure function of frozen values: see `engine.play.apply`."""
