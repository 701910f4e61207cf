// TPTP's first-order form, as a script. A predicate is a fact, and a function or a constant is a
// fact with a value, so that two names may stand for one thing.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <set>
#include <vector>

#include "suites/suites.h"

namespace bench::suites {
namespace {

// A formula of a script may be only so deep, so a deeper part gets a name.
constexpr int kDeepestPart = 12;
constexpr int kDeepestInput = 1000;

struct Phrase {
    std::string text;
    int depth = 1;
    std::set<std::string> variables;
};

/// Puts `parts` in place of the braces.
Phrase made_of(std::string_view form, const std::vector<Phrase>& parts, std::string_view between,
               int levels = 1) {
    Phrase whole;
    for (const Phrase& part : parts) {
        whole.text += (whole.text.empty() ? "" : std::string(between)) + part.text;
        whole.depth = std::max(whole.depth, part.depth + levels);
        whole.variables.insert(part.variables.begin(), part.variables.end());
    }
    whole.text = fmt::format(fmt::runtime(form), whole.text);
    return whole;
}

Phrase denial(const Phrase& denied) { return made_of("(not {})", {denied}, ""); }

class Translator {
public:
    explicit Translator(const File& file) : file_(file) {}

    /// That the premises imply the conjectures. As axioms, premises that contradicted each other
    /// would prove nothing.
    std::string script(double seconds) {
        std::vector<Phrase> ways;
        std::vector<Phrase> conjectures;
        while (!rest().empty()) {
            if (word() != "fof") refuse("only 'fof' formulas are read");
            expect("(");
            word();
            expect(",");
            const bool is_conjecture = word() == "conjecture";
            expect(",");
            is_conjecture ? conjectures.push_back(formula()) : ways.push_back(denial(formula()));
            expect(")");
            expect(".");
        }
        if (!conjectures.empty()) ways.push_back(made_of("({})", conjectures, " and "));
        if (ways.empty()) refuse("there is no formula");
        return fmt::format(
            "use std.logic\nkind Individual\n{}{}    to solve():\n"
            "        let verdict = prove(that {})\n        say \"{{verdict}}\"\n",
            declarations_, solver_heading(seconds), made_of("({})", ways, " or ").text);
    }

private:
    [[noreturn]] void refuse(std::string_view why) const { file_.refuse(at_, why); }

    std::string_view rest() {
        for (const std::string_view text = file_.text; at_ < text.size(); ++at_) {
            if (text[at_] == '%') {
                at_ = std::min(text.find('\n', at_), text.size() - 1);
            } else if (text.substr(at_).starts_with("/*")) {
                at_ = std::min(text.find("*/", at_ + 2), text.size() - 2) + 1;
            } else if (!std::isspace(static_cast<unsigned char>(text[at_]))) {
                return text.substr(at_);
            }
        }
        return {};
    }

    bool accept(std::string_view sign) {
        const bool is_next = rest().starts_with(sign);
        if (is_next) at_ += sign.size();
        return is_next;
    }

    void expect(std::string_view sign) {
        if (!accept(sign)) refuse(fmt::format("expected '{}'", sign));
    }

    std::string word() {
        const std::string_view text = rest();
        const auto is_in_word = [](unsigned char c) { return std::isalnum(c) || c == '_'; };
        const size_t length = text.starts_with('\'')
                                  ? text.find('\'', 1) + 1
                                  : std::ranges::find_if_not(text, is_in_word) - text.begin();
        if (length == 0) refuse("expected a name");
        at_ += length;
        return std::string(text[0] == '\'' ? text.substr(1, length - 2) : text.substr(0, length));
    }

    Phrase formula() {
        Phrase left = unit();
        for (const auto& [sign, joint] : {std::pair{"&", " and "}, {"|", " or "}}) {
            std::vector parts{left};
            while (accept(sign)) parts.push_back(unit());
            if (parts.size() > 1) return made_of("({})", parts, joint);
        }
        if (accept("<=>")) return made_of("({})", {left, unit()}, " == ");
        if (accept("<~>")) return denial(made_of("({})", {left, unit()}, " == "));
        if (accept("=>")) return made_of("({})", {denial(left), unit()}, " or ");
        if (accept("<=")) return made_of("({})", {left, denial(unit())}, " or ");
        if (accept("~|")) return denial(made_of("({})", {left, unit()}, " or "));
        if (accept("~&")) return denial(made_of("({})", {left, unit()}, " and "));
        return left;
    }

