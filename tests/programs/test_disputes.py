"""Evidence that never overstates, and setting a faulty machine's work aside."""

import hashlib
import json
import resource
import shutil

from harness import DATA, TOTAL, ProgramTest, read_checkpoint, write_checkpoint


class Copies(ProgramTest):
    def page(self, *paths):
        return self.output("merge --format report", *paths)

    def assert_computed_once(self, page):
        self.assertLess(page.index("computed once"), page.index("## Checks"))
        self.assertNotIn("computed twice", page)
        for check in ("Another plan", "Pieces repeated"):
            self.assertIn(f"| {check} | not done |", page)

    def test_a_record_and_copies_under_any_name_confirm_nothing(self):
        self.nqueens("count 12 --checkpoint", self.dir)
        record = self.output("merge --format pieces", self.dir)
        for name in ("a.csv", "b.csv"):
            (self.tmp / name).write_text(record)
        [file] = self.files()
        shutil.copy(file, file.with_suffix(".audit"))
        page = self.page(self.dir, "a.csv b.csv")
        self.assert_computed_once(page)
        self.assertIn("| Pieces audited | not done |", page)
        self.assertIn(hashlib.sha256(record.encode()).hexdigest(), page)
        file.with_suffix(".audit").unlink()
        self.nqueens("audit --sample 5 --save", self.dir, self.dir)
        shutil.copy(self.findings("audit")[0], self.dir / "backup.jsonl")
        self.assert_computed_once(page := self.page(self.dir))
        self.assertIn("| Pieces audited | passed: 5 ", page)

    def test_an_audit_of_release_1_1_still_counts_and_its_copies_do_not(self):
        shutil.copytree(DATA / "checkpoints/v1/audited", self.dir)
        [file], [audit] = self.files(), self.dir.glob("*.audit")
        shutil.copy(file, self.dir / "copy.audit")
        shutil.copy(audit, self.dir / "backup.jsonl")
        self.assert_computed_once(page := self.page(self.dir))
        self.assertIn("| Pieces audited | passed: 3 ", page)

    def test_the_findings_of_release_2_0_still_count(self):
        """One piece of the first run was raised by 5. It was audited, discarded and done again."""
        shutil.copytree(DATA / "checkpoints/v2/discarded", self.dir)
        self.assertEqual(self.output("merge -q", self.dir), "3\n")
        next(self.dir.glob("*.discard")).unlink()
        self.refused("merge", self.dir, code=3, naming="piece 1 ")

    def test_a_record_of_release_2_0_may_have_two_versions_with_the_same_pieces(self):
        record = DATA / "checkpoints/v2/two-versions.csv"
        self.assertEqual(self.output("merge", record), "10\n")
        self.assert_computed_once(self.page(record))
        spoilt = record.read_text().replace("5,colour,2,1,7,0\n", "5,colour,2,1,7,8\n")
        (self.tmp / "spoilt.csv").write_text(spoilt)
        self.refused("merge spoilt.csv", code=3, naming="piece 7 ")

    def test_only_independent_plans_pass_as_another_plan(self):
        for n, versions, standing, verdict in (
                (9, "12", "computed once", "not done |"),
                (10, "23", "versions of one plan", "not done: `colour@2` and `colour@3` agree"),
                (11, "24", "by independent plans", "passed: `colour@2` and `colour@4` agree")):
            for version in versions:
                self.nqueens(f"count {n} --engine colour@{version} --checkpoint q{n}")
            self.assertIn(f"| Another plan | {verdict}", page := self.page(f"q{n}"))
            self.assertIn(standing, page)
        self.assertIn("They still share their method, the kernels", page)

    def test_versions_with_the_same_pieces_repeat_each_other(self):
        for version in (1, 2):
            self.nqueens(f"count 9 --engine colour@{version} --checkpoint q/{version}")
        self.assertIn("**computed twice**, piece by piece", self.page("q"))

    def test_a_record_is_shown_as_one_with_no_time(self):
        self.nqueens("count 8 --checkpoint", self.dir)
        (self.tmp / "r.csv").write_text(self.output("merge --format pieces", self.dir))
        self.assertRegex(self.output("status r.csv"), r"r\.csv .* - +record\n")
        [run] = self.json("status r.csv")[0]["runs"]
        self.assertEqual((run["state"], run["last_seen"]), ("record", None))


