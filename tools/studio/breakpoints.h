// Watches a show being played for the moments that the user wants to stop at.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "studio/minds/condition.h"
#include "studio/shows/show.h"

namespace greenroom::studio {

class Breakpoints final : public Spectator {
public:
    /// From the protocol's `Breakpoint`s. Throws a Rejection, and changes nothing, if any is at
    /// fault.
    void replace(const std::vector<Request>& wanted, Playbill& playbill);
    Json describe() const;
    uint64_t revision() const { return revision_; }
    bool is_empty() const { return all_.empty(); }

    /// Forgets any stop. A condition that holds now must lapse before it stops the show.
    void rearm(Playbill& playbill);
    bool has_stopped() const { return stop_.has_value(); }
    /// The protocol's `Stop`, or null.
    Json describe_stop(const Playbill& playbill) const;

    void on_output(Playbill& playbill, const gr_output& output) override;
    void on_aside(gr_time /*time*/, std::string_view /*who*/,
                  std::string_view /*sentence*/) override {}
    void on_moment(Playbill& playbill) override;
    void forget_after(gr_time /*time*/) override {}

private:
    enum class Kind : uint8_t { Line, Goal, Condition };

    struct Breakpoint {
        Kind kind = Kind::Line;
        std::optional<std::string> who;
        std::string subject;  ///< The file, the goal or the condition.
        uint32_t line = 0;
        std::optional<Condition> condition;
        std::set<uint64_t> holders;  ///< Those of whom it was true when last looked at.

        bool is_hit_by(Playbill& playbill, const gr_output& output) const;
    };

    struct Stop {
        size_t breakpoint = 0;
        std::string who;
        std::string text;
        std::string path;
        uint32_t line = 0;
        uint32_t column = 0;
    };

    static Breakpoint read(const Request& wanted);

    std::vector<Breakpoint> all_;
    std::optional<Stop> stop_;
    uint64_t revision_ = 0;
};

}  // namespace greenroom::studio
