// What a mind has asked for, followed until each has had its one report.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "logon/link.h"

namespace greenroom::logon {

/// An id is given as its JSON, so that 1 and "1" differ.
class Requests {
public:
    /// Keeps `link`.
    explicit Requests(Link& link) : link_(link) {}

    /// Whether it has been asked for already. If it has also ended, its report is posted again.
    bool recognise(const std::string& id);
    /// Calls `begin`, and follows whatever that begins: some actions, or the command `goal`.
    void follow(const std::string& id, const std::function<void()>& begin, gr_name goal = 0);
    void refuse_to_begin(const std::string& id, const Mistake& mistake);
    /// One that has yet to arrive never begins.
    void cancel(const std::string& id);

    void on_output(const gr_output& output);
    void on_direct_output(const gr_output& output);
    /// Reports on those that have ended.
    void settle();
    void wind_up(const std::string& reason);
    /// Ends the actions that were under way when it was wound up.
    void call_off_the_rest();
    Json under_way() const;

private:
    struct Request {
        std::string id;
        std::vector<gr_ticket> tickets;  ///< Those that have yet to end.
        Json outcome;                    ///< Null while all is well.

        gr_name goal = 0;
        std::string signature;  ///< Of the goal, which an edit may change.
        bool has_started = false;
        bool is_dropped = false;
    };

    void look_into(Request& request);
    std::string signature_of(gr_name goal) const;
    void report(const std::string& id, const Json& outcome);

    Link& link_;
    std::vector<Request> open_;
    std::vector<gr_ticket> left_over_;
    bool is_beginning_ = false;  ///< The last of `open_` is.
    std::map<std::string, Json> reports_;
    std::deque<std::string> reported_;  ///< Oldest first.
};

}  // namespace greenroom::logon
