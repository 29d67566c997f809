"""Memory, terminals and older CPUs."""

import fcntl
import json
import os
import platform
import pty
import re
import resource
import shutil
import struct
import subprocess
import termios
import unittest
from pathlib import Path

from harness import (DATA, IN_CONDA, NQUEENS, TOTAL, ProgramTest, read_checkpoint,
                     write_checkpoint)


def peak_megabytes(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


class Memory(ProgramTest):
    def test_the_main_job_fits_a_judges_address_space_on_any_machine(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_AS, (128 << 20, 128 << 20))

        self.assertEqual(self.output("-j 256", input="13", preexec_fn=limit),
                         (DATA / "expected/solve-13.txt").read_text())

    def test_a_listing_behind_a_stalled_reader_stays_small(self):
        process = self.start(NQUEENS, "list 19 -j 256")
        process.stdout.readline()
        threads = Path(f"/proc/{process.pid}/task")
        self.wait_until(lambda: all(") S " in stat.read_text() for stat in threads.glob("*/stat")))
        self.assertLess(peak_megabytes(process), 128)

    def test_the_cap_holds_on_units_far_larger_than_it(self):
        for job, cap in (("26 --engine join", 100), ("26", 100), ("30", 120), ("32", 350)):
            process = self.start(NQUEENS, f"count {job} -j 3 --memory {cap}M")
            self.wait_for_work(process, 4)
            self.assertLess(peak_megabytes(process), cap)
            process.kill()

    def test_the_budget_follows_ulimit(self):
        for name, kind in (("ulimit -v", resource.RLIMIT_AS), ("ulimit -d", resource.RLIMIT_DATA)):
            def limit():
                resource.setrlimit(kind, (2 << 30, 2 << 30))

            info = json.loads(self.output("info --format json", preexec_fn=limit))
            self.assertEqual((info["memory"], info["memory_reason"]), (2 << 30, name))
            for more in ("--engine join", "--memory 64G"):
                self.nqueens("count 25 -j 8 --time-limit 1s --checkpoint", self.dir, more,
                             code=75, preexec_fn=limit)

    def test_a_small_address_space_is_enough(self):
        self.shell("ulimit -v 300000; nqueens count 24 -j 4 --time-limit 1s --checkpoint q",
                   code=75)

    def test_a_large_stack_limit_costs_nothing(self):
        self.shell("ulimit -v 2097152 -s 262144; nqueens count 26 -j 8 --time-limit 1s "
                   f"--checkpoint {self.dir}", code=75)

    def test_memory_follows_the_records_and_not_the_plans(self):
        self.nqueens("count 30 --prefix 1 --time-limit 1.5s -j 1 --checkpoint", self.dir, code=75)
        header = {**read_checkpoint(self.files()[0])[0], "fingerprint": None}
        for at in range(31, 61):
            board = header["board"][:-at] + "*" + header["board"][len(header["board"]) - at + 1:]
            write_checkpoint(self.dir / f"{at}.jsonl", [{**header, "board": board}])
        peak = self.call("time -f %M", NQUEENS, "status -q", self.dir).stderr
        self.assertLess(int(peak), 40 << 10)

    def test_the_budget_is_for_the_threads_that_run_and_for_prefixes_too(self):
        self.assertEqual(self.output("count 12 -j 1000 --memory 512M"), "14200\n")
        for what in ("--prefix 2", "--by-prefix 2", "--prefix 2 --unique"):
            self.refused("count 12 -j 200 --memory 17M", what, naming="the least that would do")

    def test_many_files_stay_under_the_cap(self):
        self.nqueens("count 5 --checkpoint", self.dir)
        [file] = self.files()
        for copy in range(30000):
            os.link(file, self.dir / f"{copy}.jsonl")
        peak = self.call("time -f %M", NQUEENS, "count 5 -j 1 --memory 18M --checkpoint",
                         self.dir).stderr
        self.assertLess(int(peak), 18 << 10)

    @unittest.skipUnless(os.geteuid() == 0, "needs a user who has no other processes")
    def test_it_goes_on_with_the_threads_that_can_start(self):
        self.tmp.chmod(0o755)
        program = Path(shutil.copy(NQUEENS, self.tmp))
        result = self.call("setpriv --reuid 61234 prlimit --nproc=8", program, "count 14 -j 64")
        self.assertEqual(result.stdout, f"{TOTAL[14]}\n")
        self.assertRegex(result.stderr, r"only \d of 64 threads")


class Processors(ProgramTest):
    def test_there_may_be_more_than_a_cpu_set_holds(self):
        (self.tmp / "many.cpp").write_text("""
            #include <cerrno>
            #include <cstring>
            extern "C" int sched_getaffinity(int, unsigned long bytes, char* mask) {
              if (bytes < 4096 / 8) return errno = EINVAL, -1;
              std::memset(mask, 0, bytes);
              mask[2000 / 8] = 1;
              return 0;
            }""")
        self.call(Path(os.environ.get("CXX", "c++")), "-shared -fPIC many.cpp -o many.so")
        [info] = self.json("info", env={"LD_PRELOAD": str(self.tmp / "many.so")})
        self.assertEqual((info["threads"], info["threads_reason"]), (1, "affinity mask"))


class Terminal(ProgramTest):
    def setUp(self):
        super().setUp()
        self.screen, self.terminal = pty.openpty()
        self.addCleanup(os.close, self.screen)
        self.addCleanup(os.close, self.terminal)

    def test_a_long_run_draws_a_bar(self):
        self.start(NQUEENS, "count 22 -j 1", stderr=self.terminal, env={"TERM": "xterm"})
        self.assertRegex(os.read(self.screen, 999).decode(), r"^\rN=22 \[[#-]+\] .*ETA")

    def test_a_narrow_terminal_keeps_the_eta(self):
        fcntl.ioctl(self.terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, 40, 0, 0))
        self.start(NQUEENS, "count 22 -j 1", stderr=self.terminal, env={"TERM": "xterm"})
        line = os.read(self.screen, 999).decode().split("\r")[1]
        self.assertRegex(line, r"ETA (unknown|[\d.]+ (s|min|h))\s*$")
        self.assertLess(len(line), 40)

    def test_colour_unless_no_color(self):
        for extra, coloured in (({}, True), ({"NO_COLOR": "1"}, False)):
            self.start(NQUEENS, "33", stderr=self.terminal, env={"TERM": "xterm", **extra}).wait()
            self.assertEqual(b"\x1b[" in os.read(self.screen, 999), coloured)

    def test_no_arguments_give_the_help(self):
        self.assertIn(b"Examples:", subprocess.check_output([NQUEENS], stdin=self.terminal))


