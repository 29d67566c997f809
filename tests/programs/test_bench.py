"""nqueens-bench and bench-compare. Every time here is made up, so that none depends on a clock."""

import json
import random
import sys
from pathlib import Path

from harness import BUILD, ROOT, ProgramTest

sys.path.insert(0, str(ROOT / "scripts"))
from benchlib.ratios import t_quantile  # noqa: E402

BENCH = BUILD / "bin/nqueens-bench"
COMPARE = (Path(sys.executable), "-B", ROOT / "scripts/bench-compare")


class Bench(ProgramTest):
    def test_every_benchmark_is_right_and_described(self):
        report = json.loads(self.call(BENCH, "--benchmark_min_time=0.001 --benchmark_repetitions=1",
                                      "--benchmark_format=json").stdout)
        for key in ("cpu", "compiler", "flags", "commit"):
            self.assertTrue(report["context"][key])
        runs = {run["name"]: run for run in report["benchmarks"]}
        self.assertFalse([name for name, run in runs.items() if run.get("error_occurred")])
        self.assertEqual({name.split("/")[0] for name in runs}, {"count", "list", "kernel"})
        self.assertGreater(runs["count/join/n:16/threads:1/real_time"]["probes"], 0)


class Compare(ProgramTest):
    def report(self, name, times, repetitions=8, noise=0.01, host="one", **extra):
        jitter = random.Random(name)
        runs = [{"name": benchmark, "real_time": time * jitter.lognormvariate(0, noise),
                 "time_unit": "ms", **extra}
                for benchmark, time in times.items() for _ in range(repetitions)]
        (self.tmp / name).write_text(json.dumps({"context": {"host_name": host},
                                                 "benchmarks": runs}))
        return self.tmp / name

    def compare(self, new, *options, code):
        return self.call(*COMPARE, self.report("old", {"a": 10, "b": 20}), new, *options, code=code)

    def test_quantiles(self):
        for freedom, quantile in ((1, 12.706), (2, 4.303), (5, 2.571), (30, 2.042)):
            self.assertAlmostEqual(t_quantile(0.95, freedom), quantile, 3)

    def test_a_slowdown_must_be_over_the_threshold(self):
        self.compare(self.report("new", {"a": 10.3, "b": 15}), code=0)
        slower = self.report("new", {"a": 10, "b": 23})
        self.assertRegex(self.compare(slower, code=3).stdout, r"\nb +1\.1\d+ +\[.*\] +SLOWER")
        self.compare(slower, "--threshold 20%", code=0)

    def test_a_wrong_answer(self):
        wrong = self.report("new", {"a": 1, "b": 1}, error_occurred=True, error_message="wrong")
        self.assertIn("FAILED in NEW: wrong", self.compare(wrong, code=3).stdout)

    def test_what_cannot_be_judged(self):
        both = {"a": 10, "b": 20}
        self.assertIn("missing", self.compare(self.report("new", {"a": 10}), code=2).stdout)
        self.assertIn("too little", self.compare(self.report("new", both, 1), code=2).stdout)
        self.assertIn("too little", self.compare(self.report("new", both, 3, 0.5), code=2).stdout)
        for text in ("", "[]", '{"benchmarks": [{"name": "a", "real_time": 0}]}'):
            (self.tmp / "bad").write_text(text)
            self.assertEqual(self.compare(self.tmp / "bad", code=2).stderr.count("\n"), 1)

    def test_it_warns_when_the_machines_differ(self):
        other = self.report("new", {"a": 10, "b": 20}, host="two")
        self.assertIn("machines differ", self.compare(other, code=0).stderr)

    def test_executables_run_interleaved(self):
        for name, time in (("old", 10), ("new", 12)):
            report = self.report(f"{name}.json", {"a": time}, 1)
            (self.tmp / name).write_text(
                '#!/bin/sh\n'
                f'case $1 in *list*) echo a;; *) echo {name} >>order; cat {report};; esac')
            (self.tmp / name).chmod(0o755)
        self.call(*COMPARE, "old new --rounds 4", code=3)
        self.assertEqual((self.tmp / "order").read_text().split(), ["old", "new", "new", "old"] * 2)
