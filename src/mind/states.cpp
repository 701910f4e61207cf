// A `states` is a block that runs one of its own blocks after another, as `go to` directs.
#include "mind/thinker.h"

namespace gr {

void Thinker::enter_state(NodeId id, Symbol state) {
    touch_tree();
    if (!setting_.trace) return;
    emit(GR_STATE_ENTERED, 0, step_of(id).place, {}, Value::symbol(state)).depth = goals_around(id);
}

void Thinker::go_to_state(NodeId id, const Step& step) {
    const std::vector<Id>& way = program_.step_lists[step.target];
    NodeId state = id;
    while (node(state).parent != kNoNode && node(node(state).parent).step != way[0])
        state = node(state).parent;
    const NodeId machine = node(state).parent;
    if (machine == kNoNode || node(machine).phase != Phase::Running)
        return mind_->wake(id, Turn::First);
    if (chronicler_) chronicler_.went(way[0], node(state).step);
    node(machine).cursor = way[1];
    end_step(state, Outcome::Succeeded);
}

}  // namespace gr
