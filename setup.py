"""pip's way in. It runs the CMakeLists.txt that colcon runs, against the ROS wheels."""

import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext

NAME = "ors3d_ros"
PROGRAMS = "nodes.perception", "nodes.grant", "nodes.executor", "nodes.speech", "apps.console"
ROOT = Path(__file__).resolve().parent
SITE = f"lib/python{sys.version_info.major}.{sys.version_info.minor}/site-packages"
SOURCES = shutil.ignore_patterns("__pycache__", "*.c")
BUILD_ONLY = shutil.ignore_patterns(
    "python3*", "include", "cmake", "environment", "local_setup.*", "*.dsv", "parent_prefix_path"
)


def requirements(name: str) -> list[str]:
    lines = (ROOT / "requirements" / f"{name}.txt").read_text().splitlines()
    return [line for line in lines if not line.startswith("#")]


def cmake_install(source: Path, work: Path, *options: str) -> Path:
    """Builds a ROS package in `work`, and returns its install prefix."""
    # pip's build environment is not sys.prefix, so it is found from a package inside it.
    ros = str(Path(importlib.util.find_spec("ament_package").origin).parents[4])
    env = {**os.environ, "AMENT_PREFIX_PATH": ros, "CMAKE_PREFIX_PATH": ros}
    build, prefix = work / "build", work / "install"
    settings = [
        "-DBUILD_TESTING=OFF",
        "-DCMAKE_BUILD_TYPE=Release",
        f"-DCMAKE_INSTALL_PREFIX={prefix}",
        "-DORS3D_PIP_BUILD=ON",
        f"-DPython3_EXECUTABLE={sys.executable}",
        f"-DPYTHON_INSTALL_DIR={SITE}",
        *options,
    ]
    for arguments in (
        ["-S", source, "-B", build, "-GNinja", "-Wno-dev", *settings],
        ["--build", build, "--target", "install"],
    ):
        subprocess.run(["cmake", *arguments], env=env, check=True)
    return prefix


class BuildInterfaces(build_ext):
    """Generates the interfaces, and lays the venv out as an ament prefix."""

    def run(self) -> None:
        package = ROOT / NAME if self.editable_mode else Path(self.build_lib, NAME)
        stage = Path(self.build_temp, "prefix")
        shutil.rmtree(stage, ignore_errors=True)
        # A CMake cache would hold the path of a build environment that pip has since deleted.
        with tempfile.TemporaryDirectory() as work:
            prefix = cmake_install(ROOT, Path(work, NAME))
            (prefix / SITE / NAME / "__init__.py").unlink()
            shutil.copytree(prefix / SITE / NAME, package, ignore=SOURCES, dirs_exist_ok=True)
            shutil.copytree(prefix, stage, ignore=BUILD_ONLY)
            for manifest in ROOT.glob("compat/*/package.xml"):
                self.add_stand_in(manifest.parent, Path(work), package / "_compat")
        self.add_programs(stage / "lib" / NAME)
        files = [file for file in stage.rglob("*") if file.is_file()]
        self.distribution.data_files += [
            (str(file.parent.relative_to(stage)), [str(file)]) for file in files
        ]
        if self.editable_mode:  # setuptools leaves data files out of an editable wheel
            self.run_command("install_data")

    @staticmethod
    def add_stand_in(source: Path, work: Path, compat: Path) -> None:
        """Builds an interface package that has no wheel, where it can hide no official one."""
        name = source.name
        prefix = cmake_install(source, work / name, "-DCMAKE_INSTALL_RPATH=$ORIGIN")
        shutil.copytree(prefix / SITE / name, compat / name, ignore=SOURCES, dirs_exist_ok=True)
        for library in prefix.glob("lib/*.so"):
            shutil.copy(library, compat / name)

    @staticmethod
    def add_programs(folder: Path) -> None:
        """Puts the nodes where `ros2 run` and launch_ros look for them."""
        folder.mkdir()
        template = (ROOT / "cmake" / "program.in").read_text()
        template = template.replace("@Python3_EXECUTABLE@", '$(dirname "$0")/../../bin/python')
        for module in PROGRAMS:
            program = folder / module.partition(".")[2]
            program.write_text(template.replace("@ORS3D_MODULE@", module))
            program.chmod(0o755)

    def get_outputs(self) -> list[str]:
        return []

    def get_output_mapping(self) -> dict[str, str]:
        return {}


setup(
    name=NAME,
    version="0.1.0",
    description="Optimal, grounded chore schedules for ROS 2 mobile manipulators",
    license="Apache-2.0",
    python_requires=">=3.10",
    packages=find_packages(
        include=[f"{NAME}*"], exclude=["*.msg", "*.srv", "*.action", "*._compat*"]
    ),
    package_data={"": ["*.csv", "*.jsonl", "*.yaml", "*/*.yaml", "*/*.txt", "page/*"]},
    data_files=[(f"share/{NAME}", ["package.xml"])],
    ext_modules=[Extension(f"{NAME}._interfaces", [])],
    cmdclass={"build_ext": BuildInterfaces},
    install_requires=requirements("base") + requirements("ros"),
    extras_require={
        # Only one spconv may be installed. `make setup` chooses it without these.
        "cuda": ["spconv-cu126"],
        "cuda120": ["spconv-cu120", "numpy<2"],  # its users report crashes under NumPy 2
        "voice": ["piper-tts"],  # it is under the GPL, so it is not installed unasked
        "text-metrics": ["pycocoevalcap"],
        "test": [
            "pycocoevalcap",
            "hypothesis",
            "import-linter",
            "mypy",
            "piper-tts",
            "playwright",
            "pytest",
            "pytest-xdist",
            "ruff",
            "types-PyYAML",
        ],
    },
    entry_points={"console_scripts": [f"ors3d={NAME}.cli:main"]},
)
