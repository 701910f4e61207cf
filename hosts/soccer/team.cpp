#include "soccer/team.h"

#include <fmt/core.h>

#include <unordered_map>
#include <utility>
#include <vector>

#include "soccer/player/player.h"

namespace greenroom::soccer {
namespace {

constexpr const char* kHowToMakeATeam =
    "write 'use std.soccer' and 'role Player extends Footballer:', or try 'greenroom new --soccer'";

std::string name_of_mind(size_t player) { return fmt::format("player{}", player + 1); }

gr_name role_of_players(const gr_program* program) {
    const gr_name role = gr_find_name(program, "Player");
    const gr_declaration* declared = gr_find_declaration(program, role);
    if (!is_for_soccer(program) || declared == nullptr ||
        !gr_is_kind_of(program, role, gr_find_name(program, "Footballer"))) {
        throw Foul("there is no team here: no role called Player extends Footballer",
                   kHowToMakeATeam);
    }
    return role;
}

template <typename Entry>
std::unordered_map<gr_name, const Entry*> by_name(const gr_program* program,
                                                  std::span<const Entry> entries) {
    std::unordered_map<gr_name, const Entry*> found;
    for (const Entry& each : entries) found[gr_find_name(program, each.name)] = &each;
    return found;
}

}  // namespace

bool is_for_soccer(const gr_program* program) {
    const gr_declaration* role = gr_find_declaration(program, gr_find_name(program, "Footballer"));
    return role != nullptr && std::string_view(role->place.path).ends_with("std/soccer.role");
}

SharedProgram compile_chasers() {
    constexpr std::string_view kScript = "use std.chasers\n";
    const gr_source source{"visitors", "visitors.role", kScript.data(), kScript.size()};
    return compile({&source, 1}).program;
}

struct Team::Snapshot {
    SharedProgram program;
    TeamOptions options;
    std::vector<Player> players;
    std::string minds;
    SharedProgram next_program;
};

struct Team::Parts {
    Parts(SharedProgram first, TeamOptions wanted, Audience& listener)
        : program(std::move(first)), options(std::move(wanted)), audience(listener) {
        gr_cast_options cast_options = gr_default_cast_options();
        cast_options.seed = options.seed;
        cast_options.beat = kCycle;
        cast_options.trace = options.trace;
        cast_options.read_sensor = read_sensor;
        cast_options.user = this;
        cast = make_cast(program.get(), cast_options);
        learn_names(program.get());
    }

    void learn_names(const gr_program* of) {
        sensors = by_name(of, all_sensors());
        skills = by_name(of, all_skills());
    }

    Player* body_of(gr_entity mind) {
        const auto found = std::ranges::find(minds, mind.bits, &gr_entity::bits);
        return found == minds.end() ? nullptr : &players[found - minds.begin()];
    }

    // One that std.soccer does not have reads as unknown, so that nothing waits for it.
    static bool read_sensor(void* user, gr_entity who, gr_term asked, gr_value* value) {
        Parts& team = *static_cast<Parts*>(user);
        const auto sensor = team.sensors.find(asked.name);
        const Player* body = team.body_of(who);
        *value = sensor == team.sensors.end() || body == nullptr
                     ? unknown()
                     : body->read(*sensor->second, arguments_of(asked), team.items);
        return true;
    }

    void start(Player& body, const gr_output& output) {
        if (const auto skill = skills.find(output.term.name); skill != skills.end()) {
            body.start(*skill->second, output.term, output.ticket);
            return;
        }
        const gr_value reason = text("a footballer has no such skill");
        gr_report(cast.get(), output.who, output.ticket, GR_FAILED, &reason, output.time + kCycle);
    }

    void obey(const gr_output& output) {
        Player* body = body_of(output.who);
        if (body == nullptr) return;
        if (output.kind == GR_ACTION_START) start(*body, output);
        if (output.kind == GR_ACTION_CANCEL) body->cancel(output.ticket);
        if (output.kind == GR_SENSOR_OFF) body->switch_off(output.term);
        if (output.kind != GR_SENSOR_ON) return;
        if (const auto sensor = sensors.find(output.term.name); sensor != sensors.end())
            body->switch_on(*sensor->second, output.term);
    }

    // Players join in order, so one whose `init` was lost can be told what it said.
    void make_up_for_lost_welcomes() {
        const auto known = std::ranges::find_if(
            players, [](const Player& each) { return each.world().welcome().has_value(); });
        for (size_t i = 0; i < kTeamSize && known != players.end(); ++i) {
            if (!players[i].world().welcome())
                players[i].hear(Welcome{known->world().side(), static_cast<int>(i + 1)});
        }
    }

