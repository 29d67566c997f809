"""A second plan, and the way from any message to the right total."""

import re

from harness import NQUEENS, TOTAL, ProgramTest, read_checkpoint, write_checkpoint

BOARD = "12 --block 1,3"  # it has no symmetry, so no congruence shows a wrong total
RIGHT = 13035


def spoil(path, by=5):
    header, first, *rest = read_checkpoint(path)
    write_checkpoint(path, [header, {**first, "value": str(int(first["value"]) + by)}, *rest])


class Advised(ProgramTest):
    def plans(self, folder="q"):
        return {f"{row['plan']}@{row['plan_version']}": row["pieces_done"] == row["pieces"]
                for row in self.json("status", folder)}

    def follow(self, command):
        """Runs the command, and whatever its messages suggest, until it succeeds."""
        suggested = []
        result = self.shell(command, code=None)
        while result.returncode != 0:
            self.assertLess(len(suggested), 8, suggested)
            self.assertIn("run: ", result.stderr)
            suggested.append(result.stderr.split("run: ")[-1].strip())
            result = self.shell(suggested[-1], code=None)
            if result.returncode == 0:
                result = self.shell(command, code=None)
        return result.stdout, suggested


class Confirm(Advised):
    def test_it_takes_an_independent_plan_once(self):
        for number, (first, engine) in enumerate((
                ("12", "colour@2"), ("13 --engine colour", "join@1"),
                (f"{BOARD} --engine dfs", None),
                ("8..10 --format bfile", None), ("8 --by-prefix 1", None), ("9 --unique", None))):
            folder = f"q{number}"
            total = self.output("count", first, "--checkpoint", folder)
            self.assertEqual(self.output("count --confirm --checkpoint", folder), total)
            plans = self.plans(folder)
            self.assertTrue(engine is None or plans[engine], plans)
            for options in ("--confirm", ""):
                self.assertEqual(self.output("count --checkpoint", folder, options), total)
            self.assertEqual(self.plans(folder), plans)
            page = self.output("merge -q --format report", folder)
            self.assertEqual(page.count("by independent plans"), page.count("## Checks"))

    def test_it_needs_a_finished_count_and_an_engine_that_is_independent(self):
        self.output("count 10 --engine dfs --shard 1/2 --checkpoint q")
        for size in ("", "10"):
            self.refused("count --confirm --checkpoint q", size, naming="unfinished")
        self.output("count 10 --checkpoint q")
        self.refused("count --confirm --checkpoint q --engine dfs", naming="independent")

    def test_it_shards_and_resumes(self):
        self.output("count 12 --engine colour --checkpoint q")
        confirm = "count --confirm --engine colour --checkpoint q"
        self.assertEqual(self.output(confirm, "--shard 2/4"), "")
        self.assertEqual(self.plans(), {"colour@2": True, "colour@4": False})
        self.assertEqual(self.output("count --checkpoint q"), f"{TOTAL[12]}\n")
        self.assertEqual(self.plans(), {"colour@2": True, "colour@4": False})
        self.assertEqual(self.output("count --confirm --checkpoint q"), f"{TOTAL[12]}\n")
        self.assertEqual(self.plans(), {"colour@2": True, "colour@4": True})

    def test_its_estimate_is_of_the_plan_that_it_would_take(self):
        for n, plan in ((12, ("colour", 2)), (20, ("colour", 4)), (21, ("colour", 4))):
            [row] = self.json(f"estimate {n} --confirm --time-limit 0.2s")
            self.assertEqual((row["engine"], row["plan_version"]), plan)


