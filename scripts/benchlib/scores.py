"""Reads and compares what `nqueens bench --format json` prints, a run to a line."""

from __future__ import annotations

import json
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from statistics import median

from .results import BadInput, matching, number, read_bytes
from .verdicts import Verdict


@dataclass
class Run:
    host: str
    date: datetime | None  # a release before 1.2 gives neither
    version: int
    n: int
    threads: int
    simd: str
    score: float
    wrong: int


def _run(line: str) -> Run:
    row = json.loads(line)
    date = datetime.strptime(row["date"], "%Y-%m-%dT%H:%M:%SZ") if row.get("date") else None
    return Run(str(row.get("host", "")), date, int(row["score_version"]), int(row["n"]),
               int(number(row, "threads", least=1)), str(row["simd"]),
               number(row, "score", least=1e-30), int(row.get("wrong", 0)))


def read_runs(path: Path) -> list[Run]:
    """Empty if the file is something else. Lines of a log between the runs are passed over."""
    data = read_bytes(path)
    text = data.decode("utf-16" if data[:2] in (BOM_UTF16_LE, BOM_UTF16_BE) else "utf-8-sig",
                       errors="replace")
    runs = []
    for place, line in enumerate(text.splitlines() if '"score_version"' in text else [], 1):
        try:
            runs += [_run(line[max(line.find("{"), 0):])] if "{" in line or '":' in line else []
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
    """And then by threads."""
    hosts: dict[str, dict[int, list[Run]]] = defaultdict(lambda: defaultdict(list))
    for run in runs:
        hosts[run.host][run.threads].append(run)
    return dict(hosts)


def _verdict(name: str, old: list[Run], new: list[Run], limit: float) -> Verdict:
    if any(run.wrong for run in new):
        return Verdict(name, 3, "WRONG values in NEW")
    before, after = (median(run.score for run in runs) for runs in (old, new))
    text = "SLOWER" if before > limit * after else "faster" if after > limit * before else "ok"
    return Verdict(name, 3 if text == "SLOWER" else 0, text, before / after)


def compare(old: list[Run], new: list[Run], limit: float, pattern: str) -> list[Verdict]:
    """Each host is compared with itself; but if each side has one host, with the other."""
    check_alike(old + new)
    before, after = by_host(old), by_host(new)
    if len(before) == len(after) == 1:
        before = dict(zip(after, before.values()))
    verdicts = []
    for host in matching(sorted({name or "-" for name in (*before, *after)}), pattern):
        was, now = (side.get("" if host == "-" else host, {}) for side in (before, after))
        if not was or not now:
            wrong = any(run.wrong for runs in now.values() for run in runs)
            verdicts.append(Verdict(host, 3, "WRONG values in NEW") if wrong else
                            Verdict(host, 2, "missing from NEW") if was else
                            Verdict(host, 0, "new host"))
        elif not now.keys() <= was.keys():
            raise BadInput(f"scores on different threads do not compare: {host} has "
                           f"{sorted(was)} and {sorted(now)}")
        else:
            verdicts += [_verdict(f"{host}/threads:{threads}", was[threads], runs, limit)
                         for threads, runs in sorted(now.items())]
    return verdicts
