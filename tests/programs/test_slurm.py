"""The decisions of scripts/slurm-count, with sbatch and scontrol replaced by recorders."""

import os
import signal

from harness import NQUEENS, PATIENCE, ROOT, Argument, ProgramTest, read_checkpoint

SCRIPT = ROOT / "scripts/slurm-count"


class Slurm(ProgramTest):
    def setUp(self):
        super().setUp()
        self.calls = self.tmp / "calls"
        self.calls.touch()
        for name in ("sbatch", "scontrol"):
            (self.tmp / name).write_text(
                '#!/bin/sh\ncase "$*" in show*) echo "$SHOWN"; exit;; *--merge*) $REFUSE;; esac\n'
                f'echo {name} "$@" $SLURM_CPUS_PER_TASK >>{self.calls}\necho "77;b"\n')
            (self.tmp / name).chmod(0o755)
        self.env = {"PATH": f"{self.tmp}:{os.environ['PATH']}", "NQUEENS": str(NQUEENS),
                    "SLURM_ARRAY_JOB_ID": "77", "SLURM_ARRAY_TASK_ID": "1"}

    def shard(self, n, options=""):
        return (SCRIPT, "--shard", NQUEENS, str(n), self.dir, "2 90", Argument(options))

    def test_the_merge_follows_the_array_to_its_cluster(self):
        self.call(SCRIPT, "20", self.dir, "64", env=self.env)
        self.calls.write_text("")
        self.call(SCRIPT, "20", self.dir, "64 --time=10 -p big --mem=1G -M a,b --export=NONE",
                  env={**self.env, "NQUEENS_OPTIONS": "--engine join"})
        array, merge = self.calls.read_text().splitlines()
        self.assertRegex(array, f"--array=1-64 --requeue .*--time=10 .*{NQUEENS} .*--engine join$")
        self.assertRegex(merge, "afterany:77 .*--clusters=b --time=10 -p big --export=NONE /")
        self.assertIn("NQUEENS_NOTICE", self.call(SCRIPT, "--help").stdout)

    def test_the_merge_gets_what_it_needs_and_nothing_comes_from_an_outer_job(self):
        env = {**self.env, "NQUEENS_OPTIONS": "--unique", "SLURM_CPUS_PER_TASK": "1"}
        self.call(SCRIPT, "20", self.dir, "64 -C fast --wckey=k --gres gpu:1 --gpus=2", env=env)
        array, merge = self.calls.read_text().splitlines()
        self.assertRegex(array, "90 --unique$")
        self.assertRegex(merge, " -C fast --wckey=k --gres gpu:1 --gpus=2 .* --unique$")
        refused = self.call(SCRIPT, "20", self.dir, "64", env={**env, "REFUSE": "exit 1"}, code=1)
        self.assertIn("the shards are job 77", refused.stderr)

    def test_an_array_must_fit_the_cluster(self):
        self.assertIn("at most 1000", self.call(SCRIPT, "20 q 1001", env=self.env, code=2).stderr)
        self.call(SCRIPT, "20 q 1001", env={**self.env, "SHOWN": "MaxArraySize   = 5000"})

    def test_a_preempted_shard_is_left_to_slurm(self):
        self.env["SHOWN"] = "PreemptTime=2026-01-01T00:00:00"
        self.stopped(signal.SIGUSR1, 22)
        self.assertEqual(self.calls.read_text(), "")

    def stopped(self, number, *shard):
        before = len(self.files())
        job = self.start(*self.shard(*shard), env=self.env)
        self.wait_until(lambda: len(self.files()) > before)
        if shard[0] < 30:
            records = self.records()
            self.wait_until(lambda: self.records() > records)
        job.send_signal(number)
        errors = job.communicate(timeout=PATIENCE)[1]
        self.assertEqual(job.returncode, 75)
        return errors

    def test_only_the_time_limit_requeues(self):
        for number, calls in ((signal.SIGTERM, ""), (signal.SIGUSR1, "scontrol requeue 77_1\n")):
            self.stopped(number, 22)
            self.assertEqual(self.calls.read_text(), calls)

    def test_a_shard_that_saved_nothing_stops_and_says_what_it_needs(self):
        errors = self.stopped(signal.SIGUSR1, 30, "--engine join")
        self.assertRegex(errors, r"--array=1 --time=\d\d+ ")
        self.assertEqual(self.calls.read_text(), "")

    def test_a_shard_keeps_to_its_allocation(self):
        self.call(*self.shard(8), env={**self.env, "SLURM_CPUS_ON_NODE": "1"})
        self.assertEqual(read_checkpoint(self.files()[0])[0]["threads"], 1)
        self.call(*self.shard(9, "-j3 --memory 1G"), env={**self.env, "SLURM_MEM_PER_NODE": "9"})
        self.assertEqual(read_checkpoint(self.files()[1])[0]["threads"], 3)
        for memory in ({"SLURM_MEM_PER_NODE": "20"},
                       {"SLURM_MEM_PER_CPU": "10", "SLURM_CPUS_ON_NODE": "2"}):
            errors = self.call(*self.shard(30), env={**self.env, **memory}, code=2).stderr
            self.assertIn("cap of 18M", errors)

    def test_only_a_whole_total_is_written(self):
        for task, code in (("1", 75), ("2", 0)):
            self.call(*self.shard(8), env={**self.env, "SLURM_ARRAY_TASK_ID": task})
            errors = self.call(SCRIPT, "--merge", NQUEENS, self.dir, env=self.env, code=code).stderr
            self.assertEqual("--array=2\n" in errors, code != 0)
            self.assertEqual((self.dir / "total.txt").exists(), code == 0)
        self.assertEqual((self.dir / "total.txt").read_text(), "92\n")
