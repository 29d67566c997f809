"""The C library and the Python package, as installed, with the manual's examples."""

import os
import re
import shutil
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
        self.assertIn("[libnqueens-c.so.2]", self.call("readelf -d", library).stdout)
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
             "solutions(8, engine='join')", "estimate(8, 0)", "estimate(8, '1')", "count()",
             "count(8, memory='lots')", "count(8, time_limit=0)", "count(board='nowhere')",
             "count_by_prefix(8, 9)", "status()", "merge('nowhere')", "draw([1, 3])"):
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

    def test_a_count_is_run_watched_merged_and_audited(self):
        self.assertEqual(self.python("""
import pathlib, xml.dom.minidom
nqueens.count(25, checkpoint="q", shard=1, shards=20000)
try:
    nqueens.count(25, checkpoint="q", time_limit=0.1, memory="512M", threads=None)
except nqueens.Unfinished:
    [status], [total] = nqueens.status("q"), nqueens.merge("q")
    print(0 < status.fraction < 1, status.seconds_left, status.plan, total.count)
nqueens.count(12, checkpoint="r")
print(nqueens.merge("r")[0].count == nqueens.published(12), nqueens.published(30))
print([one.piece for one in nqueens.audit("r", piece=range(5, 8), save="r")])
print(nqueens.status("r")[0].pieces_audited)
pathlib.Path("b").write_text("0 0 6 0 0 0 0 3")
print(nqueens.count(board="b"), len(next(nqueens.solutions(board="b"))))
print(list(nqueens.count_by_prefix(12, 1))[:2])
picture = nqueens.draw(next(nqueens.solutions(4)))
print(xml.dom.minidom.parseString(picture._repr_svg_()).firstChild.tagName, *str(picture).split())
"""), "True None colour None\nTrue None\n[5, 6, 7]\n3\n1 8\n[((1,), 500), ((2,), 806)]\n"
                         "svg .Q.. ...Q Q... ..Q.\n")

    def test_an_audit_checks_the_pieces_of_every_count(self):
        self.assertEqual(self.python("""
for n in (9, 10, 11):
    nqueens.count(n, checkpoint="q")
print([(one.n, one.piece) for one in nqueens.audit("q", piece=4)])
"""), "[(9, 4), (10, 4), (11, 4)]\n")

    def test_neither_a_fork_nor_a_thread_that_cannot_start_hangs(self):
        self.assertEqual(self.python("""
import os, sys, threading, time
open_search = nqueens.solutions(19, threads=4)
next(open_search)
time.sleep(0.5)  # so that its buffer is likely to be full, and its threads asleep
for child in (lambda: None, lambda: next(open_search)):
    if os.fork() == 0:
        try:
            child()
        except RuntimeError:
            sys.exit(7)
        sys.exit(0 if nqueens.count(12, threads=4) == 14200 else 1)
    print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
next(open_search)
threading.stack_size(1 << 60)
try:
    nqueens.count(14)
except RuntimeError:
    print("no thread")
"""), "0\n7\nno thread\n")

    def test_the_packages_library_searches_no_stray_folder(self):
        [library] = self.prefix.rglob("site-packages/nqueens/*.so.2")
        for paths in re.findall(r"R(?:UN)?PATH.*\[(.*)\]", self.call("readelf -d", library).stdout):
            self.assertTrue(all(path.startswith("/") for path in paths.split(":")), paths)

    def test_solutions_stream_in_bounded_memory_and_can_be_abandoned(self):
        self.assertEqual(self.python("""
import os, resource, time
print(sum(1 for _ in nqueens.solutions(12)), list(nqueens.solutions(0)))
kept = nqueens.solutions(19)
next(kept)
for _ in range(20):
    next(nqueens.solutions(20, prefix=iter([2])))
while len(os.listdir("/proc/self/task")) > 8 + 2 * os.cpu_count():  # the abandoned ones end
    time.sleep(0.01)
print(resource.getrusage(0).ru_maxrss < 128 << 10)
"""), "14200 [()]\nTrue\n")

    def test_other_threads_run_and_ctrl_c_ends_a_count(self):
        code = """
import nqueens, pathlib, signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
folder = pathlib.Path("%s")
def watch():
    while not any(folder.glob("*.jsonl")):
        pass
    print("running", flush=True)
threading.Thread(target=watch).start()
nqueens.count(28, checkpoint=folder)""" % self.dir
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


@unittest.skipUnless(python_with("setuptools, wheel, pip") and shutil.which("patchelf"),
                     "needs pip and patchelf")
class Pip(ProgramTest):
    def setUp(self):
        super().setUp()
        self.python, self.source = python_with("setuptools, wheel, pip"), self.repository()

    def pip(self, *arguments):
        self.call(self.python, "-m pip", *arguments, "--no-index --no-deps --no-cache-dir",
                  "--no-build-isolation", env={**os.environ, "CMAKE_ARGS": REUSE_OBJECTS})

    def assert_counts(self, folder):
        script = f"import site; site.addsitedir('{folder}')\n"
        script += "import nqueens; print(nqueens.count(12))"
        self.assertEqual(self.call(self.python, input=script).stdout, "14200\n")

    def test_a_wheel_from_an_sdist_stands_alone(self):
        self.call(self.python, cwd=self.source,
                  input=f"from setuptools import build_meta; build_meta.build_sdist('{self.tmp}')")
        self.pip("wheel", *self.tmp.glob("nqueens-*.tar.gz"))
        self.pip("install --target site", *self.tmp.glob("nqueens-*-py3-none-linux*.whl"))
        self.assertTrue((self.tmp / "site/nqueens/py.typed").exists())
        self.assert_counts("site")
        needed = self.call("ldd site/nqueens/libnqueens-c.so.2").stdout
        outside = set(re.findall(r"lib([a-z_+]+)\.so\S* => (?!\S*site/nqueens)", needed))
        self.assertLessEqual(outside, {"c", "m", "stdc++", "gcc_s", "pthread", "dl", "rt"})
        self.assertRegex(needed, r"libtbb-nqueens\.so\S* => \S*site/nqueens")
        names = self.call("readelf -d", *self.tmp.glob("site/*/*.so*")).stdout
        self.assertNotIn("libtbb.so", names)
        for project, text in (("oneTBB", "END OF TERMS"), ("Highway", "END OF TERMS"),
                              ("zlib", "provided 'as-is'"), ("nlohmann-json", "hereby granted")):
            self.assertIn(text, (self.tmp / f"site/nqueens/licenses/{project}.txt").read_text())

    def test_git_urls_install_with_and_without_the_subdirectory(self):
        for folder, part in (("top", ""), ("below", "#subdirectory=apps/python")):
            self.pip("install --target", folder, f"git+{self.source.as_uri()}{part}")
            self.assert_counts(folder)

    def test_an_editable_install_is_imported(self):
        self.pip("install --prefix prefix -e", self.source)
        self.assert_counts(next((self.tmp / "prefix").rglob("*.pth")).parent)


class Configuring(ProgramTest):
    def test_a_library_that_is_too_old_is_named_in_one_line(self):
        (self.tmp / "hwy-config.cmake").write_text("set(hwy_VERSION 0.16.0)")
        errors = self.call("cmake -B build -S", ROOT, f"-Dhwy_DIR={self.tmp}", code=1).stderr
        self.assertRegex(errors, r"needs hwy 1\.0\.3 or later, and found 0\.16\.0; the conda")
