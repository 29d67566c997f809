"""Has CMake put the C library, and those that it needs, into the package.

CMAKE_ARGS adds to CMake's options.
"""
# Whether setuptools has type stubs depends on the machine.
# mypy: warn-unused-ignores=False

import os
import re
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

from setuptools import Distribution, Extension, setup  # type: ignore
from setuptools.command.build_ext import build_ext  # type: ignore

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]


class BuildLibrary(build_ext):  # type: ignore
    def run(self) -> None:
        package = (HERE if self.inplace else Path(self.build_lib)) / "nqueens"
        package.mkdir(parents=True, exist_ok=True)
        parts = ("BUILD_APPS", "BUILD_TESTS", "BUILD_BENCH", "MPI", "INSTALL")
        with tempfile.TemporaryDirectory() as build:
            for command in (["-S", str(ROOT), "-B", build, "-DNQUEENS_WHEEL=ON",
                             *(f"-DNQUEENS_{part}=OFF" for part in parts),
                             *shlex.split(os.environ.get("CMAKE_ARGS", ""))],
                            ["--build", build, "--parallel", str(len(os.sched_getaffinity(0)))],
                            ["--install", build, "--prefix", f"{build}/wheel"]):
                subprocess.run(["cmake", *command], check=True)
            # A wheel has no links, so each library goes in once, by the name that loads it.
            for library in Path(build, "wheel").iterdir():
                if re.search(r"\.so\.\d+$", library.name):
                    shutil.copy(library, package)

    def get_output_mapping(self) -> dict[str, str]:
        return {}


class AnyPython(Distribution().get_command_class("bdist_wheel")):  # type: ignore
    """The package calls its library through ctypes, so it is tied to no version of Python."""

    def get_tag(self) -> tuple[str, str, str]:
        return "py3", "none", super().get_tag()[2]


setup(name="nqueens", description="Fast, checkable N-Queens counter", python_requires=">=3.9",
      version=re.findall(r"nqueens VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0],
      packages=["nqueens"], package_dir={"": os.path.relpath(HERE)},
      package_data={"nqueens": ["py.typed"]}, ext_modules=[Extension("nqueens.library", [])],
      cmdclass={"build_ext": BuildLibrary, "bdist_wheel": AnyPython})
