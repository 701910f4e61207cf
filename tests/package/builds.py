"""What the tests of whole builds share. scripts/test-packages makes the builds that they use."""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
import urllib.request
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
PACKAGES = PROJECT / "build" / "packages"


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


def fetch(address):
    return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address).read()


class ScratchTest(unittest.TestCase):
    """Its tests share a temporary folder, outside the checkout."""

    @classmethod
    def setUpClass(cls):
        cls.scratch = Path(tempfile.mkdtemp()).resolve()
        cls.addClassCleanup(shutil.rmtree, cls.scratch)

    def new_folder(self):
        return Path(tempfile.mkdtemp(dir=self.scratch))

    def open_studio(self, command, production):
        """Returns the address of its page. It is stopped when the test ends."""
        studio = subprocess.Popen([command, "studio", production, "--no-browser"],
                                  stdout=subprocess.PIPE, encoding="utf-8")
        self.addCleanup(studio.communicate)
        self.addCleanup(studio.terminate)
        return next(filter(None, (re.search(r"http://[^/]+/", line) for line in studio.stdout)))[0]
