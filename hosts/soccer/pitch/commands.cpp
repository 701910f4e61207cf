#include "soccer/pitch/commands.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include "soccer/game/expression.h"
#include "soccer/pitch/actions.h"
#include "soccer/pitch/joining.h"
#include "soccer/pitch/senses.h"

namespace greenroom::soccer::simulator {
namespace {

constexpr double kFarthestFocus = 40;
// Far enough to be only a direction, and near enough that nothing overflows.
constexpr double kFarthestPointing = 1e6;

bool is_sayable(char each) {
    return (each >= 'a' && each <= 'z') || (each >= 'A' && each <= 'Z') ||
           (each >= '0' && each <= '9') ||
           std::string_view(" ().+-*/?<>_").find(each) != std::string_view::npos;
}

// Each `on_` function reads the rest of one command, and acts only if all of it is well formed.
class Interpreter {
public:
    Interpreter(Ground& ground, Footballer& player, std::string_view datagram)
        : ground_(ground),
          player_(player),
          text_(datagram.substr(0, datagram.find('\0'))),
          reader_(text_) {}

    /// False at a mistake.
    bool obey_all() {
        do {
            if (!obey_next()) return false;
        } while (player_.is_present() && !reader_.is_at_end());
        return true;
    }

private:
    bool obey_next() {
        if (!reader_.open()) return false;
        const std::string_view verb = reader_.word();
        if (verb == "dash") return on_dash();
        if (verb == "turn") return on_turn();
        if (verb == "turn_neck") return on_turn_neck();
        if (verb == "kick") return on_kick();
        if (verb == "tackle") return on_tackle();
        if (verb == "catch") return on_catch();
        if (verb == "move") return on_move();
        if (verb == "change_view") return on_change_view();
        if (verb == "change_focus") return on_change_focus();
        if (verb == "say") return on_say(verb);
        if (verb == "pointto") return on_pointto();
        if (verb == "attentionto") return on_attentionto();
        if (verb == "ear") return on_ear();
        if (verb == "clang") return on_clang();
        return reader_.close() && on_bare(verb);
    }

    // Takes `wanted` if it is the next word.
    bool take(std::string_view wanted) {
        Reader ahead = reader_;
        if (ahead.word() != wanted) return false;
        reader_ = ahead;
        return true;
    }

    // Exactly that many numbers, and the closing bracket.
    template <size_t Count>
    std::optional<std::array<double, Count>> last_numbers() {
        std::array<double, Count> all{};
        for (double& each : all) {
            const std::optional<double> number = reader_.number();
            if (!number) return std::nullopt;
            each = *number;
        }
        return reader_.close() ? std::optional(all) : std::nullopt;
    }

    std::optional<Side> side_named(std::string_view word) const {
        if (word == "our") return player_.side();
        if (word == "opp") return other(player_.side());
        if (word == "l" || word == "left") return Side::Left;
        if (word == "r" || word == "right") return Side::Right;
        for (const Side side : {Side::Left, Side::Right}) {
            if (!word.empty() && word == ground_.names[index_of(side)]) return side;
        }
        return std::nullopt;
    }

    bool on_dash() {
        std::optional<Stride> left;
        std::optional<Stride> right;
        while (reader_.open()) {
            const bool is_left = take("l") || take("left");
            if (!is_left && !take("r") && !take("right")) return false;
            std::optional<Stride>& leg = is_left ? left : right;
            const auto given = last_numbers<2>();
            if (leg || !given) return false;
            leg = {given->front(), given->back()};
        }
        if (left || right) {
            if (!reader_.close()) return false;
            dash_by_legs(ground_, player_, left, right);
            return true;
        }
        const std::optional<double> power = reader_.number();
        const double angle = reader_.number().value_or(0);
        if (!power || !reader_.close()) return false;
        dash(ground_, player_, {*power, angle});
        return true;
    }

    bool on_turn() {
        const auto given = last_numbers<1>();
        if (given) turn(ground_, player_, given->front());
        return given.has_value();
    }

    bool on_kick() {
        const auto given = last_numbers<2>();
        if (given) kick(ground_, player_, given->front(), given->back());
        return given.has_value();
    }

    bool on_catch() {
        const auto given = last_numbers<1>();
        if (given) catch_ball(ground_, player_, given->front());
        return given.has_value();
    }

    bool on_move() {
        const auto given = last_numbers<2>();
        if (given) move_to(ground_, player_, {given->front(), given->back()});
        return given.has_value();
    }

    bool on_tackle() {
        const std::optional<double> angle = reader_.number();
        const std::string_view foul = reader_.word();
        const bool is_foul = foul == "on" || foul == "true";
        const bool is_fair = foul.empty() || foul == "off" || foul == "false";
        if (!angle || (!is_foul && !is_fair) || !reader_.close()) return false;
        tackle(ground_, player_, *angle, is_foul);
        return true;
    }

    bool on_turn_neck() {
        const auto given = last_numbers<1>();
        if (!given) return false;
        if (player_.intent.neck) return true;
        const double most = ground_.rules.maxneckang;
        player_.intent.neck = std::clamp(player_.neck + given->front(), -most, most);
        ++player_.counts.turn_neck;
        return true;
    }

    void aim_focus(double angle) {
        const double most = cone_of(player_.view) / 2;
        player_.focus_angle = std::clamp(angle, -most, most);
    }

