// `greenroom soccer`: a match on a real server, or on the practice pitch.
#include <fmt/core.h>

#include <chrono>
#include <memory>
#include <optional>
#include <thread>

#include "commands.h"
#include "files.h"
#include "interruption.h"
#include "soccer/commentary.h"
#include "soccer/link.h"
#include "soccer/match.h"
#include "soccer/player/player.h"
#include "soccer/teams.h"
#include "watcher.h"

namespace greenroom::tools {
namespace {

/// What goes on beside a match, wherever it is played.
class Touchline {
public:
    Touchline(const SoccerCommand& command, Production production, Console& console)
        : command_(command), console_(console), commentary_(console, command.json) {
        if (command.watch) watcher_.emplace(std::move(production));
    }

    soccer::Audience& audience() { return commentary_; }

    /// The caller keeps the recorder, if there is one, because it must not outlast the team.
    /// `truth` is null on a server.
    [[nodiscard]] std::unique_ptr<MatchRecorder> begin(const soccer::Team& team,
                                                       const soccer::Truth* truth) {
        auto recorder = command_.record
                            ? std::make_unique<MatchRecorder>(*command_.record, team, truth)
                            : nullptr;
        recorder_ = recorder.get();
        commentary_.follow(team, recorder_);
        return recorder;
    }

    /// Call after each cycle. Returns whether to go on.
    bool after_cycle(soccer::Team& team, const soccer::Truth* truth) {
        if (recorder_ != nullptr) recorder_->note_cycle(truth);
        if (watcher_) take_in_edits(team);
        console_.flush();
        const soccer::WorldModel& world = team.player(0).world();
        const bool is_long_enough = command_.cycles && world.time() >= *command_.cycles;
        return !is_long_enough && !team.has_heard_the_end() && !is_interrupted();
    }

    Exit finish() {
        commentary_.sum_up();
        try {
            if (recorder_ != nullptr) recorder_->finish();
        } catch (const Refusal& refusal) {
            console_.complain(refusal.what());
            return Exit::InputAtFault;
        }
        return commentary_.had_errors() ? Exit::InputAtFault : Exit::Fine;
    }

private:
    void take_in_edits(soccer::Team& team) {
        const Production* edited = watcher_->poll();
        if (edited == nullptr) return;
        if (soccer::SharedProgram program = read_team(*edited, console_)) {
            team.reload(std::move(program));
            commentary_.tell_of_reload();
        } else {
            console_.complain("greenroom: note: not reloaded; the last good version plays on\n");
        }
    }

    const SoccerCommand& command_;
    Console& console_;
    Commentary commentary_;
    std::optional<Watcher> watcher_;
    MatchRecorder* recorder_ = nullptr;
};

Exit practise(const SoccerCommand& command, const Teams& teams, Touchline& touchline) {
    const soccer::MatchOptions options{
        .seed = command.seed,
        .side = command.plays_on_right ? soccer::Side::Right : soccer::Side::Left,
        .name = command.team};
    soccer::Match match(teams.home, teams.visitors, options, touchline.audience());
    const auto recorder = touchline.begin(match.home(), &match.truth());
    auto due = std::chrono::steady_clock::now();
    do {
        if (command.realtime || command.watch)
            std::this_thread::sleep_until(due += std::chrono::microseconds(soccer::kCycle));
        match.play_cycle();
    } while (touchline.after_cycle(match.home(), &match.truth()));
    return touchline.finish();
}

Exit play_on_server(const SoccerCommand& command, const Teams& teams, Touchline& touchline) {
    const soccer::TeamOptions options{.name = command.team,
                                      .seed = command.seed,
                                      .protocol = command.protocol,
                                      .rejoins = command.rejoins};
    soccer::Team team(teams.home, options, touchline.audience());
    const soccer::LinkOptions server{*command.host, command.port,
                                     std::chrono::milliseconds(command.patience / GR_MILLISECOND),
                                     is_interrupted};
    std::unique_ptr<MatchRecorder> recorder;
    bool has_begun = false;
    try {
        soccer::Link link(team, server);
        if (is_interrupted()) return Exit::Fine;
        recorder = touchline.begin(team, nullptr);
        has_begun = true;
        while (link.play_cycle() && touchline.after_cycle(team, nullptr)) {
        }
    } catch (const soccer::Foul& foul) {
        if (has_begun) touchline.finish();
        throw Refusal(fmt::format("{}:{}", server.host, server.port), foul.what(), foul.help());
    }
    return touchline.finish();
}

}  // namespace

Exit execute(const SoccerCommand& command, Console& console) {
    Production production(command.path);
    const Fixture fixture = command.host ? Fixture{.is_unopposed = true} : command.fixture;
    const std::optional<Teams> teams = read_teams(production, fixture, console);
    if (!teams) return Exit::InputAtFault;
    if (command.record) check_writable(*command.record, FileKind::PackedRecording);
    catch_interruptions();
    Touchline touchline(command, std::move(production), console);
    return command.host ? play_on_server(command, *teams, touchline)
                        : practise(command, *teams, touchline);
}

}  // namespace greenroom::tools
