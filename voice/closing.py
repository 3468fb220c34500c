"""For whatever holds a device or a process."""

from abc import ABC, abstractmethod
from typing import Self


class Closeable(ABC):
    """It is closed at the end of a `with` block."""

    @abstractmethod
    def close(self) -> None: ...

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