class Advice(Advised):
    def test_it_leads_from_plans_that_disagree_to_the_right_total(self):
        for number, (problem, right, by) in enumerate((
                (BOARD, RIGHT, 5), ("12", TOTAL[12], 8), ("12 --engine colour@3", TOTAL[12], 1))):
            for wrong in (0, 1):
                self.dir = self.tmp / f"it's {number} {wrong}"
                self.output("count", problem, "--checkpoint", self.dir)
                [first] = self.files()
                self.output("count --confirm --checkpoint", self.dir)
                spoil(next(path for path in self.files() if (path != first) == wrong), by)
                self.nqueens("count --confirm --checkpoint", self.dir, code=3)
                page = self.nqueens("merge --format report", self.dir, code=3).stdout
                self.assertRegex(page, "The plans disagree" if by != 1 else "no total")
                self.assertNotIn("computed twice", page)
                total, steps = self.follow(f'nqueens merge -q "{self.dir}"')
                self.assertEqual(total, f"{right}\n")
                self.assertRegex(steps[0], "nqueens count .* && nqueens merge")
                self.assertIn("**computed twice**, by independent plans",
                              self.output("merge -q --format report", self.dir))

    def test_after_a_discard_in_one_plan_of_two_a_count_finishes_that_plan(self):
        for engine in ("dfs", "colour"):
            self.output("count", BOARD, f"--engine {engine} --checkpoint q")
        for command in (f"count {BOARD}", "count", "count --confirm"):
            for plan in self.json("status q"):
                for run in plan["runs"]:
                    self.assertIn("void", self.output("discard q --file", run["file"]))
                self.assertEqual(self.output(command, "--checkpoint q"), f"{RIGHT}\n")
                self.assertEqual(list(self.plans().values()), [True, True])

    def test_it_finishes_the_plan_that_was_begun(self):
        for number, problem in enumerate(("12 --engine colour@3", BOARD, "12 --prefix 2")):
            for shards in ("2/4", "1-4/4"):
                self.dir = self.tmp / f"q{number}{shards[0]}"
                self.output("count", problem, "--shard", shards, "--checkpoint", self.dir)
                write_checkpoint(self.files()[0], read_checkpoint(self.files()[0])[:9])
                [plan] = self.plans(self.dir)
                merged = self.nqueens("merge", self.dir, code=75).stderr
                self.assertIn(re.search(r"[\d.]+%", merged)[0], self.output("status", self.dir))
                total, [step] = self.follow(f"nqueens merge -q {self.dir}")
                self.assertEqual(total, self.output("count", problem))
                self.assertEqual(self.plans(self.dir), {plan: True})
                self.assertEqual("@3" in step, "@3" in problem)

    def test_it_finds_which_of_two_records_is_wrong(self):
        for name in ("a", "b"):
            self.dir = self.tmp / name
            self.output("count", BOARD, "--checkpoint", self.dir)
            if name == "a":
                spoil(self.files()[0])
            (self.tmp / f"{name}.csv").write_text(self.output("merge --format pieces", name))
        advice = self.nqueens("merge a.csv b.csv", code=3).stderr.split("run: ")[1]
        self.assertIn("MISMATCH a.csv", self.shell(advice, code=3).stdout)
        self.refused("merge a.csv b.csv", code=3, naming="leave that record out")
        self.assertNotIn("remov", self.output("merge -q --format report b.csv"))

    def test_it_finds_the_wrong_piece_of_a_record(self):
        record = "n,plan,plan_version,divisor,piece,value\n3,dfs,1,3,0,24\n"
        (self.tmp / "r.csv").write_text(record)
        advice = self.nqueens("merge r.csv", code=3).stderr.split("run: ")[1]
        advice = self.shell(advice, code=3).stderr.split("run: ")[1]
        self.assertIn("MISMATCH r.csv", self.shell(advice, code=3).stdout)

    def test_it_finds_the_wrong_prefix(self):
        self.output("count 9 --by-prefix 1 --checkpoint", self.dir)
        spoil(self.files()[0], 8)
        output, _ = self.follow(f"nqueens count --checkpoint {self.dir}")
        self.assertEqual(output, self.output("count 9 --by-prefix 1"))

    def test_a_long_count_with_no_checkpoint_says_so_at_its_start(self):
        for command in ("count 28", "count 8 28", "count 23 --engine dfs -j 1", "28"):
            run = self.start(NQUEENS, command)
            self.assertIn("--checkpoint", run.stderr.readline())
            run.kill()
            self.assertNotIn("--checkpoint", run.stderr.read())
        self.assertNotIn("ten minutes", self.nqueens("count 28 --checkpoint q --time-limit 0.2s",
                                                     code=75).stderr)
