#include "engine/stuck.h"

#include "cast/handle.h"

namespace engine_test {
namespace {

using gr::Node;

bool has_rival(const gr::Program& program, const gr::Mind& mind, const Node& node) {
    const gr::Rivalry& mine = program.rivalries[program.steps[node.step].rivalry];
    return std::ranges::any_of(mind.nodes, [&](const Node& other) {
        if (&other == &node || !other.has(Node::Holding)) return false;
        const gr::Rivalry& theirs = program.rivalries[program.steps[other.step].rivalry];
        return (mine.channels & theirs.channels) != 0 ||
               std::ranges::count(mine.rivals, theirs.name) > 0;
    });
}

bool has_a_future(const gr::Program& program, const gr::Mind& mind, const Node& node) {
    const auto has_child = [&](gr::Duty duty) {
        for (gr::NodeId id = node.first_child; id != gr::kNoNode;
             id = mind.nodes[id].next_sibling) {
            if (program.steps[mind.nodes[id].step].duty == duty) return true;
        }
        return false;
    };
    if (node.phase == gr::Phase::Free || node.has(Node::InQueue)) return true;
    if (node.has(Node::Benched)) {
        return std::ranges::any_of(mind.agenda->standings, [&](const gr::Standing& each) {
            return each.main.node == &node - mind.nodes.data();
        });
    }
    if (node.has(Node::Displaced) && program.steps[node.step].is_main_line) {
        return std::ranges::any_of(mind.nodes, [&](const Node& other) {
            return other.phase != gr::Phase::Free && other.parent == node.parent &&
                   program.steps[other.step].is_contingency && other.first_child != gr::kNoNode;
        });
    }
    if (node.has(Node::Displaced) || node.phase == gr::Phase::Queued)
        return has_rival(program, mind, node);
    if (node.has(Node::Frozen)) {
        return has_child(gr::Duty::OnResume) ||
               (node.parent == gr::kNoNode ? mind.is_avatar && !node.has(Node::Commanded)
                                           : mind.nodes[node.parent].has(Node::Frozen));
    }
    switch (node.phase) {
        case gr::Phase::Acting: return true;
        case gr::Phase::Resting: return node.has(Node::HasTimers);
        case gr::Phase::Fresh: return node.has(Node::Starved | Node::Undecided);
        case gr::Phase::Entering: return node.has(Node::Starved);
        case gr::Phase::Running:
            return node.kind == gr::StepKind::Wait || node.kind >= gr::StepKind::Compete ||
                   node.has(Node::Starved) || has_child(gr::Duty::Awaited);
        default: return node.first_child != gr::kNoNode;
    }
}

}  // namespace

std::string find_stuck_step(gr_cast& handle) {
    gr::Cast& cast = handle.core();
    for (gr::Id index = 0; index < cast.entities().index_limit(); ++index) {
        const gr::Mind& mind = cast.mind_of(cast.entities().at(index));
        if (mind.behind) continue;
        for (const Node& node : mind.nodes) {
            if (has_a_future(cast.program(), mind, node)) continue;
            return "line " +
                   std::to_string(
                       cast.program().place(cast.program().steps[node.step].place).line) +
                   ", phase " + std::to_string(static_cast<int>(node.phase)) + ", flags " +
                   std::to_string(node.flags);
        }
    }
    return "";
}

}  // namespace engine_test
