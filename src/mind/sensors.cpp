// Selective sensing. A sensor is on while a note holds it. The host hears of changes at the end of
// a moment, so one that is let go and taken up again at once stays on.
#include "base/limits.h"
#include "mind/thinker.h"

namespace gr {

Situation::Reading Thinker::sense(Id sensor, Value key) {
    const auto probe = [&] {
        return setting_.probe ? setting_.probe->read(lane_, evaluator_.subject.self, sensor, key)
                              : std::nullopt;
    };
    if (witness_) return {probe(), 0};

    Agenda& agenda = mind_->need_agenda();
    Id row = agenda.sensors.find(sensor, key);
    const bool is_claim = program_.relations[sensor].is_claim();
    // Whoever lets go of a claim goes to the back of the queue, however soon they want it again.
    if (row == kNone || (is_claim && agenda.sensors[row].payload.holders == 0)) {
        if (peeking_) return {std::nullopt, 0};
        if (row == kNone && agenda.sensors.size() == limits::kSensors) return {};
        row = agenda.sensors.find_or_add(sensor, key);
        const std::optional<Value> value = is_claim ? std::nullopt : probe();
        agenda.sensors[row].payload = {
            .value = is_claim ? Value::time(mind_->now) : value.value_or(Value()),
            .answered = value.has_value()};
        agenda.sensors_changed = true;
    }
    if (!peeking_ && std::ranges::find(sensed_, row) == sensed_.end()) sensed_.push(row);
    const Sensor& reading = agenda.sensors[row].payload;
    return {reading.answered ? std::optional(reading.value) : std::nullopt, row};
}

// A step that is tried again must draw the same random numbers, or it might ask for a different
// sensor each time.
void Thinker::reuse_dice(NodeId id) {
    const Note* note = mind_->find_note(id, Note::Kind::Dice);
    if (!note) return;
    reused_dice_ = dice_ = {static_cast<uint64_t>(note->number)};
    evaluator_.subject.random = &reused_dice_;
}

void Thinker::settle_attempt(NodeId id, bool pending) {
    evaluator_.subject.random = &mind_->random;
    mind_->remove_notes(id, Note::Kind::Dice);
    if (!pending) return mind_->remove_notes(id, Note::Kind::StepSensor);
    node(id).set(Node::Starved);
    hold_sensed(id, Note::Kind::StepSensor);
    mind_->add_note(
        {.node = id, .kind = Note::Kind::Dice, .number = static_cast<int64_t>(dice_.state)});
}

void Thinker::hold_sensed(NodeId id, Note::Kind kind) {
    for (const Id row : sensed_) {
        if (!mind_->find_note(id, kind, row)) mind_->add_note({id, kind, row});
    }
}

void Thinker::take_reading(const Input& input) {
    const Id row = mind_->agenda ? mind_->agenda->sensors.find(input.id, input.key) : kNone;
    if (row == kNone) return;
    Sensor& sensor = mind_->agenda->sensors[row].payload;
    const bool first = !std::exchange(sensor.answered, true);
    if (std::exchange(sensor.value, input.value) == input.value && !first) return;
    mind_->touch(reads_of(read_bit::sensor(row)));
    if (chronicler_)
        chronicler_.changed(Happening::Kind::Sensed, program_.relations[input.id], input.key,
                            input.value);
    if (first) feed_starved(row);
}

// Wakes the steps that wait for this sensor, or with kNone, for any.
void Thinker::feed_starved(Id row) {
    if (!mind_->agenda) return;
    for (const Note& note : mind_->agenda->notes) {
        if (note.kind == Note::Kind::StepSensor && (row == kNone || note.id == row) &&
            node(note.node).has(Node::Starved)) {
            mind_->wake(note.node, Turn::Last);
        }
    }
}

void Thinker::switch_sensors() {
    Table<Sensor>& sensors = mind_->agenda->sensors;
    mind_->agenda->sensors_changed = false;
    for (Id row = 0; row < sensors.id_limit(); ++row) {
        if (sensors[row].relation == kNone) continue;
        Sensor& sensor = sensors[row].payload;
        const bool is_claim = program_.relations[sensors[row].relation].is_claim();
        if (is_claim && (sensor.holders == 0 || !sensor.answered)) post({}, kNone, {});
        if (sensor.holders == 0) {
            if (sensor.switched_on) emit_sensor(GR_SENSOR_OFF, row);
            sensors.erase(row);
        } else if (!is_claim && !std::exchange(sensor.switched_on, true)) {
            emit_sensor(GR_SENSOR_ON, row);
        }
    }
}

void Thinker::emit_sensor(gr_output_kind kind, Id row) {
    const auto& sensor = mind_->agenda->sensors[row];
    const Relation& relation = program_.relations[sensor.relation];
    emit(kind, relation.name, kNone, parts_of(sensor.key, relation.arity()));
}

}  // namespace gr
