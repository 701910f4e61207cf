"""What the tests of whole builds share. scripts/test-packages makes the builds that they use."""

import os
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]


def command_of(preset):
    return PROJECT / "build" / preset / "bin" / "greenroom"


def run(*command, cwd=None, **environment):
    """Returns what it printed. If it fails, so does the test."""
    words = [str(word) for word in command]
    added = {name: str(value) for name, value in environment.items()}
    result = subprocess.run(words, cwd=cwd, env={**os.environ, **added}, capture_output=True,
                            encoding="utf-8")
    if result.returncode != 0:
        raise AssertionError(f"{shlex.join(words)} ended with status {result.returncode}:\n"
                             f"{result.stdout[-4000:]}{result.stderr[-4000:]}")
    return result.stdout


class ScratchTest(unittest.TestCase):
    """Its tests share a temporary folder, outside the checkout."""

    @classmethod
    def setUpClass(cls):
        cls.scratch = Path(tempfile.mkdtemp()).resolve()
        cls.addClassCleanup(shutil.rmtree, cls.scratch)

    def new_folder(self):
        return Path(tempfile.mkdtemp(dir=self.scratch))
