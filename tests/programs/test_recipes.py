"""The commands of docs/recipes.md, run as they are printed but for their sizes and times."""

import os
import re
import shutil
import unittest

from harness import BUILD, ROOT, TOTAL, Argument, ProgramTest
from test_mpi import ISOLATED

# Slurm's stand-in runs each task of a job at once, and srun starts two ranks.
SBATCH = """#!/bin/bash
tasks=1
while [[ $1 == -* ]]; do
  if [[ $1 == --array=1-* ]]; then tasks=${1#--array=1-}; fi
  shift
done
for task in $(seq "$tasks"); do SLURM_ARRAY_TASK_ID=$task "$@" >&2 || exit; done
echo 77
"""
SRUN = """#!/bin/bash
while [[ $1 == -* ]]; do shift; done
exec mpirun --oversubscribe --bind-to none -n 2 "$@"
"""
SMALLER = {
    r"\bn=30": "n=12",
    r"count 30 q30 16": "count 12 q30 3",
    r"count 30": "count 12",
    r"hub=hub:q30": "hub=../hub",
    r"pause=300": "pause=0.05",
    r"(--time-limit|--sample) 2m": r"\1 0.5s",
    r"bench --time-limit 12h": "bench",
    r"verify 0..18": "verify 0..9",
}


def recipe(title):
    """The blocks of commands under a heading."""
    text = (ROOT / "docs/recipes.md").read_text().split(f"## {title}\n")[1].split("\n## ")[0]
    for large, small in SMALLER.items():
        text = re.sub(large, small, text)
    return re.findall(r"```sh\n(.*?)```", text, re.S)


class Recipes(ProgramTest):
    def setUp(self):
        super().setUp()
        self.bin = self.tmp / "bin"
        self.bin.mkdir()
        for name, program in (("nqueens", BUILD / "bin/nqueens-model"),
                              ("nqueens-mpi", BUILD / "bin/nqueens-mpi-model"),
                              ("nqueens-slurm-count", ROOT / "scripts/slurm-count")):
            (self.bin / name).symlink_to(program)

    def stand_in(self, name, script):
        (self.bin / name).unlink(missing_ok=True)
        (self.bin / name).write_text(script)
        (self.bin / name).chmod(0o755)

    def paste(self, *blocks, machine="a", before=(), code=0):
        """Runs the blocks in one shell, which ends at the first command that fails."""
        (self.tmp / machine).mkdir(exist_ok=True)
        env = {**os.environ, "NQUEENS_MODEL_GPUS": "Model",
               "PATH": f"{self.bin}:{ROOT / 'scripts'}:{os.environ['PATH']}"}
        return self.call(*before, "bash -e -c", Argument("".join(blocks)), env=env,
                         cwd=self.tmp / machine, code=code).stdout

    @unittest.skipUnless(shutil.which("rsync"), "it needs rsync")
    def test_a_record_count_on_rented_machines(self):
        setup, estimate, count, confirm, publish = recipe("A record count on rented machines")
        self.assertEqual(self.paste(setup, estimate).count("GPU-seconds"), 2)

        # One machine leaves after a part of the work. The next must not do that part again.
        self.assertEqual(self.paste(setup, "count_here --shard 1/2"), "")
        self.assertEqual(self.paste(setup, count, machine="b"), f"{TOTAL[12]}\n")
        status, = self.json("status hub")
        self.assertEqual((status["fraction"], status["pieces_repeated"]), (1, 0))
        self.assertEqual(self.paste(setup, confirm), f"{TOTAL[12]}\n")

        (self.tmp / "b/b000170.txt").write_text("".join(f"{n} {TOTAL[n]}\n" for n in range(12)))
        self.assertRegex(self.paste(setup, publish, machine="b"), rf"\n12 .* {TOTAL[12]}  ok")
        self.assertIn("**computed twice**", (self.tmp / "hub/report.md").read_text())

    def test_gpus_under_slurm(self):
        self.stand_in("sbatch", SBATCH)
        self.stand_in("scontrol", "#!/bin/sh\n")
        self.paste(*recipe("GPUs under Slurm"))
        self.assertEqual((self.tmp / "a/q30/total.txt").read_text(), f"{TOTAL[12]}\n")
        self.assertRegex((self.tmp / "a/q30/report.md").read_text(), "(?s)GPUs.*computed twice")

    @unittest.skipUnless((BUILD / "bin/nqueens-mpi-model").exists(), "it needs MPI")
    def test_gpus_under_mpi(self):
        self.stand_in("srun", SRUN)
        by_mpirun, by_srun = recipe("GPUs under MPI")
        self.assertEqual(self.paste(by_mpirun, before=ISOLATED), f"{TOTAL[12]}\n" * 2)
        self.assertIn("**computed twice**", self.output("merge a/q30 --format report"))
        self.assertEqual(self.paste(by_srun, machine="b", before=ISOLATED), f"{TOTAL[12]}\n")

    @unittest.skipUnless((BUILD / "bin/nqueens-bench").exists(), "it needs nqueens-bench")
    def test_gating_a_compiler(self):
        """Two more builds would take too long, so each is only configured, and then given the
        program that has been built already. The work counters stand in for the times."""
        build, compare = recipe("Gating a compiler")
        build = re.sub(r"old=.*", "old=c++ new=g++", build)
        self.stand_in("cmake", f"""#!/bin/bash
            if [[ $1 == --preset ]]; then
              exec {shutil.which("cmake")} -S {ROOT} "$@" -DNQUEENS_CUDA=OFF >/dev/null
            fi
            grep -q "/$4.dir" "$2/compile_commands.json" && mkdir -p "$2/bin" &&
              ln -s {BUILD}/bin/"$4" "$2/bin"
            """)
        compared = self.paste(build, compare.strip() + " --work --filter count/join/n:1[0-4]")
        self.assertRegex(compared, r"count/join/n:14.* 1\.00")

    def with_scores(self, *scores):
        """A machine's speed decides no test, so the real bench's scores are overwritten."""
        self.stand_in("nqueens", f"""#!/bin/bash
            if [[ $1 != bench ]]; then exec {BUILD}/bin/nqueens "$@"; fi
            for time in 200ms 2s 20s; do
              lines=$({BUILD}/bin/nqueens "$@" --size 20 --time-limit $time) && break
            done || exit
            echo "$lines" | awk '
              BEGIN {{ split("{" ".join(map(str, scores))}", scores) }}
              {{ sub(/"score":[0-9.]*/, "\\"score\\":" scores[NR]); print }}'
            """)

    def test_gating_a_kernel(self):
        before, after = recipe("Gating a kernel")
        self.with_scores(1000, 1005, 995, 1002, 998)
        self.paste(before)
        old = self.tmp / "a/before.json"
        old.write_text(old.read_text().replace(os.uname().release, "1.0-old"))
        self.with_scores(900, 905, 895, 902, 898)
        self.assertRegex(self.paste(after, code=3), f"(?s)1.0-old.*{os.uname().release}.*SLOWER")

    def test_accepting_a_new_server(self):
        self.with_scores(1000, 1005, 995, 1002, 998)
        line = self.paste("nqueens bench --format json")
        fleet = [re.sub(r'"host":"[^"]*"', f'"host":"old{number}"', line) for number in range(3)]
        (self.tmp / "a/fleet.json").write_text("".join(fleet))
        self.assertIn("ok beside 3 of its model", self.paste(*recipe("Accepting a new server")))
