// The practice pitch against a match on the real server. These print the figures of
// docs/practice-pitch.md, and skip when the recording is absent.
#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <optional>

#include "soccer/drill.h"
#include "soccer/game/expression.h"
#include "soccer/pitch/senses.h"
#include "soccer/pitch/touches.h"
#include "soccer/pitch_recording.h"

namespace greenroom::soccer::simulator {
namespace {

using Words = std::vector<std::string_view>;

// Brackets are left out.
Words words_of(std::string_view text) {
    Words words;
    while (!text.empty()) {
        const size_t size = std::min(text.find_first_of("() "), text.size());
        if (size > 0) words.push_back(text.substr(0, size));
        text.remove_prefix(std::min(size + 1, text.size()));
    }
    return words;
}

double value_of(std::string_view word) { return Reader(word).number().value(); }

bool is_recorded(size_t player) { return std::ranges::count(kRecordedPlayers, player) > 0; }

// The truth has six digits, so now and then a number falls on the other side of a rounding.
struct Agreement {
    int numbers = 0;
    int next_door = 0;

    void compare(std::string_view ours, std::string_view theirs, double step) {
        ++numbers;
        const double gap = std::abs(wrap(value_of(ours) - value_of(theirs)));
        if (gap == 0) return;
        ++next_door;
        EXPECT_LE(gap, step * 1.001) << ours << " for " << theirs;
    }
};

// How much of its bound each noise took, which should be spread evenly from 0 to 1.
struct Spread {
    std::vector<double> shares;

    void add(double noise, double bound) {
        if (bound > 0.005) shares.push_back(noise / bound);  // Smaller ones are lost in rounding.
    }

    double mean() const {
        double sum = 0;
        for (const double share : shares) sum += share;
        return sum / static_cast<double>(shares.size());
    }

    // The Kolmogorov-Smirnov test, at one chance in a thousand.
    void expect_even() {
        ASSERT_GT(shares.size(), 100U);
        std::ranges::sort(shares);
        const auto count = static_cast<double>(shares.size());
        for (size_t i = 0; i < shares.size(); ++i)
            ASSERT_NEAR(shares[i], static_cast<double>(i) / count, 1.95 / std::sqrt(count));
    }
};

// One kind of noise, in the recording and on the pitch.
struct Noise {
    int checked = 0;
    Spread theirs;
    Spread ours;

    void add(double their_noise, double our_noise, double bound, double rounding) {
        ++checked;
        EXPECT_LE(their_noise, bound + rounding);
        EXPECT_LE(our_noise, bound + rounding);
        theirs.add(their_noise, bound);
        ours.add(our_noise, bound);
    }

    void conclude(std::string_view name) {
        SCOPED_TRACE(name);
        fmt::print("{}: {} in bounds; mean share of the bound {:.3f} recorded, {:.3f} here\n", name,
                   checked, theirs.mean(), ours.mean());
        theirs.expect_even();
        ours.expect_even();
    }
};

class PitchRecorded : public Drill {
public:
    void SetUp() override {
        if (frames.empty()) GTEST_SKIP() << "the RoboCup recording is not here";
    }

    /// Goes through the match with the three players' commands, putting the bodies right after
    /// each step. `on_senses` is called when they are told, and `on_orders` when they have
    /// answered.
    void replay(const std::function<void(size_t)>& on_senses,
                const std::function<void(size_t)>& on_orders = {}) {
        ground = recorded_ground();
        for (size_t at = 0; at + 1 < frames.size(); ++at) {
            SCOPED_TRACE(at);
            take_up(at);
            if (on_senses) on_senses(at);
            for (const Passage& passage : frames[at].sent) {
                if (ground.players[passage.player].is_present()) send(passage.player, passage.text);
            }
            if (on_orders) on_orders(at);
            // The others have nothing to do, and cost time.
            for (Footballer& player : ground.players) {
                if (!is_recorded(player.index)) player.client.reset();
            }
            ground.mail.clear();
            wait();
        }
    }

