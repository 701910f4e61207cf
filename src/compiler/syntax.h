// A script as it was written, before any name is looked up. What could not be parsed is left as
// an Error node, or as a Name with no text.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "compiler/source.h"
#include "program/code.h"
#include "program/declarations.h"
#include "program/tests.h"

namespace gr::compiler::syntax {

struct Name {
    std::string_view text;
    Span span;

    explicit operator bool() const { return !text.empty(); }
};

/// A run of a script's words.
struct Extent {
    uint32_t first = 0;
    uint32_t end = 0;
};

struct Type {
    Name name;
    int lists = 0;
};

struct Part;

struct Expression {
    enum class Kind : uint8_t {
        Error,
        Number,
        Duration,
        Boolean,
        Unknown,
        Self,
        Piece,  // of text
        Text,   // its pieces and insertions
        Pattern,
        Call,  // a name, with or without arguments. `seen(x).age` is a call of "seen.age"
        Vector,
        List,
        Field,
        Index,
        Negate,
        Binary,  // `name` is the operator: arithmetic or a comparison
        Range,
        If,
        Goal,
        Known,
        Where,        // `e where c`, in an aggregate
        TimerChange,  // `number` is which; the timer, and any new length
        Part,         // the goal of playing `part`
        Cast,         // the entities among the parameters of the scene being played
        Can,          // a call, and any plan after `by`
        Utility,      // likewise
        That,         // `number` is 1 for an aim, in which `not` means what it does in a script
        Context,      // anything, and a time or a believer: `name` is "at" or "according"
        Does,         // someone, and a call
        // Those from here on are logic, and may bind patterns.
        And,
        Or,
        Not,
        In,
        Is,
        Held,
        Inspect,
        Recalls,  // its items are by Recollection, and `number` is 1 for `in a row`
    };

    Kind kind = Kind::Error;
    Span span;
    Name name;
    double number = 0;
    std::vector<Expression> items;
    Inspection inspection = Inspection::Pursuing;
    bool has_brackets = false;
    /// Of a Call, that `contradicted` stands before it.
    bool is_disputed = false;
    /// As an argument, the parameter that it names.
    Name label;
    /// As an argument or an item, the comma before it if that might be a decimal comma.
    std::optional<Span> tight_comma;
    int height = 1;
    /// Its plan owns it.
    const Part* part = nullptr;
};

/// The parts of a `recalls`. The first lists calls, and any other that is left out is an Error.
enum class Recollection : uint8_t { Episodes, At, Times, Since, Last };
inline constexpr size_t kRecollections = 5;

struct Drift {
    Expression target;
    Expression rate;
    bool halving = false;
};

struct Annotation {
    enum class Kind : uint8_t {
        If,
        Until,
        While,
        Within,
        For,
        Priority,
        Importance,
        Specificity,
        Cooldown,
        Persistent,
        OnSuspend,
        OnOverlap,
        Replacing,
        Interrupting,
        Pausing,  // `value` lists the timers
        By,
        Utility,
        // Only on a competitor.
        Worth,
        Activation,  // `value` lists the range, the rise and the fall
        Boring,      // `value` lists how soon, and perhaps how soon it is fresh
        Once,
        WhenLosing,
        // Only on an objective.
        Weight,
        AtLeast,
    };

    Kind kind = Kind::If;
    /// Of its first word or two.
    Span span;
    Expression value;
    /// Such as "failure" or "restart".
    std::string_view option;
    /// It was written `wait for`, which may be for a time or for an event.
    bool waits_for = false;
    Extent extent;
};

struct Statement {
    enum class Kind : uint8_t {
        Error,
        Call,
        Let,      // `name`, perhaps `type`, and `value`
        Assign,   // `target`, the operator `name`, and `value`
        Believe,  // `target`, and `value` unless that is an Error
        Forget,
        Raise,
        Send,  // `target`, to `value`
        Say,
        Complain,
        Spawn,
        Adopt,
        Drop,
        Play,
        Pursue,
        Wait,
        Succeed,
        Fail,
        Return,
        If,
        Together,
        InOrder,
        OneOf,
        Repeat,
        ForEach,  // the pattern `name`, and the condition `value`
        ForSome,
        Try,  // `name` is the pattern for the reason
        Meanwhile,
        When,
        Finally,
        OnResume,
        Claim,
        Compete,  // with the inhibition `value`
        Blend,    // as ForEach, with Objectives for its body
        Objective,
        States,
        State,
        GoTo,
        Drift,   // of `target`
        Always,  // the condition `value`. Any `name` is in its quotes
        Eventually,

