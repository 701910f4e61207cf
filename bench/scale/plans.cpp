// What a decision costs as a role learns more. Every plan is used, as often as any other, so a
// larger role also has more to keep in the processor's caches.
#include <fmt/core.h>

#include <string>
#include <vector>

#include "harness/meters.h"
#include "harness/numbers.h"
#include "hosting.h"
#include "scale/comparisons.h"

namespace bench::scale {
namespace {

constexpr uint32_t kSeed = 6;
constexpr uint32_t kMinds = 1000;
constexpr uint32_t kPlansPerGoal = 10;
constexpr uint32_t kQuickTicks = 20;
constexpr uint32_t kFullTicks = 2000;
constexpr gr_time kTickLength = GR_SECOND / 60;

std::string goal_name(uint32_t goal) { return fmt::format("task_{}", goal); }

std::string write_script(uint32_t plans) {
    std::string text = "action work(plan: Number)\nrole Worker:\n";
    for (uint32_t plan = 0; plan < plans; ++plan) {
        text += fmt::format("    to {}(situation: Number) if situation == {}: work({})\n",
                            goal_name(plan / kPlansPerGoal), plan % kPlansPerGoal, plan);
    }
    return text;
}

class Workers {
public:
    explicit Workers(uint32_t plans) : program_(compile({script("plans", write_script(plans))})) {
        for (uint32_t goal = 0; goal < plans / kPlansPerGoal; ++goal) {
            goals_.push_back(gr_find_name(program_.get(), goal_name(goal).c_str()));
        }
        const gr_name role = gr_find_name(program_.get(), "Worker");
        for (gr_entity& mind : minds_) {
            require(cast(), gr_spawn(cast(), role, nullptr, nullptr, 0, &mind));
        }
    }

    /// Gives each mind the goal and situation that call for its entry in `plans`.
    void decide(std::span<const uint32_t> plans) {
        for (uint32_t i = 0; i < kMinds; ++i) {
            const gr_value situation = greenroom::number(plans[i] % kPlansPerGoal);
            const gr_term goal{goals_[plans[i] / kPlansPerGoal], 1, &situation};
            require(cast(), gr_add_goal(cast(), minds_[i], goal, 0, 0, GR_NOW));
        }
        require(cast(), gr_step(cast(), kTickLength, GR_UNLIMITED));

        // Outputs of the same time come in the order of their characters.
        for (const uint32_t plan : plans) {
            const gr_output* work = gr_next_output(cast());
            if (!work || work->kind != GR_ACTION_START ||
                work->term.arguments[0].as.number != plan) {
                throw std::runtime_error(fmt::format("plan {} was not chosen", plan));
            }
            require(cast(), gr_report(cast(), work->who, work->ticket, GR_DONE, nullptr, GR_NOW));
            const auto chosen = static_cast<uint32_t>(work->term.arguments[0].as.number);
            answer_ = {answer_.count + 1,
                       fold(static_cast<uint32_t>(answer_.checksum), chosen % kPlansPerGoal)};
        }
        // The goals end before the next are given, or one would merge with an identical successor.
        require(cast(), gr_step(cast(), 0, GR_UNLIMITED));
    }

    Answer answer() const { return answer_; }

private:
    gr_cast* cast() const { return cast_.get(); }

    greenroom::Program program_;
    greenroom::Cast cast_ = greenroom::make_cast(program_.get());
    std::vector<gr_name> goals_;
    std::vector<gr_entity> minds_ = std::vector<gr_entity>(kMinds);
    Answer answer_;
};

}  // namespace

Measurement decide_among(int plans, Length length) {
    std::vector<uint32_t> wanted(size_t{kMinds} *
                                 (length == Length::Full ? kFullTicks : kQuickTicks));
    Dice dice(kSeed);
    for (uint32_t& plan : wanted) plan = dice.below(kMostPlans) % plans;
    Workers workers(plans);

    const int64_t began = cpu_nanoseconds();
    for (size_t first = 0; first < wanted.size(); first += kMinds) {
        workers.decide(std::span(wanted).subspan(first, kMinds));
    }
    const auto spent = static_cast<double>(cpu_nanoseconds() - began);
    return {.answer = workers.answer(), .time = spent / static_cast<double>(wanted.size())};
}

}  // namespace bench::scale
