#include "soccer/match.h"

#include <array>

#include "soccer/pitch/pitch.h"

namespace greenroom::soccer {

Rules MatchOptions::practice_rules() {
    Rules rules;
    rules.kick_off_wait = 10;
    rules.nr_extra_halfs = 0;
    rules.penalty_shoot_outs = 0;
    return rules;
}

struct Match::Snapshot {
    Pitch pitch;
    std::array<std::shared_ptr<const Team::Snapshot>, 2> teams;
};

/// A client's number is its place in the teams, counting the home team first.
struct Match::Parts {
    Parts(const MatchOptions& options, Audience& listener)
        : pitch(options.rules, options.seed), audience(listener) {}

    void send(size_t client, const std::string& text) { pitch.receive(client, text + '\0'); }

    void deliver() {
        for (const Letter& letter : pitch.take_mail()) {
            if (Team* team = teams[letter.client / kTeamSize].get())
                team->hear(letter.client % kTeamSize, letter.datagram);
        }
    }

    void join(size_t team) {
        for (size_t i = 0; i < kTeamSize && teams[team]; ++i)
            send(team * kTeamSize + i, teams[team]->greeting(i));
    }

    Pitch pitch;
    Audience& audience;
    Audience nobody;
    std::array<std::unique_ptr<Team>, 2> teams;
};

Match::Match(SharedProgram home, SharedProgram visitors, const MatchOptions& options,
             Audience& audience)
    : parts_(std::make_unique<Parts>(options, audience)) {
    parts_->teams[0] = std::make_unique<Team>(
        std::move(home), TeamOptions{options.name, options.seed, options.trace}, audience);
    if (visitors) {
        const TeamOptions theirs{options.name == "Visitors" ? "Guests" : "Visitors", ~options.seed};
        parts_->teams[1] = std::make_unique<Team>(std::move(visitors), theirs, parts_->nobody);
    }
    // The first to join has the left.
    const size_t first = options.side == Side::Left ? 0 : 1;
    parts_->join(first);
    parts_->join(1 - first);
    parts_->deliver();
}

Match::~Match() = default;

void Match::play_cycle() {
    parts_->pitch.step();
    parts_->deliver();
    for (const std::unique_ptr<Team>& team : parts_->teams) {
        if (team) team->think();
    }
    // Of two kicks or catches in one cycle the first may count, so who is first keeps changing.
    const size_t first = parts_->pitch.truth().cycle % 2 * kTeamSize;
    for (size_t i = 0; i < 2 * kTeamSize; ++i) {
        const size_t client = (first + i) % (2 * kTeamSize);
        const Team* team = parts_->teams[client / kTeamSize].get();
        if (team != nullptr && !team->commands(client % kTeamSize).empty())
            parts_->send(client, team->commands(client % kTeamSize));
    }
}

const Truth& Match::truth() const { return parts_->pitch.truth(); }
Team& Match::home() const { return *parts_->teams[0]; }
Team* Match::visitors() const { return parts_->teams[1].get(); }

std::shared_ptr<const Match::Snapshot> Match::snapshot() const {
    return std::make_shared<const Snapshot>(
        Snapshot{parts_->pitch,
                 {home().snapshot(), visitors() != nullptr ? visitors()->snapshot() : nullptr}});
}

void Match::restore(const Snapshot& snapshot) {
    parts_->pitch = snapshot.pitch;
    parts_->teams[0] = std::make_unique<Team>(*snapshot.teams[0], parts_->audience);
    parts_->teams[1] =
        snapshot.teams[1] ? std::make_unique<Team>(*snapshot.teams[1], parts_->nobody) : nullptr;
}

}  // namespace greenroom::soccer
