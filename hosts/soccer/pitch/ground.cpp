#include "soccer/pitch/ground.h"

#include <fmt/core.h>

#include <cmath>
#include <utility>

namespace greenroom::soccer::simulator {

Vec Ground::noise(double longest) {
    const double size = uniform(0, longest);
    return polar(size, uniform(-180, 180));
}

double Ground::normal(double mean, double deviation) {
    const double radius = std::sqrt(-2 * gr::maths::ln(1 - random.fraction()));
    return mean + deviation * radius * gr::maths::cos(uniform(0, 360));
}

void Ground::send(size_t client, std::string message) {
    message += '\0';
    mail.push_back({client, std::move(message)});
}

void Ground::tell(const Footballer& player, std::string message) {
    if (player.client) send(*player.client, std::move(message));
}

void Ground::announce(std::string_view word) {
    const std::string message = fmt::format("(hear {} referee {})", cycle, word);
    for (const Footballer& player : players) tell(player, message);
}

bool can_kick(const Ground& ground, const Footballer& player) {
    return distance(player.position, ground.ball.position) <=
           kickable_area(ground.rules, ground.type_of(player));
}

}  // namespace greenroom::soccer::simulator
