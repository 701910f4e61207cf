#include "logon/terms.h"

#include <fmt/core.h>

#include <cmath>

#include "logon/repertoire.h"
#include "problem.h"

namespace greenroom::logon {
namespace {

using stage::Value;

Value read_member(const stage::Stage& stage, const std::string& name, std::string_view type) {
    const Index who = stage.layout().find(name);
    if (who != stage::kNobody && stage.company().is_of_type(who, type))
        return Value::of_member(who);
    stage::Words names;
    for (Index each = 0; each < stage.layout().members.size(); ++each) {
        if (stage.world()[each].present && stage.company().is_of_type(each, type))
            names.emplace_back(stage.layout().members[each].name);
    }
    refuse(who == stage::kNobody ? fmt::format("nothing is called '{}'", name)
                                 : fmt::format("'{}' is not of the kind {}", name, type),
           tools::suggest_one_of(name, names));
}

Value read_choice(const gr_declaration& enumeration, std::string name, std::string_view type) {
    stage::Words members;
    for (const gr_parameter& member : parameters_of(enumeration)) members.emplace_back(member.name);
    if (!tools::has(members, name))
        refuse(fmt::format("{} has no '{}'", type, name), tools::suggest_one_of(name, members));
    return Value::of_text(std::move(name));
}

}  // namespace

Value read_value(const stage::Stage& stage, const Json& value, std::string_view type,
                 std::string_view what) {
    constexpr std::string_view kListOf = "List of ";
    if (type.starts_with(kListOf)) {
        if (!value.is_array()) refuse(fmt::format("'{}' must be a list", what));
        Value all = Value::of_list({});
        for (const Json& item : value) {
            all.items.push_back(read_value(stage, item, type.substr(kListOf.size()), what));
        }
        return all;
    }
    if (type == "Boolean") {
        if (!value.is_boolean()) refuse(fmt::format("'{}' must be true or false", what));
        return Value::of(value.get<bool>());
    }
    if (type == "Number") return Value::of(as_number(value, what));
    if (type == "Time") return Value::of_time(std::llround(as_number(value, what) * GR_SECOND));
    if (type == "Text") return Value::of_text(as_text(value, what));
    if (type == "Vector") return Value::of(as_vector(value, what));

    const gr_program* program = stage.company().program();
    const gr_declaration* declared =
        gr_find_declaration(program, gr_find_name(program, std::string(type).c_str()));
    if (declared == nullptr)
        refuse(fmt::format("'{}' is of the type {}, which only a script can give", what, type));
    std::string name = as_text(value, what, kLongestName);
    return declared->kind == GR_DECLARES_ENUMERATION ? read_choice(*declared, std::move(name), type)
                                                     : read_member(stage, name, type);
}

stage::Term read_term(const stage::Stage& stage, const Json& message, gr_name name,
                      std::span<const gr_parameter> parameters, bool is_whole) {
    const Json given = has_field(message, "args") ? field_in(message, "args") : Json::array();
    const std::string_view called = gr_name_text(stage.company().program(), name);
    if (!given.is_array()) refuse("'args' must be a list");
    if (given.size() > parameters.size()) {
        refuse(fmt::format("'{}' takes {}, not {}", called,
                           tools::counted(parameters.size(), "argument"), given.size()));
    }
    stage::Term term{name};
    for (size_t i = 0; i < parameters.size(); ++i) {
        const gr_parameter& parameter = parameters[i];
        if (i < given.size()) {
            term.arguments.push_back(
                read_value(stage, given[i], parameter.type_name, parameter.name));
        } else if (is_whole || !parameter.optional) {
            refuse(fmt::format("'{}' needs its argument '{}', of the type {}", called,
                               parameter.name, parameter.type_name));
        }
    }
    return term;
}

}  // namespace greenroom::logon
