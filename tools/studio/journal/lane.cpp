#include "studio/journal/lane.h"

#include <algorithm>
#include <map>
#include <utility>

namespace greenroom::studio {

void Lane::open(Span span) {
    for (size_t i = open_.size(); !span.is_minor && i-- > 0;) {
        if (open_[i].is_minor) close(i, span.from, GR_GOAL_STARTED);
    }
    while (std::ranges::count(open_, span.tier, &Span::tier) > 0) ++span.tier;
    open_.push_back(std::move(span));
}

void Lane::close(const gr_output& ending, const std::string& text) {
    const auto found = std::ranges::find_if(
        open_, [&](const Span& span) { return span.depth == ending.depth && span.text == text; });
    if (found != open_.end()) close(found - open_.begin(), ending.time, ending.kind);
}

void Lane::close(size_t open, gr_time time, gr_output_kind ending) {
    Span span = std::move(open_[open]);
    open_.erase(open_.begin() + static_cast<ptrdiff_t>(open));
    span.to = time;
    span.ending = ending;
    if (span.to > span.from) closed_.push_back(std::move(span));
}

bool Lane::is_open(const std::string& goal) const {
    return std::ranges::count(open_, goal, &Span::goal) > 0;
}

void Lane::forget_before(gr_time time) {
    while (!closed_.empty() && closed_.front().to < time) closed_.pop_front();
    while (!marks_.empty() && marks_.front().time < time) marks_.pop_front();
}

void Lane::forget_after(gr_time time) {
    for (; !closed_.empty() && closed_.back().to > time; closed_.pop_back()) {
        Span& reopened = open_.emplace_back(std::move(closed_.back()));
        reopened.to = stage::kNever;
        reopened.ending = GR_GOAL_STARTED;
    }
    std::erase_if(open_, [time](const Span& span) { return span.from > time; });
    while (!marks_.empty() && marks_.back().time > time) marks_.pop_back();
}

std::vector<const Span*> Lane::spans(gr_time from, gr_time to, gr_time grain) const {
    std::vector<const Span*> found;
    std::map<uint32_t, gr_time> filled_to;
    for (auto span = std::ranges::lower_bound(closed_, from, {}, &Span::to); span != closed_.end();
         ++span) {
        if (span->from > to) continue;
        const auto [filled, is_first] = filled_to.try_emplace(span->tier, span->to);
        if (!is_first && span->to - filled->second < grain) continue;
        filled->second = span->to;
        found.push_back(&*span);
    }
    for (const Span& span : open_) {
        if (span.from <= to) found.push_back(&span);
    }
    std::ranges::stable_sort(found, {}, &Span::from);
    return found;
}

std::vector<const Row*> Lane::marks(gr_time from, gr_time to, gr_time grain) const {
    std::vector<const Row*> found;
    std::map<Row::Kind, gr_time> latest;
    for (auto mark = std::ranges::lower_bound(marks_, from, {}, &Row::time);
         mark != marks_.end() && mark->time <= to; ++mark) {
        const auto [last, is_first] = latest.try_emplace(mark->kind, mark->time);
        if (!is_first && mark->time - last->second < grain) continue;
        last->second = mark->time;
        found.push_back(&*mark);
    }
    return found;
}

}  // namespace greenroom::studio
