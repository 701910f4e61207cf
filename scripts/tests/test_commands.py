"""Runs scripts/play and scripts/test on a pretend system, where programs only log their calls."""

import os
import pty
import shutil

from sandbox import SandboxTest

REAL_PROGRAMS = ["bash", "basename", "dirname", "env", "grep", "mkfifo", "mktemp", "nproc", "rm",
                 "sed", "sleep", "tr"]
BUILD_PROGRAMS = ["c++", "cmake", "ctest", "ninja", "ccache", "pkg-config", "node", "npm",
                  "chromium", "swipl", "nats-server", "openssl", "msgmerge"]


class CommandsTest(SandboxTest):
    def setUp(self):
        super().setUp()
        self.log = self.write("log")
        self.write("examples/woggles/wolf.role")
        self.write("examples/sheep/lamb.role")
        self.pretend("greenroom", folder="build/release/bin")
        for name in [*BUILD_PROGRAMS, "apt-get"]:
            self.pretend(name)
        for name in REAL_PROGRAMS:
            (self.root / "path" / name).symlink_to(shutil.which(name))
        self.pretend("id", "echo 0")
        self.lack_packages()
        self.environment = {"PATH": str(self.root / "path"), "LOG": str(self.log)}

    def pretend(self, name, body="", folder="path"):
        script = f'#!/bin/sh\necho "{name} $*" >>"$LOG"\n{body}\n'
        self.write(f"{folder}/{name}", script).chmod(0o755)

    def lack_packages(self, pattern="none"):
        self.pretend("dpkg-query", f"case $3 in {pattern}) exit 1;; esac; echo install ok installed")

    def lack_programs(self, *names):
        for name in names:
            (self.root / "path" / name).unlink()

    def script(self, name, *arguments, **options):
        return self.execute(self.root / "scripts" / name, *arguments, cwd=self.outside, **options)

    def calls(self, program):
        lines = self.log.read_text(encoding="utf-8").replace(f"{self.root}/", "").splitlines()
        return [line.partition(" ")[2] for line in lines if line.startswith(f"{program} ")]

    def test_a_complete_system_is_left_alone(self):
        result = self.script("test")
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        self.assertEqual(self.calls("apt-get"), [])
        self.assertEqual(len(self.calls("ctest")), 1)

    def test_only_what_is_missing_is_installed_after_an_update(self):
        self.lack_programs("ninja")
        self.lack_packages("libgtest-dev")
        self.assertIn("Installing what is missing: ninja-build libgtest-dev",
                      self.script("test").stderr)
        update, install = self.calls("apt-get")
        self.assertRegex(update, " update$")
        self.assertRegex(install, "-y .* install --no-install-recommends ninja-build libgtest-dev$")

    def test_an_ordinary_user_installs_through_sudo(self):
        self.pretend("id", "echo 1000")
        self.pretend("sudo")
        self.lack_packages("libfmt-dev")
        self.script("play")
        self.assertRegex(self.calls("sudo")[-1], "noninteractive apt-get .* libfmt-dev$")
        self.assertEqual(self.calls("apt-get"), [])

    def test_without_sudo_the_user_is_told_what_to_run(self):
        self.pretend("id", "echo 1000")
        self.lack_packages("libfmt-dev")
        result = self.script("play")
        self.assertEqual(result.returncode, 1)
        self.assertIn("apt-get install libfmt-dev", result.stderr)

    def test_another_system_gets_a_list_of_needs(self):
        self.lack_programs("apt-get", "dpkg-query", "ccache")
        result = self.script("play")
        self.assertEqual(result.returncode, 1)
        self.assertIn("libcli11-dev", result.stderr)
        self.assertIn("Not found: ccache.", result.stderr)

    def test_failing_tests_fail_the_script(self):
        self.pretend("ctest", "exit 8")
        self.assertEqual(self.script("test").returncode, 8)

    def test_play_needs_nothing_of_the_tests(self):
        self.lack_packages("libgtest-dev|libgmock-dev|libluajit*|libclips-dev")
        self.lack_programs("chromium")
        self.script("play")
        self.assertEqual(self.calls("apt-get"), [])
        self.assertIn("-DGREENROOM_TESTS=OFF", self.calls("cmake")[0])

    def test_play_keeps_a_configured_build_unless_it_has_moved(self):
        self.write("build/release/build.ninja")
        self.write("build/release/CMakeCache.txt", f"CMAKE_HOME_DIRECTORY:INTERNAL={self.root}\n")
        self.script("play")
        self.assertEqual(self.calls("cmake"), ["--build build/release --target greenroom_page",
                                               "--build build/release --target bin/greenroom"])
        self.write("build/release/CMakeCache.txt", "CMAKE_HOME_DIRECTORY:INTERNAL=/elsewhere\n")
        self.script("play")
        self.assertIn("--preset release", self.calls("cmake")[2])

    def test_the_studio_gets_node_and_its_tests_get_a_browser(self):
        self.lack_programs("node", "npm", "chromium")
        self.lack_packages("libboost*")
        self.assertIn("missing: libboost-dev nodejs npm\n", self.script("play").stderr)
        self.assertIn("missing: chromium\n", self.script("test").stderr)
        self.assertNotIn("chromium", self.script("test", "sanitize").stderr)

    def test_another_boost_or_another_chromium_will_do(self):
        self.lack_packages("libboost-dev")
        self.lack_programs("chromium")
        self.pretend("google-chrome")
        self.assertEqual(self.script("test").returncode, 0)
        self.assertEqual(self.calls("apt-get"), [])

    def test_play_opens_the_studio(self):
        self.script("play")
        self.script("play", "sheep", "--seed", "7", "--paused")
        self.assertEqual(self.calls("greenroom"), ["studio examples/woggles",
                                                   "studio examples/sheep --seed 7 --paused"])

    def test_play_attaches_to_the_game_in_c_which_ends_with_it(self):
        self.write("examples/embed-c/main.c")
        self.pretend("postie", "echo 'Run: greenroom studio --attach here:1/key --scripts .'\n"
                     'read -r line; echo "postie quits" >>"$LOG"', folder="build/release/bin")
        self.script("play", "embed-c", "--no-browser")
        self.assertEqual(self.calls("greenroom"),
                         ["studio --attach here:1/key --scripts . --no-browser"])
        self.assertEqual(self.calls("postie"), ["--studio", "quits"])

    def test_play_offers_the_terminal_if_the_page_cannot_be_built(self):
        self.pretend("cmake", 'case "$*" in *greenroom_page) exit 1;; esac')
        result = self.script("play", "sheep")
        self.assertEqual((result.returncode, self.calls("greenroom")), (1, []))
        self.assertIn("scripts/play sheep --terminal", result.stderr)

    def test_play_in_words_needs_no_node(self):
        self.lack_programs("node", "npm")
        self.script("play", "sheep", "--as", "lamb")
        self.assertEqual(self.calls("apt-get"), [])
        self.assertNotIn("greenroom_page", " ".join(self.calls("cmake")))
        self.assertEqual(self.calls("greenroom"), ["run examples/sheep --seconds 60 --as lamb"])

    def test_play_into_a_pipe_runs_a_minute_unless_told_otherwise(self):
        self.script("play", "--terminal")
        self.script("play", "--seed", "7", "--terminal")
        self.script("play", "sheep", "--seconds=5")
        self.assertEqual(self.calls("greenroom"), ["run examples/woggles --seconds 60",
                                                   "run examples/woggles --seconds 60 --seed 7",
                                                   "run examples/sheep --seconds=5"])

    def test_play_starts_a_broker_and_workers_which_end_with_it(self):
        until_ended = 'trap \'echo "ended $1" >>"$LOG"; exit\' TERM\n{}\nwhile sleep 0.02; do :; done'
        self.pretend("nats-server", until_ended.format('echo \'"nats://here:1"\' >"$9/1.ports"'))
        self.pretend("greenroom", '[ "$1" = worker ] || { until [ "$(grep -c ^ready "$LOG")" = 2 ]; '
                     'do sleep 0.02; done; exit 3; }\n' + until_ended.format('echo ready >>"$LOG"'),
                     folder="build/release/bin")
        self.assertEqual(self.script("play", "sheep", "--workers", "2").returncode, 3)
        self.assertEqual(sorted(self.calls("greenroom")), [
            "studio examples/sheep --workers 2 --nats nats://here:1",
            "worker --nats nats://here:1 --name worker-1",
            "worker --nats nats://here:1 --name worker-2"])
        self.assertRegex(self.calls("nats-server")[0], "^--addr 127.0.0.1 ")
        self.assertEqual(self.calls("ended"), ["worker", "worker", "--addr"])

    def test_play_leaves_the_workers_to_whoever_has_a_broker(self):
        self.script("play", "sheep", "--workers=2", "--nats", "nats://there")
        self.assertEqual(self.calls("greenroom"),
                         ["studio examples/sheep --workers=2 --nats nats://there"])
        self.assertEqual(self.script("play", "--workers", "many").returncode, 2)

    def test_play_takes_a_team_to_a_match(self):
        self.write("examples/soccer/team.role")
        self.script("play", "soccer", "--terminal", "--seed", "7")
        self.assertEqual(self.calls("greenroom"), ["soccer examples/soccer --seed 7"])

    def test_play_on_a_terminal_runs_in_real_time(self):
        keyboard, screen = pty.openpty()
        self.addCleanup(os.close, keyboard)
        self.addCleanup(os.close, screen)
        self.script("play", "--terminal", stdout=screen)
        self.assertEqual(self.calls("greenroom"), ["run examples/woggles --realtime"])

    def test_an_unknown_example_lists_the_real_ones(self):
        result = self.script("play", "wiggles")
        self.assertEqual(result.returncode, 2)
        self.assertIn("    sheep\n    woggles\n", result.stderr)
