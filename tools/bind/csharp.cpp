// Code for the class Binding of bindings/csharp. It keeps to C# 6, which every Unity and Mono has.
#include <fmt/format.h>

#include "bind/interface.h"

namespace greenroom::bind {
namespace {

constexpr std::string_view kCSharpWords =
    "abstract as base bool break byte case catch char checked class const continue decimal default "
    "delegate "
    "do double else enum event explicit extern false finally fixed float for foreach goto if "
    "implicit in int "
    "interface internal is lock long namespace new null object operator out override params "
    "private protected "
    "public readonly ref return sbyte sealed short sizeof stackalloc static string struct switch "
    "this throw "
    "true try typeof uint ulong unchecked unsafe ushort using virtual void volatile while ";

std::string in_camel_case(std::string_view name, bool has_capital) {
    std::string result;
    for (const char next : name) {
        const bool is_raised =
            std::exchange(has_capital, next == '_') && next >= 'a' && next <= 'z';
        if (next != '_') result += is_raised ? static_cast<char>(next - 'a' + 'A') : next;
    }
    return result.empty() || (result[0] >= '0' && result[0] <= '9') ? "_" + result : result;
}

std::string as_xml(std::string_view text) {
    std::string result;
    for (const char next : text)
        result += next == '<' ? "&lt;" : next == '&' ? "&amp;" : std::string(1, next);
    return result;
}

class CSharpWriter {
public:
    explicit CSharpWriter(const Interface& interface) : interface_(interface) {}

    std::string write() {
        std::string enumerations;
        for (const Enumeration& each : interface_.enumerations) enumerations += enumeration(each);
        for (const Declaration& each : interface_.actions) add_action(each);
        for (const Declaration& each : interface_.sensors) add_sensor(each);
        for (const Declaration& each : interface_.kinds) add_kind(each);
        for (const Declaration& each : interface_.events) add_event(each);
        for (const Declaration& each : interface_.facts) add_fact(each);
        return fmt::format(R"({0}using Greenroom;

namespace {1}
{{
{2}    public abstract class Game : Binding
    {{
        /// <summary>Throws if the program does not match these declarations.</summary>
        protected Game(CompiledProgram program, CastOptions options = default(CastOptions))
            : base(program, options, new string[] {{
                {3}{4}{3}
            }})
        {{
        }}
{5}
        protected sealed override void DispatchAction(int index, Output output)
        {{
{6}        }}

        protected sealed override Value DispatchSensor(int index, Entity self, ValueList given)
        {{
{7}            return Value.Unknown;
        }}
    }}
}}
)",
                           preamble("a System.TimeSpan"), in_camel_case(interface_.name, true),
                           enumerations, interface_.signatures().empty() ? "" : "\"",
                           fmt::join(interface_.signatures(), "\",\n                \""), members_,
                           performing_, reading_);
    }

private:
    size_t index_of(const Declaration& declaration) const {
        return interface_.index_of(declaration.signature);
    }

    std::string enumeration(const Enumeration& each) {
        const std::string name = member_namer_(each.name);
        enumerations_[each.name] = {name, interface_.index_of(each.signature)};
        Namer namer("");
        std::vector<std::string> members;
        for (const std::string& member : each.members)
            members.push_back(namer(in_camel_case(member, true)));
        return fmt::format("    public enum {} {{ {} }}\n\n", name, fmt::join(members, ", "));
    }

    static Type item_of(Type type) {
        --type.lists;
        return type;
    }

    static bool is_reference(const Type& type) {
        return type.lists > 0 || (type.base == GR_TEXT && type.enumeration.empty());
    }

    std::string type_name(const Type& type, bool is_optional = false) const {
        constexpr std::array kBases{"void",   "bool",   "double", "System.TimeSpan",
                                    "string", "Entity", "Vector"};
        if (type.lists > 0) return type_name(item_of(type)) + "[]";
        const std::string name = type.enumeration.empty()
                                     ? kBases.at(type.base)
                                     : enumerations_.at(type.enumeration).first;
        return is_optional && !is_reference(type) ? name + "?" : name;
    }

    /// Code that makes a Value of `code`. `owner` is the binding.
    std::string packed(const Type& type, const std::string& code, bool is_optional = false,
                       const std::string& owner = "this") const {
        if (type.lists > 0) {
            const std::string inner = fmt::format("b{}", type.lists);
            const std::string item = fmt::format("item{}", type.lists);
            return fmt::format("{}.PackList({}, ({}, {}) => {})", owner, code, inner, item,
                               packed(item_of(type), item, false, inner));
        }
        if (is_reference(type)) return fmt::format("{}.Cast.Text({})", owner, code);
        if (is_optional)
            return fmt::format("({0}.HasValue ? {1} : Value.Unknown)", code,
                               packed(type, code + ".Value", false, owner));
        if (type.enumeration.empty()) return "(Value)" + code;
        return fmt::format("{}.PackMember({}, (int){})", owner,
                           enumerations_.at(type.enumeration).second, code);
    }

    std::string unpacked(const Type& type, const std::string& code, bool is_optional = false,
                         const std::string& owner = "this") const {
        constexpr std::array kFields{"", "Boolean", "Number", "Time", "", "Entity", "Vector"};
        if (is_optional)
            return fmt::format("({}.IsKnown ? {} : ({})null)", code,
                               unpacked(type, code, false, owner), type_name(type, true));
        if (type.lists > 0) {
            const std::string inner = fmt::format("b{}", type.lists);
            const std::string item = fmt::format("item{}", type.lists);
            return fmt::format("{}.UnpackList({}, ({}, {}) => {})", owner, code, inner, item,
                               unpacked(item_of(type), item, false, inner));
        }
        if (is_reference(type)) return fmt::format("{}.Cast.TextOf({})", owner, code);
        if (type.enumeration.empty()) return fmt::format("{}.{}", code, kFields.at(type.base));
        const auto& [name, index] = enumerations_.at(type.enumeration);
        return fmt::format("({}){}.UnpackMember({}, {})", name, owner, index, code);
    }

