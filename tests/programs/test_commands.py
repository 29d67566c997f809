"""solve, list, count, estimate and info."""

import csv
import json
import os
import re
import signal

from harness import DATA, NQUEENS, PATIENCE, TOTAL, ProgramTest

COMMANDS = "solve list count estimate merge status verify audit bench info".split()


def expected(name):
    return (DATA / "expected" / f"{name}.txt").read_text()


class Solve(ProgramTest):
    def test_expected_outputs(self):
        for n in (4, 6, 13):
            for arguments in (f"{n}", f"solve {n}", f"-j 3 {n}", f"-j3 solve 0{n} --engine join"):
                self.assertEqual(self.output(arguments), expected(f"solve-{n}"))
        self.assertEqual(self.output("6 --engine reference"), expected("solve-6"))

    def test_as_on_a_judge(self):
        for text in ("6", "6\n", "\ufeff6\r\n", "\n\n  6 \t\n\n"):
            self.assertEqual(self.output(input=text, encoding="utf-8"), expected("solve-6"))

    def test_a_large_total_comes_from_the_fastest_engine(self):
        prefix = "--prefix 2,4,6,8,10,12"
        for arguments, engine in (("14", "dfs"), ("18", "join"),
                                  (f"18 --engine dfs {prefix}", "dfs")):
            self.assertIn(f"total is by {engine}", self.nqueens("-v", arguments).stderr)

    def test_edges(self):
        self.assertEqual(self.output("0"), "\n1\n")
        self.assertEqual(self.output("3"), "0\n")
        self.assertEqual(self.output("08 --first 0"), "92\n")
        self.assertEqual(self.output("8 --first 1 --prefix 2"), "2 4 6 8 3 1 7 5\n8\n")

    def test_solutions_come_before_the_total_is_known(self):
        process = self.start(NQUEENS, "24")
        self.assertTrue(process.stdout.readline().startswith("1 3 5 2 4 "))
        process.terminate()
        self.assertEqual(process.wait(PATIENCE), -signal.SIGTERM)


class List(ProgramTest):
    def test_formats(self):
        for name in ("numbered", "tutorial"):
            self.assertEqual(self.output("list 8 --format", name), expected(f"list-8-{name}"))
        self.assertEqual(self.output("list 4"), "2 4 1 3\n3 1 4 2\n")
        self.assertEqual(self.json("list 4"), [[2, 4, 1, 3], [3, 1, 4, 2]])
        self.assertEqual(self.json("list 0"), [[]])
        self.assertEqual(self.output("list 4 --format board"),
                         ".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n")

    def test_a_limited_listing_claims_no_total(self):
        self.assertEqual(self.output("list 4 --format tutorial --limit 1"), "1 3 0 2 \n")

    def test_unique(self):
        self.assertEqual(self.output("list 5 --unique"), "1 3 5 2 4\n2 5 3 1 4\n")

    def test_a_closed_pipe_ends_it_quietly(self):
        for arguments in ("list 20", "solve 24 -q"):
            process = self.start(NQUEENS, arguments, restore_signals=False)
            process.stdout.readline()
            process.stdout.close()
            self.assertEqual(process.wait(PATIENCE), -signal.SIGPIPE)
            self.assertEqual(process.stderr.read(), "")


class Count(ProgramTest):
    def test_sizes_and_ranges(self):
        self.assertEqual(self.output("count 010"), "724\n")
        self.assertEqual(self.output("count 8..8"), "8 92\n")
        self.assertEqual(self.output("count 8 4..5"), "8 92\n4 2\n5 10\n")
        self.assertEqual(self.output("count 8 --format bfile"), "8 92\n")

    def test_json_and_csv_have_the_same_fields(self):
        arguments = "count 8 --prefix 2,4 -j 3 --simd portable"
        [row] = self.json(arguments)
        [line] = csv.DictReader(self.output(arguments, "--format csv").splitlines())
        self.assertEqual(list(row), list(line))
        self.assertEqual(list(row.values())[:7], [8, "1", [2, 4], False, "dfs", "portable", 3])
        self.assertEqual(list(line.values())[:7], "8,1,2 4,false,dfs,portable,3".split(","))
        self.assertEqual(f"nqueens {row['version']}\n", self.output("--version"))

    def test_a_plans_version_is_chosen_and_reported(self):
        [info] = self.json("info")
        self.assertRegex(info["commit"] or "0" * 40, "^[0-9a-f]{40}(-dirty)?$")
        for name, version in (("colour", 2), ("color@1", 1), ("colour@2", 2), ("reference", None)):
            [row] = self.json(f"count 8 --engine {name} --engine {name}")
            self.assertEqual((row["count"], row["plan_version"], row["commit"]),
                             ("92", version, info["commit"]))
        self.assertEqual(list(self.json("verify 8 --engine color@1,colour")[0]["computed"]),
                         ["colour@1", "colour"])

    def test_a_piece_belongs_to_one_version(self):
        self.assertNotEqual(*(self.output(f"count 20 --piece 20101 --engine colour@{version}")
                              for version in (1, 2)))

    def test_by_prefix(self):
        self.assertEqual(self.output("count 4 --by-prefix 2"),
                         "1 3 0\n1 4 0\n2 4 1\n3 1 1\n4 1 0\n4 2 0\n")
        rows = self.json("count 10 --by-prefix 3")
        self.assertEqual(sum(int(row["count"]) for row in rows), TOTAL[10])

    def test_progress_lines_on_request(self):
        process = self.start(NQUEENS, "count 21 --progress")
        self.assertRegex(process.stderr.readline(), r"^N=21: [\d.]+%, .* ETA ")

    def test_the_least_memory_named_is_enough(self):
        message = self.nqueens("count 14 -j 3 --memory 1M", code=2).stderr
        least = int(message.split()[-1].rstrip("M"))
        self.assertEqual(self.output(f"count 14 -j 3 --memory {least}M"), f"{TOTAL[14]}\n")
        self.refused(f"count 14 -j 3 --memory {least - 1}M", naming=f"{least}M")

    def test_estimate(self):
        [row] = self.json("estimate 10 --time-limit 1h")
        self.assertEqual((row["count"], row["count_interval"]), ("724", ["724", "724"]))
        row = json.loads(self.in_time("estimate 32 --engine dfs --time-limit {} --threads 4096 "
                                      "--format json").stdout)
        low, high = row["core_seconds_interval"]
        self.assertTrue(low <= row["core_seconds"] <= high)
        self.assertLessEqual({"wall_seconds", "bytes_per_thread", "longest_piece_seconds"}, {*row})


