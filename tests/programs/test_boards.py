"""Placed queens, blocked squares, board files and pictures."""

import json
import xml.etree.ElementTree as ET

from harness import DATA, NQUEENS, TOTAL, ProgramTest, oeis, read_checkpoint

GRID = "........\n........\n..*.....\n........\n........\n.....**.\n...*....\n........\n"
BLOCKS = "--block 3,3 --block 6,6 --block 6,7 --block 7,4"


class Files(ProgramTest):
    def count(self, content, *more):
        (self.tmp / "board").write_bytes(content.encode() if isinstance(content, str) else content)
        return self.output("count -q --board board", *more)

    def test_it_says_what_it_has_read(self):
        self.assertEqual(self.nqueens("count --board -", input="Q" + GRID[1:]).stderr,
                         "nqueens: standard input has a board of size 8, with 1 queen(s) and "
                         "4 blocked square(s)\n")

    def test_an_empty_cell_is_a_free_square(self):
        sheet = (DATA / "boards/sheet.csv").read_text()
        for form in (sheet, sheet.replace(",", ";"), sheet.replace(",", "\t"), ",,3,,,,,",
                     sheet.replace("Q", '"q"'), "8,,,,,,,\n" + sheet,  "My board,,,,,,,\n" + sheet):
            self.assertEqual(self.count(form), self.output(
                "count 8 --queen", "1,3" if "3" not in form else "3,3"), form)
        self.assertEqual(self.count(sheet.replace(",,Q", "Q,,").replace(",", "\t")), "4\n")
        margins = "".join("," + ",".join(row) + ",,\n" for row in GRID.split())
        self.assertEqual(self.count(margins), "65\n")

    def test_a_grid_that_could_have_two_sizes_is_refused(self):
        framed = (DATA / "boards/framed.txt").read_text()
        padded = "".join(",".join(row) + ",\n" for row in GRID.split()) + ",,,,,,,,\n"
        for text, sizes in ((framed, ["size 8", "size 10"]), (padded, "8 or 9"),
                            ("2,4,1,3,", "4 or 5")):
            self.refused("count --board -", input=text, naming=sizes)
        self.assertEqual(self.count("10\n" + framed), "0\n")

    def test_every_form_gives_the_clean_result(self):
        self.assertEqual(self.output("count 8", BLOCKS), "65\n")
        for form in (GRID, "8\n" + GRID, "My board\n" + GRID,
                     GRID.replace("*", "x"), GRID.replace("*", "#").strip(),
                     "\ufeff\r\n" + GRID.replace("\n", " \t\r\n\r\n"), GRID.replace("\n", "\r"),
                     " ".join(GRID.replace("*", "X")), GRID.encode("utf-16"),
                     "letting n = 8\nletting blocks = [[3,3],\n[6,6], [6, 7],[7,4]]",
                     "language ESSENCE' 1.0\n$ a note\n"
                     "LETTING blocks be [[3,3],[6,6],[6,7],[7,4],]\nletting n be 8\n"):
            self.assertEqual(self.count(form), "65\n", form)
        self.assertEqual(self.count(GRID, "8 --prefix 2 --queen 8,5"),
                         self.output("count 8 --engine reference --queen 1,2 --queen 8,5", BLOCKS))

    def test_other_spellings(self):
        for name, count in (("init.param", 5), ("underscores.txt", 6), ("matrix.txt", 6),
                            ("one-line.txt", 1)):
            self.assertEqual(self.output("count -q --board", DATA / "boards" / name), f"{count}\n")
        rows = [[int((r, c) == (2, 0)) for c in range(7)] for r in range(7)]
        texts = ["".join(map(str, row)) for row in rows]
        for form in (str(rows), json.dumps(rows, indent=1), json.dumps(texts, indent=1),
                     "\n".join(texts), "7\n" + "\n".join(texts), "[0, 0, 1, 0, 0, 0, 0]",
                     "\n".join("|" + "|".join(text) + "|" for text in texts).replace("0", "-"),
                     "\n".join("[" + "] [".join(text) + "]" for text in texts),
                     json.dumps(texts), "7\n0;0;1;0;0;0;0"):
            self.assertEqual(self.count(form), "6\n", form)
        for name, naming in (("stars-as-queens.txt", ["write Q", "--block"]),
                             ("from-zero.txt", ["counts from 0", "add 1", "draw a grid"]),
                             ("size-then-pairs.txt", "2,1 and 3,2")):
            self.refused("count --board", DATA / "boards" / name, naming=naming)
        for name in ("unknown-base.json", "diagonals.param"):
            self.refused("count --board", DATA / "boards" / name, naming=["from 0 or 1", "a grid"])

    def test_a_drawing_is_read_as_in_a_list_of_solutions(self):
        for name, lines in (("boxed.txt", slice(13)), ("labelled-grid.txt", slice(1, 8))):
            drawing = (DATA / "solutions" / name).read_text().splitlines()[lines]
            self.assertEqual(self.output("list --board -", input="\n".join(drawing)),
                             "2 4 6 1 3 5\n")

    def test_queens_that_attack_each_other_are_named(self):
        result = self.nqueens("count 8 --queen 2,2 --queen 7,7")
        self.assertEqual(result.stdout, "0\n")
        self.assertIn("the queens at 2,2 and 7,7 ", result.stderr)
        self.assertEqual(self.output("count 8 --prefix 2 --queen 1,2"), "8\n")

    def test_a_listed_board_reads_back(self):
        board = self.output("list 9 --format board --limit 1")
        self.assertEqual(self.output("--board -", input=board.lower()),
                         self.output("list 9 --limit 1") + "1\n")

    def test_a_bad_file_is_refused_with_its_line_and_cause(self):
        for text, naming in [
            ("..\n\n...\n", ["line 3", "3 squares"]), ("..\n.o\n", ["line 2", "'o'"]),
            ("3\n..\n..\n", ["line 2", "size is 3"]), ("..\n..\n..\n", ["line 3", "no row 3"]),
            ("...\n...\n", ["line 2", "2 of its 3"]), ("", "empty"), ("33\n", "0 to 32"),
            ("." * 33, "more than 32"), ("1 9\n", "0 to 2"),
            ("0 0 0 1 0\n0 0 0 0 0\n", "2 of its 5"), ("0 0 0 1 0\n0 0 2 0 0\n", ["line 2", "'2'"]),
            ("11\n01\n", "may mean free"), ("1 1 0 1\n", "as many rows"), ("3\n1 2", "size is 3"),
            ("letting n = 4\nletting blocks = [[1,5]]", ["line 2", "1 to 4"]),
            ("letting n = 4\nletting n = 5", "line 2"), ("letting diags = []", "'diags'"),
            ("letting n = 4\nletting init = [[4,0]]", "0 to 3"),
            ("letting n = 4\nletting blocks = [[1,1]", "the end"), ("\n" * 2**20 + ".", "1 MiB"),
        ]:
            self.refused("count --board -", input=text, naming=naming)
        self.refused("count 9 --board -", input=GRID, naming="size 8")
        self.refused("list --board /dev/zero", naming="1 MiB")
        for arguments, naming in [("8 --queen 9,1", "9,1"), ("8 --block 4", "'4'"),
                                  ("count 8 --queen 1,1 --format bfile", "b-file"),
                                  ("count 8 --symmetry mirror", "half-turn"),
                                  ("count 8 --symmetry half-turn --checkpoint c", "checkpoint"),
                                  ("list 8 --format svg --limit 10001", "10000")]:
            self.refused(arguments, naming=naming)


