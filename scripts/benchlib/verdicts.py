"""Judges each benchmark, by its time or by its work."""

from __future__ import annotations

import math
from dataclasses import dataclass

from . import ratios
from .results import WORK, Results

FEWEST_SAMPLES = 3
FALSE_ALARMS = 0.05  # for a whole comparison
STAGES = 4  # each doubles the rounds of the benchmarks that are not yet clear
TOO_NOISY = "too little data for this much noise"


def is_too_noisy(ratio: ratios.Ratio, limit: float) -> bool:
    """Passing must rule out a slowdown of three times the threshold, or of 15% if that is more."""
    return ratio.high > max(1.15, 1 + 3 * (limit - 1))


@dataclass
class Verdict:
    name: str
    code: int  # the exit code that it calls for
    text: str
    ratio: float | None = None
    interval: tuple[float, float] | None = None


@dataclass
class Comparison:
    old: Results
    new: Results
    names: list[str]
    limit: float
    paired: bool
    by_work: bool

    @property
    def confidence(self) -> float:
        """Bonferroni's correction, for the benchmarks and for looking once at each stage."""
        return 1 - FALSE_ALARMS / len(self.names) / (STAGES if self.paired else 1)

    def verdict(self, name: str) -> Verdict:
        for label, side in (("NEW", self.new), ("OLD", self.old)):
            if name in side.errors:
                return Verdict(name, 3, f"FAILED in {label}: {side.errors[name]}")
        for label, side in (("NEW", self.new), ("OLD", self.old)):
            if name not in side.seconds:
                return Verdict(name, 2, f"missing from {label}")
        before, after = self.old.work.get(name, {}), self.new.work.get(name, {})
        if self.by_work:
            return self._of_work(name, before, after)
        verdict = self._of_time(name)
        if before and after and before != after:
            verdict.text += "; work signature changed"
        return verdict

    def _of_work(self, name: str, before: dict[str, float], after: dict[str, float]) -> Verdict:
        for key in WORK:
            if before.get(key) and not after.get(key):
                return Verdict(name, 2, f"its count of {key} is missing or zero in NEW")
        growth = {key: after[key] / before[key] if before[key] else math.inf for key in WORK
                  if key in before and key in after and (before[key] or after[key])}
        if not growth:
            return Verdict(name, 0, "no work counters")
        simd = [side.context.get("simd") for side in (self.old, self.new)]
        if simd[0] != simd[1] and "/simd:" not in name:
            return Verdict(name, 2, "work differs between instruction sets")
        key = max(growth, key=growth.__getitem__)
        ratio = growth[key] if 0 < growth[key] < math.inf else None
        if growth[key] > self.limit:
            change = f"{before[key]:.0f} to {after[key]:.0f}"
            return Verdict(name, 3, f"MORE WORK: {key} {change}", ratio)
        return Verdict(name, 0, "less work" if growth[key] < 1 else "ok", ratio)

    def _of_time(self, name: str) -> Verdict:
        old, new = self.old.logs(name), self.new.logs(name)
        if min(old.size, new.size) < FEWEST_SAMPLES:
            return Verdict(name, 2, f"too little data: needs {FEWEST_SAMPLES} repetitions a side")
        ratio = (ratios.paired(self.old.seconds[name], self.new.seconds[name], self.confidence)
                 if self.paired else ratios.unpaired(old, new, self.confidence))
        code, text = 0, "faster" if ratio.high < 1 and ratio.value < 1 / self.limit else "ok"
        if ratio.low > 1 and ratio.value > self.limit:
            code, text = 3, "SLOWER"
        elif is_too_noisy(ratio, self.limit):
            code, text = 2, TOO_NOISY
        return Verdict(name, code, text, ratio.value, (ratio.low, ratio.high))

    def is_unclear(self, name: str) -> bool:
        """Whether more runs could still change the verdict."""
        verdict = self.verdict(name)
        return verdict.interval is not None and verdict.interval[0] <= self.limit and (
            verdict.code != 0 or verdict.interval[1] > 2 * self.limit - 1)
