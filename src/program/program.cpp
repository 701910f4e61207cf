#include "program/program.h"

#include <algorithm>
#include <bit>

#include "program/file.h"
#include "program/grammar.h"
#include "program/innates.h"
#include "program/line_book.h"

namespace gr {
namespace {

gr_parameter describe(Program& program, const Parameter& parameter) {
    const std::string& type = *program.type_names.insert(program.type_name(parameter.type)).first;
    return {program.symbols[parameter.name].c_str(), public_type(parameter.type), type.c_str(),
            parameter.optional};
}

void add_declaration(Program& program, gr_declaration_kind kind, const Signature& signature) {
    std::vector<gr_parameter>& parameters = program.declared_parameters.emplace_back();
    for (const Parameter& parameter : signature.parameters) {
        parameters.push_back(describe(program, parameter));
    }
    program.declarations.push_back(
        {kind, program.names.of(signature.name), program.place(signature.place), parameters.data(),
         signature.arity(), describe(program, {.type = signature.result}), false, false});
}

Meaning& declare(Program& program, gr_declaration_kind kind, const Signature& signature,
                 Innate innate = Innate::None) {
    Meaning& meaning = program.meanings[signature.name];
    meaning.declaration = static_cast<Id>(program.declarations.size());
    add_declaration(program, kind, signature);
    program.declarations.back().innate = innate != Innate::None;
    return meaning;
}

Symbol short_name(const Program& program, Id field) {
    const std::string_view name = program.symbols[program.relations[field].name];
    return program.symbols.find(name.substr(kSeenPrefix.size()));
}

// These may share a name with anything, which is then what the game finds by that name.
void declare_senses(Program& program) {
    const auto declare_if_free = [&](gr_declaration_kind kind,
                                     const Signature& signature) -> Meaning& {
        Meaning& meaning = program.meanings[signature.name];
        const auto has_it = [&](const Role& role) { return role.find(signature.name).name != 0; };
        if (meaning.declaration == kNone && meaning.relation == kNone &&
            std::ranges::none_of(program.roles, has_it))
            return declare(program, kind, signature);
        add_declaration(program, kind, signature);
        return meaning;
    };
    for (Id id = 0; id < program.senses.size(); ++id) {
        const Sense& sense = program.senses[id];
        declare_if_free(GR_DECLARES_SENSE, {.name = sense.name, .place = sense.place}).sense = id;
    }
    for (const Id id : program.percept_fields) {
        const Relation& field = program.relations[id];
        declare_if_free(GR_DECLARES_PERCEPT,
                        {short_name(program, id), {}, field.result, field.place})
            .percept = id;
    }
}

void give_names(Program& program) {
    std::vector<bool> is_name(program.symbols.size());
    const auto mark = [&](const auto& signatures) {
        for (const Signature& signature : signatures) {
            is_name[signature.name] = true;
            for (const Parameter& parameter : signature.parameters) is_name[parameter.name] = true;
        }
    };
    mark(program.actions);
    mark(program.relations);
    mark(program.roles);
    mark(program.variables);
    mark(program.goals);
    for (const Kind& kind : program.kinds) is_name[kind.name] = true;
    for (const Sense& sense : program.senses) is_name[sense.name] = true;
    for (const Id field : program.percept_fields) is_name[short_name(program, field)] = true;
    for (const Enumeration& enumeration : program.enumerations) {
        is_name[enumeration.name] = true;
        for (const Symbol member : enumeration.members) is_name[member] = true;
    }
    program.names.make_room(is_name.size(), std::count(is_name.begin(), is_name.end(), true));
    for (Symbol symbol = 1; symbol < is_name.size(); ++symbol) {
        if (is_name[symbol]) program.names.add(symbol, program.symbols[symbol]);
    }
}

void note_faculties(Program& program) {
    program.innates.fill(kNone);
    for (Id id = 0; id < program.relations.size(); ++id) {
        const Relation& relation = program.relations[id];
        if (relation.innate != Innate::None)
            program.innates[static_cast<size_t>(relation.innate)] = id;
        if (relation.carriers != 0) program.percept_fields.push_back(id);
    }
    program.speech = program.find_speech();
    program.has_logic = program.innate(Innate::Chronicle) != kNone;
    program.has_backstage = std::ranges::any_of(program.relations, &Relation::is_claim) ||
                            std::ranges::count(program.steps, StepKind::Send, &Step::kind) > 0;
    program.asks_after_minds = std::ranges::any_of(program.code, [](const Instruction& each) {
        return each.op == Op::Apply && each.target == static_cast<Id>(Builtin::HasMind);
    });
}

void note_what_is_called(const Program& program, Step& step) {
    const bool is_goal = step.kind == StepKind::Goal;
    // A test's steps may call what no role has.
    if (step.target >= (is_goal ? program.goals.size() : program.actions.size())) return;
    const Signature& signature = program.signature_of(step);
    Called& called = step.called;
    called.name = program.names.of(signature.name);
    called.arity = static_cast<uint8_t>(signature.arity());
    called.frame_size = is_goal ? program.goals[step.target].frame_size : called.arity;
    if (step.routine < program.routines.size() && program.only_gathers(step.routine))
        called.moves = program.routines[step.routine].entry;
    if (is_goal) return;
    const Action& action = program.actions[step.target];
    called.is_plain =
        action.innate == Innate::None && !action.is_described && step.target != program.speech;
}

// Follows a step down to its first action, by the first plan of each goal.
void count_first_needs(const Program& program, Id step_id, Role& role) {
    constexpr int kMostFollowed = 16;
    role.first_cells += program.steps[step_id].frame_size;
    for (int left = kMostFollowed; left > 0 && step_id != kNone; --left) {
        const Step& step = program.steps[step_id];
        step_id = step.lasts() ? kNone : step.next;
        if (!step.lasts()) continue;
        ++role.first_nodes;
        role.first_cells += step.called.frame_size;
        if (step.kind == StepKind::Block) step_id = program.bodies[step.target].first;
        if (step.kind == StepKind::Goal && program.goals[step.target].plan_count > 0)
            step_id = program.plans[program.goals[step.target].first_plan].body.first;
    }
}

void index_passages(Program& program) {
    for (Id id = 0; id < program.passages.size(); ++id) {
        const auto [written, oldest] = program.passages[id].prints;
        program.passages_by_print.emplace_back(written, id);
        if (oldest != written) program.passages_by_print.emplace_back(oldest, id);
    }
    std::ranges::sort(program.passages_by_print);
}

}  // namespace

gr_type public_type(Type type) {
    if (type.lists > 0) return GR_LIST;
    switch (type.base) {
        case Type::Base::Boolean: return GR_BOOLEAN;
        case Type::Base::Number: return GR_NUMBER;
        case Type::Base::Timespan: return GR_TIME;
        case Type::Base::Text:
        case Type::Base::Goal:
        case Type::Base::Formula:
        case Type::Base::Enumeration: return GR_TEXT;
        case Type::Base::Vector: return GR_VECTOR;
        case Type::Base::Entity: return GR_ENTITY;
        default: return GR_UNKNOWN;
    }
}

Symbols::Symbols() {
    // In the order of Reason.
    for (const char* text : {"", "failed", "no plan applies", "timed out", "cooling down",
                             "its condition no longer holds", "interrupted", "its target is gone",
                             "script error", "it ran without end", "a contingency"}) {
        intern(text);
    }
}

Symbol Symbols::intern(std::string_view text) {
    if (const Symbol found = find(text); found != kNone) return found;
    const Symbol symbol = size();
    ids_.emplace(texts_.emplace_back(text), symbol);
    return symbol;
}

Symbol Symbols::find(std::string_view text) const {
    const auto found = ids_.find(text);
    return found == ids_.end() ? kNone : found->second;
}

void Rulebook::seal() {
    const auto add = [&](const auto& item, auto member) {
        if (topics.size() <= item.relation) topics.resize(item.relation + 1);
        auto& run = topics[item.relation].*member;
        run = {&item - run.size(), run.size() + 1};
    };
    for (const Trigger& trigger : triggers) add(trigger, &Topic::triggers);
    for (const Rule& rule : rules) {
        add(rule, &Topic::rules);
        Truths& gives = topics[rule.relation].gives;
        gives = static_cast<Truths>(static_cast<uint8_t>(gives) | static_cast<uint8_t>(rule.gives));
        reads |= rule.reads;
    }
}

Program::Program() : line_book(std::make_unique<LineBook>()) {}
Program::~Program() = default;

void Program::seal() {
    fingerprint = fingerprint_of(*this);
    note_faculties(*this);
    give_names(*this);
    for (Step& step : steps) {
        if (step.kind <= StepKind::Action) note_what_is_called(*this, step);
    }
    index_passages(*this);
    line_book->seal(*this);
    meanings.resize(symbols.size());
    for (Role& role : roles) {
        role.rulebook.seal();
        role.first_nodes = 0;
        role.first_cells = role.cell_count;
        for (const Id step : role.first_steps) count_first_needs(*this, step, role);
        role.by_name.resize(std::bit_ceil(2 * role.members.size() + 1));
        for (const Role::Member& member : role.members)
            role.by_name[role.position_of(member.name)] = member;
    }
    for (Id id = 0; id < kinds.size(); ++id) {
        const Kind& kind = kinds[id];
        Meaning& meaning = kind.role == kNone ? declare(*this, GR_DECLARES_KIND,
                                                        {.name = kind.name, .place = kind.place})
                                              : declare(*this, GR_DECLARES_ROLE, roles[kind.role]);
        meaning.kind = id;
    }
    for (Id id = 0; id < actions.size(); ++id) {
        declare(*this, GR_DECLARES_ACTION, actions[id], actions[id].innate).action = id;
        declarations.back().committed = actions[id].committed;
    }
    for (Id id = 0; id < relations.size(); ++id) {
        const Relation& relation = relations[id];
        switch (relation.form) {
            case Relation::Form::Fact:
                declare(*this, GR_DECLARES_FACT, relation, relation.innate).relation = id;
                break;
            case Relation::Form::Event:
                declare(*this, GR_DECLARES_EVENT, relation, relation.innate).relation = id;
                break;
            case Relation::Form::Sensor:
                // A claim is no business of the game's.
                (relation.is_claim()
                     ? meanings[relation.name]
                     : declare(*this, GR_DECLARES_SENSOR, relation, relation.innate))
                    .relation = id;
                break;
            case Relation::Form::Variable:
            case Relation::Form::Dispute: break;
        }
    }
    for (Id id = 0; id < enumerations.size(); ++id) {
        Signature signature{.name = enumerations[id].name, .place = enumerations[id].place};
        for (const Symbol member : enumerations[id].members) {
            signature.parameters.push_back({member, {Type::Base::Enumeration, 0, id}});
        }
        declare(*this, GR_DECLARES_ENUMERATION, signature);
    }
    declare_senses(*this);
    for (const Goal& goal : goals) {  // For gr_goal_parameter_at.
        for (const Parameter& each : goal.parameters) type_names.insert(type_name(each.type));
    }
    for (grammar::Language& language : languages) language.seal(*this);
    for (Test& test : tests) test.description = {symbols[test.name].c_str(), place(test.place)};
}

Symbol Program::first_channel_of(const Action& action) const {
    const auto first = static_cast<size_t>(std::countr_zero(action.channels));
    return first < channels.size() ? channels[first] : 0;
}

bool Program::only_gathers(Id routine) const {
    const Instruction* now = &code[routines[routine].entry];
    for (uint32_t result = 0; result < routines[routine].results; ++result, ++now) {
        if (now->op != Op::Move || now->result != result || now->a.space() == Space::Register)
            return false;
    }
    return now->op == Op::Yield && now->result == 0;
}

Id Program::find_speech() const {
    const auto found = std::ranges::find_if(actions, [this](const Action& action) {
        return symbols[action.name] == "say" && action.arity() == 1 &&
               action.parameters[0].type.is(Type::Base::Text);
    });
    return found == actions.end() ? kNone : static_cast<Id>(found - actions.begin());
}

Id Program::find_sense(Symbol name) const {
    const auto found = std::ranges::find(senses, name, &Sense::name);
    return found == senses.end() ? kNone : static_cast<Id>(found - senses.begin());
}

gr_name Program::renamed(gr_name name) const {
    for (const Rename& rename : renames) {
        if (rename.within == 0 && names.of(rename.now) != 0 &&
            Names::spelled(symbols[rename.was]) == name)
            return names.of(rename.now);
    }
    return name;
}

const char* Program::name_of_assertion(Id step) const {
    const auto found = std::ranges::find_if(landmarks, [step](const Landmark& each) {
        return each.kind == Landmark::Kind::Assertion && each.subject == step;
    });
    return found == landmarks.end() ? "" : found->text.c_str();
}

bool Program::is_kind_of(Id kind, Id ancestor) const {
    return std::ranges::binary_search(kinds[kind].ancestors, ancestor);
}

Id Program::fact_named(Value name, size_t arity) const {
    const Id id = name.is_symbol() ? meaning(name.id()).relation : kNone;
    const bool fits =
        id != kNone && relations[id].form == Relation::Form::Fact && relations[id].arity() == arity;
    return fits ? id : kNone;
}

Type Program::type_named(Value name) const {
    using enum Type::Base;
    if (!name.is_symbol() || name.id() >= symbols.size()) return {Any};
    if (const Id kind = meaning(name.id()).kind; kind != kNone) return {Entity, 0, kind};
    for (Id id = 0; id < enumerations.size(); ++id) {
        if (enumerations[id].name == name.id()) return {Enumeration, 0, id};
    }
    for (const Type::Base base : {Boolean, Number, Timespan, Text, Vector, Goal, Formula}) {
        if (symbols[name.id()] == type_name({base})) return {base};
    }
    return {Any};
}

Value Program::name_for(Type type) const {
    if (type.is(Type::Base::Entity)) return Value::symbol(kinds[type.id].name);
    return type.is(Type::Base::Enumeration) ? Value::symbol(enumerations[type.id].name) : Value();
}

std::string Program::type_name(Type type) const {
    if (type.lists > 0) return "List of " + type_name(type.item());
    switch (type.base) {
        case Type::Base::Nothing: return "nothing";
        case Type::Base::Any: return "anything";
        case Type::Base::Boolean: return "Boolean";
        case Type::Base::Number: return "Number";
        case Type::Base::Timespan: return "Time";
        case Type::Base::Text: return "Text";
        case Type::Base::Vector: return "Vector";
        case Type::Base::Goal: return "Goal";
        case Type::Base::Formula: return "Formula";
        case Type::Base::Timer: return "Timer";
        case Type::Base::Enumeration: return symbols[enumerations[type.id].name];
        case Type::Base::Entity: return symbols[kinds[type.id].name];
    }
    return {};
}

}  // namespace gr
