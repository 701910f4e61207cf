// The lumber workload: Jack finds his plan, from nothing, again and again.
#include <array>

#include "embedded/lumber_role.h"
#include "harness/meters.h"
#include "harness/numbers.h"
#include "hosting.h"
#include "workloads.h"

namespace bench {
namespace {

constexpr int kLumberPlans = 1000;

Measurement plan_for_lumber(int plans, Length length) {
    if (length == Length::Quick) plans /= 100;
    const greenroom::Program program = compile({script("lumber", kLumberRole)});
    const greenroom::Cast owner = greenroom::make_cast(program.get());
    gr_cast* cast = owner.get();
    const auto name = [&](const char* text) { return gr_find_name(program.get(), text); };
    const auto spawn = [&](const char* kind) {
        gr_entity entity{};
        require(cast, gr_spawn(cast, name(kind), nullptr, nullptr, 0, &entity));
        return greenroom::entity(entity);
    };
    const gr_entity jack = spawn("Woodsman").as.entity;
    const std::array things{spawn("Axe"), spawn("Woodsman"), spawn("Lumber")};
    require(cast, gr_add_goal(cast, jack, greenroom::term(name("know"), things), 0, 0, GR_NOW));
    require(cast, gr_step(cast, GR_SECOND, GR_UNLIMITED));

    const gr_term woken = greenroom::term(name("woken"));
    Answer answer;
    const int64_t began = cpu_nanoseconds();
    for (int i = 0; i < plans; ++i) {
        require(cast, gr_notify(cast, jack, woken, GR_NOW));
        require(cast, gr_step(cast, GR_SECOND, GR_UNLIMITED));
        gr_ticket ticket = 0;
        while (const gr_output* output = gr_next_output(cast)) {
            if (output->kind == GR_OUTPUT_ERROR) throw std::runtime_error(output->text);
            if (output->kind != GR_ACTION_START) continue;
            ticket = output->ticket;
            ++answer.count;
            answer.checksum += static_cast<int64_t>(output->term.arguments[0].as.number);
        }
        require(cast, gr_report(cast, jack, ticket, GR_DONE, nullptr, GR_NOW));
    }
    return {.answer = answer,
            .time = static_cast<double>(cpu_nanoseconds() - began) / 1000 / plans};
}

}  // namespace

Workload lumber_workload() {
    return {.name = "lumber",
            .summary = "Jack's plan to buy the axe and fell a tree, found n times over",
            .parameter = "n",
            .time_unit = "us/plan",
            .setup_unit = "-",
            .bytes_unit = "-",
            .yardstick = "greenroom",
            .variants = {{kLumberPlans, {10, 20}, {kLumberPlans, 2 * kLumberPlans}}},
            .engines = {{"greenroom", plan_for_lumber}}};
}

}  // namespace bench
