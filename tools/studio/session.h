// One launch of the Studio: a show, and the clock that it is played to.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "studio/breakpoints.h"
#include "studio/files/workspace.h"
#include "studio/journal/journal.h"

namespace greenroom::studio {

class Session {
public:
    /// Keeps `workspace`.
    explicit Session(Workspace& workspace) : workspace_(workspace), playbill_(workspace) {}

    /// For the show that is to be put on.
    House house() { return {playbill_, journal_, breakpoints_}; }
    /// Unless it is paused, it plays from when a page first looks, so that nobody misses the start.
    void put_on(std::unique_ptr<Show> show, bool is_paused);
    /// Goes forward to that time, or as near as the show comes, and returns where that is.
    gr_time skip_to(gr_time time);
    /// For a production: goes to the `start` that its settings give.
    void skip_the_prologue();
    /// Has each page that opens ask why this character is doing what it is. Throws a Rejection.
    void open_on(const std::string& who);
    const Api& api() const { return api_; }

    /// Plays what is due, for no longer than a page can bear to wait. Returns when to call again.
    Clock::time_point keep_time();

private:
    void serve_the_view();
    void serve_the_clock();
    /// The reply is the status.
    void on_control(const char* name, std::function<void(const Request&)> control);
    Json status();
    void play(bool is_playing);
    void step(const Request& request);
    bool play_a_little(gr_time until);

    Workspace& workspace_;
    Playbill playbill_;
    Journal journal_;
    Breakpoints breakpoints_;
    std::unique_ptr<Show> show_;
    Api api_;

    std::optional<std::string> opens_on_;
    bool is_playing_ = false;
    bool awaits_a_page_ = false;
    double speed_ = 1;
    Clock::time_point last_kept_;
    gr_time owed_ = 0;  ///< Game time that is due and has yet to be played.
    uint64_t cuts_seen_ = 0;
};

}  // namespace greenroom::studio
