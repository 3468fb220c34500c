"""The network that finds utterances: voice/recognition/speech.npz."""
