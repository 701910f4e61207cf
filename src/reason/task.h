// A planning problem with no variables left in it.
#pragma once

#include "belief/formulas.h"
#include "reason/index.h"

namespace gr::logic {

struct Task {
    /// Something that has a value: a fact, what another believes, or the time.
    struct Subject {
        Value term;
        Value initial;
        Id first_condition = kNone;
        bool is_changeable = false;
        /// Whether it is unknown, and some deed would find it out. It then takes its own term for a
        /// value, which stands for whatever the answer turns out to be.
        bool is_learnable = false;
        /// Whether it has a part in a comparison of numbers or times.
        bool is_quantity = false;
    };

    /// That a subject has a value, or has some other. With no subject, `value` is a comparison.
    struct Condition {
        Id subject = kNone;
        Value value;
        bool is_equality = true;
        /// If not, all that is asked is that this is not believed.
        bool is_met = true;
        /// The next about the same subject.
        Id next = kNone;
        bool is_wanted = false;
        /// What stopped the nearest of the attempts to make it so, and how far that one got.
        Value obstacle;
        uint32_t progress = 0;

        bool passes(Value held) const {
            return is_met == (is_equality ? held == value : held.is_known() && held != value);
        }
    };

    struct Change {
        Id subject = kNone;
        Value value;
        /// Whether the value is a sum, to be worked out from the quantities as they were before.
        bool is_update = false;
    };

    /// One that has no deed is a way for the goal to hold.
    struct Step {
        Value deed;
        Run needs;
        Run changes;
        double cost = 0;
        /// Whether it rests on an answer that the character has yet to hear.
        bool is_unsure = false;
    };

    static constexpr Id kGoal = 0;
    static constexpr uint32_t kNearest = UINT32_MAX;

    explicit Task(Heap& heap)
        : terms(heap), subjects(heap), conditions(heap), steps(heap), needs(heap), changes(heap) {
        conditions.push({});
    }

    std::span<const Id> needs_of(Id step) const { return steps[step].needs.in(needs); }
    std::span<const Change> changes_of(Id step) const { return steps[step].changes.in(changes); }
    bool is_comparison(Id id) const { return id != kGoal && conditions[id].subject == kNone; }
    /// Whether a step does anything towards a condition.
    bool serves(const Formulas& formulas, Id step, Id id) const {
        if (id == kGoal) return !steps[step].deed.is_known();
        const Condition& condition = conditions[id];
        return std::ranges::any_of(changes_of(step), [&](const Change& change) {
            if (is_comparison(id)) return mentions(formulas, id, change.subject);
            return change.subject == condition.subject && !change.is_update &&
                   condition.passes(change.value);
        });
    }
    bool mentions(const Formulas& formulas, Id condition, Id subject) const {
        if (!is_comparison(condition)) return conditions[condition].subject == subject;
        return formulas.has(conditions[condition].value,
                            [&](Value part) { return part == subjects[subject].term; });
    }

    /// Gives each subject its number.
    Numbering terms;
    Array<Subject> subjects;
    Array<Condition> conditions;
    Array<Step> steps;
    Array<Id> needs;
    Array<Change> changes;
};

}  // namespace gr::logic
