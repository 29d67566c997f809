"""Once a wrong piece has been found, no way of naming or moving the files brings its total back."""

import gzip
import lzma
import os
import random
import resource
import shutil
import subprocess
import tempfile
from pathlib import Path

from harness import NQUEENS, PATIENCE, ProgramTest, read_checkpoint, words, write_checkpoint

COUNT = "count 8 --block 1,3 --engine dfs"
RIGHT = 76


def compress(path):
    path.with_name(path.name + ".gz").write_bytes(gzip.compress(path.read_bytes()))
    path.unlink()


def pack_otherwise(path):
    path.with_name(path.name + ".xz").write_bytes(lzma.compress(path.read_bytes()))
    path.unlink()


def compress_and_cut(path):
    path.with_name(path.name + ".gz").write_bytes(gzip.compress(path.read_bytes())[:-30])
    path.unlink()


def move_below(path):
    (path.parent / "old").mkdir(exist_ok=True)
    path.rename(path.parent / "old" / path.name)


def move_behind_a_link(path):
    top = next(folder for folder in path.parents if (folder / "outside").exists())
    outside = Path(tempfile.mkdtemp(dir=top / "outside"))
    path.rename(outside / path.name)
    (path.parent / outside.name).symlink_to(outside)


def rename(path):
    path.rename(path.with_name(f"x{len(list(path.parent.iterdir()))}{len(path.name)}.audit.txt"))


def damage(path):
    path.write_bytes(path.read_bytes().replace(b'":"', b'":"1', 3))


def cut_last_line(path):
    path.write_bytes(b"".join(path.read_bytes().splitlines(True)[:-1]))


