"""Checks Python's arguments, and turns them into C's. Each function raises ValueError."""

from __future__ import annotations

import ctypes
import math
import numbers
import operator
import os
import re
from collections.abc import Iterable
from typing import Any

from . import _c


def whole(name: str, value: Any, bits: int = 31) -> int:
    """Checks that a number fits so many bits, since ctypes would wrap a larger one in silence."""
    if not hasattr(value, "__index__") or not 0 <= operator.index(value) < 1 << bits:
        raise ValueError(f"{name} must be a whole number in range, not {value!r}")
    return operator.index(value)


def seconds(name: str, value: Any) -> float:
    """Checks a positive time. Returns 0 for None."""
    if value is not None and not (isinstance(value, numbers.Real) and 0 < float(value) < math.inf):
        raise ValueError(f"{name} must be a positive number of seconds, not {value!r}")
    return float(value or 0)


def text(name: str, value: Any) -> bytes | None:
    if value is None:
        return None
    if not isinstance(value, (str, os.PathLike)) or b"\0" in os.fsencode(value):
        raise ValueError(f"{name} must be text, not {value!r}")
    return os.fsencode(value)


def size(n: Any, board: Any) -> int:
    """Checks n. Returns -1 if the board's file is to give the size."""
    return -1 if n is None and board is not None else whole("n", n)


def paths(given: tuple[Any, ...]) -> Any:
    return (ctypes.c_char_p * (len(given) + 1))(*(text("a path", path or "") for path in given))


def _memory(value: Any) -> int:
    if isinstance(value, str):
        if match := re.fullmatch(r"(\d+\.?\d*)(?:([kmgt])(?:i?b)?|b?)", value.lower()):
            value = int(float(match[1]) * 1024 ** " kmgt".index(match[2] or " "))
    return whole("memory, in bytes or as in '512M',", 0 if value is None else value, bits=63)


def _array(name: str, values: Iterable[Any], width: int) -> tuple[Any, int]:
    try:
        items = [(value,) if width == 1 else tuple(value) for value in values]
    except TypeError:
        raise ValueError(f"{name} must be a list of columns or squares, not {values!r}") from None
    if any(len(item) != width for item in items):
        raise ValueError(f"each of {name} must be a row and a column")
    flat = [whole(name, number) for item in items for number in item]
    return (ctypes.c_int * len(flat))(*flat), len(items)


def options(keywords: dict[str, Any]) -> _c.Options:
    made = _c.Options(unique=bool(keywords.get("unique")),
                      memory=_memory(keywords.get("memory")), gpu=bool(keywords.get("gpu")),
                      gpu_memory=_memory(keywords.get("gpu_memory")),
                      time_limit=seconds("time_limit", keywords.get("time_limit")))
    for name in ("threads", "shard", "shards"):
        setattr(made, name, 0 if keywords.get(name) is None else whole(name, keywords[name]))
    for name in ("engine", "simd", "symmetry", "checkpoint", "board"):
        setattr(made, name, text(name, keywords.get(name)))
    made.prefix, made.prefix_length = _array("prefix", keywords.get("prefix", ()), 1)
    made.queens, made.queens_length = _array("queens", keywords.get("queens", ()), 2)
    made.blocks, made.blocks_length = _array("blocks", keywords.get("blocks", ()), 2)
    return made
