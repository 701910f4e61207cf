#include "suites/suites.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>

namespace bench::suites {
namespace {

using testing::ThrowsMessage;

// None of these is meant to take long, and no test should depend on the machine's speed.
constexpr double kAmpleTime = 600;

std::string verdict_on(const std::string& text) { return prove({"a.p", text}, kAmpleTime); }

std::string verdict_of(const std::string& conjecture) {
    return verdict_on("fof(c, conjecture, " + conjecture + ").");
}

TEST(BenchProve, ProvesTheorems) {
    for (const char* theorem :
         {"p | ~p", "(p <~> q) <=> ~(p <=> q)", "(p ~| q) => (p ~& q)", "(p <= q) <=> (q => p)",
          "$true & ~$false", "?[X]: (drinks(X) => ![Y]: drinks(Y))",
          "![X, Y]: ((X = Y & p(f(X))) => p(f(Y)))", "~ ?[X]: ![Y]: (in(Y, X) <=> ~in(Y, Y))",
          "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~p => p"})
        EXPECT_EQ(verdict_of(theorem), "proved\n") << theorem;
    EXPECT_EQ(verdict_on("% A comment\nfof(a, axiom, p). /* and another */ fof(b, axiom, ~p).\n"
                         "fof(c, conjecture, 'any thing')."),
              "proved\n");
}

TEST(BenchProve, ProvesNothingElse) {
    for (const char* other : {"p", "p & ~p", "a != b", "a = b", "(?[X]: p(X)) => ![X]: p(X)"})
        EXPECT_EQ(verdict_of(other), "unproved\n") << other;
    EXPECT_EQ(
        prove({"a.p", "fof(c, conjecture, (![X]: ?[Y]: r(X, Y)) => ?[Y]: ![X]: r(X, Y))."}, 0.05),
        "unproved\n");
}

TEST(BenchProve, RefusesBadTextByItsLine) {
    EXPECT_THAT([] { verdict_on("\nfof(c, conjecture, p(X))."); },
                ThrowsMessage<std::runtime_error>("a.p:2: 'X' is no variable here"));
    EXPECT_THAT([] { verdict_on("include('a.ax')."); },
                ThrowsMessage<std::runtime_error>("a.p:1: only 'fof' formulas are read"));
}

TEST(BenchLocalise, GivesAPlaceForEachSee) {
    const std::string capture =
        "seq\ttime_ms\tframe\tdir\tserver_port\tbytes\tpayload\n"
        "1\t0\t1\trecv\t1\t1\t(init r 2 before_kick_off)\\0\n"
        "2\t0\t1\trecv\t1\t1\t(sense_body 0 (speed 0 0))\\0\n"
        "7\t0\t1\trecv\t1\t1\t(see 0 ((f c) 10 0) ((f r t) 71.5 -29) ((f r b) 71.5 29))\\0\n";
    EXPECT_THAT(localise({"a.tsv", capture}), testing::MatchesRegex("7 -10.0[0-9]* -?0.0[0-9]*\n"));
    EXPECT_THAT(
        [] {
            localise({"a.tsv", "\n1\trecv"});
        },
        ThrowsMessage<std::runtime_error>(testing::StartsWith("a.tsv:2: a line of")));
}

const File kFerry{"ferry.pddl", R"((define (domain Ferry) ; One car at a time.
  (:types car bank - object van - car)
  (:predicates (AT ?c - car ?b - bank) (moored ?b - bank) (aboard ?c - car) (full))
  (:action sail :parameters (?from ?to - bank) :precondition (and (moored ?from) (not (= ?from ?to)))
    :effect (and (moored ?to) (not (moored ?from))))
  (:action board :parameters (?c - car ?b - bank)
    :precondition (and (at ?c ?b) (moored ?b) (not (full)))
    :effect (and (aboard ?c) (full) (not (at ?c ?b))))
  (:action drive-off :parameters (?c - car ?b - bank) :precondition (and (aboard ?c) (moored ?b))
    :effect (and (at ?c ?b) (not (full)) (not (aboard ?c))))))"};

std::string crossing(const std::string& goal) {
    return plan(kFerry,
                {"p.pddl",
                 "(define (problem p) (:objects v - Van c - car east west - bank)\r\n"
                 "(:init (at v east) (at c east) (moored west)) (:goal " +
                     goal + "))"},
                kAmpleTime);
}

TEST(BenchPlan, PrintsTheStepsOrThatThereAreNone) {
    EXPECT_EQ(crossing("(at v west)"),
              "(sail west east)\n(board v east)\n(sail east west)\n(drive-off v west)\n");
    EXPECT_EQ(crossing("(and (at v east) (not (full)))"), "");
    EXPECT_EQ(crossing("(and (aboard v) (aboard c))"), "no plan\n");
    EXPECT_EQ(crossing("(at east west)"), "no plan\n");
}

TEST(BenchPlan, RefusesBadTextByItsLine) {
    EXPECT_THAT([] { crossing("(at bus west)"); },
                ThrowsMessage<std::runtime_error>("p.pddl:2: 'bus' is not declared"));
    EXPECT_THAT([] { crossing("(at v)"); },
                ThrowsMessage<std::runtime_error>("p.pddl:2: 'at' takes 2 arguments"));
    EXPECT_THAT([] { crossing("(at v west"); },
                ThrowsMessage<std::runtime_error>("p.pddl:1: this bracket is never closed"));
}

TEST(BenchProve, ProvesNoNonTheoremOfTheSuite) {
    namespace fs = std::filesystem;
    const char* data = std::getenv("GREENROOM_TEST_DATA");
    const fs::path folder =
        fs::path(data ? data : GREENROOM_ROOT "/../shared/data") / "tptp" / "non-theorems";
    if (!fs::exists(folder)) GTEST_SKIP() << "there are no problems in " << folder;
    for (const fs::directory_entry& file : fs::directory_iterator(folder))
        EXPECT_EQ(prove(File::read(file.path().string()), 0.1), "unproved\n") << file.path();
}

}  // namespace
}  // namespace bench::suites
