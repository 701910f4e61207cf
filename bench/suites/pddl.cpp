// STRIPS problems in PDDL, as a script. The objects are an enumeration, and their types are facts.
#include <fmt/format.h>

#include <map>
#include <set>

#include "suites/lisp.h"

namespace bench::suites {
namespace {

/// Gives each of a problem's names one that a script can have.
class Glossary {
public:
    explicit Glossary(std::string prefix) : prefix_(std::move(prefix)) {}

    std::string add(const std::string& name) {
        const auto entry =
            ours_.try_emplace(name, fmt::format("{}{}", prefix_, ours_.size())).first;
        theirs_[entry->second] = name;
        return entry->second;
    }
    bool has(const std::string& name) const { return ours_.contains(name); }
    const std::string& ours(const Form& name) const {
        if (!has(name.word)) name.refuse(fmt::format("'{}' is not declared", name.word));
        return ours_.at(name.word);
    }
    const std::string& theirs(const std::string& name) const { return theirs_.at(name); }

private:
    std::string prefix_;
    std::map<std::string, std::string> ours_;
    std::map<std::string, std::string> theirs_;
};

class Translation {
public:
    Translation(const Form& domain, const Form& problem, double seconds) {
        for (const auto& [name, parent] : typed_names(domain.section(":types")))
            parents_[name->word] = parent;
        declare_objects(domain, problem);
        for (const Form& predicate : domain.section(":predicates")) {
            arities_[predicate[0].word] = typed_names(predicate.tail()).size();
            script += fmt::format("fact {}({})\n", facts_.add(predicate[0].word),
                                  parameters(typed_names(predicate.tail())));
        }
        for (const Form& section : domain.tail()) {
            if (section.head() == ":action") declare_action(section);
        }
        parameters({});
        for (const Form& fact : problem.section(":init"))
            beliefs_ += fmt::format("    believe {}\n", atom(fact));
        if (problem.section(":goal").empty()) problem.refuse("there is no goal");
        script += fmt::format(
            "{}{}    to solve():\n"
            "        when stuck(?, ?): say \"no plan\"\n"
            "        try:\n"
            "            achieve ({})\n"
            "            say \"solved\"\n"
            "        else ?reason: say ?reason\n",
            solver_heading(seconds), beliefs_, condition(problem.section(":goal")[0]));
    }

    std::string script = "use std.reasoning\n";
    Glossary objects{"object"};
    Glossary actions{"deed"};

private:
    void declare_objects(const Form& domain, const Form& problem) {
        std::vector<std::string> members;
        for (const auto forms : {domain.section(":constants"), problem.section(":objects")}) {
            for (auto [name, type] : typed_names(forms)) {
                if (!objects.has(name->word)) members.push_back(objects.add(name->word));
                for (std::set<std::string> met{"", "object"}; met.insert(type).second;
                     type = parents_[type])
                    beliefs_ +=
                        fmt::format("    believe {}({})\n", fact_for(type), objects.ours(*name));
            }
        }
        if (!members.empty())
            script += fmt::format("enum Object: {}\n", fmt::join(members, ", "));
        else
            script += "kind Object\n";
    }

    std::string fact_for(const std::string& type) {
        if (!types_.has(type)) script += fmt::format("fact {}(it: Object)\n", types_.add(type));
        return types_.add(type);
    }

    std::string parameters(const std::vector<TypedName>& names) {
        variables_ = Glossary("x");
        std::vector<std::string> written;
        // A predicate may use one name twice.
        for (const TypedName& each : names) {
            const std::string& name = each.name->word;
            written.push_back(
                variables_.add(variables_.has(name) ? std::to_string(written.size()) : name) +
                ": Object");
        }
        return fmt::format("{}", fmt::join(written, ", "));
    }

    void declare_action(const Form& action) {
        std::map<std::string, Form> parts;
        for (size_t i = 2; i < action.items.size(); i += 2) parts[action[i].word] = action[i + 1];
        const std::vector<TypedName> names = typed_names(parts[":parameters"].items);
        std::string text =
            fmt::format("action {}({}):\n", actions.add(action[1].word), parameters(names));
        for (const auto& [name, type] : names) {
            if (type != "object")
                text += fmt::format("    needs {}({})\n", fact_for(type), variables_.ours(*name));
        }
        if (!parts[":precondition"].items.empty())
            text += fmt::format("    needs {}\n", condition(parts[":precondition"]));
        // What is both deleted and added is added, and in a script the later effect wins.
        const std::string made = effects(parts[":effect"], true) + effects(parts[":effect"], false);
        if (!made.empty()) script += text + made;
    }

    std::string effects(const Form& form, bool wants_deletions) const {
        if (form.items.empty()) return {};
        if (form.head() == "and") {
            std::string all;
            for (const Form& each : form.tail()) all += effects(each, wants_deletions);
            return all;
        }
        if ((form.head() == "not") != wants_deletions) return {};
        return fmt::format("    makes {}\n", wants_deletions ? "not " + atom(form[1]) : atom(form));
    }

    std::string condition(const Form& form, bool is_denied = false) const {
        if (form.head() == "not") return condition(form[1], !is_denied);
        if (form.head() == "=")
            return fmt::format("{} {} {}", term(form[1]), is_denied ? "!=" : "==", term(form[2]));
        if (form.head() != "and" && form.head() != "or")
            return is_denied ? "not " + atom(form) : atom(form);
        const bool needs_all = (form.head() == "and") != is_denied;
        std::vector<std::string> parts;
        for (const Form& each : form.tail()) parts.push_back(condition(each, is_denied));
        if (parts.empty()) return needs_all ? "true" : "false";
        return fmt::format("({})", fmt::join(parts, needs_all ? " and " : " or "));
    }

    std::string atom(const Form& form) const {
        const std::string& name = facts_.ours(form[0]);
        if (const size_t arity = arities_.at(form[0].word); form.tail().size() != arity)
            form.refuse(fmt::format("'{}' takes {} arguments", form.head(), arity));
        std::vector<std::string> arguments;
        for (const Form& each : form.tail()) arguments.push_back(term(each));
        return fmt::format("{}({})", name, fmt::join(arguments, ", "));
    }

    const std::string& term(const Form& name) const {
        return (name.word.starts_with('?') ? variables_ : objects).ours(name);
    }

    Glossary facts_{"fact"};
    Glossary types_{"type"};
    Glossary variables_{"x"};
    std::map<std::string, size_t> arities_;
    std::map<std::string, std::string> parents_;
    std::string beliefs_;
};

}  // namespace

std::string plan(const File& domain, const File& problem, double seconds) {
    const Translation words(Form::read(domain), Form::read(problem), seconds);
    std::string steps;
    const std::string ending =
        solve(words.script, seconds, [&](const char* action, const gr_term& term) {
            steps += "(" + words.actions.theirs(action);
            for (const gr_value& each : greenroom::arguments(term))
                steps += " " + words.objects.theirs(each.as.text);
            steps += ")\n";
        });
    return ending == "solved" ? steps : ending == "no plan" ? "no plan\n" : "gave up\n";
}

}  // namespace bench::suites
