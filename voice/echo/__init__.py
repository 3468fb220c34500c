"""Taking the referee's own voice out of what the microphone hears."""
