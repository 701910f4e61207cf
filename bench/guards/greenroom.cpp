// Hosts guards.role as any game would: it queues what happened, steps the cast, and reads every
// output. The timing of actions is the host's job, and is counted against Greenroom.
#include "greenroom/greenroom.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "embedded/guards_role.h"
#include "guards/crowd.h"
#include "guards/timer_wheel.h"

namespace bench::guards {
namespace {

constexpr gr_time kTickLength = GR_SECOND / 60;

greenroom::Program compile_script() {
    const std::array sources{
        gr_source{"guards", "guards.role", kGuardsRole.data(), kGuardsRole.size()}};
    greenroom::Compiled compiled = greenroom::compile(sources);
    std::string complaints;
    for (size_t i = 0; const auto* found = gr_diagnostic_at(compiled.diagnostics.get(), i); ++i) {
        complaints += found->rendered;
    }
    if (!compiled.program || !complaints.empty()) throw std::runtime_error(complaints);
    return std::move(compiled.program);
}

class GreenroomCrowd final : public Crowd {
public:
    explicit GreenroomCrowd(Ledger& ledger) : ledger_(ledger) {
        for (uint32_t i = 0; i < kVariables; ++i) {
            const std::string name = {'v', static_cast<char>('0' + i)};
            variables_[i] = gr_find_name(program_.get(), name.c_str());
        }
    }

    void create(std::span<const Variables> first_values) override {
        cast_ = greenroom::make_cast(program_.get());
        entities_.reserve(kAgents);
        performing_.resize(kAgents);

        const gr_name role = gr_find_name(program_.get(), "Agent");
        for (const Variables& values : first_values) {
            std::array<gr_argument, kVariables> arguments;
            for (uint32_t i = 0; i < kVariables; ++i) {
                arguments[i] = {variables_[i], greenroom::number(values[i])};
            }
            gr_entity entity{};
            require(gr_spawn(cast(), role, nullptr, arguments.data(), kVariables, &entity));
            numbers_.resize(std::max<size_t>(numbers_.size(), gr_entity_index(entity) + 1));
            numbers_[gr_entity_index(entity)] = static_cast<uint32_t>(entities_.size());
            entities_.push_back(entity);
        }
    }

    void advance(uint32_t tick, std::span<const Write> writes) override {
        for (const Write& write : writes) {
            const gr_value value = greenroom::number(write.value);
            require(gr_set_variable(cast(), entities_[write.agent],
                                    greenroom::term(variables_[write.variable]), &value, GR_NOW));
        }
        action_ends_.ring_due(tick, [this](const ActionEnd& end) {
            if (performing_[end.agent] != end.ticket) return;
            require(gr_report(cast(), entities_[end.agent], end.ticket, GR_DONE, nullptr, GR_NOW));
        });
        require(gr_step(cast(), kTickLength, GR_UNLIMITED));
        while (const gr_output* output = gr_next_output(cast())) obey(*output, tick);
    }

private:
    struct ActionEnd {
        uint32_t agent;
        gr_ticket ticket;
    };

    gr_cast* cast() const { return cast_.get(); }

    void require(gr_status status) const {
        if (status != GR_OK) throw std::runtime_error(gr_last_error(cast()));
    }

    void obey(const gr_output& output, uint32_t tick) {
        switch (output.kind) {
            case GR_ACTION_START: start(output, tick); break;
            case GR_ACTION_CANCEL: cancel(output); break;
            case GR_ERROR: throw std::runtime_error(output.text);
            default: break;
        }
    }

    void start(const gr_output& work, uint32_t tick) {
        const uint32_t agent = numbers_[gr_entity_index(work.who)];
        const auto activity = static_cast<uint32_t>(work.term.arguments[0].as.number);
        const auto part = static_cast<uint32_t>(work.term.arguments[1].as.number);
        performing_[agent] = work.ticket;
        action_ends_.set(tick + duration(agent, activity, part), {agent, work.ticket});
        ledger_.record_start(agent, tick, activity, part);
    }

    void cancel(const gr_output& work) {
        gr_ticket& ticket = performing_[numbers_[gr_entity_index(work.who)]];
        if (ticket == work.ticket) ticket = 0;
    }

    Ledger& ledger_;
    greenroom::Program program_ = compile_script();
    std::array<gr_name, kVariables> variables_{};

    // These are filled by create, so that their memory is counted.
    greenroom::Cast cast_;
    std::vector<gr_entity> entities_;
    std::vector<uint32_t> numbers_;      // By entity index.
    std::vector<gr_ticket> performing_;  // For each agent: its latest action, unless cancelled.
    TimerWheel<ActionEnd> action_ends_;
};

}  // namespace

std::unique_ptr<Crowd> make_greenroom_crowd(Ledger& ledger) {
    return std::make_unique<GreenroomCrowd>(ledger);
}

}  // namespace bench::guards
