// Scoring a contest's competitors, and finding which leads and for how long it is sure to. Nothing
// here changes the mind, so `why` can ask too. docs/choosing.md gives the formulas.
#include <cmath>

#include "base/limits.h"
#include "mind/thinker.h"

namespace gr {
namespace {

using State = Entrant::State;
using Range = Foresight::Range;

// Far from overflow, whatever time it is multiplied by.
constexpr double kLargestScore = 1e100;
// Rivals who tire faster than they revive would otherwise take ever shorter turns.
constexpr double kLeastInterest = 0.1;

bool is_modest(Value value) { return std::fabs(value.as_number()) <= kLargestScore; }

}  // namespace

std::span<const Entrant> Thinker::peek_at_contest(NodeId id, double& inhibition) {
    const Dependencies dependencies = evaluator_.dependencies;
    const uint64_t work = evaluator_.work;
    const uint64_t evaluations = evaluations_;
    const NodeId outer_watcher = std::exchange(watcher_, id);
    peeking_ = true;
    evaluator_.foresight.open(evaluator_.subject.now, setting_.beat);
    if (weigh_contest(id) != Verdict::Yes) entrants_.clear();
    peeking_ = false;
    watcher_ = outer_watcher;
    evaluator_.work = work;
    evaluations_ = evaluations;
    evaluator_.dependencies = dependencies;
    inhibition = inhibition_;
    return entrants_;
}

Verdict Thinker::weigh_contest(NodeId id) {
    const Step& step = step_of(id);
    entrants_.clear();
    Verdict verdict = evaluate(step.routine, node(id).frame);
    if (verdict == Verdict::Fault) return verdict;
    if (verdict == Verdict::Yes) {
        inhibition_ = evaluator_.results()[0].as_number();
        if (!(inhibition_ >= 1 && inhibition_ <= kLargestScore)) {
            complaint() << "an inhibition must be known, and at least 1";
            evaluator_.fault_place() = step.place;
            return Verdict::Fault;
        }
    }
    // One that is pending does not stop the rest, so that all the sensors come on together.
    for (Id index = 0; index < program_.contests[step.target].size(); ++index) {
        const Verdict each = weigh_competitor(id, index);
        if (each == Verdict::Fault) return each;
        if (each == Verdict::Pending) verdict = each;
    }
    if (verdict != Verdict::Yes) return verdict;
    choose_leader(id);
    foresee_contest(id);
    return verdict;
}

Verdict Thinker::weigh_competitor(NodeId id, Id index) {
    const Competitor& competitor = program_.contests[step_of(id).target][index];
    const Slot frame = node(id).frame;
    const uint32_t first = entrants_.size();
    Verdict verdict = Verdict::Yes;
    if (competitor.matches == kNone) {
        entrants_.push({{id, index}});
    } else {
        verdict = evaluate_all(competitor.matches, frame);
        if (verdict != Verdict::Yes) return verdict == Verdict::No ? Verdict::Yes : verdict;
        for (const Value key : evaluator_.matches()) {
            const Standing match{id, index, key};
            if (entrants_.find([&](const Entrant& other) { return other.is_for(match); })) continue;
            entrants_.push({match});
            evaluator_.work += entrants_.size() / 16;
            if (entrants_.size() <= limits::kEntrants) continue;
            complaint() << "more than " << limits::kEntrants << " would be competing here";
            evaluator_.fault_place() = competitor.place;
            return Verdict::Fault;
        }
    }
    for (uint32_t i = first; i < entrants_.size(); ++i) {
        lend(frame, competitor.matches, entrants_[i].key);
        const Verdict each = weigh_entrant(competitor, entrants_[i]);
        lend(frame, competitor.matches, {});
        if (each == Verdict::Fault) return each;
        if (each == Verdict::Pending) verdict = each;
    }
    return verdict;
}

void Thinker::lend(Slot frame, Id routine, Value key) {
    if (routine == kNone) return;
    const Routine& binder = program_.routines[routine];
    if (binder.results == 0) return;
    std::ranges::copy(parts_of(key, binder.results),
                      mind_->cells.data() + frame + binder.first_binding);
}

Verdict Thinker::weigh_entrant(const Competitor& competitor, Entrant& entrant) {
    const Standing* standing = find_standing(entrant);
    if (standing) static_cast<Standing&>(entrant) = *standing;
    evaluator_.foresight.gives_spreads = true;
    Verdict verdict = evaluate(competitor.measures, node(entrant.contest).frame);
    evaluator_.foresight.gives_spreads = false;
    ++evaluations_;
    if (verdict != Verdict::Yes) return verdict;

    std::array<Value, measure::kCount> measures;
    std::ranges::copy(evaluator_.results(), measures.begin());
    entrant.truth = measures[measure::kTruth].as_number();
    if (!competitor.is_activated) {
        if (!standing) entrant.level = {1, latest_beat()};
        verdict = appraise(competitor, entrant, measures);
    } else if (!activate(entrant, measures, standing == nullptr)) {
        verdict = Verdict::Fault;
        evaluator_.fault_place() = competitor.place;
    }

    // What is under way has its plan, and sees for itself when it is achieved.
    const Value plan = entrant.main.node == kNoNode ? measures[measure::kPlan] : Value::number(0);
    entrant.is_done |= competitor.once && plan.is_true();
    if (entrant.is_done) {
        entrant.state = State::Done;
    } else if (!plan.is_number()) {
        entrant.state = plan.is_true() ? State::Achieved : State::NoPlan;
    } else if (entrant.back_at > evaluator_.subject.now) {
        entrant.state = State::SittingOut;
    }
    return verdict;
}

// As in the paper, the truth on a beat counts on that beat, and a new layer has a cycle at once.
bool Thinker::activate(Entrant& entrant, std::span<const Value> measures, bool is_new) {
    Foresight& sight = evaluator_.foresight;
    if (sight.follows) {
        for (const Id& spread : sight.results) {
            if (&spread != &sight.results[measure::kPlan]) sight.require_still(spread);
        }
    }
    entrant.lowest = measures[measure::kLowest].as_number();
    entrant.highest = measures[measure::kHighest].as_number();
    const double rise = measures[measure::kRise].as_number();
    const double fall = measures[measure::kFall].as_number();
    if (!is_modest(measures[measure::kTruth]) ||
        !std::ranges::all_of(measures.subspan(measure::kLowest), is_modest)) {
        complaint() << "a bound or rate of this activation is unknown, or too large";
        return false;
    }
    if (entrant.lowest > entrant.highest || rise < 0 || fall < 0) {
        complaint() << (entrant.lowest > entrant.highest
                            ? "the range of this activation is the wrong way round"
                            : "this activation rises or falls at a negative rate");
        return false;
    }

    const Time beat = latest_beat();
    const double rate = std::clamp(entrant.truth, 0.0, 1.0) * rise - fall;
    if (is_new) entrant.level = {entrant.lowest, beat - setting_.beat, rate};
    entrant.level.set_rate(rate, beat == evaluator_.subject.now ? beat - setting_.beat : beat,
                           entrant.lowest, entrant.highest);
    entrant.score = entrant.level.at(beat, entrant.lowest, entrant.highest);
    return true;
}

Verdict Thinker::appraise(const Competitor& competitor, Entrant& entrant,
                          std::span<const Value> measures) {
    Foresight& sight = evaluator_.foresight;
    const auto spread_of = [&](uint32_t result) {
        return sight.follows ? sight.results[result] : kNone;
    };
    const auto add_to_spread = [&](uint32_t result, double present) {
        for (uint32_t i = 0; i < sight.clear; ++i) {
            const Range range = sight.range(spread_of(result), present, i);
            entrant.spread[i] = {entrant.spread[i].low + range.low,
                                 entrant.spread[i].high + range.high};
        }
    };
    const auto refuse = [&](std::string_view why) {
        complaint() << why;
        evaluator_.fault_place() = competitor.place;
        return Verdict::Fault;
    };
    if (competitor.bores) {
        const Value boring = measures[measure::kBoringAfter];
        const Value fresh = measures[measure::kFreshAfter];
        if (!boring.is_time() || !fresh.is_time() || boring.as_time() <= 0 || fresh.as_time() <= 0)
            return refuse("the time to get bored, or fresh, must be known and more than zero");
        sight.require_still(spread_of(measure::kBoringAfter));
        sight.require_still(spread_of(measure::kFreshAfter));
        entrant.tiring = -double{kSecond} / static_cast<double>(boring.as_time());
        entrant.reviving = double{kSecond} / static_cast<double>(fresh.as_time());
    }
    if (!measures[measure::kWorth].is_number()) {
        entrant.state = State::False;
        return Verdict::Yes;
    }
    entrant.worth = measures[measure::kWorth].as_number();
    add_to_spread(measure::kWorth, entrant.worth);

    Value utility = measures[measure::kPlan];
    uint32_t result = measure::kPlan;
    const NodeId run = entrant.main.node;
    if (const Id plan = run == kNoNode || node(run).kind != StepKind::Goal ? kNone : node(run).plan;
        plan != kNone) {
        utility = {};
        if (const Id routine = program_.plans[plan].utility; routine != kNone) {
            sight.gives_spreads = true;
            const Verdict verdict = evaluate(routine, node(run).own_frame);
            sight.gives_spreads = false;
            if (verdict != Verdict::Yes) return verdict;
            utility = evaluator_.results()[result = 0];
        }
    }
    if (utility.is_number()) add_to_spread(result, entrant.plan_utility = utility.as_number());

    const double interest = entrant.level.at(latest_beat(), 0, 1);
    entrant.score = (entrant.worth + entrant.plan_utility) * interest;
    if (!is_modest(Value::number(entrant.score)))
        return refuse("this is worth too much to compare");
    if (entrant.score <= 0) entrant.state = State::Worthless;
    // Or it would come back for a beat on every other beat.
    if (competitor.bores && interest == 0 && entrant.leads)
        entrant.back_at = evaluator_.subject.now + measures[measure::kFreshAfter].as_time();
    return Verdict::Yes;
}

void Thinker::choose_leader(NodeId id) {
    const Entrant* best = nullptr;
    const Entrant* incumbent = nullptr;
    for (const Entrant& each : entrants_) {
        if (each.state != State::Running) continue;
        if (each.leads) incumbent = &each;
        if (!best || each.score > best->score) best = &each;
    }
    if (incumbent && best->score <= resistance(incumbent->score, inhibition_)) best = incumbent;
    for (Entrant& each : entrants_) {
        each.leads = &each == best;
        if (!competitor_of(each).bores || competitor_of(each).is_activated) continue;
        if (const double interest = each.level.at(latest_beat(), 0, 1);
            &each == incumbent && !each.leads && interest < kLeastInterest) {
            each.state = State::SittingOut;
            each.back_at = evaluator_.subject.now +
                           static_cast<Time>((1 - interest) / each.reviving * kSecond);
        }
        const bool is_at_it = each.leads && !node(id).has(Node::Frozen);
        each.level.set_rate(is_at_it ? each.tiring : each.reviving, latest_beat(), 0, 1);
    }
}

void Thinker::foresee_contest(NodeId id) {
    Foresight& sight = evaluator_.foresight;
    const auto range_of = [&](const Entrant& each, uint32_t horizon) {
        const double now = each.level.at(latest_beat(), each.lowest, each.highest);
        const double then = each.level.at(sight.ends[horizon], each.lowest, each.highest);
        const Range level{std::min(now, then), std::max(now, then)};
        if (competitor_of(each).is_activated) return level;
        const auto [low, high] = each.spread[horizon];
        return Range{low * (low < 0 ? level.high : level.low),
                     high * (high < 0 ? level.low : level.high)};
    };
    const Entrant* leader = entrants_.find([](const Entrant& each) { return each.leads; });
    for (const Entrant& each : entrants_) {
        const bool is_waiting =
            each.leads ? each.main.node == kNoNode : each.when_losing.node == kNoNode;
        const Time ready = each.leads ? each.main.ready_at : each.when_losing.ready_at;
        for (const Time due :
             {each.back_at, is_waiting && !node(id).has(Node::Frozen) ? ready : 0}) {
            if (due > evaluator_.subject.now)
                evaluator_.dependencies.expires = std::min(evaluator_.dependencies.expires, due);
        }
        if (each.state > State::Worthless) continue;

        const Competitor& competitor = competitor_of(each);
        sight.require([&](uint32_t i) {
            const Range own = range_of(each, i);
            const bool stays_in = competitor.is_activated || own.low > 0;
            const bool stays_out = !competitor.is_activated && own.high <= 0;
            if (each.leads || stays_out) return stays_in || (stays_out && !each.leads);
            if (!leader || (competitor.when_losing != kNone && !stays_in)) return false;
            const Range theirs = range_of(*leader, i);
            const double least = theirs.low < 0 ? theirs.low : resistance(theirs.low, inhibition_);
            return own.high <= least;
        });
    }
}

}  // namespace gr
