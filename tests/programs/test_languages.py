"""The C library and the Python package, as installed, with the manual's examples."""

import os
import re
import signal
import subprocess
import sys
import unittest
from pathlib import Path

from harness import BUILD, PATIENCE, REUSE_OBJECTS, ROOT, Argument, ProgramTest

MANUAL = (ROOT / "docs/library.md").read_text()


def python_with(modules):
    return next((Path(python) for python in (sys.executable, "/usr/bin/python3")
                 if subprocess.run([python, "-c", f"import {modules}"],
                                   capture_output=True).returncode == 0), None)


def examples(language):
    """Each block, with what its comments say that it prints."""
    return [(code, "".join(f"{said}\n" for said in re.findall(r"(?://|#) prints (.*)", code)))
            for code in re.findall(rf"```{language}\n(.*?)```", MANUAL, re.S)]


class Installed(ProgramTest):
    def setUp(self):
        super().setUp()
        self.prefix = self.tmp / "prefix"
        self.call("cmake --install", BUILD, "--prefix", self.prefix)
        [package] = self.prefix.rglob("site-packages")
        self.env = {**os.environ, "PYTHONPATH": str(package)}

    def python(self, code, python=Path(sys.executable)):
        return self.call(python, "-B -c", Argument(f"import nqueens\n{code}"), env=self.env).stdout

    def test_the_c_library_is_found_and_exports_only_its_own(self):
        [library] = self.prefix.glob("lib*/**/libnqueens-c.so")
        symbols = self.call("nm -D --defined-only --format=just-symbols", library).stdout.split()
        self.assertEqual({symbol.split("_")[0] for symbol in symbols}, {"nqueens"})
        self.assertIn("[libnqueens-c.so.1]", self.call("readelf -d", library).stdout)
        [(code, shown)] = examples("c")
        (self.tmp / "main.c").write_text(code)
        flags = self.call("pkg-config --cflags --libs", *self.prefix.rglob("nqueens-c.pc")).stdout
        self.call("cc -std=c99 -Wall -Wpedantic -Werror main.c", flags,
                  f"-Wl,-rpath,{library.parent}")
        self.assertEqual(self.call(self.tmp / "a.out").stdout, shown)
        (self.tmp / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.22)\nproject(app C)\nfind_package(nqueens REQUIRED)\n"
            "add_executable(app main.c)\ntarget_link_libraries(app nqueens::c)\n")
        self.call(f"cmake -B build -DCMAKE_PREFIX_PATH={self.prefix}")
        self.call("cmake --build build")
        self.assertEqual(self.call(self.tmp / "build/app").stdout, shown)

    def test_the_manuals_cpp_example(self):
        [(code, shown)] = examples("cpp")
        (self.tmp / "main.cpp").write_text(code)
        flags = self.call("pkg-config --cflags --libs", *self.prefix.rglob("nqueens.pc")).stdout
        rpaths = [f"-Wl,-rpath,{flag[2:]}" for flag in flags.split() if flag.startswith("-L")]
        self.call(os.environ.get("CXX", "c++"), "-std=c++20 main.cpp", flags, *rpaths)
        self.assertEqual(self.call(self.tmp / "a.out").stdout, shown)

    @unittest.skipUnless(python_with("tqdm"), "needs tqdm")
    def test_the_manuals_python_examples(self):
        for code, shown in examples("python"):
            self.assertEqual(self.python(code, python_with("tqdm")), shown)

    def test_bad_arguments_raise_value_error(self):
        self.assertEqual(self.python("""
for call in ("count(33)", "count(2**32 + 8)", "count(8.0)", "count(8, engine='x')",
             "count(8, queens=[(9, 1)])", "count(8, queens=[1, 2])", "count(8, threads=-1)",
             "count(8, shard=1, shards=2)", "solutions(8, prefix=[9])", "solutions(40)",
             "solutions(8, engine='join')", "estimate(8, 0)", "estimate(8, '1')"):
    try:
        list(eval("nqueens." + call))
        print(call)
    except ValueError:
        pass"""), "")

    def test_checkpoints_and_warnings(self):
        self.assertEqual(self.python("""
import pathlib, warnings
print(nqueens.count(10, checkpoint="q", shard=1, shards=2))
pathlib.Path("q/bad.jsonl").write_text("?")
with warnings.catch_warnings(record=True) as said:
    print(nqueens.count(10, checkpoint=pathlib.Path("q")), "damaged" in str(said[0].message))
"""), "None\n724 True\n")

    def test_solutions_stream_in_bounded_memory_and_can_be_abandoned(self):
        self.assertEqual(self.python("""
import os, resource, time
print(sum(1 for _ in nqueens.solutions(12)), list(nqueens.solutions(0)))
kept = nqueens.solutions(19)
next(kept)
for _ in range(20):
    next(nqueens.solutions(20, prefix=iter([2])))
time.sleep(2)
print(resource.getrusage(0).ru_maxrss < 128 << 10, len(os.listdir("/proc/self/task")) < 40)
"""), "14200 [()]\nTrue True\n")

    def test_other_threads_run_and_ctrl_c_ends_a_count(self):
        code = """
import nqueens, signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.5, print, ["running"], {"flush": True}).start()
nqueens.count(28, checkpoint="%s")""" % self.dir
        process = self.start(Path(sys.executable), "-B -c", Argument(code), env=self.env)
        self.assertEqual(process.stdout.readline(), "running\n")
        process.send_signal(signal.SIGINT)
        self.assertIn("KeyboardInterrupt", process.communicate(timeout=PATIENCE)[1])

    def test_the_installed_manuals_links_lead_somewhere(self):
        pages = list(self.prefix.rglob("*.md"))
        self.assertGreater(len(pages), 5)
        for page in pages:
            for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")


@unittest.skipUnless(python_with("setuptools, wheel, pip"), "needs pip")
class Pip(ProgramTest):
    def test_a_wheel_from_a_git_url_counts_outside_the_checkout(self):
        python = python_with("setuptools, wheel, pip")
        offline = "--no-index --no-deps --no-cache-dir"
        self.call(python, "-m pip wheel --no-build-isolation", offline,
                  f"git+{self.repository().as_uri()}#subdirectory=apps/python",
                  env={**os.environ, "CMAKE_ARGS": REUSE_OBJECTS})
        self.call(python, "-m pip install --target site", offline, *self.tmp.glob("*linux*.whl"))
        self.assertTrue((self.tmp / "site/nqueens/py.typed").exists())
        self.assertEqual(self.call(python, input="import nqueens; print(nqueens.count(12))",
                                   cwd=self.tmp / "site").stdout, "14200\n")


class Configuring(ProgramTest):
    def test_a_library_that_is_too_old_is_named_in_one_line(self):
        (self.tmp / "hwy-config.cmake").write_text("set(hwy_VERSION 0.16.0)")
        errors = self.call("cmake -B build -S", ROOT, f"-Dhwy_DIR={self.tmp}", code=1).stderr
        self.assertRegex(errors, r"needs hwy 1\.0\.3 or later, and found 0\.16\.0; the conda")
