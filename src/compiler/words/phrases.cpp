// The rules of a grammar: phrases, sentences and written lines.
#include <fmt/format.h>

#include <algorithm>

#include "compiler/lexer.h"
#include "compiler/words/language_builder.h"
#include "program/spelling.h"

namespace gr::compiler {
namespace {

using grammar::Aid;
using PartKind = grammar::Part::Kind;

Id aid_named(std::string_view name) {
    const auto aids = grammar::aid_headings();
    const auto found = std::ranges::find(aids, name, &grammar::AidHeading::name);
    return found == aids.end() ? kNone : static_cast<Id>(found - aids.begin());
}

grammar::Part aid_part(Aid aid, bool is_guard, bool is_denied = false) {
    return {PartKind::Aid, static_cast<Id>(aid), is_guard, is_denied};
}

// Whether the variable is there, or with `only_as_bound`, is one that a quantifier binds.
bool mentions(const Sketch& term, const Sketch& variable, bool only_as_bound = false) {
    if (term.is_variable()) return !only_as_bound && term.value == variable.value;
    if ((term.is(Logic::Any) || term.is(Logic::All)) && mentions(term.parts.back(), variable))
        return true;
    return std::ranges::any_of(
        term.parts, [&](const Sketch& part) { return mentions(part, variable, only_as_bound); });
}

}  // namespace

void LanguageBuilder::declare_phrase(const syntax::Wording& line) {
    const Expression& heading = *line.meaning;
    if (aid_named(heading.name.text) != kNone || classes_.contains(heading.name.text)) {
        return error(
            Code::Duplicate, heading.name.span,
            fmt::format("'{}' is {}", heading.name.text,
                        classes_.contains(heading.name.text) ? "a class of word" : "built in"),
            "give the phrase another name");
    }
    const Phrase& phrase =
        phrases_
            .try_emplace(heading.name.text,
                         Phrase{static_cast<Id>(phrases_.size()), heading.items.size()})
            .first->second;
    if (phrase.arity != heading.items.size()) {
        error(Code::Arguments, heading.span,
              fmt::format("elsewhere '{}' has {}", heading.name.text,
                          counted(phrase.arity, "argument")));
    }
}

void LanguageBuilder::add_rules(const Line& line) {
    const syntax::Wording& written = *line.syntax;
    const bool is_line = written.kind == syntax::Wording::Kind::Line;
    const auto translated = originals_.find(written.name.text);
    if (!written.meaning && translated == originals_.end()) {
        return error(Code::UnknownName, written.name.span,
                     fmt::format("nothing says what the line '{}' means", written.name.text),
                     "add 'means' and a goal, here or in another language");
    }
    const Line& source = written.meaning ? line : translated->second;
    const Expression& heading = *source.syntax->meaning;
    const bool is_whole = is_line || written.is_sentence;
    if (is_line && !written.is_only_understood) {
        compilation_.program.landmarks.push_back(
            {Landmark::Kind::WrittenLine, compilation_.symbol(written.name.text),
             compilation_.place(written.name.span), std::string(written.name.text)});
    }
    const auto phrase = phrases_.find(is_whole ? "sentence" : heading.name.text);
    if (phrase == phrases_.end()) return;
    for (const Expression& text : written.texts) {
        Draft draft{source.module, is_line};
        draft.roots.push_back(
            compound_of(draft, phrase->first, is_whole ? std::vector{heading} : heading.items));
        if (is_whole) check_goal(draft, heading, draft.roots[0].parts[0]);
        draft.is_of_line = false;
        // The guards give the types that the words go by, but come after them.
        for (const Expression* guard :
             conjuncts(written.guard ? written.guard : source.syntax->guard))
            add_guard(draft, *guard, false);
        const auto guards = std::ssize(draft.parts);
        draft.module = line.module;
        add_words(draft, text);
        std::rotate(draft.parts.begin(), draft.parts.begin() + guards, draft.parts.end());
        std::rotate(draft.roots.begin() + 1, draft.roots.begin() + 1 + guards, draft.roots.end());
        if (is_line) settle_unspoken(draft);
        if (draft.parts.size() > grammar::Rule::kMostParts) {
            return error(Code::Limit, text.span,
                         fmt::format("a rule may have {} parts", grammar::Rule::kMostParts),
                         "make a phrase of some of them");
        }
        language_.rules.push_back({phrase->second.id, draft.book.lay_out(draft.roots), draft.parts,
                                   written.is_only_understood || &text != written.texts.data(),
                                   is_line ? compilation_.symbol(written.name.text) : 0});
    }
}

void LanguageBuilder::add_words(Draft& draft, const Expression& text) {
    for (const Expression& item : text.items) {
        if (item.kind == Expression::Kind::Piece) {
            const std::string words = unescape(item.span.text());
            const size_t first = words.find_first_not_of(' ');
            if (first == std::string::npos) continue;
            draft.parts.push_back(
                {PartKind::Text, compilation_.symbol(words.substr(
                                     first, words.find_last_not_of(' ') + 1 - first))});
            draft.roots.emplace_back();
        } else if (item.kind == Expression::Kind::Self || item.name.text == "hearer") {
            draft.parts.push_back(aid_part(Aid::ProperName, false));
            draft.roots.push_back(Sketch::compound({}, {term(draft, item)}));
        } else if (item.kind == Expression::Kind::Pattern) {
            std::vector<Sketch> given{term(draft, item)};
            const Type type = draft.book.type_of(given[0]);
            const Aid aid = type == kNumber                    ? Aid::Digits
                            : type.is(Type::Base::Entity)      ? Aid::Name
                            : type.is(Type::Base::Enumeration) ? Aid::Member
                                                               : Aid::Words;
            if (aid == Aid::Digits)
                given.insert(given.end(), {{.value = symbol(".")}, {.value = symbol(",")}});
            draft.parts.push_back(aid_part(aid, false));
            draft.roots.push_back(Sketch::compound({}, std::move(given)));
        } else {
            add_call(draft, item, {});
        }
    }
}

void LanguageBuilder::add_guard(Draft& draft, const Expression& guard, bool is_denied) {
    const auto add_same = [&](std::vector<Sketch> both, bool differ) {
        draft.parts.push_back(aid_part(Aid::Same, true, differ));
        draft.roots.push_back(Sketch::compound({}, std::move(both)));
    };
    if (guard.kind == Expression::Kind::Not) return add_guard(draft, guard.items[0], !is_denied);
    if (guard.kind == Expression::Kind::Is) {
        const Sketch subject = term(draft, guard.items[0]);
        const bool is_declaration = subject.is_variable() && !is_denied;
        const Sketch typed = is_declaration ? subject : draft.book.variable("?");
        draft.book.type_of(typed) = compilation_.resolve({guard.name}, *draft.module);
        if (!is_declaration) add_same({subject, typed}, is_denied);
    } else if (guard.kind == Expression::Kind::Binary &&
               (guard.name.text == "==" || guard.name.text == "!=")) {
        add_same(terms(draft, guard.items), is_denied == (guard.name.text == "=="));
    } else {
        add_call(draft, guard, {.is_guard = true, .is_denied = is_denied});
    }
}

void LanguageBuilder::add_call(Draft& draft, const Expression& call, grammar::Part part) {
    if (call.kind != Expression::Kind::Call) {
        return error(
            Code::Misplaced, call.span,
            part.is_guard ? "a grammar cannot test this"
                          : "expected a phrase, or a pattern such as ?word",
            part.is_guard ? "put a condition on what is believed inside 'believed(...)'" : "");
    }
    const std::string_view name = call.name.text;
    const Global* global = compilation_.find(call.name, *draft.module);
    const Id aid = aid_named(name);
    size_t arity = 0;
    if (const auto phrase = phrases_.find(name); phrase != phrases_.end()) {
        std::tie(part.kind, part.id, arity) =
            std::tuple(PartKind::Phrase, phrase->second.id, phrase->second.arity);
    } else if (const auto word_class = classes_.find(name); word_class != classes_.end()) {
        std::tie(part.kind, part.id, arity) =
            std::tuple(PartKind::Entry, word_class->second.id, grammar::kTraits);
    } else if (aid != kNone && (aid >= static_cast<Id>(Aid::Before)) == part.is_guard) {
        std::tie(part.kind, part.id, arity) =
            std::tuple(PartKind::Aid, aid, grammar::aid_headings()[aid].arity);
    } else if (aid != kNone) {
        return error(
            Code::Misplaced, call.span,
            fmt::format("'{}' belongs {}", name, part.is_guard ? "among the words" : "after 'if'"));
    } else if (part.is_guard && global && global->kind == Global::Kind::Relation &&
               compilation_.program.relations[global->id].form == Relation::Form::Fact) {
        std::tie(part.kind, part.id, arity) = std::tuple(
            PartKind::Fact, global->id, compilation_.program.relations[global->id].arity());
    } else {
        std::vector<std::string_view> known;
        for (const auto& each : phrases_) known.push_back(each.first);
        for (const auto& each : classes_) known.push_back(each.first);
        for (const grammar::AidHeading& each : grammar::aid_headings()) known.push_back(each.name);
        if (compilation_.diagnostics.is_excused(name)) return;
        return error(Code::UnknownName, call.name.span,
                     fmt::format("{} has no phrase{} called '{}'", name_.text,
                                 part.is_guard ? ", and there is no fact," : "", name),
                     suggest(name, known));
    }
    if (call.items.size() != arity)
        return error(Code::Arguments, call.span,
                     fmt::format("'{}' takes {}", name, counted(arity, "argument")));
    draft.roots.push_back(compound_of(draft, name, call.items));
    draft.parts.push_back(std::move(part));
}

// A line need not name what it is about, so its hearer takes the likeliest thing of that kind.
void LanguageBuilder::settle_unspoken(Draft& draft) const {
    for (const auto& each : draft.book.named()) {
        const Sketch& variable = each.second;
        const auto has_it = [&](const Sketch& goal) { return mentions(goal, variable); };
        if (!draft.book.type_of(variable).is(Type::Base::Entity) ||
            mentions(draft.roots[0], variable, true) ||
            std::any_of(draft.roots.begin() + 1, draft.roots.end(), has_it))
            continue;
        draft.parts.push_back(aid_part(Aid::The, true));
        draft.roots.push_back(Sketch::compound(symbol("the"), {variable}));
    }
}

void LanguageBuilder::check_goal(Draft& draft, const Expression& written, const Sketch& goal) {
    if (goal.is_variable()) return;
    const std::string_view name = written.name.text;
    const Signature* signature =
        written.kind == Expression::Kind::Call ? deed_named(name) : nullptr;
    if (!signature || !goal.value.is_symbol()) {
        std::vector<std::string_view> known;
        for (const Goal& each : compilation_.program.goals)
            known.push_back(compilation_.program.symbols[each.name]);
        if (compilation_.diagnostics.is_excused(name)) return;
        return error(
            Code::UnknownName, written.span, "this is not a goal that any role has",
            suggest(name, known,
                    "a sentence gives its hearer a goal, such as hear_statement(self, ...)"));
    }
    if (signature->arity() != goal.parts.size()) {
        return error(Code::Arguments, written.span,
                     fmt::format("'{}' takes {}", name, counted(signature->arity(), "argument")));
    }
    for (size_t i = 0; i < goal.parts.size(); ++i) {
        const Type type = signature->parameters[i].type;
        if (goal.parts[i].is_variable() && type.lists == 0 &&
            draft.book.type_of(goal.parts[i]) == Type{})
            draft.book.type_of(goal.parts[i]) = type;
    }
}

const Signature* LanguageBuilder::deed_named(std::string_view name) const {
    const Program& program = compilation_.program;
    compilation_.note_deed({name});
    const Symbol wanted = program.symbols.find(name);
    if (const auto goal = std::ranges::find(program.goals, wanted, &Goal::name);
        goal != program.goals.end())
        return &*goal;
    const auto action = std::ranges::find(program.actions, wanted, &Action::name);
    return action == program.actions.end() ? nullptr : &*action;
}

}  // namespace gr::compiler