class Everywhere(ProgramTest):
    def test_bad_arguments(self):
        for arguments, naming in [
            ("-1", "'-1'"), ("33", "0 to 32"), ("8x", "'8x'"), ("8.5", "'8.5'"), ("0x8", "'0x8'"),
            ("99999999999999999999", "'99999999999999999999'"), ("count 9..4", "'9..4'"),
            ("count 8 30..33", "'30..33'"), ("8 --threads 0", "--threads"), ("8 -j -1", "'-1'"),
            ("cuont 8", "'cuont'"), ("count", "N"), ("list 8 9", "9"), ("8 --what", "--what"),
            ("8 --simd mmx", "portable"), ("count 8 --engine x", "dfs, join"),
            ("list 8 --format csv", "numbered"), ("count 8 4 --prefix 5", "1 to 4"),
            ("8 --prefix 1,,3", "'1,,3'"), ("8 --engine join --prefix 1", "join"),
            ("list 8 --engine join", "join"), ("count 8 --by-prefix 9", "9"),
            ("count 8 10 --format bfile", "consecutive"),
            ("count 8 --format bfile --prefix 1", "b-file"), ("count 8 --shard 1/2", "checkpoint"),
            ("count 8 --time-limit 1s", "checkpoint"), ("count 8 --memory lots", "'lots'"),
            ("count 8 --checkpoint c --shard 3/2", "'3/2'"),
            ("count 8 --checkpoint c --time-limit 5x", "'5x'"),
            ("count 8 --checkpoint c --prefix 1 --unique", "unique"),
            ("count 8 --checkpoint c --engine reference", "reference"),
            ("estimate 8 --engine reference", "reference"), ("merge nowhere", "nowhere"),
            ("merge .", "no readable checkpoint"), ("verify --engine dfs,x", "'x'"),
            ("count 8 --prefix 1 --prefix 5", ["--prefix", "'1' and '5'"]),
            ("count 8 --checkpoint a --checkpoint b", "'a' and 'b'"),
            ("--board a --board b", "'a' and 'b'"), ("8 -j 1 --threads=2", "--threads takes"),
            ("count 8 --engine colour@5", "colour@1, colour@2, colour@3, colour@4"),
            ("count 8 --confirm", "--checkpoint"),
            ("8 --engine dfs@", "dfs@1"),
            ("verify --engine reference@0", "version"), ("8 --engine auto@1", "'auto@1'"),
        ]:
            with self.subTest(arguments):
                self.refused(arguments, naming=naming)
        self.assertEqual(os.listdir(self.tmp), [])

    def test_bad_standard_input(self):
        for text, naming in [("", "empty"), (" \n", "empty"), ("eight", "'eight'"),
                             ("8\n9\n", "'8 9'")]:
            self.refused(input=text, naming=naming)

    def test_a_full_disk(self):
        with open("/dev/full", "w") as full:
            for arguments in ("8", "list 20", "count 8", "count 8 --by-prefix 1", "info", "--help"):
                self.refused(arguments, naming="No space left", code=1, stdout=full)

    def test_a_slip_is_answered_with_what_was_meant(self):
        for typed, meant in (("count 8 --chekpoint q", "--checkpoint?"), ("cuont 8", "count?"),
                             ("8 --thread=2", "--threads?"), ("count 8-12", "8..12"),
                             ("count 20 --engine colour --piece 5", "--engine colour@3")):
            self.refused(typed, naming=meant)
        self.assertEqual(self.output("-j 1 --format csv count 8").splitlines()[1][:5], "8,92,")

    def test_help_is_grouped_and_fits_80_columns(self):
        self.assertEqual(self.output("help count"), self.output("count --help"))
        self.assertRegex(self.output("help count"), "(?s)\nThe board:.*\nGPUs:")
        for command in ("", *re.findall(r"^  ([a-z]+)  ", self.output("help"), re.M)):
            self.assertLessEqual(max(map(len, self.output("help", command).splitlines())), 80)

    def test_help_has_examples(self):
        for command in ["", *COMMANDS]:
            self.assertRegex(self.output(command, "--help"), f"(?s)Examples:.*nqueens {command}")

    def test_verbose_logs_to_standard_error_only(self):
        result = self.nqueens("-v count 8")
        self.assertEqual(result.stdout, "92\n")
        self.assertIn("N=8", result.stderr)

    def test_threads_follow_the_affinity_mask(self):
        self.addCleanup(os.sched_setaffinity, 0, os.sched_getaffinity(0))
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
        [info] = self.json("info")
        self.assertEqual((info["threads"], info["simd"][-1]), (1, "portable"))
