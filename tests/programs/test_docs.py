"""The manual says what the programs do."""

import re

from harness import ROOT, ProgramTest

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = r"^\$ (.*)\n((?:(?!\$ ).*\n)*)(?:\$ echo \$\?\n(\d+)\n)?"


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def examples_under(heading):
    """The rows of the first table under a heading of files.md, as a file's text and the rest."""
    section = (ROOT / "docs/files.md").read_text().split(f"## {heading}\n")[1]
    table = re.search(r"(^\|.*\n)+", section, re.M)[0]
    rows = re.findall(r"^\| [^|]* \| `(.*)` \|(?: (.*) \|)?$", table, re.M)
    assert len(rows) == table.count("\n") - 2, heading
    return [(text.replace("⏎", "\n").replace("\\|", "|") + "\n", rest) for text, rest in rows]


class Docs(ProgramTest):
    def test_the_examples_print_what_they_show(self):
        """Every `console` block is run; `sh` and `text` blocks are not. A command must exit 0,
        unless `echo $?` follows it and shows its code."""
        ran = 0
        for page in PAGES:
            for block in re.findall(r"```console\n(.*?)```", page.read_text(), re.S):
                for command, shown, code in re.findall(EXAMPLE, block, re.M):
                    script = f"exec 2>&1; {command.replace('scripts/run', 'nqueens')}"
                    self.assertEqual(self.shell(script, code=int(code or 0)).stdout, shown, command)
                    ran += page.name == "README.md"
        self.assertGreater(ran, 3)

    def test_each_example_of_a_table_is_read_as_it_says(self):
        for text, expected in examples_under("Tables of counts"):
            terms = self.json("verify -q --engine join --against -", input=text)
            self.assertEqual(", ".join(f"{t['n']}: {t['file']}" for t in terms), expected, text)

    def test_each_example_of_a_list_is_the_same_solution(self):
        for text, _ in examples_under("Lists of solutions"):
            self.assertIn("1 valid", self.output("verify 4 --queen 1,2 --solutions -", input=text))

    def test_each_example_of_a_board_is_the_same_board(self):
        board = self.json("count 4 --queen 1,2")[0]["squares"]
        for text, _ in examples_under("Boards"):
            self.assertEqual(self.json("count -q --board -", input=text)[0]["squares"], board, text)

    def test_every_option_is_in_the_man_page_and_the_reference(self):
        manuals = [(ROOT / "docs" / name).read_text().replace("\\-", "-").replace("\\f", " ")
                   for name in ("nqueens.1", "commands.md")]
        commands = re.findall(r"^  ([a-z]+)  ", self.output("--help"), re.M)
        self.assertIn("discard", commands)
        for command in commands:
            for word in {command, *re.findall(r"--[a-z-]+", self.output(command, "--help"))}:
                for manual in manuals:
                    self.assertIn(word, re.findall(r"-*[a-z]+(?:-[a-z]+)*", manual))

    def test_links_lead_somewhere(self):
        for page in [*PAGES, ROOT / "CHANGELOG.md"]:
            for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text()):
                target = page.parent / name if name else page
                self.assertTrue(target.exists(), f"{page.name}: {name}")
                if anchor:
                    self.assertIn(anchor, anchors_of(target), f"{page.name}: {name}")