    const std::vector<Frame>& frames = recorded_frames();

private:
    void take_up(size_t at) {
        const Frame& frame = frames[at];
        pose(ground, frame);
        ground.cycle = frame.cycle;
        ground.mode = frame.mode;
        ground.notebook = {};
        ground.steps_in_mode = 0;
        for (Footballer& player : ground.players) {
            // A newcomer has had his first step by the time he shows in the truth.
            if (at > 0 && !frames[at - 1].players[player.index].is_present())
                player.steps_since_see = 1;
            if (is_recorded(player.index)) continue;
            const uint32_t deeds = frame.deeds[player.index];
            player.last_intent.has_swung = (deeds & kSwung) != 0;
            player.tackling = (deeds & (kTackled | kTackleFailed)) != 0 ? 1 : 0;
        }
        // The truth is written just before a half is started, and the senses just after.
        if (frame.mode.play == Play::BeforeKickOff && frames[at + 1].mode.play == Play::KickOff) {
            ground.steps_in_mode = 1000;
            kick_off_if_due(ground);
        }
    }
};

struct Sighting {
    Words name;
    Words numbers;  ///< Without the direction of an arm, which is random.
    std::string_view letter;

    bool is_player() const { return name[0] == "p"; }
};

std::vector<Sighting> sightings_in(std::string_view message) {
    std::vector<Sighting> all;
    Reader reader(message.substr(std::min(message.find("(("), message.size())));
    while (reader.open() && reader.open()) {
        Sighting& seen = all.emplace_back();
        seen.name = words_of(reader.rest_of_list().value());
        seen.numbers = words_of(reader.rest_of_list().value());
        if (seen.numbers.back() == "k" || seen.numbers.back() == "t") {
            seen.letter = seen.numbers.back();
            seen.numbers.pop_back();
        }
        if (seen.numbers.size() % 2 == 1) seen.numbers.pop_back();
    }
    // The pitch lists landmarks in another order.
    std::ranges::stable_sort(
        all, {}, [](const Sighting& seen) { return seen.is_player() ? Words{"p"} : seen.name; });
    return all;
}

void compare_sightings(const Sighting& ours, const Sighting& theirs, Agreement& agreement) {
    const size_t shared = std::min(ours.name.size(), theirs.name.size());
    EXPECT_TRUE(std::equal(ours.name.begin(), ours.name.begin() + shared, theirs.name.begin()));
    EXPECT_EQ(ours.letter, theirs.letter);
    const double range = value_of(theirs.numbers[0]);
    if (range <= 20 || range >= 40) {
        EXPECT_EQ(ours.numbers.size(), theirs.numbers.size());
    }
    const double blur = theirs.is_player() || theirs.name[0] == "b" ? 0.11 : 0.011;
    const std::array<double, 6> steps{range * blur + 0.1, 1, range * 0.02, 0.1, 1, 1};
    for (size_t i = 0; i < std::min(ours.numbers.size(), theirs.numbers.size()); ++i)
        agreement.compare(ours.numbers[i], theirs.numbers[i], steps[i]);
}

TEST_F(PitchRecorded, SeesWhatWasSeenAndWhen) {
    Agreement agreement;
    int messages = 0;
    int on_the_edge = 0;  // Messages in which rounding has put something in or out of the cone.
    int uncertain = 0;
    int our_details = 0;
    int their_details = 0;
    replay([&](size_t at) {
        for (const Passage& passage : frames[at].received) {
            if (!passage.text.starts_with("(see ")) continue;
            ++messages;
            EXPECT_THAT(take(passage.player, "(see "), testing::SizeIs(1));
            const std::string message = see(ground, ground.players[passage.player]);
            SCOPED_TRACE(message + "\n" + passage.text);
            std::vector<Sighting> ours = sightings_in(message);
            std::vector<Sighting> theirs = sightings_in(passage.text);
            if (ours.size() != theirs.size()) {
                ++on_the_edge;
                const double edge = cone_of(ground.players[passage.player].view) / 2;
                const auto is_on_edge = [&](const Sighting& seen) {
                    return std::abs(value_of(seen.numbers[1])) == edge;
                };
                std::erase_if(ours, is_on_edge);
                std::erase_if(theirs, is_on_edge);
            }
            ASSERT_EQ(ours.size(), theirs.size());
            for (size_t i = 0; i < ours.size(); ++i) {
                compare_sightings(ours[i], theirs[i], agreement);
                const double range = value_of(theirs[i].numbers[0]);
                if (range <= 20 || range >= 40 || theirs[i].name[0] == "l") continue;
                ++uncertain;
                our_details += ours[i].numbers.size() > 2;
                their_details += theirs[i].numbers.size() > 2;
            }
        }
        for (const size_t player : kRecordedPlayers) {
            if (!ground.players[player].is_present()) continue;
            EXPECT_THAT(take(player, "(see "), testing::IsEmpty());
        }
    });
    fmt::print(
        "see: {} messages, {} numbers, {} a step off; of {} objects at 20 to 40 m, {} had "
        "details in the recording and {} here\n",
        messages, agreement.numbers, agreement.next_door, uncertain, their_details, our_details);
    EXPECT_GT(messages, 1500);
    fmt::print("see: {} differ at the edge of the cone\n", on_the_edge);
    EXPECT_LE(on_the_edge, 2);
    EXPECT_LT(agreement.next_door, agreement.numbers / 1000);
    EXPECT_NEAR(our_details, their_details, uncertain * 0.03);
}

TEST_F(PitchRecorded, FeelsWhatWasFelt) {
    Agreement agreement;
    int messages = 0;
    replay([&](size_t at) {
        for (const Passage& passage : frames[at].received) {
            if (!passage.text.starts_with("(sense_body ")) continue;
            ++messages;
            const Footballer& player = ground.players[passage.player];
            const std::string message = sense_body(ground, player);
            SCOPED_TRACE(message + "\n" + passage.text);
            const Words ours = words_of(message);
            const Words theirs = words_of(passage.text);
            ASSERT_EQ(ours.size(), theirs.size());
            for (size_t i = 2; i < ours.size(); ++i) {
                const bool is_heading = theirs[i - 2] == "speed";
                // The truth has too few digits to tell which way someone is creeping.
                if (is_heading && length(player.velocity) < 0.05) continue;
                if (!Reader(theirs[i]).number()) {
                    EXPECT_EQ(ours[i], theirs[i]);
                } else if (is_heading || theirs[i - 1] == "head_angle" ||
                           theirs[i - 2] == "target") {
                    agreement.compare(ours[i], theirs[i], 1);
                } else {
                    agreement.compare(ours[i], theirs[i], theirs[i - 1] == "speed" ? 0.01 : 0);
                }
            }
        }
    });
    fmt::print("sense_body: {} messages, {} numbers, {} a step off\n", messages, agreement.numbers,
               agreement.next_door);
    EXPECT_GT(messages, 2200);
    EXPECT_LT(agreement.next_door, agreement.numbers / 500);
}

TEST_F(PitchRecorded, HearsTeamMatesFromWhereTheyWereHeard) {
    Agreement agreement;
    replay([&](size_t at) {
        for (const Passage& passage : frames[at].received) {
            const Words theirs = words_of(passage.text);
            if (theirs[0] != "hear" || theirs[3] != "our") continue;
            const Side side = ground.players[passage.player].side();
            pose(ground, frames[at - 1]);
            say(ground, ground.team(side)[static_cast<size_t>(value_of(theirs[4])) - 1], "hello");
            pose(ground, frames[at]);
            ground.mail.clear();
            carry_speech(ground);
            const Texts heard = take(passage.player);
            ASSERT_EQ(heard.size(), 1U) << passage.text;
            agreement.compare(words_of(heard[0])[2], theirs[2], 1);
        }
    });
    fmt::print("hear: {} directions, {} a step off\n", agreement.numbers, agreement.next_door);
    EXPECT_LT(agreement.next_door, agreement.numbers / 100);
}

// The next step, for the three recorded players and the ball alone.
Ground stepped(Ground ground) {
    for (Footballer& player : ground.players) {
        if (!is_recorded(player.index)) player.client.reset();
    }
    step(ground);
    return ground;
}

Ground without_noise(Ground ground) {
    ground.rules.player_rand = ground.rules.ball_rand = 0;
    for (PlayerType& type : ground.types) type.kick_rand = 0;
    return ground;
}

// Whether his next place follows from his own command, and not from a collision or the referee.
bool is_left_alone(const Ground& now, const Frame& next, size_t player) {
    const Vec place = now.players[player].position;
    const Play play = now.mode.play;
    if (now.mode != next.mode || (next.deeds[player] & (kHitBall | kHitPlayer)) != 0) return false;
    if (play == Play::On) return true;
    if (now.mode.side == now.players[player].side()) return is_restart(play);
    return play != Play::BeforeKickOff && play != Play::GoalKick && std::abs(place.x) > 1.5 &&
           distance(place, now.ball.position) > 11;
}

TEST_F(PitchRecorded, MovesWithinTheNoiseOfWhatHappened) {
    Noise running;
    Noise turning;
    Noise rolling;
    int staminas = 0;
    int kicks = 0;
    Ground quiet;
    const auto predict = [&](size_t at) {
        ground.mail.clear();
        quiet = without_noise(ground);
        for (const Passage& passage : frames[at].sent)
            receive(quiet, passage.player, passage.text + '\0');
        quiet = stepped(quiet);
    };
    const auto check_player = [&](const Frame& next, const Ground& noisy, size_t index) {
        const Footballer& before = ground.players[index];
        const Footballer& expected = quiet.players[index];
        const Footballer& ours = noisy.players[index];
        const Footballer& theirs = next.players[index];
        if (!before.is_present() || !theirs.is_present()) return;
        ++staminas;
        EXPECT_NEAR(ours.stamina, theirs.stamina, 0.011);
        EXPECT_NEAR(ours.capacity, theirs.capacity, 1.01);
        EXPECT_NEAR(ours.effort, theirs.effort, 2e-6);
        EXPECT_NEAR(ours.recovery, theirs.recovery, 2e-6);
        EXPECT_NEAR(ours.neck, theirs.neck, 2e-3);
        const auto turned = [&](const Footballer& to) { return wrap(to.body - expected.body); };
        turning.add(std::abs(turned(theirs)), std::abs(turned(ours)),
                    0.1 * std::abs(turned(before)), 0.02);
        if (!is_left_alone(ground, next, index)) return;
        const double bound = 0.1 * length(expected.velocity) / ground.type_of(before).player_decay;
        running.add(distance(theirs.position, expected.position),
                    distance(ours.position, expected.position), bound, 4e-4);
        EXPECT_LE(distance(theirs.velocity, expected.velocity),
                  0.1 * length(expected.velocity) + 2e-4);
    };
    const auto check_ball = [&](const Frame& now, const Frame& next, const Ground& noisy) {
        std::optional<size_t> kicker;
        for (size_t i = 0; i < next.deeds.size(); ++i) {
            const uint32_t tackles = next.deeds[i] & ~now.deeds[i] & (kTackled | kTackleFailed);
            if (tackles != 0 || (next.deeds[i] & (kHitBall | kTriedCatch)) != 0) return;
            if ((next.deeds[i] & kSwung) == 0) continue;
            if (!is_recorded(i)) return;
            if (ground.players[i].intent.has_kicked) kicker = i;
        }
        if (ground.mode.play != Play::On || next.mode.play != Play::On) return;
        const double bound = 0.05 * distance(ground.ball.position, quiet.ball.position);
        const double theirs = distance(next.ball.position, quiet.ball.position);
        if (!kicker)
            return rolling.add(theirs, distance(noisy.ball.position, quiet.ball.position), bound,
                               3e-4);
        ++kicks;
        // A kick at full power strays by from one to two times kick_rand, at the most.
        const double most = 1.5 + length(ground.ball.velocity) / (2 * 3 * 0.94);
        EXPECT_LE(theirs, bound + most * ground.type_of(ground.players[*kicker]).kick_rand);
    };
    replay(predict, [&](size_t at) {
        const Ground noisy = stepped(ground);
        for (const size_t player : kRecordedPlayers) check_player(frames[at + 1], noisy, player);
        check_ball(frames[at], frames[at + 1], noisy);
    });
    fmt::print("stamina: {} steps; kicks: {}\n", staminas, kicks);
    running.conclude("running");
    turning.conclude("turning");
    rolling.conclude("rolling");
}

// The commands of nineteen players are unknown, so the referee is told who ran and who touched
// the ball from the true state.
void report_deeds(Ground& ground, const Frame& now, const Frame& next) {
    const auto strength = [](const Footballer& each) { return each.stamina + each.capacity; };
    for (Footballer& player : ground.players) {
        const uint32_t deeds = next.deeds[player.index];
        const bool has_tackled = (deeds & ~now.deeds[player.index] & kTackled) != 0;
        if (((deeds & kSwung) != 0 || has_tackled) && (deeds & (kMissed | kTackleFailed)) == 0)
            note_kick(ground, player, next.ball.velocity - now.ball.velocity);
        if ((deeds & kTriedCatch) != 0) note_catch(ground, player);
        if (strength(next.players[player.index]) < strength(player) - 2) ++player.counts.dash;
    }
    for (const Footballer& player : ground.players) {
        if ((next.deeds[player.index] & kHitBall) != 0) note_bump(ground, player);
    }
}

TEST_F(PitchRecorded, MakesTheSameCallsInTheSameSteps) {
    ground = recorded_ground();
    Texts theirs;
    int placings = 0;
    // The server began to wait in the step in which it first had everybody.
    const auto is_full = [](const Frame& frame) { return frame.players.back().is_present(); };
    for (size_t at = std::ranges::find_if(frames, is_full) - frames.begin() - 1;
         at + 1 < frames.size(); ++at) {
        SCOPED_TRACE(at);
        const Frame& now = frames[at];
        const Frame& next = frames[at + 1];
        pose(ground, now);
        report_deeds(ground, now, next);
        const bool is_clock_running = !is_clock_stopped(ground.mode.play);
        const Disc ball = ground.ball;
        pose(ground, next);
        // Where the referee has moved the ball, the truth does not show where it had got to.
        const bool is_placed = next.mode != now.mode && next.mode.play != Play::On &&
                               next.mode.play != Play::Goal && next.mode.play != Play::TimeOver;
        if (is_placed) ground.ball.position = ball.position + ball.velocity;
        ++ground.steps;
        ground.cycle += is_clock_running;
        judge(ground, now.ball.position);
        ASSERT_EQ(word_for(ground.mode), word_for(next.mode));
        ASSERT_EQ(ground.cycle, next.cycle);
        if (is_placed) {
            ++placings;
            EXPECT_LT(distance(ground.ball.position, next.ball.position), 0.1);
        }
        kick_off_if_due(ground);
        for (const Passage& passage : now.received) {
            if (passage.player == kKeeper && passage.text.find(" referee ") != std::string::npos)
                theirs.push_back(passage.text);
        }
    }
    EXPECT_EQ(take(kKeeper, "(hear "), theirs);
    fmt::print("referee: {} calls, {} placings of the ball\n", theirs.size(), placings);
    EXPECT_GT(theirs.size(), 20U);
}

// What is compared of a reply: nothing of what depends on the seed.
std::string gist_of(const std::string& reply) {
    const std::string verb(words_of(reply)[0]);
    if (verb == "see" || verb == "sense_body") return "";
    return verb.ends_with("_param") || verb == "player_type" ? verb : without_nul(reply);
}

// Not the heading, which has the noise of every turn in it, or what comes before that.
std::string counts_in(const std::string& feeling) {
    return without_nul(feeling.substr(feeling.find("(head_angle")));
}

TEST_F(PitchRecorded, RepliesAsTheServerDid) {
    const Table rows = read_table("samples/handshake_and_errors.tsv.gz", '\t');
    ground.rules.kick_off_wait = 1000;
    int cases = 0;
    int feelings = 0;
    for (auto first = rows.begin(); first != rows.end();) {
        const std::string name = first->at(0);
        const auto end = std::find_if(first, rows.end(), [&](auto& row) { return row[0] != name; });
        const std::span exchange(first, end);
        first = end;
        // The pitch has no ports, and does not speak version 3.
        if (name == "command_to_init_port" || name == "no_version") continue;
        SCOPED_TRACE(name);
        ++cases;
        const size_t client = std::stoul(exchange[0][1]);
        Texts theirs;
        std::string feeling;
        for (const std::vector<std::string>& row : exchange) {
            const std::string datagram = as_datagram(row[4]);
            if (row[2] == "send") {
                receive(ground, client, datagram);
            } else if (datagram.starts_with("(sense_body")) {
                feeling = datagram;
            } else if (!gist_of(datagram).empty()) {
                theirs.push_back(gist_of(datagram));
            }
        }
        wait();
        Texts ours;
        for (const std::string& reply : take(client)) {
            if (!gist_of(reply).empty()) ours.push_back(gist_of(reply));
            if (feeling.empty() || !reply.starts_with("(sense_body")) continue;
            ++feelings;
            EXPECT_EQ(counts_in(reply), counts_in(feeling));
        }
        EXPECT_EQ(ours, theirs);
        ground.mail.clear();
    }
    fmt::print("handshake: {} cases, with the counters of {} sense_body\n", cases, feelings);
    EXPECT_GT(cases, 40);
}

}  // namespace
}  // namespace greenroom::soccer::simulator
