"""Counts and lists the solutions of the N-Queens puzzle.

Sizes run from 0 to 32, and rows and columns from 1. The keywords are those of the C++ `Options`
and `Batch`. Bad arguments raise ValueError, and a failing file or memory OSError. Other threads run
during a call, and Ctrl-C ends one. `progress` is called on the caller's thread, ten times a second.
"""

from __future__ import annotations

import ctypes
import numbers
import os
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from typing import Any, NamedTuple, overload

from . import _c
from ._call import Call, CheckFailed, Progress

__all__ = ["CheckFailed", "Estimate", "Interval", "Progress", "count", "estimate", "solutions"]
__version__: str = _c.library.nqueens_version().decode()

_Squares = Iterable[tuple[int, int]]
_Report = Callable[[Progress], object]
_MOST_WAITING = 1 << 14  # solutions that have been found and not yet taken


class Interval(NamedTuple):
    """A value and its 95% confidence interval."""

    value: float
    low: float
    high: float


class Estimate(NamedTuple):
    engine: str
    threads: int
    samples: int
    core_seconds: Interval
    count: Interval  # type: ignore[assignment]
    wall_seconds: float
    longest_piece_seconds: float
    bytes_per_thread: int


@overload
def count(n: int, *, threads: int = ..., engine: str = ..., simd: str = ..., memory: int = ...,
          prefix: Iterable[int] = ..., queens: _Squares = ..., blocks: _Squares = ...,
          unique: bool = ..., symmetry: str = ..., progress: _Report | None = ...,
          checkpoint: str | os.PathLike[str] | None = ...) -> int: ...


@overload
def count(n: int, *, threads: int = ..., engine: str = ..., simd: str = ..., memory: int = ...,
          prefix: Iterable[int] = ..., queens: _Squares = ..., blocks: _Squares = ...,
          progress: _Report | None = ..., checkpoint: str | os.PathLike[str], shard: int,
          shards: int) -> None: ...


def count(n: int, *, threads: int = 0, engine: str = "auto", simd: str = "", memory: int = 0,
          prefix: Iterable[int] = (), queens: _Squares = (), blocks: _Squares = (),
          unique: bool = False, symmetry: str = "", progress: _Report | None = None,
          checkpoint: str | os.PathLike[str] | None = None, shard: int = 0,
          shards: int = 0) -> int | None:
    """The number of solutions. A shard does its share into the checkpoint, and returns None."""
    digits = ctypes.create_string_buffer(_c.COUNT_DIGITS)
    with Call(_c.library.nqueens_count, n, locals(), digits, len(digits)) as call:
        call.wait()
    return int(digits.value) if digits.value else None


def solutions(n: int, *, threads: int = 0, engine: str = "auto", simd: str = "", memory: int = 0,
              prefix: Iterable[int] = (), queens: _Squares = (), blocks: _Squares = (),
              unique: bool = False,
              progress: _Report | None = None) -> Generator[tuple[int, ...], None, None]:
    """Each solution's columns, in order and lazily. Dropping or closing it ends the search."""
    keywords = dict(locals())
    waiting: deque[tuple[int, ...]] = deque()
    calls: list[Call] = []

    def visit(columns: Any, size: int, _: object) -> bool:
        while len(waiting) >= _MOST_WAITING and not (calls and calls[0].stopping):
            time.sleep(0.005)
        waiting.append(tuple(columns[:size]))
        return not (calls and calls[0].stopping)

    def stream() -> Generator[tuple[int, ...], None, None]:
        with Call(_c.library.nqueens_for_each_solution, n, keywords, _c.Visit(visit), None) as call:
            calls.append(call)
            # The library checks its arguments at once. A late refusal comes from `next`.
            done = call.poll(0.02)
            yield ()
            while waiting or not done:
                done = done or call.poll(0 if waiting else 0.002)
                for _ in range(len(waiting)):
                    yield waiting.popleft()

    generator = stream()
    next(generator)  # so that bad arguments raise now
    return generator


def estimate(n: int, seconds: float = 10, *, threads: int = 0, engine: str = "auto", simd: str = "",
             memory: int = 0, prefix: Iterable[int] = (), queens: _Squares = (),
             blocks: _Squares = (), progress: _Report | None = None) -> Estimate:
    """Projects the time and the result of a count from so many seconds of random samples."""
    if not isinstance(seconds, numbers.Real):
        raise ValueError(f"seconds must be a number, not {seconds!r}")
    found = _c.Projection()
    with Call(_c.library.nqueens_estimate, n, locals(), float(seconds), found) as call:
        call.wait()
    return Estimate(found.engine.decode(), found.threads, found.samples,
                    Interval(*found.core_seconds), Interval(*found.count), found.wall_seconds,
                    found.longest_piece_seconds, found.bytes_per_thread)
