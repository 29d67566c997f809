"""nqueens-bench and bench-compare. Every time here is made up, so that none depends on a clock."""

import json
import os
import random
import re
import signal
import sys
import unittest
from pathlib import Path

from harness import BUILD, NQUEENS, PATIENCE, ROOT, ProgramTest

sys.path.insert(0, str(ROOT / "scripts"))
from benchlib import fleet as judge, scores  # noqa: E402
from benchlib.ratios import t_quantile  # noqa: E402

BENCH = BUILD / "bin/nqueens-bench"
COMPARE = (Path(sys.executable), "-B", ROOT / "scripts/bench-compare")
PLOT = (*COMPARE[:2], ROOT / "scripts/bench-plot")
MATPLOTLIB = Path("/usr/lib/python3/dist-packages/matplotlib").exists()


class Score(ProgramTest):
    def test_a_sweep_has_a_row_for_each_thread_count_and_a_recommendation(self):
        sweep = "bench --size 20 --time-limit {} --sweep -j 3"
        result = self.in_time(sweep + " --format json")
        rows = [json.loads(line) for line in result.stdout.splitlines()]
        self.assertEqual([(row["threads"], row["bad_cpus"], row["score_version"]) for row in rows],
                         [(1, [], 2), (2, [], 2), (3, [], 2)])
        self.assertAlmostEqual(rows[2]["efficiency"], rows[2]["score"] / 3 / rows[0]["score"])
        self.assertRegex(self.in_time(sweep).stdout,
                         r"(?s)efficiency.*More threads.*--threads [123]\n$")
        if MATPLOTLIB:
            (self.tmp / "sweep.json").write_text(result.stdout)
            self.call(*PLOT, "sweep.json out")
            self.assertEqual([path.name for path in (self.tmp / "out").iterdir()], ["sweep.png"])

    def test_a_burn_in_reports_what_it_has_on_ctrl_c(self):
        process = self.start(NQUEENS, "bench --size 20 --time-limit 9h --progress --format json")
        self.assertIn("ETA", process.stderr.readline())
        self.wait_for_work(process, 1)
        process.send_signal(signal.SIGINT)
        row = json.loads(process.communicate(timeout=PATIENCE)[0])
        self.assertEqual((process.returncode, row["efficiency"]), (75, None))
        self.assertGreater(row["checked"], 0)

    def test_a_score_below_the_least_fails(self):
        self.in_time("bench --size 20 --time-limit {} --min-score 0.001")
        result = self.in_time("bench --size 20 --time-limit {} --min-score 1000000000", 3)
        self.assertIn("below --min-score", result.stderr)

    def test_repeats_give_a_line_each_with_the_kernel_and_the_compiler(self):
        result = self.in_time("bench --size 20 --time-limit {} --repeat 3 --format json")
        rows = [json.loads(line) for line in result.stdout.splitlines()]
        compiler = self.json("info")[0]["compiler"]
        self.assertEqual([(row["kernel"], row["compiler"]) for row in rows],
                         [(os.uname().release, compiler)] * 3)
        self.refused("bench --repeat 0", naming="--repeat")
        self.refused("bench --repeat 2 --sweep", naming="--sweep")

    def test_only_the_standard_sizes_are_scored(self):
        self.refused("bench --size 21", naming="20, 24, 28, 30")


