// Plays examples/village: its economy, its market and its mystery.
#include <gmock/gmock.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "examples/visit.h"
#include "tools/workshop.h"

namespace greenroom::examples {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

using Tally = std::map<std::string, double>;

constexpr gr_time kVillageDay = 280 * GR_SECOND;
constexpr gr_time kFirstDawn = 100 * GR_SECOND;
constexpr gr_time kFirstNoon = 190 * GR_SECOND;

// The sanitizers make a day twenty times as dear.
#ifdef __SANITIZE_ADDRESS__
constexpr int kDaysOfTrade = 3;
constexpr uint64_t kMysteries = 1;
#else
constexpr int kDaysOfTrade = 30;
constexpr uint64_t kMysteries = 4;
#endif

std::vector<std::string> folk() {
    return {"Ida", "Una",   "Maud",   "Otto",  "Jack", "Nora",
            "Hob", "Greta", "Walter", "Piers", "Bess", "Finn"};
}

const Program& village_program() {
    static const Program kVillage = compile_example("village");
    return kVillage;
}

// What each deed should make and use up, written out again to check the scripts against.
Tally recipe_for(const std::string& deed, const std::string& good) {
    if (deed == "eat" || deed == "use_up") return {{good, -1}};
    if (deed == "gather") return {{good, 1}};
    static const std::map<std::string, Tally> kRecipes{
        {"fell", {{"lumber", 8}}},
        {"reap", {{"tools", -1}, {"wheat", 4}}},
        {"angle", {{"tools", -1}, {"fish", 4}}},
        {"dig", {{"tools", -1}, {"iron", 3}}},
        {"forge", {{"iron", -1}, {"lumber", -1}, {"tools", 2}}},
        {"bake", {{"wheat", -2}, {"lumber", -1}, {"bread", 4}}},
        {"brew", {{"wheat", -1}, {"ale", 6}}},
        {"keep_bees", {{"honey", 3}}},
        {"dip", {{"candles", 5}}}};
    const auto found = kRecipes.find(deed);
    return found == kRecipes.end() ? Tally{} : found->second;
}

class Village : public Visit {
public:
    explicit Village(uint64_t seed = 0, const std::string& cues = "")
        : Visit(village_program(), text_of("village/village.stage") + cues, seed) {}
    explicit Village(const std::string& save)
        : Visit(village_program(), text_of("village/village.stage"), save) {}

    /// All that is held, less all that has been made and not used up.
    Tally unexplained() const {
        Tally left;
        for (const char* good : {"gold", "bread", "fish", "honey", "berries", "wheat", "lumber",
                                 "iron", "tools", "ale", "candles"}) {
            left[good] = stock("Robin", good) - (made_.contains(good) ? made_.at(good) : 0);
            for (const std::string& who : folk()) left[good] += stock(who, good);
        }
        return left;
    }

    std::string thief() const {
        for (const std::string& who : folk()) {
            if (believes(who, "carries", {"bell"})) return who;
        }
        return {};
    }

    /// Each who has set out to gather lumber, in order.
    const std::vector<std::string>& gatherers() const { return gatherers_; }

    /// Between two who are in no scene.
    void start_a_quarrel_beside(const std::string& who) {
        std::vector<stage::Value> pair;
        for (const std::string& each : folk()) {
            const Times scenes = when(each, GR_GOAL_STARTED, "haggle");
            if (pair.size() == 2 ||
                (!scenes.empty() && scenes.back() > stage().now() - kVillageDay / 2))
                continue;
            pair.push_back(stage::Value::of_member(stage().layout().find(each)));
            controls().give({.kind = stage::Cue::Kind::Put,
                             .who = pair.back().who,
                             .value = stage::Value::of_member(stage().layout().find(who))});
        }
        controls().give(
            {.kind = stage::Cue::Kind::AddGoal,
             .who = pair[0].who,
             .term = {gr_find_name(village_program().get(), "fall_out_with"), {pair[1]}},
             .priority = 30});
    }

