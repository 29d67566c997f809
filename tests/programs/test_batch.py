"""Checkpoints, shards and merge, under everything that can happen to a long run."""

import os
import resource
import shutil
import signal

from harness import NQUEENS, PATIENCE, TOTAL, ProgramTest, read_checkpoint, write_checkpoint


class BatchTest(ProgramTest):
    def count(self, n, *options, **more):
        return self.nqueens(f"count {n} --checkpoint", self.dir, *options, **more)

    def assert_finishes(self, n):
        result = self.count(n)
        self.assertEqual(result.stdout, f"{TOTAL[n]}\n")
        return result

    def snapshot(self):
        return {path: path.read_bytes() for path in self.dir.iterdir()}


class Stopping(BatchTest):
    def test_signals_save_and_exit_75(self):
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGUSR1):
            before = len(self.files())
            process = self.start(NQUEENS, "count 25 -j 2 --checkpoint", self.dir)
            self.wait_until(lambda: len(self.files()) > before)
            process.send_signal(number)
            output, errors = process.communicate(timeout=PATIENCE)
            self.assertEqual((process.returncode, output), (75, ""))
            self.assertIn(f"unfinished: {self.records()} of", errors)

    def test_a_run_too_short_to_save_says_so(self):
        result = self.count(32, "--time-limit 1s -j 2 --memory 400M", code=75)
        self.assertEqual(result.stdout, "")
        self.assertRegex(result.stderr, "saved no work|no unsaved work")

    def test_a_run_that_saved_nothing_does_not_choose_the_plan(self):
        self.count(12, "--engine dfs")
        [file] = self.files()
        write_checkpoint(file, read_checkpoint(file)[:1])
        self.assertEqual(self.json("count 12 --checkpoint", self.dir)[0]["engine"], "join")

    def test_time_limits_and_kills_end_in_the_total(self):
        for engine in ("dfs", "join", "colour"):
            self.dir = self.tmp / engine
            self.count(16, f"--engine {engine} --shard 1/9")
            for threads in (1, 3, 2, 17):
                before = len(self.files())
                process = self.start(NQUEENS, f"count 16 -j {threads} --checkpoint", self.dir)
                self.wait_until(lambda: len(self.files()) > before or process.poll() is not None)
                process.kill()
                process.wait()
                self.start(NQUEENS, "count 16 --time-limit 30ms --checkpoint", self.dir).wait()
            self.assert_finishes(16)
            largest = max(self.files(), key=lambda path: path.stat().st_size)
            self.assertEqual(self.records(), read_checkpoint(largest)[0]["pieces"])

    def test_a_kill_keeps_what_was_synced(self):
        process = self.start(NQUEENS, "count 23 -j 1 --checkpoint", self.dir)
        self.wait_until(lambda: self.records() > 0)
        process.kill()
        process.wait()
        self.assertIn(f"{self.records()} of", self.nqueens("merge", self.dir, code=75).stderr)


class Damage(BatchTest):
    def setUp(self):
        super().setUp()
        self.count(10, "--engine join")
        [self.file] = self.files()
        self.lines = self.file.read_text().splitlines(keepends=True)

    def test_a_finished_folder_is_only_read(self):
        before = self.snapshot()
        self.assertEqual(self.assert_finishes(10).stderr, "")
        self.assertEqual(self.snapshot(), before)

    def test_a_torn_last_line_is_redone_quietly(self):
        self.file.write_text("".join(self.lines)[:-9])
        self.assertEqual(self.assert_finishes(10).stderr, "")
        self.assertEqual(self.records(), len(self.lines) - 1)

    def test_a_damaged_line_is_named_and_redone(self):
        self.lines[4] = self.lines[4].replace('"value":"', '"value":"1')
        self.lines[9] = "\0" * 10000 + "\n"
        self.file.write_text("".join(self.lines))
        errors = self.assert_finishes(10).stderr
        self.assertEqual([line.split()[2] for line in errors.splitlines()],
                         [f"{self.file}:5:", f"{self.file}:10:"])
        self.assertEqual(self.records(), len(self.lines) - 1 + 2)

    def test_a_damaged_header_loses_its_file_alone(self):
        self.count(9)
        self.file.write_text("".join(self.lines).replace('"n":10', '"n":9'))
        self.assertEqual(self.nqueens("merge", self.dir).stdout, f"{TOTAL[9]}\n")
        self.assertIn(f"{self.file}:1: damaged header", self.assert_finishes(10).stderr)

    def test_a_file_that_went_through_an_editor_is_whole(self):
        self.file.write_bytes(b"\xef\xbb\xbf" + "\r\n".join(self.lines).encode())
        self.assertEqual(self.output("merge", self.dir), f"{TOTAL[10]}\n")

    def test_a_removed_file_is_redone(self):
        self.file.unlink()
        self.assertEqual(self.count(10, "--engine join").stdout, f"{TOTAL[10]}\n")
        self.assertEqual(self.records(), len(self.lines) - 1)

    def test_the_same_piece_twice(self):
        times = self.json("merge", self.dir)
        shutil.copy(self.file, self.dir / "copy.jsonl")
        self.assertEqual(self.json("merge", self.dir, self.file), times)
        header, record, *_ = read_checkpoint(self.file)
        write_checkpoint(self.dir / "copy.jsonl", [{**header, "host": "flaky"},
                                                   {**record, "value": "123456"}])
        for command in ("merge", "count 10 --checkpoint"):
            self.refused(command, self.dir, code=3,
                         naming=[str(self.file), header["host"], "copy.jsonl", "flaky"])
        self.assertIn("DISPUTED", self.nqueens("status", self.dir, code=3).stdout)
        self.assertIn("copy.jsonl:2 (host flaky)",
                      self.nqueens("audit --sample 1", self.dir, code=3).stdout)

    def test_finished_plans_must_agree_with_each_other_and_the_oeis(self):
        header, record, *rest = read_checkpoint(self.file)
        record["value"] = str(int(record["value"]) + 8)
        write_checkpoint(self.file, [header, record, *rest])
        self.refused("merge", self.dir, code=3, naming=["732", "OEIS", "724"])
        self.refused("count 10 --engine dfs --checkpoint", self.dir, code=3, naming=["dfs", "join"])

    def test_what_a_newer_release_wrote_is_refused_untouched(self):
        header, *records = read_checkpoint(self.file)
        for change, naming in [({"format_version": 3}, "format version 3"),
                               ({"plan": "warp"}, "'warp'"), ({"plan_version": 2}, "version 2"),
                               ({"divisor": 7}, "weights"),
                               ({"fingerprint": "0" * 16}, "fingerprint")]:
            write_checkpoint(self.file, [{**header, **change}, *records[1:]])
            before = self.snapshot()
            for command in ("merge", "count 10 --checkpoint"):
                self.refused(command, self.dir, naming=[str(self.file), naming])
            self.assertEqual(self.snapshot(), before)


