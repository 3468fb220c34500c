"""How each shipped weight is made. `python -m training` runs it all, and docs/training.md has the method."""
