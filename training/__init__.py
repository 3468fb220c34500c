"""How voice/recognition/party_tuning.npz is made. docs/training.md has the method and the credits."""
