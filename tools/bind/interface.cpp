#include "bind/interface.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "greenroom/binding.hpp"
#include "language/index.h"

namespace greenroom::bind {
namespace {

using language::Mention;

bool is_writable(const Declaration& declaration) {
    return !declaration.result.is_opaque &&
           std::ranges::none_of(declaration.parameters,
                                [](const Parameter& each) { return each.type.is_opaque; });
}

class Surveyor {
public:
    explicit Surveyor(tools::Production& production)
        : program_(production.program()), index_(production) {}

    Interface survey() {
        for (const language::Script& script : index_.scripts()) {
            if (!script.is_standard) need_all_in(script.mentions.front());
        }
        for (size_t i = 0; const gr_declaration* each = gr_declaration_at(program_, i); ++i) {
            const Mention* mention = mention_of(*each);
            // The compiler declares some for itself, such as the fact behind `recalls`.
            if (each->innate || mention == nullptr ||
                mention->name() != gr_name_text(program_, each->name))
                continue;
            Declaration declaration = describe(*each, *mention);
            const bool is_own = !mention->script->is_standard;
            if (each->kind == GR_DECLARES_ACTION) add(result_.actions, declaration);
            if (each->kind == GR_DECLARES_SENSOR) add(result_.sensors, declaration);
            if (!is_writable(declaration)) continue;
            if (each->kind == GR_DECLARES_EVENT) add(result_.events, declaration);
            if (each->kind == GR_DECLARES_FACT && is_named_by_the_author(*mention))
                add(result_.facts, declaration);
            if (each->kind == GR_DECLARES_KIND || (each->kind == GR_DECLARES_ROLE && is_own))
                add(result_.kinds, declaration);
        }
        return std::move(result_);
    }

private:
    /// What it names, and what the standard library's plans and functions for those name in turn.
    void need_all_in(const Mention& declaration) {
        for (const Mention& each : declaration.script->mentions) {
            if (each.begin < declaration.whole_begin || each.begin >= declaration.whole_end ||
                !needed_.insert(each.subject).second)
                continue;
            for (const Mention* used : index_.declarations_of(each.subject)) {
                if (used->script->is_standard && (used->kind == "plan" || used->kind == "function"))
                    need_all_in(*used);
            }
        }
    }

    const Mention* mention_of(const gr_declaration& declaration) const {
        const language::Script* script = index_.script(declaration.place.path);
        if (script == nullptr) return nullptr;
        return language::mention_at(
            *script, script->text.offset_at(declaration.place.line, declaration.place.column));
    }

    bool is_named_by_the_author(const Mention& declaration) const {
        return std::ranges::any_of(index_.mentions_of(declaration.subject),
                                   [](const Mention* each) { return !each->script->is_standard; });
    }

    Type type_of(const gr_parameter& parameter) const {
        constexpr std::string_view kList = "List of ";
        constexpr std::pair<std::string_view, gr_type> kBuiltIn[] = {
            {"Boolean", GR_BOOLEAN}, {"Number", GR_NUMBER}, {"Time", GR_TIME},   {"Text", GR_TEXT},
            {"Vector", GR_VECTOR},   {"Goal", GR_TEXT},     {"Formula", GR_TEXT}};
        if (parameter.type == GR_UNKNOWN) return {};
        Type type{GR_ENTITY};
        std::string name = parameter.type_name;
        for (; name.starts_with(kList); ++type.lists) name.erase(0, kList.size());
        type.is_opaque = name == "Goal" || name == "Formula";
        for (const auto& [built_in, base] : kBuiltIn) {
            if (name == built_in) type.base = base;
        }
        const gr_declaration* declared =
            gr_find_declaration(program_, gr_find_name(program_, name.c_str()));
        if (declared != nullptr && declared->kind == GR_DECLARES_ENUMERATION)
            type = {GR_TEXT, name, type.lists};
        return type;
    }

