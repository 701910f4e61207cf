"""Gets the library in each of the ways that docs/installing.md offers, as a game would."""

import json
import re
import shlex
import shutil
from pathlib import Path

from builds import PROJECT, ScratchTest, command_of, fetch, run

GAME = PROJECT / "tests" / "package"
SCRIPT = GAME / "hopper.role"
GAME_PRINTS = "Off I go.\njump\n"
REMOTE_GAME_PRINTS = "there is no NATS URL\n"

EXAMPLE = PROJECT / "examples" / "embed-c"
EXAMPLE_PRINTS = re.search(r"```text\n(.*?)```", (EXAMPLE / "README.md").read_text("utf-8"), re.S)[1]

API = {name for header in ["greenroom.h", "inspect.h", "lines.h", "profile.h", "syntax.h",
                           "talk.h", "tour.h"]
       for name in re.findall(r"^GR_API [^(]*\b(gr_\w+)\(",
                              (PROJECT / "include/greenroom" / header).read_text("utf-8"), re.M)}
COMPILER_API = {"gr_compile", "gr_compile_condition", "gr_diagnostic_at", "gr_destroy_diagnostics",
                "gr_for_each_mention", "gr_for_each_syntax", "gr_format_script"}

TOOLS_PACKAGES = ["Boost", "CLI11", "nlohmann_json", "TBB", "SQLite3", "zstd", "GTest", "PkgConfig"]
STRICT_C = "-std=c11 -Wall -Wextra -Wpedantic -Werror"


def without(*packages):
    """Options that hide these from CMake, and all that our tools and tests use."""
    return [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in [*TOOLS_PACKAGES, *packages]]


def build(source, folder, *options):
    run("cmake", "-G", "Ninja", "-S", source, "-B", folder, f"-DCMAKE_C_FLAGS={STRICT_C}", *options)
    run("cmake", "--build", folder, CCACHE_BASEDIR=folder, CCACHE_NOHASHDIR=1)
    return folder


def compiled_program(folder):
    program = folder / "hopper.program"
    run(command_of("release"), "compile", SCRIPT, "--output", program)
    return program


def symbols(library, *options):
    return set(run("nm", "--format=just-symbols", *options, library).split())


class Installed:
    """What holds for every build. Each is installed, and then moved before it is used."""

    preset = None

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        run("cmake", "--install", PROJECT / "build" / cls.preset, "--prefix", cls.scratch / "first")
        cls.prefix = (cls.scratch / "first").rename(cls.scratch / "moved café")
        cls.libraries = next(cls.prefix.rglob("pkgconfig")).parent

    def with_cmake(self, source, *options):
        return build(source, self.new_folder(), f"-DCMAKE_PREFIX_PATH={self.prefix}",
                     *without("fmt"), *options)

    def with_pkg_config(self, source, *arguments, package="greenroom", flags="", also_in=""):
        # `$(pkg-config ...)` cannot carry a space, so this goes by a plainer name.
        folder = self.new_folder()
        (folder / "prefix").symlink_to(self.prefix)
        libraries = folder / "prefix" / self.libraries.relative_to(self.prefix)
        run("sh", "-c", f'cc {flags} "$0" $(pkg-config --cflags --libs {package})', source,
            cwd=folder, PKG_CONFIG_LIBDIR=f"{libraries}/pkgconfig:{also_in}")
        return run(folder / "a.out", *arguments, LD_LIBRARY_PATH=libraries)

    def test_a_game_in_c_loads_a_compiled_program(self):
        program = compiled_program(self.new_folder())
        self.assertEqual(run(self.with_cmake(GAME) / "game", program), GAME_PRINTS)
        self.assertEqual(self.with_pkg_config(GAME / "game.c", program), GAME_PRINTS)

    def test_another_version_is_refused(self):
        with self.assertRaisesRegex(AssertionError, r'requested\s+version\s+"99"'):
            self.with_cmake(GAME, "-DVERSION=99")

    def test_the_package_does_not_name_the_checkout(self):
        for path in [*self.prefix.rglob("*.cmake"), *self.prefix.rglob("*.pc")]:
            self.assertNotIn(str(PROJECT), path.read_text("utf-8"), path)