@unittest.skipUnless(platform.machine() == "x86_64" and shutil.which("qemu-x86_64"), "needs QEMU")
class OlderCpus(ProgramTest):
    def test_one_binary_runs_without_avx2(self):
        sse4 = ["sse4", "portable"]
        cpus = [("Nehalem", sse4), ("Haswell,-xsave", sse4),
                ("Haswell,-pclmulqdq,-aes", ["avx2", *sse4]), ("Dhyana", ["avx2", *sse4]),
                ("qemu64", ["portable"])]
        for cpu, simd in cpus[:-1] if IN_CONDA else cpus:  # conda's toolchain needs x86-64-v2
            def emulated(arguments, code=0):
                return self.call("qemu-x86_64 -cpu", cpu, NQUEENS, arguments, code=code).stdout

            self.assertEqual(json.loads(emulated("info --format json"))["simd"], simd)
            self.assertEqual(emulated("13"), (DATA / "expected/solve-13.txt").read_text())
            self.assertEqual(emulated("count 15"), f"{TOTAL[15]}\n")
            self.assertEqual(emulated("count 15 --engine color"), f"{TOTAL[15]}\n")
            emulated("8 --simd avx512", code=2)

    @unittest.skipIf(IN_CONDA, "needs a build for any x86-64")
    def test_a_long_count_on_portable_warns(self):
        process = self.start("qemu-x86_64 -cpu qemu64", NQUEENS, "count 19 -j 1")
        self.assertIn("none of the vector instructions", process.stderr.readline())
