// `interrupting`: a reaction whose runs suspend the rest of its block, as the winner of a conflict
// would, whatever their priorities.
#include "mind/thinker.h"

namespace gr {

NodeId Thinker::main_line_of(NodeId contingency) {
    NodeId id = node(contingency).next_sibling;
    while (id != kNoNode && node(id).step != step_of(contingency).next) id = node(id).next_sibling;
    return id;
}

NodeId Thinker::interrupter_of(NodeId main_line) {
    for (NodeId id = mind_->first_child(node(main_line).parent); id != main_line;
         id = node(id).next_sibling) {
        if (step_of(id).is_contingency && step_of(id).next == node(main_line).step)
            return node(id).first_child;
    }
    return kNoNode;
}

// A main line that is frozen already, or has yet to begin, looks for a run when its turn comes.
void Thinker::interrupt(NodeId contingency, NodeId run) {
    const NodeId line = main_line_of(contingency);
    if (line == kNoNode || !node(line).is_live() || node(contingency).has(Node::Frozen)) return;
    if (node(line).has(Node::Begun) && !node(line).has(Node::Displaced)) displace(line, run);
}

void Thinker::let_main_line_retry(NodeId contingency) {
    const NodeId line = main_line_of(contingency);
    if (line != kNoNode && node(line).has(Node::Displaced) && !node(line).has(Node::InQueue))
        mind_->enqueue(line, Turn::Last);
}

}  // namespace gr
