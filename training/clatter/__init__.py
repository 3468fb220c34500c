"""The network that hears dice: voice/clatter.npz."""
