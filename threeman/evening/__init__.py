"""The game loop, and what is connected to it."""
