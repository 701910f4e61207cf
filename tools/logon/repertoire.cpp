#include "logon/repertoire.h"

#include <algorithm>

#include "greenroom/inspect.h"

namespace greenroom::logon {
namespace {

gr_name find_name(const gr_program* program, std::string_view name) {
    return gr_find_name(program, std::string(name).c_str());
}

}  // namespace

std::vector<gr_parameter> parameters_of_goal(const gr_program* program, gr_name role,
                                             gr_name goal) {
    std::vector<gr_parameter> all;
    for (gr_parameter next{}; gr_goal_parameter_at(program, role, goal, all.size(), &next);) {
        all.push_back(next);
    }
    return all;
}

stage::Words names_declared(const gr_program* program, gr_declaration_kind kind) {
    stage::Words names;
    for (size_t i = 0; const gr_declaration* each = gr_declaration_at(program, i); ++i) {
        if (each->kind == kind && !each->innate)
            names.emplace_back(gr_name_text(program, each->name));
    }
    std::ranges::sort(names);
    return names;
}

const gr_declaration& declaration_in(const Json& message, const gr_program* program,
                                     std::string_view noun, const stage::Words& choices) {
    return *gr_find_declaration(program,
                                find_name(program, one_of(message, "name", noun, choices)));
}

std::string modality_of(const gr_program* program, gr_name name) {
    const gr_declaration* declared = gr_find_declaration(program, name);
    const bool is_event = declared != nullptr && declared->kind == GR_DECLARES_EVENT;
    // Whichever channel keeps a character's lines in order, a client has one place to look.
    if (!is_event && name == gr_find_name(program, "say")) return "speech";
    std::string own = gr_modality_of(program, name);
    if (!own.empty()) return own;
    return is_event ? "events" : "actions";
}

Json describe_declarations(const gr_program* program, const stage::Words& names) {
    Json all = Json::array();
    for (const std::string_view name : names) {
        const gr_declaration& declared = *gr_find_declaration(program, find_name(program, name));
        Json one{{"name", name},
                 {"parameters", tools::json::parameters_of(parameters_of(declared))}};
        if (declared.kind != GR_DECLARES_EVENT && declared.result.type != GR_UNKNOWN)
            one["result"] = declared.result.type_name;
        if (declared.kind == GR_DECLARES_ACTION || declared.kind == GR_DECLARES_EVENT)
            one["modality"] = modality_of(program, declared.name);
        all.push_back(std::move(one));
    }
    return all;
}

Json describe_goals(const gr_program* program, gr_name role, stage::Words names) {
    std::ranges::sort(names);
    Json all = Json::array();
    for (const std::string_view name : names) {
        const auto parameters = parameters_of_goal(program, role, find_name(program, name));
        all.push_back({{"name", name}, {"parameters", tools::json::parameters_of(parameters)}});
    }
    return all;
}

Json describe_enumerations(const gr_program* program) {
    Json all = Json::object();
    for (size_t i = 0; const gr_declaration* each = gr_declaration_at(program, i); ++i) {
        if (each->kind != GR_DECLARES_ENUMERATION) continue;
        for (const gr_parameter& member : parameters_of(*each)) {
            all[gr_name_text(program, each->name)].push_back(member.name);
        }
    }
    return all;
}

}  // namespace greenroom::logon
