"""Runs cmake/Page.cmake with a pretend npm, to see when it does its slow work."""

import os
import shutil

from sandbox import PROJECT, SandboxTest

NPM = """
echo "$1" >>../log
[ "$1" != "$FAILING" ] || exit 1
[ "$1" != run ] || { rm -rf dist && cp -r src dist; }
"""


class PageTest(SandboxTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(PROJECT / "cmake", self.root / "cmake")
        self.write("studio/package-lock.json", "first")
        self.write("studio/src/main.js", "first")
        self.pretend("node", "echo 18.18.0")
        self.pretend("npm", NPM)
        self.environment["PATH"] = f"{self.root / 'path'}:{os.environ['PATH']}"

    def pretend(self, name, body):
        self.write(f"path/{name}", f"#!/bin/sh\n{body}\n").chmod(0o755)

    def attempt(self, folder="release"):
        return self.execute("cmake", f"-DDESTINATION={self.root / folder}", "-P", "cmake/Page.cmake")

    def build(self, folder="release"):
        """Returns what npm was asked to do."""
        log = self.write("log")
        result = self.attempt(folder)
        self.assertEqual(result.returncode, 0, result.stderr)
        return log.read_text().split()

    def test_one_page_serves_every_build_folder(self):
        self.assertEqual(self.build(), ["ci", "run"])
        self.assertEqual(self.build(), [])
        self.assertEqual(self.build("sanitize"), [])
        self.assertEqual((self.root / "sanitize/main.js").read_text(), "first")

    def test_an_edit_builds_it_again_and_leaves_nothing_stale(self):
        self.build()
        (self.root / "studio/src/main.js").rename(self.root / "studio/src/other.js")
        self.assertEqual(self.build(), ["run"])
        self.assertEqual([path.name for path in self.root.glob("release/*.js")], ["other.js"])

    def test_a_new_lock_file_gets_the_packages_again(self):
        self.build()
        self.write("studio/package-lock.json", "second")
        self.assertEqual(self.build(), ["ci", "run"])

    def test_linked_packages_are_left_alone(self):
        (self.outside / "shared").mkdir()
        (self.root / "studio/node_modules").symlink_to(self.outside / "shared")
        self.assertEqual(self.build(), ["run"])
        self.assertEqual(list((self.outside / "shared").iterdir()), [])

    def test_what_failed_is_tried_again(self):
        self.environment["FAILING"] = "run"
        self.assertIn("GREENROOM_PAGE=OFF", self.attempt().stderr)
        del self.environment["FAILING"]
        self.assertEqual(self.build(), ["run"])

    def test_an_old_node_is_named(self):
        self.pretend("node", "echo 18.17.1")
        result = self.attempt()
        self.assertEqual(result.returncode, 1)
        self.assertIn("18.18 or later, and this is 18.17.1", " ".join(result.stderr.split()))

    def test_the_lock_file_names_no_registry(self):
        for package in ("studio", "bindings/node"):
            lock = PROJECT / package / "package-lock.json"
            self.assertNotIn('"resolved"', lock.read_text("utf-8"))
