// All that has happened in a show, kept for the story, the timeline and the search.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "story.h"
#include "studio/journal/habits.h"
#include "studio/journal/lane.h"
#include "studio/journal/plots.h"
#include "studio/shows/show.h"

namespace greenroom::studio {

class Journal final : public Spectator {
public:
    struct Line {
        gr_time time = 0;
        std::string who;
        std::string words;
        std::string hearer;  ///< Empty if it was addressed to nobody.
    };

    void on_output(Playbill& playbill, const gr_output& output) override;
    void on_aside(gr_time time, std::string_view who, std::string_view sentence) override;
    void on_moment(Playbill& playbill) override { plots_.sample(playbill); }
    void forget_after(gr_time time) override;

    // Each of these is in order of time, and holds only so many of the latest.
    const std::deque<Row>& story() const { return story_; }
    const std::deque<Row>& actions() const { return actions_; }
    const std::deque<Row>& troubles() const { return troubles_; }
    const std::deque<Line>& lines() const { return lines_; }

    /// Null for someone who has done nothing.
    const Lane* lane_of(const std::string& who) const;
    Plots& plots() { return plots_; }

private:
    Row row_for(Playbill& playbill, const gr_output& output);
    bool follow_goal(Playbill& playbill, const gr_output& output, bool is_told);
    bool is_repeated(const Row& error) const;
    void tell(const Row& row);

    tools::Story storyteller_{tools::Detail::Story};
    tools::Story action_teller_{tools::Detail::Actions};
    Habits habits_;
    Plots plots_;
    std::deque<Row> story_;
    std::deque<Row> actions_;
    std::deque<Row> troubles_;
    std::deque<Line> lines_;
    std::map<std::string, std::string> hearers_;  ///< Of each speaker's next line.
    std::map<std::string, Lane> lanes_;
    std::set<std::string, std::less<>> paths_;
};

}  // namespace greenroom::studio
