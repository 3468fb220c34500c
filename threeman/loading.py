"""Loading much that stays, such as modules or a long game, without the garbage collector's searches."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def without_gc() -> Iterator[None]:
    """What exists at the end is never searched for cycles, but is still freed when nothing refers to it."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
