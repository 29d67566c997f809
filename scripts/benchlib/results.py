"""Reads Google Benchmark's JSON."""

from __future__ import annotations

import json
import math
import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from .ratios import Logs

SECONDS = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1.0}
WORK = ("boards", "probes")
MOST_BYTES = 64 << 20


class BadInput(Exception):
    """Its text is one line for the user."""


def printable(text: object) -> str:
    return "".join(c if c.isprintable() else "?" for c in str(text)[:500])


def matching(names: list[str], pattern: str) -> list[str]:
    """Those in which Python's expression is found; or after a leading minus, is not."""
    try:
        expression = re.compile(pattern.removeprefix("-"))
    except re.error as error:
        raise BadInput(f"--filter is not a regular expression: {error}") from error
    found = [name for name in names if bool(expression.search(name)) != pattern.startswith("-")]
    if not found:
        raise BadInput(f"--filter '{pattern}' matches none of the {len(names)} benchmarks"
                       if names else "there is no benchmark")
    return found


def number(run: dict[str, Any], key: str, unit: float = 1, least: float = 0) -> float:
    value = float(run[key]) * unit
    if not least <= value < 1e30:
        raise ValueError(f"{run.get('name')} has a {key} of {run[key]}")
    return value


def _seconds(run: dict[str, Any], least: float = 1e-30) -> float:
    unit = run.get("time_unit", "ns")
    if unit not in SECONDS:
        raise ValueError(f"'{unit}' is not a time unit")
    return number(run, "real_time", SECONDS[unit], least)


@dataclass
class Results:
    context: dict[str, Any] = field(default_factory=dict)
    seconds: dict[str, list[float]] = field(default_factory=dict)
    summaries: dict[str, list[Logs]] = field(default_factory=dict)  # where a report has no samples
    work: dict[str, dict[str, float]] = field(default_factory=dict)
    errors: dict[str, str] = field(default_factory=dict)

    def logs(self, name: str) -> Logs:
        samples = [Logs(1, math.log(time), 0) for time in self.seconds.get(name, [])]
        return Logs.pooled(samples + self.summaries.get(name, []))

    def add(self, data: bytes, source: str) -> None:
        try:
            report = json.loads(data)
            self.context = dict(report.get("context", {}))
            by_name: dict[str, list[dict[str, Any]]] = {}
            for run in report["benchmarks"]:
                if not run.get("skipped") and run.get("aggregate_name") not in ("BigO", "RMS"):
                    by_name.setdefault(str(run.get("run_name") or run["name"]), []).append(run)
            for name, runs in by_name.items():
                self._add_runs(name, runs)
        except json.JSONDecodeError as error:
            raise BadInput(f"{source}, line {error.lineno}: not JSON ({error.msg})") from error
        except KeyError as error:
            raise BadInput(f"{source} is not Google Benchmark's JSON: it lacks {error}") from error
        except (ValueError, TypeError, AttributeError, OverflowError, RecursionError) as error:
            raise BadInput(f"{source} is not Google Benchmark's JSON: {error}") from error

    def _add_runs(self, name: str, runs: list[dict[str, Any]]) -> None:
        for run in runs:
            if run.get("error_occurred"):
                self.errors[name] = str(run.get("error_message", "failed"))
                return
        samples = [run for run in runs if run.get("run_type") != "aggregate"]
        aggregates = {run.get("aggregate_name"): run for run in runs}
        self.seconds.setdefault(name, []).extend(map(_seconds, samples))
        if not samples and {"mean", "stddev"} <= aggregates.keys():
            mean, deviation = aggregates["mean"], _seconds(aggregates["stddev"], least=0)
            self.summaries.setdefault(name, []).append(Logs.of_summary(
                int(number(mean, "repetitions", least=1)), _seconds(mean), deviation))
            samples = [mean]
        for run in samples:
            # Of pooled baselines, the greatest.
            work = self.work.setdefault(name, {})
            work.update({key: max(work.get(key, 0), number(run, key))
                         for key in WORK if key in run})


@cache
def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from error
    if len(data) > MOST_BYTES:
        raise BadInput(f"{path} is longer than {MOST_BYTES >> 20} MiB")
    return data


def read_files(*paths: Path) -> Results:
    results = Results()
    for path in paths:
        results.add(read_bytes(path), str(path))
    return results
