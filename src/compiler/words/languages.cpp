// Gathering the blocks of each language.
#include "compiler/words/languages.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/lexer.h"
#include "compiler/words/language_builder.h"
#include "program/spelling.h"

namespace gr::compiler {
namespace {

struct Gathered {
    syntax::Name name;
    std::vector<LanguageBuilder::Line> lines;
};

// The standard library's language is the usual one, but an author's words are tried before its own.
std::vector<Gathered> gather_languages(Compilation& compilation) {
    std::vector<Gathered> languages;
    for (const bool wants_standard : {true, false}) {
        for (Module& module : compilation.modules()) {
            if (module.source.is_standard() != wants_standard) continue;
            for (const syntax::Words& block : module.script.vocabularies) {
                auto found = std::ranges::find(languages, block.language.text,
                                               [](const Gathered& each) { return each.name.text; });
                if (found == languages.end()) found = languages.insert(found, {block.language});
                for (const syntax::Wording& line : block.lines)
                    found->lines.push_back({&line, &module});
            }
        }
    }
    // Within the standard library, a module's words go before those that it builds on.
    std::map<const Module*, ptrdiff_t> reach;
    for (Module& module : compilation.modules()) {
        if (!module.source.is_standard()) continue;
        reach[&module] = std::ranges::count_if(compilation.modules(), [&](const Module& other) {
            return module.distance_to(other) >= 0;
        });
    }
    for (Gathered& language : languages) {
        std::ranges::stable_sort(language.lines, {}, [&](const LanguageBuilder::Line& line) {
            return std::tuple(line.syntax->kind != syntax::Wording::Kind::Line,
                              line.module->source.is_standard(), -reach[line.module]);
        });
    }
    return languages;
}

}  // namespace

void compile_languages(Compilation& compilation) {
    const std::vector<Gathered> languages = gather_languages(compilation);
    if (languages.empty()) return;
    if (std::ranges::count(compilation.program.relations, Innate::Met, &Relation::innate) == 0) {
        return compilation.diagnostics.report(Code::Misplaced, languages[0].name.span,
                                              "words need std.talk",
                                              "add 'use std.english' at the top of this script, or "
                                              "for another language 'use std.talk'");
    }
    // A question names the type of what it asks for.
    for (const Type type : {kNumber, kTime, kText})
        compilation.symbol(compilation.program.type_name(type));
    LanguageBuilder::Originals originals;
    for (const Gathered& language : languages) {
        for (const LanguageBuilder::Line& line : language.lines) {
            if (line.syntax->kind == syntax::Wording::Kind::Line && line.syntax->meaning)
                originals.emplace(line.syntax->name.text, line);
        }
    }
    for (const Gathered& language : languages) {
        if (!language.name) continue;
        compilation.program.languages.push_back(
            LanguageBuilder(compilation, originals, language.name).build(language.lines));
    }
}

grammar::Language LanguageBuilder::build(const std::vector<Line>& lines) {
    using Sort = syntax::Wording::Kind;
    language_.name = compilation_.symbol(name_.text);
    declare_forms(lines);
    std::map<std::string_view, Span> ids;
    for (const Line& line : lines) {
        const syntax::Wording& written = *line.syntax;
        if (written.kind == Sort::Phrase && !written.is_sentence) declare_phrase(written);
        if (written.kind == Sort::Line && !ids.emplace(written.name.text, written.name.span).second)
            compilation_.report_duplicate(written.name, ids[written.name.text]);
    }
    for (const Line& line : lines) {
        const syntax::Wording& written = *line.syntax;
        if (compilation_.diagnostics.is_full()) break;
        if (written.kind == Sort::Entry) add_entry(line);
        if (written.kind == Sort::Phrase || written.kind == Sort::Line) add_rules(line);
        if (written.kind != Sort::Filler) continue;
        for (const Expression& text : written.texts) {
            const std::string words = plain_text(text);
            if (spelling::normalised(words).empty())
                error(Code::Text, text.span, "there is no word here");
            language_.fillers.push_back(compilation_.symbol(words));
        }
    }
    check_bare_words();
    language_.phrase_count = static_cast<uint32_t>(phrases_.size());
    return std::move(language_);
}

void LanguageBuilder::error(Code code, Span span, std::string message, std::string help) const {
    compilation_.diagnostics.report(code, span, std::move(message), std::move(help));
}

std::string LanguageBuilder::plain_text(const Expression& text) const {
    std::string whole;
    for (const Expression& item : text.items) {
        if (item.kind == Expression::Kind::Piece) {
            whole += unescape(item.span.text());
        } else {
            error(Code::Misplaced, item.span, "nothing can be put in braces here");
        }
    }
    return whole;
}

std::vector<const syntax::Expression*> LanguageBuilder::conjuncts(
    const std::optional<Expression>& guard) {
    std::vector<const Expression*> found;
    if (guard) found.push_back(&*guard);
    for (size_t at = 0; at < found.size();) {
        const Expression& next = *found[at];
        if (next.kind != Expression::Kind::And) {
            ++at;
            continue;
        }
        found[at] = &next.items[1];
        found.insert(found.begin() + static_cast<ptrdiff_t>(at), &next.items[0]);
    }
    return found;
}

std::vector<std::string> LanguageBuilder::split_at_spaces(std::string_view text) {
    std::vector<std::string> words;
    for (size_t at = 0; (at = text.find_first_not_of(' ', at)) != std::string_view::npos;)
        at += words.emplace_back(text.substr(at, text.find(' ', at) - at)).size();
    return words;
}

}  // namespace gr::compiler
