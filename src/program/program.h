#pragma once

#include <deque>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/value.h"
#include "greenroom/greenroom.h"
#include "program/code.h"
#include "program/declarations.h"
#include "program/steps.h"
#include "program/tests.h"

namespace gr {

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
};

/// Compiled scripts. The compiler fills it and seals it, and after that nothing changes it.
struct Program {
    Symbols symbols;
    std::vector<Value> constants;
    std::vector<gr_place> places;
    /// Kept apart from the symbols, so that moving a production changes no id.
    std::set<std::string> paths;

    std::vector<Kind> kinds;
    std::vector<Enumeration> enumerations;
    std::vector<Action> actions;
    std::vector<Relation> relations;
    std::vector<Role> roles;
    std::vector<Variable> variables;
    std::vector<Goal> goals;

    std::vector<Plan> plans;
    std::vector<Body> bodies;
    std::vector<Step> steps;
    std::vector<std::vector<Id>> step_lists;
    std::vector<Annotations> annotations{1};
    std::vector<Rivalry> rivalries;

    std::vector<Routine> routines;
    std::vector<Instruction> code;
    std::vector<Id> code_places;  // One for each instruction.

    std::vector<Test> tests;

    // Made by seal().
    std::vector<Meaning> meanings;  // By symbol.
    std::vector<gr_declaration> declarations;
    std::deque<std::vector<gr_parameter>> declared_parameters;
    std::deque<std::string> type_names;

    /// Builds the tables through which a game looks things up.
    void seal();

    Meaning meaning(Symbol name) const {
        return name < meanings.size() ? meanings[name] : Meaning{};
    }
    gr_place place(Id id) const { return id == kNone ? gr_place{"", 0, 0} : places[id]; }
    bool is_kind_of(Id kind, Id ancestor) const;
    /// As a script writes it.
    std::string type_name(Type type) const;
};

}  // namespace gr

struct gr_program : gr::Program {};
