// Classes of words, and how each form is spelt from a lemma.
#include <fmt/format.h>

#include <algorithm>

#include "compiler/lexer.h"
#include "compiler/words/language_builder.h"
#include "program/spelling.h"

namespace gr::compiler {
namespace {

// One letter of a pattern: any of `letters`, or with none, any run of letters at all.
struct Wildcard {
    std::string letters;
    std::string_view set;
    std::string_view matched;
};

// A run takes as little as it can, so that going back to the last one is enough.
bool fits_pattern(std::string_view word, std::vector<Wildcard>& pattern) {
    size_t next = 0;
    size_t after_run = 0;
    std::optional<size_t> run_end;
    for (size_t at = 0; at < word.size() || next < pattern.size();) {
        const auto letter_at = [&](size_t i) {
            return word.substr(i, spelling::first_letter(word.substr(i)).size);
        };
        if (next < pattern.size() && pattern[next].letters.empty()) {
            after_run = ++next;
            run_end = at;
        } else if (at < word.size() && next < pattern.size() &&
                   pattern[next].letters.find(letter_at(at)) != std::string::npos) {
            at += (pattern[next++].matched = letter_at(at)).size();
        } else if (run_end && *run_end < word.size()) {
            at = *run_end += letter_at(*run_end).size();
            next = after_run;
        } else {
            return false;
        }
    }
    return true;
}

}  // namespace

void LanguageBuilder::declare_forms(const std::vector<Line>& lines) {
    using Sort = syntax::Wording::Kind;
    for (const Line& line : lines) {
        if (line.syntax->kind != Sort::Letters) continue;
        for (const Expression& text : line.syntax->texts)
            letters_[line.syntax->name.text] += plain_text(text);
    }
    // The standard library's come last, and an author's extra forms go after them.
    for (const bool wants_standard : {true, false}) {
        for (const Line& line : lines) {
            if (line.syntax->kind == Sort::Form &&
                line.module->source.is_standard() == wants_standard)
                declare_form(*line.syntax);
        }
    }
    for (const Line& line : lines) {
        WordClass* word_class =
            line.syntax->kind == Sort::Irregular ? class_named(line.syntax->name) : nullptr;
        for (size_t i = 0; word_class && i < line.syntax->texts.size(); ++i) {
            const Expression& text = line.syntax->texts[i];
            const std::vector<std::string> forms = split_at_spaces(plain_text(text));
            if (forms.size() < 2 || forms.size() > word_class->forms.size()) {
                error(Code::Arguments, text.span,
                      fmt::format("expected a word, and up to {} of it",
                                  counted(word_class->forms.size() - 1, "other form")));
                continue;
            }
            word_class->irregulars.emplace(forms[0], forms);
        }
    }
}

void LanguageBuilder::declare_form(const syntax::Wording& line) {
    const auto [found, is_new] =
        classes_.try_emplace(line.name.text, WordClass{static_cast<Id>(classes_.size())});
    if (is_new) language_.classes.emplace_back();
    std::vector<Form>& forms = found->second.forms;
    const auto position_of = [&](const Expression& name) {
        return static_cast<Id>(std::ranges::find(forms, plain_text(name), &Form::name) -
                               forms.begin());
    };
    const Id position = position_of(line.words[0]);
    const Id like = line.words.size() > 1 ? position_of(line.words[1]) : 0;
    if (line.words.size() > 1 && like >= position)
        return error(Code::UnknownName, line.words[1].span,
                     "this is not a form that comes earlier");
    if (plain_text(line.words[0]).empty())
        return error(Code::Text, line.words[0].span, "a form needs a name");
    if (position == forms.size()) {
        forms.push_back({plain_text(line.words[0]), like});
        language_.classes[found->second.id].forms.push_back(compilation_.symbol(forms.back().name));
    }
    std::vector<const Expression*> rules;
    for (const Expression& text : line.texts) {
        rules.push_back(&text);
        for (const Expression& item : text.items) {
            if (item.kind == Expression::Kind::Piece || letters_.contains(item.name.text)) continue;
            return error(Code::UnknownName, item.span,
                         fmt::format("no letters are called '{}'", item.span.text()),
                         R"(name some, as in 'letters vowel: "aeiou"')");
        }
    }
    forms[position].rules.insert(forms[position].rules.begin(), rules.begin(), rules.end());
}

LanguageBuilder::WordClass* LanguageBuilder::class_named(syntax::Name name) {
    const auto found = classes_.find(name.text);
    if (found != classes_.end()) return found->second.forms.empty() ? nullptr : &found->second;
    std::vector<std::string_view> known{"phrase", "sentence",  "line",   "form",
                                        "filler", "irregular", "letters"};
    for (const auto& each : classes_) known.push_back(each.first);
    if (classes_.empty()) {
        std::vector<std::string_view> others;
        for (const grammar::Language& other : compilation_.program.languages)
            others.push_back(compilation_.program.symbols[other.name]);
        error(Code::UnknownName, name_.span,
              fmt::format("nothing says how the words of '{}' are formed", name_.text),
              suggest(
                  name_.text, others,
                  fmt::format(
                      "add 'use std.english' for English, or declare a class with 'form {} plain'",
                      name.text)));
        return nullptr;
    }
    error(Code::UnknownName, name.span,
          fmt::format("{} has no class of word called '{}'", name_.text, name.text),
          suggest(name.text, known, fmt::format("declare it with 'form {} plain'", name.text)));
    return nullptr;
}

std::vector<std::string> LanguageBuilder::inflect(const WordClass& word_class,
                                                  std::vector<std::string> given) {
    if (const auto listed = word_class.irregulars.find(given[0]);
        listed != word_class.irregulars.end() && given.size() == 1)
        given = listed->second;
    for (size_t i = given.size(); i < word_class.forms.size(); ++i) {
        const Form& form = word_class.forms[i];
        std::optional<std::string> spelt;
        for (size_t rule = 0; rule < form.rules.size() && !spelt; rule += 2)
            spelt = respelt(given[0], *form.rules[rule], *form.rules[rule + 1]);
        given.push_back(spelt.value_or(given[form.like]));
    }
    return given;
}

// In the result, `*` is the word without the letters that the pattern ends with.
std::optional<std::string> LanguageBuilder::respelt(std::string_view word,
                                                    const Expression& pattern,
                                                    const Expression& result) const {
    std::vector<Wildcard> wildcards;
    size_t ending = 0;
    for (const Expression& item : pattern.items) {
        const bool is_set = item.kind != Expression::Kind::Piece;
        ending = 0;
        if (is_set) wildcards.push_back({letters_.at(item.name.text), item.name.text});
        for (std::string_view left = is_set ? "" : item.span.text(); !left.empty();) {
            const std::string_view letter = left.substr(0, spelling::first_letter(left).size);
            wildcards.push_back({std::string(letter == "*" ? "" : letter)});
            ending = letter == "*" ? 0 : ending + letter.size();
            left.remove_prefix(letter.size());
        }
    }
    if (!fits_pattern(word, wildcards)) return std::nullopt;
    std::string spelt;
    for (const Expression& item : result.items) {
        if (item.kind != Expression::Kind::Piece) {
            const auto last =
                std::find_if(wildcards.rbegin(), wildcards.rend(),
                             [&](const Wildcard& each) { return each.set == item.name.text; });
            if (last != wildcards.rend()) spelt += last->matched;
            continue;
        }
        for (const char byte : item.span.text())
            spelt +=
                byte == '*' ? word.substr(0, word.size() - ending) : std::string_view(&byte, 1);
    }
    return spelt;
}

}  // namespace gr::compiler
