"""Characters must live the same lives whatever built them, and carry their saves between."""

import json

from builds import PROJECT, ScratchTest, command_of, run

# Optimised by g++, built for debugging by g++, and optimised by Clang.
PRESETS = ["release", "sanitize", "clang"]


def play(preset, seconds, *options, example="woggles"):
    return run(command_of(preset), "run", f"examples/{example}", "--json", "--seconds", seconds,
               *options, cwd=PROJECT).splitlines()


class SamenessTest(ScratchTest):
    def assert_same(self, lines, expected):
        # assertEqual would take minutes to work out the differences between two long runs.
        for number, (line, wanted) in enumerate(zip(lines, expected), start=1):
            self.assertEqual(line, wanted, f"at line {number}")
        self.assertEqual(len(lines), len(expected))

    def test_every_build_gives_the_same_events_and_hash_on_any_threads(self):
        expected = play("release", 120, "--seed", 7)
        self.assertGreater(len(expected), 1000)
        self.assertIn("hash", json.loads(expected[-1]))
        for preset in PRESETS:
            for threads in [1, 2, 8]:
                with self.subTest(preset=preset, threads=threads):
                    self.assert_same(play(preset, 120, "--seed", 7, "--threads", threads), expected)

    def test_every_build_compiles_the_same_program(self):
        scripts = sorted((PROJECT / "tests/engine/scripts").glob("*.role"))
        for production in [*sorted((PROJECT / "examples").iterdir()), *scripts]:
            programs = [self.scratch / f"{preset}.program" for preset in ["release", "clang"]]
            for program in programs:
                run(command_of(program.stem), "compile", production, "--output", program)
            self.assertTrue(programs[0].read_bytes() == programs[1].read_bytes(), production)

    def test_a_save_from_any_build_goes_on_the_same_in_every_other(self):
        unbroken = play("release", 60)
        for writer in PRESETS:
            save = self.scratch / f"{writer}.save"
            *first_half, _ = play(writer, 30, "--save", save)
            for reader in PRESETS:
                with self.subTest(writer=writer, reader=reader):
                    self.assert_same(first_half + play(reader, 30, "--load", save), unbroken)

    def test_a_search_for_a_plan_goes_on_the_same_in_every_build(self):
        # Jack is still thinking when this is saved.
        save = self.scratch / "thinking.save"
        *start, _ = play("release", 0.15, "--save", save, example="lumber")
        unbroken = play("release", 60, example="lumber")
        for reader in PRESETS:
            with self.subTest(reader=reader):
                self.assert_same(start + play(reader, 60, "--load", save, example="lumber"), unbroken)
