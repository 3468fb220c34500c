"""The change that tunes Whisper base: models/transcriber.safetensors."""
