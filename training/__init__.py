"""How each shipped weight is made. `python -m training` runs it all, and docs/training.md has the method."""

import threeman  # noqa: F401  It keeps numpy to one thread, if it comes first.
