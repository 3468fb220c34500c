"""Sound: sources, the recogniser, the speaker and its echo. Nothing here knows of dice."""
