"""Why there is no model to use. Each message is one line that names the cause and the way out."""


class ModelError(Exception):
    """A model cannot be used."""


class BadModel(ModelError):
    """What the user named is not a model."""


class Unreachable(ModelError):
    """The model is not installed, and could not be downloaded."""
