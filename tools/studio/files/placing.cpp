#include "studio/files/placing.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <span>
#include <utility>
#include <vector>

#include "studio/files/stage_text.h"

namespace greenroom::studio {
namespace {

const gr_declaration* declared_as(const gr_program* program, const char* name) {
    return gr_find_declaration(program, gr_find_name(program, name));
}

std::span<const gr_parameter> parameters_of(const gr_declaration& declared) {
    return {declared.parameters, declared.parameter_count};
}

Json describe_parameter(const gr_program* program, const gr_parameter& parameter) {
    std::vector<std::string> choices;
    const gr_declaration* type = declared_as(program, parameter.type_name);
    if (type != nullptr && type->kind == GR_DECLARES_ENUMERATION) {
        for (const gr_parameter& member : parameters_of(*type)) choices.emplace_back(member.name);
    }
    return {{"name", parameter.name},
            {"type", parameter.type_name},
            {"optional", parameter.optional},
            {"choices", choices}};
}

// A region has a block and a wording of its own.
bool can_be_cast(const gr_program* program, const gr_declaration& declared) {
    if (declared.kind != GR_DECLARES_KIND) return declared.kind == GR_DECLARES_ROLE;
    return declared.name != gr_find_name(program, "Entity") &&
           declared.name != gr_find_name(program, "Region");
}

std::string member_line(const Request& placing, const gr_program* program) {
    const std::string role = placing.text("role");
    const std::string line =
        casting(placing.text("name"), role, placing.optional_text("arguments").value_or(""));
    const std::string at = " at " + written(placing.point("at"));
    stage::Member member;
    if (const gr_declaration* declared = declared_as(program, role.c_str());
        declared != nullptr && declared->kind == GR_DECLARES_ROLE) {
        member.cast_as(program, *declared);
    }
    return member.is_bodiless() ? line : line + at;
}

std::string box_line(stage::Vec one, stage::Vec other) {
    return fmt::format("box from {} to {}",
                       written({std::min(one.x, other.x), std::min(one.y, other.y)}),
                       written({std::max(one.x, other.x), std::max(one.y, other.y)}));
}

}  // namespace

Json describe_parts(const gr_program* program) {
    std::vector<const gr_declaration*> castable;
    for (size_t i = 0; const gr_declaration* each = gr_declaration_at(program, i); ++i) {
        if (can_be_cast(program, *each)) castable.push_back(each);
    }
    Json parts = Json::array();
    for (const gr_declaration* part : castable) {
        const auto extends_it = [&](const gr_declaration* other) {
            return other != part && gr_is_kind_of(program, other->name, part->name);
        };
        Json parameters = Json::array();
        for (const gr_parameter& parameter : parameters_of(*part)) {
            parameters.push_back(describe_parameter(program, parameter));
        }
        const bool is_role = part->kind == GR_DECLARES_ROLE;
        parts.push_back({{"name", gr_name_text(program, part->name)},
                         {"isRole", is_role},
                         {"isExtended", is_role && std::ranges::any_of(castable, extends_it)},
                         {"parameters", std::move(parameters)}});
    }
    return parts;
}

std::string after_placing(const Request& placing, const gr_program* program, std::string text) {
    enum class Kind : uint8_t { Member, Move, Box, Wall };
    const auto kind = static_cast<Kind>(placing.one_of("kind", {"member", "move", "box", "wall"}));
    if (kind == Kind::Member)
        return with_line(std::move(text), "cast", member_line(placing, program));
    if (kind == Kind::Move) {
        return with_position(std::move(text), placing.text("name"), placing.point("at"));
    }
    const stage::Vec from = placing.point("from");
    const stage::Vec to = placing.point("to");
    return with_line(std::move(text), "obstacles",
                     kind == Kind::Box
                         ? box_line(from, to)
                         : fmt::format("wall along {}, {}", written(from), written(to)));
}

}  // namespace greenroom::studio
