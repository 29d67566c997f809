"""What speaks against a value is never lost sooner than the value."""

import gzip
import os
import random
import resource
import shutil
import subprocess

from harness import NQUEENS, PATIENCE, ProgramTest, read_checkpoint, words, write_checkpoint

COUNT = "count 8 --block 1,3 --engine dfs"
RIGHT = 76


def compress(path):
    path.with_name(path.name + ".gz").write_bytes(gzip.compress(path.read_bytes()))
    path.unlink()


def move_below(path):
    (path.parent / "old").mkdir(exist_ok=True)
    path.rename(path.parent / "old" / path.name)


def damage(path):
    path.write_bytes(path.read_bytes().replace(b'":"', b'":"1', 3))


def cut_last_line(path):
    path.write_bytes(b"".join(path.read_bytes().splitlines(True)[:-1]))


class Planted(ProgramTest):
    def plant(self, name="q", piece=3):
        """A folder with one wrong piece, and old.csv, the record of it."""
        self.dir, self.piece = self.tmp / name, piece
        self.output(COUNT, "--checkpoint", self.dir)
        [self.file] = self.files()
        self.header, *records = read_checkpoint(self.file)
        write_checkpoint(self.file, [self.header, *(
            {**one, "value": str(int(one["value"]) + 5 * (one["piece"] == piece))}
            for one in records)])
        (self.tmp / "old.csv").write_text(self.output("merge --format pieces", self.dir))

    def find(self, *options, **more):
        return self.nqueens("audit", self.dir, f"--piece {self.piece}", *options, code=3, **more)

    def discard(self):
        self.output("discard", self.dir, "--file", self.header["file"])


class Cases(Planted):
    def test_a_finding_is_saved_unasked_and_beside_what_it_contradicts(self):
        for name, options in (("a", ""), ("b", "--save elsewhere")):
            self.plant(name)
            self.find(options)
            (self.tmp / f"{name}.link").symlink_to(self.file)
            for paths in (name, self.file, f"{name}.link"):
                self.refused("merge", paths, code=3, naming="saved audit")
            self.assertIn("DISPUTED", self.nqueens("status", name, code=3).stdout)

    def test_a_finding_against_a_record_is_saved_beside_it(self):
        self.plant()
        self.nqueens(f"audit old.csv --piece {self.piece}", code=3)
        self.refused("merge old.csv", code=3, naming="leave that record out")

    def test_a_finding_that_cannot_be_saved_says_so(self):
        self.plant()
        result = self.find(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)))
        self.assertIn("THE FINDING IS LOST", result.stderr)

    def test_an_audit_or_discard_that_cannot_be_read_means_no_total(self):
        for mishap in (compress, damage, cut_last_line, move_below):
            for ending in ("audit", "discard"):
                self.plant(f"{mishap.__name__}-{ending}")
                self.find() if ending == "audit" else self.discard()
                [finding] = self.dir.glob(f"*.{ending}")
                mishap(finding)
                code = 2 if mishap != move_below else 3 if ending == "audit" else 75
                self.refused("merge", self.dir, code=code,
                             naming=[] if code == 75 else finding.name)

    def test_an_audit_at_work_or_killed_stops_nothing(self):
        self.output(COUNT, "--shard 1/2 --checkpoint", self.dir)
        self.output("audit --sample 3 --save", self.dir, self.dir)
        [audit] = self.dir.glob("*.audit")
        header, *records = read_checkpoint(audit)
        del header["receipts"]
        write_checkpoint(audit, [header, *records])
        for size in (0, 50, -20):
            (self.dir / f"{size}.part.audit").write_bytes(audit.read_bytes()[:size])
        audit.unlink()
        self.assertEqual(self.output(COUNT, "--checkpoint", self.dir), f"{RIGHT}\n")

    def test_a_record_brings_back_nothing_that_was_discarded(self):
        self.plant()
        self.discard()
        self.refused("merge q old.csv", code=75, naming="discarded")
        self.file.unlink()
        self.refused("merge q old.csv", code=75, naming="discarded")
        self.output(COUNT, "--checkpoint q")
        self.assertEqual(self.output("merge -q q old.csv"), f"{RIGHT}\n")
        (self.dir / "new.csv").write_text(self.output("merge q --format pieces"))
        self.assertEqual(self.output("merge -q q/new.csv"), f"{RIGHT}\n")


class Property(Planted):
    def mishap(self, draw):
        """It never removes a finding, so a trace of one always remains."""
        files = sorted(path for path in self.dir.rglob("*") if path.is_file())
        path, kind = draw.choice(files), draw.randrange(8)
        if kind == 0:
            shutil.copy(path, path.with_name(f"copy{draw.randrange(99)}-{path.name}"[:99]
                                             + path.suffix))
        elif kind == 1:
            path.write_bytes(path.read_bytes()[:draw.randrange(path.stat().st_size + 1)])
        elif kind == 2:
            path.rename(path.with_name(path.name + draw.choice([".bak", "~", ".1"])))
        elif kind == 3:
            shutil.copy(self.tmp / "old.csv", self.dir)
        else:
            (compress, move_below, damage, cut_last_line)[kind - 4](path)

    def command(self, draw):
        work = sorted(map(str, [*self.dir.glob("*.jsonl"), *self.dir.glob("*.csv")]))
        subset = " ".join(draw.sample(work, draw.randint(min(1, len(work)), len(work))))
        return draw.choice([
            f"merge {self.dir}", f"merge {subset}", f"merge {self.dir} old.csv --format json",
            f"merge {subset} --format report", f"{COUNT} --checkpoint {self.dir}",
            f"count --checkpoint {self.dir}", f"audit {self.dir} --seed 1 --sample 3",
            f"discard {self.dir} --file {self.header['file']}",
            f"discard {self.dir} --file {self.header['file']} --piece {draw.randrange(9)}"])

    def test_no_command_gives_the_wrong_total_while_a_trace_remains(self):
        outcomes = set()
        for seed in range(int(os.environ.get("NQUEENS_HISTORIES", 60))):
            draw, history = random.Random(seed), []
            self.plant(f"q{seed}", draw.randrange(9))
            self.find(draw.choice(["", f"--save {self.dir}"]))
            for _ in range(10):
                if draw.random() < 0.3:
                    self.mishap(draw)
                history.append(self.command(draw))
                result = subprocess.run(words([NQUEENS, history[-1]]), capture_output=True,
                                        text=True, cwd=self.tmp, timeout=PATIENCE)
                outcomes.add(result.returncode)
                if result.returncode == 0 and not history[-1].startswith(("audit", "discard")):
                    total = rf'^{RIGHT}$|"count":"{RIGHT}"|\*\*{RIGHT}\*\*'
                    self.assertRegex(result.stdout, total, (seed, history))
        self.assertEqual(outcomes, {0, 2, 3, 75})
