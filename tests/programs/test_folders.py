"""Folders as people use them, the checks on their totals, and faults of the machine."""

import errno
import json
import os
import re
import shutil
import signal
import subprocess
import unittest

from harness import (NQUEENS, PATIENCE, ROOT, TOTAL, ProgramTest, read_checkpoint,
                     write_checkpoint)


def diagonals(n):
    return " ".join(f"--block {i},{i} --block {i},{n + 1 - i}" for i in range(1, n + 1))


def raise_a_piece(path, by):
    header, first, *rest = read_checkpoint(path)
    value = int(first["value"]) + by * header["divisor"]
    write_checkpoint(path, [header, {**first, "value": str(value)}, *rest])


class Resuming(ProgramTest):
    def test_a_bare_count_prints_what_the_first_command_would(self):
        for number, command in enumerate((
                "12", "8..11 --format bfile", "9 --unique", "9 --by-prefix 2", "10 --prefix 2,4",
                "7..9 --queen 2,3 --block 1,1", "8 --block 1,1 --by-prefix 1", "9..9")):
            self.output("count", command, f"--shard 1/3 --checkpoint q{number}")
            self.output(f"count --shard 2-3/3 --checkpoint q{number}")
            self.assertEqual(self.output(f"count --checkpoint q{number}"),
                             self.output("count", command), command)
        self.assertEqual(self.json("count --checkpoint q4")[0]["prefix"], [2, 4])
        self.refused("count --checkpoint nowhere", naming="nowhere")
        self.refused("count --unique --checkpoint q0", naming="N is required")

    def test_a_bare_count_keeps_to_the_shards_that_the_folder_has_had(self):
        for shards in ("2/4", "1,3/8"):
            self.output("count 12 --checkpoint", self.dir, "--shard", shards)
        done = self.json("status", self.dir)[0]["pieces_done"]
        for path in self.files():
            write_checkpoint(path, read_checkpoint(path)[:3])
        self.assertEqual(self.output("count --checkpoint", self.dir), "")
        self.assertEqual(self.json("status", self.dir)[0]["pieces_done"], done)
        self.assertEqual(self.output("count 12 --checkpoint", self.dir), f"{TOTAL[12]}\n")
        self.assertEqual(self.output("count --checkpoint", self.dir), f"{TOTAL[12]}\n")

    def test_it_finishes_every_plan_and_names_every_problem(self):
        for engine in ("dfs", "join"):
            self.output(f"count 10 --engine {engine} --checkpoint q")
        for path in (self.tmp / "q").iterdir():
            write_checkpoint(path, read_checkpoint(path)[:3])
        self.assertEqual(self.output("count --checkpoint q"), "724\n")
        page = self.output("merge q --format report")
        self.assertIn("computed twice", page)
        self.assertEqual(len(re.findall(r"^\| `(dfs|join)@1` .* (\d+) of \2 ", page, re.M)), 2)
        self.assertIn("q holds N=10, and this begins another count",
                      self.nqueens("count 9 --prefix 2 --checkpoint q").stderr)
        self.assertCountEqual(self.output("count --checkpoint q").splitlines(),
                              ["10 724", "N=9 with prefix 2: 30"])

    def test_files_that_do_not_say_what_was_asked(self):
        for name, command in (("a", "count 9 --block 2,2"), ("b", "count 8 --by-prefix 1")):
            self.output(command, "--checkpoint", name)
            for path in (self.tmp / name).iterdir():
                header, *records = read_checkpoint(path)
                del header["asked"]
                write_checkpoint(path, [header, *records[:2]])
            self.assertEqual(self.output("count --checkpoint", name), self.output(command))

    def test_size_chooses_one_count(self):
        self.output("count 8..9 --checkpoint q")
        self.nqueens("count 9 --block 1,1 --shard 1/2 --checkpoint q")
        self.assertEqual(self.output("merge q --size 9"), "352\n")
        self.assertEqual([row["squares"][0] for row in self.json("status q --size 9 --block 1,1")],
                         ["*"])
        self.assertEqual({one["n"] for one in self.json("audit q --size 8")[0]["pieces"]}, {8})
        self.refused("merge q --size 10", naming="N=10")
        self.refused("merge q --block 1,1", naming="--size")

    def test_a_board_has_a_short_name(self):
        self.nqueens("count 24", diagonals(24), "--time-limit 0.5s --checkpoint q", code=75)
        for result in (self.nqueens("merge q", code=75), self.nqueens("status q")):
            lines = (result.stdout + result.stderr).splitlines()
            self.assertRegex(lines[0], "N=24 on board [0-9a-f]{8} ")
            self.assertLess(max(map(len, lines)), 160)


