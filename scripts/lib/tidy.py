"""Runs clang-tidy on whatever has not passed before. Run from the top of the checkout.

A pass is remembered as an empty file, named by a hash of all that could change the verdict: the
tool's version, its configuration, the flags, the file and everything it includes. The hash leaves
out where the checkout and the build are, so a fresh clone gains from the runs of any other.
"""

import argparse
import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path.cwd()
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "greenroom" / "tidy"
HEADER_SUFFIXES = (".h", ".hpp")

# These differ between presets and have no bearing on a finding. Without NDEBUG, asserts are read.
IGNORED_FLAG = re.compile(r"-O.*|-g\d?|-Werror|-DNDEBUG")


@dataclass
class Unit:
    """A file with the means to compile it."""

    path: Path
    compiler: str
    flags: list
    inputs: list = None  # The file and all that it includes, or None if some are missing.


def run(*command):
    return subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")


def read_units(build):
    units = []
    for entry in json.loads((build / "compile_commands.json").read_text(encoding="utf-8")):
        compiler, *arguments = shlex.split(entry["command"])
        flags = arguments[: arguments.index("-o")]  # CMake ends with -o OBJECT -c SOURCE.
        flags = [flag for flag in flags if not IGNORED_FLAG.fullmatch(flag)]
        units += [Unit(path, compiler, flags) for path in sources_in(Path(entry["file"]))]
    return units


def sources_in(path):
    """Files that CMake joins together are checked apart, so that each has to stand alone."""
    if path.parent.name != "Unity":
        return [path.resolve()]
    names = re.findall(r'#include "(.*)"', path.read_text(encoding="utf-8"))
    return [Path(name).resolve() for name in names]


def unit_for(path, built):
    """A header, or a source that no target lists, borrows the flags of its nearest neighbour."""

    def nearness(unit):
        same_language = (unit.path.suffix == ".c") == (path.suffix == ".c")
        shared = os.path.commonprefix([unit.path.parts, path.parts])
        return same_language, len(shared), unit.path.stem == path.stem

    nearest = max(built, key=nearness)
    unit = Unit(path, nearest.compiler, nearest.flags)
    unit.inputs = find_inputs(unit)
    return unit


def find_inputs(unit):
    rule = run(unit.compiler, *unit.flags, "-M", "-MT", "inputs", unit.path)
    if rule.returncode != 0:
        return None
    names = re.findall(r"(?:\\.|[^\s\\])+", rule.stdout)[1:]
    return [resolved(re.sub(r"\\(.)", r"\1", name).replace("$$", "$")) for name in names]


@functools.cache
def resolved(name):
    return Path(name).resolve()


@functools.cache
def content_hash(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


@functools.cache
def tool_version():
    return re.search(r".*version.*", run("clang-tidy", "--version").stdout)[0]


def record_of(unit, build):
    """The file whose existence says that this unit has passed."""
    configurations = [folder / ".clang-tidy" for folder in unit.path.parents]
    files = unit.inputs + [path for path in configurations if path.is_file()]
    lines = [tool_version(), *unit.flags, *(f"{path} {content_hash(path)}" for path in files)]
    text = "\n".join(lines).replace(f"{build}/", "BUILD/")
    text = re.sub(re.escape(str(ROOT)) + r'(?=[/"\n])', "ROOT", text)
    return CACHE / hashlib.sha256(text.encode()).hexdigest()


def tidy(unit, record):
    language = ["--extra-arg-before=-xc++-header"] if unit.path.suffix in HEADER_SUFFIXES else []
    result = run("clang-tidy", "--quiet", *language, unit.path, "--", *unit.flags)
    if result.returncode != 0:
        print(result.stdout or result.stderr, end="", flush=True)
        return False
    # What passed is what was hashed only if nothing has been edited in between.
    if record and all(content_hash(path) == content_hash.__wrapped__(path) for path in unit.inputs):
        record.touch()
    return True


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=resolved, required=True)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("files", type=resolved, nargs="+")
    options = parser.parse_args()
    if not (options.build / "compile_commands.json").is_file():
        parser.error(f"configure {options.build} with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON first")

    built = read_units(options.build)
    headers = [path for path in options.files if path.suffix in HEADER_SUFFIXES]
    sources = [path for path in options.files if path not in headers]
    CACHE.mkdir(parents=True, exist_ok=True)

    with ThreadPoolExecutor(options.jobs) as pool:
        units = list(pool.map(lambda path: unit_for(path, built), sources))
        # A header is checked with each source that includes it, and alone only if there is none.
        included = {path for unit in units for path in unit.inputs or []}
        units += pool.map(lambda path: unit_for(path, built), sorted(set(headers) - included))

        records = [unit.inputs and record_of(unit, options.build) for unit in units]
        due = [(unit, record) for unit, record in zip(units, records)
               if not (record and record.exists())]
        print(f"clang-tidy: {len(due)} to check, {len(units) - len(due)} unchanged", flush=True)
        passes = list(pool.map(lambda job: tidy(*job), due))
    return 0 if all(passes) else 1


if __name__ == "__main__":
    sys.exit(main())
