#include "soccer/teams.h"

#include <utility>

namespace greenroom::tools {

bool is_a_team(const Production& production) {
    return production.program() != nullptr && soccer::is_for_soccer(production.program());
}

TeamSheet read_team(const Production& production) {
    TeamSheet sheet{nullptr, production.problems()};
    if (production.program() == nullptr) return sheet;
    soccer::SharedProgram program = production.copy_program();
    try {
        soccer::Audience nobody;
        const soccer::Team trial(program, {}, nobody);
        sheet.program = std::move(program);
    } catch (const soccer::Foul& foul) {
        sheet.problems.push_back(
            error_at({production.path().c_str(), 0, 0}, foul.what(), foul.help()));
    }
    return sheet;
}

soccer::SharedProgram read_team(const Production& production, Console& console) {
    TeamSheet sheet = read_team(production);
    for (const Problem& problem : sheet.problems) console.complain(problem.rendered);
    return std::move(sheet.program);
}

std::optional<Teams> read_teams(const Production& home, const Fixture& fixture, Console& console) {
    Teams teams{read_team(home, console), nullptr};
    if (!teams.home) return std::nullopt;
    if (fixture.is_unopposed) return teams;
    teams.visitors = fixture.against ? read_team(Production(*fixture.against), console)
                                     : soccer::compile_chasers();
    if (!teams.visitors) return std::nullopt;
    return teams;
}

}  // namespace greenroom::tools
