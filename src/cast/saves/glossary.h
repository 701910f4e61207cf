#pragma once

#include "base/bytes.h"
#include "cast/saves/format.h"
#include "program/program.h"

namespace gr::save {

/// What `name` means now: what `find` gives for it, or for a name that it `was`. `within` says
/// whether a rename inside that role or enumeration counts. kNone if it means nothing.
template <typename Within, typename Find>
Id find_renamed(const Program& program, Symbol name, Within within, Find find) {
    if (name == kNone) return kNone;
    Id found = find(name);
    for (const Rename& rename : program.renames) {
        if (found != kNone) break;
        if (rename.was == name && (rename.within == 0 || within(rename.within)))
            found = find(rename.now);
    }
    return found;
}

/// The same, for a role's variable or goal.
Id find_member(const Program& program, Id role, Symbol name, Id Role::Member::*which);

/// Something that a save mentions and the program does not have.
struct Loss {
    std::string_view name;
    uint32_t arity = 0;
    /// For a step: a plain one that does the same, if there is one.
    Id substitute = kNone;
    /// For a plan or a block: the plan that stands for its `finally`, which may be lost too.
    Id cleanup = kNone;
    Relation::Form form = Relation::Form::Fact;
    StepKind kind = StepKind::Wait;
    /// For a step: whether it was a role's first, and whether it is as good as its substitute.
    bool is_start = false;
    bool is_plain = false;
};

struct SavedVariable {
    Id id = kNone;
    uint32_t cell = 0;
    bool bounded = false;
    Drift drift = Drift::None;
    uint32_t settings_print = 0;
};

struct SavedRole {
    Id id = kNone;
    Array<SavedVariable> variables;
    /// The passages of this program that it already started with.
    Array<Id> starts;
};

/// Reads what a save says that its ids stand for, and finds each in a program. One that is not
/// there is given an id past the end of its table, by which its Loss can be looked up.
class Glossary {
public:
    Glossary(ByteReader& in, Heap& heap, const Program& program);

    /// Reads one mention, of anything but text or an entity.
    Id mention(Shelf shelf);
    /// Null if the id is kNone or the program's own.
    const Loss* loss(Shelf shelf, Id id) const {
        return id == kNone || id < size_of(shelf) ? nullptr : &losses_[id - size_of(shelf)];
    }
    /// The one mentioned last, in which goals, variables and steps are looked for.
    const SavedRole& role() const { return roles_[role_]; }

private:
    struct SavedPassage {
        Id id = kNone;
        Passage::Kind kind = Passage::Kind::Plan;
        /// That of the goal whose plan it is or lies in.
        std::string_view name;
    };

    size_t size_of(Shelf shelf) const;
    Id lose(Shelf shelf, const Loss& loss);
    /// kNone if it is lost.
    Id kept(Shelf shelf, Id id) const { return loss(shelf, id) ? kNone : id; }
    Id current_role() const { return kept(Shelf::Role, role().id); }

    Id define(Shelf shelf);
    Loss read_signature();
    Id find_global(std::string_view name, Id Meaning::*which) const;
    Id define_role();
    Id define_relation();
    Id define_member(Shelf shelf);
    Id define_action();
    Id define_passage();
    Id find_passage(const Passage& saved) const;
    SavedPassage mention_passage();
    Id define_step();
    Id plain_step_for(StepKind kind, Id target) const;
    Id define_plan();

    ByteReader& in_;
    const Program& program_;
    /// What each definition came to: an id, or for a role or a passage, its place in those below.
    Array<Array<Id>> shelves_;
    Array<Loss> losses_;
    Array<SavedRole> roles_;
    Array<SavedPassage> passages_;
    Id role_ = 0;
    uint32_t depth_ = 0;
};

}  // namespace gr::save
