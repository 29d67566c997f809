"""Runs the built programs. CTest names the build in NQUEENS_BUILD."""

import json
import os
import shutil
import subprocess
import tempfile
import time
import unittest
import zlib
from collections import UserString
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT / "tests/data"
BUILD = Path(os.environ.get("NQUEENS_BUILD", ROOT / "build/release"))
NQUEENS = BUILD / "bin/nqueens"
IN_CONDA = BUILD.name.endswith("-conda")
# Builds in tests are those of a machine with no CUDA toolkit, and share their object files.
REUSE_OBJECTS = (f"-DCMAKE_CXX_COMPILER_LAUNCHER={ROOT / 'tests/programs/reuse-object'} "
                 "-DCMAKE_DISABLE_FIND_PACKAGE_CUDAToolkit=ON")
os.environ.pop("NQUEENS_CUDA", None)  # it was meant for the build that is under test
PATIENCE = 300  # seconds after which a program counts as hung


def oeis(sequence):
    for line in (DATA / "expected/oeis.txt").read_text().splitlines():
        if line.startswith(sequence):
            _, first, terms = line.split()
            return dict(enumerate(map(int, terms.split(",")), int(first)))


TOTAL = oeis("A000170")


class Argument(UserString):
    """One word, whatever it holds."""


def words(command):
    """A string is split at spaces; anything else, such as a path, is one word."""
    return [word for part in command
            for word in (part.split() if isinstance(part, str) else [str(part)])]


def read_checkpoint(path):
    """The header and the records, by docs/checkpoint-format.md."""
    return [json.loads(line) for line in path.read_text().splitlines()]


def write_checkpoint(path, objects):
    start, lines = 0, []
    for fields in objects:
        body = json.dumps({k: v for k, v in fields.items() if k != "crc"})[:-1]
        checksum = zlib.crc32(body.encode(), start)
        start = start if lines else checksum
        lines.append(f'{body},"crc":"{checksum:08x}"}}\n')
    path.write_text("".join(lines))


class ProgramTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.tmp = Path(folder.name)
        self.dir = self.tmp / "checkpoint"

    def call(self, *command, code=0, **options):
        options = {"input": "", "stdout": subprocess.PIPE, "cwd": self.tmp, **options}
        result = subprocess.run(words(command), stderr=subprocess.PIPE, text=True,
                                timeout=PATIENCE, **options)
        if code is not None:
            self.assertEqual(result.returncode, code,
                             f"{command}\n{result.stdout}\n{result.stderr}")
        return result

    def shell(self, script, **options):
        """With the built programs on the path."""
        env = {**os.environ, "PATH": f"{BUILD / 'bin'}:{os.environ['PATH']}"}
        return self.call("bash -o pipefail -c", Argument(script), env=env, **options)

    def nqueens(self, *arguments, **options):
        return self.call(NQUEENS, *arguments, **options)

    def output(self, *arguments, **options):
        """Of a good run, which is silent."""
        result = self.nqueens(*arguments, **options)
        self.assertEqual(result.stderr, "")
        return result.stdout

    def json(self, *arguments, **options):
        lines = self.output(*arguments, "--format json", **options).splitlines()
        return list(map(json.loads, lines))

    def refused(self, *arguments, naming, code=2, **options):
        result = self.nqueens(*arguments, code=code, **options)
        self.assertFalse(result.stdout)
        self.assertEqual(result.stderr.count("\n"), 1, result.stderr)
        for text in [naming] if isinstance(naming, str) else naming:
            self.assertIn(text, result.stderr)

    def in_time(self, command, code=0, **options):
        """Runs a command whose {} is a time, with ever more of it, until it ends as it should."""
        seconds = 0.25
        while True:
            try:
                return self.nqueens(command.format(f"{seconds}s"), code=code, **options)
            except AssertionError:
                seconds *= 2
                if seconds > 64:
                    raise

    def start(self, *command, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        process = subprocess.Popen(words(command), stdin=subprocess.DEVNULL, text=True, **options)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            self.assertLess(time.monotonic(), deadline, "it never happened")
            time.sleep(0.01)

    def wait_for_work(self, process, seconds):
        """Until it has had so much processor time, however long a busy machine takes to give it."""
        def spent():
            fields = Path(f"/proc/{process.pid}/stat").read_text().rsplit(")")[-1].split()
            return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

        self.wait_until(lambda: spent() >= seconds)

    def repository(self):
        """A new git repository that holds the working tree, with any changes that it has."""
        copy = self.tmp / "repository"
        shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".git", "build", "__pycache__"))
        for command in ("init -q", "add -A", "-c user.name=test -c user.email= commit -qm tree"):
            self.call("git -C", copy, command)
        return copy

    def files(self):
        """Those that hold work."""
        return sorted(path for path in self.dir.glob("*.jsonl")
                      if not {".audit", ".discard"} & set(path.suffixes))

    def findings(self, kind):
        return sorted(self.dir.glob(f"*.{kind}.jsonl"))

    def records(self):
        try:
            return sum(max(0, path.read_bytes().count(b"\n") - 1) for path in self.files())
        except FileNotFoundError:  # a run has ended, and its file has taken its last name
            return self.records()
