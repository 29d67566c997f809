"""The manual says what the programs do."""

import re
from pathlib import Path

from harness import ROOT, ProgramTest

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = r"^\$ (.*)\n((?:(?!\$ ).*\n)*)(?:\$ echo \$\?\n(\d+)\n)?"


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
        for page in PAGES:
            for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
                self.assertTrue((page.parent / Path(target)).exists(), f"{page.name}: {target}")
