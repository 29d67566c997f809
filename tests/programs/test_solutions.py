"""verify --solutions."""

import json
from itertools import permutations

from harness import DATA, ProgramTest


class Solutions(ProgramTest):
    def check(self, text, *options, code=0):
        result = self.nqueens("verify --format json --solutions -", *options, input=text, code=code)
        row = json.loads(result.stdout)
        return [row[key] for key in ("n", "read", "valid", "invalid", "repeated", "missing")]

    def test_every_text_form_of_list_reads_back(self):
        for form in ("plain", "numbered", "tutorial", "board", "json"):
            for n, count in ((0, 1), (1, 1), (3, 0), (4, 2), (10, 724)):
                text = self.output(f"list {n} --format {form}")
                self.assertEqual(self.check(text, "" if n > 3 else str(n)),
                                 [n, count, count, 0, 0, "0"], form)
        self.refused("verify --solutions -", input=self.output("list 4 --format svg"),
                     naming="picture")

    def test_rows_as_other_programs_print_them(self):
        rows = self.json("list 6")[::-1]
        from_0 = [[column - 1 for column in row] for row in rows]
        for text in (
            str(from_0), "\r\n".join(map(str, map(tuple, rows))),
            "6 queens, 2026-01-31 10:00:00\n" + "\n".join(map(str, from_0)) + "\nTotal: 4\n4",
            "\n".join(f"Solution {i}: {' '.join(map(str, row))}" for i, row in enumerate(rows)),
            "\n".join(f"{i}. {';'.join(map(str, row))}" for i, row in enumerate(from_0)),
            "\n".join(f"Found solution: {' '.join(map(str, row))}" for row in rows),
            "r1,r2,r3,r4,r5,r6\n" + "\n".join(",".join(map(str, row)) for row in rows),
            "\n".join("".join(map(str, row)) for row in rows),
            "\n------\n".join("\n".join(" ".join("01"[c == q] for c in range(6)) for q in row)
                              for row in from_0),
        ):
            self.assertEqual(self.check(text), [6, 4, 4, 0, 0, "0"], text)

    def test_faults_are_named_with_their_lines(self):
        claimed = DATA / "terms/claimed-solutions.txt"
        errors = self.nqueens("verify --solutions", claimed, code=3).stderr
        self.assertRegex(errors, "(?s)line 3 is invalid.*line 5 repeats line 2.*37 solution")
        self.assertIn("solution 3 is 3 1 4 7 5 2 6, and the queens at 2,1 and 7,6 attack", errors)
        self.refused("verify --against", claimed, naming="--solutions")
        self.refused("verify --against -", input=self.output("list 6"), naming="--solutions")
        self.assertEqual(self.check("2 4 1 3\n2 0 3 1\n", code=3), [4, 2, 1, 1, 0, "1"])

    def test_what_looks_like_a_solution_is_never_passed_over(self):
        for line in ("3 1 4", "3 1 4 2 5", "3 l 4 2", "3-1-4-2", "3 1", "# 3 1 4", "a3 b1 c4",
                     "3 1.5 4 2", "..Q.\nQ...", "Solution 2: 3", "..Q", "c1"):
            self.refused("verify 4 --partial --solutions -", input="2 4 1 3\n" + line,
                         naming="line 2")
        self.refused("verify --solutions -", input="nothing\n", naming="give N")
        self.refused("verify --solutions -", input="y\n" * 20000, naming="no list")

    def test_lists_as_people_publish_them_pass_and_wrong_ones_like_them_do_not(self):
        for name, right, wrong in [
            ("algebraic.txt", "c5", "d5"), ("atoms.txt", "(5,3)", "(5,4)"),
            ("boxed.txt", "|   | Q |   |   |   |   |", "| Q |   |   |   |   |   |"),
            ("drawn-and-listed.txt", "Q . . . . .", ". Q . . . ."),
            ("drawn-and-listed.txt", "5, 0, 2", "5, 2, 0"), ("floats.txt", "5. 1.", "1. 1."),
            ("indented.json", "    5,", "    4,"),
            ("labelled-grid.txt", "2 . . . Q . .", "2 . . Q . . ."), ("pairs.txt", "2, 5", "2, 4"),
            ("string-boards.json", '".....Q"', '"......"'),
        ]:
            with self.subTest(name):
                text = (DATA / "solutions" / name).read_text()
                self.assertEqual(self.check(text, "-q"), [6, 4, 4, 0, 0, "0"])
                spoilt = text.replace(right, wrong, 1)
                self.assertEqual(self.check(spoilt, "6 --partial", code=3)[3], 1)

    def test_no_row_and_no_total_is_passed_over(self):
        for name, code, said in [
            ("short-digits.txt", 3, "line 5"), ("constant-row.txt", 3, "line 5"),
            ("cut-line.txt", 3, "line 5"), ("wrong-total.txt", 3, "a total of 5"),
            ("header.csv", 3, "if it is a header"), ("side-by-side.txt", 2, "line 1"),
            ("worded-total.txt", 3, "a total of 5"), ("index-from-0.txt", 2, "may number the rows"),
        ]:
            result = self.nqueens("verify --solutions", DATA / "solutions" / name, code=code)
            self.assertIn(said, result.stderr, name)
        self.assertEqual(self.check(self.output("8"), "--partial")[1], 3)

    def test_a_form_that_would_have_to_be_guessed_is_never_called_wrong(self):
        for text in ("2 8 1 4\n4 1 8 2\n", "two four one three\n", "7 2 4 1 3\n9 3 1 4 2\n"):
            self.refused("verify --solutions -", input=text, naming="standard input")

    def test_the_first_missing_ones_are_counted_as_the_list_counts(self):
        for base in (0, 1):
            rows = [[column - 1 + base for column in row] for row in self.json("list 7")]
            result = self.nqueens("verify --format json --solutions -", code=3,
                                  input="\n".join(map(str, rows[1::2])))
            self.assertEqual(json.loads(result.stdout)["first_missing"], rows[:10:2])
            self.assertIn(f"missing: {' '.join(map(str, rows[0]))}\n", result.stderr)

    def test_of_all_permutations_only_the_solutions_are_valid(self):
        rows = "".join(" ".join(row) + "\n" for row in permutations("12345678"))
        self.assertEqual(self.check(rows, code=3), [8, 40320, 92, 40228, 0, "0"])

    def test_boards_classes_and_partial_lists(self):
        some = self.output("list 8 --queen 4,2")
        self.assertEqual(self.check(some, "8 --queen 4,2")[-1], "0")
        self.assertEqual(self.check(some, "--partial")[-1], "84")
        self.assertEqual(self.check(some, "8 --block 4,2", code=3)[2:4], [0, 8])
        self.assertEqual(self.check(self.output("list 8"), "--unique", code=3)[2:5], [12, 0, 80])
        large = self.output("list 30 --limit 2 --prefix 15,1,29")
        self.assertEqual(self.check(large, "--partial"), [30, 2, 2, 0, 0, None])
        self.check(large, code=3)
        self.refused("verify 8 --queen 1,1", naming="--solutions")
