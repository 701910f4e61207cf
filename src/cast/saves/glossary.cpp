#include "cast/saves/glossary.h"

namespace gr::save {
namespace {

// Definitions inside definitions. A script's blocks can be nested a hundred deep.
constexpr uint32_t kDeepest = 256;
// More than a script can write.
constexpr uint32_t kArityLimit = 256;

}  // namespace

Id find_member(const Program& program, Id role, Symbol name, Id Role::Member::*which) {
    if (role == kNone) return kNone;
    const Id kind = program.meaning(program.roles[role].name).kind;
    return find_renamed(
        program, name,
        [&](Symbol within) { return program.is_kind_of(kind, program.meaning(within).kind); },
        [&](Symbol each) { return program.roles[role].find(each).*which; });
}

Glossary::Glossary(ByteReader& in, Heap& heap, const Program& program)
    : in_(in), program_(program), shelves_(heap), losses_(heap), roles_(heap), passages_(heap) {
    while (shelves_.size() < kShelves) shelves_.push(Array<Id>(heap));
    roles_.push({kNone, Array<SavedVariable>(heap), Array<Id>(heap)});
}

size_t Glossary::size_of(Shelf shelf) const {
    switch (shelf) {
        case Shelf::Kind: return program_.kinds.size();
        case Shelf::Role: return program_.roles.size();
        case Shelf::Relation: return program_.relations.size();
        case Shelf::Variable: return program_.variables.size();
        case Shelf::Goal: return program_.goals.size();
        case Shelf::Step: return program_.steps.size();
        case Shelf::Plan: return program_.plans.size();
        default: return program_.actions.size();
    }
}

Id Glossary::lose(Shelf shelf, const Loss& loss) {
    losses_.push(loss);
    return static_cast<Id>(size_of(shelf) + losses_.size() - 1);
}

Id Glossary::mention(Shelf shelf) {
    Array<Id>& defined = shelves_[static_cast<size_t>(shelf)];
    const uint64_t number = in_.below(kFirstNumber + defined.size());
    Id id = kNone;
    if (number == kDefinition) {
        if (++depth_ > kDeepest) in_.fail();
        id = define(shelf);
        defined.push(id);
        --depth_;
    } else if (number != kNothing) {
        id = defined[static_cast<size_t>(number - kFirstNumber)];
    }
    if (shelf != Shelf::Role) return id;
    role_ = id == kNone ? 0 : id;
    return role().id;
}

Id Glossary::define(Shelf shelf) {
    switch (shelf) {
        case Shelf::Kind: {
            const std::string_view name = in_.text();
            const Id kind = find_global(name, &Meaning::kind);
            return kind != kNone ? kind : lose(shelf, {name});
        }
        case Shelf::Role: return define_role();
        case Shelf::Relation: return define_relation();
        case Shelf::Step: return define_step();
        case Shelf::Plan: return define_plan();
        case Shelf::Action: return define_action();
        case Shelf::Passage: return define_passage();
        default: return define_member(shelf);
    }
}

Loss Glossary::read_signature() {
    const std::string_view name = in_.text();
    return {name, static_cast<uint32_t>(in_.below(kArityLimit))};
}

Id Glossary::find_global(std::string_view name, Id Meaning::*which) const {
    return find_renamed(
        program_, program_.symbols.find(name), [](Symbol /*within*/) { return false; },
        [&](Symbol each) { return program_.meaning(each).*which; });
}

Id Glossary::define_role() {
    const std::string_view name = in_.text();
    const Id kind = find_global(name, &Meaning::kind);
    const Id role = kind == kNone ? kNone : program_.kinds[kind].role;
    role_ = roles_.size();
    roles_.push({role != kNone ? role : lose(Shelf::Role, {name}),
                 Array<SavedVariable>(roles_.heap()), Array<Id>(roles_.heap())});

    for (uint32_t count = in_.count(); count > 0 && !in_.failed(); --count) {
        SavedVariable& variable = roles_[role_].variables.push({mention(Shelf::Variable)});
        if (variable.id == kNone) in_.fail();
        variable.cell = static_cast<uint32_t>(in_.below(kNoSlot));
        variable.bounded = in_.below(2) != 0;
        variable.drift = static_cast<Drift>(in_.below(static_cast<uint8_t>(Drift::Steered) + 1));
        variable.settings_print = static_cast<uint32_t>(in_.unsigned_integer());
    }
    for (uint32_t count = in_.count(); count > 0 && !in_.failed(); --count)
        roles_[role_].starts.push(mention_passage().id);
    std::ranges::sort(roles_[role_].starts);
    return role_;
}

Id Glossary::define_relation() {
    using Form = Relation::Form;
    const auto form = static_cast<Form>(in_.below(static_cast<uint8_t>(Form::Dispute) + 1));
    Loss saved = read_signature();
    saved.form = form;
    const Symbol name = program_.symbols.find(saved.name);
    Id id = kNone;
    if (form == Form::Variable) {
        const Id variable = find_member(program_, current_role(), name, &Role::Member::variable);
        if (variable != kNone) id = program_.variables[variable].relation;
    } else if (form == Form::Sensor) {
        // The game knows a sensor that is on by its name, so a renamed one goes off and on again.
        id = program_.meaning(name).relation;
    } else {
        id = find_global(saved.name, &Meaning::relation);
        if (form == Form::Dispute && id != kNone) id = program_.relations[id].dispute;
    }
    const bool fits = id != kNone && program_.relations[id].form == form &&
                      program_.relations[id].arity() == saved.arity;
    return fits ? id : lose(Shelf::Relation, saved);
}

Id Glossary::define_member(Shelf shelf) {
    const Loss saved = read_signature();
    const bool is_goal = shelf == Shelf::Goal;
    const Id id = find_member(program_, current_role(), program_.symbols.find(saved.name),
                              is_goal ? &Role::Member::goal : &Role::Member::variable);
    const bool fits = id != kNone && (is_goal ? program_.goals[id].arity()
                                              : program_.variables[id].arity()) == saved.arity;
    return fits ? id : lose(shelf, saved);
}

Id Glossary::define_action() {
    const bool committed = in_.below(2) != 0;
    const Loss saved = read_signature();
    const Id id = find_global(saved.name, &Meaning::action);
    const bool fits = id != kNone && program_.actions[id].arity() == saved.arity &&
                      program_.actions[id].committed == committed;
    return fits ? id : lose(Shelf::Action, saved);
}

Glossary::SavedPassage Glossary::mention_passage() {
    const Id number = mention(Shelf::Passage);
    return number == kNone ? SavedPassage{} : passages_[number];
}

Id Glossary::define_passage() {
    Passage saved{
        static_cast<Passage::Kind>(in_.below(static_cast<uint8_t>(Passage::Kind::Cleanup) + 1))};
    saved.role = current_role();
    saved.goal = mention(Shelf::Goal);
    saved.outer = mention_passage().id;
    saved.first_step = static_cast<Id>(in_.below(kNone));
    saved.step_count = static_cast<uint32_t>(in_.below(kNone));
    for (uint64_t& print : saved.prints) print = in_.word();
    passages_.push({saved.role == kNone ? kNone : find_passage(saved), saved.kind});
    if (const Loss* lost = loss(Shelf::Goal, saved.goal)) {
        passages_.back().name = lost->name;
    } else if (saved.goal != kNone) {
        passages_.back().name = program_.symbols[program_.goals[saved.goal].name];
    }
    return passages_.size() - 1;
}

// Its `first_step` is counted from that of its outer passage.
Id Glossary::find_passage(const Passage& saved) const {
    const auto is_like = [&](Id id) {
        const Passage& passage = program_.passages[id];
        return passage.kind == saved.kind && passage.role == saved.role &&
               passage.goal == saved.goal && passage.step_count == saved.step_count;
    };
    if (saved.outer != kNone) {
        const Passage& outer = program_.passages[saved.outer];
        const uint64_t end = uint64_t{saved.first_step} + saved.step_count;
        if (end == 0 || end > outer.step_count) return kNone;
        const Id id = program_.steps[static_cast<size_t>(outer.first_step + end - 1)].passage;
        return is_like(id) ? id : kNone;
    }
    const auto& index = program_.passages_by_print;
    for (const uint64_t print : saved.prints) {
        for (auto each = std::ranges::lower_bound(index, std::pair(print, Id{0}));
             each != index.end() && each->first == print; ++each) {
            if (is_like(each->second)) return each->second;
        }
    }
    return kNone;
}

Id Glossary::define_step() {
    const auto kind = static_cast<StepKind>(in_.below(static_cast<uint8_t>(StepKind::Fail) + 1));
    const Id passage_number = mention(Shelf::Passage);
    const SavedPassage passage =
        passage_number == kNone ? SavedPassage{} : passages_[passage_number];
    const uint64_t position = in_.unsigned_integer();

    Loss saved;
    Id target = kNone;
    if (kind == StepKind::Block) saved.cleanup = mention(Shelf::Plan);
    if (kind <= StepKind::Action) {
        const Shelf shelf = kind == StepKind::Goal ? Shelf::Goal : Shelf::Action;
        target = mention(shelf);
        const bool has_only_ranks = in_.below(2) != 0;
        if (target == kNone) return static_cast<Id>(in_.fail());
        if (const Loss* lost = loss(shelf, target)) {
            saved = *lost;
        } else {
            const Signature& signature = program_.signature_of({.kind = kind, .target = target});
            saved = {program_.symbols[signature.name], signature.arity(),
                     plain_step_for(kind, target)};
        }
        saved.is_plain = has_only_ranks && passage.kind == Passage::Kind::Spawn;
    }
    saved.kind = kind;
    saved.is_start = passage.kind == Passage::Kind::Start;

    if (passage_number == kNone) {
        if (kind == StepKind::Block) return kVacant;
        if (saved.substitute != kNone) return saved.substitute;
    } else if (passage.id != kNone && position < program_.passages[passage.id].step_count) {
        const auto id = static_cast<Id>(program_.passages[passage.id].first_step + position);
        const Step& step = program_.steps[id];
        if (step.kind == kind && (target == kNone || step.target == target)) return id;
    }
    return lose(Shelf::Step, saved);
}

Id Glossary::plain_step_for(StepKind kind, Id target) const {
    if (kind == StepKind::Goal) return program_.goals[target].plain_step;
    if (current_role() == kNone) return kNone;
    for (const Id id : program_.roles[current_role()].action_steps) {
        if (program_.steps[id].target == target) return id;
    }
    return kNone;
}

Id Glossary::define_plan() {
    const Id passage_number = mention(Shelf::Passage);
    const Id cleanup = mention(Shelf::Plan);
    if (passage_number == kNone) return kVacant;
    const SavedPassage passage = passages_[passage_number];
    if (passage.id != kNone && program_.passages[passage.id].plan != kNone)
        return program_.passages[passage.id].plan;
    // One that was already standing in for a `finally` is its own clean-up.
    const auto itself = static_cast<Id>(size_of(Shelf::Plan) + losses_.size());
    return lose(Shelf::Plan,
                {.name = passage.name,
                 .cleanup = passage.kind == Passage::Kind::Cleanup ? itself : cleanup});
}

}  // namespace gr::save
