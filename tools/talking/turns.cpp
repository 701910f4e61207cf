#include "talking/turns.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "interruption.h"
#include "narrator.h"

namespace greenroom::tools {
namespace {

// A stage may have so slow a speaking rate, or assume that a line takes forever.
constexpr gr_time kLongestOwnLine = 600 * GR_SECOND;
constexpr gr_time kLongestWaitForReply = 12 * GR_SECOND;
// Long enough for a character to think of something more to say.
constexpr gr_time kLull = 2 * GR_SECOND;
// Characters may go on talking among themselves for ever.
constexpr gr_time kLongestChatter = 60 * GR_SECOND;
// A crowd is never quiet, so its talk is waited for only this long.
constexpr gr_time kLongestHubbub = 5 * GR_SECOND;

bool is_a_line(const stage::Deed& deed) { return deed.business == stage::Business::Say; }

}  // namespace

std::string name_in_print(std::string_view name) {
    std::string words(name);
    std::ranges::replace(words, '_', ' ');
    for (size_t i = 0; i < words.size(); ++i) {
        if ((i == 0 || words[i - 1] == ' ') && words[i] >= 'a' && words[i] <= 'z')
            words[i] = static_cast<char>(words[i] - 'a' + 'A');
    }
    return words;
}

Turns::Turns(stage::Stage& stage, stage::Index me, StageRecorder* recorder, Console& console)
    : stage_(stage), me_(me), recorder_(recorder), console_(console) {
    for (stage::Index who = 0; who < stage.layout().members.size(); ++who) {
        for (const stage::Deed& deed : stage.deeds_of(who)) printed_.insert(deed.number);
    }
}

void Turns::print(stage::Index speaker, std::string_view line) {
    console_.print(fmt::format("{}: {}\n", name_in_print(stage_.layout().members[speaker].name),
                               on_one_line(line)));
}

// A line is printed as it begins, and its answer must not be heard before it is.
void Turns::wait(gr_time length) {
    advance(0);
    pass(length, [] { return false; });
    const gr_time end = stage_.now();
    pass(kLongestChatter, [&] { return is_quiet() || is_hubbub_since(end); });
}

void Turns::await_reply(stage::Index hearer) {
    pass(kLongestOwnLine, [this] { return !is_speaking(me_); });
    pass(kLongestWaitForReply, [&] { return is_speaking(hearer); });
    const gr_time began = stage_.now();
    gr_time last_word = began;
    pass(kLongestChatter, [&] {
        if (is_speaking(hearer)) last_word = stage_.now();
        return stage_.now() - last_heard_ >= kLull ||
               (stage_.now() - last_word >= kLull && is_hubbub_since(began));
    });
}

bool Turns::is_hubbub_since(gr_time start) const {
    return speakers_since(start) > 2 && stage_.now() - start >= kLongestHubbub;
}

size_t Turns::speakers_since(gr_time start) const {
    return static_cast<size_t>(std::ranges::count_if(last_heard_from_, [&](const auto& each) {
        return each.first != me_ && each.second > start;
    }));
}

bool Turns::is_over() const {
    return stage_.has_ended() || !stage_.world()[me_].present || is_interrupted() ||
           (recorder_ != nullptr && recorder_->has_failed());
}

void Turns::pass(gr_time longest, const std::function<bool()>& is_enough) {
    const gr_time end = stage_.now() + longest;
    while (stage_.now() < end && !is_over() && !is_enough()) {
        advance(std::min(stage::kTick - stage_.now() % stage::kTick, end - stage_.now()));
    }
}

void Turns::advance(gr_time elapsed) {
    stage_.advance(elapsed);
    if (recorder_ != nullptr) recorder_->catch_up();
    listen();
}

// It looks on every tick, since a line may come into hearing after it has begun.
void Turns::listen() {
    std::set<uint64_t> still_going;
    std::map<uint64_t, const stage::Deed*> fresh;
    for (stage::Index who = 0; who < stage_.layout().members.size(); ++who) {
        for (const stage::Deed& deed : stage_.deeds_of(who)) {
            if (!is_a_line(deed)) continue;
            const bool is_heard = stage_.can_hear(me_, who);
            const bool was_printed = printed_.contains(deed.number);
            const bool was_typed = who == me_ && deed.is_direct;
            if (is_heard) last_heard_ = last_heard_from_[who] = stage_.now();
            if (is_heard || was_printed) still_going.insert(deed.number);
            if (is_heard && !was_printed && !was_typed) fresh.emplace(deed.number, &deed);
        }
    }
    printed_ = std::move(still_going);
    for (const auto& [number, deed] : fresh) print(deed->who, deed->label);
}

bool Turns::is_speaking(stage::Index who) const {
    return std::ranges::any_of(stage_.deeds_of(who), is_a_line);
}

}  // namespace greenroom::tools
