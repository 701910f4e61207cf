// All that a mind has asked of its body: taking it back, and asking for it again.
#include "mind/thinker.h"

namespace gr {

void Thinker::retire(Time now) {
    mind_->now = now;
    for (uint32_t index = 0; index < mind_->nodes.size(); ++index) {
        const auto id = static_cast<NodeId>(index);
        if (node(id).phase == Phase::Queued) emit_about(id, GR_ACTION_WITHDRAW);
        if (node(id).phase != Phase::Acting) continue;
        if (const Input* ending = reported_ending(id)) {
            trace(id, ending->kind == Input::Kind::Done ? GR_ACTION_DONE : GR_ACTION_FAILED,
                  ending->value);
        } else {
            emit_about(id, GR_ACTION_CANCEL);
        }
    }
    emit_forecasts_and_sensors(GR_ACTION_WITHDRAW, GR_SENSOR_OFF);
}

void Thinker::resend(Time now) {
    // Being asked is no moment in the mind's life.
    const Time own_time = std::exchange(mind_->now, now);
    for (const Phase phase : {Phase::Acting, Phase::Queued}) {
        for (uint32_t index = 0; index < mind_->nodes.size(); ++index) {
            const auto id = static_cast<NodeId>(index);
            if (node(id).phase != phase || reported_ending(id)) continue;
            const NodeId obstacle = phase == Phase::Queued ? obstacle_to(id) : kNoNode;
            emit_about(id, phase == Phase::Acting ? GR_ACTION_START : GR_ACTION_ANNOUNCE, {},
                       obstacle == kNoNode ? 0 : node(obstacle).ticket());
        }
    }
    emit_forecasts_and_sensors(GR_ACTION_ANNOUNCE, GR_SENSOR_ON);
    mind_->now = own_time;
}

// To the body such an action is over, though the mind has yet to hear.
const Input* Thinker::reported_ending(NodeId id) {
    for (Id next = inbox_; next != kNone && setting_.inputs[next].time <= mind_->now;
         next = setting_.inputs[next].next) {
        const Input& input = setting_.inputs[next];
        if (input.kind >= Input::Kind::Done && input.id == node(id).ticket()) return &input;
    }
    return nullptr;
}

void Thinker::emit_forecasts_and_sensors(gr_output_kind for_forecast, gr_output_kind for_sensor) {
    if (!mind_->agenda) return;
    const Agenda& agenda = *mind_->agenda.get();
    for (const Forecast& forecast : agenda.forecasts) emit_forecast(for_forecast, forecast);
    for (Id row = 0; row < agenda.sensors.id_limit(); ++row) {
        if (agenda.sensors[row].payload.switched_on) emit_sensor(for_sensor, row);
    }
}

}  // namespace gr