class Checks(ProgramTest):
    def test_the_prefixes_must_add_up(self):
        self.output("count 9 --by-prefix 1 --checkpoint", self.dir)
        page = self.output("merge -q --format report", self.dir)
        self.assertEqual(re.findall("^# .*", page, re.M)[0], "# Q(9)")
        self.assertEqual(page.count("## Checks"), 1)
        for row in ("| 1 | 28 |", "| 9 | 28 |", "| Sum | **352** |"):
            self.assertIn(row, page)
        raise_a_piece(self.files()[0], 8)
        for command in ("count 9 --by-prefix 1 --checkpoint", "merge", "status"):
            self.assertIn("sum of the prefixes", self.nqueens(command, self.dir, code=3).stderr)

    def test_status_fails_whenever_merge_would(self):
        self.output("count 9 --checkpoint", self.dir)
        raise_a_piece(self.files()[0], 8)
        self.assertEqual(self.nqueens("status", self.dir, code=3).stderr,
                         self.nqueens("merge", self.dir, code=3).stderr)

    def test_the_congruence_covers_every_symmetric_board(self):
        for name, board, modulus in (("a", diagonals(12), 8), ("b", "--block 1,2 --block 1,11", 2),
                                     ("c", "--block 1,2 --block 12,11", 2),
                                     ("d", "--block 2,2 --block 11,11", 4)):
            self.output("count 12", board, "--checkpoint", name)
            self.assertRegex(self.output("merge -q --format report", name),
                             f"Congruence . passed: .* multiple of {modulus} ")
            raise_a_piece(next((self.tmp / name).iterdir()), modulus // 2)
            self.refused("merge", name, code=3, naming="congruence")

    def test_a_record_with_no_last_newline_is_refused(self):
        self.output("count 8 --block 1,1 --checkpoint q")
        self.output("count 8 --checkpoint whole")
        for name in ("q", "whole"):
            (self.tmp / "r.csv").write_text(self.output("merge --format pieces", name)[:-1])
            self.refused("merge r.csv", naming="no ending")
            self.assertIn("no ending", self.call(ROOT / "scripts/check-record", "r.csv",
                                                 code=2).stderr)


class Audits(ProgramTest):
    def test_they_look_where_the_work_is(self):
        self.output("count 18 --engine colour@3 --checkpoint", self.dir)
        values = {one["piece"]: one["value"] for one in read_checkpoint(self.files()[0])[1:]}
        drawn = [[one["piece"] for one in
                  self.json(f"audit --sample 60 --seed {seed}", self.dir)[0]["pieces"]]
                 for seed in (1, 1, 2)]
        self.assertTrue(drawn[0] == drawn[1] != drawn[2])
        for pieces in drawn:
            self.assertLessEqual([values[piece] for piece in pieces].count("0"), 9)

    def test_a_sample_may_be_a_time(self):
        self.output("count 12 --checkpoint q")
        self.assertEqual(self.json("audit q --sample 1h")[0]["checked"], 252)
        self.output("count 19 --engine join --checkpoint long")
        row = json.loads(self.in_time("audit long --format json --sample {}").stdout)
        self.assertTrue(0 < row["checked"] < row["recorded"])

    def test_the_report_says_what_each_did(self):
        for engine in ("dfs", "join"):
            self.output(f"count 12 --engine {engine} --checkpoint q")
        [result] = self.json("audit q --sample 8 --seed 77 --save q")
        rows = re.findall(r"by `(\w+)@1` . `77` . 4: ([\d,-]+) . [\d.]+% . nothing . A fault.*",
                          self.output("merge q --format report"))
        self.assertCountEqual([plan for plan, _ in rows], ["dfs", "join"])
        self.assertEqual({int(piece) for _, some in rows for piece in re.findall(r"\d+", some)},
                         {one["piece"] for one in result["pieces"]})


class Machine(ProgramTest):
    @unittest.skipUnless(shutil.which("valgrind"), "needs valgrind")
    def test_ten_times_the_files_cost_ten_times_as_much(self):
        """In instructions, which no machine's speed or load changes."""
        self.nqueens("count 16 --engine colour@2 --shard 1/1000 --checkpoint", self.dir)
        header, record, *_ = read_checkpoint(self.files()[0])
        costs = []
        for files in (1, 50, 500):
            (folder := self.tmp / str(files)).mkdir()
            for i in range(files):
                write_checkpoint(folder / f"{i}.jsonl", [
                    {**header, "file": f"{i:016x}", "run": f"{i:016x}", "host": "bad"},
                    *({**record, "piece": 20 * (i % 2) + j} for j in range(20))])
            counter = "valgrind --tool=cachegrind --cache-sim=no --cachegrind-out-file=/dev/null"
            said = (self.call(counter, NQUEENS, "discard --host bad", folder).stderr
                    + self.call(counter, NQUEENS, "merge", folder, code=75).stderr)
            costs.append(sum(int(refs.replace(",", ""))
                             for refs in re.findall(r"I +refs: +([\d,]+)", said)))
        self.assertLess((costs[2] - costs[0]) / (costs[1] - costs[0]), 13)

    def test_a_count_whose_reader_goes_first_saves_its_work(self):
        for cancelled in (False, True):
            self.dir = self.tmp / str(cancelled)
            run = self.start(NQUEENS, "count 24 --checkpoint", self.dir, stderr=subprocess.STDOUT)
            self.wait_until(lambda: self.records() > 0)
            run.stdout.close()
            if cancelled:
                run.send_signal(signal.SIGTERM)
            self.assertEqual(run.wait(PATIENCE), 75)
            self.assertNotIn(".part", self.files()[0].name)

    def test_faults_of_the_file_system_are_failures_and_a_stale_file_is_tried_again(self):
        self.call("cc -shared -fPIC -o failing.so", ROOT / "tests/programs/failing_disk.c", "-ldl")
        self.output("count 10 --checkpoint", self.dir)

        def failing(call, path, code, times):
            return {**os.environ, "LD_PRELOAD": str(self.tmp / "failing.so"), "FAIL_CALL": call,
                    "FAIL_PATH": path, "FAIL_CODE": str(code), "FAIL_TIMES": str(times)}

        for command in ("merge", "count 10 --checkpoint"):
            for code in (errno.ESTALE, errno.EIO):
                self.refused(command, self.dir, code=1, naming=os.strerror(code),
                             env=failing("stat", "checkpoint", code, 99))
            self.refused(command, self.dir, code=1, naming=".jsonl",
                         env=failing("open", ".jsonl", errno.ESTALE, 99))
            self.assertEqual(self.output(command, self.dir,
                                         env=failing("open", ".jsonl", errno.ESTALE, 2)),
                             f"{TOTAL[10]}\n")
