#include "transcript.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "changes.h"
#include "json.h"
#include "problem.h"

namespace greenroom::tools {
namespace {

constexpr size_t kMostRowsInAMoment = 1000;

std::string heading_row(gr_time time, std::string_view sentence) {
    return fmt::format("{:8.3f}  {}\n", in_seconds(time), sentence);
}

}  // namespace

void Transcript::watch(gr_cast* cast) {
    cast_ = cast;
    program_ = gr_program_of(cast);
    step_ended_ = gr_now(cast);
    story_ = Story(detail_);
    if (!narrator_) narrator_.emplace(cast, translation_);
    narrator_->meet_everyone();
}

void Transcript::open() {
    is_open_ = true;
    for (Row& row : std::exchange(opening_, {})) {
        if (!row.is_minor || !story_.knows_what_matters_to(row.who)) tell(std::move(row));
    }
}

void Transcript::begin_step(bool is_shown) {
    const gr_time time = std::exchange(step_ended_, gr_now(cast_));
    if (std::exchange(program_, gr_program_of(cast_)) == gr_program_of(cast_) || !is_shown) return;
    sum_up_errors();
    if (telling_.json) console_.print(json::reload(time));
    if (gr_change_at(cast_, 0) != nullptr) {
        tell_of_changes(time, "Reloaded");
    } else if (!telling_.json) {
        tell({heading_row(time, "Reloaded. Everyone carries on.")});
    }
}

void Transcript::tell_of_fitting() {
    if (gr_change_at(cast_, 0) != nullptr)
        tell_of_changes(gr_now(cast_), "Loaded under other scripts");
}

void Transcript::tell_of_take(gr_time from, size_t take) {
    if (telling_.json) {
        console_.print(json::load(gr_now(cast_), take));
    } else {
        tell({heading_row(from, fmt::format("A save is loaded. Take {} begins at {}.", take,
                                            words_for_time(gr_now(cast_))))});
    }
}

void Transcript::tell_of_changes(gr_time time, std::string_view heading) {
    ChangeSummary summary;
    size_t count = 0;
    for (; const gr_change* change = gr_change_at(cast_, count); ++count) {
        const std::string& who = narrator_->name_of(change->who, change->who_name);
        if (!is_followed(who)) continue;
        if (telling_.json) {
            console_.print(json::change(time, who, *change));
        } else {
            summary.add(who, *change);
        }
    }
    if (telling_.json) return;
    const std::string sentence = fmt::format("{}, with {}.", heading, counted(count, "change"));
    tell({heading_row(time, sentence) + summary.rows()});
}

void Transcript::tell(const gr_output& output, std::optional<stage::Vec> position) {
    const bool is_repeated_error = output.kind == GR_OUTPUT_ERROR && !count_error(output);
    narrator_->name_of(output.term.name);  // An edit may remove it before it is next mentioned.
    if (!is_followed(narrator_->name_of(output.who))) return;
    if (telling_.json) {
        console_.print(json::event(output, position, *narrator_));
        return;
    }
    if (is_repeated_error || !story_.includes(output, program_)) return;
    // An endless loop can do a great deal before it is stopped.
    const std::pair moment{output.time, output.who.bits};
    rows_in_moment_ = std::exchange(moment_, moment) == moment ? rows_in_moment_ + 1 : 0;
    if (rows_in_moment_ >= kMostRowsInAMoment && output.kind != GR_OUTPUT_ERROR) {
        if (rows_in_moment_ == kMostRowsInAMoment)
            tell({narrator_->row(output.time, output.who, 0,
                                 "goes on like this; --json has it all")});
        return;
    }
    const uint32_t depth = story_.indent_of(output);
    tell({narrator_->row(output.time, output.who, depth, narrator_->sentence_for(output)),
          output.who, story_.is_minor(output)});
}

void Transcript::tell(const Aside& aside) {
    narrator_->meet(aside.who);
    if (!is_followed(aside.who)) return;
    if (telling_.json) {
        console_.print(aside.json);
    } else if (!aside.sentence.empty() && (!aside.is_small_print || detail_ == Detail::All)) {
        tell({narrator_->row(aside.time, aside.who, 0, aside.sentence)});
    }
}

void Transcript::close(gr_time time, uint64_t hash, bool is_cast_only) {
    open();
    sum_up_errors();
    console_.print(telling_.json ? json::end_of_run(hash, is_cast_only)
                                 : heading_row(time, "The end."));
}

void Transcript::tell(Row row) {
    if (is_open_) {
        console_.print(row.text);
    } else {
        opening_.push_back(std::move(row));
    }
}

bool Transcript::is_followed(std::string_view name) const {
    if (telling_.follows_nobody) return false;
    return telling_.who.empty() || std::ranges::find(telling_.who, name) != telling_.who.end();
}

// A persistent goal can go wrong ten times a second, so each place is reported only the first time.
// Returns whether this is that time.
bool Transcript::count_error(const gr_output& error) {
    had_errors_ = true;
    const gr_place& place = error.place;
    if (++errors_[{place.line == 0 ? "greenroom" : place.path, place.line, place.column}] > 1)
        return false;
    const std::string context =
        fmt::format("for {}, at {}", narrator_->name_of(error.who), words_for_time(error.time));
    console_.complain(error_at(place, error.text, context).rendered);
    return true;
}

void Transcript::sum_up_errors() {
    for (const auto& [place, count] : std::exchange(errors_, {})) {
        const auto& [path, line, column] = place;
        if (count == 1) continue;
        console_.complain(fmt::format("{}:{}:{}: note: this went wrong {} times in all\n", path,
                                      line, column, count));
    }
}

}  // namespace greenroom::tools
