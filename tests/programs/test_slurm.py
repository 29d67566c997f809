"""The decisions of scripts/slurm-count, with sbatch and scontrol replaced by recorders."""

import os
import signal

from harness import NQUEENS, PATIENCE, ROOT, ProgramTest

SCRIPT = ROOT / "scripts/slurm-count"


class Slurm(ProgramTest):
    def setUp(self):
        super().setUp()
        self.calls = self.tmp / "calls"
        self.calls.touch()
        for name in ("sbatch", "scontrol"):
            (self.tmp / name).write_text(f'#!/bin/sh\necho {name} "$@" >>{self.calls}\necho 77\n')
            (self.tmp / name).chmod(0o755)
        self.env = {"PATH": f"{self.tmp}:{os.environ['PATH']}", "NQUEENS": str(NQUEENS),
                    "SLURM_ARRAY_JOB_ID": "77", "SLURM_ARRAY_TASK_ID": "1"}

    def test_the_merge_depends_on_the_array(self):
        self.call(SCRIPT, "20", self.dir, "64 --time=10", env=self.env)
        array, merge = self.calls.read_text().splitlines()
        self.assertRegex(array, "--array=1-64 --requeue .*--time=10")
        self.assertIn("--dependency=afterany:77", merge)

    def test_only_the_time_limit_requeues(self):
        for number, calls in ((signal.SIGTERM, ""), (signal.SIGUSR1, "scontrol requeue 77_1\n")):
            before = len(self.files())
            shard = self.start(SCRIPT, "--shard 22", self.dir, "2", env=self.env)
            self.wait_until(lambda: len(self.files()) > before)
            shard.send_signal(number)
            self.assertEqual(shard.wait(PATIENCE), 75)
            self.assertEqual(self.calls.read_text(), calls)

    def test_only_a_whole_total_is_written(self):
        for task, code in (("1", 75), ("2", 0)):
            self.call(SCRIPT, "--shard 8", self.dir, "2",
                      env={**self.env, "SLURM_ARRAY_TASK_ID": task})
            self.call(SCRIPT, "--merge", self.dir, env=self.env, code=code)
            self.assertEqual((self.dir / "total.txt").exists(), code == 0)
        self.assertEqual((self.dir / "total.txt").read_text(), "92\n")
