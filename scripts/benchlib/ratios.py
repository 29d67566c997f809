"""The ratio of two sets of times, with a confidence interval: Student's t on their logarithms."""

from __future__ import annotations

import math
from dataclasses import dataclass
from statistics import fmean, variance


@dataclass
class Ratio:
    value: float
    low: float
    high: float


def t_within(t: float, freedom: int) -> float:
    """P(|T| < t), by the finite series for whole degrees of freedom."""
    angle = math.atan(t / math.sqrt(freedom))
    odd = freedom % 2
    term, total = math.cos(angle) if odd else 1.0, 0.0
    for k in range(odd, freedom - 1, 2):
        total += term
        term *= math.cos(angle) ** 2 * (k + 1) / (k + 2)
    total *= math.sin(angle)
    return (angle + total) * 2 / math.pi if odd else total


def t_quantile(confidence: float, freedom: int) -> float:
    low, high = 0.0, 1e6
    for _ in range(60):
        middle = (low + high) / 2
        low, high = (middle, high) if t_within(middle, freedom) < confidence else (low, middle)
    return high


def _ratio(mean: float, error: float, freedom: int, confidence: float) -> Ratio:
    margin = min(t_quantile(confidence, freedom) * error, 100)
    return Ratio(math.exp(mean), math.exp(mean - margin), math.exp(mean + margin))


def paired(old: list[float], new: list[float], confidence: float) -> Ratio:
    """For runs made in pairs. Yuen's test: the fifth of the pairs at each extreme, where a noisy
    neighbour came or went between the two runs, is trimmed."""
    logs = sorted(math.log(b / a) for a, b in zip(old, new))
    cut = len(logs) // 5
    kept = logs[cut:len(logs) - cut]
    winsorised = [kept[0]] * cut + kept + [kept[-1]] * cut
    error = math.sqrt(variance(winsorised) * (len(logs) - 1) / (len(kept) * (len(kept) - 1)))
    return _ratio(fmean(kept), error, len(kept) - 1, confidence)


@dataclass
class Logs:
    """The logarithms of some times: how many, their mean and their variance."""

    size: int
    mean: float
    variance: float

    @staticmethod
    def of_summary(size: int, mean: float, deviation: float) -> Logs:
        """Taking the times to be log-normal."""
        spread = math.log1p((deviation / mean) ** 2)
        return Logs(size, math.log(mean) - spread / 2, spread)

    @staticmethod
    def pooled(parts: list[Logs]) -> Logs:
        size = sum(part.size for part in parts)
        mean = sum(part.size * part.mean for part in parts) / max(1, size)
        squares = sum((part.size - 1) * part.variance + part.size * (part.mean - mean) ** 2
                      for part in parts)
        return Logs(size, mean, squares / max(1, size - 1))


def with_one_spread(old: Logs, new: Logs, confidence: float) -> Ratio:
    """Student's test, for when one side has too few times to show a spread of its own."""
    freedom = old.size + new.size - 2
    spread = sum((side.size - 1) * side.variance for side in (old, new)) / freedom
    return _ratio(new.mean - old.mean, math.sqrt(spread * (1 / old.size + 1 / new.size)), freedom,
                  confidence)


def unpaired(old: Logs, new: Logs, confidence: float) -> Ratio:
    """Welch's test."""
    shares = [side.variance / side.size + 1e-30 for side in (old, new)]
    freedom = sum(shares) ** 2 / sum(s * s / (side.size - 1) for s, side in zip(shares, (old, new)))
    return _ratio(new.mean - old.mean, math.sqrt(sum(shares)), max(1, min(1000, int(freedom))),
                  confidence)
