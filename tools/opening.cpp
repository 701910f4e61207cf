#include "opening.h"

#include <algorithm>
#include <utility>

namespace greenroom::tools {

Opening set_the_stage(Production& production) {
    Opening opening{production.read_stage_file(), production.problems()};
    if (production.error_count() > 0) return {std::nullopt, std::move(opening.problems)};

    if (!opening.layout) opening.layout = stage::bare_layout(production.program());
    if (std::ranges::any_of(opening.layout->members, can_act)) return opening;

    const char* help = production.stage_count() > 0
                           ? "add a line such as 'cast pip: Frog' to the stage file"
                           : "write a role that needs no arguments and that no other role extends, "
                             "or a .stage file with a line such as 'cast pip: Frog(nerve: 0.5)'";
    opening.problems.push_back(
        error_at({production.path().c_str(), 0, 0}, "there is nobody to cast", help));
    opening.layout.reset();
    return opening;
}

std::optional<stage::Layout> set_the_stage(Production& production, Console& console) {
    Opening opening = set_the_stage(production);
    for (const Problem& problem : opening.problems) console.complain(problem.rendered);
    return std::move(opening.layout);
}

}  // namespace greenroom::tools
