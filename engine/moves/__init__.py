"""What each action does to a game."""
