"""Characters must live the same lives on every platform, and carry their saves between."""

import json

from builds import PROJECT, command_of, run

STROLLERS = {
    "native": [PROJECT / "build/release/bin/stroller"],
    "web": ["node", PROJECT / "build/web/bin/stroller.js"],
    "windows": ["wine", PROJECT / "build/windows/bin/stroller.exe"],
}
EXAMPLES = ["andi-land", "bouncy", "farm", "lumber", "maze", "trial", "village", "woggles"]


def stage_of(example):
    folder = PROJECT / "examples" / example
    namesake = folder / f"{example}.stage"
    return namesake if namesake.exists() else min(folder.glob("*.stage"))


def stroll(platform, example, seconds, load="-", save="-"):
    """The hash after each second."""
    stage = stage_of(example)
    return run(*STROLLERS[platform], seconds, 7, load, save, stage, *sorted(map(str, stage.parent.rglob("*.role")))).split()


class Sameness:
    platforms = []

    def test_every_example_gives_the_same_hash_every_second(self):
        for example in EXAMPLES:
            expected = stroll("native", example, 120)
            self.assertGreater(len(set(expected)), 10)
            for platform in self.platforms:
                with self.subTest(example=example, platform=platform):
                    self.assertEqual(stroll(platform, example, 120), expected)

    def test_a_save_from_any_goes_on_the_same_in_every_other(self):
        for example in ["lumber", "trial", "village"]:
            unbroken = stroll("native", example, 20)
            for writer in self.platforms:
                save = self.scratch / f"{writer}.save"
                first_half = stroll(writer, example, 10, save=save)
                for reader in self.platforms:
                    with self.subTest(example=example, writer=writer, reader=reader):
                        self.assertEqual(first_half + stroll(reader, example, 10, load=save), unbroken)

    def test_the_command_carries_on_from_their_saves(self):
        save = self.scratch / "woggles.save"
        for platform in self.platforms:
            stroll(platform, "woggles", 5, save=save)
            *_, last = run(command_of("release"), "run", PROJECT / "examples/woggles", "--json", "--load", save, "--seconds", 5).splitlines()
            self.assertEqual(json.loads(last)["hash"], stroll("native", "woggles", 10)[-1])