    /// As a player would: by finding whom nobody vouches for, and pressing them.
    std::string deduce() {
        std::map<std::string, std::string> claims;
        for (const std::string& who : folk()) {
            const std::string reply = say(who, "Where were you that night?");
            claims[who] = between(reply, "I was at ", " that night");
        }
        for (const auto& [who, place] : claims) {
            const std::string whom = who;
            const std::string question = "Was " + who + " at " + place + " that night?";
            const auto vouches = [&](const auto& other) {
                return other.first != whom && other.second == claims.at(whom) &&
                       say(other.first, question).starts_with("Yes") &&
                       say(other.first, "How do you know?").find("told me") == std::string::npos;
            };
            if (std::ranges::any_of(claims, vouches)) continue;
            const std::string story = say(who, "You weren't at " + place + " that night.");
            const std::string partner = between(story, " with ", ".");
            if (partner.empty()) continue;
            say(partner, "You weren't at " + claims.at(partner) + " that night.");
            if (say(partner, "Who was with you that night?").find(who) == std::string::npos)
                return who;
        }
        return {};
    }

private:
    static std::string between(const std::string& text, const std::string& before,
                               const std::string& after) {
        const size_t found = text.find(before);
        if (found == std::string::npos) return {};
        const size_t start = found + before.size();
        return text.substr(start, text.find(after, start) - start);
    }

    void on_named(const std::string& who, const std::string& what,
                  const gr_output& output) override {
        Visit::on_named(who, what, output);
        const bool names_a_good = output.term.count > 0 && output.term.arguments[0].type == GR_TEXT;
        const std::string named = names_a_good ? output.term.arguments[0].as.text : "";
        if (output.kind == GR_GOAL_STARTED && what == "gather" && named == "lumber")
            gatherers_.push_back(who);
        if (output.kind != GR_GOAL_SUCCEEDED) return;
        for (const auto& [good, amount] : recipe_for(what, named)) made_[good] += amount;
    }

