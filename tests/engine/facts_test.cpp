// The game reads what a character believes.
#include <gmock/gmock.h>

#include "engine/play.h"

namespace engine_test {
namespace {

using greenroom::number;
using greenroom::text;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kScript = R"(
kind Thing
fact awake
fact road(from: Number, to: Text)
fact route(to: Text) -> List of Number
event knocked
role Blank
role Guide:
    believe awake
    believe road(1, "mill")
    believe not road(2, "ford")
    believe route("mill") = [3, 4]
)";

class Facts : public testing::Test {
protected:
    void SetUp() override { play.step(); }

    std::string value_of(gr_entity who, gr_term fact) {
        gr_value value = number(-1);
        EXPECT_EQ(gr_get_fact(cast, who, fact, &value), GR_OK);
        return greenroom::format(cast, value);
    }

    size_t count(gr_entity who, const char* name) {
        size_t result = 99;
        EXPECT_EQ(gr_count_facts(cast, who, play.name(name), &result), GR_OK);
        return result;
    }

    template <typename Visit>
    void for_each(gr_entity who, const char* name, Visit visit) {
        const auto call = [](void* user, gr_term fact, const gr_value* value) -> bool {
            return (*static_cast<Visit*>(user))(fact, *value);
        };
        EXPECT_EQ(gr_for_each_fact(cast, who, play.name(name), call, &visit), GR_OK);
    }

    Lines listed(gr_entity who, const char* name) {
        Lines lines;
        for_each(who, name, [&](gr_term fact, const gr_value& value) {
            EXPECT_EQ(fact.name, play.name(name));
            lines.push_back(greenroom::format(cast, greenroom::list(greenroom::arguments(fact))) +
                            " " + greenroom::format(cast, value));
            return true;
        });
        return lines;
    }

    Play play{kScript};
    gr_cast* cast = play.cast();
    gr_entity ann = play.spawn("Guide", "ann");
    gr_entity bob = play.spawn("Blank", "bob");
};

TEST_F(Facts, AreTrueFalseValuedOrUnknown) {
    const uint64_t hash = gr_hash(cast);
    EXPECT_EQ(value_of(ann, play.term("awake")), "true");
    EXPECT_EQ(value_of(ann, play.term("road", {number(2), text("ford")})), "false");
    EXPECT_EQ(value_of(ann, play.term("route", {text("mill")})), "[3, 4]");
    EXPECT_EQ(value_of(ann, play.term("road", {number(2), text("nowhere")})), "unknown");
    EXPECT_EQ(value_of(bob, play.term("road", {number(1), text("mill")})), "unknown");
    EXPECT_EQ(gr_hash(cast), hash);
}

TEST_F(Facts, AreCountedAndListedAsOfTheLatestStep) {
    EXPECT_THAT(listed(ann, "awake"), ElementsAre("[] true"));
    EXPECT_THAT(listed(ann, "route"), ElementsAre("[mill] [3, 4]"));
    EXPECT_THAT(listed(bob, "road"), ElementsAre());
    EXPECT_EQ(count(bob, "road"), 0U);

    ASSERT_EQ(gr_forget(cast, ann, play.term("road", {number(1), text("mill")}), 0), GR_OK);
    EXPECT_THAT(listed(ann, "road"), ElementsAre("[1, mill] true", "[2, ford] false"));
    EXPECT_EQ(count(ann, "road"), 2U);
    play.step();
    EXPECT_THAT(listed(ann, "road"), ElementsAre("[2, ford] false"));
    EXPECT_EQ(count(ann, "road"), 1U);
}

TEST_F(Facts, AVisitorMayStopButNotChangeTheCast) {
    int visits = 0;
    for_each(ann, "road", [&](gr_term fact, const gr_value&) {
        ++visits;
        EXPECT_EQ(gr_forget(cast, ann, fact, 0), GR_WRONG_STATE);
        EXPECT_EQ(gr_despawn(cast, ann), GR_WRONG_STATE);
        return false;
    });
    EXPECT_EQ(visits, 1);
    EXPECT_EQ(count(ann, "road"), 2U);
}

TEST_F(Facts, BadQuestionsAreRefused) {
    gr_value value{};
    size_t number_held = 0;
    const gr_entity rock = play.spawn("Thing", "rock");
    EXPECT_EQ(gr_get_fact(nullptr, ann, play.term("awake"), &value), GR_BAD_ARGUMENT);
    EXPECT_EQ(gr_get_fact(cast, rock, play.term("awake"), &value), GR_BAD_ARGUMENT);
    EXPECT_EQ(gr_get_fact(cast, ann, play.term("awake"), nullptr), GR_BAD_ARGUMENT);
    EXPECT_EQ(gr_get_fact(cast, ann, play.term("route", {number(1)}), &value), GR_BAD_ARGUMENT);
    EXPECT_EQ(gr_count_facts(cast, ann, play.name("awake"), nullptr), GR_BAD_ARGUMENT);
    EXPECT_EQ(gr_for_each_fact(cast, ann, play.name("awake"), nullptr, nullptr), GR_BAD_ARGUMENT);
    EXPECT_EQ(gr_count_facts(cast, ann, play.name("knocked"), &number_held), GR_UNKNOWN_NAME);
    EXPECT_THAT(play.error(), HasSubstr("a fact"));
    ASSERT_EQ(gr_despawn(cast, ann), GR_OK);
    EXPECT_EQ(gr_count_facts(cast, ann, play.name("awake"), &number_held), GR_STALE_ID);
}

}  // namespace
}  // namespace engine_test
