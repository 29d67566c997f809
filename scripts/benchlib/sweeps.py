"""Reads what `nqueens bench --format json` prints."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path

from .results import BadInput, number, read_bytes


@dataclass
class Sweep:
    title: str
    scores: dict[int, float]  # by threads


def read_sweep(path: Path) -> Sweep | None:
    """None if the file is something else."""
    data = read_bytes(path)
    text = data.decode(json.detect_encoding(data), errors="replace")
    if '"score_version"' not in text:
        return None
    try:
        rows = [json.loads(line) for line in text.splitlines() if line.lstrip().startswith("{")]
        titles = {f"N={row['n']}, {row['simd']}" for row in rows}
        scores = {int(number(row, "threads", least=1)): number(row, "score") for row in rows}
    except (KeyError, ValueError, TypeError, OverflowError, RecursionError) as error:
        raise BadInput(f"{path} is not as nqueens bench prints it: {error}") from error
    if len(titles) != 1:
        raise BadInput(f"{path} must hold the lines of one size and one instruction set")
    return Sweep(titles.pop(), scores)