class Whole(Installed):
    """A build with the compiler and the command."""

    def test_the_example_prints_what_its_readme_says(self):
        self.assertEqual(run(self.with_cmake(EXAMPLE) / "postie", cwd=EXAMPLE), EXAMPLE_PRINTS)
        self.assertEqual(self.with_pkg_config(EXAMPLE / "main.c", EXAMPLE / "postie.role"),
                         EXAMPLE_PRINTS)

    def test_only_a_game_that_asks_for_the_debug_library_has_it(self):
        self.assertIn("gr_start_debugging", symbols(self.with_cmake(EXAMPLE) / "postie"))
        self.assertNotIn("gr_start_debugging", symbols(self.with_cmake(GAME) / "game"))
        self.assertEqual(self.with_pkg_config(EXAMPLE / "main.c", EXAMPLE / "postie.role",
                                              package="greenroom-debug", flags="-DWITH_STUDIO"),
                         EXAMPLE_PRINTS)

    def test_only_a_game_that_asks_for_the_remote_library_needs_libnats(self):
        folder = self.with_cmake(GAME, "-DREMOTE=ON")
        self.assertNotIn("libnats", run("ldd", folder / "game"))
        self.assertEqual(run(folder / "remote_game"), REMOTE_GAME_PRINTS)
        system = run("pkg-config", "--variable=pcfiledir", "libnats").strip()
        self.assertEqual(self.with_pkg_config(GAME / "remote_game.c", package="greenroom-remote",
                                              also_in=system), REMOTE_GAME_PRINTS)

    def test_the_command_is_installed_and_the_benchmark_is_not(self):
        self.assertEqual([path.name for path in (self.prefix / "bin").iterdir()], ["greenroom"])
        run(self.prefix / "bin/greenroom", "test", EXAMPLE)

    def test_the_command_serves_the_page_that_is_installed_with_it(self):
        page = self.prefix / "share/greenroom/studio"
        link = self.new_folder() / "greenroom"
        link.symlink_to(self.prefix / "bin/greenroom")
        site = self.open_studio(link, SCRIPT)
        self.assertRegex(fetch(site).decode(), r"assets/\S+\.js")
        for file in filter(Path.is_file, page.rglob("*")):
            self.assertEqual(fetch(f"{site}{file.relative_to(page)}"), file.read_bytes())
        self.assertRegex((page / "licences.txt").read_text("utf-8"), r"==== preact .*\s+.*MIT")

    def test_without_its_page_the_command_says_where_it_looked(self):
        page = self.prefix / "share/greenroom/studio"
        self.addCleanup(page.rename(self.scratch / "no page").rename, page)
        with self.assertRaisesRegex(AssertionError, f"page is not in '{re.escape(str(page))}'"):
            run(self.prefix / "bin/greenroom", "studio", SCRIPT, "--no-browser")

    def test_std_is_there_to_read_and_is_found_without_it(self):
        copy = self.prefix / "share/greenroom/std"
        self.assertEqual(run("diff", "-r", PROJECT / "std", copy), "")
        hidden = copy.rename(self.scratch / "hidden")
        self.addCleanup(hidden.rename, copy)

        elsewhere = self.new_folder()
        shutil.copy(SCRIPT, elsewhere)
        self.assertIn("Off I go.", run(self.prefix / "bin/greenroom", "run", ".", "--seconds", 1,
                                       cwd=elsewhere))
        game = self.with_cmake(GAME, "-DCOMPILES=ON") / "game"
        self.assertEqual(run(game, SCRIPT.name, cwd=elsewhere), GAME_PRINTS)


