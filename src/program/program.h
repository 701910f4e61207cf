#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/value.h"
#include "greenroom/greenroom.h"
#include "program/choices.h"
#include "program/code.h"
#include "program/declarations.h"
#include "program/landmark.h"
#include "program/names.h"
#include "program/passages.h"
#include "program/steps.h"
#include "program/tests.h"

namespace gr {

namespace grammar {
struct Language;
}
struct LineBook;

/// Why the engine itself fails a step. These are the first symbols of every program.
enum class Reason : Symbol {
    None,
    Failed,
    NoPlan,
    TimedOut,
    CoolingDown,
    NoLongerHolds,
    Interrupted,
    Gone,
    Error,
    RanAway,
    Contingency,  // no reason, but what a main line gives way to
};

constexpr Value reason(Reason why) { return Value::symbol(static_cast<Symbol>(why)); }

/// Every name and piece of text in a program, each stored once.
class Symbols {
public:
    Symbols();
    Symbols(const Symbols&) = delete;
    Symbols& operator=(const Symbols&) = delete;
    ~Symbols() = default;

    Symbol intern(std::string_view text);
    /// Returns kNone if there is no such symbol.
    Symbol find(std::string_view text) const;
    const std::string& operator[](Symbol symbol) const { return texts_[symbol]; }
    uint32_t size() const { return static_cast<uint32_t>(texts_.size()); }

private:
    std::deque<std::string> texts_;  // A deque, because `ids_` points into it.
    std::unordered_map<std::string_view, Symbol> ids_;
};

/// What a name means to the game.
struct Meaning {
    Id kind = kNone;
    Id action = kNone;
    Id relation = kNone;
    Id declaration = kNone;
    Id sense = kNone;
    /// The relation, for the short name of a percept's field.
    Id percept = kNone;
};

/// Compiled scripts. The compiler fills it and seals it, and after that nothing changes it.
struct Program {
    Program();
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program();

    Symbols symbols;
    std::vector<Value> constants;
    std::vector<gr_place> places;
    /// Kept apart from the symbols, so that moving a production changes no id.
    std::set<std::string> paths;
    std::vector<Landmark> landmarks;
    /// Never null.
    std::unique_ptr<LineBook> line_book;

    std::vector<Kind> kinds;
    std::vector<Enumeration> enumerations;
    /// Their names, by bit.
    std::vector<Symbol> channels;
    /// In order of name.
    std::vector<Sense> senses;
    std::vector<Action> actions;
    std::vector<Relation> relations;
    std::vector<Role> roles;
    std::vector<Variable> variables;
    std::vector<Goal> goals;

    std::vector<Plan> plans{1};
    std::vector<Body> bodies{1};
    std::vector<Step> steps{{.kind = StepKind::Block, .target = kVacant}};
    std::vector<std::vector<Id>> step_lists;
    std::vector<std::vector<Competitor>> contests;
    std::vector<Annotations> annotations{1};
    std::vector<Rivalry> rivalries;

    std::vector<Passage> passages;
    std::vector<Type> slot_types;
    std::vector<Rename> renames;

    std::vector<Routine> routines;
    std::vector<Instruction> code;
    std::vector<Id> code_places;  // One for each instruction.
    std::vector<Clause> clauses;

    std::vector<grammar::Language> languages;

    std::vector<Test> tests;

    // Made by seal().
    /// Equal for two programs that differ at most in their paths, lines and columns, and for a
    /// program and its copy from a file. Editing a test may change it.
    uint64_t fingerprint = 0;
    /// The action `say`, if there is one.
    Id speech = kNone;
    /// Whether characters send each other events or make claims, and whether any uses `has_mind`.
    bool has_backstage = false;
    bool asks_after_minds = false;
    /// Whether it has the words of std.logic.
    bool has_logic = false;
    /// The relation for each innate fact or sensor, or kNone.
    std::array<Id, kInnateCount> innates{};
    /// The relations that are fields of percepts.
    std::vector<Id> percept_fields;
    Names names;
    std::vector<Meaning> meanings;  // By symbol.
    /// Each print with its passage, sorted.
    std::vector<std::pair<uint64_t, Id>> passages_by_print;
    std::vector<gr_declaration> declarations;
    std::deque<std::vector<gr_parameter>> declared_parameters;
    std::set<std::string> type_names;

    /// Builds the tables through which a game looks things up.
    void seal();

    Meaning meaning(Symbol name) const {
        return name < meanings.size() ? meanings[name] : Meaning{};
    }
    Meaning meaning_of(gr_name name) const { return meanings[names.symbol(name)]; }
    gr_place place(Id id) const { return id == kNone ? gr_place{"", 0, 0} : places[id]; }
    std::span<const Clause> clauses_of(Id routine) const {
        return {clauses.data() + routines[routine].first_clause, routines[routine].clause_count};
    }
    /// Whether a routine is only a Move for each result, as that of most arguments is.
    bool only_gathers(Id routine) const;
    /// Of a goal or an action.
    /// Zero if it uses none.
    Symbol first_channel_of(const Action& action) const;
    const Signature& signature_of(const Step& step) const {
        if (step.kind == StepKind::Goal) return goals[step.target];
        return actions[step.target];
    }
    /// The types of the slots that a passage may use. There are none for kNone.
    std::span<const Type> slots_of(Id passage) const {
        if (passage == kNone) return {};
        return {slot_types.data() + passages[passage].first_slot, passages[passage].frame_size};
    }
    Id innate(Innate word) const { return innates[static_cast<size_t>(word)]; }
    /// Whether its characters have senses and a spatial memory.
    bool perceives() const { return innate(Innate::Seen) != kNone; }
    /// Its position among the senses, or kNone.
    Id find_sense(Symbol name) const;
    Id sense_named(gr_name name) const { return meaning_of(name).sense; }
    /// The relation for a percept's field, by its own name such as "activity", or kNone.
    Id find_percept(gr_name name) const { return meaning_of(name).percept; }
    /// An action called `say` that takes one Text, or kNone.
    Id find_speech() const;
    /// As gr_renamed.
    gr_name renamed(gr_name name) const;
    /// As it is written: its name in quotes, or else its condition.
    const char* name_of_assertion(Id step) const;
    bool is_kind_of(Id kind, Id ancestor) const;
    /// For the names in formulas, which may be anything. The first gives kNone, and the second
    /// Type::Base::Any, if there is no such thing.
    Id fact_named(Value name, size_t arity) const;
    Type type_named(Value name) const;
    /// The other way, for a kind or an enumeration. Otherwise unknown.
    Value name_for(Type type) const;
    /// As a script writes it.
    std::string type_name(Type type) const;
};

}  // namespace gr

struct gr_program : gr::Program {
    /// The game, until it destroys the program, and each cast that has it.
    mutable std::atomic<uint32_t> users = 1;
};

namespace gr {

/// Keeps a program alive.
class SharedProgram {
public:
    explicit SharedProgram(const gr_program* program = nullptr) : program_(program) {
        if (program) ++program->users;
    }
    SharedProgram(SharedProgram&& other) noexcept : program_(std::exchange(other.program_, {})) {}
    SharedProgram& operator=(SharedProgram&& other) noexcept {
        std::swap(program_, other.program_);
        return *this;
    }
    ~SharedProgram() { gr_destroy_program(const_cast<gr_program*>(program_)); }

    const gr_program* get() const { return program_; }

private:
    const gr_program* program_;
};

}  // namespace gr
