#include "asking.h"

#include <fmt/core.h>

#include <vector>

#include "playing/typing.h"
#include "stage/company.h"
#include "stage/file/typed.h"

namespace greenroom::tools {
namespace {

bool ask_by_name(gr_cast* cast, gr_entity who, const std::string& about) {
    const gr_name name = gr_find_name(gr_program_of(cast), about.c_str());
    return name != 0 && gr_why(cast, who, name) == GR_OK;
}

bool is_fact_with_arguments(const gr_program* program, const std::string& about) {
    const std::string name = about.substr(0, about.find_first_of("( "));
    const gr_declaration* declared =
        gr_find_declaration(program, gr_find_name(program, name.c_str()));
    return name != about && declared != nullptr && declared->kind == GR_DECLARES_FACT;
}

// Arguments are read as in a stage file, on a stage of whoever is alive.
void ask_about_fact(gr_cast* cast, gr_entity who, const std::string& written, Narrator& narrator) {
    stage::Layout layout;
    std::vector<gr_entity> entities;
    for (gr_entity each = gr_next_entity(cast, {}); each.bits != 0;
         each = gr_next_entity(cast, each)) {
        layout.members.push_back(
            {.name = narrator.name_of(each), .kind = gr_entity_kind(cast, each)});
        entities.push_back(each);
    }
    stage::Term fact;
    try {
        fact = stage::read_typed_fact(gr_program_of(cast), layout, written);
    } catch (const stage::Mistake& mistake) {
        refuse(fmt::format("cannot ask about '{}': {}", written, mistake.message), mistake.help);
    }
    if (gr_why_fact(cast, who, stage::Loan(entities).of(fact)) != GR_OK)
        refuse(gr_last_error(cast));
}

[[noreturn]] void refuse_subject(gr_cast* cast, gr_entity who, const std::string& about,
                                 Narrator& narrator) {
    const std::string name = about.substr(0, about.find('('));
    if (name != about && ask_by_name(cast, who, name))
        refuse("a goal is asked about without its arguments", fmt::format("write '{}'", name));
    const gr_program* program = gr_program_of(cast);
    const gr_name role = gr_entity_kind(cast, who);
    stage::Words known;
    for (gr_name each = gr_next_goal(program, role, 0); each != 0;
         each = gr_next_goal(program, role, each))
        known.emplace_back(gr_name_text(program, each));
    for (size_t i = 0; const gr_declaration* each = gr_declaration_at(program, i); ++i) {
        if (each->kind == GR_DECLARES_ACTION || each->kind == GR_DECLARES_FACT)
            known.emplace_back(gr_name_text(program, each->name));
    }
    refuse(fmt::format("{} has no goal, action or fact called '{}'", narrator.name_of(who), about),
           stage::suggest(name, known, "leave it out to be told what they are doing"));
}

}  // namespace

void ask_why(gr_cast* cast, gr_entity who, const std::string& about, Narrator& narrator) {
    if (gr_why(cast, who, 0) != GR_OK) refuse(gr_last_error(cast));
    if (about.empty()) return;
    if (is_fact_with_arguments(gr_program_of(cast), about)) {
        ask_about_fact(cast, who, about, narrator);
    } else if (!ask_by_name(cast, who, about)) {
        refuse_subject(cast, who, about, narrator);
    }
}

}  // namespace greenroom::tools
