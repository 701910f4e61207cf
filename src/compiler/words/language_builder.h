#pragma once

#include "compiler/compilation.h"
#include "compiler/typed.h"
#include "compiler/words/sketch.h"

namespace gr::compiler {

/// Builds one language from the lines of all its blocks.
class LanguageBuilder {
public:
    struct Line {
        const syntax::Wording* syntax = nullptr;
        Module* module = nullptr;
    };
    /// By id, the first written line that says what it means. The others are its translations.
    using Originals = std::map<std::string_view, Line>;

    LanguageBuilder(Compilation& compilation, const Originals& originals, syntax::Name name)
        : compilation_(compilation), originals_(originals), name_(name) {}

    /// The lines are in the order that they are to be tried in.
    grammar::Language build(const std::vector<Line>& lines);

private:
    using Expression = syntax::Expression;

    struct Form {
        std::string name;
        /// The one that it is spelt like, if it has no rule that fits.
        Id like = 0;
        /// Pairs of a pattern and what it becomes.
        std::vector<const Expression*> rules;
    };
    struct WordClass {
        Id id = 0;
        std::vector<Form> forms;
        std::map<std::string, std::vector<std::string>> irregulars;
    };
    struct Phrase {
        Id id = 0;
        size_t arity = 0;
    };
    /// A rule in the making.
    struct Draft {
        Module* module = nullptr;
        bool is_of_line = false;
        /// How many features and goals the term being made is inside.
        int depth = 0;
        Sketchbook book;
        std::vector<Sketch> roots;
        std::vector<grammar::Part> parts;
    };

    // languages.cpp
    void error(Code code, Span span, std::string message, std::string help = {}) const;
    /// Reports it if anything is in braces.
    std::string plain_text(const Expression& text) const;
    Value symbol(std::string_view text) const { return Value::symbol(compilation_.symbol(text)); }
    static std::vector<const Expression*> conjuncts(const std::optional<Expression>& guard);
    static std::vector<std::string> split_at_spaces(std::string_view text);

    // inflections.cpp
    void declare_forms(const std::vector<Line>& lines);
    void declare_form(const syntax::Wording& line);
    /// Null, after an error, if there is none.
    WordClass* class_named(syntax::Name name);
    /// `given` is the lemma, and as many of its forms as are irregular.
    std::vector<std::string> inflect(const WordClass& word_class, std::vector<std::string> given);
    std::optional<std::string> respelt(std::string_view word, const Expression& pattern,
                                       const Expression& result) const;

    // entries.cpp
    void add_entry(const Line& line);
    bool name_things(const Line& line, const std::string& lemma, grammar::Entry& entry);
    void check_bare_words() const;
    bool quote_meaning(const Line& line, const std::string& lemma, grammar::Entry& entry);
    Typed quoted(const Line& line, Scope& scope, std::vector<Typed>& slots);
    Scope& scope_for(const Line& line);
    std::optional<Sketch> sketch_of(const Typed& code, Sketchbook& book);

    // phrases.cpp
    void declare_phrase(const syntax::Wording& line);
    void add_rules(const Line& line);
    void add_words(Draft& draft, const Expression& text);
    void add_guard(Draft& draft, const Expression& guard, bool is_denied);
    void add_call(Draft& draft, const Expression& call, grammar::Part part);
    void settle_unspoken(Draft& draft) const;
    void check_goal(Draft& draft, const Expression& written, const Sketch& goal);
    const Signature* deed_named(std::string_view name) const;

    // terms.cpp
    Sketch term(Draft& draft, const Expression& written);
    Sketch compound_of(Draft& draft, std::string_view name, const std::vector<Expression>& written);
    std::vector<Sketch> terms(Draft& draft, const std::vector<Expression>& written);
    Sketch named_term(Draft& draft, const Expression& call);
    std::vector<Sketch> arguments(Draft& draft, const Expression& call,
                                  const std::vector<Parameter>& parameters);

    Compilation& compilation_;
    const Originals& originals_;
    syntax::Name name_;
    grammar::Language language_;
    /// Who can do the deed that the entry being built means.
    Id doer_kind_ = kAnyKind;
    /// The class and the place of each word that has no `means`.
    std::vector<std::pair<Id, Span>> bare_words_;
    std::map<std::string_view, WordClass> classes_;
    std::map<std::string_view, std::string> letters_;
    std::map<std::string_view, Phrase> phrases_{{"sentence", {0, 1}}};
};

}  // namespace gr::compiler
