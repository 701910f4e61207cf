#include "stage/world.h"

#include <algorithm>
#include <cmath>

#include "stage/fields.h"
#include "stage/walking.h"

namespace greenroom::stage {
namespace {

// Beyond any length on a stage, and small enough that any time worked out from it fits.
constexpr double kLargestNumber = 1e12;
constexpr double kArmsLength = 1;
// About as far as a body is seen or heard.
constexpr double kNeighbourhood = 16;

void enrol(std::vector<Index>& sorted, Index who) {
    const auto place = std::ranges::lower_bound(sorted, who);
    if (place == sorted.end() || *place != who) sorted.insert(place, who);
}

}  // namespace

World::World(Terrain terrain, Physics physics, std::vector<Figure> figures, Scenery scenery)
    : terrain_(std::move(terrain)),
      scenery_(std::move(scenery)),
      physics_(physics),
      figures_(std::move(figures)) {
    for (Figure& figure : figures_) figure.pose.position = terrain_.on_ground(figure.pose.position);
    file_everyone();
}

void World::stand(Index who, Vec spot) {
    figures_[who].pose.position = terrain_.on_ground(spot);
    file(who);
}

void World::file(Index who) {
    const Figure& figure = figures_[who];
    if (figure.build.is_body) bodies_.file(who, {figure.pose.position, figure.pose.position});
    if (!figure.build.is_solid) return;
    solid_figures_.file(
        who, Bounds::round(figure.pose.position, figure.landing(), figure.build.furthest_reach()));
}

void World::file_everyone() {
    solid_figures_ = FloorIndex(terrain_.size);
    bodies_ = FloorIndex(terrain_.size, kNeighbourhood);
    bodies_off_stage_.clear();
    acting_.clear();
    for (Index who = 0; who < figures_.size(); ++who) {
        file(who);
        if (figures_[who].build.is_body && figures_[who].is_off) bodies_off_stage_.push_back(who);
        if (figures_[who].is_acting()) acting_.push_back(who);
    }
}

std::vector<Index> World::bodies_near(const Bounds& bounds) const {
    std::vector<Index> found = bodies_off_stage_;
    bodies_.visit(bounds, [&](Index who) {
        if (!figures_[who].is_off) found.push_back(who);
    });
    return found;
}

void World::begin(Index who, const Order& order, gr_time at) {
    Act& act = figures_[who].act(part_for(order.verb));
    Failure failure = Failure::None;
    if (act.is_airborne(now_)) failure = Failure::InMidAir;
    if (order.target != kNobody && !figures_[order.target].is_on_stage()) failure = Failure::Gone;
    if (figures_[who].is_off) failure = Failure::OffStage;
    if (failure != Failure::None) {
        news_.push_back({News::Kind::Failed, who, {.ticket = order.ticket, .failure = failure}});
        return;
    }
    if (act.verb != Verb::None) finish(who, act, Failure::Interrupted);
    act = plan_act(surroundings(), who, order, at);
    enrol(acting_, who);
    if (act.verb == Verb::Jump) file(who);
    if (act.verb == Verb::Move && distance(act.from, act.to) > 0) {
        figures_[who].pose.heading = bearing(act.from, 0, act.to);
    }
    news_.push_back({News::Kind::Began, who, act});
    report_if_nearly_done(who, act);
}

void World::cancel(Index who, gr_ticket ticket) {
    Figure& body = figures_[who];
    if (body.announced_jump == ticket) body.announced_jump = 0;
    for (Act& act : body.acts) {
        if (act.ticket != ticket) continue;
        act.ticket = 0;
        if (!act.is_airborne(now_)) act = {};
    }
}

void World::remove(Index who) {
    figures_[who].present = false;
    figures_[who].acts = {};
    lose_sight_of(who);
}

void World::lose_sight_of(Index who) {
    for (const Index watcher : acting_) {
        for (const Part part : {Part::Legs, Part::Eyes}) {
            Act& act = figures_[watcher].act(part);
            if (act.target == who) finish(watcher, act, Failure::Gone);
        }
    }
}

void World::put(Index who, Vec point) {
    Act& legs = figures_[who].act(Part::Legs);
    if (legs.verb != Verb::None) finish(who, legs, Failure::Interrupted);
    stand(who, free_spot_near(surroundings(), who, point));
    figures_[who].has_been_handled = true;
}

void World::place(Index who, Vec point, double heading) {
    Figure& body = figures_[who];
    body.act(Part::Legs) = {};  // A jump that was cancelled may still be coming down.
    body.pose.position = terrain_.on_ground(terrain_.keep_inside(point, body.build.margin()));
    body.pose.position.z = std::max(body.pose.position.z, point.z);
    body.pose.heading = wrap(heading);
    file(who);
}

void World::take_off(Index who) {
    figures_[who].is_off = true;
    if (figures_[who].build.is_body) enrol(bodies_off_stage_, who);
    figures_[who].has_been_handled = true;
    for (Act& act : figures_[who].acts) {
        if (act.verb != Verb::None) finish(who, act, Failure::OffStage);
    }
    lose_sight_of(who);
}

void World::bring_on(Index who) {
    std::erase(bodies_off_stage_, who);
    if (std::exchange(figures_[who].is_off, false)) put(who, figures_[who].pose.position);
}

Failure World::shove(Index who, Index whom, double metres) {
    const Figure& body = figures_[who];
    Figure& other = figures_[whom];
    if (body.is_off) return Failure::OffStage;
    if (!other.is_on_stage()) return Failure::Gone;
    Act& legs = other.act(Part::Legs);
    const double reach = body.radius() + other.radius() + kArmsLength;
    if (who == whom || legs.is_airborne(now_) ||
        distance(body.pose.position, other.pose.position) > reach) {
        return Failure::OutOfReach;
    }
    if (legs.verb != Verb::None && legs.verb != Verb::Walk)
        finish(whom, legs, Failure::Interrupted);
    stand(whom, spot_when_pushed(surroundings(), whom, body.pose.position, metres));
    return Failure::None;
}

void World::fade_light(double level, std::string name, gr_time over) {
    light_ = {light_.level(now_), std::clamp(level, 0.0, 1.0), now_, now_ + over, std::move(name)};
}

void World::enter(Index who, Vec position) {
    figures_[who].present = true;
    stand(who, position);
}

void World::set_open(const std::string& gate, bool is_open) {
    std::erase_if(moved_gates_, [&](const MovedGate& moved) { return moved.name == gate; });
    moved_gates_.push_back({gate, is_open});
    scenery_.set_open(gate, is_open);
    if (!is_open) clear_the_scenery();
}

void World::replace(Terrain terrain, Physics physics, std::vector<Figure> figures,
                    Scenery scenery) {
    terrain_ = std::move(terrain);
    physics_ = physics;
    figures_ = std::move(figures);
    scenery_ = std::move(scenery);
    for (const MovedGate& moved : moved_gates_) scenery_.set_open(moved.name, moved.is_open);
    file_everyone();
}

void World::clear_the_scenery() {
    for (Index who = 0; who < figures_.size(); ++who) {
        const Figure& figure = figures_[who];
        if (!figure.build.is_body || !figure.is_on_stage()) continue;
        const Vec here = figure.pose.position;
        if (!scenery_.leaves_room(here, figure.radius()) ||
            scenery_.stops(here, figure.landing(), figure.radius())) {
            put(who, here);
        }
    }
}

bool World::is_sound(size_t members) const {
    bool sound = figures_.size() == members;
    visit_numbers(*this, [&]<typename Number>(Number number) {
        if constexpr (std::is_same_v<Number, double>) sound &= std::abs(number) <= kLargestNumber;
        if constexpr (std::is_same_v<Number, gr_time>) sound &= is_sound_time(number);
    });
    for (const Figure& figure : figures_) {
        for (const Act& act : figure.acts) {
            sound &= act.target < members || act.target == kNobody;
            sound &= act.verb == Verb::None ? act.fields() == Act{}.fields()
                                            : &act == &figure.act(part_for(act.verb));
        }
    }
    return sound;
}

gr_time World::next_due() const {
    gr_time due = kNever;
    for (const Index who : acting_) {
        for (const Act& act : figures_[who].acts) {
            if (act.verb == Verb::None) continue;
            due = std::min({due, act.nearly_done, act.ends});
            if (act.touchdown > now_) due = std::min(due, act.touchdown);
        }
    }
    return due;
}

void World::advance_to(gr_time time) {
    const gr_time since = std::exchange(now_, time);
    std::erase_if(acting_, [this](Index who) { return !figures_[who].is_acting(); });
    for (const Index who : acting_) {
        for (Act& act : figures_[who].acts) {
            if (act.verb == Verb::Walk) {
                walk_on(who, act, since);
            } else if (act.verb == Verb::Move) {
                move_on(who, act);
            } else if (act.verb != Verb::None) {
                carry_on(who, act, since);
            }
        }
    }
}

void World::carry_on(Index who, Act& act, gr_time since) {
    Pose& pose = figures_[who].pose;
    const Pose next = pose_during(surroundings(), act, pose);
    if (act.verb == Verb::Slide) {
        if (const auto met = hindrance(surroundings(), who, pose.position, next.position)) {
            act.target = *met;
            finish(who, act, Failure::Blocked);
            return;
        }
    }
    pose = next;
    if (part_for(act.verb) == Part::Legs) file(who);
    if (since < act.touchdown && act.touchdown <= now_) {
        news_.push_back({News::Kind::Landed, who, act});
    }
    report_if_nearly_done(who, act);
    if (act.ends <= now_) finish(who, act, act.failure);
}

void World::walk_on(Index who, Act& act, gr_time since) {
    const Stride stride = take_stride(surroundings(), who, act, now_ - since);
    Pose& pose = figures_[who].pose;
    if (figures_[who].act(Part::Waist).verb == Verb::None) {
        pose.heading = wrap(pose.heading + bearing(pose.position, pose.heading, stride.to));
    }
    stand(who, stride.to);
    if (stride.outcome == Stride::Outcome::Arrived) finish(who, act, Failure::None);
    if (stride.outcome == Stride::Outcome::Stuck) finish(who, act, Failure::Blocked);
}

void World::move_on(Index who, Act& act) {
    const Stride stride = move_straight(surroundings(), who, act);
    stand(who, stride.to);
    if (stride.outcome == Stride::Outcome::Stuck) {
        act.target = stride.met;
        finish(who, act, Failure::Blocked);
        return;
    }
    report_if_nearly_done(who, act);
    if (stride.outcome == Stride::Outcome::Arrived) finish(who, act, Failure::None);
}

void World::report_if_nearly_done(Index who, Act& act) {
    if (act.nearly_done > now_) return;
    act.nearly_done = kNever;
    news_.push_back({News::Kind::NearlyDone, who, act});
}

void World::finish(Index who, Act& act, Failure failure) {
    const bool succeeded = failure == Failure::None;
    if (succeeded && act.verb == Verb::Jump) figures_[who].last_jump_ended = now_;
    act.failure = failure;
    news_.push_back({succeeded ? News::Kind::Done : News::Kind::Failed, who, act});
    act = {};
}

}  // namespace greenroom::stage
