"""Builds games in C++ and C# from what `greenroom bind` writes."""

import shutil

from builds import PACKAGES, PROJECT, ScratchTest, command_of, run
from kitchen import (GUARD_PRINTS, MISMATCHES, PRINTS, build_in_cxx, lay_the_guard, lay_the_kitchen,
                     played_in_cxx)

UNITY = PACKAGES / "unity"
CSHARP_TESTS = PROJECT / "bindings/csharp/Tests~"
EXAMPLES = ["andi-land", "soccer", "trial", "village", "woggles"]


class CxxTest(ScratchTest):
    def test_the_manuals_game_plays(self):
        folder = lay_the_guard(self.new_folder(), "binding", "cpp", "game.cpp", "watch.hpp")
        run("c++", "-std=c++20", f"-I{PROJECT}/include", "game.cpp", PROJECT / "build/release/libgreenroom.a", cwd=folder)
        self.assertEqual(run(folder / "a.out", cwd=folder), GUARD_PRINTS)

    def test_a_game_plays_and_refuses_a_program_that_it_was_not_built_for(self):
        folder = self.new_folder()
        self.assertRegex(played_in_cxx(folder), r"\n[0-9a-f]+\n$")
        self.assertTrue(run(folder / "a.out", "kitchen.program", cwd=folder).startswith(PRINTS))
        for name, change in MISMATCHES.items():
            with self.subTest(name), self.assertRaisesRegex(AssertionError, "the game was built"):
                run(folder / "a.out", lay_the_kitchen(self.new_folder(), "kitchen.hpp", change) / "kitchen.program")

    def test_a_mismatch_does_not_compile(self):
        for name, change in MISMATCHES.items():
            folder = lay_the_kitchen(self.new_folder(), "kitchen.hpp", change)
            with self.subTest(name), self.assertRaisesRegex(AssertionError, "error: .*(override|abstract|notify_ordered)"):
                build_in_cxx(folder, "-fsyntax-only", "-fmax-errors=1")

    def test_the_examples_declarations_compile(self):
        folder = self.new_folder()
        for example in EXAMPLES:
            run(command_of("release"), "bind", PROJECT / "examples" / example, "--output", folder / f"{example}.hpp")
        (folder / "all.cpp").write_text("".join(f'#include "{example}.hpp"\n' for example in EXAMPLES))
        run("c++", "-std=c++20", "-fsyntax-only", "-Wall", "-Wextra", "-Werror", f"-I{PROJECT}/include", folder / "all.cpp")


class CSharpTest(ScratchTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.assembly = cls.scratch / "Greenroom.dll"
        run("mcs", "-unsafe", "-optimize", "-warn:4", "-warnaserror", "-langversion:6", "-target:library",
            f"-out:{cls.assembly}", *UNITY.glob("Runtime/*.cs"))

    def compile(self, folder, *sources):
        for needed in [self.assembly, UNITY / "Plugins/x86_64/libgreenroom.so"]:
            shutil.copy(needed, folder)
        run("mcs", "-warn:4", "-warnaserror", "-langversion:6", "-r:Greenroom.dll", "-out:game.exe", *sources, cwd=folder)

    def play(self, folder, *arguments):
        return run("mono", "game.exe", *arguments, cwd=folder, LANG="C.UTF-8")

    def test_the_manuals_game_plays(self):
        folder = lay_the_guard(self.new_folder(), "csharp", "csharp", "Game.cs", "Watch.cs")
        self.compile(folder, "Game.cs", "Watch.cs")
        self.assertEqual(self.play(folder), GUARD_PRINTS)

    def test_a_game_plays_as_it_does_in_cxx(self):
        folder = lay_the_kitchen(self.new_folder(), "Kitchen.cs")
        self.compile(folder, "Kitchen.cs", CSHARP_TESTS / "KitchenGame.cs", CSHARP_TESTS / "Checks.cs")
        self.assertEqual(self.play(folder), played_in_cxx(self.new_folder()))
        self.assertEqual(self.play(folder, "checks").count("passed\n"), 9)

    def test_a_mismatch_does_not_compile(self):
        for name, change in MISMATCHES.items():
            folder = lay_the_kitchen(self.new_folder(), "Kitchen.cs", change)
            with self.subTest(name), self.assertRaisesRegex(AssertionError, "error CS(0115|0534|1061|0103)"):
                self.compile(folder, "Kitchen.cs", CSHARP_TESTS / "KitchenGame.cs", CSHARP_TESTS / "Checks.cs")

    def test_the_examples_declarations_compile(self):
        folder = self.new_folder()
        for example in EXAMPLES:
            run(command_of("release"), "bind", PROJECT / "examples" / example, "--output", folder / f"{example}.cs")
        self.compile(folder, "-target:library", *folder.glob("*.cs"))

    def test_the_sample_plays_beside_a_stand_in_for_unity(self):
        folder = self.new_folder()
        sample = UNITY / "Samples~/Guard"
        self.compile(folder, *sample.glob("*.cs"), *UNITY.glob("Unity/*.cs"), CSHARP_TESTS / "StandInForUnity.cs")
        self.assertEqual(self.play(folder, sample / "guard.bytes"), "Who goes there?\nwalked 4 and came back\n")
