// `greenroom fmt`, `bind` and `manual`. tests/package builds games from what `bind` writes.
#include <gmock/gmock.h>

#include "tools/workshop.h"

namespace greenroom::tools {
namespace {

using testing::HasSubstr;

TEST(FormatCommand, KeepsAFilesMarkAndLineEndingsAndLeavesFaultyOnesAlone) {
    const Workshop shop;
    shop.write("p/a.role", "\xef\xbb\xbfrole A :\r\n  var x=1\r\n");
    shop.write("p/b.role", "role B :\n  var =\n");
    EXPECT_THAT(shop.run("greenroom fmt --check p/a.role").out, HasSubstr("1 would change"));
    const Outcome outcome = shop.run("greenroom fmt p");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("p/b.role:2:"));
    EXPECT_EQ(shop.read("p/a.role"), "\xef\xbb\xbfrole A:\r\n    var x = 1\r\n");
    EXPECT_EQ(shop.read("p/b.role"), "role B :\n  var =\n");
    EXPECT_EQ(shop.run("greenroom fmt --check p/a.role").status, 0);
    EXPECT_EQ(shop.run("printf 'const a=1' | greenroom fmt -").out, "const a = 1\n");
}

TEST(FormatCommand, HasNothingToDoInTheProjectsOwnScripts) {
    const Outcome outcome = Workshop().run("greenroom fmt --check '" GREENROOM_EXAMPLES
                                           "' '" GREENROOM_EXAMPLES "/../std'");
    EXPECT_EQ(outcome.status, 0) << outcome.out;
}

TEST(BindCommand, ChecksItsFileAndReplacesNoOther) {
    const Workshop shop;
    shop.write("p/a.role", "# In metres.\naction hop(far: Number)\n");
    EXPECT_EQ(shop.run("greenroom bind p -o game.hpp").status, 0);
    EXPECT_THAT(shop.read("game.hpp"),
                HasSubstr("/// In metres.\n    /// action hop(far: Number)\n"));
    EXPECT_THAT(shop.read("game.hpp"), HasSubstr("z is up"));
    EXPECT_EQ(shop.run("greenroom bind p -o game.hpp --check").status, 0);
    shop.write("p/a.role", "action hop(far: Time)\n");
    EXPECT_THAT(shop.run("greenroom bind p -o game.hpp --check").err,
                HasSubstr("does not match the scripts"));

    shop.write("mine.cs", "class Mine {}\n");
    EXPECT_THAT(shop.run("greenroom bind p -o mine.cs").err, HasSubstr("will not be replaced"));
    EXPECT_EQ(shop.read("mine.cs"), "class Mine {}\n");
    EXPECT_THAT(shop.run("greenroom bind p -o game.py").err, HasSubstr(".hpp, .cs or .ts"));
}

TEST(BindCommand, RequiresWhatTheStandardLibraryWillNeedAndNoMore) {
    const Workshop shop;
    shop.write(
        "p/a.role",
        "use std.movement, std.drama\nrole A(to: Thing) plays Thing:\n    goal move_to(to)\n");
    EXPECT_EQ(shop.run("greenroom bind p -o game.ts").err, "");
    for (const char* member : {" say: (", " navigate: (", " offer?: ("})
        EXPECT_THAT(shop.read("game.ts"), HasSubstr(member));
}

TEST(BindCommand, HasWrittenTheProjectsOwnDeclarations) {
    EXPECT_EQ(Workshop()
                  .run("cd '" GREENROOM_EXAMPLES
                       "/../tests/package/kitchen' && greenroom bind . -o kitchen.hpp --check")
                  .status,
              0);
    EXPECT_EQ(Workshop()
                  .run("cd '" GREENROOM_EXAMPLES
                       "/stealth' && greenroom bind roles -o src/guards.ts --check")
                  .status,
              0);
}

TEST(ManualCommand, CompletesCommandsAndTheirOptionsInBash) {
    const auto complete = [](const std::string& words) {
        return Workshop()
            .run("source <(greenroom manual --completion bash); COMP_WORDS=(greenroom " + words +
                 "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _greenroom; echo \"${COMPREPLY[*]}\"")
            .out;
    };
    EXPECT_EQ(complete("re"), "rehearse replay\n");
    EXPECT_EQ(complete("lines pond --l"), "--language\n");
}

}  // namespace
}  // namespace greenroom::tools
