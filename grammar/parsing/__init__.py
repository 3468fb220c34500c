"""The parser, which matches words against the phrases."""
