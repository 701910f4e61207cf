#include "studio/shows/replay_show.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <utility>
#include <vector>

#include "recording/live.h"
#include "studio/shows/replay_pictures.h"
#include "studio/shows/replay_scout.h"

namespace greenroom::studio {
namespace {

using namespace std::chrono_literals;

// Most recordings are then whole by the time that a page looks.
constexpr auto kHeadStart = 1s;
constexpr size_t kMostBytesKept = size_t{512} << 20;
// Beyond this the game is left unread, and in the end it skips ahead.
constexpr size_t kMostBytesUnscouted = size_t{32} << 20;
// A view that is following a game is put forward when it trails by this and two records.
constexpr gr_time kMostLag = GR_SECOND / 2;
// Each leap takes time from the scout.
constexpr auto kBetweenLeaps = 1s;

std::string sentence_for(const tools::Refusal& refusal) {
    std::string sentence = refusal.reason() + ".";
    sentence[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(sentence[0])));
    return sentence;
}

class ReplayShow final : public Show {
public:
    /// `game` is the same as `recording`, or null.
    ReplayShow(std::unique_ptr<tools::Recording> recording, tools::LiveRecording* game, House house,
               gr_job_system jobs)
        : recording_(std::move(recording)),
          game_(game),
          house_(house),
          jobs_(jobs),
          is_following_(game != nullptr) {
        look_for_takes();
        begin(takes_.size());
        if (is_following_) wind_to(latest());
    }

    gr_time now() const override { return reel_->now(); }
    gr_time earliest() const override { return stretches().front().from; }
    gr_time latest() const override { return stretches().back().to; }
    uint64_t set_revision() const override { return painter_.revision(); }
    uint64_t cuts() const override { return cuts_; }

    bool has_ended() const override {
        return view_fault_ ||
               (is_all_scouted() && take_ == stretches().back().take && now() >= latest());
    }

    std::optional<std::string> trouble() const override {
        const tools::Recording::Contents& contents = recording_->contents();
        for (const auto* fault : {&view_fault_, &scout_->fault(), &contents.fault}) {
            if (*fault) return sentence_for(**fault);
        }
        if (!contents.is_cut_short) return std::nullopt;
        return "The recording was cut short, or is still being made.";
    }

    void advance(gr_time until) override {
        while (latest() < until && scout_->has_work()) scout_->work();
        keep_the_view_inside();
        if (view_fault_) return;
        const auto stretch = stretch_on_view();
        if (now() >= stretch->to && stretch + 1 != stretches().end()) wind_to((stretch + 1)->from);
        play(until, &house_.audience);
        is_following_ |= is_near_the_edge();
    }

    void seek(gr_time time) override {
        wind_to(time);
        is_following_ = is_near_the_edge();
    }

    void hold_back() override { is_following_ = false; }

    void catch_up(Clock::time_point deadline) override {
        scout_until(deadline);
        if (game_ != nullptr) make_room();
        keep_the_view_inside();
        follow_the_game();
    }

    Json describe_set() override {
        Json set = painter_.paint_set(*reel_, house_.playbill);
        const std::string& path = recording_->path();
        set["title"] = game_ != nullptr ? path : std::filesystem::path(path).filename().string();
        set["source"] = game_ != nullptr ? "game" : "recording";
        return set;
    }

    Json describe_frame(const View& view) override {
        return painter_.paint_frame(*reel_, house_.playbill, view);
    }

    void serve(Api& api) override {
        api.on("takes", [this](const Request& /*request*/) { return describe_takes(); });
        api.on("choose-take", [this](const Request& request) {
            std::optional<size_t> take;
            if (request.has("take"))
                take = static_cast<size_t>(
                    request.number("take", 1, static_cast<double>(takes_.size())));
            choose_take(take);
            return describe_takes();
        });
    }

private:
    const std::deque<Stretch>& stretches() const { return scout_->stretches(); }
    const std::vector<gr_record_info>& records() const { return recording_->contents().records; }

    std::deque<Stretch>::const_iterator stretch_on_view() const {
        return std::ranges::find(stretches(), take_, &Stretch::take);
    }

    bool is_all_scouted() const {
        if (scout_->fault()) return true;
        const size_t wanted = chosen_take_.value_or(takes_.size());
        return !scout_->has_work() && scout_->takes_allowed() == wanted &&
               (wanted < takes_.size() || !recording_->contents().is_growing);
    }

    // If it throws, nothing has changed.
    void begin(size_t takes) {
        auto scout = std::make_unique<Scout>(*recording_, takes_, house_, jobs_);
        scout->allow_takes(takes);
        if (!scout->has_work()) throw Rejection("that take is no longer kept");
        scout->work();
        if (scout->fault()) throw tools::Refusal(*scout->fault());
        const Stretch& first = scout->stretches().front();
        reel_ = std::make_unique<ReplayReel>(*recording_, first.checkpoints.front(), jobs_,
                                             house_.playbill);
        take_ = first.take;
        scout_ = std::move(scout);
        const Clock::time_point deadline = Clock::now() + kHeadStart;
        while (Clock::now() < deadline && (take_in() || scout_->has_work())) {
            if (scout_->has_work()) scout_->work();
        }
        wind_to(earliest());
    }

    void choose_take(std::optional<size_t> take) {
        const size_t count = take.value_or(takes_.size());
        try {
            begin(count);
        } catch (const tools::Refusal& refusal) {
            throw Rejection(refusal.reason());
        }
        chosen_take_ = take;
        const gr_time begins = std::clamp(records()[takes_[count - 1]].time, earliest(), latest());
        seek(game_ != nullptr && !take ? latest() : begins);
    }

