import json
import shlex
import shutil
import sys

from sandbox import PROJECT, SandboxTest

CHECKED = "clang-tidy: 1 to check, 0 unchanged\n"
REMEMBERED = "clang-tidy: 0 to check, 1 unchanged\n"


class TidyTest(SandboxTest):
    def setUp(self):
        super().setUp()
        shutil.copy(PROJECT / ".clang-tidy", self.root)
        self.write("src/dog.h", "void bark();\n")
        self.write("src/dog.cpp", '#include "dog.h"\n')

    def tidy(self, *flags, source="src/dog.cpp"):
        source = str(self.root / source)
        command = shlex.join(["c++", f"-I{self.root}/src", *flags, "-o", "dog.o", "-c", source])
        self.write("build/compile_commands.json",
                   json.dumps([{"file": source, "command": command}]))
        return self.execute(sys.executable, "scripts/lib/tidy.py", "--build", "build",
                            *(self.root / "src").iterdir())

    def assert_finds(self, text):
        result = self.tidy()
        self.assertEqual(result.returncode, 1)
        self.assertIn(text, result.stdout)

    def test_a_pass_is_remembered_even_in_another_folder(self):
        self.assertEqual(self.tidy().stdout, CHECKED)
        self.root = self.root.rename(self.outside / "clone")
        self.assertEqual(self.tidy().stdout, REMEMBERED)

    def test_new_flags_or_settings_are_checked_afresh(self):
        self.tidy()
        self.assertEqual(self.tidy("-DLOUD").stdout, CHECKED)
        self.write(".clang-tidy", "Checks: -*,modernize-use-nullptr\n")
        self.assertEqual(self.tidy().stdout, CHECKED)

    def test_a_fault_in_an_included_header_is_found_every_time(self):
        self.tidy()
        self.write("src/dog.h", "void Bark();\n")
        self.assert_finds("invalid case style for function 'Bark'")
        self.assert_finds("invalid case style for function 'Bark'")

    def test_a_header_that_nothing_includes_is_checked_alone(self):
        self.write("src/cat.h", "#pragma once\nnamespace cat {}\n")
        self.assertEqual(self.tidy().returncode, 0)
        self.write("src/cat.h", "#pragma once\nvoid Purr();\n")
        self.assert_finds("invalid case style for function 'Purr'")

    def test_files_that_are_joined_are_checked_apart_with_their_own_flags(self):
        self.write("src/dog.cpp", "int legs = LEGS;\n")
        self.write("src/cat.cpp", "int Legs = LEGS;\n")
        self.write("build/Unity/unity_0_cxx.cxx",
                   "".join(f'#include "{self.root}/src/{pet}.cpp"\n' for pet in ("dog", "cat")))
        result = self.tidy("-DLEGS=4", source="build/Unity/unity_0_cxx.cxx")
        self.assertIn("3 to check", result.stdout)
        self.assertIn("invalid case style for variable 'Legs'", result.stdout)

    def test_a_missing_header_is_a_failure(self):
        self.write("src/dog.cpp", '#include "bone.h"\n')
        self.assert_finds("'bone.h' file not found")
