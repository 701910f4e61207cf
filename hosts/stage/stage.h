// The built-in world. It gives a cast bodies and senses, using only the API that any game has.
#pragma once

#include <cstdint>
#include <set>
#include <string_view>
#include <tuple>
#include <vector>

#include "greenroom/greenroom.hpp"
#include "stage/company.h"
#include "stage/layout.h"
#include "stage/senses.h"
#include "stage/stand_ins.h"
#include "stage/world.h"

namespace greenroom::stage {

/// Hears everything that happens, in order of time.
class Audience {
public:
    Audience() = default;
    Audience(const Audience&) = delete;
    Audience& operator=(const Audience&) = delete;
    virtual ~Audience() = default;

    /// From a mind, trace included, or about the act of a body that has none.
    virtual void on_output(const gr_output& output) = 0;
    /// For each timed cue other than an act.
    virtual void on_cue(const Cue& cue) = 0;
    /// About a declaration that the stage cannot honour. Each is mentioned once.
    virtual void on_warning(gr_place place, std::string_view message, std::string_view help) = 0;
};

struct Options {
    uint64_t seed = 0;
    uint64_t budget = GR_UNLIMITED;  ///< For each step of the cast.
};

class Stage {
public:
    /// Keeps `program` and `audience`. Throws std::runtime_error if a member cannot be cast.
    Stage(const gr_program* program, Layout layout, const Options& options, Audience& audience);
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;
    ~Stage() = default;

    /// Lets time pass. The stage steps the cast at moments of its own choosing, so how the caller
    /// slices time makes no difference to what happens.
    void advance(gr_time elapsed);
    /// Makes a body that has no mind act, as a player's controls would. Arguments may be left off
    /// the end. Returns false if it is not such a body, or not an action that bodies perform.
    bool perform(Index who, const Term& action);

    /// The sum of all the time passed to advance().
    gr_time now() const { return clock_; }
    const World& world() const { return world_; }
    const Layout& layout() const { return layout_; }
    const Company& company() const { return company_; }
    /// Covers the cast and the stage.
    uint64_t hash() const;

    auto fields() const {
        return std::tie(clock_, has_opened_, next_cue_, last_ticket_, directed_, world_, senses_,
                        stand_ins_);
    }

private:
    /// An output of a mind, kept until all of that step's have been read.
    struct Request {
        gr_output_kind kind = GR_ACTION_START;
        Index who = kNobody;
        Term action;
        gr_ticket ticket = 0;
        gr_time at = 0;
    };

    /// An act in progress that was begun by perform().
    struct Direction {
        gr_ticket ticket = 0;
        Term action;

        auto fields() const { return std::tie(ticket, action); }
    };

    gr_time next_stop() const;
    void play(gr_time stop);
    void take_cue(const Cue& cue);
    bool let_minds_think();
    void obey(const Request& request);
    void spread_news();
    void tell_performer(const News& news);
    void tell_onlookers(const News& news);
    void show_direction(gr_output_kind kind, Index who, const Direction& direction,
                        Failure failure);
    void warn_once(gr_name name);

    const Layout layout_;
    Audience& audience_;
    uint64_t budget_;
    Company company_;
    World world_;
    Senses senses_;
    StandIns stand_ins_;

    gr_time clock_ = 0;
    bool has_opened_ = false;
    size_t next_cue_ = 0;
    gr_ticket last_ticket_ = 0;
    std::vector<Direction> directed_;
    std::set<gr_name> considered_for_warning_;
};

}  // namespace greenroom::stage
