// Finding where in the scripts each of a profile's tallies of work belongs.
#include "cast/inspect/profiles.h"

namespace gr {
namespace {

class CostSheet {
public:
    CostSheet(Heap& heap, const Program& program, Profile& profile)
        : program_(program), profile_(profile), entries_(heap), name_(heap) {
        for (const Step& step : program.steps) enter_step(step);
        for (const Plan& plan : program.plans) enter_plan(plan);
        for (const Goal& goal : program.goals)
            enter_routine(GR_COST_WATCH, goal.achieved, goal.place, goal.name);
        for (const std::vector<Competitor>& contest : program.contests) {
            for (const Competitor& each : contest) {
                for (const Id routine : {each.matches, each.measures})
                    enter(GR_COST_SCORE, Profile::Routine, routine, each.place, each.text);
            }
        }
        for (const Role& role : program.roles) {
            for (const Rule& rule : role.rulebook.rules)
                enter(GR_COST_RULE, Profile::Rule, rule.place, rule.place, rule.text);
        }
    }

    void show(Audience<gr_cost>& audience) {
        const auto spot_of = [this](const Entry& each) {
            return std::pair(order_of_place(program_, each.place), each.kind);
        };
        std::ranges::sort(entries_, {}, [&](const Entry& each) {
            return std::tuple(spot_of(each), each.condition, each.name);
        });
        for (const Entry* next = entries_.begin(); next != entries_.end();) {
            const Entry& first = *next;
            gr_cost cost{first.kind, program_.place(first.place), name_of(first), 0, 0};
            for (; next != entries_.end() && spot_of(*next) == spot_of(first); ++next) {
                cost.evaluations += next->tally.count;
                cost.work += next->tally.work;
            }
            audience.show(cost);
        }
    }

private:
    struct Entry {
        gr_cost_kind kind = GR_COST_STEP;
        Id place = kNone;
        Profile::Tally tally;
        Symbol name = 0;
        /// A routine whose words stand for the name, if any.
        Id condition = kNone;
    };

    // Several steps may share a subject, so each tally is taken by the first.
    void enter(gr_cost_kind kind, Profile::Topic topic, Id subject, Id place, Symbol name,
               Id condition = kNone) {
        if (const Profile::Tally tally = profile_.take(topic, subject); tally.count > 0)
            entries_.push({kind, place, tally, name, condition});
    }

    void enter_routine(gr_cost_kind kind, Id routine, Id place, Symbol name) {
        if (routine == kNone) return;
        const std::span<const Clause> clauses = program_.clauses_of(routine);
        enter(kind, Profile::Routine, routine, clauses.empty() ? place : clauses[0].place, name,
              clauses.empty() ? kNone : routine);
    }

    void enter_step(const Step& step) {
        const Symbol name = step.kind <= StepKind::Action ? program_.signature_of(step).name : 0;
        const bool is_watched = step.kind == StepKind::Reaction || step.kind == StepKind::Drift;
        const bool is_score = step.kind == StepKind::Compete || step.kind == StepKind::Blend;
        enter_routine(is_watched ? GR_COST_WATCH
                      : is_score ? GR_COST_SCORE
                                 : GR_COST_STEP,
                      step.routine, step.place, name);
        const Annotations& notes = program_.annotations[step.annotations];
        for (const Id routine : {notes.until, notes.context})
            enter_routine(GR_COST_WATCH, routine, step.place, name);
        if (step.kind > StepKind::Action) return;
        enter(GR_COST_PROOF, Profile::Proof, step.place, step.place, name);
        enter(GR_COST_PLANNING, Profile::Planning, step.place, step.place, name);
        enter(GR_COST_ROUTE, Profile::Route, step.place, step.place, name);
        enter(GR_COST_SPEECH, Profile::Speech, step.place, step.place, name);
    }

    void enter_plan(const Plan& plan) {
        const Id goal = plan.passage == kNone ? kNone : program_.passages[plan.passage].goal;
        if (goal == kNone) return;
        const Symbol name = program_.goals[goal].name;
        for (const Id routine : {plan.applies, plan.utility})
            enter(GR_COST_PRECONDITION, Profile::Routine, routine, plan.place, name);
        enter_routine(GR_COST_WATCH, plan.context, plan.place, name);
    }

    const char* name_of(const Entry& entry) {
        if (entry.condition == kNone) return program_.symbols[entry.name].c_str();
        name_.clear();
        for (const Clause& clause : program_.clauses_of(entry.condition))
            name_ << (name_.view().empty() ? "" : " and ") << program_.symbols[clause.text];
        return name_.c_str();
    }

    const Program& program_;
    Profile& profile_;
    Array<Entry> entries_;
    TextBuilder name_;
};

}  // namespace
}  // namespace gr

gr_status gr_for_each_cost(gr_cast* cast, bool (*visit)(void* user, const gr_cost*), void* user) {
    return gr::show_profile(cast, visit, user, [cast](auto& audience, gr::Profile& profile) {
        gr::CostSheet(cast->heap, cast->core().program(), profile).show(audience);
    });
}