    bool on_change_view() {
        const auto width = std::ranges::find(kWidthWords, reader_.word());
        const std::string_view quality = reader_.word();
        if (width == kWidthWords.end() ||
            (!quality.empty() && quality != "high" && quality != "low") || !reader_.close()) {
            return false;
        }
        if (quality == "low") return true;
        player_.view = static_cast<ViewWidth>(width - kWidthWords.begin());
        aim_focus(player_.focus_angle);
        ++player_.counts.change_view;
        return true;
    }

    bool on_change_focus() {
        const auto given = last_numbers<2>();
        if (!given) return false;
        player_.focus_distance =
            std::clamp(player_.focus_distance + given->front(), 0.0, kFarthestFocus);
        aim_focus(wrap(player_.focus_angle + given->back()));
        ++player_.counts.change_focus;
        return true;
    }

    // Without quotes, speech runs to the last bracket that it can, over any commands on the way.
    std::optional<std::string_view> unquoted_speech(std::string_view verb) {
        std::string_view rest = text_.substr(verb.data() + verb.size() - text_.data());
        if (!rest.starts_with(' ')) return std::nullopt;
        rest.remove_prefix(1);
        const size_t sayable = std::ranges::find_if_not(rest, is_sayable) - rest.begin();
        const size_t end = rest.substr(0, sayable).rfind(')');
        if (end == std::string_view::npos) return std::nullopt;
        reader_ = Reader(rest.substr(end));
        return rest.substr(0, end);
    }

    bool on_say(std::string_view verb) {
        std::optional<std::string_view> speech = reader_.quoted();
        if (!speech) speech = unquoted_speech(verb);
        if (!speech || speech->empty() || !std::ranges::all_of(*speech, is_sayable) ||
            !reader_.close()) {
            return false;
        }
        say(ground_, player_, *speech);
        return true;
    }

    bool on_pointto() {
        const bool is_off = take("off");
        const auto given = is_off ? std::nullopt : last_numbers<2>();
        if (is_off ? !reader_.close() : !given) return false;
        if (player_.arm_age < kPointingBan) return true;
        ++player_.counts.pointto;
        player_.arm_age = given ? 0 : kPointingTime;
        if (given) {
            const double reach = std::clamp(given->front(), -kFarthestPointing, kFarthestPointing);
            player_.pointed_at = player_.position + polar(reach, player_.face() + given->back());
        }
        return true;
    }

    bool on_attentionto() {
        if (take("off")) {
            if (!reader_.close()) return false;
            player_.listens_to.reset();
            ++player_.counts.attentionto;
            return true;
        }
        const std::optional<Side> side = side_named(reader_.word());
        const auto given = last_numbers<1>();
        if (!given || given->front() != std::floor(given->front())) return false;
        for (const Footballer& each : ground_.players) {
            if (each.is_enrolled && each.side() == side && each.index != player_.index &&
                static_cast<double>(each.number()) == given->front()) {
                player_.listens_to = each.index;
                ++player_.counts.attentionto;
            }
        }
        return true;
    }

    bool on_ear() {
        if (!reader_.open()) return false;
        const bool is_on = take("on");
        if (!is_on && !take("off")) return false;
        const auto is_partial = [](std::string_view word) {
            return word == "partial" || word == "p";
        };
        const auto is_complete = [](std::string_view word) {
            return word == "complete" || word == "c";
        };
        std::string_view team = reader_.word();
        const std::string_view kind =
            is_partial(team) || is_complete(team) ? std::exchange(team, {}) : reader_.word();
        if ((!kind.empty() && !is_partial(kind) && !is_complete(kind)) || !reader_.close() ||
            !reader_.close()) {
            return false;
        }
        for (const Side side : {Side::Left, Side::Right}) {
            if (!team.empty() && side_named(team) != side) continue;
            Ear& ear = player_.ears[index_of(side)];
            if (!is_partial(kind)) ear.complete = is_on;
            if (!is_complete(kind)) ear.partial = is_on;
        }
        return true;
    }

    bool on_clang() {
        if (!reader_.open() || !take("ver")) return false;
        const auto given = last_numbers<2>();
        if (!given || !reader_.close()) return false;
        ground_.tell(player_, fmt::format("(ok clang (ver {} {}))", given->front(), given->back()));
        return true;
    }

    bool on_bare(std::string_view verb) {
        if (verb == "score") {
            const Side side = player_.side();
            ground_.tell(player_, fmt::format("(score {} {} {})", ground_.cycle,
                                              ground_.score[index_of(side)],
                                              ground_.score[index_of(other(side))]));
        } else if (verb == "sense_body") {
            ground_.tell(player_, sense_body(ground_, player_));
        } else if (verb == "synch_see") {
            ground_.tell(player_, "(ok synch_see)");
        } else if (verb == "gaussian_see") {
            player_.sees_gaussian = true;
            ground_.tell(player_, "(ok gaussian_see)");
        } else if (verb == "bye") {
            leave(ground_, player_);
        } else {
            return verb == "done";  // Whoever calls step() decides when everybody is.
        }
        return true;
    }

    Ground& ground_;
    Footballer& player_;
    std::string_view text_;
    Reader reader_;
};

}  // namespace

void obey(Ground& ground, Footballer& player, std::string_view datagram) {
    if (datagram.back() != '\0') ground.tell(player, "(warning message_not_null_terminated)");
    if (!Interpreter(ground, player, datagram).obey_all())
        ground.tell(player, "(error illegal_command_form)");
}

}  // namespace greenroom::soccer::simulator
