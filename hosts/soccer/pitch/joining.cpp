#include "soccer/pitch/joining.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <string>

#include "soccer/game/expression.h"
#include "soccer/pitch/player_types.h"
#include "soccer/pitch/stamina.h"

namespace greenroom::soccer::simulator {
namespace {

constexpr size_t kLongestTeamName = 15;
constexpr std::string_view kBadForm = "illegal_command_form";
constexpr std::string_view kNoPlace = "no_more_player_or_goalie_or_illegal_client_version";

// The word of an error, or empty for none.
using Refusal = std::string_view;

bool suits_a_name(char each) {
    return (each >= 'a' && each <= 'z') || (each >= 'A' && each <= 'Z') ||
           (each >= '0' && each <= '9') || each == '_' || each == '-' || each == '+';
}

Vec bench_of(const Footballer& player) {
    return {-3 * sign(player.side()) * static_cast<double>(player.number()), -kHalfWidth - 3};
}

// Figures go out in full, so that a player predicts with exactly those that the pitch uses.
template <typename Set>
std::string pairs_of(const Set& set) {
    std::string pairs;
    for (const Parameter<Set>& each : parameters_of(set))
        pairs += fmt::format("({} {})", each.name, set.*each.member);
    return pairs;
}

void send_parameters(Ground& ground, const Footballer& player) {
    ground.tell(player, fmt::format("(server_param {})", pairs_of(ground.rules)));
    ground.tell(player, player_param());
    for (size_t id = 0; id < kPlayerTypes; ++id)
        ground.tell(player, fmt::format("(player_type (id {}){})", id, pairs_of(ground.types[id])));
    for (const Footballer& each : ground.players) {
        if (each.type != 0) tell_type(ground, player, each);
    }
}

std::optional<Side> side_for(const Ground& ground, std::string_view name) {
    for (const Side side : {Side::Left, Side::Right}) {
        const std::string& taken = ground.names[index_of(side)];
        if (taken.empty() || taken == name) return side;
    }
    return std::nullopt;
}

Refusal enrol(Ground& ground, size_t client, Reader& reader) {
    const std::string_view name = reader.word();
    if (name.empty() || !std::ranges::all_of(name, suits_a_name)) return kBadForm;
    if (name.size() > kLongestTeamName) return "illegal_teamname_or_too_long_teamname";
    double version = 0;
    bool is_keeper = false;
    while (reader.open()) {
        const std::string_view option = reader.word();
        const std::optional<double> value = reader.number();
        if (option != (value ? "version" : "goalie") || !reader.close()) return kBadForm;
        version = value.value_or(version);
        is_keeper = is_keeper || !value;
    }
    if (!reader.close()) return kBadForm;

    const std::optional<Side> side = side_for(ground, name);
    if (!side) return "no_more_team";
    const std::span<Footballer> team = ground.team(*side);
    const auto vacancy = std::ranges::find(team, false, &Footballer::is_enrolled);
    // Versions before 18 have other messages, which the pitch does not speak.
    if (version < 18 || version >= 20 || vacancy == team.end() ||
        (is_keeper && std::ranges::any_of(team, &Footballer::is_keeper))) {
        return kNoPlace;
    }

    ground.names[index_of(*side)] = name;
    Footballer& player = *vacancy;
    player.is_enrolled = true;
    player.client = client;
    player.is_keeper = is_keeper;
    player.position = bench_of(player);
    refresh(ground, player);
    ground.tell(player, fmt::format("(init {} {} {})", letter(*side), player.number(),
                                    word_for(ground.mode)));
    send_parameters(ground, player);
    ground.tell(player, "(ok synch_see)");
    return {};
}

Refusal reconnect(Ground& ground, size_t client, Reader& reader) {
    const std::string_view name = reader.word();
    const std::optional<double> number = reader.number();
    if (!number || !reader.close()) return kBadForm;
    if (ground.mode.play == Play::On) return "cannot_reconnect_while_playon";
    for (Footballer& player : ground.players) {
        if (!player.is_enrolled || ground.names[index_of(player.side())] != name ||
            static_cast<double>(player.number()) != *number) {
            continue;
        }
        if (player.card == Card::Red) return "red_carded_player";
        player.client = client;
        ground.tell(player,
                    fmt::format("(reconnect {} {})", letter(player.side()), word_for(ground.mode)));
        send_parameters(ground, player);
        return {};
    }
    return "no_such_team_or_player";
}

}  // namespace

void greet(Ground& ground, size_t client, std::string_view datagram) {
    Reader reader(datagram);
    const std::string_view verb = reader.open() ? reader.word() : "";
    Refusal refusal = "unknown_command";
    if (verb == "init") refusal = enrol(ground, client, reader);
    if (verb == "reconnect") refusal = reconnect(ground, client, reader);
    if (!refusal.empty()) ground.send(client, fmt::format("(error {})", refusal));
}

void leave(Ground& ground, Footballer& player) {
    if (ground.holder == player.index) ground.holder.reset();
    player.client.reset();
    player.position = bench_of(player);
    player.velocity = player.push = {};
    player.intent = {};
    player.said.clear();
}

}  // namespace greenroom::soccer::simulator
