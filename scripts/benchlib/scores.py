"""Reads and compares what `nqueens bench --format json` prints, a run to a line."""

from __future__ import annotations

import json
import math
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from itertools import combinations
from pathlib import Path
from statistics import NormalDist, median

from .results import BadInput, matching, number, read_bytes
from .verdicts import Verdict

FAR_BELOW = 0.8  # of the median of its peers
MOST_NOISE = 0.04  # hosts that differ by more have changed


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


def _run(line: str) -> Run:
    row = json.loads(line)
    if int(row["score_version"]) < 2:
        raise ValueError("its score_version is 1; run bench again")
    return Run(str(row["host"]), datetime.strptime(row["date"], "%Y-%m-%dT%H:%M:%SZ"),
               int(row["score_version"]), int(row["n"]), int(number(row, "threads", least=1)),
               str(row["simd"]), str(row.get("cpu", "")),
               f"{row.get('gpus', 1)} x {row['gpu']}" if row.get("gpu") else "",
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
    """And then by threads. A host's GPUs are a host of their own."""
    hosts: dict[str, dict[int, list[Run]]] = defaultdict(lambda: defaultdict(list))
    for run in runs:
        hosts[f"{run.host} ({run.gpus})" if run.gpus else run.host][run.threads].append(run)
    return dict(hosts)


def _score(runs: list[Run]) -> float:
    return median(run.score for run in runs)


def _limit_for_noise(ratios: list[float], limit: float) -> float:
    """The least slowdown that a quiet night gives no host, 99 times in 100. The noise is Rousseeuw
    and Croux's Qn of the hosts' changes, which the few that did change cannot sway."""
    if len(ratios) < 5 or median(ratios) > limit:
        return limit
    gaps = sorted(abs(math.log(a / b)) for a, b in combinations(ratios[:500], 2))
    noise = min(2.22 * gaps[len(gaps) // 4], MOST_NOISE)
    return max(limit, math.exp(noise * NormalDist().inv_cdf(1 - 0.01 / len(ratios))))


def _laggards(hosts: dict[str, dict[int, list[Run]]]) -> dict[tuple[str, int], str]:
    """Those far below the others of their model, on as many threads. It takes three to tell."""
    models: dict[tuple[str, str, int], dict[str, float]] = defaultdict(dict)
    for host, series in hosts.items():
        for threads, runs in series.items():
            if runs[0].cpu:
                models[runs[0].cpu, runs[0].gpus, threads][host] = _score(runs)
    found = {}
    for (_, _, threads), scores in models.items():
        usual = median(scores.values())
        found.update({(host, threads): f"{1 - score / usual:.0%} BELOW others of its model"
                      for host, score in scores.items()
                      if len(scores) > 2 and score < FAR_BELOW * usual})
    return found


def compare(old: list[Run], new: list[Run], limit: float, pattern: str) -> list[Verdict]:
    """Each host is compared with itself; but if each side has one host, with the other."""
    check_alike(old + new)
    before, after = by_host(old), by_host(new)
    if len(before) == len(after) == 1:
        if old[0].gpus != new[0].gpus:
            raise BadInput("scores of different devices do not compare: "
                           f"{old[0].gpus or 'a CPU'} and {new[0].gpus or 'a CPU'}")
        before = dict(zip(after, before.values()))
    ratios = {(host, threads): _score(before[host][threads]) / _score(runs)
              for host, series in after.items() for threads, runs in series.items()
              if threads in before.get(host, {})}
    limit, laggards = _limit_for_noise(list(ratios.values()), limit), _laggards(after)

    def verdict(host: str, threads: int) -> Verdict:
        name, ratio = f"{host}/threads:{threads}", ratios.get((host, threads))
        if any(run.wrong for run in after[host][threads]):
            return Verdict(name, 3, "WRONG values in NEW")
        if ratio is None and host in before:
            raise BadInput(f"scores on different threads do not compare: {host} has "
                           f"{sorted(before[host])} and {sorted(after[host])}")
        alarms = ["SLOWER" if ratio and ratio > limit else "", laggards.get((host, threads))]
        if any(alarms):
            return Verdict(name, 3, "; ".join(filter(None, alarms)), ratio)
        return Verdict(name, 0, "new host" if ratio is None else
                       "faster" if ratio < 1 / limit else "ok", ratio)

    verdicts = []
    for host in matching(sorted({*before, *after}), pattern):
        verdicts += ([verdict(host, threads) for threads in sorted(after[host])] if host in after
                     else [Verdict(host, 2, "missing from NEW")])
    return verdicts
