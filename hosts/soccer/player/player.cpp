#include "soccer/player/player.h"

#include <utility>

#include "soccer/player/looking.h"

namespace greenroom::soccer {
namespace {

// Lists are never taken to be the same, since the earlier one is gone.
bool is_same(const gr_value& a, const gr_value& b) {
    if (a.type != b.type) return false;
    switch (a.type) {
        case GR_BOOLEAN: return a.as.boolean == b.as.boolean;
        case GR_NUMBER: return a.as.number == b.as.number;
        case GR_TEXT: return std::string_view(a.as.text) == b.as.text;
        case GR_VECTOR:
            return a.as.vector.x == b.as.vector.x && a.as.vector.y == b.as.vector.y &&
                   a.as.vector.z == b.as.vector.z;
        default: return false;
    }
}

std::vector<gr_value> plain_arguments(const gr_term& term) {
    std::vector<gr_value> plain;
    for (const gr_value& each : arguments(term))
        plain.push_back(each.type == GR_TEXT || each.type == GR_LIST ? unknown() : each);
    return plain;
}

}  // namespace

Mishaps& Mishaps::operator+=(const Mishaps& more) {
    errors += more.errors;
    missed_cycles += more.missed_cycles;
    stale_messages += more.stale_messages;
    unreadable_messages += more.unreadable_messages;
    return *this;
}

bool Player::hear(const Message& message) {
    if (std::holds_alternative<Malformed>(message) || std::holds_alternative<Unknown>(message))
        ++mishaps_.unreadable_messages;
    // A refusal to let it join is for whoever is joining it to deal with.
    if (const auto* complaint = std::get_if<Complaint>(&message);
        complaint != nullptr && world_.welcome()) {
        ++mishaps_.errors;
        complaint_ = complaint->word;
    }
    if (!world_.take_in(message)) {
        ++mishaps_.stale_messages;
        return false;
    }
    const auto* hearing = std::get_if<Hearing>(&message);
    if (hearing != nullptr && hearing->source == Hearing::From::Referee)
        words_heard_.emplace_back(hearing->text);
    return true;
}

Mishaps Player::mishaps() const {
    Mishaps all = mishaps_;
    all.missed_cycles += world_.lost_commands();
    return all;
}

Outlook Player::outlook() const {
    const auto age = [](int steps) { return static_cast<uint32_t>(steps); };
    Outlook seen{.is_placed = world_.self().is_placed(),
                 .position = world_.position(),
                 .body = world_.body(),
                 .face = world_.self().face(),
                 .cone = cone_of(world_.body_sense().width),
                 .stamina = world_.stamina(),
                 .aim = aim_};
    const BallTracker& ball = world_.ball();
    if (ball.age() < kAges) seen.ball = {ball.position(), ball.velocity(), age(ball.age())};
    for (const Track& each : world_.others()) {
        seen.players.push_back({each.position, each.velocity, age(each.age), each.is_ours,
                                static_cast<uint32_t>(each.number)});
    }
    return seen;
}

void Player::inform(gr_cast* cast, gr_entity mind, gr_time at) {
    race_ = run_race(world_);
    std::vector<gr_value> items;
    for (Watch& each : watches_) {
        const gr_term asked = term(each.name, each.arguments);
        const gr_value value = read(*each.sensor, arguments_of(asked), items);
        if (!is_same(value, std::exchange(each.last, value)) || value.type == GR_UNKNOWN)
            gr_set_sensor(cast, mind, asked, &value, at);
    }
    for (const gr_ticket each : std::exchange(finished_, {}))
        gr_report(cast, mind, each, GR_DONE, nullptr, at);
    for (const std::string& each : std::exchange(words_heard_, {})) {
        const gr_value word = text(each.c_str());
        const gr_name event = gr_find_name(gr_program_of(cast), "referee_said");
        gr_notify(cast, mind, term(event, {&word, 1}), at);
    }
}

gr_value Player::read(const Sensor& sensor, const Arguments& given,
                      std::vector<gr_value>& items) const {
    return sensor.read({world_, race_, given.point * world_.forward(), given.amount, items});
}

void Player::switch_on(const Sensor& sensor, const gr_term& term) {
    watches_.push_back({&sensor, term.name, plain_arguments(term)});
}

void Player::switch_off(const gr_term& term) {
    const auto is_same_argument = [](const gr_value& a, const gr_value& b) {
        return (a.type != GR_NUMBER && a.type != GR_VECTOR) || is_same(a, b);
    };
    const auto found = std::ranges::find_if(watches_, [&](const Watch& each) {
        return each.name == term.name &&
               std::ranges::equal(each.arguments, arguments(term), is_same_argument);
    });
    if (found != watches_.end()) watches_.erase(found);
}

void Player::start(const Skill& skill, const gr_term& term, gr_ticket ticket) {
    practices_.push_back({&skill, arguments_of(term), ticket});
}

void Player::cancel(gr_ticket ticket) {
    std::erase_if(practices_, [&](const Practice& each) { return each.ticket == ticket; });
}

void Player::practise(Channel channel, Command& command) {
    const auto found = std::ranges::find_if(
        practices_, [&](const Practice& each) { return each.skill->channel == channel; });
    if (found == practices_.end()) return;
    const bool is_done =
        found->skill->perform({world_, found->given.point * world_.forward(), found->given.amount,
                               found->touches, command, aim_});
    if (command.deed.kind == Deed::Kind::Kick) ++found->touches;
    if (!is_done || !world_.self().is_placed()) return;
    finished_.push_back(found->ticket);
    practices_.erase(found);
}

// Anything else would only waste stamina, or be dropped.
bool Player::is_allowed(const Deed& deed) const {
    if (world_.body_sense().is_frozen || world_.play() == Play::TimeOver) return false;
    const bool is_in_place = deed.kind == Deed::Kind::Turn || deed.kind == Deed::Kind::Move;
    return is_in_place || (world_.play() != Play::BeforeKickOff && world_.self().is_placed());
}

void Player::act() {
    commands_.clear();
    if (!is_due()) return;
    if (answered_step_ > 0) mishaps_.missed_cycles += world_.step() - answered_step_ - 1;
    const bool has_joined_late = answered_step_ == 0 && world_.time() > 0;
    answered_step_ = world_.step();

    Command command{.narrows_view = world_.body_sense().width != ViewWidth::Narrow,
                    .asks_score = has_joined_late};
    aim_.reset();
    practise(Channel::Legs, command);
    if (!is_allowed(command.deed)) command.deed = {};
    command.neck_turn = neck_turn_to_learn(world_, prospect_after(world_, command.deed));
    practise(Channel::Neck, command);
    practise(Channel::Voice, command);
    world_.note(command);
    commands_ = write(command);
}

}  // namespace greenroom::soccer
