"""nqueens-mpi under a real mpirun, on loopback."""

import os
import signal
import subprocess
import unittest
from pathlib import Path

from harness import BUILD, PATIENCE, TOTAL, ProgramTest, read_checkpoint, words

os.environ.update(OMPI_ALLOW_RUN_AS_ROOT="1", OMPI_ALLOW_RUN_AS_ROOT_CONFIRM="1",
                  OMPI_MCA_btl="self,vader", OMPI_MCA_oob_tcp_if_include="lo", OMPI_MCA_pml="ob1",
                  OMPI_MCA_plm_rsh_agent="false")

# mpirun listens on every interface whatever it is told, so it gets a network of its own wherever
# the kernel allows one. A Path is passed on as one word.
ISOLATED = ("unshare --map-root-user --net sh -c", Path('ip link set lo up && exec "$@"'), "sh")
if subprocess.run(words([*ISOLATED, "true"]), capture_output=True).returncode != 0:
    ISOLATED = ()


def mpirun(ranks, binding="none", program="nqueens-mpi"):
    return (*ISOLATED, Path(os.environ.get("MPIEXEC") or "mpirun"),
            f"--oversubscribe --bind-to {binding} -n {ranks}", BUILD / "bin" / program)


class Mpi(ProgramTest):
    def test_it_prints_what_count_prints(self):
        for ranks, arguments in ((1, "count 12"), (5, "count 0..14"), (2, "count 15 --engine dfs"),
                                 (2, "count 12 --unique --format bfile"),
                                 (2, "count 6 --by-prefix 1"), (2, "count 13 --queen 4,2")):
            result = self.call(*mpirun(ranks), arguments)
            self.assertEqual((result.stdout, result.stderr), (self.output(arguments), ""))

    def test_every_rank_computes_into_its_own_file(self):
        run, ranks = self.running("count 23", 3)
        os.kill(ranks[0], signal.SIGTERM)
        run.communicate(timeout=PATIENCE)
        pieces = [record["piece"] for path in self.files() for record in read_checkpoint(path)[1:]]
        self.assertEqual((len(self.files()), len(pieces)), (3, len(set(pieces))))

    def test_ranks_shards_and_plain_runs_finish_one_another(self):
        self.nqueens("count 15 --engine dfs --shard 1/3 --checkpoint", self.dir)
        self.assertEqual(self.call(*mpirun(2), "count 15 --shard 2/3 --checkpoint",
                                   self.dir).stdout, "")
        self.refused("merge", self.dir, code=75, naming="--shard 3/3")
        self.assertEqual(self.output("count 15 --checkpoint", self.dir), f"{TOTAL[15]}\n")

    def running(self, arguments, ranks=2):
        """mpirun, and the processes of its ranks in order, once each has work on record."""
        run = self.start(*mpirun(ranks), arguments, "-j 1 --checkpoint", self.dir)
        self.wait_until(lambda: sum(p.read_bytes().count(b"\n") > 1 for p in self.files()) == ranks)
        children = Path(f"/proc/{run.pid}/task/{run.pid}/children").read_text().split()
        return run, sorted(map(int, children), key=lambda pid: b"COMM_WORLD_RANK=1" in Path(
            f"/proc/{pid}/environ").read_bytes())

    def test_what_a_killed_rank_recorded_is_not_redone(self):
        run, ranks = self.running("count 18 --engine dfs --simd portable")
        os.kill(ranks[1], signal.SIGKILL)
        self.assertEqual(run.communicate(timeout=PATIENCE)[0], "")
        self.assertNotEqual(run.returncode, 0)
        self.assertEqual(self.call(*mpirun(2), "count 18 --checkpoint", self.dir).stdout,
                         f"{TOTAL[18]}\n")
        files = [read_checkpoint(path) for path in self.files()]
        pieces = sorted(record["piece"] for file in files for record in file[1:])
        self.assertEqual(pieces, list(range(files[0][0]["pieces"])))

    def test_a_signal_to_any_ranks_saves_their_work(self):
        for name, chosen, naming in (("all", (1, 0), ""), ("one", (1,), "rank 1")):
            self.dir = self.tmp / name
            run, ranks = self.running("count 23")
            for rank in chosen:
                os.kill(ranks[rank], signal.SIGTERM)
            errors = run.communicate(timeout=PATIENCE)[1]
            self.assertEqual(run.returncode, 75)
            self.assertIn(f"unfinished: {self.records()} of", errors)
            self.assertIn(naming, errors)

    def test_a_frozen_rank_does_not_keep_a_job_from_stopping(self):
        for rank in (1, 0):
            self.dir = self.tmp / str(rank)
            run, ranks = self.running("count 23")
            os.kill(ranks[rank], signal.SIGSTOP)
            os.kill(ranks[1 - rank], signal.SIGUSR1)
            errors = run.communicate(timeout=PATIENCE)[1]
            self.assertEqual(run.returncode, 75)
            self.assertRegex(errors, f"rank {rank} .*has stopped answering")

    def test_a_rank_that_is_not_like_rank_0_is_named_and_adds_nothing(self):
        for fault, code, said in [("value", 1, "rank 1: it sent a value that is not a count"),
                                  ("nonsense", 1, "error: rank 1: "),
                                  ("plan", 2, "rank 1 on rogue has built another plan")]:
            errors = self.call(*mpirun(1), "count 25 -j 1 --checkpoint", self.dir, ": -n 1",
                               BUILD / "bin/rogue-rank", fault, code=code).stderr
            self.assertIn(said, errors)
        self.assertEqual({len(read_checkpoint(path)) for path in self.dir.glob("*rogue*.jsonl")},
                         {1})

    def test_each_gpu_of_each_rank_has_a_file(self):
        model = BUILD / "bin/nqueens-mpi-model"
        self.assertEqual(self.call("env NQUEENS_MODEL_GPUS=A,B", *mpirun(2, program=model),
                                   "count 12 --gpu --checkpoint", self.dir).stdout, "14200\n")
        self.assertEqual(sorted(read_checkpoint(path)[0]["gpu"] for path in self.files()),
                         list("AABB"))
        for gpus, code, said in (("A eager faulty=6 after=20", 3, "rank 1: GPU 0 (A, GPU-0)"),
                                 ("", 2, "rank 1: no GPU can be used")):
            count = f"count 16 --gpu --checkpoint {self.dir}"
            result = self.call(*mpirun(1, program=model), count, ": -n 1 env",
                               Path(f"NQUEENS_MODEL_GPUS={gpus}"), model, count, code=code)
            self.assertIn(said, result.stderr)
        self.assertEqual(len(self.findings("discard")), 1)

    def test_ranks_share_only_the_cards_that_they_have_in_common(self):
        model = BUILD / "bin/nqueens-mpi-model"
        count = "count 12 --gpu -j 1"

        def count_on(*names, code=0):
            first, second = (Path(f"NQUEENS_MODEL_GPUS=A memory=20 id={name}") for name in names)
            return self.call("env", first, *mpirun(1, program=model), count,
                             ": -n 1 env", second, model, count, code=code)

        self.assertIn("cap of 8M is too small", count_on("a", "a", code=2).stderr)
        self.assertEqual(count_on("a", "b").stdout, "14200\n")

    def test_the_time_limit_stops_every_rank(self):
        result = self.call(*mpirun(2), "count 25 -j 2 --time-limit 1s --checkpoint", self.dir,
                           code=75)
        self.assertIn(f"{self.records()} of", result.stderr)

    def test_an_error_is_said_once(self):
        for arguments in ("count 33", "count 20 --memory 1M", "count 8 --simd mmx", "list 8"):
            errors = self.call(*mpirun(3), arguments, code=2).stderr
            self.assertEqual(errors.count("nqueens: error"), 1, errors)

    @unittest.skipIf(os.cpu_count() < 2, "needs a core to leave idle")
    def test_it_warns_of_binding_to_one_core(self):
        self.assertIn("--bind-to none", self.call(*mpirun(1, "hwthread"), "count 8").stderr)
        one = f"taskset -c {min(os.sched_getaffinity(0))}"
        self.assertEqual(self.call(one, *mpirun(1), "count 8").stderr, "")
