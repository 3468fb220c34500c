"""Rooms, voices, a sound card and players, for the tests, benchmarks, fixtures and training."""
