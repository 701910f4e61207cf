// One character's line on the timeline.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "stage/figure.h"
#include "studio/journal/row.h"

namespace greenroom::studio {

/// A goal, for as long as it was pursued without a break.
struct Span {
    gr_time from = 0;
    gr_time to = stage::kNever;
    std::string goal;
    std::string text;
    gr_output_kind ending = GR_GOAL_STARTED;
    uint32_t depth = 0;
    uint32_t tier = 0;
    bool is_minor = false;
};

class Lane {
public:
    /// It goes in the lowest tier that is free. The first that is not minor ends those that are.
    void open(Span span);
    /// Does nothing unless such a span is open.
    void close(const gr_output& ending, const std::string& text);
    bool is_open(const std::string& goal) const;
    void mark(Row row) { marks_.push_back(std::move(row)); }

    void forget_before(gr_time time);
    void forget_after(gr_time time);

    /// These leave out whatever comes within `grain` of one of its sort that they give.
    std::vector<const Span*> spans(gr_time from, gr_time to, gr_time grain) const;
    std::vector<const Row*> marks(gr_time from, gr_time to, gr_time grain) const;

private:
    void close(size_t open, gr_time time, gr_output_kind ending);

    std::vector<Span> open_;
    std::deque<Span> closed_;  ///< In order of ending.
    std::deque<Row> marks_;
};

}  // namespace greenroom::studio
