"""Plain runs that see one another's files divide one count."""

import json
import os
import shutil
import signal
import time
import unittest

from harness import (NQUEENS, PATIENCE, TOTAL, ProgramTest, read_checkpoint, write_checkpoint)

# It takes a run several beats of its heart, whatever the machine.
COUNT = "count 18 --engine dfs --simd sse4" if os.uname().machine == "x86_64" else "count 20"
N = int(COUNT.split()[1])


class Pool(ProgramTest):
    def join(self, folder):
        return self.start(NQUEENS, COUNT, "-j 1 --checkpoint", folder)

    def assert_totals(self, runs):
        for run in runs:
            self.assertEqual(run.communicate(timeout=PATIENCE), (f"{TOTAL[N]}\n", ""))

    def test_runs_on_one_folder_divide_the_work_though_one_dies(self):
        doomed, *runs = [self.join(self.dir) for _ in range(4)]
        self.wait_until(lambda: self.records() > 0)
        doomed.kill()
        doomed.wait()
        self.assert_totals(runs)
        [row] = self.json("status", self.dir)
        self.assertLess(row["pieces_repeated"], row["pieces"])  # alone, each would do them all
        self.assertLessEqual(row["pieces"] + row["pieces_repeated"], self.records())

    def test_a_run_begins_with_the_piece_that_its_peer_has_not_claimed(self):
        self.nqueens("count 12 --engine dfs --checkpoint", self.dir)
        [path] = self.files()
        header = read_checkpoint(path)[0]
        path.unlink()
        write_checkpoint(self.dir / "peer.part.jsonl", [header])
        write_checkpoint(self.dir / "peer.part.running", [
            {"file": header["file"], "time": time.time(), "process": 1, "elapsed": 100,
             "claims": [[0, 76, 0], [78, header["pieces"] - 1, 0]]}])
        self.nqueens("count 12 --engine dfs -j 1 --checkpoint", self.dir)
        [own] = [path for path in self.files() if "peer" not in path.name]
        self.assertEqual(read_checkpoint(own)[1]["piece"], 77)

    @unittest.skipUnless(shutil.which("rsync"), "needs rsync")
    def test_copies_lose_nothing_even_if_old_ones_overwrite_new(self):
        folders = [self.tmp / name for name in ("a", "b")]
        for folder in (*folders, self.dir):
            folder.mkdir()
        runs = list(map(self.join, folders))

        def copy(source, target, options="-a"):
            # 24 means that a file vanished meanwhile.
            self.shell(f"rsync {options} {source}/ {target}/ || test $? = 24")

        while any(run.poll() is None for run in runs):
            for folder, options in zip(folders, ("-a", "-a --inplace")):
                copy(self.dir, folder, options)
                time.sleep(0.7)
                copy(folder, self.dir, options)
        self.assert_totals(runs)
        saved = [self.json("status", folder)[0]["runs"] for folder in folders]
        for folder in folders:
            copy(self.dir, folder)
        self.assertEqual(self.output("merge", *folders), f"{TOTAL[N]}\n")
        [row] = self.json("status", *folders)
        self.assertEqual([run["state"] for run in row["runs"]], ["ended"] * 2)
        self.assertEqual(max(run["pieces"] for run in row["runs"]),
                         max(run["pieces"] for runs in saved for run in runs))

    def test_a_disagreement_stops_a_run_at_work(self):
        run = self.start(NQUEENS, "count 22 -j 1 --checkpoint", self.dir)
        self.wait_until(lambda: self.records() > 0)
        header, record = map(json.loads, self.files()[0].read_text().splitlines()[:2])
        write_checkpoint(self.dir / "other.jsonl", [{**header, "file": "other", "host": "flaky"},
                                                    {**record, "value": "1"}])
        self.assertIn("flaky", run.communicate(timeout=PATIENCE)[1])
        self.assertEqual(run.returncode, 3)

    def endless_run(self):
        run = self.start(NQUEENS, "count 32 -j 1 --checkpoint", self.dir)
        self.wait_until(lambda: any(path.stat().st_size for path in self.dir.glob("*.running")))
        return run

    def test_a_run_ends_when_its_folder_is_removed(self):
        run = self.endless_run()
        self.dir.rename(self.tmp / "moved")
        self.assertRegex(run.communicate(timeout=PATIENCE)[1], "removed or moved|cannot write")
        self.assertEqual(run.returncode, 1)

    def test_a_run_saves_its_work_again_when_its_file_has_gone(self):
        run = self.start(NQUEENS, "count 25 -j 1 --checkpoint", self.dir)
        self.wait_until(lambda: self.records() > 0)
        run.send_signal(signal.SIGSTOP)
        os.waitpid(run.pid, os.WUNTRACED)
        before = self.records()
        self.dir.rename(self.tmp / "old")
        self.dir.mkdir()
        run.send_signal(signal.SIGCONT)
        self.wait_until(lambda: self.records() >= before or run.poll() is not None)
        run.terminate()
        self.assertRegex(run.communicate(timeout=PATIENCE)[1], "has been replaced|cannot write")

    def test_a_run_ends_when_its_work_is_discarded(self):
        run = self.endless_run()
        [status] = self.json("status", self.dir)[0]["runs"]
        self.assertEqual(status["process"], run.pid)
        self.nqueens("discard --file", status["file"], self.dir)
        self.assertIn("has been discarded", run.communicate(timeout=PATIENCE)[1])
        self.assertEqual(run.returncode, 3)

    def test_a_run_does_several_shards(self):
        self.assertEqual(self.output("count 12 --shard 7,2-3/8 --checkpoint", self.dir), "")
        self.refused("merge", self.dir, code=75, naming="--shard 1,4-6,8/8\n")
        self.assertIn(" 2-3,7/8 ", self.output("status", self.dir))
        for text in ("3-2/8", "1,/8", "1-9/8", "-2/8"):
            self.refused(f"count 12 --shard={text} --checkpoint", self.dir, naming=text)


