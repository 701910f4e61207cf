// Types for the class Cast of bindings/web.
#include <fmt/format.h>

#include "bind/interface.h"

namespace greenroom::bind {
namespace {

constexpr std::string_view kTypeScriptWords =
    "break case catch class const continue debugger default delete do else enum export extends "
    "false finally "
    "for function if import in instanceof new null return super switch this throw true try typeof "
    "var void "
    "while with implements interface let package private protected public static yield await any "
    "boolean "
    "number string symbol object never unknown undefined ";

class TypeScriptWriter {
public:
    explicit TypeScriptWriter(const Interface& interface) : interface_(interface) {}

    std::string write() {
        std::string name = interface_.name.substr(interface_.name.find_last_of(".:") + 1);
        if (name[0] >= 'a' && name[0] <= 'z') name[0] = static_cast<char>(name[0] - 'a' + 'A');
        name = type_namer_(name);
        std::string text =
            preamble("a number of seconds") + "import type * as greenroom from \"greenroom\";\n\n";
        for (const Enumeration& each : interface_.enumerations) {
            text += fmt::format(
                "export type {} = {};\n\n", enumerations_[each.name] = type_namer_(each.name),
                each.members.empty() ? "never"
                                     : fmt::format("\"{}\"", fmt::join(each.members, "\" | \"")));
        }
        text += fmt::format("export interface {} {{\n", name);
        text += section("kinds", interface_.kinds, &TypeScriptWriter::kind);
        text += section("actions", interface_.actions, &TypeScriptWriter::action);
        text += section("sensors", interface_.sensors, &TypeScriptWriter::sensor);
        text += section("events", interface_.events, &TypeScriptWriter::event);
        text += section("facts", interface_.facts, &TypeScriptWriter::fact);
        text += fmt::format(
            "}}\n\n/** A cast that is given this checks its program against the types above. */\n"
            "export const declarations: greenroom.Signatures<{}> = [\n",
            name);
        for (const std::string& each : interface_.signatures())
            text += fmt::format("    \"{}\",\n", each);
        return text + "];\n";
    }

private:
    std::string section(const char* title, const std::vector<Declaration>& declarations,
                        std::string (TypeScriptWriter::*write_one)(const Declaration&)
                            const) const {
        if (declarations.empty()) return fmt::format("    {}: Record<string, never>;\n", title);
        std::string text = fmt::format("    {}: {{\n", title);
        for (const Declaration& each : declarations)
            text +=
                fmt::format("        /**\n{}         */\n        {};\n",
                            comment_lines(each.comment, "         *"), (this->*write_one)(each));
        return text + "    };\n";
    }

    std::string type_name(const Type& type) const {
        constexpr std::array kBases{"void",   "boolean",          "number",          "number",
                                    "string", "greenroom.Entity", "greenroom.Vector"};
        std::string name =
            type.enumeration.empty() ? kBases.at(type.base) : enumerations_.at(type.enumeration);
        for (int i = 0; i < type.lists; ++i) name += "[]";
        return name;
    }

    std::string parameter_list(const Declaration& declaration,
                               std::vector<std::string> list = {}) const {
        Namer namer(std::string(kTypeScriptWords) + (list.empty() ? "" : "act"));
        for (const Parameter& each : declaration.parameters)
            list.push_back(fmt::format("{}: {}{}", namer(each.name), type_name(each.type),
                                       each.may_be_unknown ? " | undefined" : ""));
        return fmt::format("{}", fmt::join(list, ", "));
    }

    std::string kind(const Declaration& declaration) const {
        std::vector<std::string> fields;
        for (const Parameter& each : declaration.parameters)
            fields.push_back(fmt::format("{}{}: {}", each.name, each.has_default ? "?" : "",
                                         type_name(each.type)));
        return fmt::format("{}: {}", declaration.name,
                           fields.empty() ? "Record<string, never>"
                                          : fmt::format("{{ {} }}", fmt::join(fields, "; ")));
    }

    std::string action(const Declaration& declaration) const {
        const std::string act =
            declaration.result.base == GR_UNKNOWN ? "" : "<" + type_name(declaration.result) + ">";
        return fmt::format("{}{}: ({}) => void", declaration.name,
                           declaration.is_required ? "" : "?",
                           parameter_list(declaration, {"act: greenroom.Act" + act}));
    }

    std::string sensor(const Declaration& declaration) const {
        return fmt::format(
            "{}{}: ({}) => {} | undefined", declaration.name, declaration.is_required ? "" : "?",
            parameter_list(declaration, {"self: greenroom.Entity"}), type_name(declaration.result));
    }

    std::string event(const Declaration& declaration) const {
        return fmt::format("{}: [{}]", declaration.name, parameter_list(declaration));
    }

    std::string fact(const Declaration& declaration) const {
        return fmt::format("{}: {{ key: [{}]; value: {} }}", declaration.name,
                           parameter_list(declaration), type_name(declaration.result));
    }

    const Interface& interface_;
    Namer type_namer_{std::string(kTypeScriptWords) + "Record greenroom declarations"};
    std::map<std::string, std::string> enumerations_;
};

}  // namespace

std::string write_typescript(const Interface& interface) {
    return TypeScriptWriter(interface).write();
}

}  // namespace greenroom::bind
