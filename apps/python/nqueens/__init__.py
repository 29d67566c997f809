"""Counts and lists the solutions of the N-Queens puzzle.

Sizes run from 0 to 32, and rows and columns from 1. The keywords are those of the C++ `Options`
and `Batch`. Bad arguments raise ValueError, and a failing file or memory OSError. Other threads run
during a call, and Ctrl-C ends one. `progress` is called on the caller's thread, ten times a second.
"""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Generator, Iterable
from typing import NamedTuple, overload

from . import _arguments, _c
from ._call import Call, CheckFailed, Progress, Unfinished, stream
from ._checkpoints import AuditedPiece, Path, Status, Total, audit, merge, status
from ._picture import Picture, draw

__all__ = ["AuditedPiece", "CheckFailed", "Estimate", "Interval", "Picture", "Progress", "Status",
           "Total", "Unfinished", "audit", "count", "count_by_prefix", "draw", "estimate", "merge",
           "published", "solutions", "status"]
__version__: str = _c.library.nqueens_version().decode()

_Squares = Iterable[tuple[int, int]]
_Report = Callable[[Progress], object]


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
    gpu_seconds: float | None


@overload
def count(n: int | None = ..., *, threads: int | None = ..., engine: str = ..., simd: str = ...,
          memory: int | str | None = ..., prefix: Iterable[int] = ..., queens: _Squares = ...,
          blocks: _Squares = ..., board: Path | None = ..., unique: bool = ..., symmetry: str = ...,
          progress: _Report | None = ..., checkpoint: Path | None = ...,
          time_limit: float | None = ..., gpu: bool = ...,
          gpu_memory: int | str | None = ...) -> int: ...


@overload
def count(n: int | None = ..., *, threads: int | None = ..., engine: str = ..., simd: str = ...,
          memory: int | str | None = ..., prefix: Iterable[int] = ..., queens: _Squares = ...,
          blocks: _Squares = ..., board: Path | None = ..., progress: _Report | None = ...,
          checkpoint: Path, shard: int, shards: int, time_limit: float | None = ...,
          gpu: bool = ..., gpu_memory: int | str | None = ...) -> None: ...


def count(n: int | None = None, *, threads: int | None = None, engine: str = "auto", simd: str = "",
          memory: int | str | None = None, prefix: Iterable[int] = (), queens: _Squares = (),
          blocks: _Squares = (), board: Path | None = None, unique: bool = False,
          symmetry: str = "", progress: _Report | None = None, checkpoint: Path | None = None,
          shard: int = 0, shards: int = 0, time_limit: float | None = None, gpu: bool = False,
          gpu_memory: int | str | None = None) -> int | None:
    """The number of solutions. A shard does its share into the checkpoint, and returns None.

    `board` names a file, which gives n. After `time_limit` seconds it raises Unfinished.
    """
    size, digits = _arguments.size(n, board), ctypes.create_string_buffer(_c.COUNT_DIGITS)
    tiny = size <= _c.LARGEST_TINY_BOARD and board is None and checkpoint is None and not gpu
    with Call(_c.library.nqueens_count, size, locals(), digits, len(digits), at_once=tiny) as call:
        call.wait()
    return int(digits.value) if digits.value else None


def solutions(n: int | None = None, *, threads: int | None = None, engine: str = "auto",
              simd: str = "", memory: int | str | None = None, prefix: Iterable[int] = (),
              queens: _Squares = (), blocks: _Squares = (), board: Path | None = None,
              unique: bool = False,
              progress: _Report | None = None) -> Generator[tuple[int, ...], None, None]:
    """Each solution's columns, in order and lazily. Dropping or closing it ends the search."""
    keywords = dict(locals())
    return stream(lambda put: Call(
        _c.library.nqueens_for_each_solution, _arguments.size(n, board), keywords,
        _c.Visit(lambda columns, size, _: put(tuple(columns[:size]))), None))


def count_by_prefix(
        n: int | None, rows: int, *, threads: int | None = None, engine: str = "auto",
        simd: str = "", memory: int | str | None = None, prefix: Iterable[int] = (),
        queens: _Squares = (), blocks: _Squares = (), board: Path | None = None,
        unique: bool = False, gpu: bool = False, gpu_memory: int | str | None = None,
        progress: _Report | None = None) -> Generator[tuple[tuple[int, ...], int], None, None]:
    """Each placement of the first rows with its count, in order and lazily."""
    keywords = dict(locals())
    return stream(lambda put: Call(
        _c.library.nqueens_count_by_prefix, _arguments.size(n, board), keywords,
        _arguments.whole("rows", rows),
        _c.VisitPrefix(lambda columns, size, digits, _: put((tuple(columns[:size]), int(digits)))),
        None))


def published(n: int, *, unique: bool = False) -> int | None:
    """The term of OEIS A000170, or of A002562 if `unique`, where one is published."""
    digits = ctypes.create_string_buffer(_c.COUNT_DIGITS)
    _c.library.nqueens_published(_arguments.whole("n", n), bool(unique), digits, len(digits))
    return int(digits.value) if digits.value else None


def estimate(n: int | None = None, seconds: float = 10, *, threads: int | None = None,
             engine: str = "auto", simd: str = "", memory: int | str | None = None,
             prefix: Iterable[int] = (), queens: _Squares = (), blocks: _Squares = (),
             board: Path | None = None, progress: _Report | None = None, gpu: bool = False,
             gpu_memory: int | str | None = None) -> Estimate:
    """Projects the time and the result of a count from so many seconds of random samples."""
    found = _c.Projection()
    with Call(_c.library.nqueens_estimate, _arguments.size(n, board), locals(),
              _arguments.seconds("seconds", seconds), found) as call:
        call.wait()
    return Estimate(found.engine.decode(), found.threads, found.samples,
                    Interval(*found.core_seconds), Interval(*found.count), found.wall_seconds,
                    found.longest_piece_seconds, found.bytes_per_thread, found.gpu_seconds or None)
