#pragma once

#include "compiler/rules/conjunction.h"
#include "compiler/rules/readings.h"

namespace gr::compiler {

/// Compiles one conclusion from one conjunction. Each of its routines starts with different
/// patterns known, so for each the parts are put in order and checked afresh.
class RuleBuilder {
public:
    RuleBuilder(Scope& scope, Origin origin, const syntax::Rule& written,
                const syntax::Statement& conclusion, Conjunction::Parts parts);

    /// Settles its types and finds what it reads. Returns false after a mistake.
    bool check();
    const std::vector<Reading>& readings() const { return readings_; }
    Span span() const { return conclusion_.span; }
    /// Comes once `rule` has its stratum. `in_stratum` says which relations share that.
    void emit(Id number, const std::set<Id>& in_stratum, Rulebook& book);

    Rule rule;

private:
    /// A routine being put together.
    struct Draft {
        Checker checker;
        std::vector<Typed> conditions;
        Patterns given = 0;
        /// Slots that a pattern must equal, once something else has bound it.
        std::vector<std::pair<Id, Id>> awaited;
    };

    Checker new_checker() const;
    bool may_conclude();
    bool settle_types();
    void narrow(Checker& checker, const syntax::Expression& atom);
    Typed check_part(Checker& checker, size_t part) const;
    std::vector<Typed> check_conclusion(Checker& checker) const;
    void note_inventions();

    /// One that is given all the patterns.
    Draft with_patterns() const;
    /// One that is given a key, of the form that a Reading's has.
    Draft with_key(const std::vector<Typed>& key) const;
    void add_part(Draft& draft, size_t part) const;
    void add_parts(Draft& draft, std::optional<size_t> but = {}) const;
    void compare_awaited(Draft& draft) const;
    Typed pattern(const Draft& draft, Id number) const;
    Id finish(Draft& draft, const std::vector<Typed>& results, bool is_for_why = false);

    void emit_check();
    void emit_triggers(Id number, Rulebook& book);
    void emit_premises();
    Id emit_so_far(Draft& draft, Typed value);
    void add_premise(Premise::Kind kind, Span span, Id so_far, Draft& alone, const Typed* subject);

    Scope& scope_;
    Compilation& compilation_;
    Origin origin_;
    const syntax::Rule& written_;
    const syntax::Statement& conclusion_;
    Checker names_;
    Conjunction conjunction_;
    Found fact_;
    std::map<std::string_view, Type> types_;
    /// Each kind that a fact gives a pattern, since they need not all descend from one another.
    std::vector<std::pair<std::string_view, Type>> kinds_;
    /// Its key and value, given all the patterns.
    std::vector<Typed> results_;
    std::vector<Reading> readings_;
    const std::set<Id>* in_stratum_ = nullptr;
};

}  // namespace gr::compiler
