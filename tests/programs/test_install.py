"""From each way of getting nqueens, outside the checkout, the main job runs."""

import os
import shutil
import unittest

from harness import BUILD, DATA, IN_CONDA, REUSE_OBJECTS, ROOT, ProgramTest

MAIN_JOB = (DATA / "expected/solve-13.txt").read_text()


class Install(ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "tests/consumer", self.tmp / "consumer")

    def check_consumer(self, *options):
        self.call("cmake -S consumer -B build", *options)
        self.call(f"cmake --build build --target app --parallel {os.cpu_count()}")
        self.assertEqual(self.call(self.tmp / "build/app").stdout, MAIN_JOB)

    def check_prefix(self, prefix):
        self.assertEqual(self.call(prefix / "bin/nqueens", "13").stdout, MAIN_JOB)
        for program in (BUILD / "bin").glob("nqueens*"):
            self.assertEqual((prefix / "bin" / program.name).exists(), "model" not in program.name)
        self.assertTrue((prefix / "share/man/man1/nqueens.1").exists())
        self.assertEqual(sorted(os.listdir(prefix / "include/nqueens")),
                         ["count.hpp", "nqueens.h", "nqueens.hpp"])
        for recipe in (*prefix.rglob("*.pc"), *prefix.rglob("*.cmake")):
            self.assertNotRegex(recipe.read_text(), r"[ ;\":]/\S*libcudart", recipe)
        self.check_consumer(f"-DCMAKE_PREFIX_PATH={prefix}")

    def test_cmake_install(self):
        prefix = self.tmp / "prefix"
        self.call("cmake --install", BUILD, "--prefix", prefix)
        self.check_prefix(prefix)

        [pc] = prefix.rglob("nqueens.pc")
        flags = self.call("pkg-config --cflags --libs", pc).stdout
        rpaths = [f"-Wl,-rpath,{flag[2:]}" for flag in flags.split() if flag.startswith("-L")]
        self.call(os.environ.get("CXX", "c++"), "-std=c++20 consumer/main.cpp", flags, *rpaths)
        self.assertEqual(self.call(self.tmp / "a.out").stdout, MAIN_JOB)

        script = f"""source {prefix}/share/bash-completion/completions/nqueens
            try() {{ COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
                     _nqueens "$1" "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"
                     echo "${{COMPREPLY[@]}}"; }}
            PATH={prefix}/bin:$PATH
            try nqueens es; try nqueens count --ch; try nqueens list --format b"""
        self.assertEqual(self.call("bash", input=script).stdout, "estimate\n--checkpoint\nboard\n")

    @unittest.skipIf(not shutil.which("dpkg-shlibdeps") or IN_CONDA, "needs Debian")
    def test_deb(self):
        self.call("cpack -B . --config", BUILD / "CPackConfig.cmake")
        [package] = self.tmp.glob("*.deb")
        self.assertIn("libtbb12", self.call("dpkg-deb --field", package, "Depends").stdout)
        self.call("dpkg-deb --extract", package, "root")
        self.check_prefix(self.tmp / "root/usr")

    def test_an_archive_builds_and_knows_its_commit(self):
        repository = self.repository()
        self.call("git -C", repository, "archive --prefix archive/ -o", self.tmp / "archive.tar",
                  "HEAD")
        self.call("tar xf archive.tar")
        self.call("cmake -S archive --preset program -B build", REUSE_OBJECTS)
        self.call(f"cmake --build build --target nqueens --parallel {os.cpu_count()}")
        commit = self.call("git -C", repository, "rev-parse HEAD").stdout.strip()
        self.assertIn(commit.encode(), (self.tmp / "build/parallel/libnqueens.a").read_bytes())

    def test_fetch_content(self):
        self.check_consumer(f"-DNQUEENS_URL={self.repository().as_uri()}", "-DNQUEENS_TAG=HEAD",
                            REUSE_OBJECTS)
        built = self.tmp / "build/_deps/nqueens-build"
        self.assertEqual([(built / part).exists() for part in ("core", "tests", "bench")],
                         [True, False, False])
