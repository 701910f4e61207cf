// Theft, gossip and trade from the standard library, among people who are not the village's.
#include <gmock/gmock.h>

#include <string>

#include "examples/visit.h"

namespace greenroom::examples {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

constexpr gr_time kMinute = 60 * GR_SECOND;

const Program& hamlet() {
    static const Program kHamlet = compile_example("../tests/examples/hamlet");
    return kHamlet;
}

// The kettle is Edith's, and she is behind a wall. Each of the others is placed by the test.
std::string croft(const std::string& cast, const std::string& cues = "") {
    return "size 70 by 50\nhearing distance 6\n"
           "obstacles:\n    wall along (20, 20), (20, 30)\n"
           "cast:\n"
           "    kettle: Item at (30, 25) radius 0.2 not solid belongs_to Edith\n"
           "    Edith: Crofter at (17, 25) facing 180 knows everything\n"
           "    Robin: Visitor at (3, 3) facing 180 knows everything\n" +
           cast + "\n" + cues + "\n";
}

constexpr const char* kThiefAndWitness =
    "    Tam: Crofter at (33, 25) facing 180 knows everything\n"
    "    Wyn: Crofter at (30, 37) facing 270 knows everything\n"
    "    Olly: Crofter at (30, 13) facing 270 knows everything\n";

TEST(Community, ATheftIsKnownOnlyToThoseWhoSawIt) {
    Visit visit(hamlet(), croft(kThiefAndWitness, "at 1s: give Tam goal pick_up(kettle)"));
    visit.play(kMinute);
    EXPECT_TRUE(visit.believes("Tam", "carries", {"kettle"}));
    EXPECT_TRUE(visit.believes("Wyn", "has_taken", {"Tam", "kettle"}));
    EXPECT_FALSE(visit.believes("Olly", "has_taken", {"Tam", "kettle"})) << "his back was turned";
    EXPECT_FALSE(visit.believes("Edith", "has_taken", {"Tam", "kettle"})) << "there is a wall";
    EXPECT_TRUE(visit.believes("Edith", "at_hand", {"kettle"}));
    EXPECT_EQ(visit.variable("Edith", "feeling", {"distress"}), 0);
    EXPECT_EQ(visit.say("Olly", "Who took the kettle?"), "I don't know.");
    EXPECT_THAT(visit.say("Wyn", "Who took the kettle?"), HasSubstr("Tam took the kettle."));
    EXPECT_EQ(visit.say("Wyn", "How do you know?"), "I saw it with my own eyes.");
}

TEST(Community, TheOwnerMissesItAsksAroundAndConfrontsTheThief) {
    Visit visit(hamlet(), croft(kThiefAndWitness,
                                "at 1s: give Tam goal pick_up(kettle)\n"
                                "at 6s: put Tam at (42, 25)\n"
                                "give Edith knows_the_map\n"
                                "at 10s: give Edith goal go_and_see(kettle)"));
    const gr_time missed = visit.play_until("Edith", "The kettle is gone!", kMinute);
    ASSERT_GT(missed, 10 * GR_SECOND);
    EXPECT_GT(visit.variable("Edith", "feeling", {"distress"}), 0.5);
    EXPECT_EQ(visit.variable("Edith", "feeling", {"anger"}), 0);

    const gr_time accused = visit.play_until("Edith", "thief! Wyn says you took it.", 3 * kMinute);
    ASSERT_GT(accused, missed);
    EXPECT_THAT(visit.lines_with("Edith", "Who took the kettle?"), Not(IsEmpty()));
    EXPECT_EQ(visit.lines_with("Edith", "thief!")[0].to, "Tam");
    EXPECT_GT(visit.variable("Edith", "feeling_at", {"anger", "Tam"}), 0.3);

    EXPECT_GT(visit.play_until("Edith", "The kettle is back", kMinute), accused);
    visit.play(kMinute);
    EXPECT_FALSE(visit.believes("Tam", "carries", {"kettle"}));
    EXPECT_LT(distance(visit.position("kettle"), {30, 25}), 0.1);
}

// Wyn sees it, and then comes upon Mab and Ned together. Mab goes on to Olly.
constexpr const char* kGossips =
    "    Tam: Crofter at (33, 25) facing 180 knows everything\n"
    "    Wyn: Crofter at (30, 37) facing 270 knows everything\n"
    "    Mab: Crofter at (60, 44) facing 0 knows everything\n"
    "    Ned: Crofter at (58, 46) facing 0 knows everything\n"
    "    Olly: Crofter at (60, 8) facing 270 knows everything\n"
    "    Zed: Crofter at (5, 45) facing 90 knows everything\n";

TEST(Community, GossipSpreadsByMeetingAndOverhearing) {
    Visit visit(hamlet(), croft(kGossips,
                                "at 1s: give Tam goal pick_up(kettle)\n"
                                "at 10s: give Wyn goal go_and_see(Mab)\n"
                                "at 70s: give Mab goal go_and_see(Olly)"));
    ASSERT_GT(visit.play_until("Wyn", "I saw Tam take the kettle.", kMinute), 10 * GR_SECOND);
    visit.play(3 * GR_SECOND);
    EXPECT_THAT(visit.lines_with("Wyn", "I saw Tam"), SizeIs(1));
    EXPECT_TRUE(visit.believes("Mab", "has_taken", {"Tam", "kettle"}));
    EXPECT_TRUE(visit.believes("Ned", "has_taken", {"Tam", "kettle"}));
    EXPECT_FALSE(visit.believes("Olly", "has_taken", {"Tam", "kettle"}));
    visit.play(2 * kMinute);
    EXPECT_FALSE(visit.believes("Zed", "has_taken", {"Tam", "kettle"})) << "he has met nobody";

    EXPECT_EQ(visit.say("Ned", "Who took the kettle?"), "Wyn says that Tam took the kettle.");
    EXPECT_EQ(visit.say("Ned", "How do you know?"), "Wyn told me.");
    EXPECT_EQ(visit.say("Olly", "Did Tam take the kettle?"), "Yes, Tam took the kettle.");
    EXPECT_EQ(visit.say("Olly", "How do you know?"), "Mab had it from Wyn, and told me.");
}

TEST(Community, ALiarIsFoundOutAndWhatRestedOnTheirWordIsDropped) {
    Visit visit(hamlet(), croft(kGossips,
                                "give Wyn goal slander(Zed, kettle)\n"
                                "give Wyn goal go_and_see(Mab)\n"
                                "at 60s: give Mab goal go_and_see(Olly)\n"
                                "at 2m: put Zed at (57, 8)\n"
                                "at 2m: give Zed goal go_and_see(Olly)"));
    visit.play(2 * kMinute - GR_SECOND);
    ASSERT_TRUE(visit.believes("Olly", "has_taken", {"Zed", "kettle"})) << "at second hand";
    visit.play(2 * GR_SECOND);

    // Zed overhears this, and knows better.
    EXPECT_THAT(visit.say("Olly", "Who took the kettle?"), HasSubstr("Wyn says that Zed took"));
    EXPECT_TRUE(visit.believes("Zed", "distrusts", {"Wyn"}));
    EXPECT_FALSE(visit.believes("Zed", "distrusts", {"Olly"})) << "he only passed it on";
    ASSERT_GT(visit.play_until("Zed", "Wyn is a liar.", 2 * kMinute), 0);
    visit.play(5 * GR_SECOND);
    EXPECT_TRUE(visit.believes("Olly", "distrusts", {"Wyn"}));
    EXPECT_FALSE(visit.believes("Olly", "has_taken", {"Zed", "kettle"}));
    EXPECT_TRUE(visit.believes("Ned", "has_taken", {"Zed", "kettle"})) << "he has yet to hear";
}

TEST(Community, AThiefWaitsUntilHeThinksThatNobodyIsLooking) {
    Visit visit(hamlet(), croft(kThiefAndWitness,
                                "at 1s: give Tam goal steal(kettle)\n"
                                "at 40s: give Wyn goal go_and_see(Zed)\n"
                                "cast:\n    Zed: Crofter at (30, 48) facing 90"));
    visit.play(40 * GR_SECOND);
    EXPECT_EQ(visit.starts("Tam", "pick_up"), 0U);
    visit.play(20 * GR_SECOND);
    EXPECT_TRUE(visit.believes("Tam", "carries", {"kettle"}));
    EXPECT_FALSE(visit.believes("Wyn", "has_taken", {"Tam", "kettle"}));
    EXPECT_EQ(visit.say("Tam", "Who took the kettle?"), "I don't know.");
    EXPECT_EQ(visit.say("Tam", "Did you take the kettle?"), "No, I didn't take the kettle.");
    EXPECT_EQ(visit.say("Tam", "When did you take the kettle?"), "I don't know.");
    EXPECT_EQ(visit.say("Tam", "Olly says that you took the kettle."), "I don't trust Olly.");
}

TEST(Community, AThiefCanBeWrong) {
    // He supposes that others see no further than he does.
    Visit visit(hamlet(), croft("    Tam: Crofter at (33, 25) facing 180 knows kettle\n"
                                "    Wyn: Crofter at (60, 25) facing 180\n",
                                "give Wyn range_of(\"vision\") = 40\n"
                                "at 1s: give Tam goal steal(kettle)"));
    visit.play(15 * GR_SECOND);
    EXPECT_TRUE(visit.believes("Tam", "carries", {"kettle"}));
    EXPECT_TRUE(visit.believes("Wyn", "has_taken", {"Tam", "kettle"}));
}

constexpr const char* kDealers =
    "    Tam: Crofter at (40, 25) facing 0 knows everything\n"
    "    Wyn: Crofter at (50, 28) facing 180 knows everything\n"
    "    Mab: Crofter at (50, 22) facing 180 knows everything\n";

TEST(Community, APlanBuysWhatItNeedsWhereItIsCheapest) {
    Visit visit(hamlet(),
                croft(kDealers,
                      "give Wyn usual_price(wool) = 5, deals_in(wool), stock(Wyn, wool) = 9\n"
                      "give Mab usual_price(wool) = 3, deals_in(wool), stock(Mab, wool) = 1\n"
                      "at 1s: give Tam goal get_socks()"));
    visit.play(kMinute);
    EXPECT_EQ(visit.stock("Tam", "socks"), 1);
    EXPECT_EQ(visit.stock("Tam", "wool"), 0);
    EXPECT_EQ(visit.stock("Tam", "gold"), 12);
    EXPECT_EQ(visit.stock("Mab", "gold"), 23);
    EXPECT_EQ(visit.stock("Wyn", "gold"), 25);
    EXPECT_EQ(visit.stock("Wyn", "wool"), 8);
}

TEST(Community, APlayerTradesAndCannotTalkGoodsIntoBeing) {
    Visit visit(hamlet(),
                croft(kDealers,
                      "give Wyn usual_price(apples) = 3, deals_in(apples), stock(Wyn, apples) = 9\n"
                      "give Mab usual_price(apples) = 3"));
    visit.play(GR_SECOND);
    EXPECT_EQ(visit.say("Wyn", "Sell me 4 apples."), "That's 12 gold for 4 apples.");
    EXPECT_EQ(visit.say("Wyn", "I'd like 3 apples."), "You don't have that much.");
    EXPECT_EQ(visit.say("Wyn", "Sell me wool."), "I have no wool to spare.");
    EXPECT_EQ(visit.say("Mab", "Buy my 5 apples."), "You don't have that much.");
    EXPECT_EQ(visit.say("Mab", "Buy my 2 apples."), "Here's 4 gold for 2 apples.");
    visit.say("Mab", "Wyn has 0 apples.");
    visit.say("Mab", "You have 100 gold.");
    visit.say("Wyn", "Mab says that you have 1 gold.");
    EXPECT_EQ(visit.stock("Robin", "gold"), 12);
    EXPECT_EQ(visit.stock("Wyn", "gold"), 32);
    EXPECT_EQ(visit.stock("Mab", "gold"), 16);
    EXPECT_EQ(visit.stock("Robin", "apples"), 2);
    EXPECT_EQ(visit.stock("Wyn", "apples"), 5);
    EXPECT_EQ(visit.stock("Mab", "apples"), 2);
}

}  // namespace
}  // namespace greenroom::examples
