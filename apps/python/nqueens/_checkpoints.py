"""Watches, adds up and audits checkpoint folders, their files, and published records."""

from __future__ import annotations

import os
import random
from collections.abc import Callable
from typing import Any, NamedTuple, Union

from . import _arguments, _c
from ._call import Call, Progress

Path = Union[str, "os.PathLike[str]"]


class Status(NamedTuple):
    n: int
    squares: str  # empty for the empty board
    plan: str
    plan_version: int
    pieces: int
    pieces_done: int
    fraction: float
    seconds_left: float | None  # None while the runs at work cannot finish the count
    running: int
    idle_shards: list[int]
    pieces_repeated: int
    pieces_audited: int


class Total(NamedTuple):
    n: int
    squares: str
    plan: str
    plan_version: int
    pieces: int
    pieces_done: int
    count: int | None  # type: ignore[assignment]
    cpu_seconds: float


class AuditedPiece(NamedTuple):
    n: int
    piece: int
    host: str
    agrees: bool


def _common(summary: Any) -> tuple[int, str, str, int, int, int]:
    return (summary.n, summary.squares.decode(), summary.engine.decode(), summary.plan_version,
            summary.pieces, summary.pieces_done)


def status(*paths: Path, stale: float | None = None) -> list[Status]:
    """How each count is going. A run that has been silent for `stale` seconds is not running."""
    found = []

    def visit(pointer: Any, _: object) -> None:
        one = pointer.contents
        found.append(Status(*_common(one), one.fraction,
                            one.seconds_left if one.seconds_left >= 0 else None, one.running,
                            one.idle_shards[:one.idle_shards_length], one.pieces_repeated,
                            one.pieces_audited))

    with Call(_c.library.nqueens_status, _arguments.paths(paths), {},
              _arguments.seconds("stale", stale), _c.VisitSummary(visit), None) as call:
        call.wait()
    return found


def merge(*paths: Path, unique: bool = False, threads: int | None = None) -> list[Total]:
    """What each count adds up to. The `count` of an unfinished one is None."""
    found = []

    def visit(pointer: Any, _: object) -> None:
        one = pointer.contents
        found.append(Total(*_common(one), int(one.digits) if one.digits else None, one.cpu_seconds))

    with Call(_c.library.nqueens_merge, _arguments.paths(paths), locals(), _c.VisitSummary(visit),
              None) as call:
        call.wait()
    return found


def audit(*paths: Path, sample: int | None = None, seed: int | None = None,
          piece: int | range | None = None, host: str | None = None, save: Path | None = None,
          time_limit: float | None = None, threads: int | None = None,
          memory: int | str | None = None,
          progress: Callable[[Progress], object] | None = None) -> list[AuditedPiece]:
    """Recomputes some pieces by another method. Raises CheckFailed if any differs."""
    request = _c.AuditRequest(
        seed=random.getrandbits(32) if seed is None else _arguments.whole("seed", seed, bits=64),
        host=_arguments.text("host", host), save=_arguments.text("save", save))
    if sample == 0 or isinstance(piece, range) and (piece.step != 1 or not piece):
        raise ValueError("an audit needs at least one piece, and a range must have a step of 1")
    if sample is not None:
        request.sample = _arguments.whole("sample", sample, bits=63)
    if piece is not None:
        first, length = (piece.start, len(piece)) if isinstance(piece, range) else (piece, 1)
        request.first_piece, request.piece_count = _arguments.whole("piece", first), length
    found: list[AuditedPiece] = []
    visit = _c.VisitPiece(lambda n, number, name, agrees, _: found.append(
        AuditedPiece(n, number, os.fsdecode(name), bool(agrees))))
    with Call(_c.library.nqueens_audit, _arguments.paths(paths), locals(), request, visit,
              None) as call:
        call.wait()
    return found
