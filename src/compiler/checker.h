#pragma once

#include <span>

#include "compiler/scope.h"

namespace gr::compiler {

/// A name given by a parameter, a `let` or a pattern.
struct Local {
    enum class Kind : uint8_t { Parameter, Let, Pattern, Narrowed };

    syntax::Name name;
    Type type;
    Kind kind = Kind::Let;
    /// A slot of the plan's frame, or else a temporary.
    bool in_frame = false;
    Id index = 0;
};

/// Settles the names and types in the expressions of one plan, function or test.
class Checker {
public:
    using Expression = syntax::Expression;

    Checker(Scope& scope, Origin origin, uint32_t temporaries = 0)
        : scope_(scope),
          compilation_(scope.compilation()),
          origin_(origin),
          temporaries_(temporaries) {}

    // checker.cpp
    Typed error(Code code, Span span, std::string message, std::string help = {});
    /// Reports the part of `typed` that has one of these effects. `where` is such as "in a
    /// constant".
    void forbid(const Typed& typed, Effects forbidden, std::string_view where);
    /// For what is worked out at the start, and looks as if it might follow a variable.
    void warn_if_changing(const Typed& typed, std::string_view help);
    void check_order(const Typed& low, const Typed& high, Span span);
    void check_rank(const Typed& rank);
    /// Reports a value that is not of the type wanted.
    Typed convert(Typed typed, Type wanted);
    Typed unknown_name(syntax::Name name, std::string_view what,
                       std::initializer_list<Global::Kind> kinds, std::string advice = {});
    void declare(Local local);
    /// The innermost of that name, or null. Assignments look past what `is` has narrowed.
    const Local* find_local(std::string_view name, bool narrowed = true) const;
    /// The same, for a word that may not be meant as a name.
    const Local* find_namesake(std::string_view name, bool narrowed = true) const;
    /// Reports it unless the name is of one of the kinds wanted. `what` is such as "a fact".
    Found find(syntax::Name name, std::initializer_list<Found::Kind> wanted, std::string_view what);
    Found look_up(syntax::Name name) { return scope_.find(name, origin_); }
    uint32_t temporaries() const { return temporaries_; }
    /// Each routine has temporaries of its own.
    void start_routine() { temporaries_ = 0; }

    // check_values.cpp
    Typed value(const Expression& expression, Type wanted = kAny);
    /// The same, but the type is only a hint, to tell which enumeration a name is from.
    Typed infer(const Expression& expression, Type hint);
    /// A time, or a range of times to pick from.
    Typed duration(const Expression& expression);
    /// A number over a time, as so much a second.
    Typed rate(const Expression& expression, std::string_view if_negative);
    /// Its target, and its rate or half-life.
    std::vector<Typed> drift(const syntax::Drift& written);

    // check_fuzzy.cpp
    /// How true a condition is, from 0 to 1.
    Typed truth(const Expression& expression);
    /// As it is written, but with each fuzzy call in its own words.
    std::string phrase_of(const Expression& condition);

    // plan_queries.cpp
    /// As measure::kPlan. `label` may be null.
    Typed prospect(const Expression& call, const Expression* label);

    // check_episodes.cpp
    /// The fact that holds an event's episodes. It is Broken if there can be none.
    Found episodes_of(syntax::Name event);

    // check_operators.cpp
    Typed arithmetic(syntax::Name sign, Typed left, Typed right, Span span);

    // check_calls.cpp
    /// The argument for each parameter, or null where there is none.
    std::vector<const Expression*> match(const Expression& call, const Callee& callee,
                                         bool needs_all);
    std::vector<Typed> arguments(const Expression& call, const Callee& callee);
    /// For setting a fact, a sensor or a variable. A Boolean with no value written is set true.
    std::vector<Typed> key_and_value(const Expression& call, const Found& found,
                                     const std::optional<Expression>& written);
    Typed variable(Id id, std::vector<Typed> key, Span span);
    /// The same value, kept in a temporary so that it can be used twice: first `saved`, then this.
    Typed keep(Typed value, std::vector<Typed>& saved);

    // check_conditions.cpp
    /// The patterns that it binds are left at the end of `locals`.
    Typed condition(const Expression& expression);
    /// Finds the facts that match a call, leaving each part of the key in one of `key`.
    Typed search_keys(const Expression& call, const Found& fact, std::vector<Id>& key);

    // check_builtins.cpp
    static bool is_builtin(std::string_view name) {
        return std::ranges::count(builtin_names(), name) > 0;
    }

    // check_functions.cpp
    void function_body(const syntax::Function& source, Function& function);

    std::vector<Local> locals;
    /// Whether events and held conditions may appear.
    bool watched = false;
    bool in_test = false;
    bool in_rule = false;
    /// In a rule, the types that patterns have been found to have, whatever binds them.
    const std::map<std::string_view, Type>* pattern_types = nullptr;
    /// The number of the next held condition, among those that one node watches.
    Id next_clock = 0;

private:
    friend class Quoter;

    // checker.cpp
    Id new_temporary() { return temporaries_++; }
    Typed read(const Local& local, Span span) const;
    Typed refuse_decimal_comma(Span comma);