    SharedProgram program;
    SharedProgram next_program;
    TeamOptions options;
    Audience& audience;
    Cast cast;
    std::array<gr_entity, kTeamSize> minds{};
    std::vector<Player> players;
    std::unordered_map<gr_name, const Sensor*> sensors;
    std::unordered_map<gr_name, const Skill*> skills;
    std::vector<gr_value> items;
};

Team::Team(SharedProgram program, const TeamOptions& options, Audience& audience)
    : parts_(std::make_unique<Parts>(std::move(program), options, audience)) {
    const gr_program* scripts = parts_->program.get();
    const gr_name role = role_of_players(scripts);
    for (size_t i = 0; i < kTeamSize; ++i) {
        const gr_argument shirt{gr_find_name(scripts, "number"),
                                number(static_cast<double>(i + 1))};
        if (gr_spawn(cast(), role, name_of_mind(i).c_str(), &shirt, 1, &parts_->minds[i]) != GR_OK)
            throw Foul(gr_last_error(cast()), "a Player is given only its number");
        parts_->players.emplace_back(options.name, i == 0);
    }
}

Team::Team(const Snapshot& snapshot, Audience& audience)
    : parts_(std::make_unique<Parts>(snapshot.program, snapshot.options, audience)) {
    if (gr_load(cast(), bytes(snapshot.minds)) != GR_OK) throw Foul(gr_last_error(cast()));
    parts_->players = snapshot.players;
    parts_->next_program = snapshot.next_program;
    for (size_t i = 0; i < kTeamSize; ++i)
        parts_->minds[i] = gr_find_entity(cast(), name_of_mind(i).c_str());
}

Team::~Team() = default;

std::string Team::greeting(size_t player) const {
    if (parts_->options.rejoins)
        return fmt::format("(reconnect {} {})", parts_->options.name, player + 1);
    return fmt::format("(init {} (version {}){})", parts_->options.name, parts_->options.protocol,
                       player == 0 ? " (goalie)" : "");
}

Message Team::hear(size_t player, std::string_view datagram) {
    Message message = parse_message(datagram);
    if (auto* welcome = std::get_if<Welcome>(&message); welcome != nullptr && welcome->number == 0)
        welcome->number = static_cast<int>(player + 1);
    const bool is_news = parts_->players[player].hear(message);
    const auto* hearing = std::get_if<Hearing>(&message);
    if (is_news && player == 0 && hearing != nullptr && hearing->source == Hearing::From::Referee)
        parts_->audience.on_call(hearing->text);
    return message;
}

void Team::think() {
    Parts& team = *parts_;
    team.make_up_for_lost_welcomes();
    for (size_t i = 0; i < kTeamSize; ++i)
        team.players[i].inform(cast(), team.minds[i], gr_now(cast()) + kCycle);
    if (team.next_program) {
        team.program = std::exchange(team.next_program, nullptr);
        gr_reload(cast(), team.program.get());
        team.learn_names(team.program.get());
    }
    gr_step(cast(), kCycle, GR_UNLIMITED);
    while (const gr_output* output = gr_next_output(cast())) {
        team.obey(*output);
        team.audience.on_output(*output);
    }
    for (Player& each : team.players) each.act();
}

const std::string& Team::commands(size_t player) const {
    return parts_->players[player].commands();
}

void Team::reload(SharedProgram program) {
    role_of_players(program.get());
    parts_->next_program = std::move(program);
}

std::shared_ptr<const Team::Snapshot> Team::snapshot() const {
    return std::make_shared<const Snapshot>(Snapshot{
        parts_->program, parts_->options, parts_->players, save(cast()), parts_->next_program});
}

gr_cast* Team::cast() const { return parts_->cast.get(); }
gr_entity Team::mind(size_t player) const { return parts_->minds[player]; }
const Player& Team::player(size_t index) const { return parts_->players[index]; }
Outlook Team::outlook(size_t player) const { return parts_->players[player].outlook(); }

bool Team::has_heard_the_end() const {
    return std::ranges::any_of(
        parts_->players, [](const Player& each) { return each.world().play() == Play::TimeOver; });
}

Mishaps Team::mishaps() const {
    Mishaps total;
    for (const Player& each : parts_->players) total += each.mishaps();
    return total;
}

}  // namespace greenroom::soccer
