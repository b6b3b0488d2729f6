"""Random choices that never change. Neither NumPy nor `random` promises that, and SHA-256 does."""

import hashlib
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


class Draw:
    """
    >>> Draw(1).integers(5, 0, 9) == Draw(1).integers(5, 0, 9)
    True
    """

    def __init__(self, seed: int) -> None:
        self._seed, self._count = seed, 0

    def integer(self, low: int, high: int) -> int:
        """From low to high, both included."""
        self._count += 1
        digest = hashlib.sha256(f"{self._seed} {self._count}".encode()).digest()
        return low + int.from_bytes(digest, "big") % (high - low + 1)

    def integers(self, n: int, low: int, high: int) -> list[int]:
        return [self.integer(low, high) for _ in range(n)]

    def choice(self, options: Sequence[T]) -> T:
        return options[self.integer(0, len(options) - 1)]

    def sample(self, options: Sequence[T], n: int) -> list[T]:
        """n different options, in a random order."""
        left = list(options)
        return [left.pop(self.integer(0, len(left) - 1)) for _ in range(n)]
