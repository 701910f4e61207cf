// Putting a character's history into words.
#include "cast/why/explainer.h"

namespace gr {
namespace {

using Happened = Happening::Kind;

// Goals that each try many plans would otherwise give an answer too long to read.
constexpr uint32_t kMostPlans = 12;

}  // namespace

void Explainer::tell_causes(Id first, uint32_t depth) {
    const Happening* cause = recall(first);
    for (uint32_t told = 1; cause && told < History::kLongestChain;
         ++told, cause = recall(cause->cause))
        tell_cause(*cause, depth);
    if (cause) begin(GR_REASON_NOTHING, depth, kNone) << "What came before that has been forgotten";
}

void Explainer::tell_cause(const Happening& cause, uint32_t depth) {
    if (tell_backstage_cause(cause, depth)) return;
    // A step that an edit has removed is not remembered, but what it was part of may be.
    const bool by_game = cause.step == kNone &&
                         (cause.cause == kNone || recall(cause.cause)->kind >= Happened::Believed);
    const auto write_doer = [&]() -> TextBuilder& {
        return by_game ? out() << "The game" : write(who_);
    };
    switch (cause.kind) {
        case Happened::Given:
            begin(GR_REASON_ADDED, depth, cause) << "The game gave it that goal";
            break;
        case Happened::Spawned: begin(GR_REASON_SPAWNED, depth, cause) << "That was spawned"; break;
        case Happened::Started:
            begin(GR_REASON_STARTED, depth, cause)
                << "That is one of the goals that a "
                << program_.symbols[program_.roles[mind_.role].name] << " starts with";
            return;
        case Happened::Pursued:
            begin(GR_REASON_PURSUING, depth, cause) << "That was a step of ";
            write_call(cause) << ", pursued by ";
            write_plan(cause.plan);
            return;
        case Happened::Reacted: {
            begin(GR_REASON_REACTED, depth, cause) << "That is a reaction";
            const Step& step = program_.steps[cause.step == kNone ? kVacant : cause.step];
            if (step.kind == StepKind::Reaction) {
                out() << " to ";
                write_condition(step.routine);
            }
            out() << ", which fired";
            break;
        }
        case Happened::Won:
            begin(GR_REASON_CONFLICT, depth, cause) << "It gave way to ";
            cause.name.is_known() ? write_call(cause) : write(reason(Reason::Contingency));
            break;
        case Happened::Outscored:
            begin(GR_REASON_SCORE, depth, cause)
                << (cause.name.is_known() ? "It lost the lead to " : "It fell out of its contest");
            if (cause.name.is_known()) write(cause.name);
            break;
        case Happened::Went:
            begin(GR_REASON_STATE, depth, cause) << "It went there from '";
            write(cause.name) << "'";
            break;
        case Happened::Event:
            begin(GR_REASON_EVENT, depth, cause);
            (cause.value.is_known() ? write(cause.value) : write_doer())
                << (by_game ? " sent the event " : " raised the event ");
            write_call(cause);
            break;
        case Happened::Sensed:
        case Happened::Assigned:
            begin(GR_REASON_CHANGE, depth, cause);
            cause.kind == Happened::Sensed ? out() << "The sensor " : write_doer() << " set ";
            write_call(cause) << (cause.kind == Happened::Sensed ? " came to read " : " to ");
            write(cause.value);
            break;
        case Happened::Concluded:
        case Happened::Contradicted: return tell_reasoned(cause, depth);
        case Happened::Believed:
            begin(GR_REASON_CHANGE, depth, cause);
            if (by_game && cause.name.is_symbol() &&
                is_perceptual(program_.meaning(cause.name.id()).relation)) {
                out() << (cause.value.is_known() ? "It perceived " : "It lost ");
            } else if (cause.value.is_known()) {
                write_doer() << (by_game ? " told it that " : " came to believe that ");
            } else {
                write_doer() << (by_game ? " had it forget " : " forgot ");
            }
            write_call(cause);
            if (cause.value.is_known() && !cause.value.is_true())
                out() << " is ", write(cause.value);
            break;
        default: return;
    }
    write_time(" at ", cause.time);
}

void Explainer::tell_ending(const Happening& ending, uint32_t depth) {
    if (ending.kind == Happened::PlanFailed) return void(tell_verdict(ending, depth));
    if (ending.kind < Happened::Succeeded || ending.kind > Happened::Dropped) return;
    if (tell_backstage_ending(ending, depth)) return;
    told_endings_.push(&ending);
    begin(GR_REASON_ENDED, depth, ending);
    if (ending.kind == Happened::Succeeded && ending.step != kNone && is_state(ending.step)) {
        const Symbol state = program_.bodies[program_.steps[ending.step].target].state;
        out() << "It left the state '" << program_.symbols[state];
        return void(write_time("' at ", ending.time));
    }
    write_call(ending);
    write_time(ending.kind == Happened::Succeeded ? " succeeded at "
               : ending.kind == Happened::Dropped ? " was dropped at "
                                                  : " failed at ",
               ending.time);
    if (ending.kind == Happened::Exhausted) {
        out() << ", having no plan left to try";
        return tell_plans(ending, depth + 1);
    }
    if (ending.cause == kNone) write_reason(ending.value);
    if (ending.cause == kNone && ending.kind == Happened::Dropped && !ending.value.is_known())
        out() << ", by the game, by 'replacing' or by an edit";
    tell_what_led_to(ending, depth + 1);
}

void Explainer::tell_what_led_to(const Happening& ending, uint32_t depth) {
    const Happening* cause = recall(ending.cause);
    // A block that only passed on a failure, or the dropping of what was around it, adds nothing.
    while (cause && !cause->name.is_known() && cause->cause != kNone &&
           cause->kind < Happened::Chosen && recall(cause->cause)->kind < Happened::Chosen) {
        cause = recall(cause->cause);
    }
    if (!cause || depth > History::kLongestChain || answer_.size() > kMostReasons) return;
    if (cause->kind == Happened::False) {
        begin(GR_REASON_FALSE, depth, *cause) << "Its 'while' stopped holding: ";
        write_falsehood(*cause);
    } else if (cause->kind == Happened::True) {
        begin(GR_REASON_ENDED, depth, *cause) << "Its 'until' came true";
        const Id until =
            cause->step == kNone ? kNone : annotations_of(program_.steps[cause->step]).until;
        if (until != kNone) out() << ": ", write_condition(until);
        tell_causes(cause->cause, depth + 1);
    } else if (cause->kind == Happened::Won || cause->kind == Happened::Outscored) {
        tell_cause(*cause, depth);
        tell_causes(cause->cause, depth + 1);
    } else {
        tell_ending(*cause, depth);
    }
}

void Explainer::tell_plans(const Happening& ending, uint32_t depth) {
    if (ending.step == kNone || program_.steps[ending.step].kind != StepKind::Goal) return;
    const Goal& goal = program_.goals[program_.steps[ending.step].target];
    // Those that were tried say more than those that never applied, so they go first.
    uint32_t count = 0;
    for (const bool tried : {true, false}) {
        for (Id plan = goal.first_plan; plan < goal.first_plan + goal.plan_count; ++plan) {
            const Happening* verdict = latest(History::OfPlan, plan);
            // A later pursuit may have written over what this one found.
            if (!verdict || verdict->time > ending.time ||
                (verdict->kind == Happened::PlanFailed) != tried)
                continue;
            if (++count <= kMostPlans && depth <= History::kLongestChain &&
                answer_.size() <= kMostReasons)
                tell_verdict(*verdict, depth);
        }
    }
    if (count > kMostPlans)
        begin(GR_REASON_NOTHING, depth, kNone)
            << "It has " << count - kMostPlans << " more plans, which did no better";
}

// Returns false if nothing was wrong with the plan.
bool Explainer::tell_verdict(const Happening& verdict, uint32_t depth) {
    if (verdict.kind == Happened::PlanFailed && tell_backstage_ending(verdict, depth)) return true;
    switch (verdict.kind) {
        case Happened::False:
            begin(GR_REASON_FALSE, depth, verdict);
            write_time("A plan did not apply at ", verdict.time) << ": ";
            write_falsehood(verdict);
            return true;
        case Happened::CoolingDown:
            begin(GR_REASON_COOLING_DOWN, depth, verdict);
            write_time("A plan was cooling down at ", verdict.time);
            write_time(", until ", mind_.memo(Memo::PlanReadyAt, verdict.plan));
            return true;
        case Happened::Rated:
            begin(GR_REASON_SCORE, depth, verdict);
            write_time("At ", verdict.time) << " it passed over ";
            write_plan(verdict.plan) << ", whose utility was ";
            verdict.value.is_number() ? write_figure(verdict.value.as_number())
                                      : write(verdict.value);
            return true;
        case Happened::PlanFailed:
            begin(GR_REASON_PLAN_FAILED, depth, verdict);
            if (!verdict.name.is_known()) {
                write_time("A plan's condition was in error at ", verdict.time);
                return true;
            }
            out() << "A plan for ";
            write_call(verdict);
            write_time(verdict.value.is_known() ? " failed at " : " was edited at ", verdict.time);
            if (verdict.cause == kNone) write_reason(verdict.value);
            tell_what_led_to(verdict, depth + 1);
            return true;
        default: return false;
    }
}

}  // namespace gr
