// The rules and the words of each language.
#include "program/validator.h"

namespace gr {

void Validator::check_languages() {
    check_each("language", program_.languages, &Validator::check_language);
}

void Validator::check_language(Id /*id*/, const grammar::Language& language) {
    using Sort = grammar::Part::Kind;
    check_name(language.name);
    require(language.phrase_count > 0 && language.phrase_count <= language.rules.size() + 1,
            "has the wrong number of phrases");
    for (const Symbol filler : language.fillers) check_symbol(filler);
    for (const grammar::WordClass& word_class : language.classes) {
        for (const Symbol form : word_class.forms) check_name(form);
    }
    for (const grammar::Entry& entry : language.entries) {
        require(entry.forms.size() == at(language.classes, entry.word_class).forms.size(),
                "has a word that lacks a form");
        for (const Symbol text : entry.forms) check_symbol(text);
        check_symbol(entry.lemma);
        check_symbol(entry.entity);
        check_terms(entry.cells, grammar::Entry::kRoots);
    }
    for (const grammar::Rule& rule : language.rules) {
        require(rule.phrase < language.phrase_count, "has a rule for no phrase");
        require(rule.parts.size() <= grammar::Rule::kMostParts, "has a rule that is too long");
        check_symbol(rule.line);
        check_terms(rule.cells, rule.parts.size() + 1);
        for (size_t i = 0; i < rule.parts.size() && !failed_; ++i) {
            const grammar::Part& part = rule.parts[i];
            const grammar::Cell& goal = rule.cells[i + 1];
            const auto aids = grammar::aid_headings();
            const bool fits =
                part.kind == Sort::Text     ? part.id < program_.symbols.size()
                : part.kind == Sort::Phrase ? part.id < language.phrase_count
                : part.kind == Sort::Entry
                    ? part.id < language.classes.size() && goal.count == grammar::kTraits
                : part.kind == Sort::Aid
                    ? part.id < aids.size() && goal.count == aids[part.id].arity
                    : part.kind == Sort::Fact && at(program_.relations, part.id).is_stored() &&
                          at(program_.relations, part.id).arity() == goal.count;
            require(fits && (part.kind == Sort::Text || goal.kind == grammar::Cell::Kind::Compound),
                    "has a rule with a part that there cannot be");
        }
    }
}

// Parts come after what they are in, so no term is inside itself.
void Validator::check_terms(const std::vector<grammar::Cell>& cells, size_t roots) {
    using Sort = grammar::Cell::Kind;
    require(cells.size() >= roots, "has a rule or a word that lacks its terms");
    for (size_t i = 0; i < cells.size(); ++i) {
        const grammar::Cell& cell = cells[i];
        check_constant(0, cell.value);
        if (cell.kind == Sort::Variable) check_type(0, cell.type());
        require(cell.kind == Sort::Compound
                    ? cell.count == 0 ||
                          (cell.data > i && size_t{cell.data} + cell.count <= cells.size())
                    : cell.kind < Sort::Compound && cell.count == 0 &&
                          (cell.kind != Sort::Link || at(cells, cell.data).kind == Sort::Variable),
                "has a term that there cannot be");
    }
}

}  // namespace gr
