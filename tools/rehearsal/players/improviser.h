// A stand-in who makes up what to do, a few steps at a time, and takes those steps.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "playing/controls.h"
#include "rehearsal/players/repertoire.h"

namespace greenroom::rehearsal {

class Improviser : public StandIn {
public:
    explicit Improviser(const Casting& casting) : casting_(casting), repertoire_(casting) {}

    void act() final;
    void notice(const stage::Happening& happening) override;

protected:
    /// Adds steps. It is called when there are none left.
    virtual void think() = 0;
    /// The number of the option to pick, from 1, or zero to let the choice lapse.
    virtual size_t answer_to(const stage::Offer& offer) = 0;

    // Each of these adds a step, or several.
    void then(std::function<void()> step) { steps_.push_back(std::move(step)); }
    void then_wait(gr_time length);
    void then_walk_to(stage::Vec point);
    void then_walk_up_to(stage::Index whom, double gap);
    /// One of the production's moves, aimed at `whom`, or else an action or a goal.
    void then_do_something(stage::Index whom);
    /// A sentence of its own making, or for scripts without std.talk, one of their lines.
    void then_speak_to(stage::Index whom);
    void then_say(std::string words, stage::Index whom);
    /// Drops the steps that are left.
    void break_off();

    Repertoire& repertoire() { return repertoire_; }
    const stage::Stage& stage() const { return casting_.stage; }
    stage::Index me() const { return casting_.me; }
    stage::Vec position_of(stage::Index who) const { return stage().world()[who].pose.position; }

private:
    struct Walk {
        stage::Vec to;
        gr_time gives_up = 0;
    };

    struct Answer {
        std::pair<stage::Index, gr_time> offer;  ///< Who made it, and when.
        size_t number = 0;
        gr_time due = 0;
    };

    void see_to_any_offer();
    void set_off(stage::Vec point);
    void stride();
    bool walks_on();
    void then_make(const tools::Move& move, stage::Index whom);
    void say(const std::string& words, stage::Index whom);
    stage::Vec point_beside(stage::Index whom, double gap) const;
    std::string text_for(stage::Vec point) const;
    std::string filled_in(std::string line, stage::Index whom, stage::Vec to) const;
    tools::Controls controls() const { return {casting_.stage, me()}; }

    Casting casting_;
    Repertoire repertoire_;
    std::deque<std::function<void()>> steps_;
    gr_time busy_until_ = 0;
    std::optional<Walk> walk_;
    std::optional<Answer> answer_;
};

}  // namespace greenroom::rehearsal
