#include "rehearsal/reports/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "narrator.h"
#include "stage/file/source.h"

namespace greenroom::rehearsal {
namespace {

constexpr size_t kMostOthersNamed = 4;

std::string for_a_shell(const std::string& word) {
    const auto is_plain = [](unsigned char each) {
        return each >= 0x80 || std::isalnum(each) != 0 ||
               std::string_view("_-./").find(static_cast<char>(each)) != std::string_view::npos;
    };
    if (std::ranges::all_of(word, is_plain)) return word;
    std::string quoted = "'";
    for (const char each : word)
        quoted += each == '\'' ? std::string("'\\''") : std::string(1, each);
    return quoted + "'";
}

std::string listed(const std::vector<std::string>& items) {
    if (items.size() < 2) return items.empty() ? "" : items.front();
    return fmt::format("{} and {}", fmt::join(items.begin(), items.end() - 1, ", "), items.back());
}

std::vector<std::string> names_of_players(const Programme& programme) {
    std::vector<std::string> names;
    for (size_t run = 0; run < std::min<size_t>(programme.command.runs, programme.players.size());
         ++run) {
        const std::string& name = programme.player_of(run).name;
        if (std::ranges::count(names, name) == 0) names.push_back(name);
    }
    return names;
}

std::string seconds_in(gr_time time) {
    std::string words = tools::words_for_time(time);
    words.pop_back();
    return words;
}

std::string command_to_repeat(const Finding& finding, const Programme& programme) {
    const tools::RehearseCommand& command = programme.command;
    const tools::Thresholds& limits = command.thresholds;
    const tools::Thresholds usual;
    std::string line = fmt::format("greenroom rehearse {} --runs 1 --seed {} --players {}",
                                   for_a_shell(command.path), programme.seed_of(finding.run),
                                   for_a_shell(programme.player_of(finding.run).name));
    if (command.stage) line += " --stage " + for_a_shell(*command.stage);
    if (command.part) line += " --as " + for_a_shell(*command.part);
    if (command.length) line += " --seconds " + seconds_in(*command.length);
    if (limits.stuck_after != usual.stuck_after)
        line += " --stuck-after " + seconds_in(limits.stuck_after);
    if (limits.dither_switches != usual.dither_switches)
        line += fmt::format(" --dither-switches {}", limits.dither_switches);
    if (limits.dither_window != usual.dither_window)
        line += " --dither-window " + seconds_in(limits.dither_window);
    if (finding.first.kind == Kind::FailingGoal) line += " --failures 1";
    return line;
}

}  // namespace

const char* noun_for(gr_landmark_kind kind) {
    switch (kind) {
        case GR_LANDMARK_PLAN: return "plan";
        case GR_LANDMARK_SCENE: return "scene";
        case GR_LANDMARK_OPTION: return "option";
        case GR_LANDMARK_LINE:
        case GR_LANDMARK_WRITTEN_LINE: break;
    }
    return "line";
}

const char* noun_for(gr_cost_kind kind) {
    switch (kind) {
        case GR_COST_WATCH: return "condition";
        case GR_COST_PRECONDITION: return "precondition";
        case GR_COST_SCORE: return "score";
        case GR_COST_RULE: return "rule";
        case GR_COST_PROOF: return "proof";
        case GR_COST_PLANNING: return "planning";
        case GR_COST_ROUTE: return "route";
        case GR_COST_SPEECH: return "speech";
        case GR_COST_STEP: break;
    }
    return "step";
}

const char* heading_for(const Finding& finding) {
    return finding.is_fault() ? words_for(finding.first.kind).heading : "Notes";
}

std::vector<Coverage> coverage_in(const Report& report) {
    std::vector<Coverage> sorts{{"plan"}, {"line"}, {"scene"}, {"option"}};
    for (const Reach& reach : report.reaches) {
        Coverage& sort = *std::ranges::find(sorts, noun_for(reach.landmark->kind), &Coverage::noun);
        ++sort.all;
        if (reach.runs > 0) sort.runs_needed.push_back(reach.runs_needed);
    }
    for (Coverage& sort : sorts) std::ranges::sort(sort.runs_needed);
    std::erase_if(sorts, [](const Coverage& sort) { return sort.all == 0; });
    return sorts;
}

std::string words_for(const Place& place) {
    if (place.line == 0) return place.file.empty() ? "greenroom" : place.file;
    return fmt::format("{}:{}:{}", place.file, place.line, place.column);
}

std::string words_for_length(gr_time length) {
    const gr_time seconds = (length + GR_SECOND / 2) / GR_SECOND;
    if (seconds < 60) return roughly(length);
    const bool is_hours = seconds >= 3600;
    const gr_time units = is_hours ? seconds / 60 : seconds;
    const std::string most = fmt::format("{}{}", units / 60, is_hours ? 'h' : 'm');
    return units % 60 == 0 ? most : fmt::format("{} {}{}", most, units % 60, is_hours ? 'm' : 's');
}

std::string overview_of(const Report& report) {
    const Programme& programme = report.programme;
    gr_time played = 0;
    for (const RunSummary& run : report.runs) played += run.length;
    std::string runs = tools::counted(programme.command.runs, "run");
    if (report.runs.size() < programme.command.runs)
        runs = fmt::format("Interrupted after {} of {}", report.runs.size(), runs);
    return fmt::format(
        "{} of {}, {} in all, with {}.", runs, programme.command.path, words_for_length(played),
        programme.part
            ? fmt::format("'{}' played by {}", *programme.part, listed(names_of_players(programme)))
            : "no part to play");
}

std::string omissions_in(const Report& report) {
    const std::set<std::string>& roles = report.programme.uncast;
    if (roles.empty()) return "";
    return fmt::format("Not counted, since nobody is cast so: {}.",
                       listed({roles.begin(), roles.end()}));
}

std::string verdict_of(const Report& report) {
    if (report.runs.empty()) return "No run was finished.";
    const size_t faults = report.faults();
    std::vector<std::string> missed;
    for (const Coverage& sort : coverage_in(report)) {
        const auto count = std::ranges::count_if(report.reaches, [&](const Reach& reach) {
            return reach.is_missed() && noun_for(reach.landmark->kind) == sort.noun;
        });
        if (count > 0) missed.push_back(tools::counted(static_cast<size_t>(count), sort.noun));
    }
    return fmt::format("{}. {}", faults == 0 ? "No faults" : tools::counted(faults, "fault"),
                       missed.empty() ? "Nothing is left to reach."
                                      : fmt::format("Never reached: {}.", listed(missed)));
}

std::string frequency_of(const Finding& finding, const Report& report) {
    const Programme& programme = report.programme;
    std::vector<std::string> shares;
    for (const std::string& name : names_of_players(programme)) {
        const auto count = std::ranges::count_if(finding.occasions, [&](const auto& occasion) {
            return programme.player_of(occasion.first).name == name;
        });
        if (count > 0) shares.push_back(fmt::format("{} {}", count, name));
    }
    std::string words =
        fmt::format("{}n {} of {}", finding.is_expected ? "Expected, and i" : "I",
                    finding.occasions.size(), tools::counted(report.runs.size(), "run"));
    if (programme.players.size() > 1 && finding.occasions.size() < report.runs.size())
        words += fmt::format(" ({})", fmt::join(shares, ", "));
    std::vector<std::string> others(finding.others.begin(), finding.others.end());
    if (others.size() > kMostOthersNamed + 1) {
        others.resize(kMostOthersNamed);
        others.push_back(tools::counted(finding.others.size() - kMostOthersNamed, "other"));
    }
    return words + (others.empty() ? "." : ", and also for " + listed(others) + ".");
}

std::string moment_of(const Finding& finding, const Report& report) {
    return fmt::format("Seed {}, {}, at {}", report.programme.seed_of(finding.run),
                       report.programme.player_of(finding.run).name, roughly(finding.first.time));
}

std::vector<std::string> commands_for(const Finding& finding, const Report& report) {
    if (!finding.has_moment() || finding.is_expected) return {};
    if (finding.recording.empty()) return {command_to_repeat(finding, report.programme)};
    const Incident& first = finding.first;
    const std::string file = for_a_shell(finding.recording);
    const std::string at = seconds_in(first.time);
    const std::string studio = fmt::format("greenroom studio {} --scripts {} --at {}", file,
                                           for_a_shell(report.programme.command.path), at);
    if (first.who.empty()) return {studio};
    return {fmt::format("{} --who {}", studio, for_a_shell(first.who)),
            fmt::format("greenroom why {} {} --at {}{}", file, for_a_shell(first.who), at,
                        first.about.empty() ? "" : " " + for_a_shell(first.about))};
}

std::string escaped(std::string_view text) {
    std::string safe;
    while (!text.empty()) {
        const stage::Character next = stage::first_character(text);
        const bool is_forbidden = next.length == 0 || (next.code < ' ' && next.code != '\n') ||
                                  next.code == 0xFFFE || next.code == 0xFFFF;
        switch (is_forbidden ? 0 : next.code) {
            case 0: safe += "&#xFFFD;"; break;
            case '&': safe += "&amp;"; break;
            case '<': safe += "&lt;"; break;
            case '>': safe += "&gt;"; break;
            case '"': safe += "&quot;"; break;
            default: safe += text.substr(0, next.length);
        }
        text.remove_prefix(std::max<size_t>(next.length, 1));
    }
    return safe;
}

}  // namespace greenroom::rehearsal
