#include "transcript.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "json.h"
#include "problem.h"

namespace greenroom::tools {
namespace {

constexpr size_t kMostRowsInAMoment = 1000;

}  // namespace

void Transcript::watch(const stage::Stage& stage) {
    stage_ = &stage;
    const stage::Company& company = stage.company();
    narrator_.emplace(company.program(), company.cast());
    // Learnt now, a name can still be given for someone who leaves before doing anything.
    for (stage::Index who = 0; who < stage.layout().members.size(); ++who) {
        narrator_->name_of(company.entity(who));
    }
}

void Transcript::open() {
    is_open_ = true;
    for (Row& row : std::exchange(opening_, {})) {
        if (!row.is_minor || !story_.knows_what_matters_to(row.who)) tell(std::move(row));
    }
}

void Transcript::on_output(const gr_output& output) {
    const bool is_repeated_error = output.kind == GR_ERROR && !count_error(output);
    const stage::Index who = stage_->company().index_of(output.who);
    if (!is_followed(who)) return;
    if (command_.json) {
        console_.print(json::event(output, stage_->world()[who].pose.position, *narrator_));
        return;
    }
    // A body with no mind has no goals, so its acts are all the story that it has.
    const bool is_directed =
        !stage_->company().member(who).has_mind && output.kind != GR_ACTION_DONE;
    if (is_repeated_error || !(is_directed || story_.includes(output))) return;
    // An endless loop can do a great deal before it is stopped.
    const std::pair moment{output.time, output.who.bits};
    rows_in_moment_ = std::exchange(moment_, moment) == moment ? rows_in_moment_ + 1 : 0;
    if (rows_in_moment_ >= kMostRowsInAMoment && output.kind != GR_ERROR) {
        if (rows_in_moment_ == kMostRowsInAMoment)
            tell({narrator_->row(output.time, output.who, 0,
                                 "goes on like this; --json has it all")});
        return;
    }
    const uint32_t depth = detail_ == Detail::Story ? 0 : output.depth;
    tell({narrator_->row(output.time, output.who, depth, narrator_->sentence_for(output)),
          output.who, story_.is_minor(output)});
}

void Transcript::on_cue(const stage::Cue& cue) {
    if (!is_followed(cue.who)) return;
    const gr_entity who = stage_->company().entity(cue.who);
    if (command_.json) {
        console_.print(json::cue(cue.at, narrator_->name_of(who), cue.wording));
    } else if (cue.kind == stage::Cue::Kind::Remove) {
        tell({narrator_->row(cue.at, who, 0, "leaves the stage")});
    } else {
        tell({narrator_->row(cue.at, who, 0, "is given " + cue.wording)});
    }
}

void Transcript::on_warning(gr_place place, std::string_view message, std::string_view help) {
    console_.complain(warning_at(place, message, help).rendered);
}

void Transcript::close() {
    for (const auto& [place, count] : errors_) {
        const auto& [path, line, column] = place;
        if (count == 1) continue;
        console_.complain(fmt::format("{}:{}:{}: note: this went wrong {} times in all\n", path,
                                      line, column, count));
    }
    console_.print(command_.json ? json::end_of_run(stage_->hash())
                                 : fmt::format("{:8.3f}  The end.\n", in_seconds(stage_->now())));
}

void Transcript::tell(Row row) {
    if (is_open_) {
        console_.print(row.text);
    } else {
        opening_.push_back(std::move(row));
    }
}

bool Transcript::is_followed(stage::Index who) const {
    const std::string& name = stage_->company().member(who).name;
    return command_.who.empty() || std::ranges::find(command_.who, name) != command_.who.end();
}

// A persistent goal can go wrong ten times a second, so each place is reported only the first time.
// Returns whether this is that time.
bool Transcript::count_error(const gr_output& error) {
    const gr_place& place = error.place;
    if (++errors_[{place.line == 0 ? "greenroom" : place.path, place.line, place.column}] > 1)
        return false;
    const std::string context =
        fmt::format("for {}, at {}s", narrator_->name_of(error.who), in_seconds(error.time));
    console_.complain(error_at(place, error.text, context).rendered);
    return true;
}

}  // namespace greenroom::tools