class StaticTest(Whole, ScratchTest):
    preset = "release"

    def test_there_are_no_exceptions_and_no_rtti(self):
        used = symbols(self.libraries / "libgreenroom.a")
        self.assertEqual(API - used, set())
        pattern = "__cxa_throw|__gxx_personality|__dynamic_cast|_ZTI"
        self.assertEqual({name for name in used if re.match(pattern, name)}, set())

    def test_a_plug_in_in_cxx_can_hold_it_beside_a_fmt_of_its_own(self):
        folder = self.new_folder()
        (folder / "plugin.cpp").write_text(
            "#include <fmt/core.h>\n#include <greenroom/greenroom.hpp>\n"
            'auto ask() { return fmt::format("{}", !greenroom::compile({}).program); }\n')
        run("c++", "-std=c++20", "-shared", "-fPIC", "-Wl,--no-undefined", "plugin.cpp",
            f"-I{self.prefix}/include", f"-L{self.libraries}", "-lgreenroom", "-lfmt", cwd=folder)
        self.assertEqual(symbols(folder / "a.out", "--dynamic") & API, set())
        self.assertRegex(" ".join(symbols(folder / "a.out", "--dynamic", "--undefined-only")),
                         "_ZN3fmt.*vformat")


class SharedTest(Whole, ScratchTest):
    preset = "clang"

    def test_only_the_api_is_exported(self):
        library = self.libraries / "libgreenroom.so"
        self.assertEqual(symbols(library, "--dynamic", "--defined-only"), API)
        self.assertNotIn("libfmt", run("ldd", library))

    def test_the_command_uses_the_library_beside_it(self):
        self.assertRegex(run("ldd", self.prefix / "bin/greenroom"),
                         f"libgreenroom.* => {re.escape(str(self.prefix))}")


class RuntimeTest(Installed, ScratchTest):
    preset = "runtime"

    def test_only_the_api_without_the_compiler_is_exported(self):
        self.assertEqual(symbols(self.libraries / "libgreenroom.so", "--dynamic", "--defined-only"),
                         API - COMPILER_API)

    def test_a_game_that_needs_the_compiler_is_told_why_it_cannot_have_it(self):
        with self.assertRaisesRegex(AssertionError, "built without the compiler"):
            self.with_cmake(EXAMPLE)


class InsideAGameTest(ScratchTest):
    """These builds ask for no optimisation, and their sources lie where ccache will match them."""

    def copy_checkout(self, target):
        names = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard",
                    cwd=PROJECT).split("\0")
        for name in filter(lambda name: (PROJECT / name).is_file(), names):
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(PROJECT / name, target / name)
        return target

    def build_game(self, folder, *options):
        build(GAME, folder, "-DCMAKE_CXX_COMPILER_LAUNCHER=ccache",
              "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *options)
        self.assert_left_alone(folder)
        return folder / "game"

    def assert_left_alone(self, folder):
        self.assertIn("CMAKE_BUILD_TYPE:STRING=\n", (folder / "CMakeCache.txt").read_text("utf-8"))
        for unit in json.loads((folder / "compile_commands.json").read_text("utf-8")):
            flags = [word for word in shlex.split(unit["command"]) if word.startswith("-")]
            if Path(unit["file"]).name == "game.c":
                added = set(flags) - {*STRICT_C.split(), "-o", "-c", "-DCOMPILES"}
                self.assertEqual(added, {f"-I{folder}/_deps/greenroom-src/include"})
            else:
                self.assertNotIn("-Wall", flags)
        run("cmake", "--install", folder, "--prefix", folder / "installed")
        self.assertFalse((folder / "installed").exists())

    def test_fetch_content_needs_only_fmt(self):
        repository = self.copy_checkout(self.new_folder())
        git = ["git", "-C", repository, "-c", "user.name=Test", "-c", "user.email=test@example.com"]
        run(*git, "init", "--initial-branch=main")
        run(*git, "add", ".")
        run(*git, "commit", "--no-gpg-sign", "--message=The checkout as it is now")
        game = self.build_game(self.new_folder(), f"-DREPOSITORY={repository.as_uri()}",
                               "-DCOMPILES=ON", *without())
        self.assertEqual(run(game, SCRIPT), GAME_PRINTS)

    def test_add_subdirectory_without_the_compiler_needs_nothing(self):
        folder = self.new_folder()
        sources = self.copy_checkout(folder / "_deps/greenroom-src")
        game = self.build_game(folder, f"-DSUBDIRECTORY={sources}", "-DGREENROOM_COMPILER=OFF",
                               *without("fmt"))
        self.assertEqual(run(game, compiled_program(folder)), GAME_PRINTS)
