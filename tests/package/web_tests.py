"""Installs the npm package in a project of its own, as a user would. scripts/test-web runs this."""

import gzip
import shutil

import strolling
from builds import PACKAGES, PROJECT, ScratchTest, command_of, run
from kitchen import GUARD_PRINTS, MISMATCHES, lay_the_guard, lay_the_kitchen, played_in_cxx

TOOLS = PROJECT / "studio/node_modules/.bin"
TESTS = PROJECT / "bindings/web/tests"


class SamenessTest(strolling.Sameness, ScratchTest):
    platforms = ["native", "web"]


class PackageTest(ScratchTest):
    def install(self, folder):
        (folder / "package.json").write_text('{"type": "module"}')
        [package] = PACKAGES.glob("greenroom-*.tgz")
        run("npm", "install", "--offline", "--no-audit", package, cwd=folder)
        return folder

    def compile(self, folder, *sources):
        run(TOOLS / "tsc", "--strict", "--target", "es2022", "--module", "nodenext", *sources, cwd=folder)

    def kitchen(self, change=("", "")):
        folder = lay_the_kitchen(self.install(self.new_folder()), "kitchen.ts", change)
        shutil.copytree(TESTS, folder, dirs_exist_ok=True)
        self.compile(folder, "kitchen_game.ts")
        return folder

    def test_a_game_plays_as_it_does_in_cxx_and_the_api_keeps_its_promises(self):
        folder = self.kitchen()
        self.assertEqual(run("node", "play_kitchen.js", cwd=folder), played_in_cxx(self.new_folder()))
        run("node", "--test", "api.test.js", cwd=folder)
        self.assertIn("Done.", run(command_of("release"), "replay", "kitchen.recording", cwd=folder))

    def test_the_manuals_game_plays(self):
        folder = lay_the_guard(self.install(self.new_folder()), "web", "ts", "game.ts", "guards.ts")
        self.compile(folder, "--typeRoots", TOOLS.parent / "@types", "--types", "node", "--skipLibCheck", "game.ts")
        self.assertEqual(run("node", "game.js", cwd=folder), GUARD_PRINTS)

    def test_a_mismatch_does_not_compile(self):
        for name in ["another sensor", "another event"]:
            with self.subTest(name), self.assertRaisesRegex(AssertionError, "kitchen_game.ts.*error TS"):
                self.kitchen(MISMATCHES[name])

    def test_the_examples_declarations_compile(self):
        folder = self.install(self.new_folder())
        for example in ["andi-land", "soccer", "trial", "village"]:
            run(command_of("release"), "bind", PROJECT / "examples" / example, "--output", folder / f"{example}.ts")
        self.compile(folder, *folder.glob("*.ts"))

    def test_the_download_is_under_a_megabyte(self):
        self.assertLess(len(gzip.compress((PACKAGES / "npm/dist/greenroom.wasm").read_bytes())), 1_000_000)

    def stealth(self):
        folder = self.scratch / "stealth"
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(PROJECT / "examples/stealth", folder, ignore=shutil.ignore_patterns("node_modules", "tsconfig.json"))
        return self.install(folder)

    def test_the_guards_of_the_stealth_game(self):
        folder = self.stealth()
        self.compile(folder, "src/game.ts")
        run("node", "--test", "tests/guards.test.js", cwd=folder)

    def test_the_stealth_game_and_the_playground_in_a_browser(self):
        site = self.new_folder()
        run(TOOLS / "vite", "build", "--base", "./", "--outDir", site / "stealth", cwd=self.stealth())
        shutil.copytree(PACKAGES / "playground", site / "playground")
        run(TOOLS / "playwright", "test", "--forbid-only", "--output", PROJECT / "build/web/browser", cwd=PROJECT / "studio",
            GREENROOM_STATIC_SITE=site)
