"""What is shown and printed, and the keyboard."""
