#include "soccer/player/command.h"

#include <fmt/core.h>

#include <cmath>

namespace greenroom::soccer {
namespace {

std::string write_leg(char leg, double power) {
    return fmt::format("({} {:.2f} {})", leg, std::abs(power), power < 0 ? 180 : 0);
}

std::string write_deed(const Deed& deed) {
    if (!std::isfinite(deed.power + deed.right_power + deed.angle + length(deed.place))) return "";
    switch (deed.kind) {
        case Deed::Kind::Dash: return fmt::format("(dash {:.2f} {:.0f})", deed.power, deed.angle);
        case Deed::Kind::Steer:
            return fmt::format("(dash {} {})", write_leg('l', deed.power),
                               write_leg('r', deed.right_power));
        case Deed::Kind::Turn: return fmt::format("(turn {:.2f})", deed.power);
        case Deed::Kind::Kick: return fmt::format("(kick {:.2f} {:.2f})", deed.power, deed.angle);
        case Deed::Kind::Tackle: return fmt::format("(tackle {:.2f})", deed.angle);
        case Deed::Kind::Catch: return fmt::format("(catch {:.2f})", deed.angle);
        case Deed::Kind::Move:
            return fmt::format("(move {:.2f} {:.2f})", deed.place.x, deed.place.y);
        case Deed::Kind::Nothing: break;
    }
    return "";
}

}  // namespace

std::string write(const Command& command) {
    std::string text = write_deed(command.deed);
    if (command.neck_turn && std::isfinite(*command.neck_turn))
        text += fmt::format("(turn_neck {:.0f})", *command.neck_turn);
    if (command.narrows_view) text += "(change_view narrow)";
    if (command.asks_score) text += "(score)";
    if (!command.speech.empty()) text += fmt::format("(say \"{}\")", command.speech);
    return text;
}

}  // namespace greenroom::soccer
