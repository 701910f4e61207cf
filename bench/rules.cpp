// The join and closure workloads: rules keep their conclusions up to date while the facts are
// replaced one at a time. docs/performance.md gives both in full.
#include <algorithm>
#include <optional>
#include <set>

#include "embedded/closure_role.h"
#include "embedded/join_role.h"
#include "harness/meters.h"
#include "harness/numbers.h"
#include "rules/reasoner.h"
#include "workloads.h"

namespace bench {
namespace rules {
namespace {

using MakeReasoner = std::unique_ptr<Reasoner> (*)(const Theory&);

struct Inputs {
    std::vector<Fact> first;
    std::vector<Update> updates;
};

/// `draw(slot, retracted)` gives the next fact for a slot.
template <class Draw>
Inputs draw_inputs(Dice& dice, uint32_t slots, uint32_t updates, Draw draw) {
    Inputs inputs;
    for (uint32_t slot = 0; slot < slots; ++slot) inputs.first.push_back(draw(slot, std::nullopt));
    std::vector<Fact> held = inputs.first;
    for (uint32_t i = 0; i < updates; ++i) {
        const uint32_t slot = dice.below(slots);
        inputs.updates.push_back({slot, held[slot], draw(slot, held[slot])});
        held[slot] = inputs.updates.back().asserted;
    }
    return inputs;
}

Fact fact(uint8_t relation, uint32_t a, uint32_t b, uint32_t c = 0) {
    return {relation,
            {static_cast<uint16_t>(a), static_cast<uint16_t>(b), static_cast<uint16_t>(c)}};
}

struct Join {
    static Theory theory() {
        return {{{"at", 2}, {"wants", 2}, {"item", 3}, {"busy", 2}},
                "tempted",
                kJoinRole,
                {"(deftemplate at (slot person (type INTEGER)) (slot room (type INTEGER)))",
                 "(deftemplate wants (slot person (type INTEGER)) (slot sort (type INTEGER)))",
                 R"((deftemplate item (slot id (type INTEGER)) (slot room (type INTEGER))
                                      (slot sort (type INTEGER))))",
                 "(deftemplate busy (slot task (type INTEGER)) (slot person (type INTEGER)))",
                 "(deftemplate tempted (slot person (type INTEGER)) (slot room (type INTEGER)))",
                 R"((defrule tempt
                        (logical (at (person ?p) (room ?r)) (wants (person ?p) (sort ?k))
                                 (item (room ?r) (sort ?k)) (not (busy (person ?p))))
                        => (assert (tempted (person ?p) (room ?r)))))"}};
    }

    static Inputs inputs(Length length) {
        Dice dice(2);
        const auto draw = [&](uint32_t slot, std::optional<Fact> /*retracted*/) {
            if (slot < kPeople) return fact(At, slot, dice.below(kRooms));
            slot -= kPeople;
            if (slot < kPeople) return fact(Wants, slot, dice.below(kSorts));
            slot -= kPeople;
            if (slot >= kItems) return fact(Busy, slot - kItems, dice.below(kPeople));
            const uint32_t room = dice.below(kRooms);
            return fact(Item, slot, room, dice.below(kSorts));
        };
        return draw_inputs(dice, 2 * kPeople + kItems + kTasks,
                           length == Length::Full ? 100'000 : 1000, draw);
    }
};

struct Closure {
    static Theory theory() {
        return {{{"edge", 2}},
                "reach",
                kClosureRole,
                {"(deftemplate edge (slot from (type INTEGER)) (slot to (type INTEGER)))",
                 "(deftemplate reach (slot from (type INTEGER)) (slot to (type INTEGER)))",
                 R"((defrule directly (logical (edge (from ?x) (to ?y)))
                        => (assert (reach (from ?x) (to ?y)))))",
                 R"((defrule onwards (logical (edge (from ?x) (to ?y)) (reach (from ?y) (to ?z)))
                        => (assert (reach (from ?x) (to ?z)))))"}};
    }

    static Inputs inputs(Length length) {
        Dice dice(3);
        std::set<decltype(Fact::arguments)> present;
        const auto draw = [&](uint32_t /*slot*/, std::optional<Fact> retracted) {
            if (retracted) present.erase(retracted->arguments);
            for (;;) {
                const uint32_t x = dice.below(kNodes);
                const uint32_t y = dice.below(kNodes);
                const Fact edge = fact(0, std::min(x, y), std::max(x, y));
                if (x != y && present.insert(edge.arguments).second) return edge;
            }
        };
        return draw_inputs(dice, kEdges, length == Length::Full ? 10'000 : 100, draw);
    }
};

template <class Problem, MakeReasoner make_reasoner>
Measurement run(int /*batch*/, Length length) {
    const Inputs inputs = Problem::inputs(length);
    const std::unique_ptr<Reasoner> reasoner = make_reasoner(Problem::theory());

    const MemoryMeter memory;
    const int64_t began = cpu_nanoseconds();
    uint32_t count = reasoner->load(inputs.first);
    const int64_t loaded = cpu_nanoseconds();
    const int64_t bytes = memory.bytes_grown();

    uint32_t checksum = count;
    const int64_t resumed = cpu_nanoseconds();
    for (const Update& update : inputs.updates) {
        count = reasoner->update(update);
        checksum = fold(checksum, count);
    }
    const int64_t ended = cpu_nanoseconds();

    return {.answer = {count, checksum},
            .time = static_cast<double>(ended - resumed) / 1000 /
                    static_cast<double>(inputs.updates.size()),
            .setup = static_cast<double>(loaded - began) / 1000,
            .bytes = static_cast<double>(bytes)};
}

template <class Problem, MakeReasoner make_floor>
Workload workload(const char* name, const char* summary, Answer quick, Answer full) {
#ifdef GREENROOM_HAS_CLIPS
    constexpr auto kRunClips = run<Problem, make_clips_reasoner>;
#else
    constexpr auto kRunClips = nullptr;
#endif
    return {.name = name,
            .summary = summary,
            .parameter = "B",
            .time_unit = "us/update",
            .setup_unit = "us/load",
            .bytes_unit = "bytes",
            .yardstick = "clips",
            .variants = {{1, quick, full}},
            .engines = {{"greenroom", run<Problem, make_greenroom_reasoner>},
                        {"clips", kRunClips, "libclips-dev"},
                        {"floor", run<Problem, make_floor>}}};
}

}  // namespace
}  // namespace rules

Workload join_workload() {
    return rules::workload<rules::Join, rules::make_join_floor>(
        "join", "a join with a negation over 10,000 facts, settled after every B updates",
        {1170, 1727867788}, {1170, 1839900065});
}

Workload closure_workload() {
    return rules::workload<rules::Closure, rules::make_closure_floor>(
        "closure", "all that 3,000 edges connect, settled after every B updates",
        {37916, 1488705239}, {38946, 1491226536});
}

}  // namespace bench