        // Only in a scene, until that is written out as a plan.
        Turn,    // `target` lists who; either the line `value` with the acts `body`, or only `body`
        Choice,  // by `target`, among the Options in `body`
        Option,  // the line `value`, open if `target` holds or is an Error
        OnBroken,
    };

    Kind kind = Kind::Error;
    /// Of its first word.
    Span span;
    Name name;
    std::optional<Type> type;
    Expression target;
    std::optional<Expression> value;
    /// Of a Believe, who said so.
    std::optional<Expression> speaker;
    std::vector<Annotation> annotations;
    std::vector<Statement> body;
    /// Of a Drift, just one.
    std::vector<Drift> drift;
    std::vector<Statement> otherwise;
    /// What a line or an option `means`, as a Believe.
    std::vector<Statement> meaning;
    bool shuffled = false;
    bool once = false;
    /// A Repeat's `value` is a condition, and not a count; a OneOf goes round until no option is
    /// open.
    bool tests_first = false;
    /// A Try or Meanwhile stands before one step, with no block of its own.
    bool is_prefix = false;
    /// A When that is written `on`.
    bool is_of_state = false;
    Extent extent;
    /// Of a Turn or an Option: the words whose names its actor needs.
    Extent part_extent;
    /// Of a Call or an If that a scene is written out with: the line or option that it is for.
    std::optional<Span> words;
};

using Block = std::vector<Statement>;

/// A piece of a scene that one mind hands to another, as a goal. It takes along the names that it
/// mentions.
struct Part {
    Name scene;
    /// Such as "script", or who has the turn.
    std::string_view label;
    /// Whose role's names it can use. With none, only those of every Actor.
    Name actor;
    /// Whether it takes along every name.
    bool sees_all = false;
    Block body;
    Extent extent;
};

struct Parameter {
    Name name;
    std::optional<Type> type;
    std::optional<Expression> fallback;
};

struct Heading {
    Name name;
    std::vector<Parameter> parameters;
    std::optional<Type> result;
};

/// What an action or a goal needs and makes, for the planner.
struct Description {
    struct Effect {
        Expression target;
        /// If it has one: `=`, `+=` or `-=`.
        Name sign;
        Expression value;
    };

    Span span;
    /// If it is named, anyone may be asked to do it.
    Name doer;
    std::vector<Expression> needs;
    std::vector<Effect> makes;
    /// Whether those were written after `expects`.
    bool is_only_expected = false;
    std::optional<Expression> cost;
    std::optional<Expression> duration;
    bool is_broken = false;
};

struct Axiom {
    Span span;
    Expression statement;
    std::optional<Expression> condition;
};

/// An action, a sensor, an event, a fact or a claim. A percept's field is a fact.
struct Primitive : Heading {
    enum class Kind : uint8_t { Action, Sensor, Event, Fact, Claim };
    Kind kind = Kind::Action;
    bool committed = false;
    std::vector<Name> channels;
    Name sense;
    uint32_t holders = 0;
    /// Zero unless an event says.
    uint32_t remembers = 0;
    bool is_innate = false;
    bool is_percept = false;
    std::vector<Name> carriers;
    std::optional<Description> description;
    bool keeps_history = false;
    Mutability mutability = Mutability::Free;
    bool is_assumable = false;
};

struct Sense {
    enum class Trait : uint8_t { Queue, Range, Angle, Sight, Sound, Direction, Interval, Image };

    struct Clause {
        Trait trait = Trait::Queue;
        /// Of its first word.
        Span span;
        std::vector<Expression> values;
        /// As it is for a sense that has no `holds`.
        uint32_t capacity = 16;
        bool drops_newest = false;
    };

