// Plays a capture of one player's traffic to the soccer client's world model.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "soccer/game/expression.h"
#include "soccer/player/world_model.h"
#include "suites/suites.h"

namespace bench::suites {
namespace {

namespace soccer = greenroom::soccer;

enum Column : uint8_t { Sequence, Arrival, Frame, Direction, Port, Size, Payload, Columns };

// A player knows what it has sent, and a turn is all of that which `sense_body` does not give back.
void note_any_turn(std::string_view sent, soccer::WorldModel& world) {
    soccer::Reader in(sent);
    if (!in.open() || in.word() != "turn") return;
    const double most = world.rules().maxmoment;
    const double moment = std::clamp(in.number().value_or(0), -most, most);
    const double rate = turn_rate(world.type(), world.body_sense().speed);
    world.note(
        {.deed = {.kind = soccer::Deed::Kind::Turn, .power = moment, .turn = moment * rate}});
}

}  // namespace

std::string localise(const File& capture) {
    soccer::WorldModel world("", false);
    std::string places;
    const std::string_view text = capture.text;
    for (size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        end = std::min(text.find('\n', start), text.size());
        std::string_view rest = text.substr(start, end - start);
        if (rest.ends_with('\r')) rest.remove_suffix(1);
        if (rest.empty() || rest.starts_with("seq\t")) continue;
        std::array<std::string_view, Columns> row;
        for (size_t column = 0; column < Payload; ++column) {
            const size_t tab = rest.find('\t');
            if (tab == std::string_view::npos)
                capture.refuse(start, "a line of a capture has seven columns, with tabs between");
            row[column] = rest.substr(0, tab);
            rest.remove_prefix(tab + 1);
        }
        if (rest.ends_with("\\0")) rest.remove_suffix(2);
        if (row[Direction] == "send") {
            note_any_turn(rest, world);
            continue;
        }
        const soccer::Message message = soccer::parse_message(rest);
        if (std::holds_alternative<soccer::Malformed>(message) ||
            std::holds_alternative<soccer::Unknown>(message)) {
            fmt::print(stderr, "greenroom-bench: warning: datagram {} is unreadable\n",
                       row[Sequence]);
        }
        world.take_in(message);
        if (!rest.starts_with("(see ")) continue;
        places += fmt::format("{} {:.4f} {:.4f}\n", row[Sequence], world.position().x,
                              world.position().y);
    }
    return places;
}

}  // namespace bench::suites
