#include "soccer/commentary.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "problem.h"
#include "soccer/player/player.h"

namespace greenroom::tools {
namespace {

using soccer::Side;

const soccer::WorldModel& keepers_view(const soccer::Team& team) { return team.player(0).world(); }

int goals_by(const soccer::Team& team, bool is_us) {
    const Side side = keepers_view(team).side();
    return keepers_view(team).scorecard().goals[static_cast<size_t>(is_us ? side : other(side))];
}

std::string score_of(const soccer::Team& team) {
    return fmt::format("{}-{}", goals_by(team, true), goals_by(team, false));
}

std::string as_a_line(const nlohmann::ordered_json& record) {
    return record.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

// Empty for the calls that come by the hundred.
std::string sentence_for_call(std::string_view word, const soccer::Team& team) {
    const Side us = keepers_view(team).side();
    const std::optional<soccer::Mode> mode = soccer::mode_named(word);
    const char* who = mode && mode->side == us ? "We" : "They";
    if (mode && mode->play == soccer::Play::Goal)
        return fmt::format("{} score: {}", who, score_of(team));
    if (mode && mode->play == soccer::Play::PenaltyScore)
        return fmt::format("{} score a penalty", who);
    if (mode && mode->play == soccer::Play::PenaltyMiss)
        return fmt::format("{} miss a penalty", who);
    if (word == "half_time") return "Half time: " + score_of(team);
    if (word == "time_extended") return "Extra time: " + score_of(team);
    if (word.starts_with("penalty_winner_"))
        return fmt::format("{} win on penalties", word.back() == letter(us) ? "We" : "They");
    return "";
}

}  // namespace

void Commentary::follow(const soccer::Team& team, MatchRecorder* recorder) {
    team_ = &team;
    recorder_ = recorder;
    const char* side = keepers_view(team).side() == Side::Left ? "left" : "right";
    tell("join", "", side, fmt::format("Eleven players are out, on the {}", side));
    console_.flush();
}

void Commentary::tell(std::string_view kind, std::string_view who, std::string_view text,
                      std::string_view sentence) {
    const soccer::WorldModel& world = keepers_view(*team_);
    const int cycle = std::max(world.time(), world.scorecard().time_of_call);
    if (json_) {
        nlohmann::ordered_json record{{"cycle", cycle}, {"kind", kind}};
        if (!who.empty()) record["who"] = who;
        if (!text.empty()) record["name"] = text;
        console_.print(as_a_line(record));
    } else if (!sentence.empty()) {
        console_.print(fmt::format("{:5}  {}\n", cycle, sentence));
    }
}

void Commentary::tell_of_reload() { tell("reload", "", "", "The scripts have been reloaded"); }

void Commentary::on_call(std::string_view word) {
    if (recorder_ != nullptr) recorder_->note_call(word);
    if (team_ != nullptr) tell("call", "", word, sentence_for_call(word, *team_));
}

void Commentary::on_output(const gr_output& output) {
    if (output.kind == GR_OUTPUT_LINE) {
        const char* who = gr_entity_name(team_->cast(), output.who);
        tell("say", who, output.text, fmt::format("{}: \"{}\"", who, output.text));
    } else if (output.kind == GR_OUTPUT_ERROR) {
        const std::string rendered = error_at(output.place, output.text).rendered;
        if (errors_.insert(rendered).second) console_.complain(rendered);
    }
}

void Commentary::sum_up() {
    const soccer::Mishaps mishaps = team_->mishaps();
    const int cycles = keepers_view(*team_).time();
    if (json_) {
        console_.print(as_a_line({{"cycle", cycles},
                                  {"kind", "end"},
                                  {"ours", goals_by(*team_, true)},
                                  {"theirs", goals_by(*team_, false)},
                                  {"command_errors", mishaps.errors},
                                  {"missed_cycles", mishaps.missed_cycles},
                                  {"stale_messages", mishaps.stale_messages},
                                  {"unreadable_messages", mishaps.unreadable_messages},
                                  {"hash", fmt::format("{:016x}", gr_hash(team_->cast()))}}));
        return;
    }
    tell("end", "", "",
         fmt::format("{}: {}", team_->has_heard_the_end() ? "Full time" : "Stopped",
                     score_of(*team_)));
    console_.print(fmt::format(
        "Command errors: {}. Missed cycles: {}. Messages passed over: {} stale, {} unreadable.\n",
        mishaps.errors, mishaps.missed_cycles, mishaps.stale_messages,
        mishaps.unreadable_messages));
    for (size_t i = 0; i < soccer::kTeamSize; ++i) {
        if (const std::string& word = team_->player(i).complaint(); !word.empty())
            console_.complain(
                fmt::format("greenroom: note: the server told player {}: {}\n", i + 1, word));
    }
}

}  // namespace greenroom::tools
