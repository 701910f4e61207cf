"""Checks that includes point only down the layers. Run from the top of the checkout."""

import os
import re
import sys
from pathlib import Path

# The folders of src/, lowest first. Each may include those before it.
LAYERS = [
    "base", "gettext", "program", "compiler", "lines", "belief", "space", "perceive", "reason",
    "speech", "mind", "cast", "testing",
]

# Where the build looks for a header, after the folder of the file that includes it.
INCLUDE_PATH = ["include", "src", "hosts", "tools", "."]

# What can be included from outside the checkout.
STANDARD = "the standard library"
FMT = "fmt"
OTHER = "an outside library"

INCLUDE = re.compile(r'\s*#\s*include\s*[<"]([^>"]+)[>"]')
STANDARD_HEADER = re.compile(r"[a-z_]+|std(bool|def|int)\.h")


def part_of(path):
    """The part of the project that a file belongs to, such as src/mind, hosts/stage or tools."""
    top = path.parts[0]
    return "/".join(path.parts[:2]) if top in ("src", "hosts") else top


def part_included(header, includer):
    for folder in [includer.parent, *INCLUDE_PATH]:
        path = Path(os.path.normpath(Path(folder, header)))
        if path.is_file() and not STANDARD_HEADER.fullmatch(header):
            return part_of(path)
    prefix = header.split("/")[0]
    if "/" in header and prefix in LAYERS:  # A header that the build generates.
        return f"src/{prefix}"
    if STANDARD_HEADER.fullmatch(header):
        return STANDARD
    return FMT if prefix == "fmt" else OTHER


def may_include(part, target):
    if target in (part, "include", STANDARD):
        return True
    if part == "include":
        return False
    if part.startswith("src/"):
        if target == FMT:
            return part == "src/compiler"
        # A shipped game can leave the compiler out, so no other layer may need it.
        below = LAYERS[: LAYERS.index(part.removeprefix("src/"))]
        return target in [f"src/{layer}" for layer in below if layer != "compiler"]
    if target in (FMT, OTHER) or part == "tests":
        return True
    if part.startswith("hosts/"):
        return target in ("src/base", "src/space")
    if part in ("tools", "bench"):
        return target in ("src/base", "src/gettext") or target.startswith("hosts/")
    return False  # Examples and bindings get what any game gets.


def violations(path):
    part = part_of(path)
    if part.startswith("src/") and part.removeprefix("src/") not in LAYERS:
        yield f"{path}:1:1: error: {part} is not one of the LAYERS in scripts/lib/layers.py"
        return
    for number, line in enumerate(path.read_text(encoding="utf-8").split("\n"), start=1):
        if include := INCLUDE.match(line):
            header = include[1]
            target = part_included(header, path)
            if not may_include(part, target):
                yield f"{path}:{number}:1: error: {part} may not include {target} ({header})"


def main():
    found = [violation for name in sys.argv[1:] for violation in violations(Path(name))]
    for violation in found:
        print(violation)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
