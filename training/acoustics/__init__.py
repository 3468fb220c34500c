"""Tuning the model's acoustic network for a party: voice/recognition/acoustics.npz."""
