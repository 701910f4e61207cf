"""A throwaway checkout that holds the real scripts and whatever files a test writes."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]


class SandboxTest(unittest.TestCase):
    def setUp(self):
        self.outside = Path(tempfile.mkdtemp()).resolve()
        self.addCleanup(shutil.rmtree, self.outside)
        self.root = self.outside / "a café checkout"
        shutil.copytree(PROJECT / "scripts", self.root / "scripts")
        self.environment = {**os.environ, "XDG_CACHE_HOME": str(self.outside / "cache")}

    def write(self, name, text=""):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def execute(self, *command, **options):
        options = {"cwd": self.root, "stdout": subprocess.PIPE, **options}
        return subprocess.run(command, env=self.environment, stderr=subprocess.PIPE,
                              encoding="utf-8", **options)