class Fleet(ProgramTest):
    def night(self, name, hosts, day=1, **changes):
        rows = [{"n": 30, "threads": 64, "simd": "avx2", "score": score, "score_version": 2,
                 "wrong": 0, "host": host, "date": f"2026-03-{day:02}T02:00:00Z", **changes}
                for host, all_scores in hosts.items()
                for score in (all_scores if isinstance(all_scores, list) else [all_scores])]
        (self.tmp / name).write_text("".join(json.dumps(row) + "\r\n\n" for row in rows))
        return name

    def test_the_slow_host_is_named(self):
        old = self.night("old", {"a": 1000, "b": 2000})
        self.call(*COMPARE, old, self.night("new", {"a": 970, "b": 2500, "c": 5}))
        said = self.call(*COMPARE, old, self.night("new", {"a": 1000, "b": 1600}), code=3).stdout
        self.assertRegex(said, r"a/threads:64 +1\.000 +ok\nb/threads:64 +1\.250 +SLOWER")
        self.assertIn("missing", self.call(*COMPARE, old, self.night("new", {"a": 1000, "c": 1}),
                                           code=2).stdout)
        self.assertIn("WRONG", self.call(*COMPARE, old, self.night("new", {"a": 1000}, wrong=1),
                                         code=3).stdout)
        self.call(*COMPARE, self.night("old", {"a": 1000}), self.night("new", {"b": 900}), code=3)

    def test_repeated_scores_are_weighed_by_their_spread(self):
        steady = [1000, 1004, 996, 1002, 998]
        for old, new, code, said in (
                ([700, 1000, 1300, 800, 1200], [720, 930, 1310, 790, 1250], 2, "this much noise"),
                ([1000] * 5, [1000, 1001, 999, 400, 300], 3, "UNSTEADY: 2 of 5"),
                (steady, [1000, 1001, 999, 1000, 300], 2, "this much noise"),
                (steady, [995, 1001, 990, 1003, 985], 0, "ok"), (steady, [1000], 0, "ok"),
                (steady, [900, 905, 898, 910, 902], 3, "SLOWER"), (steady, [900], 3, "SLOWER"),
                ([1000], [900, 905, 898], 3, "SLOWER")):
            files = self.night("old", {"a": old}), self.night("new", {"a": new})
            self.assertIn(said, self.call(*COMPARE, *files, code=code).stdout)

    def test_a_new_host_is_judged_against_the_old_hosts_of_its_model(self):
        fleet = {"a": 1000, "b": 980}
        old = self.night("old", fleet, cpu="one model")
        for hosts, code, said in (({**fleet, "c": 700}, 3, "SLOWER than 2 of its model"),
                                  ({"c": 700}, 3, "SLOWER than 2"), ({"c": 970}, 0, "ok beside 2")):
            new = self.night("new", hosts, cpu="one model")
            self.assertIn(said, self.call(*COMPARE, old, new, code=code).stdout)
        self.assertIn("none of its model",
                      self.call(*COMPARE, old, self.night("new", {"c": 9}, cpu="x"), code=2).stdout)

    def test_it_says_what_differs(self):
        old = self.night("old", {"a": 1000}, kernel="6.1", compiler="GNU 12")
        new = self.night("new", {"a": 1000}, kernel="6.12", compiler="GNU 12")
        for form in ("plain", "markdown", "json"):
            said = self.call(*COMPARE, old, new, "--format", form).stdout
            self.assertRegex(said, r"kernel.*6\.1\b.*6\.12")
            self.assertNotIn("compiler", said)

    def test_a_noisy_fleet_is_quiet_until_a_host_drops(self):
        noise = random.Random(37)

        def night(hosts, drop=0):
            return [scores.Run(f"h{i}", None, 2, 30, 64, "avx2", f"model {i % 3}", "",
                               (1000 + 700 * (i % 3)) * noise.gauss(1, 0.015)
                               * (1 - drop * (i == 7)), 0) for i in range(hosts)]

        def alarms(hosts, drop=0):
            return [one.name for one in judge.compare(night(hosts), night(hosts, drop), 1.05, ".")
                    if one.code]

        for hosts in (100, 12):
            self.assertLess(sum(bool(alarms(hosts)) for _ in range(400)), 20)
            self.assertGreater(sum("h7/threads:64" in alarms(hosts, 0.15) for _ in range(100)), 90)

    def test_a_host_far_below_its_peers_is_named_and_so_is_a_whole_fleet_that_slows(self):
        fleet = {f"h{i}": 1000 + 9 * i for i in range(8)}
        night = self.night("old", {**fleet, "weak": 600}, cpu="one model")
        said = self.call(*COMPARE, night, night, code=3).stdout
        self.assertEqual(re.findall(r"(\w+)/.* (\d+%) BELOW", said), [("weak", "42%")])
        slower = self.night("new", {host: score / 1.07 for host, score in fleet.items()})
        said = self.call(*COMPARE, self.night("old", fleet), slower, code=3).stdout
        self.assertEqual(said.count("SLOWER"), 8)

    def test_scores_of_different_work_are_refused(self):
        old = self.night("old", {"a": 1000})
        for change, cause in (({"score_version": 1}, "score_version"), ({"n": 28}, "size"),
                              ({"score_version": 3}, "2 and 3"), ({"gpu": "T4"}, "devices"),
                              ({"threads": 32}, "threads"), ({"score": "fast"}, "line 1")):
            new = self.night("new", {"a": 1000}, **change)
            self.assertIn(cause, self.call(*COMPARE, old, new, code=2).stderr)

    @unittest.skipUnless(MATPLOTLIB, "needs matplotlib")
    def test_a_history_has_a_line_for_each_host(self):
        def picture(hosts):
            nights = [self.night(f"day{day}", hosts, day) for day in (1, 2)]
            self.call(*PLOT, "--history", *nights, "out")
            return (self.tmp / "out/history.png").read_bytes()

        self.assertNotEqual(picture({"$a": 1000, "_b": 900}), picture({"$a": 1000, "_b": 500}))


