"""Has CMake build the C library into the package. CMAKE_ARGS adds to its options."""
# Whether setuptools has type stubs depends on the machine.
# mypy: warn-unused-ignores=False

import os
import re
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

from setuptools import Distribution, setup  # type: ignore
from setuptools.command.build_py import build_py  # type: ignore

ROOT = Path(__file__).resolve().parents[2]


class BuildWithLibrary(build_py):  # type: ignore
    def run(self) -> None:
        super().run()
        parts = ("BUILD_APPS", "BUILD_TESTS", "BUILD_BENCH", "MPI", "INSTALL")
        with tempfile.TemporaryDirectory() as build:
            subprocess.run(["cmake", "-S", ROOT, "-B", build,
                            *(f"-DNQUEENS_{p}=OFF" for p in parts),
                            *shlex.split(os.environ.get("CMAKE_ARGS", ""))], check=True)
            subprocess.run(["cmake", "--build", build, "--parallel",
                            str(len(os.sched_getaffinity(0)))], check=True)
            shutil.copy(Path(build, "apps/c/libnqueens-c.so.1"), Path(self.build_lib, "nqueens"))


class BinaryDistribution(Distribution):  # type: ignore
    def has_ext_modules(self) -> bool:
        return True


setup(version=re.findall(r"nqueens VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0],
      cmdclass={"build_py": BuildWithLibrary}, distclass=BinaryDistribution)
