// Fitting what a character remembers: its variables, beliefs, agenda, inputs and history.
#include "belief/drift.h"
#include "cast/saves/migration.h"

namespace gr::save {
namespace {

Variable shape_of(const SavedVariable& saved) {
    Variable shape;
    shape.cell = saved.cell;
    shape.bounded = saved.bounded;
    shape.drift = saved.drift;
    return shape;
}

}  // namespace

void Migration::carry_variables() {
    kept_variables_.clear();
    for (const SavedVariable& saved : glossary_.role().variables) {
        if (const Loss* lost = loss(Shelf::Variable, saved.id)) {
            report_.add(GR_CHANGE_DROPPED, lost->name, program_.place(kNone),
                        "dropped the variable '", lost->name,
                        "': it is gone, or has other keys; if it was renamed, say so with 'was'");
            continue;
        }
        const Variable& variable = program_.variables[saved.id];
        if (program_.roles[mind_->role].find(variable.name).variable != saved.id ||
            saved.cell + shape_of(saved).cell_count() > old_cells_.size()) {
            continue;
        }
        if (Value value = old_cells_[saved.cell]; fit(value, variable.result)) {
            mind_->cells[variable.cell] = value;
            kept_variables_.push(saved);
        } else {
            report_.add(GR_CHANGE_RESET, name_of(variable), program_.place(variable.place),
                        "reset '", name_of(variable),
                        "': its value does not suit its type any more");
        }
    }
    std::ranges::sort(kept_variables_, {}, &SavedVariable::id);
}

void Migration::settle_variables() {
    const Role& role = program_.roles[mind_->role];
    for (const auto [id, routine] : role.initialisers) {
        const Variable& variable = program_.variables[id];
        const SavedVariable* saved =
            std::ranges::lower_bound(kept_variables_, id, {}, &SavedVariable::id);
        if (saved != kept_variables_.end() && saved->id == id) {
            if (variable.cell_count() > 1 || saved->drift != Drift::None)
                settle_variable(variable, routine, *saved);
            continue;
        }
        const std::string_view name = name_of(variable);
        if (!thinker_.initialise(variable, routine)) {
            mind_->cells[variable.cell] = {};
            make_still(variable);
            report_.add(GR_CHANGE_RESET, name, program_.place(variable.place), "left '", name,
                        "' unknown: ", thinker_.evaluator().fault().view());
        }
        const size_t position =
            std::ranges::find(role.parameter_variables, id) - role.parameter_variables.begin();
        if (position < role.arity() && !role.parameters[position].optional) {
            report_.add(GR_CHANGE_RESET, name, program_.place(variable.place),
                        "left the parameter '", name, "' unknown, until the game sets it");
        }
    }
    for (const Role::Initialiser& each : role.initialisers) {
        const Variable& variable = program_.variables[each.variable];
        if (variable.relation != kNone && mind_->knowledge) settle_half_lives(variable);
    }
}

// It keeps its value, and takes its bounds and drift from the scripts as they are now.
void Migration::settle_variable(const Variable& variable, Id routine, const SavedVariable& saved) {
    const Variable old = shape_of(saved);
    const std::span<Value> cells = cells_at(variable.cell, variable.cell_count());
    const std::span<const Value> old_cells(&old_cells_[old.cell], old.cell_count());
    const Value value = cells[0];
    const Random dice = mind_->random;
    const bool worked = thinker_.initialise(variable, routine);
    mind_->random = dice;

    const uint32_t time_cell = variable.drift_cell() - variable.cell;
    bool unchanged = variable.bounded == old.bounded && variable.drift == old.drift;
    const bool is_settled =
        variable.settings_print != 0 && variable.settings_print == saved.settings_print;
    // A step that is steering it goes on doing so.
    const uint32_t passing = variable.drift == Drift::Steered ? 3 : 1;
    for (uint32_t i = 1; i < cells.size() && worked && !is_settled; ++i)
        unchanged = unchanged && (i - time_cell < passing || cells[i] == old_cells[i]);
    if (unchanged) {
        std::ranges::copy(old_cells, cells.begin());
        cells[0] = value;
        return;
    }

    if (!worked) make_still(variable);
    const auto rebased = [&](Belief written) {
        return Belief{within_bounds(variable, mind_->cells.data(),
                                    value_at(now_, old, old_cells_.data(), written)),
                      now_};
    };
    cells[0] = rebased({value, written_value(old, old_cells_.data(), nullptr, {}).since}).value;
    if (variable.relation == kNone || !mind_->knowledge) return;
    Facts& facts = mind_->knowledge->facts;
    for (Id row = facts.first(variable.relation); row != kNone; row = facts.next(row))
        facts.set(row, rebased(written_in(facts, row)).value, now_, facts[row].basis);
}

// This comes when every variable is settled, since a half-life may read any of them.
void Migration::settle_half_lives(const Variable& variable) {
    Facts& facts = mind_->knowledge->facts;
    const Random dice = mind_->random;
    for (Id row = facts.first(variable.relation); row != kNone; row = facts.next(row)) {
        const Belief written = written_in(facts, row);
        const Value half_life = thinker_.half_life_of(variable, facts.key(row));
        if (half_life == written.half_life) continue;
        facts.set(row, value_at(now_, variable, mind_->cells.data(), written), now_, half_life);
    }
    mind_->random = dice;
}

// For a variable whose settings cannot be worked out.
void Migration::make_still(const Variable& variable) {
    std::ranges::fill(cells_at(variable.cell + 1, variable.cell_count() - 1), Value());
    if (variable.drift == Drift::None) return;
    const uint32_t end = variable.cell + variable.cell_count();
    std::ranges::fill(cells_at(variable.drift_cell(), end - variable.drift_cell()),
                      Value::number(0));
    mind_->cells[variable.drift_cell()] = Value::time(now_);
}

// Conclusions are kept, so that those that still hold never seem to have gone. They are all checked
// before the character next looks at anything.
void Migration::fit_facts() {
    Facts& facts = mind_->knowledge->facts;
    const Rulebook& book = program_.roles[mind_->role].rulebook;
    const auto is_ruled = [&](const Relation& relation) {
        const Id fact = program_.meaning(relation.name).relation;
        return !book.topic(fact).rules.empty();
    };
    Facts kept(parts_.heap());
    kept.last_rank = facts.last_rank;
    Array<Value> key(parts_.heap());
    uint32_t dropped = 0;
    facts.for_each([&](Id id) {
        Facts::Row row = facts[id];
        const Loss* lost = loss(Shelf::Relation, row.relation);
        const Relation* relation = lost ? nullptr : &program_.relations[row.relation];
        Value value = facts.value(id);
        key.clear();
        key.append(facts.key(id));
        if (loss(Shelf::Step, row.step())) row.basis = Value::index(kVacant);
        if (relation && fit_all(key, *relation) && fit(value, relation->result)) {
            if (const Id same = kept.find(row.relation, key); same != kNone) kept.erase(same);
            if (!row.is_concluded() || is_ruled(*relation))
                kept.add(row.relation, *relation, key, value, row.since, row.basis);
        } else if (!row.is_concluded() && (!lost || lost->form != Relation::Form::Variable)) {
            ++dropped;
        }
        if (facts.next(id) != kNone || dropped == 0) return;
        const std::string_view name = lost ? lost->name : name_of(*relation);
        report_.add(
            GR_CHANGE_DROPPED, name, program_.place(lost ? kNone : relation->place), "dropped ",
            dropped, dropped == 1 ? " value of '" : " values of '", name, "': ",
            lost ? "it is gone, or takes other arguments; if it was renamed, say so with 'was'"
                 : "its types have changed");
        dropped = 0;
    });
    facts = std::move(kept);
}

// One that is still needed comes on again when its condition is next looked at.
void Migration::fit_sensors(bool all_go) {
    Table<Sensor>& sensors = mind_->agenda->sensors;
    sensors.for_each([&](Id id) {
        const Table<Sensor>::Row row = sensors[id];
        const Loss* lost = loss(Shelf::Relation, row.relation);
        const Relation* relation = lost ? nullptr : &program_.relations[row.relation];
        Value key = row.key;
        if (!all_go && relation && fit_key(key, *relation) && key == row.key &&
            fit(sensors[id].payload.value, relation->result)) {
            return;
        }
        if (row.payload.switched_on) {
            emit(GR_SENSOR_OFF, lost ? lost->name : name_of(*relation),
                 parts_of(row.key, lost ? lost->arity : relation->arity()));
        }
        for (uint32_t node = 0; node < mind_->nodes.size(); ++node) {
            mind_->remove_notes_if(static_cast<NodeId>(node), [id](const Note& note) {
                return note.holds_sensor() && note.id == id;
            });
        }
        sensors.erase(id);
    });
}

void Migration::fit_forecasts(bool all_go) {
    mind_->agenda->forecasts.erase_if([&](const Forecast& forecast) {
        const Loss* lost = loss(Shelf::Step, forecast.step);
        if (!lost) return all_go;
        Output& output = emit(GR_ACTION_WITHDRAW, lost->name, parts_of(forecast.key, lost->arity));
        output.ticket = forecast.ticket;
        output.after = forecast.after;
        return true;
    });
}

void Migration::fit_agenda() {
    Agenda& agenda = *mind_->agenda.get();
    fit_forecasts(false);
    fit_sensors(false);
    agenda.standings.erase_if([this](const Standing& each) {
        return mind_->nodes[each.contest].kind != StepKind::Compete;
    });
    const auto fits_event = [&](Id event, Value& key) {
        return event != kNone && !loss(Shelf::Relation, event) &&
               fit_key(key, program_.relations[event]);
    };
    agenda.raised.erase_if(
        [&](Occurrence& raised) { return !fits_event(raised.event, raised.key); });
    for (uint32_t node = 0; node < mind_->nodes.size(); ++node) {
        mind_->remove_notes_if(static_cast<NodeId>(node), [&](Note& note) {
            if (note.kind == Note::Kind::FailedPlan) return loss(Shelf::Plan, note.id) != nullptr;
            return note.kind == Note::Kind::Missed && note.id != kNone &&
                   !fits_event(note.id, note.value);
        });
    }
    agenda.memos.for_each([&](Id row) {
        const bool of_plan = agenda.memos[row].relation == static_cast<Id>(Memo::PlanReadyAt);
        const Loss* lost = loss(of_plan ? Shelf::Plan : Shelf::Step, agenda.memos[row].key.id());
        if (!lost) return;
        if (agenda.memos[row].relation <= static_cast<Id>(Memo::PlanReadyAt) &&
            agenda.memos[row].payload > now_) {
            report_.add(GR_CHANGE_DROPPED, lost->name, program_.place(kNone), "ended a cooldown",
                        lost->name.empty() ? "" : " of '", lost->name,
                        lost->name.empty() ? "" : "'", ": what had it has changed, or is gone");
        }
        agenda.memos.erase(row);
    });
}

void Migration::fit_inputs(Array<Input>& inputs) {
    inputs.erase_if([this](Input& input) { return !fit_input(input); });
}

bool Migration::fit_input(Input& input) {
    using Kind = Input::Kind;
    if (input.kind == Kind::Done) {
        for (const Node& node : mind_->nodes) {
            if (node.kind != StepKind::Action || node.ticket() != input.id) continue;
            const Signature& action = program_.signature_of(program_.steps[node.step]);
            if (fit(input.value, action.result)) continue;
            input.value = {};
            report_.add(GR_CHANGE_DROPPED, name_of(action), program_.place(action.place),
                        "dropped a queued result of '", name_of(action), "': its type has changed");
        }
    }
    if (input.kind > Kind::DropGoal || input.id == kNone) return true;

    const Shelf shelf = input.kind >= Kind::AddGoal    ? Shelf::Goal
                        : input.kind == Kind::Variable ? Shelf::Variable
                                                       : Shelf::Relation;
    const Loss* lost = loss(shelf, input.id);
    const Signature* subject = nullptr;
    if (!lost) {
        subject = shelf == Shelf::Goal ? static_cast<const Signature*>(&program_.goals[input.id])
                  : shelf == Shelf::Variable
                      ? static_cast<const Signature*>(&program_.variables[input.id])
                      : &program_.relations[input.id];
        if (fit_key(input.key, *subject) &&
            (input.kind == Kind::Hearsay
                 ? fit_hearsay(input.value, subject->result)
                 : shelf == Shelf::Goal || fit(input.value, subject->result)))
            return true;
    }
    // A sensor's reading is asked for again if it is wanted.
    if (input.kind == Kind::Sensor) return false;
    const std::string_view name = lost ? lost->name : name_of(*subject);
    report_.add(GR_CHANGE_DROPPED, name, program_.place(lost ? kNone : subject->place),
                "dropped a queued input for '", name, "': it is gone, or takes other arguments");
    return false;
}

bool Migration::fit_hearsay(Value& told, Type type) {
    std::array<Value, 2> parts;
    split_key(&terms(), told, parts);
    const bool fits = fit(parts[0], type);
    told = make_key(terms(), parts);
    return fits && parts[1].is_entity();
}

void Migration::fit_history(History& history) {
    for (Happening& happening : history.happenings) {
        if (loss(Shelf::Step, happening.step)) happening.step = kNone;
        if (loss(Shelf::Plan, happening.plan)) happening.plan = kNone;
    }
    history.latest.for_each([&](Id row) {
        const bool of_plan = history.latest[row].relation == History::OfPlan;
        if (loss(of_plan ? Shelf::Plan : Shelf::Step, history.latest[row].key.id()))
            history.latest.erase(row);
    });
}

}  // namespace gr::save
