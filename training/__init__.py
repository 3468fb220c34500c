"""How each shipped weight is made. `python -m training` runs it all: see docs/developers/training.md."""

import threeman  # noqa: F401  It keeps numpy to one thread, if it comes first.