class Status(ProgramTest):
    def test_no_time_is_promised_while_a_shard_is_idle(self):
        run = self.start(NQUEENS, "count 22 -j 1 --shard 1/2 --checkpoint", self.dir)
        self.wait_until(lambda: self.records() > 0)
        [row] = self.json("status", self.dir)
        self.assertEqual((row["seconds_left"], row["idle_shards"]), (None, [2]))
        self.assertIn("runs --shard 2/2", self.output("status", self.dir))
        run.send_signal(signal.SIGTERM)
        run.wait()
        self.assertEqual(self.json("status", self.dir)[0]["idle_shards"], [1, 2])

    def made_up_run(self, shard, pieces, silence=0):
        """It has done so many pieces of equal effort in 100 s."""
        self.nqueens(f"count 12 --engine fewest --shard {shard}/3 --checkpoint new")
        [path] = (self.tmp / "new").iterdir()
        header, *records = read_checkpoint(path)
        path.unlink()
        now = time.time() - silence
        header["started"] = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(now - 101))
        self.dir.mkdir(exist_ok=True)
        write_checkpoint(self.dir / f"{shard}.part.jsonl", [header, *records[:pieces]])
        write_checkpoint(self.dir / f"{shard}.part.running",
                         [{"file": header["file"], "time": now, "process": 1, "elapsed": 100}])
        return len(records) - pieces

    def test_the_time_left_is_the_slowest_shards(self):
        left = [self.made_up_run(shard, pieces) for shard, pieces in ((1, 30), (2, 2), (3, 30))]
        [row] = self.json("status", self.dir)
        self.assertAlmostEqual(row["seconds_left"] / (50 * left[1]), 1, delta=0.03)

    def test_a_run_whose_heartbeat_changes_is_running_whatever_its_clock_says(self):
        self.made_up_run(1, 5, silence=600)
        [path] = self.dir.glob("*.running")
        [beat] = read_checkpoint(path)

        def is_running():
            status = self.start(NQUEENS, "status --format json", self.dir)
            while status.poll() is None:
                beat["time"] += 0.001
                write_checkpoint(path, [beat])
                time.sleep(0.01)
            return json.load(status.stdout)["runs"][0]["state"] == "running"

        self.wait_until(is_running)

    def test_a_dead_run_with_a_fast_clock_is_stalled(self):
        self.made_up_run(1, 5, silence=-600)
        os.utime(next(self.dir.glob("*.running")), (time.time() - 300,) * 2)
        self.assertEqual(self.json("status", self.dir)[0]["runs"][0]["state"], "stalled")

    def test_a_copy_is_no_more_alive_and_no_other_run(self):
        self.made_up_run(1, 5, silence=600)
        self.call("cp -r", self.dir, "copy")
        for more, state in (("", "stalled"), ("--stale 15m", "running")):
            [row] = self.json("status copy", self.dir, more)
            self.assertEqual([(run["state"], run["pieces"]) for run in row["runs"]], [(state, 5)])
            self.assertEqual(row["pieces_repeated"], 0)


class Folders(ProgramTest):
    def test_work_saved_at_an_earlier_size_is_not_denied(self):
        run = self.start(NQUEENS, "count 12 32 -j 1 --checkpoint", self.dir)
        self.wait_until(lambda: len(self.files()) == 2)
        run.terminate()
        output, errors = run.communicate(timeout=PATIENCE)
        self.assertEqual((run.returncode, output), (75, "12 14200\n"))
        self.assertIn("N=32 is unfinished", errors)
        self.assertNotIn("saved no work", errors)

    def test_a_looping_link_is_named_and_means_no_total(self):
        self.dir.mkdir()
        (self.dir / "loop").symlink_to("loop")
        for command in ("count 8 --checkpoint", "merge"):
            self.refused(command, self.dir, naming=["loop", "move it out"])
            self.refused(command, self.dir / "loop", naming="loop")

    def test_merge_says_what_a_number_is_not_and_which_prefixes_are_absent(self):
        self.nqueens("count 8 --prefix 2 --checkpoint", self.dir)
        self.assertIn("N=8 with prefix 2, and not Q(8)", self.nqueens("merge", self.dir).stderr)
        self.nqueens("count 8 --prefix 3 --checkpoint", self.dir)
        self.assertIn("2 are their mirror images, and 4 are absent",
                      self.nqueens("merge", self.dir).stderr)

    def test_many_prefixes_have_one_progress(self):
        process = self.start(NQUEENS, "count 21 --by-prefix 2 --progress --checkpoint", self.dir)
        for _ in range(2):
            self.assertLess(float(process.stderr.readline().split()[1].rstrip("%,")), 20)
