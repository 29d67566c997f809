"""Reads Google Benchmark's JSON."""

from __future__ import annotations

import json
import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

SECONDS = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1.0}
SIGNATURE = ("boards", "probes")


class BadInput(Exception):
    """Its text is one line for the user."""


@dataclass
class Results:
    context: dict[str, Any] = field(default_factory=dict)
    seconds: dict[str, list[float]] = field(default_factory=dict)
    signatures: dict[str, dict[str, float]] = field(default_factory=dict)
    errors: dict[str, str] = field(default_factory=dict)

    def add(self, data: bytes, source: str) -> None:
        """Adds the runs of one report. Aggregates are left out: they are not samples."""
        try:
            report = json.loads(data)
            self.context = dict(report.get("context", {}))
            for run in report["benchmarks"]:
                self._add_run(run)
        except json.JSONDecodeError as error:
            raise BadInput(f"{source}, line {error.lineno}: not JSON ({error.msg})") from error
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise BadInput(f"{source} is not Google Benchmark's JSON ({error!r})") from error

    def _add_run(self, run: dict[str, Any]) -> None:
        name = str(run.get("run_name") or run["name"])
        if run.get("error_occurred"):
            self.errors[name] = str(run.get("error_message", "failed"))
            return
        if run.get("skipped"):
            return
        samples = self.seconds.setdefault(name, [])
        if run.get("run_type") == "aggregate":
            return
        seconds = float(run["real_time"]) * SECONDS[run.get("time_unit", "ns")]
        if not 0 < seconds < math.inf:
            raise ValueError(f"{name} has a time of {seconds}")
        samples.append(seconds)
        self.signatures[name] = {key: float(run[key]) for key in SIGNATURE if key in run}


def read_file(path: Path) -> Results:
    results = Results()
    try:
        results.add(path.read_bytes(), str(path))
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from error
    return results
