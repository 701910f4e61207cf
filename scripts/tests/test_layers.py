import sys

from sandbox import SandboxTest

HEADERS = [
    "include/greenroom/greenroom.h", "src/base/ids.h", "src/program/program.h",
    "src/compiler/parser.h", "src/space/sight.h", "src/mind/mind.h", "src/cast/cast.h",
    "src/testing/runner.h", "hosts/stage/stage.h", "hosts/soccer/client.h", "tools/command.h",
    "tools/studio/api.h",
]

ALLOWED = [
    ("src/base", '"greenroom/greenroom.h"'),
    ("src/base", "<string_view>"),
    ("src/compiler", '"program/program.h"'),
    ("src/compiler", '"compiler/generated.inc"'),
    ("src/compiler", "<fmt/format.h>"),
    ("src/mind", '"mind.h"'),
    ("src/testing", '"cast/cast.h"'),
    ("include/greenroom", "<stdint.h>"),
    ("hosts/stage", '"space/sight.h"'),
    ("tools", '"stage/stage.h"'),
    ("tools", "<CLI/CLI.hpp>"),
    ("tools/studio/web", '"studio/api.h"'),
    ("bench", '"base/ids.h"'),
    ("tests/engine", '"compiler/parser.h"'),
]

FORBIDDEN = [
    ("src/base", '"program/program.h"'),
    ("src/base", '"../mind/mind.h"'),
    ("src/base", "<unistd.h>"),
    ("src/compiler", '"mind/mind.h"'),
    ("src/mind", '"compiler/parser.h"'),
    ("src/mind", "<cast/cast.h>"),
    ("src/mind", "<fmt/format.h>"),
    ("src/cast", '"testing/runner.h"'),
    ("src/cast", '"stage/stage.h"'),
    ("src/testing", '"compiler/generated.inc"'),
    ("src/unlisted", "<vector>"),
    ("include/greenroom", '"base/ids.h"'),
    ("hosts/stage", '"mind/mind.h"'),
    ("hosts/stage", '"soccer/client.h"'),
    ("hosts/stage", '"tools/command.h"'),
    ("hosts/debug", '"studio/api.h"'),
    ("tools/studio/minds", '"mind/mind.h"'),
    ("tools", '"space/sight.h"'),
    ("bench", '"src/cast/cast.h"'),
]


class LayersTest(SandboxTest):
    def setUp(self):
        super().setUp()
        for header in HEADERS:
            self.write(header)

    def check(self, folder, header):
        self.write(f"{folder}/user.cpp", f"// A file.\n#include {header}\n")
        return self.execute(sys.executable, "scripts/lib/layers.py", f"{folder}/user.cpp")

    def test_includes_may_point_down(self):
        for folder, header in ALLOWED:
            with self.subTest(folder=folder, header=header):
                result = self.check(folder, header)
                self.assertEqual((result.returncode, result.stdout), (0, ""))

    def test_all_others_are_refused(self):
        for folder, header in FORBIDDEN:
            with self.subTest(folder=folder, header=header):
                result = self.check(folder, header)
                self.assertEqual(result.returncode, 1)
                self.assertIn(f"{folder}/user.cpp:", result.stdout)

    def test_a_refusal_names_the_line_and_both_layers(self):
        self.assertEqual(
            self.check("src/base", '"mind/mind.h"').stdout,
            "src/base/user.cpp:2:1: error: src/base may not include src/mind (mind/mind.h)\n")
