// Something that the Studio can watch and seek in: the stage, a match, a recording or a running
// game.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "problem.h"
#include "studio/api.h"
#include "studio/playbill.h"

namespace greenroom::studio {

using Clock = std::chrono::steady_clock;

/// Is told what happens in a show, in order of time.
class Spectator {
public:
    Spectator() = default;
    Spectator(const Spectator&) = delete;
    Spectator& operator=(const Spectator&) = delete;
    virtual ~Spectator() = default;

    /// Each `playbill` is watching the cast in question.
    virtual void on_output(Playbill& playbill, const gr_output& output) = 0;
    /// Something that no mind did, such as a cue.
    virtual void on_aside(gr_time time, std::string_view who, std::string_view sentence) = 0;
    /// The cast is between steps, and may be looked into. Comes about every `kMoment`.
    virtual void on_moment(Playbill& playbill) = 0;
    /// What came after that time did not happen after all. With a negative time, nothing did.
    virtual void forget_after(gr_time time) = 0;
};

inline constexpr gr_time kMoment = 50 * GR_MILLISECOND;

struct House {
    /// The show keeps it watching the cast that is on view.
    Playbill& playbill;
    /// Is told of everything once, however often it is played or skipped.
    Spectator& historian;
    /// Is told whatever advance() plays, each time that it does.
    Spectator& audience;
};

/// Which figures a frame is to have: the protocol's `View`.
struct View {
    std::optional<stage::Vec> from;
    std::optional<stage::Vec> to;
    std::optional<stage::Vec> centre;
    std::string focus;
};

inline constexpr std::array kCallsOfTheStage{"take", "command", "repertoire",
                                             "cue",  "say",     "draft"};

inline Rejection unchangeable() {
    return Rejection("a recording or a game can be watched, but not changed");
}

class Show {
public:
    Show() = default;
    Show(const Show&) = delete;
    Show& operator=(const Show&) = delete;
    virtual ~Show() = default;

    virtual gr_time now() const = 0;
    virtual gr_time earliest() const = 0;
    virtual gr_time latest() const = 0;
    /// Whether there is nothing after now(), nor ever will be.
    virtual bool has_ended() const = 0;
    /// Why it cannot go on, if that is so.
    virtual std::optional<std::string> trouble() const { return std::nullopt; }
    /// Counts up whenever describe_set() would differ.
    virtual uint64_t set_revision() const = 0;
    /// Counts up whenever the cast has changed other than by advance().
    virtual uint64_t cuts() const = 0;

    /// Plays on to that time, which is at most a `kMoment` ahead, or as far as there is to play.
    virtual void advance(gr_time until) = 0;
    /// To a time from earliest() to latest().
    virtual void seek(gr_time time) = 0;
    /// Sees to whatever goes on meanwhile, such as edits or more of a recording, and returns by
    /// about the deadline. It is called often, paused or not.
    virtual void catch_up(Clock::time_point deadline) = 0;
    /// The user has paused, so a show that keeps up with a game stops doing so.
    virtual void hold_back() {}

    /// The protocol's `StageSet`.
    virtual Json describe_set() = 0;
    /// The protocol's `Frame`, but for `status` and `speech`.
    virtual Json describe_frame(const View& view) = 0;

    // The rest are for a show that can be changed.

    /// Forgets what comes after the present, and goes on under the latest scripts.
    virtual void branch() { throw unchangeable(); }
    virtual void restart(std::optional<uint64_t> /*seed*/) { throw unchangeable(); }
    /// Counts up with each change that the user makes.
    virtual uint64_t changes() const { return 0; }
    /// How many times the files have been read again, and what was wrong with them the last time.
    virtual uint64_t readings() const { return 0; }
    virtual std::vector<tools::Problem> problems() const { return {}; }
    /// Adds the calls that only this sort of show answers. The others are refused with the reason.
    virtual void serve(Api& /*api*/) {}
};

}  // namespace greenroom::studio
