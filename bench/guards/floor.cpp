// The workload written by hand and for nothing else: about the least that it can cost. An agent
// is looked at only when it is written to or its action ends.
#include <bit>

#include "guards/crowd.h"
#include "guards/timer_wheel.h"

namespace bench::guards {
namespace {

// Tests every guard without a branch, since on random values a branch is often mispredicted.
uint32_t best_activity(const Variables& variables) {
    uint32_t open = 1U << kIdle;
    for (uint32_t activity = 0; activity < kIdle; ++activity) {
        const uint32_t high = variables[activity] >= kHigh;
        const uint32_t low = variables[partner_of(activity)] < kLow;
        open |= (high & low) << activity;
    }
    return std::countr_zero(open);
}

class FloorCrowd final : public Crowd {
public:
    explicit FloorCrowd(Ledger& ledger) : ledger_(ledger) {}

    void create(std::span<const Variables> first_values) override {
        agents_.reserve(first_values.size());
        for (const Variables& variables : first_values) agents_.push_back({variables});
    }

    void advance(uint32_t tick, std::span<const Write> writes) override {
        for (const Write& write : writes) {
            agents_[write.agent].variables[write.variable] = write.value;
        }
        if (tick == 1) {
            for (uint32_t index = 0; index < agents_.size(); ++index) reconsider(index, tick);
        } else {
            for (const Write& write : writes) reconsider(write.agent, tick);
        }
        action_ends_.ring_due(tick, [&](uint32_t index) {
            const Agent& agent = agents_[index];
            if (agent.ends_at == tick)
                start(index, tick, agent.activity, (agent.part + 1) % kParts);
        });
    }

private:
    struct Agent {
        Variables variables;
        uint32_t ends_at = 0;
        uint16_t activity = kActivities;  // None, at first.
        uint16_t part = 0;
    };

    void reconsider(uint32_t index, uint32_t tick) {
        const uint32_t best = best_activity(agents_[index].variables);
        if (best != agents_[index].activity) start(index, tick, best, 0);
    }

    void start(uint32_t index, uint32_t tick, uint32_t activity, uint32_t part) {
        Agent& agent = agents_[index];
        agent.activity = static_cast<uint16_t>(activity);
        agent.part = static_cast<uint16_t>(part);
        agent.ends_at = tick + duration(index, activity, part);
        action_ends_.set(agent.ends_at, index);
        ledger_.record_start(index, tick, activity, part);
    }

    Ledger& ledger_;
    std::vector<Agent> agents_;
    TimerWheel<uint32_t> action_ends_;
};

}  // namespace

std::unique_ptr<Crowd> make_floor_crowd(Ledger& ledger) {
    return std::make_unique<FloorCrowd>(ledger);
}

}  // namespace bench::guards