    Name name;
    std::vector<Clause> clauses;
};

/// A constant is a function with no parameters that reads nothing.
struct Function : Heading {
    bool is_constant = false;
    bool is_fuzzy = false;
    /// How a fuzzy one is put into words, if that is given.
    std::optional<Expression> phrase;
    Block body;
};

struct Plan : Heading {
    Goal::Form form = Goal::Form::Plain;
    /// For `achieve` and `maintain`: what is to be so, as a call, its denial, or a call and `==`.
    std::optional<Expression> aim;
    bool maintains = false;
    std::string label;
    std::vector<Annotation> annotations;
    Block body;
    Extent extent;
    std::optional<Description> description;
    /// Of a scene. A shared_ptr would not do: with no RTTI here, it trips up a game's sanitizer.
    std::vector<std::unique_ptr<const Part>> parts;
    /// Of a scene: its steps before they were written out as `body`.
    Block as_written;
};

/// Its parameters are its keys, and its result is its type.
struct Variable : Heading {
    bool shown = false;
    bool is_parameter = false;
    std::optional<Expression> value;
    std::optional<Expression> bounds;
    std::optional<Drift> drift;
};

struct Rule {
    Span span;
    /// Each is as a Believe, with the span of all its words.
    Block conclusions;
    std::optional<Expression> condition;
    std::optional<Expression> specificity;
};

struct Conflict {
    std::vector<Name> names;
    /// The first conflicts with each of the rest, which do not conflict with each other.
    bool one_against_rest = false;
    /// Instead, each of them uses this channel.
    Name channel;
};

struct Role {
    Name name;
    std::vector<Expression> parents;
    Name plays;
    /// Its parameters come first.
    std::vector<Variable> variables;
    std::vector<Function> functions;
    std::vector<Plan> plans;
    std::vector<Conflict> conflicts;
    std::vector<Rule> rules;
    std::vector<Axiom> axioms;
    /// Starting goals, reactions and beliefs.
    Block first_steps;
    /// The variables that its steps give another drift.
    std::vector<std::string_view> steered;
};

struct Kind {
    Name name;
    std::vector<Name> parents;
};

struct Enumeration {
    Name name;
    std::vector<Name> members;
    /// Whether others of the same name add their members to it.
    bool is_open = false;
};

/// One `cast` line gives a Reserve for each character and then a Start for each. A `give` is a
/// GiveFact until its name has been looked up. The values of a Place or a Wall are the items of its
/// subject.
struct Command {
    CommandKind kind = CommandKind::Wait;
    Span span;
    Name who;
    Expression subject;
    std::optional<Expression> value;
    std::optional<Expression> speaker;
    std::vector<Annotation> annotations;
    Time time = 0;
    Id matches = kNone;
};

struct Test {
    std::string name;
    Span span;
    std::vector<Command> commands;
};

/// A line of a `words` block.
struct Wording {
    enum class Kind : uint8_t { Entry, Phrase, Line, Form, Irregular, Letters, Filler };

    Kind kind = Kind::Entry;
    Span span;
    /// A word class, a set of letters, or the id of a line.
    Name name;
    /// An entry's lemma and any irregular forms; or a form, and the one that it is like.
    std::vector<Expression> words;
    /// A frame, the ways to put a phrase, pairs of patterns and replacements, or lists of words.
    std::vector<Expression> texts;
    /// Of a phrase, its heading.
    std::optional<Expression> meaning;
    std::optional<Expression> guard;
    /// Whether it is written `sentence`, so that its meaning is a goal.
    bool is_sentence = false;
    bool is_only_understood = false;
};

struct Words {
    Name language;
    std::vector<Wording> lines;
};

struct Script {
    struct Use {
        std::string module;
        Span span;
    };

    struct Rename {
        /// The role or enumeration, if any.
        Name within;
        Name now;
        Name was;
    };

    struct Quotation {
        Span span;  ///< From quote to quote.
        Span id;    ///< With its '@'. It has no source if there is none.
    };

    /// Every text, by where it begins.
    std::map<uint32_t, Quotation> quotations;
    /// What it says, without its comments. Its layout and each `was` are empty words.
    std::vector<std::string_view> words;
    /// Such as "seen.age". Names point into these, since they need not be in the source.
    std::set<std::string> dotted_names;
    std::vector<Rename> renames;
    std::multiset<std::string_view> states;
    /// The goals of `achieve` and `maintain` that it uses, such as "achieve owner".
    std::set<std::string_view> aims;
    std::vector<Use> uses;
    std::vector<Kind> kinds;
    std::vector<Enumeration> enumerations;
    std::vector<Name> channels;
    std::vector<Sense> senses;
    std::vector<Primitive> primitives;
    std::vector<Function> functions;
    std::vector<Plan> plans;
    std::vector<Rule> rules;
    std::vector<Axiom> axioms;
    std::vector<Role> roles;
    std::vector<Test> tests;
    std::vector<Words> vocabularies;
};

}  // namespace gr::compiler::syntax
