"""status, the published record, and what a real cluster leaves in a folder."""

import csv
import gzip
import json
import re
import signal
import sys
import time
from collections import Counter
from itertools import product
from pathlib import Path

from harness import (NQUEENS, PATIENCE, ROOT, TOTAL, Argument, ProgramTest, read_checkpoint,
                     write_checkpoint)

CHECK = (Path(sys.executable), ROOT / "scripts/check-record")


class Status(ProgramTest):
    def states(self):
        [row] = self.json("status", self.dir)
        return {run["shard"]: run["state"] for run in row["runs"]}

    def test_runs_are_running_ended_or_stalled(self):
        self.nqueens("count 21 --shard 1/2000 --checkpoint", self.dir)
        run = self.start(NQUEENS, "count 21 -j 1 --shard 2/2 --checkpoint", self.dir)
        self.wait_until(lambda: self.records() > 100)
        run.send_signal(signal.SIGSTOP)
        [row] = self.json("status", self.dir)
        self.assertEqual((row["n"], row["plan"], row["pieces"]), (21, "colour", 40009))
        self.assertTrue(0 < row["fraction"] < 1 and row["fraction_per_hour"] > 0)
        self.assertEqual(self.states(), {1: "ended", 2: "running"})
        run.kill()
        run.wait()
        [heartbeat] = self.dir.glob("*.running")
        write_checkpoint(heartbeat, [{**read_checkpoint(heartbeat)[0], "time": time.time() - 1000}])
        self.assertRegex(self.output("status", self.dir), r"2/2 .* 17 min ago +stalled")

    def test_a_run_in_a_long_piece_is_not_stalled(self):
        self.start(NQUEENS, "count 30 --engine dfs -j 1 --checkpoint", self.dir)
        self.wait_until(lambda: list(self.dir.glob("*.running")))
        [heartbeat] = self.dir.glob("*.running")
        times = set()
        self.wait_until(lambda: times.update(re.findall(r'"time":([\d.]+)', heartbeat.read_text()))
                        or len(times) > 2)
        self.assertEqual(self.states(), {None: "running"})
        self.assertEqual(self.records(), 0)

    def test_a_slow_host_shows_and_watch_repeats(self):
        for shard in (1, 2, 3):
            self.nqueens(f"count 10 --shard {shard}/3 --checkpoint", self.dir)
        for path in self.files():
            header, *records = read_checkpoint(path)
            elapsed = 50 if header["shard"] == 2 else 10
            write_checkpoint(path, [header, *({**r, "elapsed": elapsed} for r in records)])
        [row] = self.json("status", self.dir)
        self.assertEqual([run["speed"] < 0.4 for run in row["runs"]], [False, True, False])
        watch = self.start(NQUEENS, "status --watch --format json", self.dir)
        self.assertEqual([json.loads(watch.stdout.readline())["fraction"] for _ in "12"], [1, 1])


