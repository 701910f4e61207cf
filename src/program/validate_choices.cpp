// Contests, blends, states and the steps that steer a drift.
#include "program/validator.h"

namespace gr {

void Validator::check_contest(const Step& step, Site site) {
    use_values(step.routine, site, 1, Watched::Yes);
    const std::vector<Competitor>& competitors = at(program_.contests, step.target);
    if (failed_ || !require(!contests_taken_[step.target], "shares its competitors")) return;
    contests_taken_[step.target] = true;
    for (const Competitor& each : competitors) check_competitor(each, step.passage, site);
}

void Validator::check_competitor(const Competitor& competitor, Id passage, Site site) {
    check_symbol(competitor.text);
    check_symbol(competitor.truth_text);
    check_symbol(competitor.worth_text);
    check_symbol(competitor.patterns);
    check_place(competitor.place);
    if (competitor.matches != kNone) use_condition(competitor.matches, site, Watched::Yes);
    use_values(competitor.measures, site, measure::kCount, Watched::Yes);
    if (competitor.cooldown != kNone) use_values(competitor.cooldown, site, 1);

    const auto check_run = [&](Id id) {
        const Step& run = at(program_.steps, id);
        const Annotations& annotations = at(program_.annotations, run.annotations);
        require(run.lasts() && run.kind != StepKind::Reaction && run.duty == Duty::Awaited &&
                    !run.is_main_line && !annotations.persists_on_success &&
                    !annotations.persists_on_failure,
                "has a competitor that it cannot run");
        if (competitor.matches == kNone) return check_link(id, passage);
        check_inner(id, Passage::Kind::Spawn, passage);
        require(run.routine != kNone, "has a competitor with no arguments");
    };
    check_run(competitor.step);
    if (competitor.when_losing != kNone) check_run(competitor.when_losing);
}

void Validator::check_drift(const Step& step, Site site) {
    require(at(variable_roles_, step.target) == site.role &&
                at(program_.variables, step.target).drift == Drift::Steered,
            "steers what cannot be steered");
    use_values(step.routine, site, 2, Watched::Yes);
}

void Validator::check_blend(const Step& step, Site site) {
    use(step.routine, site, Watched::No);
    require(at(program_.routines, step.routine).results % objective::kCount == 1,
            "is not given the right number of values");
}

void Validator::check_go_to(const Step& step) {
    const std::vector<Id>& way = take_list(step.target);
    require(way.size() == 2, "goes to no state");
    for (const Id block : way) {
        require(at(program_.steps, block).kind == StepKind::Block, "goes to what is not a state");
        require(at(program_.steps, block).passage == step.passage, "goes out of its own passage");
    }
    if (!failed_) check_link(way[1], step.passage);
}

}  // namespace gr
