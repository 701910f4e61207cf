// Plays examples/lumber through the command.
#include <gmock/gmock.h>

#include <string>

#include "tools/workshop.h"

namespace greenroom::examples {
namespace {

TEST(Lumber, JackSeesThroughTheLieAndGetsHisLumber) {
    const auto result =
        tools::Workshop().run("greenroom run '" GREENROOM_ROOT "/examples/lumber' 2>&1");
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.out, testing::Not(testing::HasSubstr("warning")));
    size_t at = 0;
    for (const char* line : {"Where is the smith, magni?", "Try the mill.", "That hat is mine",
                             "not believe another word", "Where is the smith, greta?",
                             "Try the forge.", "Sell me your axe", "through the winter"}) {
        at = result.out.find(line, at);
        ASSERT_NE(at, std::string::npos) << line << " is missing from\n" << result.out;
    }
}

}  // namespace
}  // namespace greenroom::examples
