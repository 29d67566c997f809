"""--gpu, through the whole program with a model in place of the driver."""

import json
import os
import signal
import unittest

from harness import BUILD, NQUEENS, PATIENCE, TOTAL, ProgramTest, read_checkpoint

MODEL = BUILD / "bin/nqueens-model"
BOARD = "count 12 --block 1,3"


def having(gpus):
    """tests/gpu/model/device.hpp defines the words."""
    return {**os.environ, "NQUEENS_MODEL_GPUS": gpus}


class Modelled(ProgramTest):
    def gpu(self, gpus, *arguments, **options):
        return self.call(MODEL, *arguments, "--gpu", env=having(gpus), **options)

    def rows(self, gpus, *arguments):
        lines = self.gpu(gpus, *arguments, "--format json").stdout.splitlines()
        return list(map(json.loads, lines))

    def test_each_command_prints_what_the_cpu_does(self):
        for command in ("count 0..12", "11", "count 11 --engine colour@1 --block 3,4",
                        "count 9 --by-prefix 1", "count 12 --unique", "verify 8..11",
                        "count 14 --engine colour@3 --piece 3..5"):
            self.assertEqual(self.gpu("A,B popc", command).stdout, self.output(command), command)
        [row] = self.rows("A,A", "count 12")
        self.assertEqual((row["engine"], row["gpu"]), ("colour", "A"))
        self.assertGreater(row["gpu_seconds"], 0)
        [row] = self.json("count 12")
        self.assertEqual((row["gpu"], row["gpu_seconds"]), (None, None))

    def test_it_never_falls_back_to_the_cpu(self):
        for gpus, command, cause in (("", "count 8", "no device"), ("A old", "8", "older than"),
                                     ("A", "count 8 --engine dfs", "dfs engine has no GPU code"),
                                     ("A", "verify 8 --engine join", "no GPU code"),
                                     ("A", "count 8 --symmetry half-turn", "no GPU code"),
                                     ("A", "count 20 --gpu-memory 1M", "the least that would do")):
            result = self.gpu(gpus, command, code=2)
            self.assertIn(cause, result.stderr)
            self.assertEqual((result.stdout, result.stderr.count("\n")), ("", 1))
        for fault in ("old", "busy", "full"):
            result = self.gpu(f"A {fault},B", "count 12")
            self.assertEqual(result.stdout, f"{TOTAL[12]}\n")
            self.assertRegex(result.stderr, "GPU 0 .A, GPU-0.* left out|left out.* GPU 0 .A, GPU-0")
            self.gpu(f"A {fault}", "count 12", code=2)
        self.refused("count 8 --gpu-memory 1G", naming="needs --gpu")

    def test_info_lists_the_gpus(self):
        info = json.loads(self.call(MODEL, "info --format json", env=having("A,B old")).stdout)
        self.assertEqual([(gpu["name"], gpu["memory"], gpu["usable"]) for gpu in info["gpus"]],
                         [("A", 4 << 30, True), ("B", 4 << 30, False)])

    def test_gpus_and_cpus_share_a_folder_and_audit_each_other(self):
        self.gpu("A,B", "count 13 --shard 1/2 -j 1 --checkpoint", self.dir)
        headers = [read_checkpoint(path)[0] for path in self.files()]
        self.assertEqual(sorted((one["gpu"], one["gpu_id"]) for one in headers),
                         [("A", "GPU-0"), ("B", "GPU-1")])
        self.assertTrue(all(len(read_checkpoint(path)) > 1 for path in self.files()))
        self.assertIn("all agree", self.output("audit --sample 200", self.dir))
        self.assertEqual(self.output("count 13 --checkpoint", self.dir), f"{TOTAL[13]}\n")
        self.assertCountEqual([run["gpu"] for run in self.json("status", self.dir)[0]["runs"]],
                              ["A", "B", None])
        self.output("discard", self.dir, "--file", headers[0]["file"])
        self.nqueens("merge", self.dir, code=75)
        self.assertEqual(self.gpu("C", "count 13 --checkpoint", self.dir).stdout, f"{TOTAL[13]}\n")

    def test_a_pool_of_a_gpu_and_a_cpu(self):
        run = self.start(MODEL, "count 16 --gpu -j 1 --checkpoint", self.dir, env=having("A eager"))
        self.wait_until(lambda: self.records() > 0)
        self.assertEqual(self.output("count 16 --checkpoint", self.dir), f"{TOTAL[16]}\n")
        self.assertEqual(run.communicate(timeout=PATIENCE)[0], f"{TOTAL[16]}\n")

    def test_no_value_is_given_without_a_self_test_after_it(self):
        for gpus, command in (("A lazy faulty=6 after=100", BOARD),
                              ("A lazy faulty=6 after=6", "count 12 --engine colour@2 --piece 5"),
                              ("A,B faulty=0", BOARD + " --checkpoint q")):
            result = self.gpu(gpus, command, "-j 1", code=3)
            self.assertRegex(result.stderr, r"GPU . \(., GPU-.\) has failed its self-test")
            self.assertEqual(result.stdout, "")

    def test_no_receipt_is_written_without_a_self_test_after_it(self):
        self.gpu("A lazy faulty=6 after=100", BOARD, "--checkpoint", self.dir, code=3)
        self.assertEqual(self.records(), 0)

    def test_a_failed_self_test_sets_aside_all_that_its_card_has_done(self):
        self.gpu("A,B", "count 12 13 --block 1,3 --shard 1/4 --checkpoint", self.dir)
        self.gpu("A", BOARD, "--checkpoint late")
        self.gpu("A faulty=0", "count 11 --checkpoint", self.dir, code=3)
        for path in (self.tmp / "late").iterdir():
            path.rename(self.dir / path.name)
        of_card = {header["file"] for header, *receipts in map(read_checkpoint, self.files())
                   if receipts and header["gpu"] == "A"}
        self.assertEqual({one["file"] for row in self.json("status", self.dir)
                          for one in row["set_aside"]}, of_card)
        for command, code in (("status", 0), ("merge --format report", 75)):
            self.assertRegex(self.nqueens(command, self.dir, code=code).stdout,
                             "GPU-0.* failed a self-test")
        self.assertEqual(self.gpu("A", BOARD, "--checkpoint", self.dir).stdout, "13035\n")

    def test_two_gpus_of_a_pool_do_not_wait_for_each_others_self_tests(self):
        runs = [self.start(MODEL, "count 13 --gpu -j 1 --checkpoint", self.dir,
                           env=having(f"A lazy id={name}")) for name in "ab"]
        for run in runs:
            self.assertEqual(run.communicate(timeout=PATIENCE)[0], f"{TOTAL[13]}\n")

    def test_a_lost_or_hung_gpu_ends_the_run_with_its_pieces_saved(self):
        for fault, said in (("lost", "has failed"), ("hung", "has hung")):
            self.dir = self.tmp / fault
            result = self.gpu(f"A eager {fault} after=200", "count 13 --checkpoint", self.dir,
                              code=1)
            self.assertIn(f"GPU 0 (A, GPU-0) {said}", result.stderr)
            self.assertGreater(self.records(), 10)
            self.assertEqual(self.output("count 13 --checkpoint", self.dir), f"{TOTAL[13]}\n")

    def test_signals_and_time_limits_stop_even_a_frozen_gpu(self):
        gpus = "A eager frozen after=200"
        run = self.start(MODEL, "count 13 --gpu --checkpoint", self.dir, env=having(gpus))
        self.wait_until(lambda: self.records() > 10)
        run.send_signal(signal.SIGTERM)
        self.assertIn("unfinished", run.communicate(timeout=PATIENCE)[1])
        self.assertEqual(run.returncode, 75)
        self.gpu("A", "count 30 --time-limit 1s --checkpoint", self.dir, code=75)

    def test_estimates_and_scores_are_for_each_model(self):
        rows = self.rows("A,B,A", "estimate 12 --time-limit 1s -j 3")
        self.assertEqual([(row["gpu"], row["threads"]) for row in rows], [("A", 2), ("B", 1)])
        for row in rows:
            self.assertAlmostEqual(row["gpu_seconds"], row["core_seconds"])
        self.assertIn("on one A", self.gpu("A", "estimate 12 --time-limit 1s").stdout)
        self.assertIn("failed its self-test", self.gpu("A faulty=6", "bench", code=3).stderr)

    def test_bench_checks_the_values_of_a_gpu(self):
        run = self.start(MODEL, "bench --size 20 --gpu -j 1 --time-limit 1h --format json",
                         env=having("A faulty=6 after=7"))
        self.assertIn("GPU 0 (A, GPU-0) gave", run.stderr.readline())
        run.send_signal(signal.SIGTERM)
        row = json.loads(run.communicate(timeout=PATIENCE)[0])
        self.assertEqual((run.returncode, row["gpu"], row["wrong"]), (3, "A", row["checked"]))


class Shipped(ProgramTest):
    def test_it_has_no_model(self):
        self.assertNotIn(b"NQUEENS_MODEL_GPUS", NQUEENS.read_bytes())
        self.assertIn(b"NQUEENS_MODEL_GPUS", MODEL.read_bytes())

    def test_only_gpu_and_info_touch_the_driver(self):
        def loads_driver(command, code=0):
            result = self.nqueens(command, code=code, env={**os.environ, "LD_DEBUG": "files"})
            return "libcuda" in result.stderr

        self.assertFalse(loads_driver("count 12") or loads_driver("estimate 12 --time-limit 0.1s"))
        self.assertEqual(loads_driver("info"), self.json("info")[0]["gpu_built_in"])

    def test_it_counts_on_a_card_or_says_why_not(self):
        if not any(gpu["usable"] for gpu in self.json("info")[0]["gpus"]):
            self.refused("count 12 --gpu", naming="no GPU can be used: ")
            raise unittest.SkipTest("there is no card")
        self.assertEqual(self.output("count 19..22 --gpu"),
                         "".join(f"{n} {TOTAL[n]}\n" for n in range(19, 23)))