class Discard(ProgramTest):
    COUNT = "count 12 --block 1,1 --engine colour --checkpoint"

    def setUp(self):
        super().setUp()
        for shard in (1, 2):
            self.nqueens(self.COUNT, self.dir, f"--shard {shard}/2")
        self.file = self.files()[0]
        self.header, record, *rest = read_checkpoint(self.file)
        self.header["host"], self.piece, self.size = "flaky", record["piece"], len(rest) + 1
        lines = [self.header, {**record, "value": str(int(record["value"]) + 8)}, *rest]
        write_checkpoint(self.file, lines)
        write_checkpoint(self.dir / "shorter.jsonl", lines[:9])

    def audit(self, *options, **more):
        return self.nqueens(f"audit --piece {self.piece}", self.dir, *options, code=3, **more)

    def assert_redoes(self, pieces):
        before = self.records()
        self.assertEqual(self.output(self.COUNT, self.dir), "13700\n")
        self.assertEqual(self.records() - before, pieces)

    def test_the_audits_advice_leads_to_the_right_total(self):
        self.shell(self.audit("--save", self.dir).stderr.split("run: ")[1])
        self.assert_redoes(self.size)
        shutil.copy(self.file, self.dir / "back.jsonl")
        self.assert_redoes(0)
        self.assertEqual(self.output("merge -q", *self.files()), "13700\n")
        [row] = self.json("status", self.dir)
        self.assertEqual((row["pieces_disputed"], row["pieces_audited"], row["set_aside"]), (
            0, 1, [{"file": self.header["file"], "host": "flaky", "pieces": self.size}]))
        for command in ("status", "merge -q --format report"):
            self.assertRegex(self.output(command, self.dir),
                             rf"{self.size} piece\(s\) of the file `?{self.header['file']}")

    def test_some_pieces_or_a_host(self):
        self.nqueens(f"discard --file {self.header['file']} --piece {self.piece}", self.dir)
        self.assert_redoes(1)
        self.nqueens("discard --host flaky", self.dir)
        self.assert_redoes(self.size - 1)
        self.nqueens("discard --host", read_checkpoint(self.files()[1])[0]["host"], self.dir)
        self.assertEqual(self.output(self.COUNT, self.dir), "13700\n")

    def test_what_is_unknown_or_damaged_is_refused(self):
        for options, naming in (("--file nothing", "'nothing'"), ("--host nobody", "'nobody'"),
                                ("", "--file"), ("--host flaky --piece 99999", "those pieces")):
            self.refused("discard", self.dir, options, naming=naming)
        self.assertEqual(self.findings("discard"), [])
        self.nqueens("discard --host flaky", self.dir)
        [note] = self.findings("discard")
        for text in (note.read_text().replace('"first":0', '"first":9'), ""):
            note.write_text(text)
            self.refused("merge", self.dir, naming=[note.name, "damaged"])

    def test_every_command_shows_a_failed_audit_even_without_its_file(self):
        [result] = json.loads(self.audit("--format json --save", self.dir).stdout)["pieces"]
        self.assertEqual(result["file"], self.header["file"])
        self.nqueens("count 12 --block 1,1 --engine dfs --checkpoint other")
        self.assertIn("saved audit", self.nqueens(self.COUNT, self.dir, "--shard 1/3").stderr)
        for removed in ([], [self.file, self.dir / "shorter.jsonl"]):
            for path in removed:
                path.unlink()
            self.assertIn(f"DISPUTED pieces: {self.piece}\n",
                          self.nqueens("status", self.dir, code=3).stdout)
            status = self.nqueens("status --format json", self.dir, code=3).stdout
            self.assertEqual(json.loads(status)["pieces_disputed"], 1)
            for command in ("merge other", "merge other --format report",
                            f"audit --sample 1 --piece {self.piece + 1}..{self.piece + 9}"):
                self.assertIn(f"--file {self.header['file']}",
                              self.nqueens(command, self.dir, code=3).stderr)
        self.assert_redoes(self.size)
        self.assertIn("failed an audit", self.output("merge -q --format report", self.dir))

    def test_a_full_disk_does_not_hide_a_mismatch(self):
        for limit in (0, 700):
            result = self.audit("--save", self.dir, preexec_fn=lambda: resource.setrlimit(
                resource.RLIMIT_FSIZE, (limit, limit)))
            self.assertIn("MISMATCH", result.stdout)
            self.assertRegex(result.stderr, "(?s)discard.*not saved: cannot write")

    def test_a_faulty_auditor_is_outvoted(self):
        self.nqueens("count 10 --checkpoint q")
        self.nqueens("audit q --piece 3 --save q")
        [audit] = (self.tmp / "q").glob("*.audit.jsonl")
        header, record = read_checkpoint(audit)
        write_checkpoint(audit, [header, {**record, "value": "1"}])
        advice = self.nqueens("audit q --sample 1", code=3).stderr.split("run: ")[1]
        self.assertEqual(advice, f"nqueens discard q --file {header['file']}\n")
        self.shell(advice)
        self.assertEqual(self.output("merge q"), f"{TOTAL[10]}\n")