class Counts(ProgramTest):
    def test_boards_in_one_folder_stay_apart(self):
        for what in ("", "--prefix 2", BLOCKS):
            self.nqueens("count 8 --checkpoint", self.dir, what)
        rows = self.json("merge", self.dir)
        self.assertEqual({(row["count"], tuple(row["prefix"]), row["squares"]) for row in rows},
                         {("92", (), None), ("8", (2,), None), ("65", (), "/".join(GRID.split()))})
        self.assertIn("N=8 with prefix 2: 8\n", self.output("merge", self.dir))
        headers = [read_checkpoint(path)[0] for path in self.files()]
        self.assertEqual(sorted((h["format_version"], "board" in h) for h in headers),
                         [(2, True), (2, True), (2, True)])
        self.refused("merge --unique", self.dir, naming="board")

    def test_prefixes_are_sharded_and_resumed(self):
        self.assertEqual(self.output("count 12 --by-prefix 1 --shard 1/2 --checkpoint", self.dir),
                         "")
        self.nqueens("merge", self.dir, code=75)
        lines = self.output("count 12 --by-prefix 1 --checkpoint", self.dir).split()
        half = ["500", "806", "1165", "1359", "1631", "1639"]
        self.assertEqual(lines[1::2], half + half[::-1])
        [row] = self.json("estimate 10 --by-prefix 1 --time-limit 1h")
        self.assertEqual(row["count"], str(TOTAL[10]))

    def test_turns(self):
        expected = "".join(f"{n} {oeis('A032522')[n]}\n" for n in range(1, 13))
        self.assertEqual(self.output("count 0..12 --symmetry half-turn --format bfile"),
                         "# A032522\n" + expected)

    def test_verify_never_takes_a_boards_count_for_a_total(self):
        for name in ("csv", "json"):
            for what in (BLOCKS, "--symmetry half-turn"):
                text = self.output("count 8 --format", name, what)
                self.refused("verify --against -", input=text, naming="not totals")

    def test_a_picture_has_each_solution_and_marks_the_board(self):
        svg = ET.fromstring(self.output("list 8 --queen 4,2 --queen 5,4 --block 8,8 --format svg"))
        uses = [use.get("href") for use in svg.findall(".//{*}use")]
        self.assertEqual(uses, [use.get("{http://www.w3.org/1999/xlink}href")
                                for use in svg.findall(".//{*}use")])
        self.assertEqual([uses.count(f"#{name}") for name in ("board", "block", "queen")],
                         [2, 1, 2 + 2 * 6])
        self.assertEqual(self.call(NQUEENS, "list 10 --format svg").stdout.count('"#board" x='),
                         100)
