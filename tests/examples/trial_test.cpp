// Plays examples/trial through the command, as each kind of participant.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <set>
#include <sstream>
#include <string>

#include "tools/workshop.h"

namespace greenroom::examples {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::string kFolder = "'" GREENROOM_ROOT "/examples/trial'";

/// Each line as "who: words", having checked what holds of every performance.
std::string lines_of(const std::string& command) {
    const auto result = tools::Workshop().run(command + " --json");
    EXPECT_EQ(result.status, 0) << command;
    std::string lines;
    std::set<std::string> blocking;
    int blocks = 0;
    bool has_ended = false;
    std::istringstream events(result.out);
    for (std::string text; std::getline(events, text);) {
        const auto event = nlohmann::json::parse(text);
        const std::string kind = event["kind"];
        const std::string name = event.value("name", "");
        const std::string who = event.value("who", "");
        EXPECT_NE(kind, "error") << text;
        has_ended |= kind == "curtain";
        if (kind == "say") lines.append(who).append(": ").append(name).append("\n");
        if (kind != "action" || (name != "shove" && name != "jostle" && name != "block")) continue;
        const std::string state = event["state"];
        if (state == "started") blocks += blocking.insert(who).second;
        if (state == "done" || state == "failed" || state == "cancelled") blocking.erase(who);
        EXPECT_LE(blocking.size(), 1U) << text;
    }
    EXPECT_TRUE(has_ended) << command;
    EXPECT_TRUE(blocks > 0 || lines.find("ends early") != std::string::npos) << command;
    return lines;
}

/// The same for several seeds, of which the first's lines are returned.
std::string play_as(const std::string& participant) {
    std::string lines;
    for (const char* seed : {"2", "1", "0"}) {
        lines = lines_of("< " + kFolder + "/participants/" + participant + ".txt greenroom run " +
                         kFolder + " --as you --seed " + seed);
        for (const char* landmark : {"patofil: Aaaaaah!", "grub: Hold on, lads.",
                                     "hob: Head it off", "filopat: Patofil!"}) {
            EXPECT_THAT(lines, HasSubstr(landmark)) << "seed " << seed;
        }
        EXPECT_THAT(lines, Not(HasSubstr("ends early"))) << "seed " << seed;
    }
    return lines;
}

TEST(Trial, PassesItsOwnTests) {
    const auto result = tools::Workshop().run("greenroom test " + kFolder + " 2>&1");
    EXPECT_EQ(result.status, 0) << result.out;
    EXPECT_THAT(result.out, Not(HasSubstr("warning")));
}

TEST(Trial, AnObedientParticipantIsPraised) {
    const std::string lines = play_as("obedient");
    EXPECT_THAT(lines, HasSubstr("mire: It's the statue."));
    EXPECT_THAT(lines, HasSubstr("filopat: You kept your place"));
}

TEST(Trial, AFidgetingParticipantIsRemembered) {
    const std::string lines = play_as("fidgeting");
    EXPECT_THAT(lines, HasSubstr("patofil: You got one!"));
    EXPECT_THAT(lines, HasSubstr("patofil: No. You were splendidly bad."));
    EXPECT_THAT(lines, HasSubstr("mire: It's the twitchy one."));
    EXPECT_THAT(lines, HasSubstr("filopat: One rule."));
    EXPECT_THAT(lines, HasSubstr("filopat: But I heard you speak up"));
}

TEST(Trial, AnAbsentParticipantIsPlayedAround) {
    const std::string lines = play_as("absent");
    EXPECT_THAT(lines, HasSubstr("patofil: I'll take that as a maybe."));
    EXPECT_THAT(lines, HasSubstr("grub: Lost its tongue."));
    EXPECT_THAT(lines, HasSubstr("filopat: You stayed, at least."));
}

TEST(Trial, AFleeingParticipantIsCaught) {
    const std::string lines = play_as("fleeing");
    EXPECT_THAT(lines, Not(HasSubstr("Whisps!")));
    EXPECT_THAT(lines, HasSubstr("mire: A runner!"));
    EXPECT_THAT(lines, HasSubstr("filopat: You were the first to go"));
}

TEST(Trial, EndsEarlyIfSomeoneIsRemoved) {
    for (const char* cue :
         {"at 10s: remove you", "at 10s: remove patofil", "at 80s: remove snag"}) {
        EXPECT_THAT(lines_of("cp -r " + kFolder + " play && echo '" + cue +
                             "' >> play/trial.stage && greenroom run play"),
                    HasSubstr("director: The night ends early: an actor is gone."));
    }
}

}  // namespace
}  // namespace greenroom::examples
