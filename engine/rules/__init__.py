"""Rules as data: their schema, their files and the built-in sets."""
