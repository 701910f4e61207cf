// Tells how a match goes, as the team itself hears of it.
#pragma once

#include <set>
#include <string>

#include "console.h"
#include "recording/match_recorder.h"
#include "soccer/team.h"

namespace greenroom::tools {

class Commentary final : public soccer::Audience {
public:
    Commentary(Console& console, bool json) : console_(console), json_(json) {}

    /// Keeps both, and `recorder` may be null. Nothing is told until then.
    void follow(const soccer::Team& team, MatchRecorder* recorder);
    void tell_of_reload();
    void sum_up();
    bool had_errors() const { return !errors_.empty(); }

private:
    void on_output(const gr_output& output) override;
    void on_call(std::string_view word) override;
    void tell(std::string_view kind, std::string_view who, std::string_view text,
              std::string_view sentence);

    Console& console_;
    bool json_;
    const soccer::Team* team_ = nullptr;
    MatchRecorder* recorder_ = nullptr;
    std::set<std::string> errors_;  ///< Eleven players would each meet one on every cycle.
};

}  // namespace greenroom::tools
