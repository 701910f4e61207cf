// What a goal tree has a hold on: channels, and times to come.
#include <cstring>

#include "cast/inspect/outline.h"
#include "cast/inspect/variables.h"

namespace gr {

// A goal may hold a channel too, and then the action that is using it for that goal says more.
NodeId Outline::holder_of(uint64_t channel) const {
    NodeId holder = kNoNode;
    const auto rank = [this](NodeId id) {
        return std::pair(node(id).phase == Phase::Acting, node(id).depth);
    };
    for_each_node([&](NodeId id) {
        if (!node(id).has(Node::Holding) || (channels_of(id) & channel) == 0) return;
        if (holder == kNoNode || rank(id) > rank(holder)) holder = id;
    });
    return holder;
}

void Outline::show_channels(Audience<gr_channel>& audience) {
    Array<const char*> waiting(heap_);
    for (size_t bit = 0; bit < program_.channels.size(); ++bit) {
        const uint64_t channel = uint64_t{1} << bit;
        const NodeId holder = holder_of(channel);
        out().clear();
        (holder == kNoNode ? out() : write_call(holder)).terminate();
        waiting.clear();
        if (holder != kNoNode && mind_.agenda) {
            for (const NodeId id : mind_.agenda->waiting) {
                if (id == holder || (channels_of(id) & channel) == 0) continue;
                write_call(id).terminate();
                waiting.push(nullptr);
            }
        }
        const char* first = out().c_str();
        const char* text = first;
        for (const char*& each : waiting) each = text += std::strlen(text) + 1;
        audience.show({program_.symbols[program_.channels[bit]].c_str(), first, waiting.data(),
                       waiting.size()});
    }
}

void Outline::show_timers(Audience<gr_timer>& audience) {
    out().clear();
    show_declared_timers(audience);
    for_each_node([&](NodeId id) {
        if (node(id).kind == StepKind::Goal) show_plans_timers(audience, id);
    });
    if (!mind_.agenda) return;
    for (const Timer& timer : mind_.agenda->timers) {
        const bool is_limit = timer.kind == Timer::Kind::Deadline;
        if ((!is_limit && timer.kind != Timer::Kind::Duration) || !is_shown(timer.node)) continue;
        write_name(timer.node);
        if (is_limit || node(timer.node).kind != StepKind::Wait)
            out() << (is_limit ? " within" : " for");
        show_timer(audience, step_of(timer.node).place, timer.paused ? kNever : timer.due,
                   timer.paused ? timer.due : 0);
    }
    show_cooldowns(audience);
}

// Its name has just been written.
void Outline::show_timer(Audience<gr_timer>& audience, Id place, Time due, Time left) {
    audience.show({out().c_str(), program_.place(place), due, left});
    out().clear();
}

void Outline::show_timer(Audience<gr_timer>& audience, Id place, Value timer) {
    const std::span<const Value> parts =
        mind_.terms() ? mind_.terms()->items(timer) : std::span<const Value>();
    const auto time_of = [&](TimerPart part, Time otherwise) {
        const auto at = static_cast<size_t>(part);
        return at < parts.size() && parts[at].is_time() ? parts[at].as_time() : otherwise;
    };
    show_timer(audience, place, time_of(TimerPart::Due, kNever), time_of(TimerPart::Left, 0));
}

void Outline::show_declared_timers(Audience<gr_timer>& audience) {
    for (const Role::Member& member : program_.roles[mind_.role].members) {
        if (member.variable == kNone) continue;
        const Variable& variable = program_.variables[member.variable];
        if (!variable.result.is(Type::Base::Timer)) continue;
        for_each_key(program_, mind_, variable, [&](Key key, Belief written) {
            write_call(Value::symbol(variable.name), key, !key.empty());
            show_timer(audience, variable.place, written.value);
        });
    }
}

// The program does not keep the names that a plan gives, so these go by their goal.
void Outline::show_plans_timers(Audience<gr_timer>& audience, NodeId goal) {
    const Id plan = node(goal).plan;
    const Id passage = plan == kNone ? kNone : program_.plans[plan].passage;
    if (passage == kNone || node(goal).phase != Phase::Running) return;
    const std::span<const Type> slots = program_.slots_of(passage);
    const std::span<const Step> steps(program_.steps.data() + program_.passages[passage].first_step,
                                      program_.passages[passage].step_count);
    for (size_t slot = program_.signature_of(step_of(goal)).arity(); slot < slots.size(); ++slot) {
        if (!slots[slot].is(Type::Base::Timer)) continue;
        const Value timer = mind_.cells[node(goal).own_frame + slot];
        const auto declared = std::ranges::find_if(steps, [slot](const Step& step) {
            return step.kind == StepKind::Let && step.slot == slot;
        });
        if (!timer.is_term() || declared == steps.end()) continue;
        out() << "a timer in ";
        write_call(goal);
        show_timer(audience, declared->place, timer);
    }
}

void Outline::show_cooldowns(Audience<gr_timer>& audience) {
    const Table<int64_t>& memos = mind_.agenda->memos;
    for (const Memo kind : {Memo::StepReadyAt, Memo::PlanReadyAt}) {
        for (Id row = memos.first(static_cast<Id>(kind)); row != kNone; row = memos[row].next) {
            if (memos[row].payload <= now_) continue;
            const Id id = memos[row].key.id();
            Id place = kNone;
            if (kind == Memo::PlanReadyAt) {
                const Id passage = program_.plans[id].passage;
                if (passage == kNone) continue;
                place = program_.plans[id].place;
                out() << "a plan for ";
                write(Value::symbol(program_.goals[program_.passages[passage].goal].name));
            } else {
                const Step& step = program_.steps[id];
                place = step.place;
                step.kind <= StepKind::Action
                    ? write(Value::symbol(program_.signature_of(step).name))
                : step.kind == StepKind::Reaction
                    ? (out() << "whenever ", write_clauses(step.routine))
                    : write_unnamed(step.kind);
            }
            out() << " cooldown";
            show_timer(audience, place, memos[row].payload, 0);
        }
    }
}

}  // namespace gr

gr_status gr_for_each_channel(gr_cast* cast, gr_entity who, gr_visit_channel visit, void* user) {
    return gr::show_to(cast, who, visit, user, [&](gr::Audience<gr_channel>& audience) {
        gr::TextBuilder scratch(cast->heap);
        gr::Outline(*cast, who, scratch).show_channels(audience);
    });
}

gr_status gr_for_each_timer(gr_cast* cast, gr_entity who, gr_visit_timer visit, void* user) {
    return gr::show_to(cast, who, visit, user, [&](gr::Audience<gr_timer>& audience) {
        gr::TextBuilder scratch(cast->heap);
        gr::Outline(*cast, who, scratch).show_timers(audience);
    });
}
