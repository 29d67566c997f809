"""Writes a comparison for a terminal, a pull request or a script. Each ends with the score."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from statistics import geometric_mean

from .results import printable
from .verdicts import Verdict

OUTCOMES = {0: "no regression", 2: "cannot tell", 3: "REGRESSION"}


def _ratio(verdict: Verdict) -> str:
    return "" if verdict.ratio is None else f"{verdict.ratio:.3f}"


def _interval(verdict: Verdict) -> str:
    return "[{:.3f}, {:.3f}]".format(*verdict.interval) if verdict.interval else ""


def _code(text: str) -> str:
    """As Markdown that can only be text, even in a table."""
    return "`" + printable(text).replace("`", "'").replace("\\", "/").replace("|", "\\|") + "`"


@dataclass
class Report:
    verdicts: list[Verdict]
    measure: str  # "time" or "work"
    confidence: float | None = None  # of each interval, if there are any
    differences: list[tuple[str, str, str]] = field(default_factory=list)  # what, old and new

    @property
    def code(self) -> int:
        judged = any(verdict.ratio is not None for verdict in self.verdicts)
        return max(0 if judged else 2, *(verdict.code for verdict in self.verdicts))

    @property
    def score(self) -> float | None:
        ratios = [verdict.ratio for verdict in self.verdicts if verdict.ratio is not None]
        return geometric_mean(ratios) if ratios else None

    def _score_line(self) -> str:
        return "score (geometric mean of new/old): " + (f"{self.score:.3f}" if self.score else "-")

    def _differences(self, show: Callable[[str], str]) -> list[str]:
        return [f"{key} differs: {show(old)} in OLD, {show(new)} in NEW"
                for key, old, new in self.differences]

    def plain(self) -> str:
        width = max(len(printable(verdict.name)) for verdict in self.verdicts)
        heading = (f"interval ({self.confidence:.3%} each)" if self.confidence
                   else f"of {self.measure}")
        rows = [f"{printable(v.name):{width}}  {_ratio(v):>7}  {_interval(v):14}  "
                + printable(v.text) for v in self.verdicts]
        return "\n".join([*self._differences(printable),
                          f"{'benchmark':{width}}  new/old  {heading}", *rows, OUTCOMES[self.code],
                          self._score_line()])

    def markdown(self) -> str:
        def table(verdicts: list[Verdict]) -> list[str]:
            rows = [f"| {_code(v.name)} | {_ratio(v)} {_interval(v)} | {_code(v.text)} |"
                    for v in sorted(verdicts, key=lambda v: (-v.code, -(v.ratio or 0)))]
            return ["| benchmark | new/old | verdict |", "| --- | --- | --- |", *rows, ""]

        notable = [v for v in self.verdicts if v.text not in ("ok", "no work counters")]
        rest = [v for v in self.verdicts if v not in notable]
        lines = [f"### {self.measure.title()}: {OUTCOMES[self.code]}", ""]
        for difference in self._differences(_code):
            lines += [difference, ""]
        lines += table(notable) if notable else []
        if rest:
            lines += [f"<details><summary>{len(rest)} unchanged</summary>", "", *table(rest),
                      "</details>", ""]
        return "\n".join([*lines, f"**{self._score_line()}**"])

    def json(self) -> str:
        rows = [{"name": v.name, "ratio": v.ratio, "interval": v.interval, "verdict": v.text,
                 "code": v.code} for v in self.verdicts]
        return json.dumps({"measure": self.measure,
                           "confidence": self.confidence, "benchmarks": rows,
                           "differences": {key: {"old": old, "new": new}
                                           for key, old, new in self.differences},
                           "verdict": OUTCOMES[self.code], "code": self.code, "score": self.score})
