#include <algorithm>
#include <numbers>

#include "soccer/pitch/message.h"
#include "soccer/pitch/senses.h"

namespace greenroom::soccer::simulator {
namespace {

// The server keeps angles in radians and truncates them, so a neck at 30 degrees reads 29.
int cut_short(double degrees) {
    return static_cast<int>(degrees * (std::numbers::pi / 180) * (180 / std::numbers::pi));
}

void write_arm(Message& out, const Footballer& player) {
    const Vec target = player.is_pointing() ? player.pointed_at - player.position : Vec{};
    const double angle = player.is_pointing() ? wrap(direction(target) - player.face()) : 0;
    out << " (arm (movable " << std::max(kPointingBan - player.arm_age, 0) << ") (expires "
        << kPointingTime - player.arm_age << ") (target " << quantised(length(target), 0.1) << ' '
        << static_cast<int>(quantised(angle, 0.1)) << ") (count " << player.counts.pointto << "))";
}

void write_attention(Message& out, const Ground& ground, const Footballer& player) {
    out << " (focus (target ";
    if (player.listens_to) {
        const Footballer& speaker = ground.players[*player.listens_to];
        out << letter(speaker.side()) << ' ' << speaker.number();
    } else {
        out << "none";
    }
    out << ") (count " << player.counts.attentionto << "))";
}

void write_bumps(Message& out, Bumps bumps) {
    out << " (collision";
    if (bumps.ball) out << " (ball)";
    if (bumps.player) out << " (player)";
    if (bumps.post) out << " (post)";
    out << (bumps.ball || bumps.player || bumps.post ? ")" : " none)");
}

}  // namespace

std::string sense_body(const Ground& ground, const Footballer& player) {
    constexpr std::array<std::string_view, 3> kCardWords{"none", "yellow", "red"};
    const Counts& counts = player.counts;
    Message out;
    out << "(sense_body " << ground.cycle << " (view_mode high "
        << kWidthWords[static_cast<size_t>(player.view)] << ") (stamina " << player.stamina << ' '
        << player.effort << ' ' << player.capacity << ')';
    out << " (speed " << quantised(length(player.velocity), 0.01) << ' '
        << cut_short(wrap(direction(player.velocity) - player.face())) << ") (head_angle "
        << cut_short(player.neck) << ')';
    out << " (kick " << counts.kick << ") (dash " << counts.dash << ") (turn " << counts.turn
        << ") (say " << counts.say << ") (turn_neck " << counts.turn_neck << ") (catch "
        << counts.catches << ") (move " << counts.move << ") (change_view " << counts.change_view
        << ") (change_focus " << counts.change_focus << ')';
    write_arm(out, player);
    write_attention(out, ground, player);
    out << " (tackle (expires " << player.tackling << ") (count " << counts.tackle << "))";
    write_bumps(out, player.bumps);
    out << " (foul (charged " << player.fouled << ") (card "
        << kCardWords[static_cast<size_t>(player.card)] << ")) (focus_point "
        << player.focus_distance << ' ' << player.focus_angle << "))";
    return out.text();
}

}  // namespace greenroom::soccer::simulator
