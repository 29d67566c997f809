"""Reads what `nqueens bench --format json` prints, a run to a line."""

from __future__ import annotations

import json
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from .results import BadInput, number, read_bytes


@dataclass
class Run:
    host: str
    date: datetime
    version: int
    n: int
    threads: int
    simd: str
    cpu: str
    gpus: str  # as "2 x H100", or empty
    score: float
    wrong: int
    kernel: str = ""  # these three are empty if the release did not record them
    compiler: str = ""
    commit: str = ""


def _run(line: str) -> Run:
    row = json.loads(line)
    if int(row["score_version"]) < 2:
        raise ValueError("its score_version is 1; run bench again")
    return Run(str(row["host"]), datetime.strptime(row["date"], "%Y-%m-%dT%H:%M:%SZ"),
               int(row["score_version"]), int(row["n"]), int(number(row, "threads", least=1)),
               str(row["simd"]), str(row.get("cpu", "")),
               f"{row.get('gpus', 1)} x {row['gpu']}" if row.get("gpu") else "",
               number(row, "score", least=1e-30), int(row.get("wrong", 0)),
               *(str(row.get(key) or "") for key in ("kernel", "compiler", "commit")))


def read_runs(path: Path) -> list[Run]:
    """Returns no runs if the file is something else. Lines of a log between them are skipped."""
    data = read_bytes(path)
    text = data.decode("utf-16" if data[:2] in (BOM_UTF16_LE, BOM_UTF16_BE) else "utf-8-sig",
                       errors="replace")
    runs = []
    for place, line in enumerate(text.splitlines() if '"score_version"' in text else [], 1):
        if "{" not in line and '":' not in line:
            continue
        try:
            runs.append(_run(line[max(line.find("{"), 0):]))
        except (KeyError, ValueError, TypeError, OverflowError, RecursionError) as error:
            raise BadInput(f"{path}, line {place}: it is not as nqueens bench prints it: "
                           f"{error}") from error
    return runs


def check_alike(runs: list[Run]) -> None:
    for name, values in (("score_version", {run.version for run in runs}),
                         ("size", {run.n for run in runs})):
        if len(values) > 1:
            raise BadInput(f"scores of a different {name} do not compare: "
                           f"{' and '.join(map(str, sorted(values)))}")


def by_host(runs: list[Run]) -> dict[str, dict[int, list[Run]]]:
    """Groups the runs by host, and then by threads. A host's GPUs are a host of their own."""
    hosts: dict[str, dict[int, list[Run]]] = defaultdict(lambda: defaultdict(list))
    for run in runs:
        hosts[f"{run.host} ({run.gpus})" if run.gpus else run.host][run.threads].append(run)
    return dict(hosts)
