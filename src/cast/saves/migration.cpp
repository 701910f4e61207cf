// The order in which a character is fitted to edited scripts, and starting what is new in them.
#include "cast/saves/migration.h"

#include "mind/soundness.h"

namespace gr::save {

Migration::Migration(Heap& heap, const Cast& cast, const Glossary& glossary, Report& report,
                     Backlog& backlog)
    : program_(cast.program()),
      entities_(cast.entities()),
      glossary_(glossary),
      report_(report),
      backlog_(backlog),
      now_(cast.now()),
      no_inputs_(heap),
      setting_{program_, entities_, no_inputs_, cast.setting().beat, cast.setting().trace},
      outbox_(heap),
      thinker_(heap, setting_, outbox_, 0),
      old_cells_(heap),
      kept_variables_(heap),
      lost_steps_(heap),
      restarts_(heap),
      dropped_starts_(heap),
      parts_(heap) {}

void Migration::begin(Value who, Mind& mind) {
    who_ = who;
    mind_ = &mind;
    restarts_.clear();
    dropped_starts_.clear();
}

std::string_view Migration::fit(Value who, const Character& character) {
    begin(who, character.mind);
    report_.concern(who, entities_.name_of(who));
    // What it was thinking about begins again, by the scripts as they are now.
    mind_->thoughts = {};
    if (!fit_tree()) return "its steps";
    if (!lay_out_frames()) return "its named values no longer fit";
    carry_variables();
    if (mind_->knowledge) fit_facts();
    if (mind_->agenda) fit_agenda();
    if (character.history) fit_history(*character.history);
    std::string_view problem = check_against(program_, *mind_);
    if (problem.empty() && character.history) problem = check_history(program_, *character.history);
    if (!problem.empty()) return problem;
    fit_inputs(character.inputs);

    thinker_.attend({mind_, who, kNone, character.seat.named, character.history});
    thinker_.set_time(now_);
    thinker_.reconsider();
    settle_variables();
    thinker_.recover_from_edit();
    start_what_is_new();
    backlog_.take(outbox_, 0, mind_->terms());

    // This has it check who still exists, and revise what it has announced.
    Array<Input>& inputs = character.inputs;
    inputs.push({.time = inputs.empty() ? now_ : std::min(now_, inputs[0].time),
                 .kind = Input::Kind::Departures});
    std::rotate(inputs.begin(), inputs.end() - 1, inputs.end());
    return {};
}

void Migration::dismiss(Value who, Mind& mind) {
    begin(who, mind);
    for (uint32_t id = 0; id < mind.nodes.size(); ++id) {
        if (const Loss* lost = loss(Shelf::Step, mind.nodes[id].step))
            take_back_action(static_cast<NodeId>(id), lost->name, lost->arity);
    }
    if (mind.agenda) {
        fit_forecasts(true);
        fit_sensors(true);
    }
    backlog_.take(outbox_, 0, mind.terms());
}

void Migration::fit_notices(Lazy<Knowledge>& published) {
    // Values are fitted as a mind's, so one is lent them.
    Mind holder(parts_.heap());
    std::swap(holder.knowledge, published);
    begin({}, holder);
    Facts& facts = holder.knowledge->facts;
    facts.for_each([&](Id row) {
        const Id field = facts[row].relation;
        Value value = facts.value(row);
        if (!loss(Shelf::Relation, field) && program_.relations[field].carriers != 0 &&
            fit(value, program_.relations[field].result)) {
            facts.set(row, value, 0, {});
        } else {
            facts.erase(row);
        }
    });
    std::swap(holder.knowledge, published);
    mind_ = nullptr;
}

std::span<Value> Migration::cells_at(uint32_t first, size_t count) {
    if (first + count > mind_->cells.size()) return {};
    return {mind_->cells.data() + first, count};
}

std::span<const Value> Migration::parts_of(Value key, uint32_t count) {
    parts_.grow_to(count);
    split_key(mind_->terms(), key, {parts_.data(), count});
    return {parts_.data(), count};
}

// The name may be one that the scripts no longer have, which the game knows all the same.
Output& Migration::emit(gr_output_kind kind, std::string_view name,
                        std::span<const Value> arguments) {
    const Symbol symbol = program_.symbols.find(name);
    Output& output = outbox_.add(arguments, {});
    output.kind = kind;
    output.name = symbol == kNone ? 0 : program_.names.of(symbol);
    if (output.name == 0) output.name = Names::spelled(name);
    output.time = now_;
    output.who = who_;
    return output;
}

void Migration::start_what_is_new() {
    for (const Id step_id : program_.roles[mind_->role].first_steps) {
        const Step& step = program_.steps[step_id];
        const bool again = std::ranges::count(restarts_, step_id) > 0;
        if (!again && std::ranges::binary_search(glossary_.role().starts, step.passage)) continue;
        if (!step.lasts() && is_believed_already(step)) continue;

        const std::string_view name =
            step.kind <= StepKind::Action ? name_of(program_.signature_of(step)) : "";
        const gr_place place = program_.place(step.place);
        if (!thinker_.start(step_id)) {
            report_.add(GR_CHANGE_DROPPED, name, place,
                        "could not start what is new here: ", thinker_.evaluator().fault().view());
            continue;
        }
        if (!step.lasts()) continue;
        const std::string_view* old =
            dropped_starts_.find([&](std::string_view each) { return each == name; });
        const bool restarted = again || old != nullptr;
        if (old) dropped_starts_.erase(old);
        const std::string_view quote = name.empty() ? "" : "'";
        report_.add(restarted ? GR_CHANGE_RESTARTED : GR_CHANGE_STARTED, name, place,
                    restarted ? "restarted " : "started ", quote,
                    name.empty() ? "a reaction" : name, quote,
                    restarted ? ": it has changed" : ": it is new, or has changed");
    }
    for (const std::string_view name : dropped_starts_) {
        const std::string_view quote = name.empty() ? "" : "'";
        report_.add(GR_CHANGE_DROPPED, name, program_.place(kNone), "dropped ", quote,
                    name.empty() ? "a reaction" : name, quote,
                    ": the role no longer starts with it");
    }
}

// What a character has come to believe counts for more than what it would now start out believing.
bool Migration::is_believed_already(const Step& step) {
    if (!mind_->knowledge ||
        thinker_.ask(step.routine, mind_->cells.data(), now_, false, nullptr) != Verdict::Yes) {
        return false;
    }
    const std::span<const Value> parts =
        thinker_.evaluator().results().first(program_.relations[step.target].arity());
    const Facts& facts = mind_->knowledge->facts;
    const Id row = facts.find(step.target, parts);
    return row != kNone && !facts[row].is_concluded();
}

}  // namespace gr::save