class Record(ProgramTest):
    def record(self, what, folder, shards=1):
        for shard in range(shards, 0, -1):
            self.nqueens("count", what, f"--shard {shard}/{shards} --checkpoint", folder)
        return self.output("merge -q --format pieces", folder)

    def values(self, n, engine):
        rows = csv.DictReader(self.record(f"{n} --engine {engine}", f"{engine}{n}").splitlines())
        return [int(row["value"]) for row in rows]

    def test_it_is_the_same_however_the_work_was_run(self):
        record = self.record("12 -j 1", "a")
        self.assertEqual(record, self.record("12 --simd portable", "b", shards=3))
        self.assertEqual(record.splitlines()[0], "n,plan,plan_version,divisor,piece,value")
        self.assertEqual(self.output("count 12 --engine join --piece 100").strip(),
                         record.splitlines()[101].split(",")[5])
        self.refused("count 12 --piece 1", naming="--engine")
        self.refused("count 12 --engine join --piece 252", naming="0 to 251")
        [result] = self.json("audit a --piece 100")
        self.assertEqual((result["checked"], result["discrepancies"]), (1, []))

    def test_a_strangers_script_agrees_with_colour(self):
        for i, (version, what) in enumerate([
            *((2, n) for n in ("8", "9", "10", "11", "14", "15", "9 --block 2,2 --block 8,8")),
            *((3, n) for n in ("4", "6", "8", "9", "10", "12", "10 --block 1,4 --block 1,7")),
        ]):
            record = self.record(f"{what} --engine colour@{version}", str(i))
            rows = list(csv.DictReader(record.splitlines()))
            pieces = [row["piece"] for row in rows if row["value"] != "0"]
            chosen = " ".join(pieces[::len(pieces) // 12 + 1] + ["0"])
            self.assertIn(f"add up to {self.output('count', what)}",
                          self.call(*CHECK, "-", chosen, input=record).stdout)
        forged = record.replace(f",{pieces[0]},", f",{pieces[0]},1", 1)
        self.assertIn("DIFFERS", self.call(*CHECK, "-", pieces[0], input=forged, code=3).stdout)

    def test_dfs_pieces_are_as_the_manual_defines_them(self):
        n, last = 9, 8
        stems = []
        for a, b, left, right in product(range(n), repeat=4):
            queens = {(0, a), (1, b), (left, int(a == 0)), (right, last)}
            if (2 * a < last and (b + 1 if a == 0 else a) <= left <= last - a
                    and a <= right <= last - a and peaceful(queens)):
                stems.append((a, left, right, queens))
        solutions = [[c - 1 for c in s] for s in self.json(f"list {n}")]
        self.assertEqual(self.values(n, "dfs"), [
            sum(24 // (1 + (a > 0) * sum(x in (a, last - a) for x in (left, right, s[-1])))
                for s in solutions if queens <= set(enumerate(s)) and a <= s[-1] <= last - a)
            for a, left, right, queens in stems])

    def test_join_pieces_are_as_the_manual_defines_them(self):
        for n in (8, 11):
            h = n // 2
            plain = [[p for p in range(2 ** h) if bin(p).count("1") == q] for q in range(h + 1)]
            lists = [sorted(patterns, key=lambda p: (
                -abs(sum(2 * d - h + 1 for d in range(h) if p >> d & 1)), min(p, 2 ** h - 1 - p)))
                for patterns in plain]
            rank = {}
            for patterns in lists:
                for before, p in zip([None] + patterns, patterns):
                    rank[p] = 0 if before is None else rank[before] + (before != 2 ** h - 1 - p)
            units = [(0, lists[q][e - step], right) for q in range(h // 2, -1, -1)
                     for step in [1 + (2 * q == h)] for e in range(len(lists[q]), 0, -step)
                     for right in lists[h - q][:e]]
            for o, q in product(range(1, h * (n % 2)), range(h)):
                lefts = [p for p in plain[q] if not p >> o - 1 & 1]
                units += [(o, left, right) for i in range(0, len(lefts), 8)
                          for right in plain[h - 1 - q] for left in lefts[i:i + 8]]
            values = Counter()
            for s in ([c - 1 for c in s] for s in self.json(f"list {n}")):
                left, right, top, bottom = (
                    sum(test(line) << d for d, line in enumerate(lines))
                    for test in (lambda c: s.index(c) < h, lambda r: 2 * s[r] < n)
                    for lines in (range(h - 1, -1, -1), range(n - h, n)))
                o, higher = n % 2 * (h - s[h]), max(rank[top], rank[bottom])
                values[o, left, right] += 8 * (s.index(h) < h - o) if o else (
                    (2 if rank[left] == rank[right] else 4)
                    * ((higher < rank[left]) + (higher <= rank[left])))
            self.assertEqual(self.values(n, "join"), [values[unit] for unit in units])


def peaceful(queens):
    return all(len({line(r, c) for r, c in queens}) == len(queens) for line in (
        lambda r, c: r, lambda r, c: c, lambda r, c: r + c, lambda r, c: r - c))


class Folders(ProgramTest):
    def setUp(self):
        super().setUp()
        self.nqueens("count 8 --checkpoint", self.dir)
        [self.file] = self.files()

    def test_endless_input_is_given_up(self):
        self.assertIn("1 MiB", self.nqueens("merge /dev/zero", code=2).stderr)
        with open(self.dir / "zeros.jsonl", "wb") as zeros:
            zeros.truncate(8 << 30)
        result = self.nqueens("merge", self.dir)
        self.assertEqual(result.stdout, "92\n")
        self.assertIn("zeros.jsonl", result.stderr)

    def test_gzipped_work_in_a_subfolder_is_read(self):
        for name in ("site/a.jsonl", "logs/shard-1.log"):
            (self.dir / name).parent.mkdir()
            (self.dir / name).touch()
        (self.dir / "site/old.jsonl.gz").write_bytes(gzip.compress(self.file.read_bytes()))
        self.file.unlink()
        self.assertEqual(self.output("merge", self.dir), "92\n")

    def test_a_headers_text_stays_text(self):
        header, *records = read_checkpoint(self.file)
        text = '=1+1\n9,"9"\u009b\u202e\x1b'
        write_checkpoint(self.file, [{**header, "program": text, "host": text}, *records])
        [row] = csv.DictReader(self.output("merge --format csv", self.dir).splitlines())
        self.assertEqual(row["version"], '\'=1+1?9,"9"???')
        self.assertIn('=1+1?9,"9"???', self.output("status", self.dir))
        for command in ("merge", "status"):
            self.assertTrue(self.output(command, "--format json", self.dir).isascii())
        self.assertEqual(self.json("merge", self.dir)[0]["version"], text)

    def test_paths_are_literal(self):
        self.dir.rename(self.tmp / "[a, b]")
        self.assertEqual(self.output("merge", Argument("[a, b]")), f"{TOTAL[8]}\n")
        self.refused("merge --format [x]", Argument("[a, b]"), naming="'[x]'")

    def test_a_b_file_of_classes_starts_at_one(self):
        self.assertEqual(self.output("count 0..2 --unique --format bfile"), "# A002562\n1 1\n2 0\n")

    def test_an_interrupted_estimate_or_audit_reports_what_it_has(self):
        self.nqueens("count 19 --engine join --shard 1/50 --checkpoint big")
        for command, said in (("estimate 22 --time-limit 1h", "core-seconds"),
                              (f"audit {self.tmp}/big --sample 1000",
                               "before the signal: all agree")):
            # It has nothing to report until it has finished a piece, however long that takes.
            for seconds in (1, 2, 4, 8, 16, 32):
                process = self.start(NQUEENS, command, "-j 1 --progress")
                process.stderr.readline()
                self.wait_for_work(process, seconds)
                process.send_signal(signal.SIGINT)
                if said in (output := process.communicate(timeout=PATIENCE)[0]):
                    break
            self.assertIn(said, output)
            self.assertEqual(process.returncode, 75)