class Bench(ProgramTest):
    def test_what_would_take_long_is_left_out_and_named(self):
        result = self.call(BENCH, "--largest=27 --threads=1 --benchmark_list_tests")
        for name, kept in (("colour/n:20", True), ("colour/n:27", False), ("dfs/n:20", False)):
            self.assertEqual((name in result.stdout, name in result.stderr), (kept, not kept))

    def test_every_benchmark_is_right_and_described(self):
        report = json.loads(self.call(BENCH, "--benchmark_min_time=0.001 --benchmark_repetitions=1",
                                      "--benchmark_format=json").stdout)
        for key in ("cpu", "compiler", "flags", "commit"):
            self.assertTrue(report["context"][key])
        runs = {run["name"]: run for run in report["benchmarks"]}
        self.assertFalse([name for name, run in runs.items() if run.get("error_occurred")])
        self.assertEqual({name.split("/")[0] for name in runs},
                         {"count", "list", "piece", "kernel"})
        self.assertGreater(runs["count/join/n:16/threads:1/real_time"]["probes"], 0)

    def test_thread_counts_and_strict_json(self):
        shown = self.call(BENCH, "--threads=3,5 --benchmark_filter=^list/n:14 --benchmark_out=out",
                          "--benchmark_repetitions=2 --benchmark_format=json").stdout
        for text in (shown, (self.tmp / "out").read_text()):
            runs = json.loads(text, parse_constant=self.fail)["benchmarks"]
            self.assertEqual({run["run_name"].split("/")[2] for run in runs},
                             {"threads:1", "threads:3", "threads:5"})
        self.assertIn("--threads", self.call(BENCH, "--threads=2,x", code=2).stderr)

    def test_a_build_does_the_same_work_as_itself(self):
        report = json.loads(self.call(*COMPARE, BENCH, BENCH, "--work --format json",
                                      r"--filter n:1[56]/threads:\d/real").stdout)
        self.assertEqual({row["ratio"] for row in report["benchmarks"]}, {1})
        self.assertIn("matches none", self.call(*COMPARE, BENCH, BENCH, "--filter=nil",
                                                code=2).stderr)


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
        row = '{"benchmarks": [{"name": "a", "real_time": %s}]}'
        for text in ("", "[]", "[" * 10**6, row % 0, row % ("9" * 400),
                     row % '1, "time_unit": "h\\n"'):
            (self.tmp / "bad").write_text(text)
            self.assertEqual(self.compare(self.tmp / "bad", code=2).stderr.count("\n"), 1)

    def test_work_is_gated_on_one_repetition(self):
        old = self.report("old", {"a": 10}, 1, boards=100, probes=0)
        for boards, probes, code in ((105, 0, 0), (50, 0, 0), (106, 0, 3), (100, 1, 3),
                                     (0, 0, 2)):
            new = self.report("new", {"a": 99}, 1, boards=boards, probes=probes)
            self.call(*COMPARE, "--work", old, new, code=code)
        self.call(*COMPARE, "--work", old, self.report("new", {"a": 10}), code=2)
        olds = self.report("old", {"a": 10, "b": 10}, 1, boards=100)
        report = json.loads(olds.read_text())
        del report["benchmarks"][1]["boards"]
        (self.tmp / "new").write_text(json.dumps(report))
        self.assertIn("boards is missing", self.call(*COMPARE, "--work old new", code=2).stdout)

    def test_aggregates_are_enough_and_complexity_rows_are_passed_over(self):
        rows = [{"name": f"a_{kind}", "run_name": name, "run_type": "aggregate", "repetitions": 9,
                 "aggregate_name": kind, "real_time": time, "time_unit": "ms"}
                for name, kind, time in (("a", "mean", 15), ("a", "stddev", 0.1), ("f", "BigO", 0))]
        (self.tmp / "new").write_text(json.dumps({"benchmarks": rows}))
        self.assertIn("SLOWER", self.compare("new", "--filter=-b", code=3).stdout)
        self.call(*COMPARE, "new new")

    def test_baselines_are_pooled(self):
        olds = [self.report(f"old{i}", {"a": 10}, 1) for i in range(6)]
        self.call(*COMPARE, *olds, self.report("new", {"a": 13}), code=3)

    def test_every_format_ends_with_the_score_and_keeps_names_text(self):
        name = "a|`\x1b\n\u202e<b>"
        files = [self.report(file, {name: a, "b": b}, noise=0, host="\x1b" + file)
                 for file, a, b in (("old", 10, 10), ("new", 40, 10))]
        for form in ("plain", "markdown", "json"):
            result = self.call(*COMPARE, *files, "--format", form, code=3)
            self.assertRegex(result.stdout, r"score.*: (2\.0|1\.9999)\d*(\*\*|})?\n$")
            self.assertNotRegex(result.stdout + result.stderr, "[\x1b\u202e]")
            if form == "markdown":
                self.assertIn("| `a\\|'???<b>` | 4.000 ", result.stdout)

    @unittest.skipUnless(MATPLOTLIB, "needs matplotlib")
    def test_plots(self):
        times = {f"count/dfs/n:{n}/threads:1/real_time": n for n in (8, 9)}
        files = [self.report(name, times) for name in ("one", "two")]
        self.assertIn("no speedup.png", self.call(*PLOT, *files, "out").stderr)
        self.call(*PLOT, *files, "out --history")
        self.assertEqual(sorted(path.name for path in (self.tmp / "out").iterdir()),
                         ["history.png", "time.png"])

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