    Phrase unit() {
        if (++depth_ > kDeepestInput) refuse("this is nested too deeply");
        Phrase found;
        if (accept("(")) {
            found = formula();
            expect(")");
        } else {
            found = accept("~")        ? denial(unit())
                    : accept("!")      ? quantified("all")
                    : accept("?")      ? quantified("any")
                    : accept("$true")  ? Phrase{"(1 == 1)"}
                    : accept("$false") ? Phrase{"(1 == 0)"}
                                       : atom();
        }
        --depth_;
        return found.depth > kDeepestPart ? abbreviated(found) : found;
    }

    Phrase quantified(std::string_view quantifier) {
        const std::map outer = bound_;
        std::vector<std::string> variables;
        expect("[");
        do {
            variables.push_back(bound_[word()] = fmt::format("?v{}", ++serial_));
        } while (accept(","));
        expect("]");
        expect(":");
        Phrase whole = made_of(fmt::format("{}({{}} where {} is Individual)", quantifier,
                                           fmt::join(variables, " is Individual and ")),
                               {unit()}, "", 2);
        for (const std::string& each : variables) whole.variables.erase(each);
        bound_ = outer;
        return whole;
    }

    Phrase atom() {
        const auto is_at_equation = [this] {
            return rest().starts_with("!=") ||
                   (rest().starts_with('=') && !rest().starts_with("=>"));
        };
        Phrase left = application([&] { return !is_at_equation(); });
        if (!is_at_equation()) return left;
        const char* sign = accept("!=") ? " != " : (expect("="), " == ");
        return made_of("({})", {left, term()}, sign);
    }

    Phrase term() {
        return application([] { return false; });
    }

    /// What follows it says whether it is a statement.
    Phrase application(const std::function<bool()>& is_statement) {
        const bool is_variable = !rest().empty() && std::isupper(static_cast<uint8_t>(rest()[0]));
        const std::string name = word();
        if (is_variable) {
            if (!bound_.contains(name) || is_statement())
                refuse(fmt::format("'{}' is no variable here", name));
            return {bound_[name], 1, {bound_[name]}};
        }
        std::vector<Phrase> arguments;
        if (++depth_ > kDeepestInput) refuse("this is nested too deeply");
        if (accept("(")) {
            do {
                arguments.push_back(term());
            } while (accept(","));
            expect(")");
        }
        --depth_;
        return made_of(fact_for(name, arguments.size(), is_statement()) + "({})", arguments, ", ");
    }

    std::string fact_for(const std::string& name, size_t arity, bool is_statement) {
        const auto [entry, is_new] =
            facts_.try_emplace({name, arity, is_statement}, fmt::format("f{}", facts_.size()));
        if (!is_new) return entry->second;
        std::vector<std::string> parameters;
        while (parameters.size() < arity)
            parameters.push_back(fmt::format("x{}: Individual", parameters.size()));
        declarations_ += fmt::format("fact {}({}){}\n", entry->second, fmt::join(parameters, ", "),
                                     is_statement ? "" : " -> Individual");
        return entry->second;
    }

    Phrase abbreviated(const Phrase& part) {
        const std::string name =
            fact_for(fmt::format(" {}", ++serial_), part.variables.size(), true);
        Phrase atom{fmt::format("{}({})", name, fmt::join(part.variables, ", ")), 2,
                    part.variables};
        declarations_ += fmt::format("axiom {} == {}\n", atom.text, part.text);
        return atom;
    }

    const File& file_;
    size_t at_ = 0;
    int depth_ = 0;
    int serial_ = 0;
    std::map<std::string, std::string> bound_;
    std::map<std::tuple<std::string, size_t, bool>, std::string> facts_;
    std::string declarations_;
};

}  // namespace

std::string prove(const File& problem, double seconds) {
    return solve(Translator(problem).script(seconds), seconds) == "true" ? "proved\n"
                                                                         : "unproved\n";
}

}  // namespace bench::suites
