// Hosts guards.role as any game would: it queues what happened, steps the cast, and reads every
// output. The timing of actions is the host's job, and is counted against Greenroom.
#include "greenroom/greenroom.hpp"

#include <stdexcept>
#include <string>
#include <utility>

#include "embedded/guards_role.h"
#include "embedded/sleeper_role.h"
#include "guards/crowd.h"
#include "guards/timer_wheel.h"
#include "hosting.h"

namespace bench::guards {
namespace {

constexpr gr_time kTickLength = GR_SECOND / 60;

greenroom::Program compile_scripts() {
    return compile({script("guards", kGuardsRole), script("sleeper", kSleeperRole)});
}

class GreenroomCrowd final : public Crowd {
public:
    GreenroomCrowd(Ledger& ledger, uint32_t sleepers_each, SendOnTour send = {})
        : ledger_(ledger), sleepers_each_(sleepers_each), send_(std::move(send)) {
        for (uint32_t i = 0; i < kVariables; ++i) {
            const std::string name = {'v', static_cast<char>('0' + i)};
            variables_[i] = gr_find_name(program_.get(), name.c_str());
        }
    }

    void create(std::span<const Variables> first_values) override {
        cast_ = greenroom::make_cast(program_.get());
        if (send_) send_(cast());
        agents_.resize(kAgents);
        numbers_.resize(size_t{kAgents} * (sleepers_each_ + 1));
        reserve_agents_among_sleepers();

        for (uint32_t agent = 0; agent < kAgents; ++agent) {
            std::array<gr_argument, kVariables> arguments;
            for (uint32_t i = 0; i < kVariables; ++i) {
                arguments[i] = {variables_[i], greenroom::number(first_values[agent][i])};
            }
            const gr_entity entity = agents_[agent].entity;
            require(gr_spawn_reserved(cast(), entity, arguments.data(), kVariables));
            numbers_.at(gr_entity_index(entity)) = static_cast<uint16_t>(agent);
        }
    }

    void advance(uint32_t tick, std::span<const Write> writes) override {
        for (const Write& write : writes) {
            const gr_value value = greenroom::number(write.value);
            require(gr_set_variable(cast(), agents_[write.agent].entity,
                                    greenroom::term(variables_[write.variable]), &value, GR_NOW));
        }
        action_ends_.ring_due(tick, [&](uint16_t number) {
            Agent& agent = agents_[number];
            if (agent.ends_at != tick || agent.ticket == 0) return;
            require(gr_report(cast(), agent.entity, std::exchange(agent.ticket, 0), GR_DONE,
                              nullptr, GR_NOW));
        });
        require(gr_step(cast(), kTickLength, GR_UNLIMITED));
        while (const gr_output* output = gr_next_output(cast())) obey(*output, tick);
    }

private:
    struct Agent {
        gr_entity entity;
        gr_ticket ticket;  // Of its latest action, until that ends or is cancelled.
        uint32_t ends_at;
    };

    gr_cast* cast() const { return cast_.get(); }

    void require(gr_status status) const { bench::require(cast(), status); }

    // They are stepped until asleep before any agent has a mind to be stepped with them.
    void reserve_agents_among_sleepers() {
        const gr_name agent = gr_find_name(program_.get(), "Agent");
        const gr_name sleeper = gr_find_name(program_.get(), "Sleeper");
        for (Agent& each : agents_) {
            for (uint32_t i = 0; i < sleepers_each_; ++i) {
                gr_entity spawned{};
                require(gr_spawn(cast(), sleeper, nullptr, nullptr, 0, &spawned));
            }
            require(gr_reserve(cast(), agent, nullptr, &each.entity));
        }
        require(gr_step(cast(), 0, GR_UNLIMITED));
        while (const gr_output* output = gr_next_output(cast())) {
            if (output->kind == GR_OUTPUT_ERROR) throw std::runtime_error(output->text);
        }
    }

    void obey(const gr_output& output, uint32_t tick) {
        switch (output.kind) {
            case GR_ACTION_START: start(output, tick); break;
            case GR_ACTION_CANCEL: cancel(output); break;
            case GR_OUTPUT_ERROR: throw std::runtime_error(output.text);
            default: break;
        }
    }

    void start(const gr_output& work, uint32_t tick) {
        const uint16_t agent = numbers_[gr_entity_index(work.who)];
        const auto activity = static_cast<uint32_t>(work.term.arguments[0].as.number);
        const auto part = static_cast<uint32_t>(work.term.arguments[1].as.number);
        agents_[agent].ticket = work.ticket;
        agents_[agent].ends_at = tick + duration(agent, activity, part);
        action_ends_.set(agents_[agent].ends_at, agent);
        ledger_.record_start(agent, tick, activity, part);
    }

    void cancel(const gr_output& work) {
        gr_ticket& ticket = agents_[numbers_[gr_entity_index(work.who)]].ticket;
        if (ticket == work.ticket) ticket = 0;
    }

    Ledger& ledger_;
    uint32_t sleepers_each_;
    SendOnTour send_;
    greenroom::Program program_ = compile_scripts();
    std::array<gr_name, kVariables> variables_{};

    // These are filled by create, so that their memory is counted.
    greenroom::Cast cast_;
    std::vector<Agent> agents_;
    std::vector<uint16_t> numbers_;  // By entity index.
    TimerWheel<uint16_t> action_ends_;
};

}  // namespace

std::unique_ptr<Crowd> make_greenroom_crowd(Ledger& ledger) {
    return make_greenroom_crowd_among_sleepers(ledger, 0);
}

std::unique_ptr<Crowd> make_greenroom_crowd_on_tour(Ledger& ledger, const SendOnTour& send) {
    return std::make_unique<GreenroomCrowd>(ledger, 0, send);
}

std::unique_ptr<Crowd> make_greenroom_crowd_among_sleepers(Ledger& ledger, uint32_t sleepers_each) {
    return std::make_unique<GreenroomCrowd>(ledger, sleepers_each);
}

}  // namespace bench::guards