    Declaration describe(const gr_declaration& declared, const Mention& mention) const {
        Declaration result{gr_name_text(program_, declared.name),
                           {},
                           type_of(declared.result),
                           signature_of(program_, declared)};
        for (const gr_parameter& each : std::span(declared.parameters, declared.parameter_count)) {
            const auto defaults_to_unknown = [&](const Mention& written) {
                return written.owner == &mention && written.name() == each.name &&
                       written.script->text.between(written.end, written.whole_end)
                           .ends_with("unknown");
            };
            result.parameters.push_back(
                {each.name, type_of(each), each.optional,
                 std::ranges::any_of(mention.script->mentions, defaults_to_unknown)});
        }
        std::istringstream comment(language::comment_on(mention));
        for (std::string line; std::getline(comment, line);) result.comment.push_back(line);
        result.comment.push_back(language::heading_of(mention));
        result.is_required = needed_.contains(mention.subject) || result.name == "say";
        return result;
    }

    void add(std::vector<Declaration>& list, const Declaration& declaration) {
        list.push_back(declaration);
        add_enumeration(declaration.result.enumeration);
        for (const Parameter& each : declaration.parameters) add_enumeration(each.type.enumeration);
    }

    void add_enumeration(const std::string& name) {
        if (name.empty() || std::ranges::count(result_.enumerations, name, &Enumeration::name) > 0)
            return;
        const gr_declaration& declared =
            *gr_find_declaration(program_, gr_find_name(program_, name.c_str()));
        Enumeration& added = result_.enumerations.emplace_back(Enumeration{name});
        for (const gr_parameter& member : std::span(declared.parameters, declared.parameter_count))
            added.members.emplace_back(member.name);
        added.signature = signature_of(program_, declared);
    }

    const gr_program* program_;
    language::Index index_;
    std::set<uint32_t> needed_;
    Interface result_;
};

}  // namespace

std::vector<std::string> Interface::signatures() const {
    std::vector<std::string> all;
    for (const Enumeration& each : enumerations) all.push_back(each.signature);
    for (const std::vector<Declaration>* list : {&kinds, &actions, &sensors, &events, &facts}) {
        for (const Declaration& each : *list) all.push_back(each.signature);
    }
    return all;
}

size_t Interface::index_of(const std::string& signature) const {
    const std::vector<std::string> all = signatures();
    return std::ranges::find(all, signature) - all.begin();
}

Interface interface_of(tools::Production& production, std::string name) {
    Interface interface = Surveyor(production).survey();
    interface.name = std::move(name);
    return interface;
}

size_t count_needed(const Declaration& declaration) {
    size_t count = declaration.parameters.size();
    while (count > 0 && declaration.parameters[count - 1].has_default) --count;
    return count;
}

std::string preamble(std::string_view time) {
    return fmt::format(
        "// {}. Run that again when the scripts change, and do not edit this.\n"
        "//\n"
        "// Units and axes: a Time is {}.\n"
        "// For the standard library, and the engine's senses and routes, lengths are in metres;\n"
        "// x and y are along the ground and z is up, right-handed; and angles are in degrees,\n"
        "// anticlockwise from the x axis. Any other number means what its comment says.\n",
        kOpening, time);
}

std::string comment_lines(const std::vector<std::string>& lines, std::string_view mark) {
    std::string text;
    for (std::string line : lines) {
        // Either would end the comment somewhere else.
        for (size_t at = 0; (at = line.find("*/", at)) != std::string::npos;)
            line.insert(++at, " ");
        if (line.ends_with('\\')) line += '.';
        text += fmt::format("{}{}{}\n", mark, line.empty() ? "" : " ", line);
    }
    return text;
}

Namer::Namer(std::string_view reserved) {
    std::istringstream words{std::string(reserved)};
    for (std::string word; words >> word;) taken_.insert(word);
}

std::string Namer::operator()(std::string wanted) {
    while (!taken_.insert(wanted).second) wanted += '_';
    return wanted;
}

}  // namespace greenroom::bind
