"""The language: words to actions, and events, refusals and rules to sentences."""
