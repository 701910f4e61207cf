// Steps that hold no others.
#include "compiler/emitter.h"
#include "compiler/plan_builder.h"
#include "compiler/sugar.h"

namespace gr::compiler {

// With `fixed_arguments`, the arguments go there and the step is given them when it is spawned.
Id PlanBuilder::call(const Expression& written, std::vector<Typed>* fixed_arguments) {
    const Found found =
        checker_.find(written.name, {Found::Kind::Goal, Found::Kind::Action}, "a goal or action");
    if (found.kind == Found::Kind::Broken) return new_step({.kind = StepKind::Wait}, written.span);
    const bool is_goal = found.kind == Found::Kind::Goal;
    if (is_goal && program_.goals[found.id].form == Goal::Form::Scene && origin_.role &&
        compilation_.actor_role() && !origin_.role->includes(compilation_.actor_role())) {
        checker_.error(
            Code::Misplaced, written.name.span,
            fmt::format("'{}' is a scene, and only an actor can play one", written.name.text),
            fmt::format("write 'role {} extends Actor'", origin_.role->syntax->name.text));
    }
    std::vector<Typed> arguments = checker_.arguments(written, found.callee);
    const Id routine = fixed_arguments ? kNone : values(arguments);
    if (fixed_arguments) *fixed_arguments = std::move(arguments);
    const uint64_t channels = is_goal ? 0 : program_.actions[found.id].channels;
    return new_step(
        {.kind = is_goal ? StepKind::Goal : StepKind::Action,
         .target = found.id,
         .routine = routine,
         .rivalry = scope_.rivalry_of(compilation_.symbol(written.name.text), channels)},
        written.span);
}

std::optional<Typed> PlanBuilder::action_result(const Statement& statement, Flow& flow) {
    const Expression& written = *statement.value;
    const bool is_name =
        written.kind == Expression::Kind::Call && !checker_.find_local(written.name.text);
    const Found found = is_name ? checker_.look_up(written.name) : Found{};
    const Type type =
        found.kind == Found::Kind::Action ? program_.actions[found.id].result : Type{};
    if (found.kind != Found::Kind::Action || (type == Type{} && !written.has_brackets)) {
        allow(statement.annotations, {}, "a step that takes no time");
        return std::nullopt;
    }
    if (type == Type{}) {
        return checker_.error(Code::Type, written.span,
                              fmt::format("the action '{}' has no result", written.name.text),
                              "declare one with '->', or write the action as a step by itself");
    }

    // The action may end some other way, and must not leave the result of a loop's last round.
    const Slot slot = new_slot(written.span, type);
    append(flow, new_step({.kind = StepKind::Let,
                           .slot = slot,
                           .routine = values({constant({}, kAny, written.span)})},
                          written.span));
    const Id id = call(written);
    step(id).slot = slot;
    annotate(id, statement);
    append(flow, id);
    return Typed{.kind = Typed::Kind::Local, .type = type, .span = written.span, .id = slot};
}

void PlanBuilder::let(const Statement& statement, Flow& flow) {
    std::optional<Type> type;
    if (statement.type) type = compilation_.resolve(*statement.type, *origin_.module);
    std::optional<Typed> value = action_result(statement, flow);
    const bool has_slot = value && !value->is_broken();
    value = value ? checker_.convert(*value, type.value_or(kAny))
                  : checker_.value(*statement.value, type.value_or(kAny));

    type = scope_.settle_type(statement.name, type, &*value);
    const Slot slot = has_slot ? static_cast<Slot>(value->id) : new_slot(statement.span);
    slots_[slot] = *type;
    if (!has_slot)
        append(flow, new_step({.kind = StepKind::Let, .slot = slot, .routine = values({*value})},
                              statement.span));
    checker_.declare({statement.name, *type, Local::Kind::Let, true, slot});
}

void PlanBuilder::assign(const Statement& statement, Flow& flow) {
    const Expression& target = statement.target;
    std::optional<Typed> value = action_result(statement, flow);
    const Local* local =
        target.has_brackets ? nullptr : checker_.find_local(target.name.text, false);

    Step made{.kind = local ? StepKind::Let : StepKind::Assign};
    std::vector<Typed> results;
    Typed current;
    if (local) {
        if (local->kind == Local::Kind::Parameter &&
            program_.goals[goal_].form == Goal::Form::Scene) {
            checker_.error(
                Code::ReadOnly, target.span,
                fmt::format("'{}' is the scene's, and cannot be changed here", target.name.text),
                "a 'let' of the scene can be changed outside its turns");
        }
        if (local->kind != Local::Kind::Let)
            checker_.error(Code::ReadOnly, target.span, read_only_reason(*local),
                           "copy it with 'let'");
        made.slot = static_cast<Slot>(local->index);
        current = {.kind = Typed::Kind::Local,
                   .type = local->type,
                   .span = target.span,
                   .id = local->index};
    } else {
        if (checker_.look_up(target.name).kind == Found::Kind::Nothing) {
            checker_.unknown_name(target.name, "variable", {},
                                  "declare it with 'var' in the role, or with 'let' here");
            return;
        }
        const Found found = checker_.find(target.name, {Found::Kind::Variable}, "a variable");
        if (found.kind != Found::Kind::Variable) return;
        if (program_.variables[found.id].is_parameter) {
            checker_.error(Code::ReadOnly, target.span,
                           fmt::format("'{}' is a parameter of the role, which cannot be changed",
                                       target.name.text),
                           "copy it into a 'var'");
        }
        made.target = found.id;
        // The key is worked out once, though `+=` uses it twice.
        std::vector<Typed> key = checker_.arguments(target, found.callee);
        for (Typed& part : key) part = checker_.keep(std::move(part), results);
        results.insert(results.end(), key.begin(), key.end());
        current = checker_.variable(found.id, std::move(key), target.span);
    }

    const Type type = current.type;
    if (!value) value = checker_.infer(*statement.value, type);
    if (statement.name.text != "=")
        value =
            checker_.arithmetic(statement.name, std::move(current), *value, statement.value->span);
    results.push_back(checker_.convert(*value, type));
    made.updates = statement.name.text != "=";
    made.routine = values(results);
    append(flow, new_step(made, statement.span));
}

Id PlanBuilder::believe(const Statement& statement, Effects forbidden_at_start) {
    const Found fact = checker_.find(statement.target.name, {Found::Kind::Fact}, "a fact");
    std::vector<Typed> results;
    if (fact.kind == Found::Kind::Fact)
        results = checker_.key_and_value(statement.target, fact, statement.value);
    if (statement.speaker)
        results.push_back(checker_.value(*statement.speaker, entity_type(kAnyKind)));
    for (const Typed& result : results)
        checker_.forbid(result, forbidden_at_start, "when a character starts");
    return new_step({.kind = StepKind::Believe, .target = fact.id, .routine = values(results)},
                    statement.span);
}

Id PlanBuilder::forget(const Statement& statement) {
    if (checker_.look_up(statement.target.name).kind != Found::Kind::Event)
        return forget(statement,
                      checker_.find(statement.target.name, {Found::Kind::Fact}, "a fact"));
    Found episodes = checker_.episodes_of(statement.target.name);
    if (episodes.kind != Found::Kind::Fact) return forget(statement, episodes);
    Statement whole = statement;
    const std::vector<const Expression*> given =
        checker_.match(statement.target, episodes.callee, !statement.target.items.empty());
    episodes.callee.parameters = program_.relations[episodes.id].parameters;
    whole.target.items.assign(given.size() + 1, Sugar{statement.span}.name("?"));
    for (size_t i = 0; i < given.size(); ++i) {
        if (given[i]) (whole.target.items[i] = *given[i]).label = {};
    }
    return forget(whole, episodes);
}

Id PlanBuilder::forget(const Statement& statement, const Found& fact) {
    if (fact.kind != Found::Kind::Fact) return new_step({.kind = StepKind::Forget}, statement.span);
    for (const Expression& argument : statement.target.items) {
        // A misspelt pattern would otherwise match, and so forget, everything.
        if (argument.kind == Expression::Kind::Pattern && argument.name.text != "?")
            checker_.value(argument);
    }

    Id routine = kNone;
    if (std::ranges::any_of(statement.target.items,
                            [](const Expression& argument) { return argument.name.text == "?"; })) {
        std::vector<Id> key;
        const Typed search = checker_.search_keys(statement.target, fact, key);
        routine = Emitter(compilation_, checker_.temporaries()).condition(search, key, 0);
        checker_.start_routine();
    } else {
        routine = values(checker_.arguments(statement.target, fact.callee));
    }
    return new_step({.kind = StepKind::Forget, .target = fact.id, .routine = routine},
                    statement.span);
}

Id PlanBuilder::raise(const Statement& statement) {
    const Found event = checker_.find(statement.target.name, {Found::Kind::Event}, "an event");
    std::vector<Typed> results;
    if (event.kind == Found::Kind::Event)
        results = checker_.arguments(statement.target, event.callee);
    const bool sends = statement.kind == Statement::Kind::Send;
    if (sends) results.push_back(checker_.value(*statement.value, entity_type(kAnyKind)));
    return new_step({.kind = sends ? StepKind::Send : StepKind::Raise,
                     .target = event.id,
                     .routine = values(results)},
                    statement.span);
}

Id PlanBuilder::say(const Statement& statement) {
    const Id action = compilation_.speech;
    return new_step({.kind = StepKind::Action,
                     .target = action,
                     .routine = values({checker_.value(*statement.value, kText)}),
                     .rivalry = scope_.rivalry_of(program_.actions[action].name,
                                                  program_.actions[action].channels)},
                    statement.span);
}

Id PlanBuilder::spawn(const Statement& statement) {
    const size_t outer = checker_.locals.size();
    std::vector<Typed> arguments;
    open_passage(Passage::Kind::Spawn);
    const Id spawned = call(statement.target, &arguments);
    const Id routine = values(arguments);
    annotate(spawned, statement);
    checker_.locals.resize(outer);
    // Its annotations go on using the spawner's names after the spawner has ended.
    if (step(spawned).annotations != 0) step(spawned).frame_size = frame_size();
    close_passage(statement.extent);
    const bool replacing =
        std::ranges::count(statement.annotations, Note::Replacing, &syntax::Annotation::kind) > 0;
    return new_step(
        {.kind = StepKind::Spawn, .replacing = replacing, .target = spawned, .routine = routine},
        statement.span);
}

}  // namespace gr::compiler
