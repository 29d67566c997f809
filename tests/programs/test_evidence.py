"""What a referee is given: the record, saved audits, and the report."""

import json
import re
import sys
from pathlib import Path

from harness import ROOT, TOTAL, ProgramTest, read_checkpoint, write_checkpoint

CHECK = (Path(sys.executable), ROOT / "scripts/check-record")


class Record(ProgramTest):
    def record(self, what):
        self.nqueens("count", what, "--checkpoint", self.dir)
        return self.output("merge -q --format pieces", self.dir)

    def both(self, text, code=0):
        """What merge and the stranger's script each say of a record."""
        (self.tmp / "r.csv").write_bytes(text.encode() if isinstance(text, str) else text)
        results = self.nqueens("merge r.csv", code=code), self.call(*CHECK, "r.csv", code=code)
        return [result.stderr if code else result.stdout for result in results]

    def test_both_readers_know_how_many_pieces_every_plan_has(self):
        for engine in ("dfs", "join", "colour@1", "colour@2", "colour@3", "colour@4", "fewest"):
            self.record(f"0..13 --engine {engine}")
        for engine in ("dfs", "colour", "colour@4", "fewest"):
            record = self.record(f"3..11 --block 2,3 --queen 3,1 --engine {engine}")
        merged, checked = self.both(record)
        self.assertIn("13 73712\n", merged)
        self.assertEqual(checked.count("add up to 14200\n"), 7)
        self.assertEqual(checked.count("add up to 73712\n"), 5)  # versions 1 to 3 are one plan

    def test_the_script_recomputes_every_piece_of_version_4(self):
        for number, what in enumerate(("5", "6", "7", "8", "9", "8 --block 1,3", "7 --block 4,1",
                                       "7 --block 4,4", "8 --block 1,1 --block 8,8")):
            self.dir = self.tmp / str(number)
            record = self.record(what + " --engine colour@4")
            (self.tmp / "r.csv").write_text(record)
            pieces = range(record.count("\n") - 1)
            said = self.call(*CHECK, "r.csv", *pieces).stdout
            self.assertEqual(said.count("agrees"), len(pieces), what)

    def test_both_readers_refuse_plans_that_disagree_and_a_broken_congruence(self):
        def raised(record, by):
            header, first, *rest = record.splitlines(keepends=True)
            cells = first.rstrip().split(",")
            cells[5] = str(int(cells[5]) + by)
            return "".join([header, ",".join(cells) + "\n", *rest])

        self.record("8 --block 1,3 --engine dfs")
        for said in self.both(raised(self.record("8 --block 1,3 --engine fewest"), 5), code=3):
            self.assertIn("81", said)
        for board, by in (("", 4), ("--block 1,2 --block 1,7", 1), ("--block 1,2 --block 8,7", 1),
                          ("--block 1,1 --block 1,8 --block 8,1 --block 8,8", 4)):
            self.dir = self.tmp / f"q{board}"
            record = self.record(f"8 {board} --engine fewest")
            self.both(record)
            self.assertIn("congruence", self.both(raised(record, by), code=3)[1])

    def test_a_spreadsheet_may_save_it(self):
        record = self.record("10 --engine colour")
        header, *rows = record.splitlines()
        for text in (record.replace(",", ";"), record.replace(",", "\t").encode("utf-16"),
                     "\ufeffQ(10),,\r\n,,,\r\n" + record.upper().replace("\n", ",\r\n"),
                     re.sub(r"[^,\n]+", r'"\g<0>"', record),
                     "\n".join([header, *(row + ".0" for row in reversed(rows)), ""]),
                     "".join(",".join(line.split(",")[::-1]) + "\n" for line in [header, *rows])):
            for said in self.both(text):
                self.assertTrue(said.endswith("724\n"), said)

    def test_missing_repeated_foreign_and_rounded_rows_are_refused(self):
        header, *rows = self.record("10 --engine colour").splitlines()
        for lines, cause in [
            (rows[:-100], "lacks 100 of"), (rows[:5] + rows[6:], "first piece 5"),
            (rows + rows[7:8], "piece 7 is repeated"), (rows + ["9,colour,2,1,0,0"], "lacks"),
            (rows + ["10,colour,2,1,9999,0"], "piece"), (rows + ["10,colour,2,3,0,0"], "plan"),
            (rows[:-1] + [rows[-1].rsplit(",", 1)[0] + ",1.23457E+13"], "rounded"),
            ([row.rsplit(",", 1)[0] + ",12345678901234500" for row in rows], "15 digits"),
        ]:
            for said in self.both("\n".join([header, *lines, ""]), code=2):
                self.assertIn(cause, said)

    def test_a_title_is_passed_over_and_a_missing_or_changed_header_is_named(self):
        header, *rows = self.record("8 --block 1,1").splitlines(keepends=True)
        for said in self.both("{draft} Q(8), by us\n" + "more\n" * 30 + header + "".join(rows)):
            self.assertTrue(said.endswith("88\n"), said)
        for changed, cause in (("", "no header"), (header.replace("value", "count"), "'value'"),
                               (header.replace("squares", "board"), "'squares'")):
            for said in self.both(changed + "".join(rows), code=2):
                self.assertIn(cause, said)

    def test_a_record_may_be_longer_than_any_checkpoint_file(self):
        header, *rows = self.record("8").splitlines(keepends=True)
        padding = "head -c 300000000 /dev/zero | tr '\\0' '\\n'"
        (self.tmp / "rows").write_text("".join(rows))
        self.assertEqual(self.shell(f"(printf '{header}'; {padding}; cat rows) | "
                                    "nqueens merge /dev/stdin").stdout, "92\n")

    def test_the_zeros_that_end_the_values_of_the_ring_are_no_sign_of_rounding(self):
        header, *rows = self.record("10 --engine colour@3").splitlines()
        for value, rounded in ((1234567890123450, False), (12345678901234500, True)):
            lines = [header, *(f"{row.rsplit(',', 1)[0]},{value}" for row in rows), ""]
            for said in self.both("\n".join(lines), code=2 if rounded else 3):
                self.assertEqual("15 digits" in said, rounded)

    def test_it_is_audited_in_ranges(self):
        record = self.record("12")
        (self.tmp / "r.csv").write_text(record)
        values = [row.split(",")[5] for row in record.splitlines()[1:]]
        self.assertEqual(self.output("count 12 --engine join --piece 5..8"),
                         "".join(f"{piece} {values[piece]}\n" for piece in range(5, 9)))
        self.assertIn("the pieces of N=12: 5-40\n", self.output("audit r.csv --piece 5..40"))
        (self.tmp / "r.csv").write_text(record.replace(",1,6,", ",1,6,1"))
        [result] = map(json.loads, self.nqueens("audit r.csv --piece 5..7 --format json",
                                                code=3).stdout.splitlines())
        self.assertEqual([(one["piece"], one["agrees"]) for one in result["pieces"]],
                         [(5, True), (6, False), (7, True)])
        self.refused("audit r.csv --piece 8..5", naming="8..5")

    def test_an_impossible_total_is_refused(self):
        for last, code in ((7, 3), (8, 0)):
            rows = "".join(f"30,colour,2,1,{piece},{last if piece == 9 else 0}\n"
                           for piece in range(648391))
            (self.tmp / "r.csv").write_text("n,plan,plan_version,divisor,piece,value\n" + rows)
            said = self.nqueens("merge r.csv", code=code).stderr
            self.assertEqual("impossible" in said, code > 0)
        self.assertIn("outside the interval",
                      self.in_time("merge r.csv --format report --sample {}", 3).stderr)


