"""The build allows each folder what the table in docs/architecture.md allows it, and no more."""

import json
import re
import subprocess
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

from harness import BUILD, ROOT, ProgramTest

ROWS = {folder: re.findall(r"[\w/]+", uses) for folder, uses in re.findall(
    r"^\| `(\w+/\w+)/` \|.*\|(.*)\|$", (ROOT / "docs/architecture.md").read_text(), re.M)}
# A name that every header of the package declares or includes.
PACKAGES = {"Highway": "hwy", "oneTBB": "oneapi", "nlohmann/json": "nlohmann", "zlib": "z_stream",
            "iconv": "iconv_t", "CLI11": "CLI", "spdlog": "spdlog", "fmt": "FMT_VERSION",
            "OpenSSL": "EVP_MD", "MPI": "MPI_Comm"}


def within_reach(folder):
    found = [folder]
    for one in found:
        found += [used for used in ROWS[one] if used in ROWS and used not in found]
    return set(found)


class Layers(ProgramTest):
    def compile(self, folder, code, how="-E -P"):
        target = {"apps/mpi": "ranks", "apps/c": "c"}.get(folder, folder.replace("/", "_"))
        for entry in json.loads((BUILD / "compile_commands.json").read_text()):
            if f"/nqueens_{target}.dir/" in entry["command"]:
                return subprocess.run(entry["command"].split(" -o ")[0] + f" {how} -x c++ -",
                                      shell=True, input=code, text=True, capture_output=True)
        self.assertIn(folder, ("apps/mpi", "apps/c", "core/gpu"))  # they may have no C++ target

    def test_the_table_has_every_folder(self):
        folders = {"/".join(path.relative_to(ROOT).parts[:2])
                   for top in ("core", "parallel", "apps")
                   for path in (ROOT / top).glob("*/**/*.cpp")}
        self.assertEqual(folders, set(ROWS))

    def test_each_folder_sees_what_its_row_says(self):
        headers = {folder: path.relative_to(ROOT) for folder in ROWS
                   for path in (ROOT / folder).glob("*.hpp")}
        probe = "".join(f'#if __has_include("{header}")\n"{folder}"\n#endif\n'
                        for folder, header in headers.items())
        for folder, uses in ROWS.items():
            if result := self.compile(folder, probe + "\n".join(PACKAGES.values())):
                self.assertEqual(set(re.findall('"(.*)"', result.stdout)),
                                 within_reach(folder) & set(headers), folder)
                refused = re.findall(r"<stdin>:(\d+):\d+: error", result.stderr)
                allowed = [package for line, package in enumerate(PACKAGES, 3 * len(headers) + 1)
                           if str(line) not in refused]
                self.assertCountEqual(allowed, set(uses) - set(ROWS), folder)

    def test_a_forbidden_include_does_not_compile(self):
        for folder, header, compiles in [("core/engines", "parallel/run/team.hpp", False),
                                         ("apps/readers", "core/board/published.hpp", False),
                                         ("apps/readers", "core/board/board.hpp", False),
                                         ("core/board", "tbb/task_arena.h", False),
                                         ("parallel/evidence", "zlib.h", False),
                                         ("parallel/checkpoint", "zlib.h", True)]:
            result = self.compile(folder, f'#include "{header}"\n')
            self.assertEqual(result.returncode == 0, compiles, (folder, header))

    def test_the_programs_reach_parallel_only_through_its_api(self):
        used = {(str(path.relative_to(ROOT)), folder) for path in (ROOT / "apps").rglob("*pp")
                for folder in re.findall(r'#include "parallel/(\w+)/', path.read_text())}
        self.assertIn(("apps/commands/merge.cpp", "api"), used)
        self.assertEqual([one for one in used if one[1] != "api"], [])

    def test_parallel_spells_no_shell_command(self):
        command = r'"[^"\n]*nqueens (count|merge|audit|discard|status|verify|estimate)|shell_word'
        self.assertRegex((ROOT / "apps/cli/remedies.cpp").read_text(), command)
        for path in (ROOT / "parallel").rglob("*.cpp"):
            self.assertIsNone(re.search(command, path.read_text()), path.name)

    def test_no_folder_is_in_a_cycle(self):
        """By the includes themselves."""
        uses = defaultdict(set)
        for top in ("core", "parallel", "apps"):
            for path in (ROOT / top).rglob("*pp"):
                for header in re.findall(r'#include "(\w+/.*)"', path.read_text()):
                    uses[path.relative_to(ROOT).parts[:2]].add(Path(header).parts[:2])
        self.assertIn(("apps", "cli"), uses["apps", "commands"])
        TopologicalSorter({one: used - {one} for one, used in uses.items()}).prepare()
