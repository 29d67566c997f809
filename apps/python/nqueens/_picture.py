"""Draws a solution."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from . import _arguments

_QUEEN = "h.52l.02-.16l.12-.38l-.24 .2l-.16-.32l-.16 .32l-.24-.2l.12 .38z"


@dataclass(frozen=True, repr=False)
class Picture:
    """A notebook shows it as a picture, and `print` as rows of text."""

    svg: str
    _rows: str = field(default="")

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return self._rows


def draw(solution: Iterable[int]) -> Picture:
    """Takes each row's column, from 1."""
    columns = [_arguments.whole("a column", column) for column in solution]
    n = len(columns)
    if n > 32 or not all(1 <= column <= n for column in columns):
        raise ValueError(f"a solution has at most 32 columns, each from 1 to N, not {columns}")
    dark = "".join(f"M{x} {y}h1v1h-1z" for y in range(n) for x in range(n) if (x + y) % 2)
    queens = "".join(f"M{column - 1}.24 {y}.82{_QUEEN}" for y, column in enumerate(columns))
    return Picture(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {n} {n}" width="{24 * n}" '
        f'height="{24 * n}"><rect width="{n}" height="{n}" fill="#f3ead7"/>'
        f'<path d="{dark}" fill="#c8b48f"/><path d="{queens}"/></svg>',
        "\n".join("." * (column - 1) + "Q" + "." * (n - column) for column in columns))
