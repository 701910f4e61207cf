#pragma once

#include "base/copy_value.h"
#include "mind/messages.h"

namespace gr {

/// Outputs made between steps, such as the cancels for a despawn, kept to go out with the next.
/// They have terms of their own, because their minds may be gone by then.
struct Backlog {
    Outbox outbox;
    Terms terms;
    /// How many at the front were merely left unread when the cast was saved.
    uint32_t unread = 0;

    explicit Backlog(Heap& heap) : outbox(heap), terms(heap) {}

    void add(Output output, const Outbox& from, const Terms* its_terms) {
        const std::span<const Value> values(&from.values[output.first_value], output.count + 1);
        output.first_value = outbox.values.size();
        output.detached = true;
        outbox.outputs.push(output);
        for (const Value value : values)
            outbox.values.push(copy_value(value, its_terms, terms, outbox.values.heap()));
    }

    /// Takes all from `first` on out of another outbox.
    void take(Outbox& from, uint32_t first, const Terms* its_terms) {
        if (first == from.outputs.size()) return;
        for (uint32_t i = first; i < from.outputs.size(); ++i)
            add(from.outputs[i], from, its_terms);
        from.values.truncate(from.outputs[first].first_value);
        from.outputs.truncate(first);
    }

    template <typename Visitor>
    void visit(Visitor& visitor) {
        uint32_t count = outbox.outputs.size();
        visitor.count(count);
        visitor(unread);
        for (uint32_t i = 0; i < count; ++i) {
            if constexpr (Visitor::kReads) {
                if (visitor.failed()) return;
                outbox.outputs.push({.first_value = outbox.values.size(), .detached = true});
            }
            visit_output(visitor, outbox, outbox.outputs[i]);
        }
    }

    template <typename Visitor>
    static void visit_output(Visitor& visitor, Outbox& box, Output& output) {
        auto kind = static_cast<uint8_t>(output.kind);
        visitor(kind, output.name, output.ticket, output.after, output.priority, output.importance,
                output.time, output.who, output.count);
        if constexpr (Visitor::kReads) {
            if (kind > GR_STATE_ENTERED || !output.who.is_entity()) return visitor.fail();
            output.kind = static_cast<gr_output_kind>(kind);
            box.values.grow_to(output.first_value + output.count + 1);
        }
        for (uint32_t i = 0; i <= output.count; ++i) visitor(box.values[output.first_value + i]);
        // These are for people, and are not the same traced and untraced.
        if constexpr (!std::is_base_of_v<Hashing, Visitor>)
            visitor(Reference{Referent::Place, output.place}, output.depth);
    }
};

inline uint64_t hash_of_output(Outbox& outbox, Output& output, const Terms& terms) {
    Visitor<Hashing> hashing;
    hashing.terms = &terms;
    Backlog::visit_output(hashing, outbox, output);
    return scramble(hashing.hash);
}

}  // namespace gr