    Tally made_;
    std::vector<std::string> gatherers_;
};

TEST(Village, KeepsGoingWithGoodsAndGoldAccountedFor) {
    Village village(1);
    village.play(90 * GR_SECOND);
    const Tally at_first = village.unexplained();
    EXPECT_EQ(at_first.at("gold"), 640);
    for (int day = 1; day <= kDaysOfTrade; ++day) {
        village.play(kVillageDay);
        ASSERT_EQ(village.unexplained(), at_first) << "on day " << day;
    }
    // In the last few days, as in the first, everyone eats and has custom.
    const gr_time lately = village.stage().now() - 5 * kVillageDay;
    for (const std::string& who : folk()) {
        EXPECT_GE(village.successes(who, "eat"), kDaysOfTrade * 9U / 10) << who;
        const std::vector<Visit::Line> bills = village.lines_with(who, "That's ");
        EXPECT_TRUE(kDaysOfTrade < 30 || (!bills.empty() && bills.back().time > lately)) << who;
    }
    std::set<std::string> prices;
    for (const Visit::Line& line : village.lines_with("", "gold for a fish"))
        prices.insert(line.text);
    EXPECT_GT(prices.size(), 1U);
}

TEST(Village, WhenTheAxeLeavesPeopleChangeTheirPlansAndSayWhy) {
    Village village(1);
    village.play(kFirstNoon + kVillageDay - 100 * GR_SECOND);
    EXPECT_GT(village.successes("Jack", "fell"), 0U);
    const size_t fellings = village.successes("Jack", "fell");
    village.command("pick_up", {"axe"});
    ASSERT_TRUE(village.believes("Robin", "carries", {"axe"}));
    village.command("move_to", {"pond"});

    const auto catch_gathering = [&](bool is_jack) -> std::string {
        for (int i = 0; i < 1500; ++i) {
            const size_t before = village.gatherers().size();
            village.play(GR_SECOND);
            for (const std::string& who : std::span(village.gatherers()).subspan(before)) {
                if ((who == "Jack") == is_jack) return who;
            }
        }
        return {};
    };
    ASSERT_EQ(catch_gathering(true), "Jack");
    EXPECT_EQ(village.successes("Jack", "fell"), fellings);
    EXPECT_EQ(village.say("Jack", "Why are you gathering lumber by hand?"),
              "Because I want to have 15 logs in store, but the axe is gone.");

    const std::string customer = catch_gathering(false);
    ASSERT_THAT(customer, Not(IsEmpty()));
    EXPECT_THAT(village.say(customer, "Why are you gathering lumber by hand?"),
                HasSubstr("but Jack has no lumber to sell."));
}

TEST(Village, TheMarketSceneCastsWhoeverFitsAndResumesAfterAQuarrel) {
    std::set<std::string> customers;
    for (uint64_t seed = 0; seed < kMysteries; ++seed) {
        Village village(seed);
        village.play(kFirstDawn + kVillageDay);
        const size_t before = village.lines_with("", "Do you call that").size();
        while (village.lines_with("", "Do you call that").size() == before &&
               village.stage().now() < 4 * kVillageDay)
            village.play(100 * GR_MILLISECOND);
        ASSERT_GT(village.lines_with("", "Do you call that").size(), before);
        const Visit::Line opening = village.lines_with("", "Do you call that").back();
        customers.insert(opening.who);

        village.play(4 * GR_SECOND);
        village.start_a_quarrel_beside(opening.who);
        village.play(90 * GR_SECOND);
        const auto first_after = [&](const std::string& words, gr_time time) {
            const std::vector<Visit::Line> lines = village.lines_with("", words);
            const auto found = std::ranges::upper_bound(lines, time, {}, &Visit::Line::time);
            return found == lines.end() ? gr_time{-1} : found->time;
        };
        const gr_time quarrel_ends = first_after("Pah!", opening.time);
        const gr_time resumes = first_after("Now, where were we?", opening.time);
        ASSERT_GT(quarrel_ends, 0) << seed;
        EXPECT_GT(resumes, quarrel_ends) << seed;
        EXPECT_GT(first_after("A day's peace.", opening.time), resumes) << seed;
        EXPECT_GT(first_after("Now that I would pay for.", opening.time), resumes) << seed;
    }
    EXPECT_TRUE(kMysteries == 1 || customers.size() > 1);
}

TEST(Village, TheThiefDiffersBySeedAndCanBeFoundByAsking) {
    std::set<std::string> thieves;
    for (uint64_t seed = 0; seed < kMysteries; ++seed) {
        Village village(seed);
        village.play(kFirstDawn);
        const std::string thief = village.thief();
        ASSERT_THAT(thief, Not(IsEmpty())) << seed;
        thieves.insert(thief);

        ASSERT_EQ(village.deduce(), thief) << seed;
        EXPECT_THAT(village.say(thief, "You took the bell."), HasSubstr("It's true")) << seed;
        EXPECT_THAT(village.lines_with("narrator", "you found it out"), SizeIs(1)) << seed;
        EXPECT_THAT(village.say("Maud", "Here is the bell."), HasSubstr("Thank you.")) << seed;
        EXPECT_GT(village.play_until("narrator", "The bell is home", 30 * GR_SECOND), 0) << seed;
    }
    EXPECT_TRUE(kMysteries == 1 || thieves.size() > 1);
}

TEST(Village, TwoWrongAccusationsLoseTheGameAndTheVillagesTrust) {
    Village village(2);
    village.play(kFirstDawn + GR_SECOND);
    std::vector<std::string> innocents = folk();
    std::erase(innocents, "Maud");
    std::erase(innocents, village.thief());
    // To accuse one of them twice is to be wrong once.
    for (const std::string& who : {innocents[0], innocents[0], innocents[1]}) {
        EXPECT_THAT(village.lines_with("narrator", "Wrong again"), IsEmpty());
        EXPECT_THAT(village.say(who, "You took the bell."), HasSubstr("How dare you!"));
        EXPECT_TRUE(village.believes(who, "distrusts", {"Robin"}));
    }
    EXPECT_THAT(village.lines_with("narrator", "Wrong again. It was " + village.thief()),
                SizeIs(1));
}

TEST(Village, AThiefWhoIsWatchedAllNightLeavesTheBellAlone) {
    Village village(2, "at 0s: put Robin at (41, 48)\n");
    village.play(kFirstDawn + 10 * GR_SECOND);
    EXPECT_THAT(village.thief(), IsEmpty());
    EXPECT_THAT(village.lines_with("narrator", "has been put off"), SizeIs(1));
}

TEST(Village, ItsStoryTellsWhatIsSaidAndNotHowBargainsAreSettled) {
    const auto result = tools::Workshop().run("greenroom run '" GREENROOM_ROOT
                                              "/examples/village' --seconds 130 2>&1");
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.out, AllOf(HasSubstr("sets out to steal(bell)"), HasSubstr("That's "),
                                  Not(HasSubstr("attend(")), Not(HasSubstr("trade_offered"))));
}

TEST(Village, ASaveAtTheHeightOfTheMarketCarriesOnAlike) {
    Village village(3);
    village.play(kFirstDawn + 33 * GR_SECOND);
    Village loaded(village.stage().save());
    village.play(60 * GR_SECOND);
    loaded.play(60 * GR_SECOND);
    EXPECT_EQ(loaded.stage().hash(), village.stage().hash());
    EXPECT_THAT(loaded.lines_with("", "That's "), Not(IsEmpty()));
}

}  // namespace
}  // namespace greenroom::examples
