// Passing on the game's calls, and answering what it and the troupes ask.
#include <cmath>

#include "cast/handle.h"
#include "cast/touring/handover.h"
#include "cast/touring/leg.h"

namespace gr {

gr_status Tour::tell(Modality by, Value who, std::string_view call) {
    if (status_) return check();
    tidy_scratch();
    Leg& leg = *absentees_[Entities::index_of(who)].leg;
    Bundle& orders = orders_for(leg);
    if (!by.is_a_sense || !is_in_real_time()) {
        orders.add(Order::Call, by).raw(call);
    } else if (!leg.meter.pass(by, call, leg.size, orders)) {
        return owner_.fail(GR_OVER_LIMIT, "the character's troupe is too far behind with '",
                           by.name, "'");
    }
    return GR_OK;
}

void Tour::tell_everyone(Call call, std::string_view spelt) {
    const bool is_seen =
        call == Call::SetAppearances || call == Call::RemoveAppearance || call == Call::Publish;
    for (const Lazy<Leg>& leg : legs_) {
        if (leg->has_begun && !status_)
            orders_for(*leg.get()).add(Order::Call, is_seen ? kAppearances : kControl).raw(spelt);
    }
}

void Tour::note_movements(std::span<const gr_appearance> appearances) {
    is_gathered_ = false;
    for (const Lazy<Leg>& leg : legs_) {
        if (!leg->has_begun) continue;
        for (const gr_appearance& each : appearances)
            leg->meter.note_movement(gr_entity_index(each.entity));
    }
}

Time Tour::stamp(Time at) const { return is_in_real_time() ? std::max(at, cast().now()) : at; }

Modality Tour::note_input(Value who, const Input& input) {
    if (input.kind == Input::Kind::Event)
        return modality_of(cast().program(), cast().program().relations[input.id]);
    if (input.kind == Input::Kind::Sensor) return kSensors;
    if (input.kind < Input::Kind::Started) return kCues;
    Array<Errand>& errands = absentee(Entities::index_of(who)).errands;
    Errand* errand = errands.find([&](const Errand& each) { return each.ticket == input.id; });
    if (errand && input.kind >= Input::Kind::Done) {
        errand->is_reported = true;
        if (errand->has_started) errands.erase(errand);
    }
    return kReports;
}

void Tour::note_errand(const Output& output) {
    if (output.kind > GR_ACTION_WITHDRAW || !leg_of(output.who)) return;
    Array<Errand>& errands = absentee(Entities::index_of(output.who)).errands;
    Errand* errand = errands.find([&](const Errand& each) { return each.ticket == output.ticket; });
    if (output.kind == GR_ACTION_CANCEL || output.kind == GR_ACTION_WITHDRAW ||
        (errand && errand->is_reported && output.kind == GR_ACTION_START)) {
        if (errand) errands.erase(errand);
        return;
    }
    const Id action = cast().program().meaning_of(output.name).action;
    if (action == kNone || cast().program().actions[action].result.is(Type::Base::Nothing)) return;
    if (!errand) errand = &errands.push({output.ticket, action});
    errand->has_started = output.kind == GR_ACTION_START;
}

const Action* Tour::action_of(Value who, Ticket ticket) const {
    for (const Errand& errand : absentees_[Entities::index_of(who)].errands) {
        if (errand.ticket == ticket) return &cast().program().actions[errand.action];
    }
    return nullptr;
}

Senses Tour::senses_on(Value who, Value what) {
    if (!std::exchange(wants_sensing_, true)) {
        for (const Lazy<Leg>& leg : legs_) {
            if (leg->has_begun) orders_for(*leg.get()).add(Order::TellSensing);
        }
    }
    if (!is_in_real_time()) flush(*leg_of(who));
    const Array<Sensed>& sensed = absentee(Entities::index_of(who)).sensed;
    const Sensed* found = std::ranges::lower_bound(sensed, what.handle(), {}, &Sensed::what);
    return found != sensed.end() && found->what == what.handle() ? found->senses : 0;
}

void Tour::tidy_scratch() {
    if (scratch_.knowledge && scratch_.knowledge->terms.wants_collecting())
        scratch_.knowledge->terms.sweep();
}

const gr_value* Tour::read_sensor(gr_entity who, gr_term sensor, gr_value& value) {
    const gr_cast_options& options = owner_.options;
    tidy_scratch();
    if (!options.read_sensor || !options.read_sensor(options.user, who, sensor, &value))
        return nullptr;
    // The troupe reports this as the game's mistake, as it would a value of the wrong type.
    if (!owner_.importer.value(value, {Type::Base::Any}, scratch()))
        value = {GR_NUMBER, {.number = NAN}};
    return &value;
}

gr_status Tour::answer_question(std::string_view question, gr_bytes& answer) {
    if (!is_receiving_) return owner_.fail(GR_WRONG_STATE, "the cast is not waiting for a troupe");
    question_.forget();
    question_.in = ByteReader(question);
    const auto who = question_.take<gr_entity>();
    const auto sensor = question_.take<gr_term>();
    const Program& program = cast().program();
    const Id id = program.meaning_of(sensor.name).relation;
    if (!question_.in.finished() || !owner_.exists(who) || id == kNone ||
        program.relations[id].form != Relation::Form::Sensor ||
        program.relations[id].arity() != sensor.count)
        return owner_.fail(GR_BAD_DATA, "a troupe's question is not about a character's sensor");
    gr_value value{};
    const gr_value* given = read_sensor(who, sensor, value);
    answer = bytes_of(spell(given));
    return GR_OK;
}

// In real time no mind can wait for read_sensor, so each switches its sensors on, as it would with
// none. The game's function then gives each its first value.
void Tour::answer_new_sensors() {
    if (!owner_.options.read_sensor) return;
    const Backlog& backlog = cast().backlog();
    for (const Output& output : backlog.outbox.outputs) {
        if (output.kind != GR_SENSOR_ON || !leg_of(output.who)) continue;
        exporter_.reset(cast(), &backlog.terms);
        const gr_term sensor{output.name, output.count,
                             exporter_.convert(backlog.outbox.arguments(output))};
        const gr_entity who{output.who.handle()};
        gr_value value{};
        const gr_value* given = read_sensor(who, sensor, value);
        if (owner_.recorder) CallWriter{owner_.enquirers[0]->answers}.put_all(who, given);
        if (given) tell(kSensors, Call::Sense, who, sensor, given, cast().now());
    }
}

}  // namespace gr
