// A way out of a step is a gate if the site cannot be reached without it.
#include "cast/why/gates.h"

namespace gr {
namespace {

// The search is quadratic, and nobody reads a plan longer than this.
constexpr uint32_t kMostSteps = 2000;

template <typename Visit>
void for_each_successor(const Program& program, const Step& step, Visit visit) {
    if (step.kind == StepKind::Succeed || step.kind == StepKind::Fail) return;
    if (step.kind == StepKind::GoTo) return visit(program.step_lists[step.target][1]);
    visit(step.next);
    visit(step.otherwise);
    if (step.kind == StepKind::Compete) {
        for (const Competitor& each : program.contests[step.target]) {
            visit(each.step);
            visit(each.when_losing);
        }
    }
    if (step.kind == StepKind::Reaction || step.kind == StepKind::Spawn) visit(step.target);
    if (step.kind == StepKind::Together || step.kind == StepKind::Choose) {
        for (const Id each : program.step_lists[step.target]) visit(each);
    }
    if (step.kind != StepKind::Block) return;
    const Body& body = program.bodies[step.target];
    for (const Id each : {body.first, body.finally, body.on_resume}) visit(each);
}

}  // namespace

Array<Gate> find_gates(const Program& program, const Passage& passage, const Body& entry, Id site,
                       Heap& heap) {
    Array<bool> reached(heap);
    Array<Id> frontier(heap);
    const auto reaches_without = [&](Id from, Id to) {
        reached.clear();
        reached.grow_to(passage.step_count);
        const auto reach = [&](Id id) {
            const Id position = id - passage.first_step;
            if (position < reached.size() && !std::exchange(reached[position], true))
                frontier.push(id);
        };
        for (const Id each : {entry.first, entry.finally, entry.on_resume}) reach(each);
        while (!frontier.empty()) {
            const Id id = frontier.pop();
            for_each_successor(program, program.steps[id], [&](Id next) {
                if (id != from || next != to) reach(next);
            });
        }
        return reached[site - passage.first_step];
    };

    Array<Gate> gates(heap);
    if (passage.step_count > kMostSteps || !reaches_without(kNone, kNone)) return gates;
    for (Id id = passage.first_step; id < site; ++id) {
        const Step& step = program.steps[id];
        const bool forks = step.kind == StepKind::Branch || step.kind == StepKind::Some ||
                           step.kind == StepKind::Choose || step.kind == StepKind::Compete;
        if (!forks && step.kind != StepKind::Reaction) continue;
        for_each_successor(program, step, [&](Id next) {
            if (next != kNone && (forks || next == step.target) && !reaches_without(id, next))
                gates.push({id, next == step.otherwise});
        });
    }
    // A state's own step comes straight after those in it. It has its own account of the ways in.
    for (Id id = passage.first_step + passage.step_count; id-- > site;) {
        const Step& step = program.steps[id];
        if (step.kind != StepKind::Block || program.bodies[step.target].state == 0) continue;
        const Id first = program.bodies[step.target].first;
        if (first == kNone || first > site) continue;
        gates.erase_if([&](Gate gate) {
            const Step& other = program.steps[gate.step];
            return other.kind == StepKind::Reaction && other.target < first;
        });
        gates.push({id});
    }
    return gates;
}

}  // namespace gr