class Planted(ProgramTest):
    def plant(self, name="q", piece=3):
        """A folder with one wrong piece, and old.csv, the record of it."""
        self.dir, self.piece = self.tmp / name, piece
        (self.tmp / "outside").mkdir(exist_ok=True)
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

    def each_finding(self, mishap):
        for ending, code in (("audit", 3), ("discard", 75)):
            self.plant(f"{mishap.__name__}-{ending}")
            self.find() if ending == "audit" else self.discard()
            [finding] = self.findings(ending)
            mishap(finding)
            yield finding, code

    def test_an_audit_or_discard_that_cannot_be_read_means_no_total(self):
        for mishap in (pack_otherwise, compress_and_cut, damage, cut_last_line):
            for finding, _ in self.each_finding(mishap):
                self.refused("merge", self.dir, naming=finding.name)

    def test_it_counts_under_any_name_and_anywhere_below_the_folder(self):
        for mishap in (compress, move_below, move_behind_a_link, rename):
            for _, code in self.each_finding(mishap):
                for named in (self.dir, self.file):
                    self.refused("merge", named, code=code, naming="run: ")

    def test_a_copy_of_the_work_takes_it_along(self):
        def nothing(_):
            pass

        for _, code in self.each_finding(nothing):
            self.shell(f"mkdir r{code} && cp {self.dir}/*.jsonl r{code}")
            self.nqueens(f"merge r{code}", code=code)

    def test_an_audit_of_links_is_saved_where_the_files_lie(self):
        self.plant()
        self.shell("mkdir links && ln -s $PWD/q/*.jsonl links")
        self.nqueens(f"audit links --piece {self.piece}", code=3)
        for named in ("q", "links"):
            self.nqueens("merge", named, code=3)

    def test_a_run_that_disagrees_counts_even_if_it_is_not_named_or_is_packed(self):
        self.plant()
        self.output(COUNT, "--checkpoint right")
        [right] = (self.tmp / "right").iterdir()
        right = right.rename(self.dir / right.name)
        self.refused("merge", self.file, code=3, naming=right.name)
        compress(right)
        self.refused("merge q", code=3, naming=right.name)
        pack_otherwise(right.with_name(right.name + ".gz"))
        self.refused("merge q", naming=right.name)

    def test_a_part_that_cannot_be_opened_means_no_total(self):
        self.output(COUNT, "--checkpoint", self.dir)
        (self.dir / "disk").symlink_to("unmounted")
        self.refused("merge", self.dir, naming="disk")
        (self.dir / "disk").unlink()
        (self.dir / "locked").mkdir(mode=0)
        self.tmp.chmod(0o755)
        as_user = {"user": 65534} if os.geteuid() == 0 else {}
        program = shutil.copy(NQUEENS, self.tmp)
        self.assertIn("locked", self.call(program, "merge", self.dir, code=2, **as_user).stderr)

    def test_strangers_are_passed_over(self):
        self.output(COUNT, "--checkpoint", self.dir)
        for name, text in (("site.auditor.pdf", b"%PDF\0\xff"), ("q.audit.log", b"all agree\n"),
                           ("notes.gz", gzip.compress(b"mine")[:-3]), ("long", b"x" * 2 ** 21),
                           ("._a.audit.jsonl", b"\0\5"), ("out.json", b'{"n": 8}\n')):
            (self.dir / name).write_bytes(text)
        os.mkfifo(self.dir / "pipe")
        (self.dir / ".#notes").symlink_to("editor.123")
        (self.dir / "loop").symlink_to(self.dir)
        self.assertEqual(self.output("merge -q", self.dir), f"{RIGHT}\n")
        self.assertEqual(self.output(COUNT, "--checkpoint", self.dir), f"{RIGHT}\n")

    def test_a_named_file_chooses_its_count(self):
        self.output("count 8..9 --checkpoint", self.dir)
        self.assertEqual(self.output("merge", self.files()[1]), "352\n")

    def test_a_record_outside_a_checkpoint_is_read_with_the_findings_beside_it_alone(self):
        self.plant()
        self.assertIn("void", self.find().stderr)
        self.assertEqual(self.output("merge -q old.csv"), f"{RIGHT + 5}\n")
        shutil.copy(self.findings("audit")[0], self.tmp / "any name")
        self.nqueens("merge old.csv", code=3)

    def test_a_record_does_not_outweigh_a_discard_of_an_incomplete_folder(self):
        self.plant()
        shutil.copy(self.tmp / "old.csv", self.dir)
        write_checkpoint(self.file, read_checkpoint(self.file)[:2])
        self.discard()
        self.file.unlink()
        self.refused("merge q/old.csv", code=75, naming="void")

    def test_an_audit_at_work_or_killed_stops_nothing(self):
        self.output(COUNT, "--shard 1/2 --checkpoint", self.dir)
        self.output("audit --sample 3 --save", self.dir, self.dir)
        [audit] = self.findings("audit")
        header, *records = read_checkpoint(audit)
        del header["receipts"]
        write_checkpoint(audit, [header, *records])
        for size in (0, 50, -20):
            (self.dir / f"{size}.part.audit.jsonl").write_bytes(audit.read_bytes()[:size])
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
        if not files:
            return  # all have been moved behind links
        path, kind = draw.choice(files), draw.randrange(12)
        if kind in (1, 6, 7, 9, 10, 11) and path.suffix != ".jsonl":
            return  # under a stranger's name, a cut or damaged file may leave no trace
        if kind == 9 and path.stat().st_size < 30:
            return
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
            (compress, move_below, damage, cut_last_line, move_behind_a_link, rename,
             pack_otherwise, compress_and_cut)[kind - 4](path)

    def command(self, draw):
        work = sorted(map(str, [*self.dir.glob("*.jsonl"), *self.dir.glob("*.csv")]))
        subset = " ".join(draw.sample(work, draw.randint(min(1, len(work)), len(work))))
        links = Path(tempfile.mkdtemp(dir=self.tmp))
        for path in self.dir.glob("n8-*.jsonl"):
            if path.suffixes == [".jsonl"]:
                (links / path.name).symlink_to(path)
        # A record is outside the checkpoint if all the work has been moved below it.
        if not self.files():
            subset = self.dir
        return draw.choice([
            f"merge {links}", f"audit {links} --piece {self.piece}",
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
                    self.assertRegex(result.stdout, total, (seed, history, *self.dir.rglob("*")))
        self.assertEqual(outcomes, {0, 2, 3, 75})
