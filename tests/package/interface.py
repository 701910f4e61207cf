"""Prints what a compiled game relies on in the C headers, a fact to a line, for 64-bit platforms."""

import re
import tempfile
from pathlib import Path

from builds import PROJECT, run

HEADERS = sorted((PROJECT / "include" / "greenroom").glob("*.h"))

# These are held by value or in arrays. Any other struct may gain members at its end.
FIXED = """gr_allocator gr_appearance gr_argument gr_bounds gr_bytes gr_entity gr_error gr_image
    gr_job_system gr_message gr_named_entity gr_obstacle gr_parameter gr_parcel gr_percept gr_place
    gr_placeholder gr_reading gr_record_info gr_save_info gr_sink gr_source gr_suggestion gr_term
    gr_value gr_vector""".split()


def members_of(body):
    body = re.sub(r"union \{.*\}", "union", body, flags=re.S)
    for member in filter(str.strip, body.split(";")):
        if pointer := re.search(r"\(\*(\w+)\)", member):
            yield pointer[1]
        else:
            yield from re.findall(r"(\w+)(?:\[\d+\])?\s*(?:,|$)", member)


def measures_in(text):
    """Each is a description, and the C that gives its number."""
    for body in re.findall(r"\benum(?: \w+)? \{(.*?)\}", text, re.S):
        yield from ((f"{name} is", name) for name in re.findall(r"GR_\w+", body))
    for name, body in re.findall(r"typedef struct (\w+) \{(.*?)\} \1;", text, re.S):
        if name in FIXED:
            yield f"{name} has size", f"sizeof({name})"
        for member in members_of(body):
            if member != "reserved":
                yield f"{name}.{member} is at", f"offsetof({name}, {member})"


def signatures_in(text):
    """Of functions, and of the types of those that a game supplies. Parameters lose their names."""
    pattern = r"^(?:GR_API |typedef )?(\w[\w ]*\*? \(?\*?gr_\w+\)?\([^;{]*\));"
    for signature in re.findall(pattern, text, re.M):
        yield re.sub(r"(?<=[\w*]) \w+(?=[,)])", "", " ".join(signature.split()))


def interface():
    text = re.sub(r"//.*", "", "".join(header.read_text("utf-8") for header in HEADERS))
    lines = [f'#include "{header}"' for header in HEADERS] + ["#include <stdio.h>", "int main(void) {"]
    lines += [f'printf("{what} %d\\n", (int){number});' for what, number in measures_in(text)]
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "measure.c").write_text("\n".join([*lines, "}"]), "utf-8")
        run("cc", "-I", PROJECT / "include", "measure.c", cwd=folder)
        return [*run(Path(folder) / "a.out").splitlines(), *signatures_in(text)]


if __name__ == "__main__":
    print(*interface(), sep="\n")
