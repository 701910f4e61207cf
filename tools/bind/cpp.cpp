// Code for greenroom/binding.hpp.
#include <fmt/format.h>

#include "bind/interface.h"

namespace greenroom::bind {
namespace {

constexpr std::string_view kCppWords =
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t "
    "char32_t "
    "class compl concept const consteval constexpr constinit const_cast continue co_await "
    "co_return co_yield "
    "decltype default delete do double dynamic_cast else enum explicit export extern false float "
    "for friend "
    "goto if inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq "
    "private "
    "protected public register reinterpret_cast requires return short signed sizeof static "
    "static_assert "
    "static_cast struct switch template this thread_local throw true try typedef typeid typename "
    "union "
    "unsigned using virtual void volatile wchar_t while xor xor_eq assert errno linux unix near "
    "far stdin "
    "stdout stderr NULL EOF std greenroom ";

class CppWriter {
public:
    explicit CppWriter(const Interface& interface) : interface_(interface) {}

    std::string write() {
        std::string space = interface_.name;
        for (size_t at = 0; (at = space.find('.')) != std::string::npos;)
            space.replace(at, 1, "::");
        space = Namer(std::string(kCppWords) +
                      "clock exit index link log main random read select signal system time write")(
            space);
        std::string enumerations;
        for (const Enumeration& each : interface_.enumerations) enumerations += enumeration(each);
        for (const Declaration& each : interface_.actions) add_action(each);
        for (const Declaration& each : interface_.sensors) add_sensor(each);
        for (const Declaration& each : interface_.kinds) add_kind(each);
        for (const Declaration& each : interface_.events) add_event(each);
        for (const Declaration& each : interface_.facts) add_fact(each);
        return fmt::format(R"({0}// clang-format off
// NOLINTBEGIN
#pragma once

#include <greenroom/binding.hpp>

namespace {1} {{

{2}class Game : public greenroom::Binding {{
public:
    /// Keeps `program`. If it does not match these declarations there is no cast, and error() says why.
    explicit Game(const gr_program* program, const gr_cast_options& options = gr_default_cast_options())
        : Binding(program, options, kSignatures) {{}}
{3}
private:
    static constexpr std::array<std::string_view, {4}> kSignatures{{{{
{5}    }}}};

    void dispatch_action([[maybe_unused]] size_t index, [[maybe_unused]] const gr_output& output) final {{
        [[maybe_unused]] const gr_value* given = output.term.arguments;
{6}    }}

    gr_value dispatch_sensor([[maybe_unused]] size_t index, [[maybe_unused]] gr_entity self,
                             [[maybe_unused]] const gr_value* given) final {{
{7}        return greenroom::unknown();
    }}
}};

}}  // namespace {1}
// NOLINTEND
)",
                           preamble("a std::chrono::microseconds"), space, enumerations, members_,
                           interface_.signatures().size(), signature_list(), performing_, reading_);
    }

private:
    std::string signature_list() const {
        std::string text;
        for (const std::string& each : interface_.signatures())
            text += fmt::format("        \"{}\",\n", each);
        return text;
    }

    size_t index_of(const Declaration& declaration) const {
        return interface_.index_of(declaration.signature);
    }

    std::string enumeration(const Enumeration& each) {
        const std::string name = enumerations_[each.name] = member_namer_(each.name);
        Namer namer(kCppWords);
        std::vector<std::string> members;
        for (const std::string& member : each.members) members.push_back(namer(member));
        return fmt::format(
            "enum class {0} {{ {1} }};\n"
            "constexpr std::array<const char*, {2}> members_of({0}) {{ return {{{3}{4}{3}}}; "
            "}}\n\n",
            name, fmt::join(members, ", "), members.size(), members.empty() ? "" : "\"",
            fmt::join(each.members, "\", \""));
    }

    std::string type_name(const Type& type, bool is_optional = false) const {
        constexpr std::array kBases{"void",        "bool",      "double",   "greenroom::Time",
                                    "std::string", "gr_entity", "gr_vector"};
        std::string name =
            type.enumeration.empty() ? kBases.at(type.base) : enumerations_.at(type.enumeration);
        for (int i = 0; i < type.lists; ++i) name = fmt::format("std::vector<{}>", name);
        return is_optional ? fmt::format("std::optional<{}>", name) : name;
    }

    struct Parameters {
        std::string declared;  ///< Each with a comma before it.
        std::string unnamed;
        std::vector<std::string> names;
        std::string unpacked;  ///< From `given`, each with a comma before it.
        std::vector<std::string> packed;
    };

