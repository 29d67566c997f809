"""verify and audit."""

import json

from harness import (BUILD, DATA, NQUEENS, TOTAL, Argument, ProgramTest, oeis, read_checkpoint,
                     write_checkpoint)

TERMS = DATA / "terms"


class Verify(ProgramTest):
    def test_each_engine_stands_beside_the_published_term(self):
        rows = self.json("verify 12..13")
        self.assertEqual(rows[0], {
            "n": 12, "computed": dict.fromkeys(["dfs", "join", "colour", "reference"], "14200"),
            "published": "14200", "file": None, "verdict": "ok", "source": "OEIS A000170",
            "column": None, "sampled_interval": None})
        self.assertEqual(list(rows[1]["computed"]), ["dfs", "join", "colour"])
        self.assertEqual(self.json("verify --engine join 8 --unique")[0]["computed"],
                         {"join": "12"})

    def test_it_says_where_no_term_is_published(self):
        self.assertIn("no published term", self.output("verify 0 --unique"))

    def test_sound_files_pass(self):
        for name in ("bfile.txt", "bfile-windows.txt", "bfile-open-terms.txt", "stripped.txt",
                     "internal.seq", "spreadsheet.csv"):
            rows = {row["n"]: row
                    for row in self.json("verify -q 4..8 --against", TERMS / name)}
            for n, row in rows.items():
                self.assertEqual(row["verdict"], "ok" if n in TOTAL else "open")
                self.assertEqual(row["file"], str(TOTAL[n]) if n in TOTAL else None)
                self.assertEqual(bool(row["computed"]), 4 <= n <= 8)
            self.assertIn(14, rows)

    def test_a_pasted_list_says_its_offset(self):
        result = self.nqueens("verify 8 --against", TERMS / "pasted-from-1.txt")
        self.assertIn("starts at n=1", result.stderr)
        self.assertRegex(result.stdout, r"(?s)92 +ok \(computed\).*352 +ok \(table only\)")

    def test_the_newest_terms_name_their_sources(self):
        text = "".join(f"{n} {term}\n" for n, term in oeis("BEYOND").items())
        *_, first, second = self.output("verify -q --against -", input=text).splitlines()
        self.assertRegex(first, "ok .*ColorSplit and pnqueens")
        self.assertRegex(second, "ok .*pnqueens .*computed only once")
        wrong = self.nqueens("verify --against -", input="29 28898919943828158329", code=3)
        self.assertIn("pnqueens", wrong.stderr)

    def test_a_wrong_table_fails(self):
        errors = self.nqueens("verify 8 --against", TERMS / "wrong-24.txt", code=3).stderr
        for text in ("n=24", TOTAL[24], 226732487925864, 182 << 32):
            self.assertIn(str(text), errors)

    def test_an_empty_file_has_no_line_to_name(self):
        self.assertEqual(self.nqueens("verify --against -", code=2).stderr,
                         "nqueens: error: standard input: it has no term\n")

    def test_real_documents(self):
        for name, code, said, *options in [
            ("tab-aligned.txt", 0, "checked 3 term(s)"), ("sideways.md", 0, "checked 7 term(s)"),
            ("fixed-width.txt", 0, "checked 4 term(s), from column 'Total'"),
            ("fixed-width.txt", 0, "checked 4 term(s), from column 'Unique'", "--unique"),
            ("unnamed-column.md", 0, "checked 3 term(s)"), ("remark.md", 0, "checked 3 term(s)"),
            ("two-tables.md", 2, "one 'N,3060,4080,Count' on line 5 and one 'Cards,Speed-up'"),
            ("two-tables.md", 0, "not checked: column '3060', '4080'", "--column count"),
            ("timing-table.md", 2, "say which to check: --column solutions"),
            ("timing-table.md", 0, "not checked: the table 'n,ns per", "--column solutions"),
            ("padded-pairs.txt", 3, "n=9", "--pattern ({n},{count})"),
            ("status-word.txt", 3, "n=8"), ("status-word.txt", 3, "n=8", "--column total"),
            ("remark-in-log.txt", 3, "n=13"), ("no-sizes.log", 2, "it has no sizes", "7..9"),
            ("dash-hint.txt", 2, "--pattern '({n},{count}'"),
            ("dash-hint.txt", 0, "checked 3 term(s)", "--pattern ({n},{count}"),
            ("only-comments.txt", 2, "every line is a comment"),
            ("foreign-header.md", 2, "'\u7b54\u6848' or '\u6beb\u79d2'"),
            ("sentences.log", 0, "checked 4 term(s)"), ("dict.txt", 0, "checked 6 term(s)"),
            ("other-number.seq", 3, "n=24"), ("wrong-29.txt", 3, "n=29"),
            ("found-expected.csv", 2, "'found' or 'expected'"),
            ("found-expected.csv", 3, "n=8", "--column found"),
            ("two-arrays.json", 2, "'expected' or 'found'"),
            ("two-arrays.json", 3, "n=4", "--column found"),
            ("own-column.csv", 2, "'solutions' or 'computed_count'"),
            ("expected-got.log", 2, "'expected' or 'got'"),
            ("expected-got.log", 3, "n=9", "--pattern", Argument("N={n}: {}got {count}")),
            ("missing-counts.csv", 3, "line 3, 'NaN'"), ("repeated-key.json", 3, "n=8"),
            ("rounded.csv", 2, "line 3: '3.14666E+11' has an exponent"),
            ("first-row-marked.txt", 3, "n=8"), ("late-percent.txt", 2, "line 1"),
            ("negative.log", 3, "line 2, '-92'"), ("nested.json", 2, "two tables"),
            ("labelled-list.txt", 2, "line 1"), ("sentence.md", 2, "line 1"),
            ("wrapped-array.txt", 2, "line 1"), ("footnote.txt", 0, "checked 3 term(s)"),
            ("dated.log", 2, "--pattern 'size {n} has {count}'"),
            ("dated.log", 0, "2 row(s) matched", "--pattern", Argument("size {n} has {count}")),
            ("two-line-log.txt", 2, "--pattern 'size: {n} Solutions: {count}'"),
            ("two-line-log.txt", 0, "4 row(s)", "--pattern",
             Argument("size: {n} Solutions: {count}")),
            ("commented-array.txt", 0, "checked 10 term(s)"),
            ("commented-array.txt", 0, "10 row(s)", "--pattern", Argument("{count}, // n={n}")),
        ]:
            with self.subTest(name):
                result = self.nqueens("verify --engine join --against", TERMS / name, *options,
                                      code=code)
                self.assertIn(said, result.stderr)

    def test_one_run_marks_every_bad_row_and_names_the_usual_mistakes(self):
        log = ("N= 8: 12\nN= 9: 724\nN=10: 724\nN=11: timeout\nN=16: 1.47725e+07\n"
               f"N=19: {TOTAL[19] % 2 ** 32}\nN=22: {TOTAL[22] % 2 ** 32 - 2 ** 32}\n"
               f"N=29: {oeis('BEYOND')[29] % 2 ** 64}\nN=30: 0\n")
        for options in ((), ("--pattern", Argument("N={n}: {count}"))):
            result = self.nqueens("verify --engine join --format json --against -", *options,
                                  input=log, code=3)
            self.assertEqual([json.loads(row)["verdict"] for row in result.stdout.splitlines()],
                             ["mismatch", "mismatch", "ok", "mismatch", "unreadable", "mismatch",
                              "mismatch", "mismatch", "impossible"])
            self.assertRegex(result.stderr, "(?s)n=8.*classes.*n=9.*count of n=10.*n=11.*exponent"
                                            ".*n=19.*32 bits.*n=22.*32 bits.*n=29.*64 bits.*n=30")

    def test_a_pattern_says_how_many_lines_it_has_left(self):
        result = self.nqueens("verify --engine join --against - --pattern N={n}:{count}",
                              input="2 threads\nN=8: 92\nno number\n3 ms\n")
        self.assertIn("2 other line(s) with numbers were not read; the first is line 1",
                      result.stderr)

    def test_a_long_file_is_not_kept_in_memory(self):
        for name, head, row in (("log", "", "[worker] N={}: {} solutions in 0.25 s\n"),
                                ("csv", "n,count,a,b,host\n", "{},{},0.25,17,node-0001\n")):
            rows = "".join(row.format(n, TOTAL[n]) for n in range(20))
            (self.tmp / name).write_text(head + rows * (12_000_000 // len(rows)))
            said = self.call("time -f %M", NQUEENS, "verify -q 8 --engine dfs --against", name)
            if "sanitize" not in BUILD.name:
                self.assertLess(int(said.stderr), 60_000)

    def test_named_sizes_must_be_in_the_file_and_number_a_bare_list(self):
        self.refused("verify 8..10 --against -", input="8 92\n", naming="n=9-10")
        self.refused("verify 8 9 --against -", input="8 92\n", naming="no count for n=9")
        self.nqueens("verify 8 9 --against -", input="92 352\n")
        self.nqueens("verify 8 --against -", input="92\n")
        self.nqueens("verify 8 9 --against -", input="92, 353\n", code=3)
        self.refused("verify --against -", input="92\n", naming="name as many sizes")

    def test_a_named_column_is_taken_whatever_it_holds(self):
        table = "n;mine;time\n8;91;92\n9;352;352\n"
        for column, code in (("MINE", 3), ("2", 3), ("time", 0), ("3", 0), ("4", 2), ("x", 2)):
            self.nqueens("verify --against - --column", column, input=table, code=code)
        self.nqueens("verify --column total --against", TERMS / "sideways.md")

    def test_a_sample_judges_and_never_counts(self):
        for n, term, code, verdict in ((19, TOTAL[19] * 2, 3, "mismatch"),
                                       (30, 28 * 10 ** 18, 3, "implausible"),
                                       (30, 339 * 10 ** 18 + 4, 3, "impossible")):
            result = self.in_time(f"verify {n} --sample {{}} --format json --against -",
                                  input=f"{n} {term}", code=code)
            row = json.loads(result.stdout)
            self.assertEqual((row["verdict"], row["computed"]), (verdict, {}))

    def test_the_congruence_refutes_and_never_confirms(self):
        result = self.nqueens("verify --against -", input="30 12345\n", code=3)
        self.assertIn("IMPOSSIBLE", result.stdout)
        [_, row] = self.json("verify -q --against -", input="8 92\n30 12344\n")
        self.assertEqual(row["verdict"], "unchecked")

    def test_what_cannot_be_checked_never_passes(self):
        for text in ("", "# nothing\n", "30 ?\n", "30 12344\n"):
            self.refused("verify --against -", input=text, naming="no term")
        self.refused("verify --against nowhere", naming="nowhere")

    def test_a_file_over_the_limit_is_refused_unread(self):
        with open(self.tmp / "big", "wb") as big:
            big.truncate(2**30 + 1)
        self.refused("verify --against big", naming="1024 MiB")

    def test_our_own_formats_read_back(self):
        for name in ("bfile", "csv", "json"):
            for unique in ("", "--unique"):
                text = self.output("count 1..9 --format", name, unique)
                result = self.output("verify -q --format json --against -", unique, input=text)
                self.assertEqual([json.loads(row)["verdict"] for row in result.splitlines()],
                                 ["ok"] * 9)
            self.refused("verify --against -", input=text, naming="--unique")
        for name in ("csv", "json"):
            for option in ("--prefix 1", "--by-prefix 1"):
                text = self.output("count 1 8 --format", name, option)
                self.refused("verify --against -", input=text, naming="prefixes")


class Audit(ProgramTest):
    def test_it_says_the_cost_first_and_then_its_share(self):
        for engine in ("dfs", "join", "colour"):
            self.nqueens(f"count 11 --engine {engine} --shard 1/2 --checkpoint", self.dir)
        lines = self.output("audit --sample 9 --seed 1", self.dir).splitlines()
        self.assertIn("will cost", lines[0])
        self.assertRegex(lines[1], rf"checked 9 of {self.records()} .*%\): all agree")

    def test_it_finds_a_record_altered_under_a_valid_checksum(self):
        for engine in ("dfs", "join", "colour"):
            self.dir = self.tmp / engine
            self.nqueens(f"count 10 --engine {engine} --checkpoint", self.dir)
            [file] = self.files()
            lines = read_checkpoint(file)
            lines[0]["host"] = "flaky"
            lines[7]["value"] = str(int(lines[7]["value"]) + 24)
            write_checkpoint(file, lines)
            result = self.nqueens("audit --sample 100000", self.dir, code=3)
            self.assertIn(f"MISMATCH {file}:8 (host flaky)", result.stdout)
            self.assertIn("1 differ", result.stdout)
            self.assertIn("the audit goes on",
                          self.nqueens("audit --sample 1h", self.dir, code=3).stderr)
            self.assertIn(f"discard {self.dir} --file {lines[0]['file']}\n", result.stderr)

    def test_an_audit_that_checked_nothing_does_not_pass(self):
        self.nqueens("count 24 --engine join --shard 1/1000000 --checkpoint", self.dir)
        result = self.nqueens("audit -j 1 --simd portable --time-limit 0.1s", self.dir, code=75)
        self.assertIn("nothing was checked", result.stderr)