class Audits(ProgramTest):
    def setUp(self):
        super().setUp()
        for shard in (1, 2):
            self.nqueens(f"count 12 --shard {shard}/2 --checkpoint", self.dir)
        for path in self.files():
            header, *records = read_checkpoint(path)
            write_checkpoint(path, [{**header, "host": f"node|{header['shard']}"}, *records])

    def audit(self, *options):
        [result] = self.json("audit", self.dir, "--save", self.dir, *options)
        return result["pieces"]

    def test_saved_ones_add_up_and_choose_new_pieces(self):
        first, second = (self.audit("--sample 100 --seed 1 --host node|2") for _ in range(2))
        self.assertEqual(len({one["piece"] for one in first + second}), 126)
        self.assertEqual({one["host"] for one in first + second}, {"node|2"})
        self.assertEqual(self.audit("--host node|2"), [])
        self.assertEqual(self.json("status", self.dir)[0]["pieces_audited"], 126)
        self.refused("audit --host nobody", self.dir, naming="'nobody'")
        self.refused("audit --memory 12M", self.dir, naming="the least that would do")

    def test_one_that_disagrees_holds_the_total_back_until_the_work_is_redone(self):
        header, first, second, *rest = read_checkpoint(file := self.files()[0])
        moved = {**first, "value": str(int(first["value"]) + int(second["value"]) + 1)}
        write_checkpoint(file, [header, moved, {**second, "value": "0"}, *rest])
        self.nqueens(f"audit --piece {first['piece']} --save", self.dir, self.dir, code=3)
        self.refused("merge", self.dir, code=3, naming=["saved audit", file.name])
        self.nqueens("audit --sample 1", self.dir, code=3)
        file.unlink()
        self.assertEqual(self.output("count 12 --checkpoint", self.dir), f"{TOTAL[12]}\n")
        self.assertEqual(self.json("status", self.dir)[0]["pieces_audited"], 1)

    def test_the_report_claims_what_the_files_show_and_its_commands_run(self):
        page = self.output("merge --format report", self.dir)
        for check in ("Sampled estimate", "Another plan", "Pieces repeated", "Pieces audited"):
            self.assertIn(f"| {check} | not done |", page)
        self.audit("--sample 3 --host node|1")
        self.nqueens("count 12 --engine dfs --shard 1/2 --checkpoint", self.dir)
        page = self.output("merge --format report", self.dir)
        for text in ("**14200**", "`join@1`", "| Congruence | passed", "| Another plan | not done",
                     "| Pieces audited | passed: 3 ",
                     read_checkpoint(self.files()[-1])[0]["fingerprint"]):
            self.assertIn(text, page)
        self.assertRegex(page, r"`node\?1` \| 126 \| \S+ \| 3 \|\n\| `node\?2` .* not done")
        (self.tmp / "record.csv").write_text(self.output("merge --format pieces", self.dir))
        (self.tmp / "scripts").symlink_to(ROOT / "scripts")
        self.assertRegex(page, r"(?s)\| Builds \|.* compiler `\w.*\| CPUs \| model `.*## Method")
        script = page.split("```sh")[1].strip("`\n").replace("1m", "0.1s")
        self.assertTrue(self.shell("set -e\n" + script).stdout.endswith("14200\n"))
        self.files()[-1].unlink()
        next(self.dir.glob("*dfs*")).unlink()
        page = self.nqueens("merge --format report", self.dir, code=75).stdout
        self.assertIn("| Completeness | unfinished: 126 of 252", page)
        self.assertNotIn("FAILED", page)

    def test_the_reports_piece_is_not_an_empty_one(self):
        self.nqueens("count 14 --engine colour@3 --checkpoint ring")
        [command] = re.findall("^.* --piece .*$", self.output("merge --format report ring"), re.M)
        self.assertGreater(int(self.shell(command).stdout), 0)
