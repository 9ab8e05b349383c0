"""Sets of tiles."""

from collections.abc import Iterable
from itertools import groupby
from operator import index


class Tiles(tuple[int, ...]):
    """Tile numbers in rising order. They print as commands do: `0-3,7`."""

    def __new__(cls, tiles: Iterable[int] = ()) -> "Tiles":
        return super().__new__(cls, sorted(set(map(index, tiles))))  # type: ignore

    @classmethod
    def parse(cls, text: str) -> "Tiles":
        """Reads the form that reports have."""
        spans = [part.split("-") for part in text.split(",") if part]
        return cls(n for ends in spans for n in range(int(ends[0]), int(ends[-1]) + 1))

    def __str__(self) -> str:
        parts = []
        for _, run in groupby(enumerate(self), lambda pair: pair[1] - pair[0]):
            first, *rest = (tile for _, tile in run)
            parts.append(f"{first}-{rest[-1]}" if rest else str(first))
        return ",".join(parts)

    def __repr__(self) -> str:
        return f"Tiles.parse({str(self)!r})"