class Disks(BatchTest):
    def test_a_full_disk_keeps_what_was_recorded(self):
        def small_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))

        self.refused("count 12 --checkpoint", self.dir, code=1, naming="cannot write",
                     preexec_fn=small_disk)
        kept = self.records()
        self.assertGreater(kept, 10)
        self.assertIn(f"{kept} of", self.nqueens("merge", self.dir, code=75).stderr)
        self.assert_finishes(12)

    def test_a_read_only_folder_fails_before_any_work(self):
        self.count(8)
        self.dir.chmod(0o555)
        program = ("setpriv --bounding-set=-dac_override" if os.geteuid() == 0 else "", NQUEENS)
        errors = self.call(*program, "count 26 --checkpoint", self.dir, code=1).stderr
        self.assertIn("Permission denied", errors)
        self.assertEqual(self.call(*program, "count 8 --checkpoint", self.dir).stdout, "92\n")


class Shards(BatchTest):
    def test_merge_names_the_short_shards(self):
        for shard in (1, 5):
            self.assertEqual(self.count(12, f"--shard {shard}/6").stdout, "")
        self.refused("merge", self.dir, code=75, naming="--shard 2-4,6/6")

    def test_each_version_of_a_plan_is_named_with_the_command_that_finishes_it(self):
        for board in ("", "--prefix 2", "--block 3,4"):
            self.dir = self.tmp / f"it's {board}"
            for shard, version in enumerate((1, 4), 1):
                self.count(10, board, f"--engine colour@{version} --shard {shard}/2")
            self.assertRegex(self.output("status", self.dir), "(?s)by colour@1.*by colour@4")
            self.assertEqual([row["plan_version"] for row in self.json("status", self.dir)], [1, 4])
            lines = self.nqueens("merge", self.dir, code=75).stderr.splitlines()
            self.assertEqual(len(lines), 2)
            for version, line in zip((1, 4), lines):
                self.assertIn(f"colour@{version} pieces", line)
                self.shell(line.split("run: ")[1])
            self.assertEqual(self.output("merge -q", self.dir), self.output("count 10", board))
            self.assertEqual({row["fraction"] for row in self.json("status", self.dir)}, {1})

    def test_shards_run_side_by_side_and_add_their_times(self):
        shards = [self.start(NQUEENS, f"count 13 --shard {i}/4 -j {i} --checkpoint", self.dir)
                  for i in range(1, 5)]
        self.assertEqual([shard.wait(PATIENCE) for shard in shards], [0] * 4)
        [row] = self.json("merge", self.dir)
        self.assertEqual((row["count"], row["engine"], row["threads"]), ("73712", "join", None))
        records = [read_checkpoint(path)[1:] for path in self.files()]
        self.assertAlmostEqual(row["cpu_seconds"], sum(r["cpu"] for f in records for r in f), 4)
        ends = [max(record["elapsed"] for record in file) for file in records]
        self.assertAlmostEqual(row["seconds"], sum(ends), 4)
        self.assertEqual(self.json("count 13 --checkpoint", self.dir), [row])
        self.assertEqual(self.output("merge --unique", self.dir), "9233\n")

    def test_finished_sizes_are_printed_beside_unfinished_ones(self):
        self.count("4..5")
        self.count(9, "--shard 1/2")
        self.assertEqual(self.nqueens("merge", self.dir, code=75).stdout, "4 2\n5 10\n")
