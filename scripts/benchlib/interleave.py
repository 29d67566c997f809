"""Runs two benchmark executables in turn, as separate processes."""

from __future__ import annotations

import re
import subprocess
from pathlib import Path

from .results import BadInput, Results


def _run(program: Path, *options: str) -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run([str(program.resolve()), *options], capture_output=True, check=False)
    except OSError as error:
        raise BadInput(f"cannot run {program}: {error.strerror}") from error


def list_benchmarks(program: Path, pattern: str) -> list[str]:
    listing = _run(program, "--benchmark_list_tests=true", f"--benchmark_filter={pattern}")
    if listing.returncode != 0:
        raise BadInput(f"{program} cannot list its benchmarks (exit {listing.returncode})")
    return listing.stdout.decode(errors="replace").splitlines()


def _sample(program: Path, name: str, results: Results) -> None:
    """One short run. It is the nearness in time of the two sides that cancels the noise."""
    exactly = "^" + re.sub(r"([][().*+?^$|\\{}])", r"\\\1", name) + "$"
    run = _run(program, f"--benchmark_filter={exactly}", "--benchmark_format=json",
               "--benchmark_min_time=0.02", "--benchmark_repetitions=1")
    before = len(results.seconds.get(name, []))
    if run.returncode in (0, 3):
        results.add(run.stdout, f"the output of {program}")
    if name not in results.errors and len(results.seconds.get(name, [])) == before:
        results.errors[name] = f"no result, exit {run.returncode}"


def run_rounds(sides: list[tuple[Path, Results]], names: list[str], rounds: int) -> None:
    """Adds a pair of samples for each name in each round. The sides take turns to go first."""
    for number in range(rounds):
        for name in names:
            if not any(name in results.errors for _, results in sides):
                for program, results in sides if number % 2 == 0 else sides[::-1]:
                    _sample(program, name, results)
