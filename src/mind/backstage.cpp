// What a mind leaves for the cast to pass on between beats.
#include "mind/thinker.h"

namespace gr {

Value Thinker::send(const Step& step, Value key, Value to) {
    const Relation& event = program_.relations[step.target];
    if (!to.is_entity()) {
        complaint() << "it is unknown whom to send '" << program_.symbols[event.name] << "' to";
        return report(step.place);
    }
    if (muted_) return {};
    if (++sent_ > limits::kQueued) {
        complaint() << limits::kQueued << " events have already been sent at this moment";
        report(step.place);
        return reason(Reason::RanAway);
    }
    post(to, step.target, key);
    if (setting_.trace)
        emit(GR_EVENT_RAISED, event.name, step.place, parts_of(key, event.arity()), to);
    return {};
}

void Thinker::post(Value to, Id event, Value key) {
    outbox_.posts.push({mind_->now, evaluator_.subject.self, to, event, outbox_.values.size()});
    outbox_.values.push(key);
}

}  // namespace gr
