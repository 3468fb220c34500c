"""The conversation: a call in, a reply out."""
