"""No CUDA toolkit can break a build. The toolkits here are stand-ins, with a script for nvcc."""

import os
import shutil

from harness import ROOT, Argument, ProgramTest

NVCC = """#!/bin/sh
case "$*" in *--version*) echo "Cuda compilation tools, release 12.9, V12.9.1"; exit;; esac
echo "host_config.h:1: error: unsupported GNU version! see \\"the notes\\"" >&2
exit {code}
"""


class Toolkits(ProgramTest):
    def toolkit(self, name, code):
        folder = self.tmp / name
        for part in ("bin/nvcc", "include/cuda_runtime.h", "lib64/libcudart.so",
                     "lib64/libcudart_static.a"):
            (folder / part).parent.mkdir(parents=True, exist_ok=True)
            (folder / part).touch()
        (folder / "bin/nvcc").write_text(NVCC.format(code=code))
        (folder / "bin/nvcc").chmod(0o755)
        return folder

    def prepare(self, toolkit, wanted="", code=0):
        """Does all that scripts/run does, except to compile."""
        script = f"""source {self.tmp}/source/scripts/setup.sh
            cmake() {{ [[ $1 == --build ]] || command cmake "$@"; }}
            build program && cat "$build_dir/parallel/CMakeFiles/nqueens.dir/link.txt" """
        env = {**os.environ, "CUDAToolkit_ROOT": str(toolkit), "NQUEENS_CUDA": wanted}
        return self.call("bash -e -c", Argument(script), env=env, code=code)

    def test_a_broken_one_is_left_out_with_its_reason_and_a_later_one_is_found(self):
        shutil.copytree(ROOT, self.tmp / "source", ignore=shutil.ignore_patterns(".*", "build"))
        broken, sound = self.toolkit("broken", code=1), self.toolkit("sound", code=0)
        self.assertNotIn("cuda_driver", self.prepare(broken).stdout)

        [driver] = self.tmp.glob("source/build/*/parallel/gpu_reason.cpp")
        (self.tmp / "main.cpp").write_text(f"""#include "{driver}"
            #include <cstdio>
            int main() try {{ nqueens::gpu::devices(); }}
            catch (const std::exception& error) {{ std::puts(error.what()); }}""")
        self.call(os.environ.get("CXX", "c++"), "-std=c++20 -Isource main.cpp")
        reason = 'nvcc 12.9.1 cannot compile it: error: unsupported GNU version! see "the notes"'
        self.assertIn(reason, self.call("./a.out").stdout)

        self.assertIn(reason, self.prepare(broken, "ON", code=1).stderr)
        self.assertIn("cuda_driver", self.prepare(sound).stdout)
        self.assertNotIn("cuda_driver", self.prepare(sound, "OFF").stdout)
