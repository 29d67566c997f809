"""Judges each host's new scores: against its old ones, or if it is new, against its model's."""

from __future__ import annotations

import math
from collections import defaultdict
from dataclasses import dataclass
from itertools import combinations
from statistics import NormalDist, median

from . import ratios
from .ratios import Logs
from .results import BadInput, matching
from .scores import Run, by_host, check_alike
from .verdicts import FALSE_ALARMS, FEWEST_SAMPLES, TOO_NOISY, Verdict, is_too_noisy

FAR_BELOW = 0.8  # of the median of its peers
MOST_NOISE = 0.04  # hosts that differ by more have changed
DETAILS = ("kernel", "compiler", "commit", "cpu", "simd")

Hosts = dict[str, dict[int, list[Run]]]
Model = tuple[str, str, int]  # the CPU, the GPUs and the threads


def _score(runs: list[Run]) -> float:
    return median(run.score for run in runs)


def _model(runs: list[Run]) -> Model:
    return runs[0].cpu, runs[0].gpus, runs[0].threads


def _scores_by_model(hosts: Hosts) -> dict[Model, list[float]]:
    """Returns each host's median score. A host that does not name its CPU has no model."""
    models = defaultdict(list)
    for series in hosts.values():
        for runs in series.values():
            if runs[0].cpu:
                models[_model(runs)].append(_score(runs))
    return dict(models)


def _limit_for_noise(changes: list[float], limit: float) -> float:
    """Returns the least slowdown that a quiet night gives no host, 99 times in 100. The noise is
    Rousseeuw and Croux's Qn of the hosts' changes, which the few that did change cannot sway."""
    if len(changes) < 5 or median(changes) > limit:
        return limit
    gaps = sorted(abs(math.log(a / b)) for a, b in combinations(changes[:500], 2))
    noise = min(2.22 * gaps[len(gaps) // 4], MOST_NOISE)
    return max(limit, math.exp(noise * NormalDist().inv_cdf(1 - 0.01 / len(changes))))


def _slowdown(old: list[Run], new: list[Run], confidence: float) -> ratios.Ratio:
    def times(runs: list[Run]) -> Logs:
        return Logs.pooled([Logs(1, -math.log(run.score), 0) for run in runs])

    enough = min(len(old), len(new)) >= FEWEST_SAMPLES
    return (ratios.unpaired if enough else ratios.with_one_spread)(times(old), times(new),
                                                                   confidence)


@dataclass
class Judge:
    before: Hosts
    after: Hosts
    limit: float
    confidence: float

    def __post_init__(self) -> None:
        self.old_models = _scores_by_model(self.before)
        self.new_models = _scores_by_model(self.after)

    def verdict(self, host: str, threads: int) -> Verdict:
        name, runs = f"{host}/threads:{threads}", self.after[host][threads]
        if any(run.wrong for run in runs):
            return Verdict(name, 3, "WRONG values in NEW")
        if host not in self.before:
            verdict = self._of_new_host(name, runs)
        elif threads in self.before[host]:
            verdict = self._of_change(name, self.before[host][threads], runs)
        else:
            raise BadInput(f"scores on different threads do not compare: {host} has "
                           f"{sorted(self.before[host])} and {sorted(self.after[host])}")
        # It takes three hosts to tell what is usual.
        peers = self.new_models.get(_model(runs), [])
        if len(peers) > 2 and _score(runs) < FAR_BELOW * median(peers):
            alarm = f"{1 - _score(runs) / median(peers):.0%} BELOW others of its model"
            verdict.text = f"{verdict.text}; {alarm}" if verdict.code == 3 else alarm
            verdict.code = 3
        return verdict

    def _of_new_host(self, name: str, runs: list[Run]) -> Verdict:
        peers = self.old_models.get(_model(runs))
        if not peers:
            return Verdict(name, 0, "new host; OLD has none of its model")
        score = _score(runs)
        is_slow = score < max(min(peers) / self.limit, FAR_BELOW * median(peers))
        text = f"new host; {'SLOWER than' if is_slow else 'ok beside'} {len(peers)} of its model"
        return Verdict(name, 3 if is_slow else 0, text, median(peers) / score)

    def _of_change(self, name: str, old: list[Run], new: list[Run]) -> Verdict:
        if max(len(old), len(new)) < FEWEST_SAMPLES:
            change = _score(old) / _score(new)
            if change > self.limit:
                return Verdict(name, 3, "SLOWER", change)
            return Verdict(name, 0, "faster" if change < 1 / self.limit else "ok", change)

        sure, likely = _slowdown(old, new, self.confidence), _slowdown(old, new, 1 - FALSE_ALARMS)
        # A few collapses widen the interval so much that they would hide themselves.
        floor = FAR_BELOW * min(run.score for run in old) / self.limit
        collapses = sum(run.score < floor for run in new)
        if sure.low > 1 and sure.value > self.limit:
            code, text = 3, "SLOWER"
        elif collapses > 1 and len(old) >= FEWEST_SAMPLES:
            code, text = 3, f"UNSTEADY: {collapses} of {len(new)} scores are far below all of OLD's"
        elif is_too_noisy(likely, self.limit):
            code, text = 2, TOO_NOISY
        else:
            code, text = 0, "faster" if sure.high < 1 and sure.value < 1 / self.limit else "ok"
        return Verdict(name, code, text, sure.value, (likely.low, likely.high))


def _sides(old: list[Run], new: list[Run]) -> tuple[Hosts, Hosts]:
    """If each side has one host, the two count as the same host."""
    before, after = by_host(old), by_host(new)
    if len(before) != 1 or len(after) != 1:
        return before, after
    if old[0].gpus != new[0].gpus:
        raise BadInput("scores of different devices do not compare: "
                       f"{old[0].gpus or 'a CPU'} and {new[0].gpus or 'a CPU'}")
    return dict(zip(after, before.values())), after


def compare(old: list[Run], new: list[Run], limit: float, pattern: str) -> list[Verdict]:
    check_alike(old + new)
    before, after = _sides(old, new)
    changes = [_score(before[host][threads]) / _score(runs)
               for host, series in after.items() for threads, runs in series.items()
               if threads in before.get(host, {})]
    judge = Judge(before, after, _limit_for_noise(changes, limit),
                  1 - FALSE_ALARMS / max(len(changes), 1))
    # A file of new hosts alone asks only whether those are sound.
    hosts = {*before, *after} if before.keys() & after.keys() else set(after)
    verdicts = []
    for host in matching(sorted(hosts), pattern):
        if host in after:
            verdicts += [judge.verdict(host, threads) for threads in sorted(after[host])]
        else:
            verdicts.append(Verdict(host, 2, "missing from NEW"))
    return verdicts


def differences(old: list[Run], new: list[Run]) -> list[tuple[str, str, str]]:
    """Returns each detail that has changed on some host, with its old and its new values."""
    def values(series: list[dict[int, list[Run]]], key: str) -> str:
        runs = [run for one in series for runs in one.values() for run in runs]
        return " or ".join(sorted({getattr(run, key) or "not recorded" for run in runs}))

    before, after = _sides(old, new)
    found = set()
    for host, series in after.items():
        models = {_model(runs) for runs in series.values()}
        peers = [before[host]] if host in before else [
            other for other in before.values() if models & set(map(_model, other.values()))]
        for key in DETAILS:
            if peers and values(peers, key) != values([series], key):
                found.add((key, values(peers, key), values([series], key)))
    return sorted(found)