    Parameters parameters_of(const Declaration& declaration, bool has_defaults = false) const {
        Parameters result;
        Namer namer(std::string(kCppWords) + "act name value at pack send_event send_fact spawn");
        const size_t first_default = has_defaults ? count_needed(declaration) : SIZE_MAX;
        for (const Parameter& each : declaration.parameters) {
            const size_t position = result.names.size();
            const std::string type =
                type_name(each.type, each.may_be_unknown || (has_defaults && each.has_default));
            const std::string passed = type.starts_with("std::") ? "const " + type + "&" : type;
            const std::string& name = result.names.emplace_back(namer(each.name));
            result.declared +=
                fmt::format(", {} {}{}", passed, name, position >= first_default ? " = {}" : "");
            result.unnamed += fmt::format(", {} /*{}*/", passed, name);
            result.unpacked += fmt::format(", greenroom::unpack<{}>(given[{}])", type, position);
            result.packed.push_back(fmt::format("pack({})", name));
        }
        return result;
    }

    void add_member(const Declaration& declaration, const std::string& code) {
        members_ +=
            fmt::format("\n{}    {}\n", comment_lines(declaration.comment, "    ///"), code);
    }

    void add_action(const Declaration& action) {
        const std::string name = member_namer_(action.name);
        const std::string act = fmt::format(
            "greenroom::Act<{}>", action.result.base == GR_UNKNOWN ? "" : type_name(action.result));
        const Parameters parameters = parameters_of(action);
        add_member(action, action.is_required
                               ? fmt::format("virtual void {}({} act{}) = 0;", name, act,
                                             parameters.declared)
                               : fmt::format("virtual void {}({} /*act*/{}) {{ decline(); }}", name,
                                             act, parameters.unnamed));
        performing_ += fmt::format("        if (index == {}) {}({}(cast(), output){});\n",
                                   index_of(action), name, act, parameters.unpacked);
    }

    void add_sensor(const Declaration& sensor) {
        const std::string name = member_namer_(sensor.name);
        const std::string result = type_name(sensor.result, true);
        const Parameters parameters = parameters_of(sensor);
        add_member(sensor,
                   sensor.is_required
                       ? fmt::format("virtual {} {}(gr_entity self{}) = 0;", result, name,
                                     parameters.declared)
                       : fmt::format("virtual {} {}(gr_entity /*self*/{}) {{ return {{}}; }}",
                                     result, name, parameters.unnamed));
        reading_ += fmt::format("        if (index == {}) return pack({}(self{}));\n",
                                index_of(sensor), name, parameters.unpacked);
    }

    void add_kind(const Declaration& kind) {
        const Parameters parameters = parameters_of(kind, true);
        add_member(kind, fmt::format("gr_entity {}(const char* name{}) {{\n        return "
                                     "spawn({}, name, {{{}}});\n    }}",
                                     member_namer_("spawn_" + kind.name), parameters.declared,
                                     index_of(kind), fmt::join(parameters.packed, ", ")));
    }

    void add_event(const Declaration& event) {
        const Parameters parameters = parameters_of(event);
        add_member(event, fmt::format("gr_status {}(gr_entity self{}) {{\n        return "
                                      "send_event(self, {}, {{{}}});\n    }}",
                                      member_namer_("notify_" + event.name), parameters.declared,
                                      index_of(event), fmt::join(parameters.packed, ", ")));
    }

    void add_fact(const Declaration& fact) {
        const Parameters parameters = parameters_of(fact);
        add_member(fact,
                   fmt::format("gr_status {}(gr_entity self{}, const {}& value) {{\n"
                               "        return send_fact(self, {}, {{{}}}, pack(value));\n    }}",
                               member_namer_("believe_" + fact.name), parameters.declared,
                               type_name(fact.result, true), index_of(fact),
                               fmt::join(parameters.packed, ", ")));
    }

    const Interface& interface_;
    Namer member_namer_{std::string(kCppWords) +
                        "Game Binding decline cast error step load reload cancel on_output pack "
                        "spawn send_event send_fact "
                        "dispatch_action dispatch_sensor members_of index output given"};
    std::map<std::string, std::string> enumerations_;
    std::string members_;
    std::string performing_;
    std::string reading_;
};

}  // namespace

std::string write_cpp(const Interface& interface) { return CppWriter(interface).write(); }

}  // namespace greenroom::bind
