"""Several microphones as one: their sources, and the choice among them."""
