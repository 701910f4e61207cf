#include "studio/session.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "interruption.h"
#include "studio/journal/queries.h"
#include "studio/minds/minds.h"

namespace greenroom::studio {
namespace {

using namespace std::chrono_literals;
using tools::in_seconds;

constexpr auto kLongestPlaying = 20ms;
constexpr auto kLongestCatchingUp = 10ms;
constexpr auto kRestWhilePlaying = 5ms;
constexpr auto kRestWhilePaused = 10ms;
// A cast that is too large for its speed runs slow, rather than racing to make up afterwards.
constexpr gr_time kMostLateness = 200 * GR_MILLISECOND;

constexpr double kSlowest = 0.05;
constexpr double kFastest = 64;
constexpr double kLongestStep = 600;
constexpr gr_time kLongestWaitForNews = 60 * GR_SECOND;
constexpr size_t kMostBreakpoints = 100;
// The greatest whole number that a page can send exactly.
constexpr double kGreatestSeed = 9007199254740991;

View view_in(const Request& request) {
    const auto point = [&](const char* field) {
        return request.has(field) ? std::optional(request.point(field)) : std::nullopt;
    };
    return {point("from"), point("to"), point("centre"),
            request.optional_text("focus").value_or("")};
}

}  // namespace

void Session::put_on(std::unique_ptr<Show> show, bool is_paused) {
    show_ = std::move(show);
    awaits_a_page_ = !is_paused;
    if (is_paused) show_->hold_back();
    workspace_.serve(api_);
    serve_minds(api_, playbill_);
    serve_journal(api_, journal_, playbill_);
    serve_the_view();
    serve_the_clock();
    for (const char* name : kCallsOfTheStage)
        api_.on(name, [](const Request& /*request*/) -> Json { throw unchangeable(); });
    for (const char* name : {"takes", "choose-take"}) {
        api_.on(name, [](const Request& /*request*/) -> Json {
            throw Rejection("only a recording or a game has takes");
        });
    }
    show_->serve(api_);
}

gr_time Session::skip_to(gr_time time) {
    const gr_time known = std::clamp(time, show_->earliest(), show_->latest());
    if (known != show_->now()) show_->seek(known);
    while (show_->now() < time && !show_->has_ended() && !tools::is_interrupted()) {
        const gr_time now = show_->now();
        show_->advance(std::min(time, now - now % kMoment + kMoment));
        if (show_->now() <= now) break;
    }
    return show_->now();
}

void Session::skip_the_prologue() {
    gr_time start = 0;
    try {
        start = tools::read_settings(*workspace_.path()).start;
    } catch (const tools::Refusal&) {
        return;  // The page says what is wrong, and where.
    }
    skip_to(start);
}

void Session::open_on(const std::string& who) {
    playbill_.character(who);
    opens_on_ = who;
}

Clock::time_point Session::keep_time() {
    show_->catch_up(Clock::now() + kLongestCatchingUp);
    const Clock::time_point now = Clock::now();
    const auto passed =
        std::chrono::duration_cast<std::chrono::microseconds>(now - std::exchange(last_kept_, now));
    if (!is_playing_) return now + kRestWhilePaused;

    const auto in_game_time = [this](gr_time time) {
        return static_cast<gr_time>(static_cast<double>(time) * speed_);
    };
    owed_ =
        std::min(owed_ + in_game_time(passed.count()), stage::kTick + in_game_time(kMostLateness));
    while (owed_ >= stage::kTick) {
        if (Clock::now() > now + kLongestPlaying) return now;
        const gr_time before = show_->now();
        if (!play_a_little(before + owed_ - owed_ % stage::kTick)) break;
        owed_ = std::max<gr_time>(owed_ - (show_->now() - before), 0);
    }
    is_playing_ = !breakpoints_.has_stopped() && !show_->has_ended();
    if (!is_playing_) show_->hold_back();
    return now + kRestWhilePlaying;
}

// Returns whether it could go on.
bool Session::play_a_little(gr_time until) {
    if (std::exchange(cuts_seen_, show_->cuts()) != show_->cuts()) breakpoints_.rearm(playbill_);
    const gr_time now = show_->now();
    const gr_time slice = breakpoints_.is_empty() ? kMoment : stage::kTick;
    show_->advance(std::min(until, now - now % slice + slice));
    return show_->now() > now && !breakpoints_.has_stopped();
}

void Session::play(bool is_playing) {
    if (is_playing) breakpoints_.rearm(playbill_);
    is_playing_ = is_playing && !show_->has_ended();
    awaits_a_page_ = false;
    last_kept_ = Clock::now();
    owed_ = 0;
}

void Session::step(const Request& request) {
    const bool awaits_news = !request.has("by");
    if (!awaits_news) request.number("by", 0, kLongestStep);
    const std::optional<std::string> who = request.optional_text("who");
    const gr_time from = show_->now();
    const gr_time until = from + (awaits_news ? kLongestWaitForNews : request.time("by"));
    play(false);
    breakpoints_.rearm(playbill_);
    for (bool goes_on = true; goes_on && show_->now() < until && !tools::is_interrupted();) {
        const gr_time now = show_->now();
        goes_on = play_a_little(awaits_news ? now + stage::kTick : until) &&
                  !(awaits_news && has_news(journal_, now, show_->now(), who));
    }
}

Json Session::status() {
    const std::optional<std::string> trouble = show_->trouble();
    return {{"now", in_seconds(show_->now())},
            {"earliest", in_seconds(show_->earliest())},
            {"latest", in_seconds(show_->latest())},
            {"playing", is_playing_},
            {"speed", speed_},
            {"ended", show_->has_ended()},
            {"stop", breakpoints_.describe_stop(playbill_)},
            {"trouble", trouble ? Json(*trouble) : Json()},
            {"setRevision", show_->set_revision()},
            {"filesRevision", workspace_.revision() + show_->readings()},
            {"reloads", show_->readings()},
            {"breakpointsRevision", breakpoints_.revision()},
            {"cut", show_->cuts()},
            {"changes", show_->changes()}};
}

void Session::serve_the_view() {
    api_.on("set", [this](const Request& /*request*/) {
        Json set = show_->describe_set();
        if (opens_on_) set["opensOn"] = *opens_on_;
        return set;
    });
    api_.on("frame", [this](const Request& request) {
        Json frame = show_->describe_frame(view_in(request));
        if (awaits_a_page_) play(true);
        frame["speech"] = speech_at(journal_, show_->now(), frame["figures"]);
        frame["status"] = status();
        return frame;
    });
    api_.on("problems", [this](const Request& /*request*/) -> Json {
        Json problems = Json::array();
        for (const tools::Problem& each : show_->problems())
            problems.push_back(workspace_.describe(each));
        return {{"problems", std::move(problems)}};
    });
}

void Session::on_control(const char* name, std::function<void(const Request&)> control) {
    api_.on(name, [this, control = std::move(control)](const Request& request) {
        control(request);
        if (!is_playing_ && !awaits_a_page_) show_->hold_back();
        return status();
    });
}

void Session::serve_the_clock() {
    on_control("play", [this](const Request& /*request*/) { play(true); });
    on_control("pause", [this](const Request& /*request*/) { play(false); });
    on_control("speed", [this](const Request& request) {
        speed_ = request.number("speed", kSlowest, kFastest);
    });
    on_control("step", [this](const Request& request) { step(request); });
    on_control("seek", [this](const Request& request) {
        show_->seek(std::clamp(request.time("time"), show_->earliest(), show_->latest()));
        breakpoints_.rearm(playbill_);
    });
    on_control("branch", [this](const Request& /*request*/) { show_->branch(); });
    on_control("restart", [this](const Request& request) {
        std::optional<uint64_t> seed;
        if (request.has("seed"))
            seed = static_cast<uint64_t>(request.number("seed", 0, kGreatestSeed));
        show_->restart(seed);
        skip_the_prologue();
        breakpoints_.rearm(playbill_);
    });
    api_.on("breakpoints", [this](const Request& /*request*/) -> Json {
        return {{"breakpoints", breakpoints_.describe()}};
    });
    api_.on("set-breakpoints", [this](const Request& request) {
        breakpoints_.replace(request.objects("breakpoints", kMostBreakpoints), playbill_);
        return nullptr;
    });
}

}  // namespace greenroom::studio
