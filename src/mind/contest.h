// What a `compete` remembers of its competitors, and what it works out about them.
#pragma once

#include <algorithm>

#include "belief/foresight.h"
#include "mind/node.h"

namespace gr {

/// An activation, or a level of interest. It takes a step on each beat, at no cost until it is
/// read.
struct Level {
    double start = 0;
    /// The last beat that `start` includes.
    Time since = 0;
    /// By the second.
    double rate = 0;

    double at(Time beat, double low, double high) const {
        return std::clamp(start + rate * static_cast<double>(beat - since) / kSecond, low, high);
    }
    /// Leaves it alone if nothing has changed, so that how often it is looked at cannot show.
    void set_rate(double new_rate, Time last_beat, double low, double high) {
        last_beat = std::max(last_beat, since);
        if (new_rate != rate) *this = {at(last_beat, low, high), last_beat, new_rate};
    }

    template <typename Visitor>
    void visit(Visitor& visitor) {
        visitor(start, since, rate);
    }
};

/// One competitor, for one match of its `for`.
struct Standing {
    struct Run {
        NodeId node = kNoNode;
        /// It is not begun again before this.
        Time ready_at = 0;
    };

    NodeId contest = kNoNode;
    Id competitor = 0;
    Value key;
    Level level;
    Run main;
    Run when_losing;
    /// It sits out until then, after a failure, a cooldown or being bored stiff.
    Time back_at = 0;
    bool leads = false;
    /// Whether it is `once`, and has succeeded.
    bool is_done = false;

    bool is_for(const Standing& other) const {
        return contest == other.contest && competitor == other.competitor && key == other.key;
    }

    template <typename Visitor>
    void visit(Visitor& visitor) {
        visitor(contest, competitor, key, level, main.node, main.ready_at, when_losing.node,
                when_losing.ready_at, back_at, leads, is_done);
    }
};

/// A standing brought up to date, with the figures behind it.
struct Entrant : Standing {
    enum class State : uint8_t {
        Running,
        Worthless,
        // Its score cannot bring these back.
        False,
        NoPlan,
        Achieved,
        Done,
        SittingOut,
    };

    State state = State::Running;
    double score = 0;
    double truth = 1;
    double worth = 0;
    double plan_utility = 0;
    /// The bounds of its level.
    double lowest = 0;
    double highest = 1;
    /// How fast its interest moves while it leads, and while it does not.
    double tiring = 0;
    double reviving = 0;
    /// What its worth and its plan's utility could come to.
    Foresight::Spread spread;
};

/// The score that it takes to unseat a leader.
inline double resistance(double score, double inhibition) {
    return score + std::max(score, -score) * (inhibition - 1);
}

}  // namespace gr
