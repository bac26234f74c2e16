"""Compiles the hot modules with mypyc. Where that fails, the same source runs as plain Python.

TICHU_COMPILE=0 forbids compiling, and TICHU_COMPILE=1 makes a failure an error.
"""

import os
import shutil
import sys
from pathlib import Path

from setuptools import setup
from setuptools.command.build import build
from setuptools.command.build_ext import build_ext

# No module that defines a msgspec Struct can be compiled, nor one whose classes others extend.
HOT = {
    "rules": "cards combinations engine exchange legal objection plays referee score seats shortlist "
    "trick view",
    "players": "convention gifts partnership plan ranks round_runner tracker",
    "players/strong": "dealing features rollout sampling",
}
COMPILER = ["mypy>=2.5,<3", "msgspec>=0.19"]  # fetched only where the engine may be compiled
WANTED = os.environ.get("TICHU_COMPILE", "")


def give_up(error):
    if WANTED == "1":
        raise error
    print(f"tichu: not compiled, so the engine will be plain Python ({error})", file=sys.stderr)


def extensions():
    # Compiled files in a working copy would hide every later edit to their source.
    if WANTED == "0" or not {"bdist_wheel", "build", "build_ext", "install"} & set(sys.argv):
        return []
    paths = [f"tichu_core/{package}/{name}.py" for package, names in HOT.items() for name in names.split()]
    try:
        from mypyc.build import mypycify

        flags = ["--config-file=", "--follow-imports=silent", "--cache-dir=build/mypy"]
        built = mypycify([*flags, *paths], opt_level="3", debug_level="0", group_name="tichu_core.hot")
        if sys.platform != "win32":
            for extension in built:
                # A function that another library could replace is never inlined.
                extension.extra_compile_args = [*extension.extra_compile_args, "-fvisibility=hidden"]
        return built
    except (Exception, SystemExit) as error:
        give_up(error)
        return []


class Afresh(build):
    """Setuptools would install what an earlier version left in the build directory, beside today's files."""

    def run(self):
        for package in {name.partition(".")[0] for name in self.distribution.packages}:
            shutil.rmtree(Path(self.build_lib, package), ignore_errors=True)
        super().run()


class AllOrNothing(build_ext):
    """The compiled modules call into one shared library, so a part of them is of no use."""

    def run(self):
        try:
            super().run()
        except Exception as error:
            give_up(error)
            for built in self.get_outputs():
                Path(built).unlink(missing_ok=True)
            self.extensions = []


setup(
    ext_modules=extensions(),
    cmdclass={"build": Afresh, "build_ext": AllOrNothing},
    setup_requires=[] if WANTED == "0" else COMPILER,
)