    struct Parameters {
        std::string declared;  ///< Each with a comma before it.
        std::string unpacked;  ///< From `given`, likewise.
        std::string packing;   ///< Statements that fill `values`.
    };

    Parameters parameters_of(const Declaration& declaration, const char* given,
                             bool has_defaults = false) const {
        Parameters result{.packing = fmt::format("            ValueList values = Cast.List({});\n",
                                                 declaration.parameters.size())};
        Namer namer(std::string(kCSharpWords) + "act name value values b1 b2 b3 item1 item2 item3");
        const size_t first_default = has_defaults ? count_needed(declaration) : SIZE_MAX;
        for (size_t i = 0; i < declaration.parameters.size(); ++i) {
            const Parameter& each = declaration.parameters[i];
            const bool is_optional = each.may_be_unknown || (has_defaults && each.has_default);
            const std::string name = namer(in_camel_case(each.name, false));
            result.declared += fmt::format(", {} {}{}", type_name(each.type, is_optional), name,
                                           i >= first_default ? " = null" : "");
            result.unpacked +=
                ", " + unpacked(each.type, fmt::format("{}[{}]", given, i), is_optional);
            result.packing += fmt::format("            values[{}] = {};\n", i,
                                          packed(each.type, name, is_optional));
        }
        return result;
    }

    void add_member(const Declaration& declaration, const std::string& heading,
                    const std::string& body = "") {
        std::vector<std::string> lines{"<summary>"};
        for (const std::string& line : declaration.comment) lines.push_back(as_xml(line));
        lines.emplace_back("</summary>");
        members_ += fmt::format("\n{}        {}{}\n", comment_lines(lines, "        ///"), heading,
                                body.empty() ? ";" : "\n        {\n" + body + "        }");
    }

    std::string member_name(const std::string& name) {
        return member_namer_(in_camel_case(name, true));
    }

    void add_action(const Declaration& action) {
        const std::string name = member_name(action.name);
        const bool has_result = action.result.base != GR_UNKNOWN;
        const std::string act =
            has_result ? fmt::format("Act<{}>", type_name(action.result)) : "Act";
        const Parameters parameters = parameters_of(action, "output.Term.Arguments");
        add_member(action,
                   fmt::format("protected {} void {}({} act{})",
                               action.is_required ? "abstract" : "virtual", name, act,
                               parameters.declared),
                   action.is_required ? "" : "            Decline();\n");
        performing_ += fmt::format(
            "            if (index == {}) {}(new {}(this, output{}){});\n", index_of(action), name,
            act,
            has_result ? ", (b, result) => " + packed(action.result, "result", false, "b") : "",
            parameters.unpacked);
    }

    void add_sensor(const Declaration& sensor) {
        const std::string name = member_name(sensor.name);
        const Parameters parameters = parameters_of(sensor, "given");
        add_member(sensor,
                   fmt::format("protected {} {} {}(Entity self{})",
                               sensor.is_required ? "abstract" : "virtual",
                               type_name(sensor.result, true), name, parameters.declared),
                   sensor.is_required ? "" : "            return null;\n");
        reading_ += fmt::format(
            "            if (index == {})\n            {{\n                var result = "
            "{}(self{});\n"
            "                return {};\n            }}\n",
            index_of(sensor), name, parameters.unpacked, packed(sensor.result, "result", true));
    }

    void add_kind(const Declaration& kind) {
        const Parameters parameters = parameters_of(kind, "", true);
        add_member(kind,
                   fmt::format("public Entity {}(string name{})", member_name("spawn_" + kind.name),
                               parameters.declared),
                   fmt::format("{}            return Spawn({}, name, values);\n",
                               parameters.packing, index_of(kind)));
    }

    void add_event(const Declaration& event) {
        const Parameters parameters = parameters_of(event, "");
        add_member(event,
                   fmt::format("public void {}(Entity self{})", member_name("notify_" + event.name),
                               parameters.declared),
                   fmt::format("{}            SendEvent(self, {}, values);\n", parameters.packing,
                               index_of(event)));
    }

    void add_fact(const Declaration& fact) {
        const Parameters parameters = parameters_of(fact, "");
        add_member(
            fact,
            fmt::format("public void {}(Entity self{}, {} value)",
                        member_name("believe_" + fact.name), parameters.declared,
                        type_name(fact.result, true)),
            fmt::format("{}            SendFact(self, {}, values, {});\n", parameters.packing,
                        index_of(fact), packed(fact.result, "value", true)));
    }

    const Interface& interface_;
    Namer member_namer_{
        "Game Binding Cast Step Load Reload Cancel OnOutput Dispose Spawn SendEvent SendFact "
        "DispatchAction "
        "DispatchSensor PackList UnpackList PackMember UnpackMember Decline Act Entity Vector "
        "Value ValueList "
        "Output CompiledProgram CastOptions System Equals GetHashCode GetType ToString Finalize"};
    /// The name and the index of each.
    std::map<std::string, std::pair<std::string, size_t>> enumerations_;
    std::string members_;
    std::string performing_;
    std::string reading_;
};

}  // namespace

std::string write_csharp(const Interface& interface) { return CSharpWriter(interface).write(); }

}  // namespace greenroom::bind
