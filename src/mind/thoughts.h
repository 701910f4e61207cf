#pragma once

#include "mind/node.h"
#include "reason/job.h"

namespace gr {

/// A proof or a plan that an action's node has left for later.
struct Thought {
    NodeId node = kNoNode;
    uint64_t work_limit = 0;
    Time deadline = kNever;
    Time began = 0;
    /// With these, the job can be made again as it was.
    uint64_t work = 0;
    Array<Value> notes;
    Lazy<logic::Job> job;

    explicit Thought(Heap& heap) : notes(heap) {}

    template <typename Visitor>
    void visit(Visitor& visitor) {
        visitor(node, work_limit, deadline, began, work, notes);
    }
};

struct Thoughts {
    Array<Thought> unfinished;
    /// The latest beat in which it has thought, and how much.
    Time beat = 0;
    uint64_t spent = 0;

    explicit Thoughts(Heap& heap) : unfinished(heap) {}

    /// Null if it has none.
    Thought* of(NodeId id) {
        return unfinished.find([id](const Thought& each) { return each.node == id; });
    }

    template <typename Visitor>
    void visit(Visitor& visitor) {
        uint32_t count = unfinished.size();
        visitor(beat, spent);
        visitor.count(count);
        if constexpr (Visitor::kReads) {
            if (count > limits::kThoughts) return visitor.fail();
            while (unfinished.size() < count) unfinished.push(Thought(unfinished.heap()));
        }
        for (Thought& each : unfinished) visitor(each);
    }
};

}  // namespace gr
