"""What the games in each language share: one script, and what they must print for it."""

import re
import shutil

from builds import PROJECT, command_of, run

KITCHEN = PROJECT / "tests/package/kitchen"
GUARD_PRINTS = "Who goes there?\n"
PRINTS = (KITCHEN / "kitchen.txt").read_text("utf-8")

# Each makes the script something that the games were not written for.
MISMATCHES = {
    "another parameter": ("action say(line: Text)\n", "action say(line: Text, loudly = false)\n"),
    "another sensor": ("sensor boiling(pot: Pot)\n", "sensor boiling(pot: Pot)\nsensor steam() -> Number\n"),
    "another event": ("ordered", "requested"),
}


def lay_the_kitchen(folder, declarations, change=("", "")):
    """Writes kitchen.role, kitchen.program and the file of declarations."""
    script = (KITCHEN / "kitchen.role").read_text("utf-8")
    (folder / "kitchen.role").write_text(script.replace(*change), "utf-8")
    run(command_of("release"), "bind", "kitchen.role", "--output", declarations, cwd=folder)
    run(command_of("release"), "compile", "kitchen.role", "--output", "kitchen.program", cwd=folder)
    return folder


def lay_the_guard(folder, page, language, source, declarations):
    """Writes the manual's guard, and the game that a page has for it."""
    (folder / "roles").mkdir()
    for name, path, tag in [("roles/guard.role", "binding", "role"), (source, page, language)]:
        text = (PROJECT / "docs" / f"{path}.md").read_text("utf-8")
        (folder / name).write_text(re.search(f"```{tag}\n(.*?)```", text, re.S)[1], "utf-8")
    run(command_of("release"), "bind", "roles", "--output", declarations, cwd=folder)
    run(command_of("release"), "compile", "roles", "--output", "watch.program", cwd=folder)
    return folder


def build_in_cxx(folder, *options):
    shutil.copy(KITCHEN / "game.cpp", folder)
    run("c++", "-std=c++20", "-Wall", "-Wextra", "-Werror", f"-I{PROJECT}/include", "game.cpp", *options, cwd=folder)


def played_in_cxx(folder):
    """What it prints, which ends with the hash."""
    build_in_cxx(lay_the_kitchen(folder, "kitchen.hpp"), PROJECT / "build/release/libgreenroom.a")
    return run(folder / "a.out", "kitchen.program", cwd=folder)
