#include "engine/field.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <stdexcept>

namespace engine_test {
namespace {

constexpr double kSeconds = static_cast<double>(Field::kFrame) / GR_SECOND;

double apart(gr_vector a, gr_vector b) { return std::hypot(a.x - b.x, a.y - b.y); }

gr_cast_options traced(gr_cast_options options) {
    options.trace = true;
    return options;
}

void must(gr_cast* cast, gr_status status) {
    if (status != GR_OK) throw std::runtime_error(gr_last_error(cast));
}

}  // namespace

Field::Field(const std::string& script, gr_cast_options options) : play(script, traced(options)) {}

gr_entity Field::add(const char* kind, const char* name, gr_vector at, double heading,
                     gr_vector size) {
    const gr_entity entity = play.spawn(kind, name);
    bodies_[entity.bits].looks = {entity, at, size, heading, 0, GR_SOLID | GR_ROUND};
    return entity;
}

size_t Field::add_wall(gr_vector low, gr_vector high) {
    walls_.push_back({{low, {high.x, high.y, 3}}});
    send_scenery();
    return walls_.size() - 1;
}

void Field::set_wall(size_t index, uint32_t flags) {
    walls_.at(index).flags = flags;
    must(cast, gr_change_obstacle(cast, index, flags));
}

void Field::enclose(uint32_t across, uint32_t along) {
    scenery_.columns = 2 * across;
    scenery_.rows = 2 * along;
    send_scenery();
}

void Field::send_scenery() {
    std::vector<gr_obstacle> obstacles;
    obstacles.reserve(walls_.size());
    for (const Wall& wall : walls_)
        obstacles.push_back({GR_BOX, wall.flags, 0, 2, wall.corners.data()});
    gr_scenery scenery = scenery_;
    scenery.obstacles = obstacles.data();
    scenery.obstacle_count = obstacles.size();
    must(cast, gr_set_scenery(cast, &scenery));
}

void Field::ask(gr_entity who, const char* goal, std::vector<gr_value> arguments) {
    must(cast, gr_add_goal(cast, who, play.term(goal, std::move(arguments)), 0, 0, gr_now(cast)));
}

void Field::believe(gr_entity who, const char* fact, std::vector<gr_value> arguments,
                    gr_value value) {
    must(cast, gr_believe(cast, who, play.term(fact, std::move(arguments)), &value, gr_now(cast)));
}

void Field::run(gr_time length) {
    for (; length > 0; length -= kFrame) frame();
}

std::string Field::next_line(gr_time patience) {
    for (; patience > 0 && lines_read_ == lines.size(); patience -= kFrame) frame();
    return lines_read_ < lines.size() ? lines[lines_read_++] : "";
}

void Field::frame() {
    for (auto next = deeds_.begin(); next != deeds_.end();)
        next = carry_on(next->first.second, next->second) ? deeds_.erase(next) : std::next(next);
    if (each_frame) each_frame();
    for (const auto& [id, body] : bodies_) must(cast, gr_set_appearances(cast, &body.looks, 1));
    must(cast, gr_step(cast, kFrame, budget));
    while (const gr_output* output = gr_next_output(cast)) take(*output);
}

void Field::remove(gr_entity who) {
    must(cast, gr_despawn(cast, who));
    bodies_.erase(who.bits);
    std::erase_if(deeds_, [&](const auto& deed) { return deed.first.first == who.bits; });
}

void Field::take(const gr_output& output) {
    if (on_output) on_output(output);
    const bool is_ending = output.kind == GR_GOAL_SUCCEEDED || output.kind == GR_GOAL_FAILED;
    if (output.kind == GR_OUTPUT_LINE || output.kind == GR_OUTPUT_ERROR ||
        (is_ending && output.depth == 0)) {
        gr_output brief = output;
        brief.term.count = 0;
        lines.push_back(play.describe(brief));
    }
    if (output.kind == GR_ACTION_CANCEL) deeds_.erase({output.who.bits, output.ticket});
    if (output.kind != GR_ACTION_START || !bodies_.contains(output.who.bits)) return;

    Deed deed{output.who, gr_name_text(gr_program_of(cast), output.term.name)};
    const std::span<const gr_value> arguments = greenroom::arguments(output.term);
    if (deed.name == "turn") {
        deed.left = arguments[0].as.number;
    } else if (deed.name == "move" || deed.name == "navigate") {
        deed.to = arguments[0].as.vector;
    } else {
        deed.left = 1;
    }
    if (!arguments.empty() && arguments.back().type == GR_NUMBER)
        deed.speed = arguments.back().as.number;
    actions.push_back(deed.name);
    deeds_.emplace(std::pair(output.who.bits, output.ticket), deed);
}

bool Field::carry_on(gr_ticket ticket, Deed& deed) {
    Body& body = bodies_.at(deed.who.bits);
    gr_vector& at = body.looks.position;
    const double most = deed.speed * kSeconds;
    if (deed.name == "move") {
        const double whole = apart(at, deed.to);
        const double part = whole <= most ? 1 : most / whole;
        const gr_vector next{std::lerp(at.x, deed.to.x, part), std::lerp(at.y, deed.to.y, part)};
        if (is_blocked(body, next)) {
            ++bumps;
            const gr_value reason = greenroom::text("blocked");
            return gr_report(cast, deed.who, ticket, GR_FAILED, &reason, gr_now(cast)) == GR_OK;
        }
        if (whole > 0)
            body.looks.heading = std::atan2(next.y - at.y, next.x - at.x) * 180 / std::numbers::pi;
        body.walked += whole * part;
        deed.left = 1 - part;
        at = next;
    } else if (deed.name == "navigate") {
        at = deed.to;
    } else {
        const double done = std::clamp(deed.left, -most, most);
        deed.left -= done;
        if (deed.name == "turn") body.looks.heading += done;
    }
    return deed.left == 0 &&
           gr_report(cast, deed.who, ticket, GR_DONE, nullptr, gr_now(cast)) == GR_OK;
}

bool Field::is_blocked(const Body& body, gr_vector to) const {
    const double radius = body.looks.size.x / 2 - 1e-6;
    const auto is_wall_there = [&](const Wall& wall) {
        const gr_vector low = wall.corners[0];
        const gr_vector high = wall.corners[1];
        return (wall.flags & GR_SOLID) != 0 &&
               apart(to, {std::clamp(to.x, low.x, high.x), std::clamp(to.y, low.y, high.y)}) <
                   radius;
    };
    const auto is_body_there = [&](const auto& entry) {
        const gr_appearance& other = entry.second.looks;
        const double after = apart(to, other.position);
        return &entry.second != &body && (other.flags & GR_SOLID) != 0 &&
               after < radius + other.size.x / 2 &&
               after < apart(body.looks.position, other.position);
    };
    return std::ranges::any_of(walls_, is_wall_there) ||
           std::ranges::any_of(bodies_, is_body_there);
}

double Field::distance(gr_entity one, gr_entity other) {
    return apart(body(one).position, body(other).position);
}

gr_memory Field::memory(gr_entity who, gr_entity what) const {
    for (size_t i = 0; const gr_memory* each = gr_memory_at(cast, who, i); ++i) {
        if (each->appearance.entity.bits == what.bits) return *each;
    }
    throw std::runtime_error("it is not remembered");
}

bool Field::remembers(gr_entity who, gr_entity what) const {
    gr_value is_so{};
    const gr_value argument = greenroom::entity(what);
    must(cast, gr_get_fact(cast, who, greenroom::term(play.name("seen"), {&argument, 1}), &is_so));
    return is_so.type == GR_BOOLEAN && is_so.as.boolean;
}

}  // namespace engine_test