    Json describe_takes() const {
        Json takes = Json::array();
        for (size_t take = 0; take < takes_.size(); ++take) {
            const size_t end = take + 1 < takes_.size() ? takes_[take + 1] : records().size();
            const bool ends_with_a_program = records()[end - 1].kind == GR_RECORD_PROGRAM;
            takes.push_back(
                {{"from", tools::in_seconds(records()[takes_[take]].time)},
                 {"to", tools::in_seconds(records()[end - (ends_with_a_program ? 2 : 1)].time)}});
        }
        return {{"takes", std::move(takes)},
                {"chosen", chosen_take_ ? Json(*chosen_take_) : Json()}};
    }

    // ---- The scout, and the game ----

    void look_for_takes() {
        for (; records_seen_ < records().size(); ++records_seen_) {
            if (records()[records_seen_].kind == GR_RECORD_START) takes_.push_back(records_seen_);
        }
    }

    bool take_in() {
        if (game_ == nullptr || game_->bytes_from(scout_->next_record()) > kMostBytesUnscouted ||
            !game_->take_in()) {
            return false;
        }
        look_for_takes();
        return true;
    }

    // A load does not take away what someone has stopped to look at.
    void allow_takes() {
        size_t count = scout_->takes_allowed();
        while (count < chosen_take_.value_or(takes_.size()) &&
               (is_following_ || records()[takes_[count]].time >= now())) {
            ++count;
        }
        scout_->allow_takes(count);
    }

    void scout_until(Clock::time_point deadline) {
        for (bool is_busy = true; is_busy && Clock::now() < deadline;) {
            is_busy = take_in();
            allow_takes();
            if (!scout_->has_work()) continue;
            scout_->work();
            is_busy = true;
        }
    }

    void make_room() {
        while (game_->bytes_from(0) > kMostBytesKept && scout_->forget_the_oldest())
            game_->forget_before(stretches().front().checkpoints.front().bookmark.next_record);
    }

    bool is_near_the_edge() const {
        if (game_ == nullptr) return false;
        const size_t last = stretches().back().end - 1;
        const gr_time longest_record =
            std::max(records()[last].time - records()[last - 1].time,
                     last < 2 ? 0 : records()[last - 1].time - records()[last - 2].time);
        return latest() - now() <= kMostLag + 2 * std::max<gr_time>(longest_record, 0);
    }

    void follow_the_game() {
        is_behind_ = is_following_ && (is_behind_ || !is_near_the_edge());
        if (!is_behind_ || (scout_->has_work() && Clock::now() < next_leap_)) return;
        wind_to(latest());
        is_behind_ = scout_->has_work();
        next_leap_ = Clock::now() + kBetweenLeaps;
    }

    // ---- The view ----

    // What it was showing may have been undone by a load, or forgotten.
    void keep_the_view_inside() {
        const auto stretch = stretch_on_view();
        const bool is_forgotten =
            reel_->playback().next_record() < recording_->contents().first_kept;
        if (is_forgotten || now() < earliest()) {
            wind_to(earliest());
        } else if (stretch == stretches().end() || now() > stretch->to) {
            wind_to(stretches().back().from);
        }
    }

    void wind_to(gr_time time) {
        const Stretch& stretch =
            *(std::ranges::upper_bound(stretches(), time, {}, &Stretch::from) - 1);
        const ReplayReel::Checkpoint& checkpoint = *(
            std::ranges::upper_bound(stretch.checkpoints, time, {}, &ReplayReel::Checkpoint::time) -
            1);
        ++cuts_;
        const bool is_on_the_way =
            !view_fault_ && take_ == stretch.take && now() <= time &&
            reel_->playback().next_record() >= checkpoint.bookmark.next_record;
        if (!is_on_the_way) {
            // Reading can fail only if the file has changed since the scout went by.
            try {
                reel_ =
                    std::make_unique<ReplayReel>(*recording_, checkpoint, jobs_, house_.playbill);
                take_ = stretch.take;
                view_fault_.reset();
            } catch (const tools::Refusal& refusal) {
                view_fault_ = refusal;
            }
        }
        play(time, nullptr);
    }

    void play(gr_time until, Spectator* spectator) {
        if (view_fault_) return;
        const Stretch& stretch = *stretch_on_view();
        try {
            reel_->play(std::min(until, stretch.to), stretch.end, spectator);
        } catch (const tools::Refusal& refusal) {
            view_fault_ = refusal;
        }
    }

    std::unique_ptr<tools::Recording> recording_;
    tools::LiveRecording* game_;
    House house_;
    gr_job_system jobs_;

    std::vector<size_t> takes_;  ///< The index of each START record.
    size_t records_seen_ = 0;
    std::optional<size_t> chosen_take_;  ///< From 1. Those after it are left out.
    std::unique_ptr<Scout> scout_;

    std::unique_ptr<ReplayReel> reel_;  ///< Of the view.
    size_t take_ = 0;
    std::optional<tools::Refusal> view_fault_;
    ReplayPainter painter_;
    uint64_t cuts_ = 0;

    bool is_following_;
    bool is_behind_ = false;
    Clock::time_point next_leap_;
};

}  // namespace

std::unique_ptr<Show> open_replay(const std::string& path, House house, gr_job_system jobs) {
    return std::make_unique<ReplayShow>(tools::open_what_is_sound(path), nullptr, house, jobs);
}

std::unique_ptr<Show> attach_to_game(const std::string& address, House house, gr_job_system jobs) {
    auto recording = std::make_unique<tools::LiveRecording>(address);
    tools::LiveRecording* game = recording.get();
    return std::make_unique<ReplayShow>(std::move(recording), game, house, jobs);
}

}  // namespace greenroom::studio
