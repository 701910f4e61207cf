"""Unpacks what scripts/package makes, far from the checkout."""

import json
import re
import zipfile

from builds import PACKAGES, PROJECT, ScratchTest, fetch, run


class Unpacked:
    def test_a_new_production_opens_in_the_studio(self):
        command, folder = self.prefix / "bin/greenroom", self.new_folder()
        run(command, "new", "demo", cwd=folder)
        self.assertRegex(fetch(self.open_studio(command, folder / "demo")).decode(), r"assets/\S+\.js")

    def test_an_example_passes_its_tests(self):
        run(self.prefix / "bin/greenroom", "test", self.prefix / "share/greenroom/examples/lumber")

    def test_it_has_all_its_parts(self):
        for part in ["include/greenroom/binding.hpp", "lib/libgreenroom.a", "share/greenroom/std/body.role",
                     "share/doc/greenroom/docs/../include/greenroom/lines.h",
                     "share/doc/greenroom/docs/../examples/stealth/README.md", "share/zsh/vendor-completions/_greenroom",
                     "share/fish/vendor_completions.d/greenroom.fish"]:
            self.assertTrue((self.prefix / part).stat().st_size, part)
        self.assertIn(r"\-\-translation", (self.prefix / "share/man/man1/greenroom.1").read_text("utf-8"))
        run("bash", "-n", self.prefix / "share/bash-completion/completions/greenroom")

    def test_it_does_not_look_in_the_checkout(self):
        self.assertNotIn(str(PROJECT / "build").encode(), (self.prefix / "bin/greenroom").read_bytes())


class DebTest(Unpacked, ScratchTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        [cls.package] = PACKAGES.glob("greenroom_*.deb")
        run("dpkg-deb", "--extract", cls.package, cls.scratch)
        cls.prefix = cls.scratch / "usr"

    def test_it_asks_for_its_libraries(self):
        self.assertIn("libtbb", run("dpkg-deb", "--field", self.package, "Depends"))
        self.assertFalse((self.prefix / "lib/greenroom").exists())


class TarballTest(Unpacked, ScratchTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        [package] = PACKAGES.glob("greenroom-*-linux-*.tar.gz")
        run("tar", "--extract", "--strip-components=1", "--file", package, cwd=cls.scratch)
        cls.prefix = cls.scratch

    def test_it_brings_all_but_the_systems_own_libraries(self):
        found = re.findall(r"(\S+)\.so\S* => (\S+)", run("ldd", self.prefix / "bin/greenroom"))
        others = {name for name, path in found if not path.startswith(str(self.prefix))}
        self.assertEqual(others - {"libc", "libm", "libgcc_s", "libstdc++"}, set())


class VersionsTest(ScratchTest):
    def test_every_package_has_the_projects_version(self):
        version = re.search(r"Greenroom VERSION (\S+)", (PROJECT / "CMakeLists.txt").read_text("utf-8"))[1]
        for folder in ["bindings/csharp", "bindings/web", "editors/vscode"]:
            self.assertEqual(json.loads((PROJECT / folder / "package.json").read_bytes())["version"], version)


class ExtensionTest(ScratchTest):
    def test_it_has_every_file_that_it_names(self):
        [package] = PACKAGES.glob("*.vsix")
        with zipfile.ZipFile(package) as archive:
            named = re.findall(r'"\./([^"]+)"', archive.read("extension/package.json").decode())
            self.assertGreater(len(named), 3)
            for name in named:
                self.assertIn(f"extension/{name}", archive.namelist())