    // check_values.cpp
    Typed infer_by_kind(const Expression& expression, Type hint);
    Typed text(const Expression& expression);
    Typed vector(const Expression& expression, Type hint);
    Typed list(const Expression& expression, Type hint);
    Typed field(const Expression& expression);
    Typed choice(const Expression& expression, Type hint);
    Typed pattern(const Expression& expression);
    Typed goal_value(const Expression& expression);

    // check_operators.cpp
    Typed comparison(const Expression& expression);
    Typed compare(syntax::Name sign, Typed left, Typed right, Span span);
    Typed negation(const Expression& expression);

    // check_calls.cpp
    void note_label(syntax::Name label, const Callee& callee, size_t index);
    Typed call(const Expression& expression, Type hint);
    Typed fallback(const Callee& callee, size_t index, Span span);
    Typed call_function(const Expression& expression, const Found& found);
    Typed look_up_key(const Expression& expression, const Found& found);
    Typed look_up_fact(const Expression& expression, Found found);
    Typed dispute(const Expression& expression);
    std::optional<Typed> enumeration_member(syntax::Name name, Type hint);

    // check_aggregates.cpp
    /// Gives nothing if the call is not of an aggregate.
    std::optional<Typed> aggregate(const Expression& call);
    Typed gather(const Expression& where, Reduction reduction, Type hint, Span span);
    Typed gather_list(Typed list, Reduction reduction, Span span);
    Typed reduced(Reduction reduction, std::vector<Typed> items, Span span);
    Typed quantifier(const Expression& where, bool of_all, Span span);

    // check_builtins.cpp
    std::optional<Typed> builtin(const Expression& call);
    static std::vector<std::string_view> builtin_names();

    // check_conditions.cpp
    Typed atom(const Expression& expression);
    bool seek_value(Typed& search, const Typed& test) const;
    Typed either(const Expression& expression);
    Typed membership(const Expression& expression);
    Typed kind_test(const Expression& expression);
    Typed held(const Expression& expression);
    Typed inspection(const Expression& expression);
    Typed event(const Expression& call, const Found& found);
    Typed state_test(const Expression& expression);
    bool is_unbound(const Expression& expression) const;
    Typed place(const Expression* expression, Type type);
    std::vector<Typed> places(const Expression& call, const Callee& callee, bool may_leave_out);

    // check_senses.cpp
    Typed sensor(const Expression& expression, const Found& found);
    /// Binds a pattern to each thing that is remembered.
    Typed search_of_seen(Id seen, const Expression& pattern, Type type);
    std::optional<Typed> field_of_another_seen(const Expression& call);
    Typed unknown_field(syntax::Name name);
    /// A sense's bare name, as Text.
    std::optional<Typed> sense_named(const Expression& written);
    Typed argument(const Expression& written, const Callee& callee, size_t index);
    Typed sense_argument(const Expression& written, bool may_be_empty);

    // check_timers.cpp
    Typed timer_change(const Expression& expression);
    Typed has_run_out(const Typed& timer);
    Typed timer_field(const Typed& timer, syntax::Name field, Span span);

    // parts.cpp
    Typed part(const Expression& expression);
    Typed cast(Span span);

    // plan_queries.cpp
    Typed ability(const Expression& expression);
    Typed plan_utility(const Expression& call, const Expression* label);

    // check_fuzzy.cpp
    bool is_fuzzy(const Expression& expression);
    Typed truth_of_all(std::span<const Expression* const> parts);
    Typed or_zero(Typed value);
    void fuzzy_body(const syntax::Function& source, Function& function);

    // check_episodes.cpp
    /// A search for episodes, and the temporaries that it leaves each one's serial number and time
    /// in.
    struct Recall {
        Typed search;
        Typed serial;
        Typed time;
    };
    Typed recollection(const Expression& expression);
    Recall recall(const Expression& call);
    /// Only those that are within the `since` and `in the last` of a recollection.
    Recall recall(const Expression& call, const Expression& recollection);
    Typed is_within_memory_of(syntax::Name event, const Typed& serial);
    Typed repeated(const Expression& recollection);
    std::vector<Typed> run_breakers(const Expression& recollection);
    /// A search for an event or its episodes, in which a goal may have patterns of its own.
    Typed occurrence(Op op, Id relation, const Expression& call, const Callee& callee,
                     std::vector<Typed> more);
    bool is_goal_pattern(const Expression& expression) const;
    Typed goal_match(const Typed& goal, const Expression& pattern);

    // check_functions.cpp
    Typed statements(const syntax::Block& block, Span span);
    Typed statement(const syntax::Statement& statement);
    Typed assignment(const syntax::Statement& statement);

    Scope& scope_;
    Compilation& compilation_;
    Origin origin_;
    uint32_t temporaries_;
    /// Searches that must run before the comparison being checked, to bind the patterns in it.
    std::vector<Typed>* searches_ = nullptr;
    /// Of the function being checked: as written, or as its `return`s have shown so far.
    Type result_ = kAny;
    bool result_is_written_ = false;
};

inline constexpr std::string_view kHowRulesBind =
    "a fact, a list or '==' must give it one, on every side of an 'or' and not inside a 'not' or "
    "an aggregate";

/// As the author wrote it, which for a field of `seen` is not its text.
std::string_view spelling_of(syntax::Name name);

/// Why a local cannot be assigned.
std::string read_only_reason(const Local& local);

}  // namespace gr::compiler
