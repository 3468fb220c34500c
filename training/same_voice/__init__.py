"""The network that tells whether a speaker said more: voice/recognition/same_voice.npz."""
