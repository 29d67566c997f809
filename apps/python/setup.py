"""Has CMake put the C library, and those that it needs, into the package.

CMAKE_ARGS adds to CMake's options, and NQUEENS_CUDA sets the option of that name.
"""
# Whether setuptools has type stubs depends on the machine.
# mypy: warn-unused-ignores=False

import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import warnings
from pathlib import Path

from setuptools import Distribution, Extension, setup  # type: ignore
from setuptools.command.build_ext import build_ext  # type: ignore

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]

# What the wheel holds of other projects, with their packages' names in Debian, conda and Fedora.
BUNDLED = {"oneTBB": ("libtbb-dev", "tbb", "tbb"), "zlib": ("zlib1g-dev", "libzlib", "zlib*"),
           "Highway": ("libhwy-dev", "libhwy", "highway"),
           "nlohmann-json": ("nlohmann-json3-dev", "nlohmann_json", "json-devel")}


def licence_of(debian: str, conda: str, fedora: str) -> str:
    """The licence texts that came with the installed package."""
    conda_meta = Path(os.environ.get("CONDA_PREFIX", "/"), "conda-meta")
    unpacked = (Path(json.loads(record.read_text())["extracted_package_dir"])
                for record in conda_meta.glob(f"{conda}-[0-9]*.json"))
    files = ([file for folder in unpacked for file in folder.glob("info/licenses/**/*")]
             or [*Path("/usr/share").glob(f"doc/{debian}/copyright"),
                 *Path("/usr/share").glob(f"licenses/{fedora}/*")])
    text = "\n".join(file.read_text("utf-8", "replace") for file in files if file.is_file())
    # Debian's notices refer to the common licences instead of repeating them.
    common = sorted(set(re.findall(r"/usr/share/common-licenses/[\w.-]*\w", text)))
    return "\n".join([text, *(Path(file).read_text() for file in common if Path(file).exists())])


def bundle(libraries: Path, package: Path) -> None:
    """Copies each library once, since a wheel has no links. Those of other projects get private
    names, because a process loads only one library of each name."""
    found = [path for path in libraries.iterdir() if re.search(r"\.so\.\d+$", path.name)]
    private = {path.name: path.name.replace(".so", "-nqueens.so") for path in found
               if "nqueens" not in path.name}
    for path in found:
        name = private.get(path.name, path.name)
        copy = shutil.copy(path, package / name)
        for edit in (["--set-soname", name], *(["--replace-needed", *pair]
                                               for pair in private.items())):
            subprocess.run(["patchelf", *edit, copy], check=True)
    iconv = {"libiconv": ("-", "libiconv", "-")} if "libiconv.so.2" in private else {}
    (package / "licenses").mkdir(exist_ok=True)
    for project, names in {**BUNDLED, **iconv}.items():
        if text := licence_of(*names):
            (package / "licenses" / f"{project}.txt").write_text(text, "utf-8")
        else:
            warnings.warn(f"no licence text of {project} is installed; do not pass this wheel on")


class BuildLibrary(build_ext):  # type: ignore
    def run(self) -> None:
        if not shutil.which("patchelf"):
            raise SystemExit("nqueens needs patchelf to build its Python package")
        package = (HERE if self.inplace else Path(self.build_lib)) / "nqueens"
        package.mkdir(parents=True, exist_ok=True)
        parts = ("BUILD_APPS", "BUILD_TESTS", "BUILD_BENCH", "MPI", "INSTALL")
        with tempfile.TemporaryDirectory() as build:
            for command in (["-S", str(ROOT), "-B", build, "-DNQUEENS_WHEEL=ON",
                             *(f"-DNQUEENS_{part}=OFF" for part in parts),
                             "-DNQUEENS_CUDA=" + os.environ.get("NQUEENS_CUDA", "AUTO"),
                             *shlex.split(os.environ.get("CMAKE_ARGS", ""))],
                            ["--build", build, "--parallel", str(len(os.sched_getaffinity(0)))],
                            ["--install", build, "--prefix", f"{build}/wheel"]):
                subprocess.run(["cmake", *command], check=True)
            bundle(Path(build, "wheel"), package)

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
