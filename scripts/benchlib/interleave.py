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


def list_benchmarks(program: Path) -> list[str]:
    listing = _run(program, "--benchmark_list_tests=true")
    if listing.returncode != 0:
        raise BadInput(f"{program} cannot list its benchmarks (exit {listing.returncode})")
    return listing.stdout.decode(errors="replace").splitlines()


def run_once(program: Path, names: list[str], results: Results, seconds: float = 0.02) -> None:
    """One short run. It is the nearness in time of the two sides that cancels the noise."""
    exactly = "|".join(re.sub(r"([][().*+?^$|\\{}])", r"\\\1", name) for name in names)
    run = _run(program, f"--benchmark_filter=^({exactly})$", "--benchmark_format=json",
               f"--benchmark_min_time={seconds}", "--benchmark_repetitions=1")
    before = {name: len(results.seconds.get(name, [])) for name in names}
    if run.returncode in (0, 3):
        results.add(run.stdout, f"the output of {program}")
    for name in names:
        if name not in results.errors and len(results.seconds.get(name, [])) == before[name]:
            results.errors[name] = f"no result, exit {run.returncode}"


def run_rounds(sides: list[tuple[Path, Results]], names: list[str], rounds: int) -> None:
    """Adds a pair of samples for each name in each round. The sides take turns to go first."""
    for number in range(rounds):
        for name in names:
            if not any(name in results.errors for _, results in sides):
                for program, results in sides if number % 2 == 0 else sides[::-1]:
                    run_once(program, [name], results)
