#include "greenroom/syntax.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace {

struct Visit {
    std::vector<std::string> nodes;  ///< Each is its kind, and then its text.
    size_t most = SIZE_MAX;

    gr_status of(std::string_view script) {
        const gr_source source{"pup", "pup.role", script.data(), script.size()};
        const gr_compile_options options{sizeof options, &source, 1};
        const auto note = [](void* user, const gr_syntax* node) {
            auto& visit = *static_cast<Visit*>(user);
            const std::string text(node->script + node->begin, node->script + node->end);
            visit.nodes.push_back(std::string(node->kind) + ": " + text);
            return visit.nodes.size() < visit.most;
        };
        return gr_for_each_syntax(&options, note, this);
    }
};

constexpr std::string_view kPup =
    "\xEF\xBB\xBF"
    "action wag(times: Number)\r\nrole Pup:\r\n    to greet(): wag(2)  # Twice\r\n";

TEST(Syntax, GivesSpansWithoutCommentsOrLineEndings) {
    Visit visit;
    ASSERT_EQ(visit.of(kPup), GR_OK);
    EXPECT_THAT(visit.nodes, testing::IsSupersetOf({"plan: to greet(): wag(2)", "call: wag(2)"}));
}

TEST(Syntax, StopsWhenAsked) {
    Visit visit{.most = 2};
    EXPECT_EQ(visit.of(kPup), GR_OK);
    EXPECT_EQ(visit.nodes.size(), 2U);
}

TEST(Syntax, VisitsNothingOfWhatIsAtFault) {
    Visit visit;
    EXPECT_EQ(visit.of("role Pup:\n    to greet(): wag()\n"), GR_SCRIPT_ERROR);
    EXPECT_THAT(visit.nodes, testing::IsEmpty());
    EXPECT_EQ(gr_for_each_syntax(nullptr, nullptr, nullptr), GR_BAD_ARGUMENT);
}

}  // namespace
