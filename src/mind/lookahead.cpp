// Producing the next action early. The paper's Hap assumes that a nearly done action succeeds and
// runs on for real. Here a copy of the mind does that, and only the actions it starts are
// announced. So looking ahead has no effects, and a failure after all needs nothing undone.
#include "mind/thinker.h"

namespace gr {
namespace {

// Enough for any ordinary chain of goals. An endless loop is left for the real run to find.
constexpr uint64_t kImaginedWork = 10'000;

}  // namespace

void Thinker::look_ahead() {
    const Agenda& agenda = *mind_->agenda.get();
    if (agenda.nearly_done.empty() && agenda.forecasts.empty()) return;
    imagined_.clear();
    if (!agenda.nearly_done.empty()) {
        imagine_endings();
        hold_sensors_imagined();
    }
    publish_forecasts();
}

void Thinker::imagine_endings() {
    draft_.copy_from(*real_);
    draft_.agenda->forecasts.clear();
    mind_ = &draft_;
    muted_ = true;
    History* const history = chronicler_.history();
    chronicler_.attend(real_, nullptr);
    evaluator_.subject.random = &draft_.random;
    const Id inbox = std::exchange(inbox_, kNone);
    const uint64_t work_limit = work_limit_;
    work_limit_ = std::min(work_limit, evaluator_.work + kImaginedWork);
    work_at_rest_ = evaluator_.work;

    for (const Ticket ending : real_->agenda->nearly_done) {
        const Ticket last_before = draft_.last_ticket;
        take_report({.id = ending, .kind = Input::Kind::Done});
        while ((!out_of_budget() || delivering_.event != kNone) && tick()) {
        }
        // Tickets give the order in which the actions started.
        for (Ticket ticket = last_before; ticket != draft_.last_ticket;) {
            const NodeId id = find_action(++ticket);
            if (id == kNoNode) continue;
            imagined_.push({0, ending, node(id).step, key_of(arguments_of(id))});
        }
    }

    if (unsettled_) settle();
    work_limit_ = work_limit;
    inbox_ = inbox;
    mind_ = real_;
    muted_ = false;
    chronicler_.attend(real_, history);
    draft_has_facts_ = false;
    evaluator_.subject.random = &real_->random;
}

// Switches on the sensors that the copy was left waiting for, so that the next look gets further.
void Thinker::hold_sensors_imagined() {
    const Table<Sensor>& imagined = draft_.agenda->sensors;
    sensed_.clear();
    for (Id row = 0; row < imagined.id_limit(); ++row) {
        if (imagined[row].payload.holders > 0 && !imagined[row].payload.answered &&
            !program_.relations[imagined[row].relation].is_claim()) {
            sense(imagined[row].relation, imagined[row].key);
        }
    }
    hold_sensed(find_action(mind_->agenda->nearly_done.back()), Note::Kind::AheadSensor);
}

void Thinker::publish_forecasts() {
    Array<Forecast>& published = mind_->agenda->forecasts;
    // A forecast for the same step keeps its ticket, and is sent again only if it has changed.
    for (const Forecast& old : published) {
        Forecast* same = imagined_.find([&](const Forecast& fresh) {
            return fresh.ticket == 0 && fresh.step == old.step && fresh.after == old.after;
        });
        if (!same) {
            emit_forecast(GR_ACTION_WITHDRAW, old);
            continue;
        }
        same->ticket = old.ticket;
        if (same->key != old.key) emit_forecast(GR_ACTION_ANNOUNCE, *same);
    }
    for (Forecast& fresh : imagined_) {
        if (fresh.ticket != 0) continue;
        fresh.ticket = new_ticket();
        emit_forecast(GR_ACTION_ANNOUNCE, fresh);
    }
    published = imagined_;
}

void Thinker::emit_forecast(gr_output_kind kind, const Forecast& forecast) {
    const Step& step = program_.steps[forecast.step];
    const Action& action = program_.actions[step.target];
    Output& output = emit(kind, action.name, step.place, parts_of(forecast.key, action.arity()));
    output.ticket = forecast.ticket;
    output.after = forecast.after;
}

// An action that was announced starts under the ticket it was announced with.
Ticket Thinker::ticket_for(NodeId id) {
    Array<Forecast>& forecasts = mind_->agenda->forecasts;
    const Forecast* best = nullptr;
    for (const Forecast& forecast : forecasts) {
        if (forecast.step != node(id).step || find_action(forecast.after) != kNoNode) continue;
        if (!best || forecast.key == key_of(arguments_of(id))) best = &forecast;
    }
    if (!best) return new_ticket();
    const Ticket ticket = best->ticket;
    forecasts.erase(best);
    return ticket;
}

}  // namespace gr
